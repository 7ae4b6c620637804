"""The lines, markers, areas and bars on one set of matplotlib axes. This runs beside the student's code."""

from collections.abc import Iterator
from itertools import accumulate
from typing import Any

import numpy as np

from ..values import Array

MOST_PIECES = 200
LEAST_TEXT_MARKERS = 30
"""So many texts on one panel are its markers, as when each image is drawn as its digit."""
Series = dict[str, Any]


def series_in(ax: Any) -> list[Series]:
    return [*_lines(ax), *_stairs(ax), *_areas(ax), *_collections(ax), *_bars(ax), *_texts_as_markers(ax)]


def ticks_of(axis: Any) -> list[tuple[float, str]]:
    places = [float(place) for place in axis.get_majorticklocs()]
    words = axis.get_major_formatter().format_ticks(places)
    return list(zip(places, map(str, words)))


def colour_numbers(colours: Any) -> Any:
    """Each colour as one number, whatever its transparency."""
    from matplotlib.colors import to_rgba_array

    channels = np.round(to_rgba_array(colours)[:, :3] * 255).astype(int)
    return channels @ [1 << 16, 1 << 8, 1]


def colour_of(line: Any) -> Any:
    if _marker(line) is None:
        return line.get_color()
    face = line.get_markerfacecolor()
    return line.get_markeredgecolor() if str(face) == "none" else face


def label_of(artist: Any) -> str:
    label = str(artist.get_label() or "")
    return "" if label.startswith("_") else label


def _series(kind: str, artist: Any, xy: Any, colours: Any, **more: Any) -> Series:
    rows: Array = np.ma.filled(np.ma.asarray(xy, dtype=float), np.nan).reshape(-1, 2)
    return {
        "kind": kind,
        "label": label_of(artist),
        "xy": rows,
        "colours": np.resize(colour_numbers(colours), len(rows)),
        "marker": "",
        "names": [],
        "sideways": False,
        "spans_the_panel": False,
        **more,
    }


def _marker(line: Any) -> str | None:
    marker = str(line.get_marker())
    return None if marker.strip().lower() in ("none", "") else marker


def _lines(ax: Any) -> Iterator[Series]:
    for line in ax.lines:
        if not line.get_visible():
            continue
        # `axhline`, `axvline` and `axline` place their two ends by the axes, not by the data.
        if line.get_transform() is not ax.transData and len(line.get_xydata()) <= 2:
            yield _series("guide", line, _in_data_units(line, ax), line.get_color(), spans_the_panel=True)
        elif marker := _marker(line):
            yield _series("points", line, line.get_xydata(), colour_of(line), marker=marker)
        else:
            yield _series("line", line, line.get_xydata(), colour_of(line))


def _in_data_units(line: Any, ax: Any) -> Array:
    ax.get_xlim()  # Limits are worked out only when they are asked for.
    on_screen = line.get_transform().transform(line.get_xydata())
    return ax.transData.inverted().transform(on_screen)


def _stairs(ax: Any) -> Iterator[Series]:
    from matplotlib.patches import StepPatch

    for patch in ax.patches:
        if not isinstance(patch, StepPatch):
            continue
        values, edges, _ = patch.get_data()
        x = edges[:-1]
        # A step is read at its start, or at its middle where the edges lie between whole numbers.
        if (edges % 1 == 0.5).all():
            x = (edges[:-1] + edges[1:]) / 2
        colour = patch.get_facecolor() if patch.get_fill() else patch.get_edgecolor()
        yield _series("line", patch, np.column_stack([x, values]), colour)


def _areas(ax: Any) -> Iterator[Series]:
    from matplotlib.collections import PolyCollection

    # Shading under a line is no second curve.
    seen = [line.get_xydata() for line in ax.lines]
    outlines = []
    for area in ax.collections:
        if isinstance(area, PolyCollection) and area.get_visible():
            outlines += [(area, np.asarray(path.vertices)) for path in area.get_paths()]
    for area, outline in outlines[:MOST_PIECES]:
        for xy in _curves_of_area(outline):
            if xy[:, 1].any() and not any(np.array_equal(xy, other) for other in seen):
                seen.append(xy)
                yield _series("line", area, xy, "black")


def _curves_of_area(outline: Array) -> list[Array]:
    """Its two edges and, as one of a stack, its thickness."""
    # The outline runs out along one edge and back along the other, with a corner before each.
    count = (len(outline) - 3) // 2
    edges = np.hstack([outline[1 : count + 1], outline[-2 : -count - 2 : -1]])
    out, back = np.hsplit(_unstepped(edges), 2)
    thickness = np.column_stack([out[:, 0], np.abs(out - back)[:, 1]])
    return [out, back, thickness[thickness[:, 1] > 0]]


def _unstepped(xy: Array) -> Array:
    """The points behind edges that `step=` has turned into stairs."""
    if np.diff(xy[:, 0]).all():
        return xy
    if len(xy) % 2:
        return xy[::2]
    # With `step="mid"`, the centre of each riser lies halfway between two points.
    centres = (xy[1:-1:2] + xy[2:-1:2]) / 2
    return np.array(list(accumulate(centres, lambda point, centre: 2 * centre - point, initial=xy[0])))


def _collections(ax: Any) -> Iterator[Series]:
    from matplotlib.collections import LineCollection, PathCollection

    for collection in ax.collections:
        if not collection.get_visible():
            continue
        collection.update_scalarmappable()
        colours = collection.get_facecolor()
        if not len(colours):
            colours = collection.get_edgecolor()
        if isinstance(collection, PathCollection) and collection.get_paths():
            marker = str(hash(tuple(np.ravel(collection.get_paths()[0].vertices))))
            yield _series("points", collection, collection.get_offsets(), colours, marker=marker)
        elif isinstance(collection, LineCollection):
            for segment in collection.get_segments()[:MOST_PIECES]:
                yield _series("guide", collection, segment, colours[:1])


def _bars(ax: Any) -> Iterator[Series]:
    """Each bar as (position, value), whichever way it points."""
    from matplotlib.container import BarContainer

    for bars in ax.containers:
        if not isinstance(bars, BarContainer) or not len(bars):
            continue
        sideways = bars.orientation == "horizontal"
        boxes = np.array([bar.get_bbox().extents for bar in bars])
        if sideways:
            boxes = boxes[:, [1, 0, 3, 2]]
        start, _, end, top = boxes.T
        middles = (start + end) / 2
        ticks = ticks_of(ax.yaxis if sideways else ax.xaxis)
        names = [f"{_nearest_tick(ticks, at)} {label_of(bar)}".strip() for at, bar in zip(middles, bars)]
        colours = [bar.get_facecolor() for bar in bars]
        xy = np.column_stack([middles, top])
        yield _series("bars", bars, xy, colours, names=names, sideways=sideways)


def _nearest_tick(ticks: list[tuple[float, str]], place: float) -> str:
    _, word = min(ticks, key=lambda tick: abs(tick[0] - place), default=(0, ""))
    return word


def _texts_as_markers(ax: Any) -> Iterator[Series]:
    by_word: dict[str, list[Any]] = {}
    texts = [text for text in ax.texts if text.get_visible()]
    if len(texts) < LEAST_TEXT_MARKERS:
        return
    for text in texts:
        by_word.setdefault(text.get_text(), []).append(text)
    # Values written beside points differ from one to the next, while a class's name repeats.
    if len(by_word) > len(texts) / 5:
        return
    for word, alike in by_word.items():
        xy = [getattr(text, "xy", text.get_unitless_position()) for text in alike]
        yield _series("points", alike[0], xy, [text.get_color() for text in alike], marker=word)
