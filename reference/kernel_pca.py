"""Kernel PCA from a kernel matrix, and the way back."""

import numpy as np

from reference.pca import Array, centre


def squared_distances(X: Array) -> Array:
    return ((X[:, None] - X) ** 2).sum(axis=2)


def rbf(X: Array, gamma: float) -> Array:
    return np.exp(-gamma * squared_distances(X))


def double_centre(K: Array) -> Array:
    return centre(centre(K).T).T


def scores(K: Array, k: int) -> Array:
    """For a centred kernel matrix, whose eigenvalues are its singular values."""
    vectors, values, _ = np.linalg.svd(K, hermitian=True)
    return vectors[:, :k] * np.sqrt(values[:k])


def preimage(K: Array, X: Array, alpha: float) -> Array:
    """Kernel ridge regression of X on the points whose kernel matrix is K."""
    values, vectors = np.linalg.eigh(K)
    return vectors * (values / (values + alpha)) @ vectors.T @ X
