"""What all forms need to know of plain values: how to speak of one, and what it holds."""

import math
from typing import Any

import numpy as np

from ..calls import Handle
from ..outcomes import Wrong
from ..plain import BLANK, OBJECT, SERIES, TABLE, Special

LARGEST = 1e100
"""Beyond this a number cannot be squared and summed without overflow."""
PRINT_IT = "Print it to see what it holds."


def describe(value: Any) -> str:
    if isinstance(value, Handle):
        return describe(value.what)
    if BLANK.describes(value):
        return "still `...`"
    if OBJECT.describes(value):
        return f"an object of type {str(value.data)[:60]}"
    if isinstance(value, Special):
        return f"a {str(value.kind)[:60]}"
    if isinstance(value, np.ndarray):
        return f"an array of shape {value.shape}"
    if isinstance(value, tuple) and len(value) <= 4:
        return f"({', '.join(map(describe, value))})"[:80]
    if isinstance(value, (list, dict, tuple)):
        return f"a {type(value).__name__} of {len(value)}"
    if isinstance(value, int) and abs(value) > LARGEST:
        return "an enormous number"
    return repr(value)[:60]


def refusal(value: Any, what: str, wanted: str) -> Wrong:
    # A function's result may spell out a hidden input, so text is never quoted.
    if isinstance(value, str):
        hint = 'Quotes, `str`, `format` and f"..." all make text. To round a number, use `round`.'
        return Wrong(f"{what} is text, and should be {wanted}.", hint)
    if isinstance(value, tuple):
        return Wrong(f"{what} is a tuple of {len(value)}, and should be {wanted}.", PRINT_IT)
    return Wrong(f"{what} is {describe(value)}, and should be {wanted}.", PRINT_IT)


def without_labels(value: Any) -> Any:
    """The values of a Series, or the rows of a DataFrame."""
    if not (SERIES.describes(value) or TABLE.describes(value)):
        return value
    try:
        columns = value.data[2]
        if SERIES.describes(value):
            return columns[0]
        if columns and all(isinstance(column, np.ndarray) for column in columns):
            return np.column_stack(columns)
        return [list(row) for row in zip(*map(_as_list, columns))]
    except (TypeError, ValueError, LookupError):
        return value


def is_option(value: Any, option: Any) -> bool:
    value = without_labels(value)
    if isinstance(value, np.ndarray):
        value = value.tolist() if value.size < 100 else None
    if isinstance(option, tuple):
        parts = value if isinstance(value, (list, tuple)) else ()
        return len(parts) == len(option) and all(map(is_option, parts, option))
    if isinstance(value, (list, tuple)) and len(value) == 1:
        return is_option(value[0], option)
    if isinstance(option, str):
        return isinstance(value, str) and value.strip().casefold() == option.casefold()
    try:
        return math.isclose(float(value), option, rel_tol=1e-6)
    except (TypeError, ValueError, OverflowError):
        return False


def _as_list(column: Any) -> Any:
    return column.tolist() if isinstance(column, np.ndarray) else column
