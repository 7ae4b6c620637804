"""Principal component analysis, by singular values. Axes are columns."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def sample(seed: int, rows: int, columns: int) -> Array:
    """Correlated columns of unequal spread, far enough from the origin that centring matters."""
    random = np.random.RandomState(seed)
    rotation = np.linalg.qr(random.normal(size=(columns, columns)))[0]
    spread = random.normal(size=(rows, columns)) * np.linspace(4, 1, columns)
    return spread @ rotation + random.uniform(-6, 6, columns)


def centre(X: Array) -> Array:
    return X - X.mean(axis=0)


def scatter_matrix(X: Array) -> Array:
    return centre(X).T @ centre(X)


def variances(X: Array) -> Array:
    return np.linalg.svd(centre(X), compute_uv=False) ** 2 / (len(X) - 1)


def eigenpairs(symmetric: Array) -> tuple[Array, Array]:
    """The eigenvalues, largest first, and their eigenvectors as columns."""
    vectors, values, _ = np.linalg.svd(symmetric)
    return values, vectors


def axes(X: Array, k: int) -> Array:
    return np.linalg.svd(centre(X), full_matrices=False)[2][:k].T


def scores(X: Array, k: int) -> Array:
    return centre(X) @ axes(X, k)


def retained(X: Array, k: int) -> float:
    spread = variances(X)
    return float(spread[:k].sum() / spread.sum())


def truncate(X: Array, k: int) -> Array:
    """The closest matrix of rank k."""
    left, sizes, right = np.linalg.svd(X, full_matrices=False)
    return left[:, :k] * sizes[:k] @ right[:k]


def reconstruct(X: Array, k: int) -> Array:
    return truncate(centre(X), k) + X.mean(axis=0)


def reconstruct_without_mean(X: Array, k: int) -> Array:
    """The chapter's slip: the mean is neither taken off nor put back."""
    kept = axes(X, k)
    return X @ kept @ kept.T


def squared_error(estimate: Array, truth: Array) -> float:
    """The mean over all entries."""
    return float(np.mean((estimate - truth) ** 2))
