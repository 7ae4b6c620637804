"""How well a projection keeps spread and distances."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
TRIANGLE = np.array([[0, 1], [-np.sqrt(3) / 2, -0.5], [np.sqrt(3) / 2, -0.5]])


def pairwise(points: Array) -> Array:
    first, second = np.triu_indices(len(points), 1)
    return np.linalg.norm(points[first] - points[second], axis=1)


def stress(reduced: Array, original: Array) -> float:
    distances = pairwise(original)
    return float(np.linalg.norm(distances - pairwise(reduced)) / np.linalg.norm(distances))
