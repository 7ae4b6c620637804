"""From the plain data of a figure to a `Figure`. The data are the student's, so none is taken on trust."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..outcomes import Wrong
from .drawings import Axis, Figure, Panel, Series

MOST_NAMES = 20
"""A series whose points have more names than this is not several curves in one."""


def read_figure(data: Any) -> Figure:
    try:
        return _figure(data)
    except (TypeError, ValueError, LookupError, OverflowError, AttributeError):
        raise Wrong("The figure could not be read.", "Draw it with matplotlib, pandas or seaborn.") from None


def _figure(data: Any) -> Figure:
    # Twin axes keep their labels on a panel that may hold no data itself.
    panels = [_panel(panel) for panel in data["panels"]]
    xlabel = _shared_label(data["xlabel"], [panel.xlabel for panel in panels])
    ylabel = _shared_label(data["ylabel"], [panel.ylabel for panel in panels])
    is_polar = any(panel.polar for panel in panels)
    with_data = [panel for panel in panels if panel.series]
    return Figure(
        panels=tuple(_among(panel, with_data, xlabel, ylabel) for panel in with_data),
        empty_panels=len(panels) - len(with_data),
        texts=_words(data["texts"]),
        legend=_words(data["legend"]),
        has_key=bool(data["legend"] or data["has_colour_bar"]),
        x_labelled=bool(xlabel) or is_polar,
        y_labelled=bool(ylabel) or is_polar,
    )


def _shared_label(of_the_figure: Any, of_panels: list[str]) -> str:
    labels = dict.fromkeys([str(of_the_figure), *of_panels])
    return " ".join(labels).strip()


def _among(panel: Panel, panels: list[Panel], xlabel: str, ylabel: str) -> Panel:
    headings = []
    if len({other.ylabel for other in panels} - {""}) > 1:
        headings.append(panel.ylabel)
    if len({other.title for other in panels} - {""}) > 1:
        headings.append(panel.title)
    return replace(
        panel,
        across=replace(panel.across, label=panel.xlabel or xlabel),
        up=replace(panel.up, label=panel.ylabel or ylabel),
        headings=tuple(headings),
    )


def _words(items: Any) -> tuple[str, ...]:
    return tuple(str(item) for item in items)


def _panel(data: Any) -> Panel:
    series = []
    for item in data["series"]:
        series += _by_name(_series(item, data["key"]))
    across = _axis(data["across"])
    up = _axis(data["up"])
    return Panel(
        title=str(data["title"]),
        xlabel=across.label,
        ylabel=up.label,
        across=across,
        up=up,
        polar=bool(data["polar"]),
        texts=_words(data["texts"]),
        legend_title=str(data["legend_title"]),
        series=tuple(each for each in series if len(each.xy)),
    )


def _axis(data: Any) -> Axis:
    ticks = tuple((float(place), str(word)) for place, word in data["ticks"])
    return Axis(str(data["label"]).strip(), ticks)


def _series(data: Any, key: Any) -> Series:
    xy = np.asarray(data["xy"], float).reshape(-1, 2)
    colours = np.asarray(data["colours"], int).reshape(-1)
    names = _words(data["names"]) or ("",) * len(xy)
    label = str(data["label"])
    if key:
        keyed = [str(key.get(colour, "")) for colour in colours.tolist()]
        names = tuple(f"{name} {word}".strip() for name, word in zip(names, keyed, strict=True))
        # The legend shows its own words in place of the label.
        if all(keyed):
            label = ""
    series = Series(
        kind=str(data["kind"]),
        label=label,
        xy=xy,
        colours=colours,
        marker=str(data["marker"]),
        names=names,
        note=str(data.get("note", "")),
        sideways=bool(data["sideways"]),
        spans_the_panel=bool(data["spans_the_panel"]),
    )
    return series.rows((np.abs(xy) < 1e100).all(axis=1))


def _by_name(series: Series) -> list[Series]:
    """One call with `hue=` draws several things, which only the legend tells apart."""
    names = list(dict.fromkeys(series.names))
    if series.kind != "points" or not 1 < len(names) <= MOST_NAMES:
        return [series]
    return [series.rows(np.array([each == name for each in series.names])) for name in names]
