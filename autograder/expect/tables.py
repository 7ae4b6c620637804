"""pandas tables: out of plain data again, and compared by their labels."""

from collections.abc import Collection, Hashable, Iterable
from typing import Any, Literal

import numpy as np

from .outcomes import Mistakes, compare
from .plain import SERIES, TABLE, TIMES, Special, plain
from .tensors import TENSOR, as_torch
from .values import same_array


def packed(argument: Any) -> Any:
    """An argument for the student's function, with its tables as plain data."""
    if hasattr(argument, "iloc"):
        return plain(argument)
    if type(argument) in (list, tuple):
        return type(argument)(map(packed, argument))
    if type(argument) is dict:
        return {key: packed(value) for key, value in argument.items()}
    return argument


def unpacked(argument: Any) -> Any:
    if SERIES.describes(argument) or TABLE.describes(argument):
        return as_pandas(argument)
    if TENSOR.describes(argument):
        return as_torch(argument)
    if type(argument) in (list, tuple):
        return type(argument)(map(unpacked, argument))
    if type(argument) is dict:
        return {key: unpacked(value) for key, value in argument.items()}
    return argument


def as_pandas(value: Special) -> Any:
    import pandas  # Slow to import, and most exercises have no table.

    rows, labels, columns, row_names = value.data
    index = pandas.Index(_with_times(rows))
    index.names = row_names
    table = pandas.DataFrame(dict(enumerate(map(_with_times, columns))), index=index)
    table.columns = pandas.Index(_with_times(labels))
    if TABLE.describes(value):
        return table
    return table.iloc[:, 0].rename(labels[0])


def label_key(label: Any) -> Hashable:
    """The same for two labels that differ only in letter case, spaces, or a number's type."""
    if isinstance(label, tuple):
        return tuple(map(label_key, label))
    text = "".join(str(label).split()).casefold()
    try:
        return f"{float(text):.7g}" if "." in text else text
    except ValueError:
        return text


def same_table(
    actual: Any,
    expected: Any,
    up_to: Collection[Literal["sign", "scale", "offset"]] = (),
    within: float = 1e-4,
) -> bool:
    """Whether two DataFrames, or two Series, have the same values under the same labels, in any order.

    >>> expect.same_table(pd.Series({"b": 2.0, "A": 1.0}), pd.Series({"a": 1, "b": 2}))
    True
    """
    if actual.shape != expected.shape:
        return False
    orders = [_order(theirs, ours) for theirs, ours in zip(actual.axes, expected.axes)]
    if None in orders:
        return False
    for axis, order in enumerate(orders):
        actual = actual.take(order, axis=axis)
    pairs = zip(_columns(actual), _columns(expected))
    return all(_same_column(theirs, ours, up_to, within) for theirs, ours in pairs)


def table(
    actual: Any,
    expected: Any,
    *,
    up_to: Collection[Literal["sign", "scale", "offset"]] = (),
    within: float = 1e-4,
    mistakes: Mistakes = (),
    problem: str = "The table does not have the right values under the right labels.",
    hint: str = "Work out one entry by hand, and look it up by its labels.",
) -> None:
    """Fail unless `same_table` holds. Numbers are compared as by `array`, and text in any letter case.

    >>> flows = pd.DataFrame({"feed": [5.0, 6.0], "purge": [1.0, 2.0]}, index=["day", "night"])
    >>> expect.table(flows[["purge", "feed"]], flows)
    """
    compare(lambda value: same_table(actual, value, up_to, within), expected, mistakes, problem, hint)


def _with_times(values: Any) -> Any:
    if TIMES.describes(values):
        return np.asarray(values.data, np.int64).astype("datetime64[ns]")
    return values


def _order(theirs: Iterable[Any], ours: Iterable[Any]) -> list[int] | None:
    """Where each of our labels stands among theirs. A label that is repeated is taken in turn."""
    places: dict[Hashable, list[int]] = {}
    for place, label in enumerate(theirs):
        places.setdefault(label_key(label), []).append(place)
    order = []
    for label in ours:
        unused = places.get(label_key(label))
        if not unused:
            return None
        order.append(unused.pop(0))
    return order


def _columns(table: Any) -> list[Any]:
    if table.ndim == 1:
        return [table]
    return [column for _, column in table.items()]


def _same_column(theirs: Any, ours: Any, up_to: Any, within: float) -> bool:
    if ours.dtype.kind not in "iuf":
        return list(map(label_key, theirs)) == list(map(label_key, ours))
    if theirs.dtype.kind not in "iuf":
        return False
    gaps = ours.isna().to_numpy()
    if not np.array_equal(theirs.isna(), gaps):
        return False
    return bool(gaps.all()) or same_array(theirs[~gaps].to_numpy(), ours[~gaps].to_numpy(), up_to, within)
