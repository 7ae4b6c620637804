"""One trial, and whether a result is the one that it lists."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from autograder.records import Outcome, Result


@dataclass(frozen=True)
class Trial:
    """The solution with some changes, and the verdict that it should then get.

    Example, in an exercise's `trials.py`:

        TRIALS = [
            Trial("by a loop", answers={"total": "total = sum(flow for flow in flows)"}),
            Trial("the smallest", edits={"flows.max()": "flows.min()"}, loses=("largest",), hint="smallest"),
        ]
    """

    name: str
    answers: Mapping[str, str] = field(default_factory=dict)
    """Code that replaces the solution's, by question."""
    edits: Mapping[str, str] = field(default_factory=dict)
    """Text to replace in what is left."""
    loses: tuple[str, ...] = ()
    """The questions on which it loses points. A right trial has none."""
    hint: str | None = None
    """Words from the message that names its mistake. None where only a general message is due."""
    score: float | None = None
    """Where the size of the loss matters too."""
    exhaustive: bool = False
    """Too slow to run every time, as when it needs fits of its own."""
    follows: tuple[str, ...] | None = None
    """The questions with a check that passes only by follow-through. None leaves that unchecked."""

    def __post_init__(self) -> None:
        if isinstance(self.loses, str) or isinstance(self.follows, str):
            raise TypeError('`loses` and `follows` list questions, like loses=("first",), with the comma')

    def surprises(self, result: Result) -> list[str]:
        """Each way in which the result is not the listed one."""
        if result.score is None:
            return ["It could not be graded."]
        surprises = []
        lost = lost_questions(result)
        if set(lost) != set(self.loses):
            surprises.append(f"It loses {_listed(lost)}, and is listed as losing {_listed(self.loses)}.")
        if self.hint and self.hint not in _messages(result):
            surprises.append(f"No message says {self.hint!r}.")
        if self.score is not None and not math.isclose(result.score, self.score):
            surprises.append(f"It scores {result.score:g}, and is listed as scoring {self.score:g}.")
        followed = followed_questions(result)
        if self.follows is not None and set(followed) != set(self.follows):
            surprises.append(
                f"Follow-through passes {_listed(followed)}, and is listed for {_listed(self.follows)}."
            )
        return surprises


def lost_questions(result: Result) -> list[str]:
    return [question.name for question in result.questions if question.score < question.points]


def followed_questions(result: Result) -> list[str]:
    followed = []
    for question in result.questions:
        if any(check.follows for check in question.checks):
            followed.append(question.name)
    return followed


def _messages(result: Result) -> str:
    failed = [check for check in result.checks if check.outcome is not Outcome.PASSED]
    return "\n".join(f"{check.problem} {check.hint}" for check in failed)


def _listed(questions: Iterable[str]) -> str:
    return ", ".join(questions) or "nothing"
