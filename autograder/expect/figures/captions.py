"""Which words on a matplotlib figure belong to which marks. This runs beside the student's code."""

from typing import Any

import numpy as np

from ..values import Array
from .marks import Series, colour_numbers, colour_of, label_of

MOST_NOTES = 25
MOST_SERIES = 25
CLEARLY_NEARER = 4


def keys_by_colour(ax: Any, legends: list[Any]) -> dict[int, str]:
    """What a legend calls each colour, where `legend([...])` or seaborn left no label on the marks."""
    shared = [legend for legend in legends if legend.axes is None]
    legends = [ax.get_legend()] if ax.get_legend() else shared
    labelled = _colours_by_label(ax.figure) if legends else {}
    entries: dict[int, list[str]] = {}
    for legend in legends:
        for handle, text in zip(legend.legend_handles, legend.get_texts()):
            for colour in _colours_of_handle(handle)[:1]:
                entries.setdefault(int(colour), []).append(text.get_text())
    key = {}
    for colour, words in entries.items():
        if len(words) == 1 and not _is_own_label(words[0], colour, labelled):
            key[colour] = words[0]
    return key


def add_notes(series: list[Series], ax: Any) -> None:
    """Text that is written on a bar, or clearly nearer one curve than any other, names it."""
    drawn = [each for each in series if each["kind"] != "guide" and len(each["xy"])]
    if not 0 < len(ax.texts) <= MOST_NOTES or not 0 < len(drawn) <= MOST_SERIES:
        return
    ax.get_xlim()  # Limits are worked out only when they are asked for.
    for text in ax.texts:
        place = _place_on_screen(text, ax)
        if place is None:
            continue
        bars = [each for each in drawn if each["kind"] == "bars"]
        if bars:
            _name_bar(bars, text.get_text(), ax.transData.inverted().transform(place))
        else:
            _name_curve(drawn, text.get_text(), place, ax)


def _colours_by_label(figure: Any) -> dict[str, set[int]]:
    colours: dict[str, set[int]] = {}
    for ax in figure.axes:
        lines = [line for line in ax.lines if len(line.get_xydata())]
        for mark in [*lines, *ax.collections, *ax.containers]:
            if label := label_of(mark):
                first = mark[0] if hasattr(mark, "patches") and len(mark) else mark
                colours.setdefault(label, set()).update(map(int, _colours_of_handle(first)[:1]))
    return colours


def _is_own_label(word: str, colour: int, labelled: dict[str, set[int]]) -> bool:
    """A list of names in the wrong order puts one mark's label beside another's colour."""
    if word not in labelled:
        return False
    return colour in labelled[word] or not labelled[word]


def _colours_of_handle(handle: Any) -> Any:
    if hasattr(handle, "get_marker"):
        return colour_numbers(colour_of(handle))
    if hasattr(handle, "get_facecolor"):
        return colour_numbers(handle.get_facecolor())
    return []


def _place_on_screen(text: Any, ax: Any) -> Array | None:
    """Where an annotation points, or where plain text stands. None unless that is given in data units."""
    if getattr(text, "xycoords", None) == "data":
        x, y = text.xy
        return ax.transData.transform([float(text.convert_xunits(x)), float(text.convert_yunits(y))])
    if not hasattr(text, "xycoords") and text.get_transform() is ax.transData:
        return ax.transData.transform(text.get_unitless_position())
    return None


def _name_bar(bars: list[Series], words: str, place: Array) -> None:
    gaps = [np.abs(each["xy"][:, 0] - place[int(each["sideways"])]) for each in bars]
    nearest = int(np.argmin([gap.min() for gap in gaps]))
    bars[nearest]["names"][gaps[nearest].argmin()] += f" {words}"


def _name_curve(drawn: list[Series], words: str, place: Array, ax: Any) -> None:
    gaps = []
    for each in drawn:
        offsets = ax.transData.transform(each["xy"]) - place
        gaps.append(np.nan_to_num(np.hypot(*offsets.T), nan=np.inf).min())
    nearest, *others = np.argsort(gaps)
    if others and CLEARLY_NEARER * gaps[nearest] < gaps[others[0]]:
        drawn[nearest]["note"] = f"{drawn[nearest].get('note', '')} {words}".strip()
