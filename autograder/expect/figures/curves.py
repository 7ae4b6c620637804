"""Curves through known points: each point must be drawn, by any number of calls and in any style."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..outcomes import Mistake, Wrong, avoid, one_passes, that
from ..values import THREE_FIGURES, Array
from .drawings import Axis, Figure, Panel, Series
from .names import Name, Unit
from .scales import BASES, Scale, avoid_swapped_labels, axis_unit, rounding_of, scales, units_of

OR_PERCENT = (1, 0.01)
"""The factors of a fraction, which may be drawn as a percentage."""
BOTH_VALUES = "Give the plotting call both the horizontal and the vertical values, in that order."
FROM_ZERO = Mistake(
    "The horizontal axis starts counting at 0.",
    "Given one list, matplotlib numbers its entries from 0. Pass the horizontal values too.",
)
TRANSPOSED = Mistake("The two axes are the wrong way round.", BOTH_VALUES)
UNNAMED_LOGARITHM = Mistake(
    "Logarithms are drawn, and the axis does not say so.", "Put that in its label, or use `ax.set_yscale`."
)


@dataclass(frozen=True)
class Drawing:
    """One place where a curve is drawn, and how its axes are to be read for that."""

    panel: Panel
    x_scale: Scale
    y_scale: Scale
    holders: list[list[tuple[Series, int]]]
    """For each point of the curve, each series and row that shows it."""

    @property
    def series(self) -> Series:
        return self.holders[0][0][0]

    def has_level_line(self, height: float) -> bool:
        _, y_axis = self.panel.axes_of(self.series)
        for series in self.panel.series:
            heights = self.y_scale.read(y_axis, series.xy[:, 1])
            if len(heights) > 1 and np.allclose(heights, height, rtol=THREE_FIGURES, atol=0):
                return True
        return False


def curves(
    figure: Figure,
    x: ArrayLike,
    heights: Mapping[Name, ArrayLike],
    across: Name | None = None,
    up: Name | None = None,
    limits: Mapping[Name, float] = {},
) -> None:
    """Each curve is drawn, not under another's name, on axes whose labels fit `across` and `up`.

    A curve that is among the `limits` needs a level line at that height, in its own panel.

    >>> T, K = Name("the temperature", "T", "temperature"), Name("the rate constant", "k", "rate")
    >>> fig, ax = plt.subplots()
    >>> _ = ax.plot([300, 320, 340], [1, 3, 7]), ax.set(xlabel="T (K)", ylabel="k (1/s)")
    >>> expect.curves(form.figure(answer(fig)), [300, 320, 340], {K: [1, 3, 7]}, across=T, up=K)
    """
    x_units = units_of(across, (1,))
    y_units = units_of(up, (1,))
    for name, y in heights.items():
        found = list(drawings_of(figure, x, y, x_units, y_units))
        if not found:
            _explain_absence(figure, x, y, x_units, y_units)
            against = f" against {across}" if across else ""
            raise Wrong(f"No curve shows {name}{against}.", BOTH_VALUES)
        if name in limits:
            found = [drawing for drawing in found if drawing.has_level_line(limits[name])]
            that(found, f"No line marks the limit of {name}.", "Use `ax.axhline`, in that curve's own panel.")
        one_passes([partial(_check_labels, drawing, name, list(heights), across, up) for drawing in found])


def curve(figure: Figure, x: ArrayLike, y: ArrayLike, what: str, y_units: Sequence[float] = (1,)) -> None:
    """Fail unless `shows_curve` holds. Labels are not looked at.

    >>> fig, ax = plt.subplots()
    >>> _ = ax.bar([1, 2, 3], [50, 80, 95])
    >>> drawn = form.figure(answer(fig), labelled=False)
    >>> expect.curve(drawn, [1, 2, 3], [0.5, 0.8, 0.95], "the conversions", expect.OR_PERCENT)
    """
    if not shows_curve(figure, x, y, y_units):
        raise Wrong(f"No curve shows {what}.", BOTH_VALUES)


def shows_curve(figure: Figure, x: ArrayLike, y: ArrayLike, y_units: Sequence[float] = (1,)) -> bool:
    """Whether one panel has a line, marker or bar at each of these points.

    >>> fig, ax = plt.subplots()
    >>> _ = ax.plot([1, 2, 3], [1, 4, 9])
    >>> expect.shows_curve(form.figure(answer(fig), labelled=False), [1, 2, 3], [1, 4, 8])
    False
    """
    return any(drawings_of(figure, x, y, units_of(None, (1,)), units_of(None, y_units)))


def drawings_of(
    figure: Figure, x: ArrayLike, y: ArrayLike, x_units: Sequence[Unit], y_units: Sequence[Unit]
) -> Iterator[Drawing]:
    wanted = np.column_stack([x, y]).astype(float)
    for panel, sideways in product(figure.panels, (False, True)):
        drawn = [each for each in panel.series if each.sideways == sideways and not each.spans_the_panel]
        if not drawn:
            continue
        x_axis, y_axis = panel.axes_of(drawn[0])
        words = " ".join([panel.title, *figure.legend[:10]])
        for x_scale, y_scale in product(scales(x_axis, x_units), scales(y_axis, y_units, words)):
            marks = _Marks(drawn, x_axis, x_scale, y_axis, y_scale)
            if holders := marks.holders_of(wanted):
                yield Drawing(panel, x_scale, y_scale, holders)


class _Marks:
    """All of a panel's points in one table, in the units of the answer."""

    def __init__(
        self, drawn: list[Series], x_axis: Axis, x_scale: Scale, y_axis: Axis, y_scale: Scale
    ) -> None:
        self._drawn = drawn
        lengths = [len(series.xy) for series in drawn]
        xy = np.vstack([series.xy for series in drawn])
        self._x = x_scale.read(x_axis, xy[:, 0])
        self._y = y_scale.read(y_axis, xy[:, 1])
        self._owners = np.repeat(np.arange(len(drawn)), lengths)
        self._rows = np.concatenate([np.arange(length) for length in lengths])
        self._rounding = np.repeat([y_scale.rounding(series.xy[:, 1]) for series in drawn], lengths)
        self._is_bar = np.repeat([series.kind == "bars" for series in drawn], lengths)

    def holders_of(self, wanted: Array) -> list[list[tuple[Series, int]]] | None:
        heights = wanted[:, 1]
        slack = self._rounding + max(1e-3 * np.ptp(heights), rounding_of(heights))
        holders = []
        for (x, y), gap in zip(wanted, _gaps_to_neighbours(wanted[:, 0])):
            is_level = np.abs(self._y - y) <= slack + THREE_FIGURES * abs(y)
            marks = np.flatnonzero(is_level & self._is_near(x, gap))
            if not len(marks):
                return None
            holders.append([(self._drawn[self._owners[mark]], self._rows[mark]) for mark in marks[:20]])
        return holders

    def _is_near(self, x: float, gap: float) -> NDArray[np.bool_]:
        """Grouped bars stand to one side of their place, and dodged markers a little."""
        aside = np.where(self._is_bar, 0.5 * gap, min(0.2 * gap, 0.15 * abs(x)))
        return np.abs(self._x - x) <= aside + 1e-6 * gap


