"""Figures, as the data and words that they show."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..figures.drawings import Figure, Panel, Series
from ..figures.maps import panel_names
from ..figures.names import Name, mentions, named_instead
from ..figures.reading import read_figure
from ..figures.scales import avoid_swapped_labels
from ..outcomes import Wrong, that
from ..plain import FIGURE, UNREAD_FIGURE
from ..remarks import note
from ..values import Array
from .values import describe

MOST_LISTED = 8


@dataclass(frozen=True, eq=False)
class Curve:
    panel: Panel
    series: Series
    names: tuple[Name, ...]
    """All that it may be, by its label."""

    @property
    def xy(self) -> Array:
        return self.series.xy

    @property
    def label(self) -> str:
        labels = [self.series.label, self.series.names[0], self.series.note, *self.panel.headings]
        if self.series.kind == "bars":
            del labels[1]  # That is its first tick.
        return next(filter(None, labels), "")


def figure(value: Any, panels: int = 1, labelled: bool = True, key: bool = False) -> Figure:
    """A figure with data in at least so many panels, labels on both axes, and a legend or colour bar.

    >>> fig, ax = plt.subplots()
    >>> _ = ax.plot([1, 2], [3, 4]), ax.set(xlabel="Time (s)", ylabel="Level (m)")
    >>> form.figure(answer(fig)).panels[0].curves[0].tolist()
    [[1.0, 3.0], [2.0, 4.0]]
    """
    if UNREAD_FIGURE.describes(value):
        raise RuntimeError(
            f"The checks could not read a figure that matplotlib can draw: {value.data!s:.300}"
        )
    if not FIGURE.describes(value):
        hint = "Start with `fig, ax = plt.subplots()`, and assign `fig` itself."
        raise Wrong(f"It is {describe(value)}, and should be a matplotlib figure.", hint)
    drawn = read_figure(value.data)
    hint = "Draw with `plot`, `scatter` or `bar`, and take hold of the figure before `plt.show()`, not after."
    that(drawn.panels, "The figure is empty of lines, markers and bars.", hint)
    _require_panels(drawn, panels)
    if labelled:
        that(drawn.x_labelled, "The horizontal axis has no label.", "Use `ax.set_xlabel`.")
        that(drawn.y_labelled, "The vertical axis has no label.", "Use `ax.set_ylabel`.")
    if key:
        that(drawn.has_key, "Nothing says what the colours mean.", "Add a legend or a colour bar.")
    return drawn


def sweep_figure(value: Any, settings: Sequence[float], name: str) -> Figure:
    """A figure with a panel for each value of a setting, and titles that say which.

    >>> fig, axes = plt.subplots(1, 2)
    >>> for ax, k in zip(axes, [5, 50]):
    ...     _ = ax.scatter([0, 1], [0, k]), ax.set_title(f"k = {k}")
    >>> len(form.sweep_figure(answer(fig), [5, 50], "k").panels)
    2
    """
    drawn = figure(value, panels=len(settings), labelled=False)
    for setting in settings:
        wanted = Name(name, setting)
        in_a_panel = any(panel_names(panel, wanted) for panel in drawn.panels)
        elsewhere = any(mentions(text, wanted) for text in (*drawn.texts, *drawn.legend))
        that(
            in_a_panel or elsewhere,
            f"No title gives {name} = {setting:g}.",
            "Use `ax.set_title` on each panel.",
        )
    return drawn


def curves(drawn: Figure, names: Sequence[Name], across: Name, up: Name) -> list[Curve]:
    """The curves of a figure whose values are not among the answers. `grader.check` says how each was read.

    >>> fig, ax = plt.subplots()
    >>> _ = ax.plot([0, 1, 2], [9, 5, 3], label="Reactant"), ax.plot([0, 1, 2], [0, 4, 6], label="Product")
    >>> _ = ax.legend(), ax.set(xlabel="Time", ylabel="Concentration")
    >>> A, B = Name("A", "A", "reactant"), Name("B", "B", "product")
    >>> found = form.curves(form.figure(answer(fig)), [A, B], Name("time", "time"), Name("c", "conc*"))
    >>> [str(curve.names[0]) for curve in found]
    ['A', 'B']
    """
    found = []
    for panel in drawn.panels:
        for series in _distinct_curves(panel):
            avoid_swapped_labels(panel, series, across, up)
            caption = panel.caption(series, 0, names) or ""
            possible = tuple(name for name in names if not named_instead(caption, name, names))
            found.append(Curve(panel, series, possible))
    lines = [f"  {_as_read(curve, names)}" for curve in found[:MOST_LISTED]]
    note("\n".join([f"The figure was read as {len(found)} curve{'' if len(found) == 1 else 's'}:", *lines]))
    return found


def _require_panels(drawn: Figure, wanted: int) -> None:
    count = len(drawn.panels)
    if count >= wanted:
        return
    if drawn.empty_panels:
        problem = f"Only {count} of its {count + drawn.empty_panels} panels show any data."
        hint = "`plt.scatter` and `plt.plot` always draw on the last panel. In the loop, use `ax.scatter`."
        raise Wrong(problem, hint)
    raise Wrong(f"It has {count} of {wanted} panels.", "Use `plt.subplots` to make them all.")


def _distinct_curves(panel: Panel) -> list[Series]:
    """Markers on a line are the same curve, and two points are only a guide."""
    distinct: list[Series] = []
    for series in panel.runs:
        if len(series.xy) > 2 and not any(np.array_equal(series.xy, other.xy) for other in distinct):
            distinct.append(series)
    return distinct


def _as_read(curve: Curve, names: Sequence[Name]) -> str:
    label = f"“{curve.label[:60]}”" if curve.label else "One with no label"
    low = curve.xy[:, 1].min()
    high = curve.xy[:, 1].max()
    shape = f"{label}, {len(curve.xy)} points from {low:.3g} to {high:.3g}"
    if len(curve.names) == len(names):
        return f"{shape}: no word says which it is, so it is judged by its values alone."
    return f"{shape}: taken for {' or '.join(map(str, curve.names))}."
