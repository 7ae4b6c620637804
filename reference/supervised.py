"""Reductions that look at a target: linear discriminants, and PLS beside principal component regression."""

import numpy as np
from numpy.typing import NDArray

from reference import pca
from reference.pca import Array


def scatter_matrices(X: Array, y: NDArray[np.int64]) -> tuple[Array, Array]:
    """Within the classes and between them. The two add up to the whole scatter."""
    within = np.sum([pca.scatter_matrix(X[y == label]) for label in np.unique(y)], axis=0)
    return within, pca.scatter_matrix(X) - within


def discriminants(within: Array, between: Array) -> Array:
    """Every direction as a column, from the best ratio of `between` to `within` to the worst."""
    whiten = np.linalg.inv(np.linalg.cholesky(within))
    return whiten.T @ np.linalg.eigh(whiten @ between @ whiten.T)[1][:, ::-1]


def standardise(X: Array, like: Array, ddof: int = 0) -> Array:
    spread = like.std(axis=0, ddof=ddof)
    return (X - like.mean(axis=0)) / np.where(spread > 0, spread, 1)


def pls_axes(X: Array, y: Array, k: int) -> Array:
    """With one target, PLS weights span the Krylov space of X'X from X'y."""
    X = pca.centre(X)
    basis = np.linalg.qr((X.T @ y)[:, None])[0]
    while basis.shape[1] < k:
        basis = np.linalg.qr(np.column_stack([basis, X.T @ (X @ basis[:, -1])]))[0]
    return basis


def predict(method: str, train: Array, y: Array, test: Array, k: int) -> Array:
    """Least squares on k scores, with `method` "pcr" or "pls". The inputs are not rescaled."""
    axes = pls_axes(train, y, k) if method == "pls" else pca.axes(train, k)
    slopes = np.linalg.lstsq(pca.centre(train) @ axes, y, rcond=None)[0]
    return (test - train.mean(axis=0)) @ axes @ slopes + y.mean()


def predict_standardised(method: str, train: Array, y: Array, test: Array, k: int) -> Array:
    return predict(method, standardise(train, train), y, standardise(test, train), k)


def r_squared(y: Array, predicted: Array) -> float:
    return float(1 - np.mean((y - predicted) ** 2) / np.var(y))
