"""What feedback tells of the calls that a hidden check made: the shapes that went in, and no contents."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any

import numpy as np

from autograder.expect.answers import Source
from autograder.expect.calls import Use, describe_arguments
from autograder.expect.outcomes import BadCall, Failure, Raised, TimedOut
from autograder.expect.plain import Special

MOST_SHAPES = 4
WITHHELD = "(withheld)"
LARGEST_COUNT = 999
"""A whole number up to this stays, as it cannot be told from a length or a bound."""
LONGEST_QUOTE = 60
MOST_ENTRIES = 1000


class HiddenCalls:
    """A `Source` that notes the calls on hidden inputs since `start_check`."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._uses: list[Use] = []
        self._last_result: Any = None

    def value(self, name: str) -> Any:
        return self._source.value(name)

    def use(self, use: Use) -> Any:
        if not use.is_unseen or use.arguments is None:
            return self._source.use(use)
        self._uses.append(use)
        self._last_result = None
        self._last_result = self._source.use(use)
        return self._last_result

    def start_check(self) -> None:
        self._uses = []
        self._last_result = None

    def told_of(self, error: Exception, answers: Collection[str]) -> dict[str, Any]:
        """The fields of a `CheckResult` that the calls bear on, for a check that judges these answers."""
        # These two give the shapes in their own words.
        if isinstance(error, Raised):
            return {}
        if isinstance(error, BadCall):
            return {"problem": self._withholding(error.problem), "hint": self._withholding(error.hint)}
        if isinstance(error, TimedOut):
            return {"inputs": _shapes(self._uses[-1:])}
        if isinstance(error, Failure):
            return {"inputs": _shapes([use for use in self._uses if use.name in answers])}
        return {}

    def _withholding(self, message: str) -> str:
        """A form quotes a result that it refuses, and a result can be part of the input."""
        for quote in sorted(_as_quoted(self._last_result), key=len, reverse=True):
            message = message.replace(quote, WITHHELD)
        return message


def _shapes(uses: list[Use]) -> tuple[str, ...]:
    """A sentence for each function, with each kind of input once."""
    kinds_by_function: dict[str, list[str]] = defaultdict(list)
    for use in uses:
        sentence = describe_arguments(use.arguments or (), use.keywords)
        kind = sentence.removeprefix("It was given ").removesuffix(".")
        if kind not in kinds_by_function[use.title]:
            kinds_by_function[use.title].append(kind)
    sentences = []
    for title, kinds in kinds_by_function.items():
        sentences.append(f"`{title}` was given {'; then '.join(kinds[:MOST_SHAPES])}.")
    return tuple(sentences)


def _as_quoted(value: Any) -> Iterator[str]:
    """Each number and text in it, in the ways that a message writes them."""
    if isinstance(value, str):
        yield repr(value)[:LONGEST_QUOTE]
    elif isinstance(value, (int, float)) and _is_telling(value):
        yield from (repr(value), f"{value:g}")
    elif isinstance(value, np.ndarray):
        yield from _as_quoted(value.flat[:MOST_ENTRIES].tolist())
    elif isinstance(value, Special):
        yield from _as_quoted(value.data)
    elif isinstance(value, dict):
        yield from _as_quoted(list(value.items()))
    elif isinstance(value, (list, tuple)):
        for item in value[:MOST_ENTRIES]:
            yield from _as_quoted(item)


def _is_telling(number: float) -> bool:
    return abs(number) < 1e100 and (abs(number) > LARGEST_COUNT or number != int(number))
