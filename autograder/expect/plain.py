"""Turning whatever a student's name holds into plain data. This runs beside the student's code."""

import datetime
import difflib
import numbers
from collections import deque
from collections.abc import Iterable, KeysView, Mapping, ValuesView
from dataclasses import dataclass
from typing import Any

import numpy as np

from .figures.artists import figure_data, figure_of
from .functions import is_stub, outside_data
from .outcomes import NotAttempted


@dataclass(frozen=True)
class Special:
    """A value that is not a number, text, a container or an array."""

    kind: str
    data: Any = None

    def describes(self, value: Any) -> bool:
        return isinstance(value, Special) and value.kind == self.kind


BLANK = Special("blank")
FUNCTION = Special("function")
FIGURE = Special("figure")
UNREAD_FIGURE = Special("figure that we failed to read")
"""Its data is our error."""
OBJECT = Special("object")
"""Its data is the name of its class."""
SET = Special("set")
TIMES = Special("array of times")
"""Its data is each time in nanoseconds since 1970."""
SERIES = Special("pandas Series")
"""Its data, as a table's, is the row labels, the column labels, each column, and the row labels' names."""
TABLE = Special("pandas DataFrame")


def plain(value: Any) -> Any:
    if value is ...:
        return BLANK
    if isinstance(value, np.generic) and value.dtype.kind in "biuU":
        return value.item()
    if value is None or isinstance(value, (bool, str)):
        return value
    if isinstance(value, numbers.Integral):
        return int(value)
    if (figure := figure_of(value)) is not None:
        return _plain_figure(figure)
    if isinstance(value, Mapping):
        return {_plain_key(key): plain(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return tuple(plain(item) for item in value)
    if isinstance(value, (list, range, deque, KeysView, ValuesView)):
        return [plain(item) for item in value]
    if isinstance(value, (set, frozenset)):
        return Special(SET.kind, [plain(item) for item in sorted(value, key=repr)])
    return _plain_object(value)


def describe_error(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".removesuffix(": ")[:300]


def similar_name(name: str, names: Iterable[str]) -> str:
    """The name that the student most likely typed in place of this one, if any."""
    by_lower_case = {other.lower(): other for other in names if other != name}
    close = difflib.get_close_matches(name.lower(), by_lower_case, n=1, cutoff=0.85)
    return by_lower_case[close[0]] if close else ""


def undefined(name: str, similar: str) -> NotAttempted:
    hint = f"There is a `{similar}`: is that a misspelling of it?" if similar else ""
    return NotAttempted(f"Nothing is named `{name}`.", hint or "Check its spelling, and run its cell.")


def _plain_figure(figure: Any) -> Special:
    try:
        return Special(FIGURE.kind, figure_data(figure))
    except Exception as error:
        # If matplotlib fails too, the figure itself is broken.
        figure.draw_without_rendering()
        return Special(UNREAD_FIGURE.kind, describe_error(error))


def _plain_key(key: Any) -> Any:
    if isinstance(key, tuple):
        return tuple(_plain_key(part) for part in key)
    simple = plain(key)
    if simple is None or isinstance(simple, (int, float, str)):
        return simple
    return str(key)


def _plain_table(table: Any) -> Special:
    kind = TABLE.kind
    if table.ndim == 1:
        kind = SERIES.kind
        table = table.to_frame(table.name)
    columns = [plain(column.to_numpy()) for _, column in table.items()]
    names = list(map(_plain_key, table.index.names))
    return Special(kind, (_plain_labels(table.index), _plain_labels(table.columns), columns, names))


def _plain_labels(labels: Any) -> Any:
    if labels.to_numpy().dtype.kind in "iuM":
        return plain(labels.to_numpy())
    return list(map(_plain_key, labels))


def _plain_object(value: Any) -> Any:
    kind = type(value)
    if hasattr(kind, "iloc"):
        return _plain_table(value)
    if isinstance(value, datetime.date):
        return str(value)
    if isinstance(value, np.ma.MaskedArray) and value.dtype.kind in "iuf":
        return plain(np.ma.filled(value.astype(float), np.nan))
    if hasattr(kind, "detach"):
        return plain(value.detach().cpu().numpy())
    if hasattr(kind, "toarray"):
        return plain(value.toarray())
    if isinstance(value, complex) or hasattr(kind, "__array__"):
        return _plain_array(np.asarray(value))
    if hasattr(kind, "__float__"):
        return float(value)
    if callable(value):
        return BLANK if is_stub(value) else Special(FUNCTION.kind, outside_data(value))
    return Special(OBJECT.kind, kind.__name__)


def _plain_array(array: Any) -> Any:
    if array.dtype.kind == "c":
        # Eigensolvers return complex numbers whose imaginary parts are only rounding.
        if np.abs(array.imag).max(initial=0) > 1e-6 * np.abs(array).max(initial=0):
            return Special("complex number")
        array = array.real
    if array.dtype.kind in "OU":
        return plain(array.tolist())
    if array.dtype.kind == "M":
        return Special(TIMES.kind, array.astype("datetime64[ns]").astype(np.int64))
    if array.dtype.kind not in "biuf":
        return Special(f"{array.dtype.name} array")
    if array.dtype.itemsize > 8 or not array.dtype.isnative:
        array = array.astype(float)
    return array.item() if array.ndim == 0 else array
