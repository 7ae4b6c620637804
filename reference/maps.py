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


def tie_changes(own: Indices, among_all: Indices) -> tuple[Indices, Array]:
    """Pairs of known points, and how much stronger their tie is once new points join the neighbour graph.

    Both arguments list each point's neighbours, nearest first. In the second, the known points come first.
    """
    change = _ties(among_all)[: len(own), : len(own)] - _ties(own)
    np.fill_diagonal(change, 0)
    pairs = np.argwhere(np.abs(change) > 1e-9)
    return pairs, change[tuple(pairs.T)]


def _ties(neighbours: Indices) -> Array:
    """How strongly two points are joined through a third. Links to nearer neighbours are stronger."""
    links = np.zeros((len(neighbours), len(neighbours)))
    np.put_along_axis(links, neighbours, np.arange(1, neighbours.shape[1] + 1) ** -0.5, axis=1)
    links = links + links.T
    return links @ (links / links.sum(axis=1, keepdims=True))


def imprint(neighbours: Indices, pairs: Indices, changes: Array) -> float:
    """The share of strengthened ties that lie between neighbours on a map, over that of weakened ones."""
    near = (neighbours[pairs[:, 0]] == pairs[:, [1]]).any(axis=1)
    stronger, weaker = (np.average(near, weights=part.clip(0)) for part in (changes, -changes))
    return float(stronger / max(weaker, 1e-9))


def attention(distances: Array, perplexity: float) -> Array:
    """t-SNE's share for each pair of points, in the order of `np.triu_indices`."""
    squares = distances**2
    np.fill_diagonal(squares, np.inf)
    squares -= squares.min(axis=1, keepdims=True)
    # Each row's log bandwidth is found by halving an interval.
    width = np.zeros((len(squares), 1))
    for step in 30 / 2 ** np.arange(40):
        shares = np.exp(-squares / np.exp(width))
        shares /= shares.sum(axis=1, keepdims=True)
        entropy = -np.sum(shares * np.log(shares + 1e-300), axis=1, keepdims=True)
        width += np.where(entropy < np.log(perplexity), step, -step)
    return (shares + shares.T)[np.triu_indices(len(shares), 1)] / len(shares)


def divergence(points: Array, shares: Array) -> float:
    """What t-SNE minimises, at whichever scale suits the map best."""
    squares = _squared_distances(points, points)[np.triu_indices(len(points), 1)]
    closeness = 1 / (1 + np.geomspace(1, 1e4, 41)[:, None] * squares / (squares.mean() or 1))
    on_map = closeness / closeness.sum(axis=1, keepdims=True)
    return float(np.min(np.log((shares + 1e-300) / on_map) @ shares))


def _squared_distances(first: Array, second: Array) -> Array:
    across, up = (np.subtract.outer(first[:, axis], second[:, axis]) for axis in (0, 1))
    return across**2 + up**2
