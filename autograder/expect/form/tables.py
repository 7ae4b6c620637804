"""pandas tables and Series, whose labels count and whose order does not."""

from collections.abc import Iterable
from typing import Any

from ..outcomes import Wrong, that
from ..plain import SERIES, TABLE
from ..tables import as_pandas, label_key
from .values import refusal


def table(
    value: Any, rows: Iterable[Any] | None = None, columns: Iterable[Any] | None = None, what: str = "It"
) -> Any:
    """A DataFrame. Given `rows` or `columns`, it has just those labels, and comes back in their order.

    >>> flows = answer(pd.DataFrame({"Purge": [1, 2], "Feed": [5, 6]}, index=["day", "night"]))
    >>> list(form.table(flows, columns=["feed", "purge"]))
    ['feed', 'purge']
    """
    if not TABLE.describes(value):
        raise refusal(value, what, "a pandas DataFrame")
    found = _read(value, what).infer_objects()
    if columns is not None:
        columns = list(columns)
        if not _has(found.columns, columns) and _has(found.index, columns):
            raise Wrong(f"{what} has its rows and columns swapped.", "Transpose it with `.T`.")
    if rows is not None:
        found = _in_order(_indexed_by(found, list(rows)), 0, list(rows), what)
    if columns is not None:
        found = _in_order(found, 1, columns, what)
    return found


def series(value: Any, labels: Iterable[Any] | None = None, what: str = "It") -> Any:
    """A Series, from a dict or a table of one column too. Given `labels`, it has just those.

    >>> form.series({"night": 6, "Day": 5}, ["day", "night"]).to_dict()
    {'day': 5, 'night': 6}
    """
    if not (isinstance(value, dict) or SERIES.describes(value) or TABLE.describes(value)):
        raise refusal(value, what, "a pandas Series")
    found = _read(value, what)
    if found.ndim == 2:
        that(1 in found.shape, f"{what} has {found.shape[1]} columns.", "Give one, as a Series.")
        found = found.iloc[:, 0] if found.shape[1] == 1 else found.iloc[0]
    found = found.infer_objects()
    if labels is None:
        return found
    return _in_order(found, 0, list(labels), what)


def _read(value: Any, what: str) -> Any:
    import pandas  # Slow to import, and most exercises have no table.

    # It comes from the student's process, so nothing in it is taken on trust.
    try:
        return pandas.Series(value) if isinstance(value, dict) else as_pandas(value)
    except (TypeError, ValueError, LookupError, OverflowError, NotImplementedError):
        raise Wrong(f"{what} could not be read as a table.", "Keep to numbers, text and times.") from None


def _has(labels: Iterable[Any], wanted: list[Any]) -> bool:
    return set(map(label_key, wanted)) <= set(map(label_key, labels))


def _indexed_by(found: Any, rows: list[Any]) -> Any:
    """The row labels may stand in a column, as they do after `reset_index`."""
    if _has(found.index, rows):
        return found
    for place, (_, column) in enumerate(found.items()):
        if _has(column, rows):
            others = [other for other in range(found.shape[1]) if other != place]
            return found.iloc[:, others].set_axis(list(column))
    return found


def _in_order(found: Any, axis: int, labels: list[Any], what: str) -> Any:
    kind = ("row", "column")[axis]
    places = {label_key(label): place for place, label in enumerate(found.axes[axis])}
    for label in labels:
        hint = f"Label its {kind}s as the task does. Print `.{('index', 'columns')[axis]}` to see yours."
        that(label_key(label) in places, f"{what} has no {kind} labelled {label!r}.", hint)
    count = found.shape[axis]
    that(
        count == len(labels), f"{what} has {count} {kind}s, and should have {len(labels)}.", "Drop the rest."
    )
    order = [places[label_key(label)] for label in labels]
    return found.take(order, axis=axis).set_axis(labels, axis=axis)
