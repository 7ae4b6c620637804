import numpy as np
from sklearn.datasets import load_digits

from reference import pca

KS = (2, 5, 10, 15, 20, 30, 40, 64)


def prepare():
    X, y = load_digits(return_X_y=True)
    noisy = X + np.random.RandomState(0).normal(0, 4, X.shape)

    def errors(reconstruct, source, target):
        return np.array([pca.squared_error(reconstruct(source, k), target) for k in KS])

    return {
        "X": X,
        "y": y,
        "noisy": noisy,
        "axes": {"X": pca.axes(X, max(KS)), "noisy": pca.axes(noisy, max(KS))},
        "back_without_mean": pca.reconstruct_without_mean(X, 10),
        "errors": errors(pca.reconstruct, noisy, X),
        "errors_without_mean": errors(pca.reconstruct_without_mean, noisy, X),
        "errors_against_noisy": errors(pca.reconstruct, noisy, noisy),
        "errors_from_clean": errors(pca.reconstruct, X, X),
    }
