import numpy as np
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA
from sklearn.manifold import Isomap, LocallyLinearEmbedding, SpectralEmbedding

from reference import manifolds

BANDS = 6


def unroll(points, **settings):
    models = {
        "isomap": Isomap(**settings),
        "lle": LocallyLinearEmbedding(eigen_solver="dense", **settings),
        "ltsa": LocallyLinearEmbedding(method="ltsa", eigen_solver="dense", **settings),
        "spectral": SpectralEmbedding(random_state=0, **settings),
    }
    return {name: model.fit_transform(points) for name, model in models.items()}


def prepare(handout):
    roll, flat = manifolds.rolled_sheet()
    band = np.argsort(np.argsort(flat[:, 0])) * BANDS // len(flat)
    (handout / "data").mkdir()
    header = "x,y,z,along,across,band"
    table = np.column_stack([roll, flat, band])
    np.savetxt(handout / "data/sheet.csv", table, fmt="%.10g", delimiter=",", header=header, comments="")
    np.savetxt(handout / "data/panel.csv", manifolds.panel_scores(0), fmt="%.8f", delimiter=",")
    digits = load_digits().data
    return {
        "digits": digits,
        "digits_pca": PCA(2, svd_solver="full").fit_transform(digits),
        "flat": flat,
        "given": {"band": band},
        "maps": unroll(roll, n_neighbors=12),
        "default_maps": unroll(roll),
    }
