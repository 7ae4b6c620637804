"""What a child says of its cells and names. As a student's word, it shapes only feedback and holds."""

from typing import Any, Self

from pydantic import Field, ValidationError

from autograder.records import Record
from autograder.sandbox.protocol import Place
from autograder.sandbox.tracebacks import Step


class Report(Record):
    @classmethod
    def read(cls, value: Any) -> Self | None:
        try:
            return cls.model_validate(value)
        except ValidationError:
            return None


class Failed(Record):
    statement: int
    """Its first line."""
    steps: list[Step] = Field(min_length=1)
    """From the statement to where the error came up, which may be in a function of another cell."""
    module_line: tuple[str, int] | None
    """Where it came up, if that is in a file beside the notebook."""
    message: str
    timed_out: bool
    follows: bool
    """Whether it depends on a statement that failed before."""


class CellReport(Report):
    failures: list[Failed] = []
    unfinished: bool = False
    ready: list[tuple[int, str]] = []
    """Each cell that lacked a name which now exists, with that name."""


class CallError(Report):
    place: Place | None = None
    """The last line of the student's own that it came through."""
    kinds: list[str] = []


class Survey(Report):
    missing: dict[str, str] = {}
    """For each answer that holds nothing, the name that may be a misspelling of it."""
    causes: dict[str, list[Place]] = {}
    """The failed statements that each answer depends on."""
    changed: list[str] = []
    """Functions that are no longer what they were at the end of their question."""
    paths: list[tuple[str, str]] = []
    """Paths of another machine, each with the handout's file that it was taken for."""
