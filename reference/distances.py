"""How well a projection keeps spread and distances."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
TRIANGLE = np.array([[0, 1], [-np.sqrt(3) / 2, -0.5], [np.sqrt(3) / 2, -0.5]])


def pairwise(points: Array) -> Array:
    first, second = np.triu_indices(len(points), 1)
    return np.linalg.norm(points[first] - points[second], axis=1)


def stress(reduced: Array, original: Array) -> float:
    return mismatch(pairwise(reduced), pairwise(original))


def mismatch(reduced_distances: Array, distances: Array) -> float:
    return float(np.linalg.norm(distances - reduced_distances) / np.linalg.norm(distances))


def direction_at(degrees: float) -> Array:
    """The unit vector at this angle from the x-axis."""
    return np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])


def project(points: Array, direction: Array) -> Array:
    """Each point's coordinate along a direction of any length, as one column."""
    return (points @ direction / np.linalg.norm(direction))[:, None]


def projected_variance(points: Array, direction: Array, ddof: int = 0) -> float:
    return float(project(points, direction).var(ddof=ddof))
