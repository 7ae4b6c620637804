import numpy as np
import pytest
from scipy.spatial.distance import cdist, pdist
from scipy.stats import spearmanr
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA
from sklearn.manifold import Isomap, smacof

from reference import manifolds

POINTS = np.random.default_rng(0).normal(size=(40, 4))
DISTANCES = manifolds.distance_matrix(POINTS)


def test_distances_agree_with_scipy_far_from_the_origin():
    assert manifolds.distance_matrix(POINTS + 1e6) == pytest.approx(cdist(POINTS, POINTS))


@pytest.mark.slow
def test_stress_of_the_digits_under_pca_and_mds():
    digits = load_digits().data
    distances = manifolds.distance_matrix(digits)
    maps = PCA(2).fit_transform(digits), smacof(distances, n_init=1, max_iter=100, random_state=0)[0]
    pca, mds = (manifolds.stress(manifolds.distance_matrix(points), distances) for points in maps)
    assert pca == pytest.approx(0.5405, abs=1e-4)
    assert mds == pytest.approx(0.345, abs=0.005)


def test_unsettled_is_the_size_of_one_step_of_smacof():
    start = POINTS[:, :2] - POINTS[:, :2].mean(axis=0)
    moved = smacof(DISTANCES, init=start.copy(), n_init=1, max_iter=1)[0]
    found = manifolds.unsettled(start + 7, manifolds.distance_matrix(start), DISTANCES)
    assert found == pytest.approx(np.linalg.norm(moved - start) / np.linalg.norm(start))


def test_rank_agreement_is_spearmans_with_ties():
    rounded = manifolds.distance_matrix(POINTS[:, :2]).round(1)
    expected = spearmanr(pdist(POINTS), pdist(POINTS[:, :2]).round(1))[0]
    assert manifolds.rank_agreement(DISTANCES, rounded) == pytest.approx(expected)
    assert manifolds.rank_agreement(DISTANCES, 0 * DISTANCES) == 0


def test_geodesics_agree_with_isomap():
    assert manifolds.geodesic_distances(POINTS, 5) == pytest.approx(Isomap().fit(POINTS).dist_matrix_)


def test_the_roll_is_the_flat_sheet_bent_without_stretching():
    roll, flat = (manifolds.distance_matrix(points) for points in manifolds.rolled_sheet())
    assert roll[flat < 1] == pytest.approx(flat[flat < 1], rel=0.005)
    assert (roll < flat / 4).any()


def test_only_a_linear_map_has_no_misfit():
    assert manifolds.linear_misfit(POINTS, POINTS @ np.arange(8).reshape(4, 2) + 3) < 1e-20
    line = np.array([[-1.0], [0.0], [1.0]])
    assert manifolds.linear_misfit(line, np.hstack([line, line**2])) == pytest.approx(0.25)
