"""A student's own answers in a few characters each, to show beside their code."""

import itertools
import reprlib
from typing import Any

from numpy.typing import NDArray

from autograder.expect.outcomes import Failure
from autograder.expect.plain import BLANK, FIGURE, FUNCTION, Special

LONGEST = 400
MOST_NUMBERS = 12
"""An array with more is shown by its shape and its first few."""
FIRST_FEW = 4


def describe_value(value: Any) -> str | None:
    """None where there is nothing to show that the code or a picture does not."""
    if isinstance(value, Failure) or any(kind.describes(value) for kind in (BLANK, FIGURE, FUNCTION)):
        return None
    text = _Short().repr(value)
    return text if len(text) <= LONGEST else f"{text[:LONGEST]}..."


class _Short(reprlib.Repr):
    """`reprlib` finds each method by the name of the value's type."""

    def __init__(self) -> None:
        super().__init__()
        self.maxlevel = 3
        self.maxlist = MOST_NUMBERS
        self.maxtuple = MOST_NUMBERS
        self.maxstring = 80

    def repr_float(self, value: float, level: int) -> str:
        return repr(float(f"{value:.6g}"))

    def repr_int(self, value: int, level: int) -> str:
        # Python refuses to print the very largest.
        return str(value) if abs(value) < 10**30 else "<a huge number>"

    def repr_dict(self, value: dict[Any, Any], level: int) -> str:
        """In the student's own order, where `reprlib` would sort."""
        if level <= 0:
            return "{...}"
        items = []
        for key, item in itertools.islice(value.items(), MOST_NUMBERS):
            items.append(f"{self.repr1(key, level - 1)}: {self.repr1(item, level - 1)}")
        if len(value) > MOST_NUMBERS:
            items.append("...")
        return f"{{{', '.join(items)}}}"

    def repr_ndarray(self, value: NDArray[Any], level: int) -> str:
        if 0 < value.size <= MOST_NUMBERS:
            return self.repr1(value.tolist(), level)
        if level < self.maxlevel or not value.size:
            return f"<array of shape {value.shape}>"
        first = ", ".join(self.repr1(number, 1) for number in value.flat[:FIRST_FEW].tolist())
        return f"<array of shape {value.shape}: {first}, ...>"

    def repr_Special(self, value: Special, level: int) -> str:
        kind = self.repr1(value.kind, 1).strip("'")
        if value.data is None or FIGURE.describes(value) or level <= 0:
            return f"<{kind}>"
        return f"<{kind} {self.repr1(value.data, level - 1)}>"
