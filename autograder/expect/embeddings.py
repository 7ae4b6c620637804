"""Judging an embedding by the neighbourhoods that it keeps, as its coordinates mean nothing."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from .outcomes import Mistake, Mistakes, Wrong, avoid
from .values import Array

UNRELATED = Mistake(
    "The embedding keeps hardly more neighbours than chance would: its rows are not those of the data.",
    "Hand in what the method returns, without shuffling or sorting the rows before or after.",
)
ONLY_CLASSES = Mistake(
    "The classes lie apart, but inside each class the points are placed at random.",
    "An embedding comes from the features. The labels serve only to colour it.",
)
BLOCK = 64
"""Rows measured at a time, so that memory grows only in step with the number of points."""
Rows = NDArray[np.int64]


def neighbours(points: Array, count: int) -> Rows:
    """For each point, the rows of its nearest others, nearest first.

    >>> expect.neighbours(np.array([[0], [1], [5], [7]]), 1).ravel().tolist()
    [1, 0, 3, 2]
    """
    centred = _centred(points)
    found = []
    for rows in _blocks(centred):
        remoteness = _remoteness(centred, rows)
        nearest = np.argpartition(remoteness, count, axis=1)[:, :count]
        order = np.take_along_axis(remoteness, nearest, 1).argsort()
        found.append(np.take_along_axis(nearest, order, 1))
    return np.vstack(found)


def neighbours_kept(points: Array, true_neighbours: Rows, among: int | None = None) -> float:
    """The share of true neighbours that are `among` a point's nearest here; by default, as many as there are.

    A shift, rotation, reflection or change of scale makes no difference. Ties count as lost, so that
    heaping the points on one spot keeps nothing.

    >>> X = np.random.default_rng(0).normal(size=(50, 2))
    >>> expect.neighbours_kept(-3 * X, expect.neighbours(X, 5))
    1.0
    """
    centred = _centred(points)
    among = among or true_neighbours.shape[1]
    kept = 0
    for rows in _blocks(centred):
        remoteness = _remoteness(centred, rows)
        first_outside = np.partition(remoteness, among, axis=1)[:, [among]]
        of_neighbours = np.take_along_axis(remoteness, true_neighbours[rows], 1)
        kept += int(np.sum(of_neighbours < first_outside))
    return kept / true_neighbours.size


def layout_difference(actual: Array, expected: Array) -> float:
    """The share of one's spread that no shift, turn, mirroring or stretch of the other accounts for."""
    theirs = _centred(actual)
    ours = _centred(expected)
    if not theirs.any():
        return 1
    mapped = ours @ np.linalg.lstsq(ours, theirs, rcond=1e-9)[0]
    return float(np.linalg.norm(theirs - mapped) / np.linalg.norm(theirs))


def same_layout(actual: Array, expected: Array, within: float = 0.05) -> bool:
    """Whether one map is the other after a shift, turn, mirroring or stretch.

    >>> X = np.random.default_rng(0).normal(size=(50, 2))
    >>> expect.same_layout(X[:, ::-1] * [2, -5], X)
    True
    """
    return len(actual) == len(expected) and layout_difference(actual, expected) <= within


def embedding(
    actual: Array,
    true_neighbours: Rows,
    *,
    keeps: float,
    among: int | None = None,
    classes: Rows | None = None,
    mistakes: Mistakes = (),
    problem: str = "Points that are neighbours in the data are not neighbours in the embedding.",
    hint: str = "Hand in what the method returns, with its rows in the order of the data.",
) -> None:
    """It keeps at least this share of neighbours. Each mistake is paired with the layout that it leads to.

    >>> X = np.random.default_rng(0).normal(size=(50, 3)) * [5, 5, 0.1]
    >>> expect.embedding(X[:, :2], expect.neighbours(X, 5), keeps=0.8)
    """
    kept = neighbours_kept(actual, true_neighbours, among)
    if kept >= keeps:
        return
    for layout, mistake in mistakes:
        avoid(mistake, when=same_layout(actual, layout))
    if classes is not None:
        chance = (among or true_neighbours.shape[1]) / len(actual)
        apart = class_purity(actual, classes) > 0.9
        avoid(ONLY_CLASSES, when=apart and kept < 2 * chance * len(np.unique(classes)))
        avoid(UNRELATED, when=kept < 2 * chance)
    raise Wrong(problem, hint)


def class_purity(points: Array, classes: Rows, count: int = 10) -> float:
    """The share of each point's nearest others that are of its own class.

    >>> expect.class_purity(np.array([[0], [1], [8], [9]]), np.array([0, 0, 1, 1]), count=1)
    1.0
    """
    return float(np.mean(classes[neighbours(points, count)] == classes[:, None]))


def every_row(embeddings: Iterable[Array], rows: int) -> None:
    """None of the embeddings is of a subsample.

    >>> expect.every_row([np.zeros((100, 2))], rows=100)
    """
    for points in embeddings:
        problem = f"An embedding has {len(points)} rows, and the data have {rows}."
        avoid(Mistake(problem, "Embed all the data, not a subsample."), when=len(points) != rows)


def _centred(points: Array) -> Array:
    """At a size that can be squared, whatever the units."""
    shifted = np.asarray(points, float) - np.median(points, axis=0)
    shifted /= np.abs(shifted).max() or 1
    return shifted - shifted.mean(axis=0)


def _blocks(points: Array) -> list[Rows]:
    return np.split(np.arange(len(points)), range(BLOCK, len(points), BLOCK))


def _remoteness(points: Array, rows: Rows) -> Array:
    """From each of these rows to every point: in the order of distance, with the point itself last."""
    remoteness = points[rows] @ (-2 * points.T)
    remoteness += np.sum(points**2, axis=1)
    remoteness[np.arange(len(rows)), rows] = np.inf
    return remoteness
