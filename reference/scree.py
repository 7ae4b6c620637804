"""How many principal components a data set needs, rightly and wrongly counted."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def singular_values(X: Array, *, centre: bool = True) -> Array:
    return np.linalg.svd(X - X.mean(axis=0) if centre else X, compute_uv=False).astype(float)


def cumulative(sizes: Array) -> Array:
    return np.cumsum(sizes) / sizes.sum()


def retained(X: Array) -> Array:
    """The share of the variance that the first 1, 2, ... components keep."""
    return cumulative(singular_values(X) ** 2)


def count(shares: Array, threshold: float) -> int:
    return int((shares < threshold).sum()) + 1


def components_needed(X: Array, threshold: float) -> int:
    variances = np.linalg.eigvalsh(np.cov(X.T))[::-1]
    return count(cumulative(variances.astype(float)), threshold)


def standardise(X: Array) -> Array:
    spread = X.std(axis=0)
    return (X - X.mean(axis=0)) / np.where(spread > 0, spread, 1)


def retained_by_method(X: Array) -> dict[str, Array]:
    """The right curve, and the one that each known misreading of PCA gives."""
    values = singular_values(X)
    return {
        "right": cumulative(values**2),
        "uncentred": cumulative(singular_values(X, centre=False) ** 2),
        "singular values": cumulative(values),
        "standardised": retained(standardise(X)),
        "ascending": cumulative(values[::-1] ** 2),
        "columns": cumulative(np.sort(X.var(axis=0))[::-1]),
    }
