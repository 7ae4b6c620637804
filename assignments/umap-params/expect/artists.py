"""Reading the data out of a matplotlib figure, however it was drawn. This runs beside the student's code."""

import sys
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

import numpy as np


def figure_of(value: Any) -> Any:
    """The figure that a value stands for: itself, its axes, a seaborn grid, or `(fig, ax)`."""
    if "matplotlib.figure" not in sys.modules:
        return None
    if isinstance(value, np.ndarray) and value.dtype == object:
        value = list(value.flat)
    if isinstance(value, (list, tuple)):
        first = figure_of(value[0]) if value else None
        return first if first is not None and all(figure_of(item) is first for item in value) else None
    if type(value).__module__.partition(".")[0] not in ("matplotlib", "mpl_toolkits", "seaborn"):
        return None
    # The second step leads from a subfigure to the whole.
    return getattr(getattr(value, "figure", None), "figure", None)


def figure_data(figure: Any) -> dict[str, Any]:
    parts = [figure, *figure.subfigs]
    axes = [ax for ax in figure.axes if ax.get_visible()]
    legends = [legend for part in parts for legend in part.legends] + [ax.get_legend() for ax in axes]
    texts = [text for part in parts for text in part.texts if text.get_text().strip()]
    return {
        "panels": [_panel(ax) for ax in axes if not _is_key(ax)],
        "texts": [text.get_text() for text in texts],
        "legend": [text.get_text() for legend in legends if legend for text in legend.get_texts()],
        "has_colour_bar": any(_is_key(part) for ax in axes for part in (ax, *ax.child_axes)),
        # A label for all panels at once, whether by `supxlabel` or by `text`.
        "xlabel": any(text.get_position()[1] < 0.1 for text in texts),
        "ylabel": any(text.get_rotation() == 90 for text in texts),
    }


def _is_key(ax: Any) -> bool:
    return hasattr(ax, "_colorbar")


def _panel(ax: Any) -> dict[str, Any]:
    return {
        "title": " ".join(ax.get_title(side) for side in ("left", "center", "right")).strip(),
        "xlabel": ax.get_xlabel(),
        "ylabel": ax.get_ylabel(),
        "polar": ax.name == "polar",
        "texts": [text.get_text() for text in ax.texts],
        "ticks": _ticks(ax.xaxis) if _is_worded(ax.xaxis) else [],
        "series": [*_lines(ax), *_stairs(ax), *_areas(ax), *_collections(ax), *_bars(ax)],
    }


def _is_worded(axis: Any) -> bool:
    return type(axis.get_major_formatter()).__name__.startswith(("Fixed", "Func", "StrCategory"))


def _ticks(axis: Any) -> list[tuple[float, str]]:
    places = [float(place) for place in axis.get_majorticklocs()]
    return list(zip(places, map(str, axis.get_major_formatter().format_ticks(places))))


def _series(kind: str, artist: Any, xy: Any, colours: Any, marker: str = "", names: Any = ()) -> Any:
    from matplotlib.colors import to_rgba_array

    xy = np.ma.filled(np.ma.asarray(xy, dtype=float), np.nan).reshape(-1, 2)
    channels = np.round(to_rgba_array(colours)[:, :3] * 255).astype(int)
    label = str(artist.get_label() or "")
    return {
        "kind": kind,
        "label": "" if label.startswith("_") else label,
        "xy": xy,
        "colours": np.resize(channels @ [1 << 16, 1 << 8, 1], len(xy)),
        "marker": marker,
        "names": list(names),
    }


def _lines(ax: Any) -> Iterator[Any]:
    for line in ax.lines:
        if not line.get_visible():
            continue
        marker, listed = str(line.get_marker()), _listed_name(line, ax)
        # `axhline` and `axvline` place one coordinate by the axes, not by the data.
        if line.get_transform() is not ax.transData:
            yield _series("guide", line, line.get_xydata(), line.get_color())
        elif marker.strip().lower() in ("none", ""):
            yield _series("line", line, line.get_xydata(), line.get_color()) | listed
        else:
            face = line.get_markerfacecolor()
            colour = line.get_markeredgecolor() if str(face) == "none" else face
            yield _series("points", line, line.get_xydata(), colour, marker) | listed


