"""PCA of rows that arrive in batches."""

from collections.abc import Sequence

import numpy as np

from reference.pca import Array, centre


def batches(X: Array, size: int) -> list[Array]:
    return np.split(X, range(size, len(X), size))


def incremental_pca(stream: Sequence[Array], k: int) -> tuple[Array, float]:
    """Axes as rows, and the retained variance, by the update of Ross, Lim, Lin and Yang (2008)."""
    count, total = 0, 0.0
    mean, summary = np.zeros(stream[0].shape[1]), stream[0][:0]
    for batch in stream:
        shift = batch.mean(axis=0) - mean
        seen = count + len(batch)
        fresh = np.vstack([centre(batch), np.sqrt(count * len(batch) / seen) * shift])
        _, sizes, axes = np.linalg.svd(np.vstack([summary, fresh]), full_matrices=False)
        summary = sizes[:k, None] * axes[:k]
        count, mean, total = seen, mean + shift * len(batch) / seen, total + np.sum(fresh**2)
    return axes[:k], float(np.sum(summary**2) / total)


def shares(exact: Array, streamed: Array) -> Array:
    """How much of each exact axis lies in the span of the streamed ones. Both hold unit axes as rows."""
    return np.linalg.norm(exact @ streamed.T @ streamed, axis=1) ** 2
