import numpy as np
import pytest
from scipy.sparse.csgraph import minimum_spanning_tree
from scipy.spatial.distance import cdist

from reference import trajectories


def test_operator_of_three_points_on_a_line():
    # The bandwidths are 1, 1 and 2.
    one_way = np.exp(-np.array([[0, 1, 9], [1, 0, 4], [2.25, 1, 0]]))
    both_ways = one_way + one_way.T
    found = trajectories.diffusion_operator(np.array([[0.0], [1.0], [3.0]]), knn=1, decay=2)
    assert found == pytest.approx(both_ways / both_ways.sum(axis=1)[:, None])


def test_potential_distance_after_two_hops():
    # Two hops give the rows (0.82, 0.18) and (0.18, 0.82).
    found = trajectories.potential_distances(np.array([[0.9, 0.1], [0.1, 0.9]]), 2)
    assert found[0, 1] == pytest.approx(np.sqrt(2) * np.log(0.82 / 0.18))


def test_widest_gap_agrees_with_scipy():
    points = np.random.default_rng(0).normal(size=(50, 2))
    tree = minimum_spanning_tree(cdist(points, points))
    assert trajectories.widest_gap(points) == pytest.approx(tree.max() / tree.sum())


def test_the_legs_meet_at_a_branch_point_and_are_apart_elsewhere():
    readings, leg = trajectories.simulate_plant()
    distances = cdist(readings, readings)
    to_other_legs = np.where(leg[:, None] != leg, distances, np.inf).min(axis=1)
    noise = np.median(np.sort(distances, axis=1)[:, 1])
    for number in range(trajectories.LEGS):
        assert to_other_legs[leg == number].min() < noise < np.median(to_other_legs[leg == number]) / 2
