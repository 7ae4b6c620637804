"""Forms, for public checks: each takes a plain value and returns it in one standard form.

They accept every reasonable way to hold an answer, and say nothing of whether it is right.
`what` names the value in messages.
"""

import contextlib
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NoReturn, TypeVar

import numpy as np
from numpy.typing import NDArray

from .checks import note_choice
from .drawings import Figure, numbers_in, read_figure
from .embeddings import every_row
from .outcomes import Wrong, that
from .plain import BLANK, FIGURE, SERIES, TABLE, Function, Special

T = TypeVar("T")
Array = NDArray[np.float64]
LARGEST = 1e100
"""Beyond this a number cannot be squared and summed without overflow."""


def array(value: Any, shape: Sequence[int | None], what: str = "It") -> Array:
    """Finite floats of this shape. None stands for any length; one column may come as a flat array."""
    numbers = _numbers(value, what, "an array of numbers")
    if len(shape) == 1 and numbers.ndim == 2 and 1 in numbers.shape:
        numbers = numbers.ravel()
    elif len(shape) == 2 and shape[1] == 1 and numbers.ndim == 1:
        numbers = numbers[:, None]
    if not _fits(numbers.shape, shape):
        wanted = " x ".join("any" if length is None else str(length) for length in shape)
        wanted += " numbers in a flat list or array" if len(shape) == 1 else ""
        transposed = _fits(numbers.shape[::-1], shape)
        hint = "Rows and columns look swapped." if transposed else "Print `np.shape` of it after each step."
        raise Wrong(f"{what} has shape {numbers.shape}, and should be {wanted}.", hint)
    return numbers


def number(value: Any, what: str = "It", low: float = -math.inf, high: float = math.inf) -> float:
    numbers = _numbers(value, what, "one number")
    hint = "Give just one. Is a sum missing, or a choice among them?"
    that(numbers.size == 1, f"{what} holds {numbers.size} numbers.", hint)
    result = float(numbers.item())
    that(result >= low, f"{what} is {result:g}, and cannot be under {low:g}.", "Check each step's result.")
    that(result <= high, f"{what} is {result:g}, and cannot be over {high:g}.", "Check each step's result.")
    return result


def integer(value: Any, what: str = "It", low: float = -math.inf, high: float = math.inf) -> int:
    result = number(value, what, low, high)
    that(result.is_integer(), f"{what} is {result:g}, not a whole number.", "It should be a count.")
    return int(result)


def fraction(value: Any, what: str = "It") -> float:
    result = number(value, what, low=0)
    that(result <= 1 + 1e-6, f"{what} is {result:g}, over 1.", "Give a fraction, not a percentage.")
    return result


def choice(value: Any, options: Iterable[T], what: str = "It") -> T:
    """One of the options: words in any letter case, numbers in any type, tuples part by part."""
    options = list(options)
    note_choice()
    for option in options:
        if _is_option(value, option):
            return option
    quotes = ", in quotes" if isinstance(options[0], str) and not isinstance(value, str) else ""
    raise Wrong(f"{what} is {_describe(value)}.", f"Use one of {', '.join(map(repr, options))}{quotes}.")


def choices(value: Any, options: Iterable[T], what: str = "It") -> set[T]:
    """Any number of the options, in any order."""
    options = list(options)
    note_choice()
    items = value.data if Special("set").describes(value) else [value] if isinstance(value, str) else value
    return {choice(item, options, "One entry") for item in sequence(items, what)}


def ranking(value: Any, options: Iterable[T], what: str = "It") -> list[T]:
    """Each option once, in the student's order."""
    options = list(options)
    order = [choice(item, options, "One entry") for item in sequence(value, what)]
    complete = len(order) == len(set(order)) == len(options)
    that(complete, f"{what} does not name each option once.", f"Put all of {options} in order.")
    return order