def _listed_name(line: Any, ax: Any) -> dict[str, str]:
    """What `legend([...])` calls a line, which leaves no label on it. Its colour must be its alone."""
    legend, colour = ax.get_legend(), str(line.get_color())
    if not legend or len(ax.lines) > 20 or [str(each.get_color()) for each in ax.lines].count(colour) > 1:
        return {}
    entries = zip(legend.legend_handles, legend.get_texts())
    names = [
        text.get_text() for key, text in entries if type(key) is type(line) and str(key.get_color()) == colour
    ]
    labels = {each.get_label() for other in ax.figure.axes for each in other.get_children()}
    return {"label": names[0]} if len(names) == 1 and names[0] not in labels else {}


def _stairs(ax: Any) -> Iterator[Any]:
    from matplotlib.patches import StepPatch

    for patch in ax.patches:
        if isinstance(patch, StepPatch):
            values, edges, _ = patch.get_data()
            # A step is read at its start, or at its middle where the edges lie between whole numbers.
            x = (edges[:-1] + edges[1:]) / 2 if (edges % 1 == 0.5).all() else edges[:-1]
            yield _series("line", patch, np.column_stack([x, values]), patch.get_edgecolor())


def _areas(ax: Any) -> Iterator[Any]:
    """A filled area shows its two edges and, as one of a stack, its thickness."""
    from matplotlib.collections import PolyCollection

    # Shading under a line is no second curve.
    seen = [line.get_xydata() for line in ax.lines]
    areas = [area for area in ax.collections if isinstance(area, PolyCollection) and area.get_visible()]
    outlines = [(area, np.asarray(path.vertices)) for area in areas for path in area.get_paths()]
    for area, outline in outlines[:200]:
        # The outline runs out along one edge and back along the other, with a corner before each.
        count = (len(outline) - 3) // 2
        edges = np.hstack([outline[1 : count + 1], outline[-2 : -count - 2 : -1]])
        out, back = np.hsplit(_unstepped(edges), 2)
        thickness = np.column_stack([out[:, 0], np.abs(out - back)[:, 1]])
        for xy in (out, back, thickness[thickness[:, 1] > 0]):
            if xy[:, 1].any() and not any(np.array_equal(xy, other) for other in seen):
                seen.append(xy)
                yield _series("line", area, xy, "black")


def _unstepped(xy: Any) -> Any:
    """The points behind edges that `step=` has turned into stairs."""
    if np.diff(xy[:, 0]).all():
        return xy
    if len(xy) % 2:
        return xy[::2]
    # With `step="mid"`, the centre of each riser lies halfway between two points.
    centres = (xy[1:-1:2] + xy[2:-1:2]) / 2
    return np.array(list(accumulate(centres, lambda point, centre: 2 * centre - point, initial=xy[0])))


def _collections(ax: Any) -> Iterator[Any]:
    from matplotlib.collections import LineCollection, PathCollection

    for collection in ax.collections:
        if not collection.get_visible():
            continue
        collection.update_scalarmappable()
        faces = collection.get_facecolor()
        colours = faces if len(faces) else collection.get_edgecolor()
        if isinstance(collection, PathCollection) and collection.get_paths():
            marker = str(hash(tuple(np.ravel(collection.get_paths()[0].vertices))))
            yield _series("points", collection, collection.get_offsets(), colours, marker)
        elif isinstance(collection, LineCollection):
            for segment in collection.get_segments()[:200]:
                yield _series("guide", collection, segment, colours[:1])


def _bars(ax: Any) -> Iterator[Any]:
    """Each bar as (position, value), whichever way it points, named by the nearest tick."""
    from matplotlib.container import BarContainer

    for bars in ax.containers:
        if not isinstance(bars, BarContainer) or not len(bars):
            continue
        boxes = np.array([bar.get_bbox().extents for bar in bars])
        sideways = bars.orientation == "horizontal"
        start, _, end, top = boxes[:, [1, 0, 3, 2]].T if sideways else boxes.T
        ticks = _ticks(ax.yaxis if sideways else ax.xaxis) or [(0, "")]
        middles = (start + end) / 2
        nearest = np.abs(middles[:, None] - [place for place, _ in ticks]).argmin(axis=1)
        labels = [str(bar.get_label() or "").replace("_nolegend_", "") for bar in bars]
        names = [f"{ticks[tick][1]} {label}".strip() for tick, label in zip(nearest, labels)]
        colours = [bar.get_facecolor() for bar in bars]
        yield _series("bars", bars, np.column_stack([middles, top]), colours, names=names)
