"""Judging a figure by the data that it shows."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from .drawings import Figure, Panel
from .outcomes import Mistake, Wrong, avoid, that

ONE_COLOUR = Mistake(
    "The points are not coloured by class.", "Pass the labels as `c=`, or draw each class with its own call."
)
SAME_PLACE = 1e-6
"""As a share of the plotted range."""


def scatter(figure: Figure, points: Any, classes: Any = None, what: str = "your points") -> Panel:
    """The panel that shows these points, in any order and at any scale, with a colour for each class."""
    found = [(panel, styles) for panel in figure.panels for styles in _styles_at(panel, points[:, :2])]
    that(found, f"No panel shows {what}.", "Plot the very array that you hand in: column 0 against column 1.")
    coloured = [panel for panel, styles in found if classes is None or _tells_apart(styles, classes)]
    avoid(ONE_COLOUR, when=not coloured)
    return coloured[0]


def bars(figure: Figure, values: Mapping[str, float], aliases: Mapping[str, Sequence[str]] = {}) -> None:
    """A bar for each value, as a fraction or a percentage, not under another value's name."""
    drawn = [
        (f"{name} {series.label}".casefold(), height)
        for series in figure.series
        if series.kind == "bars"
        for name, height in zip(series.names, series.xy[:, 1])
    ]
    that(drawn, "The figure has no bars.", "Draw them with `ax.bar` or `ax.barh`.")
    for key, value in values.items():
        words = [word.casefold() for word in (key, *aliases.get(key, ()))]
        named = [height for name, height in drawn if any(word in name for word in words)]
        heights = named or [height for _, height in drawn]
        if not any(math.isclose(h, value * scale, rel_tol=1e-3) for h in heights for scale in (1, 100)):
            raise Wrong(f"No bar shows your value for {key!r}.", "Draw bars and names from the same dict.")


def _styles_at(panel: Panel, points: Any) -> Iterator[Any]:
    """For each way in which the panel shows the points: each one's style, or -1 under another point."""
    marked = [series for series in panel.series if series.kind == "points"]
    if not marked:
        return
    markers = sorted({series.marker for series in marked})
    styles = np.concatenate(
        [series.colours * len(markers) + markers.index(series.marker) for series in marked]
    )
    drawn = np.concatenate([series.xy for series in marked])
    for xy in (drawn, drawn[:, ::-1]):
        for frame in (points, xy):
            nearest = _locate(_unit_square(points, points), _unit_square(xy, frame))
            if nearest is not None:
                yield np.where(nearest >= 0, styles[nearest], -1)


def _unit_square(points: Any, frame: Any) -> Any:
    span = np.ptp(frame, axis=0)
    return (points - frame.min(axis=0)) / np.where(span > 1e-100, span, 1)


def _locate(points: Any, drawn: Any) -> Any:
    """Each point's row in `drawn`, -1 where rows coincide, or None if points are missing."""
    # Along a slanted line, distinct points almost never meet, so one sort finds them all.
    slant = [1, math.pi]
    order = np.argsort(drawn @ slant, kind="stable")
    along = (drawn @ slant)[order]
    first = np.searchsorted(along, points @ slant - 4 * SAME_PLACE)
    count = np.searchsorted(along, points @ slant + 4 * SAME_PLACE) - first
    if not count.all():
        return None
    nearest, alone = order[first], count == 1
    if (np.abs(drawn[nearest] - points)[alone] > 10 * SAME_PLACE).any():
        return None
    return np.where(alone, nearest, -1)


def _tells_apart(styles: Any, classes: Any) -> bool:
    seen = styles >= 0
    pairs = set(zip(np.asarray(classes)[seen].tolist(), styles[seen].tolist()))
    class_count = len({label for label, _ in pairs})
    # Several stock palettes have only eight colours for ten classes.
    return len(pairs) == class_count and len({style for _, style in pairs}) >= 0.8 * class_count
