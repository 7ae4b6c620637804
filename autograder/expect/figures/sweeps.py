"""Curves of a function, at points of the student's own choosing."""

import math
from collections.abc import Callable, Sequence
from functools import cache
from itertools import product

import numpy as np

from ..values import Array, same_number
from .drawings import Figure, Panel, Series
from .scales import Scale, scales, units_of

MOST_PIECES = 200
MOST_POINTS = 70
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

    >>> fig, ax = plt.subplots()
    >>> _ = ax.plot([0, 1, 5], np.exp([0, -1, -5]))
    >>> expect.has_curve(form.figure(answer(fig), labelled=False), lambda t: np.exp(-t), span=4)
    True
    """
    height = cache(function)
    for panel, sideways in product(figure.panels, (False, True)):
        pieces = [series for series in panel.runs if series.sideways == sideways]
        pieces.sort(key=lambda series: -len(series.xy))
        if not pieces:
            continue
        x_axis, y_axis = panel.axes_of(pieces[0])
        x_scales = scales(x_axis, units_of(None, x_units))
        y_scales = scales(y_axis, units_of(None, y_units), panel.title)
        for x_scale, y_scale in product(x_scales, y_scales):
            # One curve may be drawn in several pieces.
            places: set[float] = set()
            for piece in pieces[:MOST_PIECES]:
                places.update(_places_on(height, panel, piece, x_scale, y_scale, within))
                if len(places) >= min(points, MOST_POINTS) and max(places) - min(places) >= span:
                    return True
    return False


def _places_on(
    height: Callable[[float], float],
    panel: Panel,
    piece: Series,
    x_scale: Scale,
    y_scale: Scale,
    within: float,
) -> list[float]:
    """Its places across, if all of it follows the function."""
    x_axis, y_axis = panel.axes_of(piece)
    xy = _sample(piece.xy)
    places = x_scale.read(x_axis, xy[:, 0]).tolist()
    heights = y_scale.read(y_axis, xy[:, 1]).tolist()
    slack = within + y_scale.rounding(piece.xy[:, 1])
    for place, drawn in zip(places, heights):
        if not math.isfinite(place) or not same_number(drawn, height(place), slack):
            return []
    return places


def _sample(xy: Array) -> Array:
    rows = np.linspace(0, len(xy) - 1, min(len(xy), MOST_POINTS))
    return xy[rows.round().astype(int)]
