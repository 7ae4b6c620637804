"""What each comparison ignores, and what it does not."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder import expect
from autograder.expect import Mistake, Wrong
from autograder.expect.outcomes import TimedOut

seeded = settings(derandomize=True, deadline=None, max_examples=60, database=None)
generators = st.integers(0, 10**6).map(np.random.default_rng)
sizes = st.floats(1e-30, 1e30) | st.floats(-1e30, -1e-30)
SLIP = Mistake("A slip.", "Mend it.")


@seeded
@given(sizes, st.integers(3, 9))
def test_a_number_may_be_rounded_or_single_precision(value, figures):
    assert expect.same_number(float(f"{value:.{figures}g}"), value)
    assert expect.same_number(float(np.float32(value)), value)
    assert not expect.same_number(1.011 * value, value)
    assert not expect.same_number(-value, value)


@pytest.mark.parametrize(
    ("actual", "expected"), [(0.41, 0.408248), (0.409, 0.408248), (100_001, 100_000), (1230, 1234)]
)
def test_coarse_rounding_and_inexact_counts_differ(actual, expected):
    assert not expect.same_number(actual, expected)


CHANGES = {
    "sign": lambda X, random: X * [-1, *random.choice([-1, 1], 3)],
    "order": lambda X, random: np.roll(X, random.integers(1, 4), axis=1),
    "scale": lambda X, random: X * random.uniform(2, 50, 4),
    "offset": lambda X, random: X + random.uniform(1, 9, 4),
}


@seeded
@given(generators, st.sets(st.sampled_from(sorted(CHANGES))), st.sets(st.sampled_from(sorted(CHANGES))))
def test_an_array_may_differ_by_just_the_freedoms_given(random, changes, freedoms):
    changed = X = random.normal(size=(20, 4))
    for name in sorted(changes):
        changed = CHANGES[name](changed, random)
    assert expect.same_array(changed.astype("float32"), X, freedoms) == (changes <= freedoms)
    assert not expect.same_array(changed[::-1], X, freedoms)


@seeded
@given(generators)
def test_a_subspace_is_the_same_in_any_basis(random):
    X = random.normal(size=(30, 4))
    assert expect.same_subspace(X[:, :3] @ random.normal(size=(3, 3)) * [1e-9, 1, 1e90], X[:, :3])
    assert not expect.same_subspace(X[:, 1:], X[:, :3])
    assert not expect.same_subspace(X[:, [0, 1, 1]], X[:, :3])
    assert not expect.same_subspace(0 * X, X)


@seeded
@given(generators)
def test_distances_survive_a_turn_and_a_shift_but_no_stretch(random):
    X = random.normal(size=(30, 3))
    moved = X @ np.linalg.qr(random.normal(size=(3, 3)))[0] + random.normal(size=3)
    assert expect.same_distances(moved, X)
    assert not any(expect.same_distances(other, X) for other in (1.1 * moved, moved[::-1], 1e99 * X, 0 * X))


def test_flat_arrays_are_one_column():
    x = np.array([1.0, 2, 4])
    assert expect.same_subspace(-2 * x, x) and expect.same_distances(1 - x, x) and expect.same_array(2.0, 2.0)


def test_the_truth_wins_over_a_mistake_and_a_mistake_is_named():
    expect.number(1.0, 1.0, mistakes=[(1.0, SLIP)])
    with pytest.raises(Wrong, match="A slip") as named:
        expect.number(2.0, 1.0, mistakes=[(2.0, SLIP)])
    with pytest.raises(Wrong, match="not right") as unnamed:
        expect.number(3.0, 1.0, mistakes=[(2.0, SLIP)])
    assert named.value.recognised and not unnamed.value.recognised


def test_what_follows_from_own_work_passes_unless_it_is_constant_or_fails():
    def hangs():
        raise TimedOut("It hangs.")

    expect.number(1.0, 1.0, own=lambda: 1 / 0)
    expect.array([2, 3], [1, 2], own=lambda: [2, 3], mistakes=[([2, 3], SLIP)])
    for actual, own in (([0, 0], lambda: [0, 0]), ([2, 3], hangs), ([2, 3], lambda: None)):
        with pytest.raises(Wrong):
            expect.array(actual, [1, 2], own=own)


def test_three_decimals_will_do_where_they_leave_two_figures():
    assert expect.same_number(0.062, 0.06249)
    assert expect.same_array([0.541, 0.062, 0.0], [0.5406, 0.06249, 0.0004])
    assert not expect.same_array([0.541, 0.063], [0.5406, 0.06249])
    assert not expect.same_number(0.002, 0.0024)
    assert not expect.same_array([0.0, 0.0], [0.0004, 0.0001])


def test_one_right_word_is_not_a_list_of_letters():
    expect.choice("PFR", "PFR")
    with pytest.raises(Wrong):
        expect.choice("x", "xy")


def test_zero_is_what_rounding_error_stands_for_and_small_numbers_still_differ():
    assert expect.same_number(0.0, 1e-17)
    assert expect.same_number(1e-17, 0.0)
    assert not expect.same_number(0.0, 1e-14)
    assert not expect.same_number(2e-23, 1.38e-23)
