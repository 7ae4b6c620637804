"""Measures of a two-dimensional map that do not depend on its position, direction or scale."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Indices = NDArray[np.int64]
BLOCK = 64
"""Rows at a time: few enough for their distances to stay in the processor's cache."""


def silhouette(points: Array, labels: Indices) -> float:
    """The mean of (b - a) / max(a, b): a is the mean distance to its own class, b to the nearest other."""
    members = np.equal.outer(labels, np.unique(labels))
    blocks = np.split(points, range(BLOCK, len(points), BLOCK))
    totals = np.vstack([np.sqrt(_squared_distances(block, points)) @ members for block in blocks])
    means = totals / (members.sum(axis=0) - members)
    own, other = means[members], np.where(members, np.inf, means).min(axis=1)
    return float(np.mean((other - own) / np.maximum(np.maximum(own, other), 1e-300)))


def evenness(points: Array, neighbours: Indices) -> float:
    """Typical distance to the nearest listed neighbour over that to the last: low where points clump."""
    nearest, last = np.linalg.norm(points[neighbours[:, [0, -1]]] - points[:, None], axis=2).T
    return float(np.median(nearest / np.maximum(last, 1e-300)))


def nearest_known(new: Array, known: Array) -> Indices:
    return np.array([np.sum((known - row) ** 2, axis=1).argmin() for row in new])


def lands_near(new: Array, known: Array, twins: Indices, among: int = 30) -> float:
    """The share of new points whose twin is among the nearest known points. Ties count against."""
    squared = _squared_distances(new, known)
    closer = np.sum(squared <= np.take_along_axis(squared, twins[:, None], 1), axis=1)
    return float(np.mean(closer <= among))


def _squared_distances(first: Array, second: Array) -> Array:
    across, up = (np.subtract.outer(first[:, axis], second[:, axis]) for axis in (0, 1))
    return across**2 + up**2
