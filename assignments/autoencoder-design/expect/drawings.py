"""A figure as checks see it: data and words, with no trace of how it was drawn."""

import re
from dataclasses import dataclass, replace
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
    ticks: tuple[tuple[float, str], ...]
    """Places on the horizontal axis with words of their own, as on an axis of categories."""

    @property
    def curves(self) -> list[Any]:
        """Each run of two or more (x, y) rows, whether drawn as a line, markers or bars."""
        drawn = [series for series in self.series if series.kind != "guide"]
        # A loop may draw one point per call, in one style or in many.
        styles: dict[Any, list[Any]] = {}
        for series in (series for series in drawn if len(series.xy) == 1):
            styles.setdefault((series.colours[0], series.marker), []).append(series.xy[0])
        lone = [*styles.values(), [row for rows in styles.values() for row in rows if len(styles) > 1]]
        return [np.array(xy) for xy in (*(series.xy for series in drawn), *lone) if len(xy) > 1]

    @property
    def numbers(self) -> set[float]:
        """Those in its title, labels and notes."""
        return set(numbers_in(self.title, self.xlabel, self.ylabel, *self.texts))

    def as_labelled(self, x: Any) -> Any:
        """What the ticks call these places: pandas draws the bar for 1 at place 0."""
        found = [(place, numbers_in(word)) for place, word in self.ticks[:1000]]
        numbered = [(place, numbers[0]) for place, numbers in found if len(numbers) == 1]
        if len(numbered) < 2 or numbered[0][0] == numbered[-1][0]:
            return x
        (first, low), (last, high) = numbered[0], numbered[-1]
        places, numbers = np.transpose(numbered)
        # Categories stand 1 apart whatever their numbers, and grouped bars a little to either side.
        gaps = np.abs(x[:, None] - places)
        between = low + (x - first) * (high - low) / (last - first)
        return np.where(gaps.min(axis=1) < 0.5, numbers[gaps.argmin(axis=1)], between)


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

    def without(self, named: str, unless: str) -> "Figure":
        """Less each series whose name fits the first pattern and not the second, to find swapped labels."""

        def keeps(panel: Panel, series: Series) -> bool:
            name = series.label or (f"{panel.ylabel} {panel.title}" if len(panel.series) == 1 else "")
            return not re.search(named, name, re.I) or bool(re.search(unless, name, re.I))

        panels = (replace(p, series=tuple(s for s in p.series if keeps(p, s))) for p in self.panels)
        return replace(self, panels=tuple(panels))


def numbers_in(*texts: str) -> list[float]:
    return [float(number) for number in re.findall(r"[0-9]{1,9}(?:\.[0-9]+)?", " ".join(texts))]


def read_figure(data: Any) -> Figure:
    """The data come from the student's process, so nothing in them is taken on trust."""
    try:
        panels = [_panel(panel) for panel in data["panels"]]
        # Twin axes keep their labels on a panel that may hold no data itself.
        return Figure(
            panels=tuple(panel for panel in panels if panel.series),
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
        ticks=tuple((float(place), str(word)) for place, word in data["ticks"]),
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
