from sklearn.datasets import load_digits
from sklearn.decomposition import PCA

from autograder import expect


def prepare():
    X, labels = load_digits(return_X_y=True)
    return {
        "given": {"digit": labels},
        "labels": labels,
        "neighbours": expect.neighbours(X, 10),
        "pca": PCA(2).fit_transform(X),
    }
