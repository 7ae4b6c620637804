"""Comparing numbers, arrays and choices."""

import math
from collections.abc import Collection
from typing import Any, Literal

import numpy as np

from .outcomes import Mistakes, Own, compare

SINGLE_PRECISION = 1e-4
THREE_FIGURES = 5e-3
Freedom = Literal["sign", "order", "scale", "offset"]


def same_number(actual: float, expected: float, within: float = 0) -> bool:
    """Equal to single precision, `within` a distance, or correctly rounded to three figures or decimals."""
    if math.isclose(actual, expected, rel_tol=SINGLE_PRECISION, abs_tol=within or (0 if expected else 1e-6)):
        # Counts are exact: 10,001 parameters are not 10,000.
        return not _are_counts(actual, expected) or abs(actual - expected) <= within
    if _to_three_decimals(actual, expected):
        return True
    return not _are_counts(actual, expected) and any(
        # A value that sits on a rounding boundary may go either way.
        math.isclose(actual, float(f"{expected * nudge:.{figures}g}"), rel_tol=1e-6)
        for figures in (3, 4)
        for nudge in (1 - 1e-7, 1 + 1e-7)
    )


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
    compare(lambda value: same_number(actual, value, within), expected, mistakes, problem, hint, own)


def same_array(actual: Any, expected: Any, up_to: Collection[Freedom] = (), within: float = 1e-4) -> bool:
    """Equal to three figures, or `within` that share of the largest entry. `up_to` applies per column."""
    if np.shape(actual) != np.shape(expected):
        return False
    ours, theirs = _columns(expected, up_to), _columns(actual, up_to)
    slack = within * np.abs(ours).max(initial=0) + 1e-300
    signs = (1, -1) if "sign" in up_to else (1,)
    unused = list(range(len(theirs)))
    for column in ours:
        candidates = unused if "order" in up_to else unused[:1]
        close = (
            index
            for index in candidates
            for sign in signs
            if np.allclose(sign * theirs[index], column, rtol=THREE_FIGURES, atol=slack)
            or _to_three_decimals(sign * theirs[index], column)
        )
        if (match := next(close, None)) is None:
            return False
        unused.remove(match)
    return True


def array(
    actual: Any,
    expected: Any,
    *,
    up_to: Collection[Freedom] = (),
    within: float = 1e-4,
    mistakes: Mistakes = (),
    own: Own = None,
    problem: str = "The array has the right shape, but not the right values.",
    hint: str = "Work out one entry by hand, and compare.",
) -> None:
    # A constant array follows from a function that does no work.
    own = own if np.size(actual) and np.ptp(actual) else None
    compare(lambda value: same_array(actual, value, up_to, within), expected, mistakes, problem, hint, own)


def same_subspace(actual: Any, expected: Any, within: float = 5e-3) -> bool:
    """Whether the columns span one space: the sine of the widest angle between the two is `within`."""
    theirs, ours = _basis(actual), _basis(expected)
    if theirs.shape != ours.shape:
        return False
    return not ours.size or bool(np.linalg.norm(theirs - ours @ (ours.T @ theirs), 2) <= within)


def subspace(
    actual: Any, expected: Any, *, within: float = 5e-3, mistakes: Mistakes = (), problem: str, hint: str
) -> None:
    compare(lambda value: same_subspace(actual, value, within), expected, mistakes, problem, hint)


def same_distances(actual: Any, expected: Any, within: float = 5e-3) -> bool:
    """Whether the rows are the same points up to a shift, a rotation and a reflection."""
    if np.shape(actual) != np.shape(expected):
        return False
    theirs, ours = _columns(actual, ["offset"]).T, _columns(expected, ["offset"]).T
    left, _, right = np.linalg.svd(theirs.T @ ours)
    return bool(np.linalg.norm(theirs @ left @ right - ours) <= within * np.linalg.norm(ours))


def choice(
    actual: Any,
    right: Collection[Any],
    *,
    mistakes: Mistakes = (),
    problem: str = "That is not the right choice.",
    hint: str = "Reread the question, and look at your results again.",
) -> None:
    """The choice is the right word, or among the right options. Each mistake is paired with its option."""
    wrong = (([option], mistake) for option, mistake in mistakes)
    compare(
        lambda options: actual in list(options),
        [right] if isinstance(right, str) else right,
        wrong,
        problem,
        hint,
    )


def _to_three_decimals(actual: Any, expected: Any) -> bool:
    """As `round(x, 3)` gives it, where that leaves two figures or more of the largest value."""
    return bool(np.abs(expected).max(initial=0) >= 0.01 and np.all(actual == np.round(expected, 3)))


def _are_counts(*numbers: float) -> bool:
    return all(isinstance(value, (int, np.integer)) for value in numbers)


def _basis(values: Any) -> Any:
    left, sizes, _ = np.linalg.svd(_columns(values, ["scale"]).T, full_matrices=False)
    return left[:, sizes > 1e-6 * sizes.max(initial=0)]


def _columns(values: Any, up_to: Collection[Freedom]) -> Any:
    table = np.atleast_1d(np.asarray(values, float))
    columns = table.reshape(len(table), math.prod(table.shape[1:])).T
    if "offset" in up_to:
        columns = columns - columns.mean(axis=1, keepdims=True)
    if "scale" in up_to:
        lengths = np.linalg.norm(columns, axis=1, keepdims=True)
        columns = columns / np.where(lengths > 0, lengths, 1)
    return columns
