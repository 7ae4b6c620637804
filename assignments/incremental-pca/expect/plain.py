"""Turning whatever a student's name holds into plain data. This runs beside the student's code."""

import difflib
import dis
import numbers
from collections import deque
from collections.abc import Callable, Iterable, KeysView, Mapping, ValuesView
from dataclasses import dataclass
from typing import Any

import numpy as np

from .artists import figure_data, figure_of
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
SERIES = Special("pandas Series")
TABLE = Special("pandas DataFrame")


@dataclass(frozen=True)
class Function:
    """A student's function. It gets copies of its arguments, and its result comes back plain."""

    name: str
    call: Callable[[str, tuple[Any, ...]], Any]

    def __call__(self, *arguments: Any) -> Any:
        result = self.call(self.name, arguments)
        if BLANK.describes(result):
            raise NotAttempted(f"`{self.name}` still returns `...`.", "Replace that with your own code.")
        return result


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
        return Special(FIGURE.kind, figure_data(figure))
    if isinstance(value, Mapping):
        return {_plain_key(key): plain(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return tuple(plain(item) for item in value)
    if isinstance(value, (list, range, deque, KeysView, ValuesView)):
        return [plain(item) for item in value]
    if isinstance(value, (set, frozenset)):
        return Special("set", [plain(item) for item in sorted(value, key=repr)])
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


def _plain_key(key: Any) -> Any:
    if isinstance(key, tuple):
        return tuple(_plain_key(part) for part in key)
    simple = plain(key)
    return simple if simple is None or isinstance(simple, (int, float, str)) else repr(key)


def _plain_object(value: Any) -> Any:
    kind = type(value)
    if hasattr(kind, "iloc"):
        if value.ndim == 1:
            return Special(SERIES.kind, (plain(list(value.index)), plain(value.to_numpy())))
        return Special(TABLE.kind, (plain(value.to_numpy()),))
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
        return BLANK if _is_stub(value) else FUNCTION
    return Special(f"{kind.__name__} object")


def _plain_array(array: Any) -> Any:
    if array.dtype.kind == "c":
        # Eigensolvers return complex numbers whose imaginary parts are only rounding.
        if np.abs(array.imag).max(initial=0) > 1e-6 * np.abs(array).max(initial=0):
            return Special("complex number")
        array = array.real
    if array.dtype.kind in "OU":
        return plain(array.tolist())
    if array.dtype.kind not in "biuf":
        return Special(f"{array.dtype.name} array")
    if array.dtype.itemsize > 8 or not array.dtype.isnative:
        array = array.astype(float)
    return array.item() if array.ndim == 0 else array


def _is_stub(function: Any) -> bool:
    """Whether the body is only `...` or `pass`, which tells it from one that forgot to return."""
    return hasattr(function, "__code__") and all(
        step.opname in ("RESUME", "NOP", "RETURN_VALUE") or ("CONST" in step.opname and step.argval is None)
        for step in dis.get_instructions(function.__code__)
    )
