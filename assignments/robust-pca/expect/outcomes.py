"""The ways in which a check can fail a student. Any other exception is a fault of the check."""

import contextlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any


class Failure(Exception):
    outcome: str
    usable: Any = None
    """The answer in standard form, if other checks can go on with it despite this failure."""

    def __init__(self, problem: str, hint: str = "", recognised: bool = False) -> None:
        super().__init__(f"{problem} {hint}".strip())
        self.problem, self.hint, self.recognised = problem, hint, recognised


class Wrong(Failure):
    outcome = "wrong"


class NotAttempted(Failure):
    outcome = "not-attempted"


class Blocked(Failure):
    outcome = "blocked"


class TimedOut(Failure):
    outcome = "timed-out"


@dataclass(frozen=True)
class Mistake:
    """A misconception: what was wrong, and what to try. Neither may give the answer away."""

    problem: str
    hint: str


Mistakes = Iterable[tuple[Any, Mistake]]
"""The value that each known mistake leads to."""
Own = Callable[[], Any] | None
"""Works out what the student's earlier answers lead to, or None, so that one mistake costs points once."""


def that(condition: Any, problem: str, hint: str) -> None:
    """Fail unless the condition holds."""
    if not condition:
        raise Wrong(problem, hint)


def avoid(mistake: Mistake, *, when: Any) -> None:
    """Fail by naming a known mistake."""
    if when:
        raise Wrong(mistake.problem, mistake.hint, recognised=True)


def compare(
    matches: Callable[[Any], bool], right: Any, mistakes: Mistakes, problem: str, hint: str, own: Own = None
) -> None:
    """Pass on a match with the right value, or with `own`; otherwise name the first mistake that matches."""
    if matches(right):
        return
    with contextlib.suppress(Failure):
        if own and (value := own()) is not None and matches(value):
            return
    for value, mistake in mistakes:
        avoid(mistake, when=matches(value))
    raise Wrong(problem, hint)
