"""Numbers and arrays."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ..outcomes import Wrong, that
from ..values import Array
from .values import LARGEST, refusal, without_labels


def array(value: Any, shape: Sequence[int | None], what: str = "It") -> Array:
    """Finite floats of this shape. None stands for any length; one column may come as a flat array.

    >>> form.array([[1, 2], [3, 4], [5, 6]], (None, 2)).shape
    (3, 2)
    """
    numbers = _numbers(value, what, "an array of numbers")
    if len(shape) == 1 and numbers.ndim == 2 and 1 in numbers.shape:
        numbers = numbers.ravel()
    elif len(shape) == 2 and shape[1] == 1 and numbers.ndim == 1:
        numbers = numbers[:, None]
    if _fits(numbers.shape, shape):
        return numbers
    wanted = " x ".join("any" if length is None else str(length) for length in shape)
    if len(shape) == 1:
        wanted += " numbers in a flat list or array"
    problem = f"{what} has shape {numbers.shape}, and should be {wanted}."
    if _fits(numbers.shape[::-1], shape):
        raise Wrong(problem, "Rows and columns look swapped.")
    raise Wrong(problem, "Print `np.shape` of it after each step.")


def shaped(*shape: int | None) -> Callable[..., Array]:
    """The form `array` for one shape, to use where a form is asked for.

    >>> form.shaped(None)([1, 2, 3]).tolist()
    [1.0, 2.0, 3.0]
    """
    return lambda value, what="It": array(value, shape, what)


def number(value: Any, what: str = "It", low: float = -math.inf, high: float = math.inf) -> float:
    """One finite number, of any type, or in a container of one.

    >>> form.number(np.array([2.5]), low=0)
    2.5
    """
    numbers = _numbers(value, what, "one number")
    hint = "Give just one. Is a sum missing, or a choice among them?"
    that(numbers.size == 1, f"{what} holds {numbers.size} numbers.", hint)
    result = float(numbers.item())
    that(result >= low, f"{what} is {result:g}, and cannot be under {low:g}.", "Check each step's result.")
    that(result <= high, f"{what} is {result:g}, and cannot be over {high:g}.", "Check each step's result.")
    return result


def integer(value: Any, what: str = "It", low: float = -math.inf, high: float = math.inf) -> int:
    """A whole number, of any type.

    >>> form.integer(3.0)
    3
    """
    result = number(value, what, low, high)
    that(result.is_integer(), f"{what} is {result:g}, not a whole number.", "It should be a count.")
    return int(result)


def fraction(value: Any, what: str = "It") -> float:
    """A number from 0 to 1.

    >>> form.fraction(0.97)
    0.97
    """
    result = number(value, what, low=0)
    that(result <= 1 + 1e-6, f"{what} is {result:g}, over 1.", "Give a fraction, not a percentage.")
    return result


def _numbers(value: Any, what: str, wanted: str) -> Array:
    def numeric(item: Any) -> Any:
        item = without_labels(item)
        if isinstance(item, (list, tuple)):
            return [numeric(part) for part in item]
        # Text is refused before numpy sees it, which would pad every entry to the longest.
        if isinstance(item, (int, float, np.ndarray, np.generic)) and not isinstance(value, bool):
            return item
        if item is value:
            raise refusal(item, what, wanted)
        raise refusal(item, f"{what} has a part that", "a number")

    try:
        numbers = np.asarray(numeric(value), float)
    except ValueError:
        raise Wrong(f"{what} has parts of unequal length.", f"It should be {wanted}.") from None
    except OverflowError:
        numbers = np.array(math.inf)
    finite = (np.abs(numbers) < LARGEST).all()
    that(finite, f"{what} holds NaN or infinity.", "Look for missing values or a division by zero.")
    return numbers


def _fits(shape: tuple[int, ...], wanted: Sequence[int | None]) -> bool:
    if len(shape) != len(wanted) or 0 in shape:
        return False
    return all(length in (None, actual) for actual, length in zip(shape, wanted))
