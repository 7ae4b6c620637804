"""A figure as checks see it: data and words, with no trace of how it was drawn."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .outcomes import Wrong


@dataclass(frozen=True, eq=False)
class Series:
    kind: str
    """`points` (with markers, joined or not), `line`, `bars`, or `guide` for a threshold line."""
    label: str
    xy: Any
    """One finite row per point; for bars, position and value."""
    colours: Any
    marker: str
    names: tuple[str, ...]
    """For bars, the words that identify each."""


@dataclass(frozen=True, eq=False)
class Panel:
    title: str
    xlabel: str
    ylabel: str
    polar: bool
    texts: tuple[str, ...]
    series: tuple[Series, ...]
    images: tuple[Any, ...]


@dataclass(frozen=True, eq=False)
class Figure:
    panels: tuple[Panel, ...]
    """Only those that show data."""
    texts: tuple[str, ...]
    legend: tuple[str, ...]
    has_key: bool
    x_labelled: bool
    y_labelled: bool

    @property
    def series(self) -> list[Series]:
        return [series for panel in self.panels for series in panel.series]


def read_figure(data: Any) -> Figure:
    """The data come from the student's process, so nothing in them is taken on trust."""
    try:
        panels = [_panel(panel) for panel in data["panels"]]
        # Twin axes keep their labels on a panel that may hold no data itself.
        return Figure(
            panels=tuple(panel for panel in panels if panel.series or panel.images),
            texts=_words(data["texts"]),
            legend=_words(data["legend"]),
            has_key=bool(data["legend"] or data["has_colour_bar"]),
            x_labelled=bool(data["xlabel"]) or any(panel.xlabel.strip() or panel.polar for panel in panels),
            y_labelled=bool(data["ylabel"]) or any(panel.ylabel.strip() or panel.polar for panel in panels),
        )
    except (TypeError, ValueError, LookupError, OverflowError):
        raise Wrong("The figure could not be read.", "Draw it with matplotlib, pandas or seaborn.") from None


def _words(items: Any) -> tuple[str, ...]:
    return tuple(str(item) for item in items)


def _panel(data: Any) -> Panel:
    series = (_series(item) for item in data["series"])
    return Panel(
        title=str(data["title"]),
        xlabel=str(data["xlabel"]),
        ylabel=str(data["ylabel"]),
        polar=bool(data["polar"]),
        texts=_words(data["texts"]),
        series=tuple(item for item in series if len(item.xy)),
        images=tuple(np.asarray(image, float) for image in data["images"]),
    )


def _series(data: Any) -> Series:
    xy = np.asarray(data["xy"], float).reshape(-1, 2)
    shown = (np.abs(xy) < 1e100).all(axis=1)
    names = _words(data["names"]) or ("",) * len(xy)
    return Series(
        kind=str(data["kind"]),
        label=str(data["label"]),
        xy=xy[shown],
        colours=np.asarray(data["colours"], int).reshape(-1)[shown],
        marker=str(data["marker"]),
        names=tuple(name for name, kept in zip(names, shown, strict=True) if kept),
    )
