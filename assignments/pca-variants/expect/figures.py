"""Judging a figure by the data that it shows."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from .drawings import Figure, Panel
from .outcomes import Mistake, Wrong, avoid, that
from .values import same_number

ONE_COLOUR = Mistake(
    "The points are not coloured by class.", "Pass the labels as `c=`, or draw each class with its own call."
)
MISTITLED = Mistake(
    "An embedding is drawn under the title of another setting.", "Take titles and points from the same dict."
)
OR_PERCENT = (1, 0.01)
"""The units of a fraction, which may be drawn as a percentage."""
SAME_PLACE = 1e-6
"""As a share of the plotted range."""
MOST_CURVES, MOST_POINTS = 100, 70
"""A student's own function may be called for each point that is compared."""


def has_curve(
    figure: Figure,
    function: Callable[[float], float],
    *,
    points: int = 3,
    span: float = 0,
    within: float = 1e-3,
    x_units: Sequence[float] = (1,),
    y_units: Sequence[float] = (1,),
) -> bool:
    """Whether some curve follows y = function(x), at so many x of the student's choosing, `span` apart.

    What is drawn is multiplied by one of the units first. The function returns NaN where x makes no sense.
    """
    curves = [(panel, xy) for panel in figure.panels for xy in panel.curves]
    for panel, xy in sorted(curves, key=lambda curve: -len(curve[1]))[:MOST_CURVES]:
        x, y = xy[np.linspace(0, len(xy) - 1, min(len(xy), MOST_POINTS)).round().astype(int)].T
        for places in (along * unit for along in (x, panel.as_labelled(x)) for unit in x_units):
            if len(set(places)) < points or not span <= np.ptp(places) < math.inf:
                continue
            for heights in (y * unit for unit in y_units):
                if all(same_number(h, function(at), within) for at, h in zip(places.tolist(), heights)):
                    return True
    return False


def shows_curve(figure: Figure, x: Any, y: Any, y_units: Sequence[float] = (1,)) -> bool:
    """Whether some curve goes through all these points, and no others."""

    def height(at: float) -> float:
        nearest = np.abs(np.asarray(x, float) - at).argmin()
        return float(y[nearest]) if same_number(at, float(x[nearest])) else math.nan

    points, span = min(len(x), MOST_POINTS), 0.99 * np.ptp(x)
    return has_curve(figure, height, points=points, span=span, within=1e-3 * np.ptp(y), y_units=y_units)


def curve(figure: Figure, x: Any, y: Any, what: str, y_units: Sequence[float] = (1,)) -> None:
    hint = "Give the plotting call both the horizontal and the vertical values, in that order."
    that(shows_curve(figure, x, y, y_units), f"No curve shows {what}.", hint)


def panels_showing(figure: Figure, points: Any) -> list[Panel]:
    """Those with a marker at each point, whatever their colours."""
    return [panel for panel in figure.panels if next(_styles_at(panel, points[:, :2]), None) is not None]


def scatter(figure: Figure, points: Any, classes: Any = None, what: str = "your points") -> None:
    """A panel shows these points, in any order and at any scale, with a colour for each class."""
    found = [styles for panel in figure.panels for styles in _styles_at(panel, points[:, :2])]
    that(found, f"No panel shows {what}.", "Plot the very array that you hand in: column 0 against column 1.")
    avoid(ONE_COLOUR, when=classes is not None and not any(_tells_apart(styles, classes) for styles in found))


def sweep(figure: Figure, embeddings: Mapping[float, Any], classes: Any, name: str) -> None:
    """Each embedding is drawn, coloured by class, and not under the title of another."""
    titled = [(panel, panel.numbers & embeddings.keys()) for panel in figure.panels]
    for setting, points in embeddings.items():
        own = replace(figure, panels=tuple(panel for panel, named in titled if setting in named or not named))
        avoid(MISTITLED, when=not panels_showing(own, points) and panels_showing(figure, points))
        # Nothing says which rows a subsample holds, so its colours cannot be judged.
        known = classes if len(classes) == len(points) else None
        scatter(own, points, known, f"your embedding for {name} = {setting:g}")


def bars(figure: Figure, values: Mapping[str, float], aliases: Mapping[str, Sequence[str]] = {}) -> None:
    """A bar for each value, as a fraction or a percentage, not under another value's name."""
    drawn = [
        (f"{name} {series.label}".casefold(), height)
        for series in figure.series
        if series.kind == "bars"
        for name, height in zip(series.names, series.xy[:, 1])
    ]
    for key, value in values.items():
        words = [word.casefold() for word in (key, *aliases.get(key, ()))]
        named = [height for name, height in drawn if any(word in name for word in words)]
        heights = named or [height for _, height in drawn]
        if not any(same_number(h * unit, value, 1e-3 * abs(value)) for h in heights for unit in OR_PERCENT):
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
                # Where all has one style, so have the points that lie under others.
                yield np.where((nearest >= 0) | (styles == styles[0]).all(), styles[nearest], -1)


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
