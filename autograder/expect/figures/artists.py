"""Reading a matplotlib figure as plain data, however it was drawn. This runs beside the student's code."""

import sys
from typing import Any

import numpy as np

from .captions import add_notes, keys_by_colour
from .marks import series_in, ticks_of

PLOTTING = ("matplotlib", "mpl_toolkits", "seaborn")
PLAIN_FORMATTERS = ("Scalar", "Log", "Null")
MARGIN = 0.1
"""Text this close to the bottom of a figure labels every panel."""


def figure_of(value: Any) -> Any:
    """The figure that a value stands for: itself, its axes, a seaborn grid, or `(fig, ax)`."""
    if "matplotlib.figure" not in sys.modules:
        return None
    if isinstance(value, np.ndarray) and value.dtype == object:
        value = list(value.flat)
    if isinstance(value, (list, tuple)):
        return _shared_figure(value)
    if type(value).__module__.partition(".")[0] not in PLOTTING:
        return None
    # The second step leads from a subfigure to the whole.
    return getattr(getattr(value, "figure", None), "figure", None)


def figure_data(figure: Any) -> dict[str, Any]:
    axes = _visible_axes(figure)
    legends = [ax.get_legend() for ax in axes if ax.get_legend()]
    texts = []
    for part in (figure, *figure.subfigs):
        legends += part.legends
        texts += [text for text in part.texts if text.get_text().strip()]
    entries = []
    for legend in legends:
        entries += [text.get_text() for text in legend.get_texts()]
    return {
        "panels": [_panel(ax, legends) for ax in axes if not _is_colour_bar(ax)],
        "texts": [text.get_text() for text in texts],
        "legend": entries,
        "has_colour_bar": any(map(_is_colour_bar, axes)),
        # A label for all panels at once, whether by `supxlabel` or by `text`.
        "xlabel": " ".join(text.get_text() for text in texts if text.get_position()[1] < MARGIN),
        "ylabel": " ".join(text.get_text() for text in texts if text.get_rotation() == 90),
    }


def _shared_figure(values: list[Any] | tuple[Any, ...]) -> Any:
    first = figure_of(values[0]) if values else None
    if first is not None and all(figure_of(value) is first for value in values):
        return first
    return None


def _visible_axes(figure: Any) -> list[Any]:
    axes = list(figure.axes)
    for ax in figure.axes:
        # Insets, and colour bars that are placed as insets. A secondary axis holds no data.
        axes += [child for child in ax.child_axes if hasattr(child, "scatter")]
    return [ax for ax in axes if ax.get_visible()]


def _is_colour_bar(ax: Any) -> bool:
    return hasattr(ax, "_colorbar")


def _panel(ax: Any, legends: list[Any]) -> dict[str, Any]:
    series = series_in(ax)
    add_notes(series, ax)
    return {
        "title": _title(ax),
        "across": _axis(ax.xaxis),
        "up": _axis(ax.yaxis),
        "polar": ax.name == "polar",
        "texts": [text.get_text() for text in ax.texts],
        "key": keys_by_colour(ax, legends),
        "legend_title": ax.get_legend().get_title().get_text() if ax.get_legend() else "",
        "series": series,
    }


def _title(ax: Any) -> str:
    titles = [ax.get_title(side) for side in ("left", "center", "right")]
    is_in_subfigure = ax.figure is not ax.figure.figure
    if is_in_subfigure:
        titles.append(ax.figure.get_suptitle())
    return " ".join(filter(None, titles))


def _axis(axis: Any) -> dict[str, Any]:
    is_plain = type(axis.get_major_formatter()).__name__.startswith(PLAIN_FORMATTERS)
    return {"label": axis.get_label_text(), "ticks": [] if is_plain else ticks_of(axis)}
