import json

import numpy as np
import pytest
from sklearn.manifold import TSNE
from sklearn.metrics import silhouette_score

from autograder import expect
from reference.manifolds import distance_matrix
from reference.maps import (
    attention,
    divergence,
    evenness,
    imprint,
    lands_near,
    nearest_known,
    silhouette,
    tie_changes,
)
from tests.support import code_cell, grade_each, solution

LABELS = np.arange(200) % 4
POINTS = np.random.default_rng(0).normal(size=(200, 2)) + LABELS[:, None]


def test_silhouette_agrees_with_scikit_learn():
    assert silhouette(POINTS, LABELS) == pytest.approx(silhouette_score(POINTS, LABELS))
    assert silhouette(0 * POINTS, LABELS) == 0


def test_evenness_falls_as_points_clump_whatever_the_scale():
    def measure(points):
        return evenness(points, expect.neighbours(points, 30))

    assert measure(POINTS * 1e6) == pytest.approx(measure(POINTS))
    assert measure(np.vstack([POINTS, POINTS + 1e-3])) < measure(POINTS) / 10
    assert measure(0 * POINTS) == 0


def test_new_points_land_near_their_twins_only_on_the_same_map():
    new, known = POINTS[:50], POINTS[50:]
    twins = nearest_known(new, known)
    assert lands_near(new, known, twins, among=1) == 1
    assert lands_near(-new, known, twins) < 0.3
    assert lands_near(0 * new, 0 * known, twins) == 0


def test_divergence_is_what_tsne_reports_whatever_the_scale():
    data = np.random.default_rng(0).normal(size=(80, 5))
    model, shares = (
        TSNE(perplexity=10, method="exact", random_state=0).fit(data),
        attention(distance_matrix(data), 10),
    )
    assert divergence(1e6 * model.embedding_.astype(float), shares) == pytest.approx(
        model.kl_divergence_, abs=0.01
    )
    assert divergence(np.zeros((80, 2)), shares) > 2 * model.kl_divergence_


def test_a_new_point_ties_its_neighbours_and_imprints_a_map_that_joins_them():
    # Point 4 comes between the pairs (0, 1) and (2, 3).
    pairs, changes = tie_changes(np.array([[1], [0], [3], [2]]), np.array([[1], [4], [4], [2], [1]]))
    assert pairs[changes > 0].tolist() == [[1, 2], [2, 1]]
    pairs, changes = np.array([[1, 2], [0, 1], [3, 2]]), np.array([1, -1, -3])
    assert imprint(np.array([[1], [2], [1], [0]]), pairs, changes) == 4
    assert imprint(np.array([[1], [0], [3], [2]]), pairs, changes) == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("slug", "maps", "silhouettes", "trust"),
    [
        ("tsne-perplexity", "tsne_embeddings", [0.44, 0.55, 0.52], [0.995, 0.995, 0.992]),
        ("umap-params", "umap_embeddings", [0.65, 0.65, 0.50], [0.992, 0.989, 0.981]),
    ],
)
def test_the_solutions_maps_score_as_expected(slug, maps, silhouettes, trust):
    # Run by the grader, whose remembered fits the corpus shares. An error is the way to get text back.
    notebook = solution(slug)
    report = f"""
from sklearn.manifold import trustworthiness
from sklearn.metrics import silhouette_score
scores = [(silhouette_score(points, y_mnist), trustworthiness(X_mnist, points)) for points in {maps}.values()]
raise ValueError(np.round(np.transpose(scores), 4).tolist())
"""
    notebook["cells"].append(code_cell(report))
    (problem,) = grade_each(slug, {"solution": notebook}, jobs=1)["solution"].problems
    measured = json.loads(problem.message.removeprefix("ValueError: "))
    # The maps differ between processors as they do between seeds.
    assert measured[0] == pytest.approx(silhouettes, abs=0.06)
    assert measured[1] == pytest.approx(trust, abs=0.005)
