"""Comparing arrays up to a rotation or a change of basis."""

from typing import Any

import numpy as np

from .outcomes import Mistakes, compare
from .values import as_columns


def same_subspace(actual: Any, expected: Any, within: float = 5e-3) -> bool:
    """Whether the columns span one space: the sine of the widest angle between the two is `within`."""
    theirs, ours = _basis(as_columns(actual)), _basis(as_columns(expected))
    if theirs.shape != ours.shape:
        return False
    return not ours.size or bool(np.linalg.norm(theirs - ours @ (ours.T @ theirs), 2) <= within)


def subspace(
    actual: Any,
    expected: Any,
    *,
    within: float = 5e-3,
    mistakes: Mistakes = (),
    problem: str = "The columns do not span the right directions.",
    hint: str = "Their signs, order and lengths do not matter, so check what was fitted, and on which data.",
) -> None:
    compare(lambda value: same_subspace(actual, value, within), expected, mistakes, problem, hint)


def same_distances(actual: Any, expected: Any, within: float = 5e-3) -> bool:
    """Whether the rows are the same points up to a shift, a rotation and a reflection."""
    if np.shape(actual) != np.shape(expected):
        return False
    theirs, ours = (as_columns(points - np.mean(points, axis=0)) for points in (actual, expected))
    left, _, right = np.linalg.svd(theirs.T @ ours)
    return bool(np.linalg.norm(theirs @ left @ right - ours) <= within * np.linalg.norm(ours))


def _basis(columns: Any) -> Any:
    lengths = np.linalg.norm(columns, axis=0)
    left, sizes, _ = np.linalg.svd(columns / np.where(lengths > 0, lengths, 1), full_matrices=False)
    return left[:, sizes > 1e-6 * sizes.max(initial=0)]
