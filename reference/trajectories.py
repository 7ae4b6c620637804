"""A simulated plant whose grade transitions branch, and the diffusion distances that follow such paths."""

import numpy as np

from reference.manifolds import Array, distance_matrix

LEGS = 4
"""The start-up, then one transition to each of three grades."""
FLOOR = 1e-7


def simulate_plant(per_leg: int = 100, sensors: int = 30, seed: int = 0) -> tuple[Array, Array]:
    """Standardised readings in random order, and each one's leg."""
    random = np.random.RandomState(seed)
    leg = np.repeat(np.arange(LEGS), per_leg)
    way = (np.tile(np.arange(per_leg), LEGS) + random.uniform(size=len(leg))) / per_leg
    # On each leg every sensor swings at a pace of its own, so that no leg is a straight line.
    pace = random.uniform(2, 9, (LEGS, sensors))[leg]
    phase = random.uniform(0, 2 * np.pi, (LEGS, sensors))[leg]
    readings = np.sin(pace * way[:, None] + phase) - np.sin(phase)
    readings += random.normal(scale=0.3, size=readings.shape)
    order = random.permutation(len(leg))
    standard = (readings - readings.mean(axis=0)) / readings.std(axis=0)
    return standard[order], leg[order].astype(float)


def affinities(points: Array, knn: int, decay: float) -> Array:
    """Each row uses its own point's bandwidth, so this is not yet symmetric."""
    distances = distance_matrix(points)
    return np.exp(-((distances / np.sort(distances, axis=1)[:, [knn]]) ** decay))


def rows_to_one(matrix: Array) -> Array:
    return matrix / matrix.sum(axis=1, keepdims=True)


def diffusion_operator(points: Array, knn: int, decay: float) -> Array:
    one_way = affinities(points, knn, decay)
    return rows_to_one(one_way + one_way.T)


def potential_distances(operator: Array, steps: int) -> Array:
    return distance_matrix(-np.log(np.linalg.matrix_power(operator, steps) + FLOOR))


def widest_gap(points: Array) -> float:
    """The longest link of the minimum spanning tree, as a share of the tree's length."""
    distances = distance_matrix(points)
    to_tree, outside, links = distances[0], np.arange(len(points)) > 0, []
    while outside.any():
        nearest = np.where(outside, to_tree, np.inf).argmin()
        links.append(to_tree[nearest])
        to_tree, outside[nearest] = np.minimum(to_tree, distances[nearest]), False
    return float(max(links) / (sum(links) or 1))