def _gaps_to_neighbours(x: Array) -> Array:
    distinct = np.unique(x)
    if len(distinct) < 2:
        return np.abs(x) * THREE_FIGURES
    steps = np.diff(distinct)
    gaps = np.minimum(np.append(steps, np.inf), np.insert(steps, 0, np.inf))
    return gaps[np.searchsorted(distinct, x)]


def _check_labels(
    drawing: Drawing, name: Name, names: list[Name], across: Name | None, up: Name | None
) -> None:
    x_axis, y_axis = drawing.panel.axes_of(drawing.series)
    avoid_swapped_labels(drawing.panel, drawing.series, across, up)
    axis_unit(x_axis, drawing.x_scale.unit.factor, units_of(across, (1,)))
    axis_unit(y_axis, drawing.y_scale.unit.factor, units_of(up, (1,)))
    for holders in drawing.holders:
        others = [drawing.panel.called_instead(series, row, name, names) for series, row in holders]
        avoid(mislabelled(name, others[0]), when=all(others))


def mislabelled(name: Name, other: Name | None) -> Mistake:
    problem = f"What shows {name} is labelled as {other}."
    return Mistake(problem, "Check which name goes with which values.")


def _explain_absence(
    figure: Figure, x: ArrayLike, y: ArrayLike, x_units: Sequence[Unit], y_units: Sequence[Unit]
) -> None:
    places = np.arange(np.size(x))
    avoid(FROM_ZERO, when=any(drawings_of(figure, places, y, units_of(None, (1,)), y_units)))
    turned = [replace(panel, series=tuple(map(_turned, panel.series))) for panel in figure.panels]
    avoid(TRANSPOSED, when=any(drawings_of(replace(figure, panels=tuple(turned)), x, y, x_units, y_units)))
    if np.min(np.asarray(y)) > 0:
        for base in BASES:
            logarithms = np.log(y) / np.log(base)
            avoid(UNNAMED_LOGARITHM, when=any(drawings_of(figure, x, logarithms, x_units, y_units[:1])))


def _turned(series: Series) -> Series:
    return replace(series, xy=series.xy[:, ::-1], sideways=not series.sideways)
