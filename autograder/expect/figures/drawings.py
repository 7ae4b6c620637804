"""A figure as checks see it: data and words, with no trace of how it was drawn."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from ..values import Array
from .names import Name, first_that_names, named_instead
from .numerals import numbers_in


@dataclass(frozen=True, eq=False)
class Series:
    kind: str
    """`points` (with markers, joined or not), `line`, `bars`, or `guide` for a threshold line."""
    label: str
    xy: Array
    """One finite row per point; for bars, position and value."""
    colours: NDArray[np.int64]
    marker: str
    names: tuple[str, ...]
    """The words that each point has of its own: a bar's tick, or what the legend calls its colour."""
    note: str
    """Text that is written beside it."""
    sideways: bool
    """Whether its positions run up the panel, and its values across."""
    spans_the_panel: bool
    """Whether it is a guide from edge to edge, whose ends are no data."""

    def rows(self, chosen: NDArray[np.bool_]) -> "Series":
        names = tuple(name for name, kept in zip(self.names, chosen, strict=True) if kept)
        return replace(self, xy=self.xy[chosen], colours=self.colours[chosen], names=names)


@dataclass(frozen=True, eq=False)
class Axis:
    label: str
    """Its own, or else the one that it shares with other panels."""
    ticks: tuple[tuple[float, str], ...]
    """Only where they have a wording of their own, as categories or percentages do."""

    def as_labelled(self, places: Array) -> Array | None:
        """What the ticks call these places: pandas draws the bar for 1 at place 0."""
        numbered = []
        for place, word in self.ticks[:1000]:
            if len(numbers := numbers_in(word)) == 1:
                numbered.append((place, numbers[0]))
        if len(numbered) < 2 or numbered[0][0] == numbered[-1][0]:
            return None
        ticks, values = np.transpose(numbered)
        slope = (values[-1] - values[0]) / (ticks[-1] - ticks[0])
        between = values[0] + slope * (places - ticks[0])
        # Categories stand 1 apart whatever their numbers, and grouped bars a little to either side.
        gaps = np.abs(places[:, None] - ticks)
        return np.where(gaps.min(axis=1) < 0.5, values[gaps.argmin(axis=1)], between)


@dataclass(frozen=True, eq=False)
class Panel:
    title: str
    xlabel: str
    ylabel: str
    across: Axis
    up: Axis
    polar: bool
    texts: tuple[str, ...]
    legend_title: str
    series: tuple[Series, ...]
    headings: tuple[str, ...] = ()
    """Its label and title, where other panels have others, so that they say what this one shows."""

    @property
    def curves(self) -> list[Array]:
        """Each run of two or more (x, y) rows, whether drawn as a line, markers or bars."""
        return [series.xy for series in self.runs if series.kind != "guide"]

    @property
    def runs(self) -> list[Series]:
        """Each series of two or more points. A loop may draw one point per call, in one style or many."""
        runs = [series for series in self.series if len(series.xy) > 1 and not series.spans_the_panel]
        lone = [series for series in self.series if len(series.xy) == 1]
        by_style: dict[tuple[int, str], list[Series]] = {}
        for series in lone:
            by_style.setdefault((series.colours[0], series.marker), []).append(series)
        groups = list(by_style.values())
        if len(groups) > 1:
            groups.append(lone)
        return runs + [_joined(group) for group in groups if len(group) > 1]

    def axes_of(self, series: Series) -> tuple[Axis, Axis]:
        """Those of its positions and of its values."""
        if series.sideways:
            return self.up, self.across
        return self.across, self.up

    def caption(self, series: Series, row: int, names: Sequence[Name]) -> str | None:
        """The words nearest to one point that say which of these things it shows."""
        own = f"{series.names[row]} {series.label}".strip()
        return first_that_names([own, series.note, *self.headings], names)

    def called_instead(self, series: Series, row: int, name: Name, names: Sequence[Name]) -> Name | None:
        caption = self.caption(series, row, names)
        return named_instead(caption, name, names) if caption else None


@dataclass(frozen=True, eq=False)
class Figure:
    panels: tuple[Panel, ...]
    """Only those that show data."""
    empty_panels: int
    texts: tuple[str, ...]
    legend: tuple[str, ...]
    has_key: bool
    x_labelled: bool
    y_labelled: bool

    @property
    def series(self) -> list[Series]:
        every: list[Series] = []
        for panel in self.panels:
            every += panel.series
        return every

    @property
    def names_its_curves(self) -> bool:
        """By a legend, by text beside them, or by a panel's label or title for each."""
        described = [panel for panel in self.panels if panel.ylabel or panel.title or panel.texts]
        return self.has_key or len(described) > 1 or any(len(panel.texts) > 1 for panel in self.panels)

    def taken_for(self, name: Name, names: Sequence[Name]) -> "Figure":
        """Less each series that is clearly called another of these names."""
        return self._keeping(lambda panel, series: not panel.called_instead(series, 0, name, names))

    def without(self, named: str, unless: str) -> "Figure":
        """Less each series whose label fits the first pattern and not the second. 0.1.0's course uses it."""

        def is_kept(panel: Panel, series: Series) -> bool:
            label = series.label or series.names[0]
            if not label and len(panel.series) == 1:
                label = f"{panel.ylabel} {panel.title}"
            return not re.search(named, label, re.I) or bool(re.search(unless, label, re.I))

        return self._keeping(is_kept)

    def _keeping(self, is_kept: Callable[[Panel, Series], bool]) -> "Figure":
        panels = []
        for panel in self.panels:
            kept = tuple(series for series in panel.series if is_kept(panel, series))
            panels.append(replace(panel, series=kept))
        return replace(self, panels=tuple(panels))


def _joined(lone: list[Series]) -> Series:
    return replace(
        lone[0],
        xy=np.vstack([series.xy for series in lone]),
        colours=np.concatenate([series.colours for series in lone]),
        names=tuple(series.names[0] for series in lone),
    )
