from contextlib import nullcontext

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.figure import Figure
from sklearn.neighbors import NearestNeighbors

from autograder.expect import (
    Mistake,
    Wrong,
    class_purity,
    embedding,
    form,
    neighbours,
    neighbours_kept,
    same_layout,
    sweep,
)
from autograder.expect.embeddings import BLOCK
from autograder.expect.plain import plain

seeded = settings(derandomize=True, deadline=None, max_examples=25)
generators = st.integers(0, 2**32).map(np.random.default_rng)
sizes = st.sampled_from([40, BLOCK, BLOCK + 1])
scales = st.sampled_from([1e-90, 1e-3, 1, 1e3, 1e90])


def cloud(generator, size=300):
    """Nearly flat, so that its first two columns are a fair embedding."""
    return generator.normal(size=(size, 3)) * [1, 1, 0.1]


def moved(points, generator, scale):
    turn = np.linalg.qr(generator.normal(size=(2, 2)))[0]
    return (points @ turn + generator.normal(size=2) * 100) * scale


def nearest(points, count):
    return NearestNeighbors(n_neighbors=count).fit(points).kneighbors(return_distance=False)


@seeded
@given(generators, sizes, st.integers(1, 10), st.integers(0, 20))
def test_agrees_with_scikit_learn(generator, size, count, extra):
    data = cloud(generator, size)
    true = neighbours(data, count)
    assert (true == nearest(data, count)).all()
    shared = [len({*here} & {*there}) for here, there in zip(true, nearest(data[:, :2], count + extra))]
    assert neighbours_kept(data[:, :2], true, count + extra) == pytest.approx(np.mean(shared) / count)


@seeded
@given(generators, sizes, scales)
def test_position_direction_and_scale_make_no_difference(generator, size, scale):
    data = cloud(generator, size)
    true, flat = neighbours(data, 5), data[:, :2]
    assert neighbours_kept(moved(flat, generator, scale), true) == neighbours_kept(flat, true)
    assert same_layout(moved(flat * [1, 3], generator, scale), flat)


@seeded
@given(generators)
def test_shuffled_rows_keep_next_to_nothing(generator):
    data = cloud(generator)
    shuffled = generator.permutation(data)
    assert neighbours_kept(data, neighbours(data, 5)) == 1
    assert neighbours_kept(shuffled, neighbours(data, 5)) < 0.05
    assert not same_layout(shuffled, data)


@pytest.mark.parametrize("value", [0, 0.1, 1e99])
def test_a_heap_keeps_nothing_and_is_like_nothing(value):
    data, heap = cloud(np.random.default_rng(0)), np.full((300, 2), value)
    assert neighbours_kept(heap, neighbours(data, 5)) == 0
    assert not same_layout(heap, data)
    assert not same_layout(data, heap)


def test_a_layout_survives_slight_jitter_but_not_missing_rows():
    generator = np.random.default_rng(0)
    flat = cloud(generator)[:, :2]
    assert same_layout(flat + generator.normal(size=flat.shape) * 0.02, flat)
    assert not same_layout(flat + generator.normal(size=flat.shape) * 0.2, flat)
    assert not same_layout(flat[:-1], flat)


def test_a_poor_embedding_fails_by_name_where_its_layout_is_known():
    data = cloud(np.random.default_rng(0))
    true, edge_on = neighbours(data, 5), Mistake("It is seen edge on.", "Turn it.")
    mistakes = [(data[:, 1:], edge_on)]
    embedding(data[:, :2], true, keeps=0.5, mistakes=[(data[:, :2], edge_on)])
    with pytest.raises(Wrong, match="edge on") as named:
        embedding(data[:, 1:] * 7, true, keeps=0.5, mistakes=mistakes)
    with pytest.raises(Wrong, match="not neighbours") as unnamed:
        embedding(data[::-1, :2], true, keeps=0.5, mistakes=mistakes)
    assert named.value.recognised and not unnamed.value.recognised


@seeded
@given(generators)
def test_noise_and_blobs_made_from_the_labels_are_told_apart(generator):
    classes = np.arange(600) % 3
    centres = classes[:, None] * [30, 0, 0]
    true = neighbours(centres + cloud(generator, 600), 10)
    blobs, noise = centres + cloud(generator, 600), cloud(generator, 600)
    assert class_purity(blobs, classes) == 1
    assert class_purity(noise, classes) == pytest.approx(1 / 3, abs=0.05)
    with pytest.raises(Wrong, match="inside each class"):
        embedding(blobs, true, keeps=0.5, classes=classes)
    with pytest.raises(Wrong, match="than chance"):
        embedding(noise, true, keeps=0.5, classes=classes)


@pytest.mark.parametrize(
    ("titles", "problem"),
    [
        (["k = 5", "k = 50"], None),
        (["$k=5.0$, 50 rows", "(50, 0.5)"], None),
        (["k = 50", "k = 5"], "title of another"),
        (["k = 0.5", "k = 50"], "No title gives k = 5"),
    ],
)
def test_each_panel_of_a_sweep_stands_under_its_own_setting(titles, problem):
    generator, classes, figure = np.random.default_rng(0), np.arange(50) % 2, Figure()
    maps = {setting: cloud(generator, 50)[:, :2] for setting in (5, 50)}
    for ax, title, points in zip(figure.subplots(2), titles, maps.values()):
        ax.scatter(*points.T, c=classes)
        ax.set_title(title)
    with pytest.raises(Wrong, match=problem) if problem else nullcontext():
        sweep(form.sweep_figure(plain(figure), maps, "k"), maps, classes, "k")
