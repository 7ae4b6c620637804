import numpy as np
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA
from sklearn.model_selection import train_test_split

from autograder import expect
from reference.maps import nearest_known, tie_changes


def prepare():
    X, y = load_digits(return_X_y=True)
    train, test = train_test_split(np.arange(len(X)), test_size=0.2, random_state=42)

    def describe(rows):
        pca = PCA(2).fit_transform(X[rows])
        return {"labels": y[rows], "neighbours": expect.neighbours(X[rows], 10), "pca": pca}

    return {
        "given": {"digit": y},
        "all": describe(np.arange(len(X))),
        "train": describe(train),
        "test": describe(test),
        "twins": nearest_known(X[test], X[train]),
        # UMAP counts a point among its own 15 neighbours.
        "tie_changes": tie_changes(
            expect.neighbours(X[train], 14), expect.neighbours(X[[*train, *test]], 14)
        ),
    }
