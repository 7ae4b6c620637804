"""Finding a set of points among a panel's markers, and whether their colours tell the classes apart."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..outcomes import Mistake, Wrong, avoid
from ..values import Array
from .curves import TRANSPOSED
from .drawings import Figure, Panel
from .scales import rounding_of

ONE_COLOUR = Mistake(
    "The points are not coloured by class.", "Pass the labels as `c=`, or draw each class with its own call."
)
RESCALED = Mistake("The points are shifted or rescaled.", "Plot the values as they are.")
THE_VERY_ARRAY = "Plot the very array that you hand in: column 0 against column 1."
SAME_PLACE = 1e-6
"""As a share of the plotted range."""
UNDER_ANOTHER = -1
MIRRORS = ((1, 1), (-1, 1), (1, -1), (-1, -1))
Indices = NDArray[np.int64]


@dataclass(frozen=True)
class Sighting:
    """One way in which a panel shows the points."""

    styles: Indices
    """Of each point, or `UNDER_ANOTHER`."""
    is_transposed: bool
    is_to_scale: bool

    def tells_apart(self, classes: ArrayLike) -> bool:
        seen = self.styles != UNDER_ANOTHER
        pairs = set(zip(np.asarray(classes)[seen].tolist(), self.styles[seen].tolist()))
        class_count = len({label for label, _ in pairs})
        style_count = len({style for _, style in pairs})
        # Several stock palettes have only eight colours for ten classes.
        return len(pairs) == class_count and style_count >= 0.8 * class_count


def scatter(
    figure: Figure,
    points: Array,
    classes: ArrayLike | None = None,
    what: str = "your points",
    to_scale: bool = False,
) -> None:
    """A panel shows these points, in any order, with a colour for each class.

    They may be at any scale and either way round, unless `to_scale` says that axes and scale matter.

    >>> fig, ax = plt.subplots()
    >>> parity = np.array([[1.0, 1.1], [2.0, 1.8], [3.0, 3.3]])
    >>> _ = ax.scatter(*parity.T)
    >>> expect.scatter(form.figure(answer(fig), labelled=False), parity, to_scale=True)
    """
    found: list[Sighting] = []
    for panel in figure.panels:
        found += sightings(panel, points)
    if not found:
        raise Wrong(f"No panel shows {what}.", THE_VERY_ARRAY)
    if to_scale:
        found = [each for each in found if not each.is_transposed]
        avoid(TRANSPOSED, when=not found)
        found = [each for each in found if each.is_to_scale]
        avoid(RESCALED, when=not found)
    if classes is not None:
        avoid(ONE_COLOUR, when=not any(each.tells_apart(classes) for each in found))


def panels_showing(figure: Figure, points: Array) -> list[Panel]:
    """Those with a marker at each point, whatever their colours.

    >>> fig, (left, right) = plt.subplots(1, 2)
    >>> _ = left.scatter([0, 1, 3], [0, 2, 1]), right.scatter([0, 1, 2], [0, 1, 2])
    >>> drawn = form.figure(answer(fig), labelled=False)
    >>> len(expect.panels_showing(drawn, np.array([[0, 0], [1, 2], [3, 1]])))
    1
    """
    return [panel for panel in figure.panels if any(sightings(panel, points))]


def sightings(panel: Panel, points: Array, or_mirrored: bool = False) -> Iterator[Sighting]:
    marked = [series for series in panel.series if series.kind == "points"]
    if not marked:
        return
    markers = sorted({series.marker for series in marked})
    styles = np.concatenate([each.colours * len(markers) + markers.index(each.marker) for each in marked])
    drawn = np.vstack([series.xy for series in marked])
    for mirror, is_transposed in product(MIRRORS if or_mirrored else MIRRORS[:1], (False, True)):
        xy = drawn[:, ::-1] if is_transposed else drawn
        for rows, is_to_scale in _matches(np.asarray(points, float)[:, :2] * mirror, xy):
            yield Sighting(_styles_of(rows, styles), is_transposed, is_to_scale)


def _matches(points: Array, drawn: Array) -> Iterator[tuple[Indices, bool]]:
    """Each point's row among those drawn, and whether it is drawn as it is."""
    # Either side may be a rounded copy of the other.
    if step := 2 * max(rounding_of(points), rounding_of(drawn)):
        decimals = round(-math.log10(step))
        points = points.round(decimals)
        drawn = drawn.round(decimals)
    for frame in (points, drawn):
        rows = _locate(_in_unit_square(points, points), _in_unit_square(drawn, frame))
        if rows is not None:
            yield rows, frame is points


def _styles_of(rows: Indices, styles: Indices) -> Indices:
    # Where all has one style, so have the points that lie under others.
    if (styles == styles[0]).all():
        return styles[rows]
    return np.where(rows == UNDER_ANOTHER, UNDER_ANOTHER, styles[rows])


def _in_unit_square(points: Array, frame: Array) -> Array:
    span = np.ptp(frame, axis=0)
    return (points - frame.min(axis=0)) / np.where(span > 1e-100, span, 1)


def _locate(points: Array, drawn: Array) -> Indices | None:
    """Each point's row in `drawn`, `UNDER_ANOTHER` where rows coincide, or None if points are missing."""
    # Along a slanted line, distinct points almost never meet, so one sort finds them all.
    slant = [1, math.pi]
    order = np.argsort(drawn @ slant, kind="stable")
    along = (drawn @ slant)[order]
    first = np.searchsorted(along, points @ slant - 4 * SAME_PLACE)
    count = np.searchsorted(along, points @ slant + 4 * SAME_PLACE) - first
    if not count.all():
        return None
    nearest = order[first]
    alone = count == 1
    if (np.abs(drawn[nearest] - points)[alone] > 10 * SAME_PLACE).any():
        return None
    return np.where(alone, nearest, UNDER_ANOTHER)