def sequence(value: Any, what: str = "It") -> list[Any]:
    value = _values(value)
    if isinstance(value, np.ndarray) and value.ndim:
        return list(value)
    return list(value) if isinstance(value, (list, tuple)) else _refuse(value, what, "a list")


def mapping(value: Any, keys: Iterable[Any] | None = None, what: str = "It") -> dict[Any, Any]:
    """A dict, whose values still need a form. Given `keys`, it has those; others are dropped."""
    pairs = _pairs(value, what)
    if keys is None:
        return dict(pairs)
    found = {}
    for key in keys:
        matches = [item for own_key, item in pairs if _is_option(own_key, key)]
        has = ", ".join(_describe(own_key) for own_key, _ in pairs[:8]) or "none"
        that(matches, f"{what} has no entry for {key!r}.", f"Check the keys. It has: {has}.")
        found[key] = matches[-1]
    return found


def embeddings(value: Any, keys: Iterable[Any], rows: int) -> dict[Any, Array]:
    """Two columns under each key. A hidden check must charge for a subsample, with `every_row`."""
    entries = mapping(value, keys).items()
    maps = {key: array(points, (None, 2), f"The entry for {key}") for key, points in entries}
    with still_usable(maps):
        every_row(maps.values(), rows)
    return maps


def function(value: Any, returns: Callable[..., T], example: tuple[Any, ...]) -> Callable[..., T]:
    """A function whose every result is put in the form `returns`. It is tried on the example."""

    def call(*arguments: Any) -> T:
        return returns(_call(value, arguments), what=f"The result of `{value.name}`")

    call(*example)
    return call


def array_function(value: Any, shape: Callable[..., Any], example: tuple[Any, ...]) -> Callable[..., Any]:
    """A function whose result has the shape that `shape` gives for the same arguments.

    The shape `()` is one number, and a list of shapes stands for several results: `return values, vectors`.
    """

    def shaped(result: Any, wanted: Any, what: str) -> Any:
        if not isinstance(wanted, list):
            return array(result, wanted, what) if wanted else number(result, what)
        if not isinstance(result, (tuple, list)) or len(result) != len(wanted):
            _refuse(result, what, f"{len(wanted)} things with commas between them")
        return [shaped(result[n], part, f"{what} in place {n + 1}") for n, part in enumerate(wanted)]

    def call(*arguments: Any) -> Any:
        return shaped(_call(value, arguments), shape(*arguments), f"The result of `{value.name}`")

    call(*example)
    return call


@contextlib.contextmanager
def still_usable(value: Any) -> Iterator[None]:
    """A failure inside is reported, yet other checks still get `value`. A hidden check must charge for it."""
    try:
        yield
    except Wrong as failure:
        failure.usable = value
        raise


def figure(value: Any, panels: int = 1, labelled: bool = True, key: bool = False) -> Figure:
    """A figure with data in at least so many panels, labels on both axes, and a legend or colour bar."""
    if not FIGURE.describes(value):
        hint = "Start with `fig, ax = plt.subplots()`, and assign `fig` itself."
        raise Wrong(f"It is {_describe(value)}, and should be a matplotlib figure.", hint)
    drawn = read_figure(value.data)
    hint = "Draw with `plot`, `scatter` or `bar`, and take hold of the figure before `plt.show()`, not after."
    that(drawn.panels, "The figure is empty of lines, markers and bars.", hint)
    count = len(drawn.panels)
    that(count >= panels, f"It has {count} of {panels} panels.", "Use `plt.subplots` to make them all.")
    if labelled:
        that(drawn.x_labelled, "The horizontal axis has no label.", "Use `ax.set_xlabel`.")
        that(drawn.y_labelled, "The vertical axis has no label.", "Use `ax.set_ylabel`.")
    if key:
        that(drawn.has_key, "Nothing says what the colours mean.", "Add a legend or a colour bar.")
    return drawn


