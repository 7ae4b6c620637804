import numpy as np
from sklearn.datasets import load_wine
from sklearn.decomposition import PCA, KernelPCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.manifold import Isomap

from reference.manifolds import distance_matrix
from reference.maps import attention
from reference.trajectories import diffusion_operator, potential_distances


def prepare():
    wines, cultivar = load_wine(return_X_y=True)
    later = np.arange(len(wines)) % 4 == 0
    wines = (wines - wines[~later].mean(axis=0)) / wines[~later].std(axis=0)
    train, labels, new = wines[~later], cultivar[~later], wines[later]
    # The methods whose maps owe nothing to chance.
    models = {
        "PCA": PCA(2).fit(train),
        "LDA": LinearDiscriminantAnalysis().fit(train, labels),
        "kernel PCA": KernelPCA(2, kernel="rbf", gamma=0.05, alpha=0.1, fit_inverse_transform=True).fit(
            train
        ),
        "Isomap": Isomap(n_neighbors=10).fit(train),
    }
    new_maps = {name: model.transform(new) for name, model in models.items()}
    distances = distance_matrix(train)
    # PHATE's default kernel, and the number of hops that it picks for these wines.
    potentials = potential_distances(diffusion_operator(train, knn=5, decay=40), steps=23)
    return {
        "train": train,
        "labels": labels,
        "new": new,
        "maps": {name: model.transform(train) for name, model in models.items()},
        "distances": {"MDS": distances, "PHATE": potentials},
        "attention": attention(distances, perplexity=30),
        "new_maps": new_maps,
        "rebuilt": {name: models[name].inverse_transform(new_maps[name]) for name in ("PCA", "kernel PCA")},
    }
