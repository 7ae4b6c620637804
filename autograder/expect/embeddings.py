"""Judging an embedding by the neighbourhoods that it keeps, as its coordinates mean nothing."""

from typing import Any

import numpy as np

from .outcomes import Mistakes, avoid, that

BLOCK = 256
"""Rows measured at a time, so that memory grows only in step with the number of points."""


def neighbours(points: Any, count: int) -> Any:
    """For each point, the rows of its nearest others, nearest first. Work it out once, not per student."""
    centred = _centred(points)
    nearest = (
        np.argsort(_remoteness(centred, rows), axis=1, kind="stable")[:, :count] for rows in _blocks(centred)
    )
    return np.vstack(list(nearest))


def neighbours_kept(points: Any, true_neighbours: Any, among: int | None = None) -> float:
    """The share of true neighbours that are `among` a point's nearest here; by default, as many as there are.

    A shift, rotation, reflection or change of scale makes no difference. Ties count as lost, so that
    heaping the points on one spot keeps nothing.
    """
    centred, among, kept = _centred(points), among or true_neighbours.shape[1], 0
    for rows in _blocks(centred):
        remoteness = _remoteness(centred, rows)
        first_outside = np.partition(remoteness, among, axis=1)[:, [among]]
        kept += np.count_nonzero(np.take_along_axis(remoteness, true_neighbours[rows], 1) < first_outside)
    return kept / true_neighbours.size


def same_layout(actual: Any, expected: Any, within: float = 0.05) -> bool:
    """Whether one is the other shifted, turned, mirrored or stretched, to `within` a share of its spread."""
    if len(actual) != len(expected):
        return False
    theirs, ours = _centred(actual), _centred(expected)
    mapped = ours @ np.linalg.lstsq(ours, theirs, rcond=1e-9)[0]
    return bool(theirs.any() and np.linalg.norm(theirs - mapped) <= within * np.linalg.norm(theirs))


def embedding(
    actual: Any,
    true_neighbours: Any,
    *,
    keeps: float,
    among: int | None = None,
    mistakes: Mistakes = (),
    problem: str = "Points that are neighbours in the data are not neighbours in the embedding.",
    hint: str = "Hand in what the method returns, with its rows in the order of the data.",
) -> None:
    """It keeps at least this share of neighbours. Each mistake is paired with the layout that it leads to."""
    kept = neighbours_kept(actual, true_neighbours, among)
    for layout, mistake in mistakes:
        avoid(mistake, when=kept < keeps and same_layout(actual, layout))
    that(kept >= keeps, problem, hint)


def _centred(points: Any) -> Any:
    """At a size that can be squared, whatever the units."""
    shifted = np.asarray(points, float) - np.median(points, axis=0)
    shifted /= np.abs(shifted).max() or 1
    return shifted - shifted.mean(axis=0)


def _blocks(points: Any) -> list[Any]:
    return np.split(np.arange(len(points)), range(BLOCK, len(points), BLOCK))


def _remoteness(points: Any, rows: Any) -> Any:
    """From each of these rows to every point: in the order of distance, with the point itself last."""
    remoteness = points[rows] @ (-2 * points.T)
    remoteness += np.sum(points**2, axis=1)
    remoteness[np.arange(len(rows)), rows] = np.inf
    return remoteness
