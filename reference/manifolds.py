"""Maps made from distances: stress, rank agreement, paths through a neighbour graph, and a rolled sheet."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def distance_matrix(points: Array) -> Array:
    centred = points - points.mean(axis=0)
    lengths = (centred**2).sum(axis=1)
    squares = centred @ (-2 * centred.T)
    squares += lengths
    squares += lengths[:, None]
    np.fill_diagonal(squares, 0)
    return np.sqrt(np.abs(squares, out=squares), out=squares)


def stress(mapped: Array, distances: Array) -> float:
    """Both are matrices of distances."""
    return float(np.linalg.norm(distances - mapped) / (np.linalg.norm(distances) or 1))


def best_zoom(mapped: Array, distances: Array) -> float:
    """The factor by which to enlarge a map so that its stress is least."""
    return float(np.vdot(mapped, distances) / (np.vdot(mapped, mapped) or 1))


def rescaled_stress(mapped: Array, distances: Array) -> float:
    return stress(mapped * best_zoom(mapped, distances), distances)


def unsettled(points: Array, mapped: Array, distances: Array) -> float:
    """How far one more step of stress minimisation would move the points, as a share of their spread."""
    centred = points - points.mean(axis=0)
    pulls = np.divide(distances, mapped, out=np.zeros_like(mapped), where=mapped > 1e-9)
    moved = (pulls.sum(axis=1)[:, None] * centred - pulls @ centred) / len(points)
    return float(np.linalg.norm(moved - centred) / (np.linalg.norm(centred) or 1))


def rescaled_unsettled(points: Array, distances: Array) -> float:
    """Near 0 for a map that MDS has fitted to these distances, whatever its seed and its scale."""
    mapped = distance_matrix(points)
    zoom = best_zoom(mapped, distances)
    return unsettled(points * zoom, mapped * zoom, distances) if zoom else np.inf


def rank_agreement(first: Array, second: Array) -> float:
    """Spearman's correlation between two matrices of distances, and 0 where one is constant."""
    pairs = np.triu_indices(len(first), 1)
    ours, theirs = _ranks(first[pairs]), _ranks(second[pairs])
    return float(np.corrcoef(ours, theirs)[0, 1]) if np.ptp(ours) and np.ptp(theirs) else 0.0


def _ranks(values: Array) -> Array:
    _, place, ties = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(ties) - ties / 2)[place]


def panel_scores(seed: int, count: int = 30) -> Array:
    """Simulated scores that rise with distance on a hidden map, but far from in proportion."""
    distances = distance_matrix(np.random.RandomState(seed).uniform(size=(count, 2)))
    scores = 5 + 5 * (distances / distances.max()) ** 3
    np.fill_diagonal(scores, 0)
    return scores


def neighbour_links(points: Array, neighbours: int) -> NDArray[np.bool_]:
    """Row i marks the nearest other points of point i."""
    return np.argsort(np.argsort(distance_matrix(points), axis=1), axis=1) <= neighbours


def shortest_paths(lengths: Array, links: NDArray[np.bool_]) -> Array:
    paths = np.where(links, lengths, np.inf)
    np.fill_diagonal(paths, 0)
    for stop in range(len(paths)):
        paths = np.minimum(paths, paths[:, [stop]] + paths[[stop]])
    return paths


def geodesic_distances(points: Array, neighbours: int) -> Array:
    links = neighbour_links(points, neighbours)
    return shortest_paths(distance_matrix(points), links | links.T)


def rolled_sheet(count: int = 700, seed: int = 0) -> tuple[Array, Array]:
    """Points on a spiral roll, and where each lies on the flat sheet: along it, and across it."""
    along, across = np.random.RandomState(seed).uniform(size=(2, count))
    angles = np.linspace(1.5 * np.pi, 4.2 * np.pi, 2000)
    lengths = (angles * np.hypot(1, angles) + np.arcsinh(angles)) / 2
    flat = np.column_stack([along * np.ptp(lengths), across * 16])
    angle = np.interp(flat[:, 0], lengths - lengths[0], angles)
    return np.column_stack([angle * np.cos(angle), flat[:, 1], angle * np.sin(angle)]), flat


def linear_misfit(inputs: Array, outputs: Array) -> float:
    """The share of the outputs' variance that no linear function of the inputs, plus a constant, explains."""
    inputs, outputs = inputs - inputs.mean(axis=0), outputs - outputs.mean(axis=0)
    left_over = outputs - inputs @ np.linalg.lstsq(inputs, outputs, rcond=None)[0]
    return float((left_over**2).sum() / max((outputs**2).sum(), 1e-300))
