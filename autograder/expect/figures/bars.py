"""Bar charts of named values."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from ..outcomes import Wrong, one_passes
from ..values import same_number
from .curves import OR_PERCENT, mislabelled
from .drawings import Figure, Panel, Series
from .names import Name, Unit, mentions
from .scales import Scale, avoid_swapped_labels, axis_unit, rounding_of, scales, units_of

SAME_DICT = "Draw bars and names from the same dict."


@dataclass(frozen=True)
class Bar:
    panel: Panel
    series: Series
    row: int
    scale: Scale

    @property
    def words(self) -> str:
        return f"{self.series.names[self.row]} {self.series.label}"


def named_bars(
    figure: Figure, values: Mapping[Name, float | None], across: Name | None = None, up: Name | None = None
) -> None:
    """A named bar for each value, on axes whose labels fit. A value of None is too small to be seen.

    `across` is what the bars are of, and `up` what their lengths show, whichever way they point.

    >>> fig, ax = plt.subplots()
    >>> _ = ax.barh(["Plug flow", "Stirred tank"], [0.86, 0.67])
    >>> values = {Name("the PFR", "PFR", "plug"): 0.86, Name("the CSTR", "CSTR", "stirred"): 0.67}
    >>> expect.named_bars(form.figure(answer(fig), labelled=False), values)
    """
    names = list(values)
    units = units_of(up, OR_PERCENT)
    unnamed = []
    for name, value in values.items():
        if value is None:
            continue
        found = _bars_for(figure, name, names, value, units)
        one_passes([partial(_check_axes, bar, across, up) for bar in found])
        if not any(_is_named(bar, name, names) for bar in found):
            unnamed.append((name, any(letter.isalpha() for letter in found[0].words)))
    for name, has_words in unnamed:
        # One bar in words that we do not know is the last one left.
        if len(unnamed) > 1 or not has_words:
            raise Wrong(f"Nothing says which bar is {name}.", "Pass the names with the values.")


def bars(figure: Figure, values: Mapping[str, float], aliases: Mapping[str, Sequence[str]] = {}) -> None:
    """A bar for each value, as a fraction or a percentage, not under another's name. `named_bars` asks more.

    >>> fig, ax = plt.subplots()
    >>> _ = ax.bar(["PFR", "CSTR"], [86, 67])
    >>> expect.bars(form.figure(answer(fig), labelled=False), {"cstr": 0.67, "pfr": 0.86})
    """
    names = []
    for key in values:
        stems = [f"{word}*" for word in (key, *aliases.get(key, ()))]
        names.append(Name(repr(key), *stems))
    for name, value in zip(names, values.values()):
        _bars_for(figure, name, names, value, units_of(None, OR_PERCENT))


def _bars_for(
    figure: Figure, name: Name, names: list[Name], value: float, units: Sequence[Unit]
) -> list[Bar]:
    found = list(_bars_of_height(figure, value, units))
    others = [bar.panel.called_instead(bar.series, bar.row, name, names) for bar in found]
    fitting = [bar for bar, other in zip(found, others) if other is None]
    if fitting:
        return fitting
    hint = f"{mislabelled(name, others[0]).problem} {SAME_DICT}" if found else SAME_DICT
    raise Wrong(f"No bar shows your value for {name}.", hint)


def _bars_of_height(figure: Figure, value: float, units: Sequence[Unit]) -> Iterator[Bar]:
    for panel in figure.panels:
        drawn = [series for series in panel.series if series.kind == "bars"]
        if not drawn:
            continue
        every_height = np.concatenate([series.xy[:, 1] for series in drawn])
        axis = panel.axes_of(drawn[0])[1]
        for scale in scales(axis, units, panel.title):
            slack = 1e-3 * abs(value) + scale.rounding(every_height)
            slack += min(rounding_of(np.array([value])), 5e-4)
            for series in drawn:
                heights = scale.read(axis, series.xy[:, 1]).tolist()
                rows = [row for row, height in enumerate(heights) if same_number(height, value, slack)]
                yield from (Bar(panel, series, row, scale) for row in rows)


def _check_axes(bar: Bar, across: Name | None, up: Name | None) -> None:
    avoid_swapped_labels(bar.panel, bar.series, across, up)
    _, lengths = bar.panel.axes_of(bar.series)
    axis_unit(lengths, bar.scale.unit.factor, units_of(up, OR_PERCENT))


def _is_named(bar: Bar, name: Name, names: list[Name]) -> bool:
    return mentions(bar.panel.caption(bar.series, bar.row, names) or "", name)
