"""Comparing numbers, arrays and choices."""

import math
from collections.abc import Collection
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .outcomes import Mistakes, Own, compare

SINGLE_PRECISION = 1e-4
THREE_FIGURES = 5e-3
ROUNDING_ERROR = 1e-15
"""What double precision leaves of a zero."""
Array = NDArray[np.float64]
Freedom = Literal["sign", "order", "scale", "offset"]


def same_number(actual: float, expected: float, within: float = 0) -> bool:
    """Equal to single precision, `within` a distance, or correctly rounded to three figures or decimals.

    >>> expect.same_number(0.408, 0.408248), expect.same_number(0.41, 0.408248)
    (True, False)
    """
    # Counts are exact: 10,001 parameters are not 10,000.
    if _is_count(actual) and _is_count(expected):
        return abs(actual - expected) <= within
    if math.isclose(actual, expected, rel_tol=SINGLE_PRECISION, abs_tol=within):
        return True
    if expected == 0:
        return not within and abs(actual) <= 1e-6
    if actual == 0 and abs(expected) <= ROUNDING_ERROR:
        return True
    return _to_three_decimals(actual, expected) or _to_few_figures(actual, expected)


def number(
    actual: float,
    expected: float,
    *,
    within: float = 0,
    mistakes: Mistakes = (),
    own: Own = None,
    problem: str = "The value is not right.",
    hint: str = "Go through the definition step by step on an example small enough to do by hand.",
) -> None:
    """Fail unless `same_number` holds.

    >>> expect.number(83.7, 83.71, mistakes=[(-83.71, Mistake("The sign is wrong.", "Does k rise with T?"))])
    """
    compare(lambda value: same_number(actual, value, within), expected, mistakes, problem, hint, own)


def same_array(
    actual: ArrayLike, expected: ArrayLike, up_to: Collection[Freedom] = (), within: float = 1e-4
) -> bool:
    """Equal to three figures, or `within` that share of the largest entry. `up_to` applies per column.

    >>> expect.same_array([[-1, 2], [-3, 4]], [[1, 2], [3, 4]], up_to=["sign"])
    True
    """
    if np.shape(actual) != np.shape(expected):
        return False
    ours = _columns(expected, up_to)
    unused = list(_columns(actual, up_to))
    slack = within * np.abs(ours).max(initial=0) + 1e-300
    signs = (1, -1) if "sign" in up_to else (1,)
    for column in ours:
        candidates = unused if "order" in up_to else unused[:1]
        match = _first_match(candidates, column, signs, slack)
        if match is None:
            return False
        del unused[match]
    return True


def array(
    actual: ArrayLike,
    expected: ArrayLike,
    *,
    up_to: Collection[Freedom] = (),
    within: float = 1e-4,
    mistakes: Mistakes = (),
    own: Own = None,
    problem: str = "The array has the right shape, but not the right values.",
    hint: str = "Work out one entry by hand, and compare.",
) -> None:
    """Fail unless `same_array` holds.

    >>> expect.array([0.333, 0.667], [1 / 3, 2 / 3])
    """
    # A constant array follows from a function that does no work.
    if not np.size(actual) or not np.ptp(np.asarray(actual, float)):
        own = None
    compare(lambda value: same_array(actual, value, up_to, within), expected, mistakes, problem, hint, own)


def same_subspace(actual: ArrayLike, expected: ArrayLike, within: float = 5e-3) -> bool:
    """Whether the columns span one space: the sine of the widest angle between the two is `within`.

    >>> expect.same_subspace([[1, 1], [1, -1], [0, 0]], [[1, 0], [0, 1], [0, 0]])
    True
    """
    theirs = _basis(actual)
    ours = _basis(expected)
    if theirs.shape != ours.shape:
        return False
    if not ours.size:
        return True
    outside = theirs - ours @ (ours.T @ theirs)
    return bool(np.linalg.norm(outside, 2) <= within)


def subspace(
    actual: ArrayLike,
    expected: ArrayLike,
    *,
    within: float = 5e-3,
    mistakes: Mistakes = (),
    problem: str,
    hint: str,
) -> None:
    """Fail unless `same_subspace` holds.

    >>> expect.subspace([-2, -4], [1, 2], problem="That is another direction.", hint="Centre first.")
    """
    compare(lambda value: same_subspace(actual, value, within), expected, mistakes, problem, hint)


def same_distances(actual: ArrayLike, expected: ArrayLike, within: float = 5e-3) -> bool:
    """Whether the rows are the same points up to a shift, a rotation and a reflection.

    >>> expect.same_distances([[0, 0], [0, 2], [1, 0]], [[5, 5], [7, 5], [5, 6]])
    True
    """
    if np.shape(actual) != np.shape(expected):
        return False
    theirs = _columns(actual, ["offset"]).T
    ours = _columns(expected, ["offset"]).T
    left, _, right = np.linalg.svd(theirs.T @ ours)
    turned = theirs @ left @ right
    return bool(np.linalg.norm(turned - ours) <= within * np.linalg.norm(ours))


def choice(
    actual: Any,
    right: Collection[Any],
    *,
    mistakes: Mistakes = (),
    problem: str = "That is not the right choice.",
    hint: str = "Reread the question, and look at your results again.",
) -> None:
    """The choice is the right word, or among the right options. Each mistake is paired with its option.

    >>> expect.choice("PFR", ["PFR", "batch"], mistakes=[("CSTR", Mistake("It is too big.", "Compare."))])
    """
    options = [right] if isinstance(right, str) else list(right)
    wrong_options = [([option], mistake) for option, mistake in mistakes]
    compare(lambda listed: actual in listed, options, wrong_options, problem, hint)


def _first_match(candidates: list[Array], column: Array, signs: Collection[int], slack: float) -> int | None:
    for index, candidate in enumerate(candidates):
        for sign in signs:
            if np.allclose(sign * candidate, column, rtol=THREE_FIGURES, atol=slack):
                return index
            if _to_three_decimals(sign * candidate, column):
                return index
    return None


def _to_three_decimals(actual: Array | float, expected: Array | float) -> bool:
    """As `round(x, 3)` gives it, where that leaves two figures or more of the largest value."""
    if np.abs(expected).max(initial=0) < 0.01:
        return False
    return bool(np.all(actual == np.round(expected, 3)))


def _to_few_figures(actual: float, expected: float) -> bool:
    for figures in (3, 4):
        # A value that sits on a rounding boundary may go either way.
        for nudge in (1 - 1e-7, 1 + 1e-7):
            rounded = float(f"{expected * nudge:.{figures}g}")
            if math.isclose(actual, rounded, rel_tol=1e-6):
                return True
    return False


def _is_count(value: float) -> bool:
    return isinstance(value, (int, np.integer))


def _basis(values: ArrayLike) -> Array:
    left, sizes, _ = np.linalg.svd(_columns(values, ["scale"]).T, full_matrices=False)
    return left[:, sizes > 1e-6 * sizes.max(initial=0)]


def _columns(values: ArrayLike, up_to: Collection[Freedom]) -> Array:
    table = np.atleast_1d(np.asarray(values, float))
    columns = table.reshape(len(table), math.prod(table.shape[1:])).T
    if "offset" in up_to:
        columns = columns - columns.mean(axis=1, keepdims=True)
    if "scale" in up_to:
        lengths = np.linalg.norm(columns, axis=1, keepdims=True)
        columns = columns / np.where(lengths > 0, lengths, 1)
    return columns