def sweep_figure(value: Any, settings: Sequence[float], name: str) -> Figure:
    """A figure with a panel for each value of a setting, and titles that say which."""
    drawn = figure(value, panels=len(settings), labelled=False)
    named = set(numbers_in(*drawn.texts, *drawn.legend)).union(*(panel.numbers for panel in drawn.panels))
    for setting in settings:
        that(setting in named, f"No title gives {name} = {setting:g}.", "Use `ax.set_title` on each panel.")
    return drawn


def _describe(value: Any) -> str:
    if BLANK.describes(value):
        return "still `...`"
    if isinstance(value, Special):
        return f"a {str(value.kind)[:60]}"
    if isinstance(value, np.ndarray):
        return f"an array of shape {value.shape}"
    if isinstance(value, (list, dict)) or (isinstance(value, tuple) and len(value) > 4):
        return f"a {type(value).__name__} of {len(value)}"
    if isinstance(value, tuple):
        return f"({', '.join(map(_describe, value))})"[:80]
    if isinstance(value, int) and abs(value) > LARGEST:
        return "an enormous number"
    return "a function" if isinstance(value, Function) else repr(value)[:60]


def _call(function: Any, arguments: tuple[Any, ...]) -> Any:
    if not isinstance(function, Function):
        hint = "Define it with `def`. If you did, a later cell has reused its name: rename that variable."
        raise Wrong(f"It is {_describe(function)}, and should be a function.", hint)
    result = function(*arguments)
    that(result is not None, f"`{function.name}` returns nothing.", "End it with `return`, not `print`.")
    return result


def _refuse(value: Any, what: str, wanted: str) -> NoReturn:
    raise Wrong(f"{what} is {_describe(value)}, and should be {wanted}.", "Print it to see what it holds.")


def _values(value: Any) -> Any:
    """Without pandas labels."""
    labelled = SERIES.describes(value) or TABLE.describes(value)
    return value.data[-1] if labelled and isinstance(value.data, tuple) and value.data else value


def _pairs(value: Any, what: str) -> list[tuple[Any, Any]]:
    if isinstance(value, dict):
        return list(value.items())
    try:
        if SERIES.describes(value):
            return list(dict(zip(*value.data)).items())
    except (TypeError, ValueError):
        pass
    _refuse(value, what, "a dict")


def _numbers(value: Any, what: str, wanted: str) -> Array:
    def numeric(item: Any) -> Any:
        # Text is refused before numpy sees it, which would pad every entry to the longest.
        item = _values(item)
        if isinstance(item, (list, tuple)):
            return [numeric(part) for part in item]
        if isinstance(value, bool) or not isinstance(item, (int, float, np.ndarray, np.generic)):
            _refuse(item, *((what, wanted) if item is value else (f"{what} has a part that", "a number")))
        return item

    try:
        numbers = np.asarray(numeric(value), float)
    except ValueError:
        raise Wrong(f"{what} has parts of unequal length.", f"It should be {wanted}.") from None
    except OverflowError:
        numbers = np.array(math.inf)
    finite = (np.abs(numbers) < LARGEST).all()
    that(finite, f"{what} holds NaN or infinity.", "Look for missing values or a division by zero.")
    return numbers


def _fits(actual: tuple[int, ...], wanted: Sequence[int | None]) -> bool:
    return len(actual) == len(wanted) and all(a > 0 and w in (None, a) for a, w in zip(actual, wanted))


def _is_option(value: Any, option: Any) -> bool:
    value = _values(value)
    if isinstance(value, np.ndarray):
        value = value.tolist() if value.size < 100 else None
    if isinstance(option, tuple):
        parts = value if isinstance(value, (list, tuple)) else ()
        return len(parts) == len(option) and all(map(_is_option, parts, option))
    if isinstance(value, (list, tuple)) and len(value) == 1:
        return _is_option(value[0], option)
    if isinstance(option, str):
        return isinstance(value, str) and value.strip().casefold() == option.casefold()
    try:
        return math.isclose(float(value), option, rel_tol=1e-6)
    except (TypeError, ValueError, OverflowError):
        return False
