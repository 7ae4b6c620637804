"""What passes between the steps. Every report, page and export is a rendering of these."""

import math
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict

from autograder.files import digest

GRADED = "graded"
GRADER_ERROR = "grader-error"


class Record(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", ser_json_bytes="base64", val_json_bytes="base64", defer_build=True
    )


@dataclass(frozen=True)
class Options:
    """Where and how notebooks are run."""

    jobs: int | None = None
    remember_fits: bool = True
    scheduler: str | None = None
    sandboxed: bool = True
    secrets: tuple[Path, ...] = ()
    """Folders to keep from students even where they lie among the libraries."""
    user: int | None = None
    """For root on a host that cannot confine: the user id that student code runs as."""
    libraries: Path | None = None
    """Where other library sets are installed. By default in the cache."""
    deadline: float = math.inf
    """For a host with a timeout of its own: the `time.monotonic()` by which all must be done."""
    niceness: int = 0
    """How far local workers give way to other processes, such as a server that people wait for."""


class Cell(Record):
    kind: Literal["code", "markdown", "raw"]
    source: str


class Notebook(Record):
    """All of a submission that can affect its grade. Saved outputs and metadata are not kept."""

    cells: tuple[Cell, ...]
    modules: dict[str, str] = {}
    """The student's own `.py` files, by path relative to the notebook."""

    @property
    def digest(self) -> str:
        """Finds the notebook and its result, whose cell numbers count blank cells too."""
        return digest(self.model_dump_json())

    @property
    def content(self) -> str:
        """The same for two notebooks that differ only in blank cells, and so are the same work."""
        filled = tuple(cell for cell in self.cells if cell.source.strip())
        return Notebook(cells=filled, modules=self.modules).digest


class Origin(Record):
    """What the platform says of a hand-in. A plain folder says nothing but the name."""

    platform: str | None = None
    name: str | None = None
    ids: dict[str, str] = {}
    """Whatever the platform needs to take a grade or a feedback file back."""
    time: datetime | None = None
    """Without a zone where the platform gives none; the course's zone then applies."""
    unread_time: str | None = None
    """The platform's words for a time that could not be read."""
    late: bool | None = None
    """The platform's own word, for downloads that carry no time."""
    serial: int | None = None
    """A number that the platform gives each upload in turn, which orders those that carry no time."""
    draft: bool = False
    newer_hand_in: datetime | None = None
    """When the student handed in again, if the platform knows of work that was not downloaded."""

    @property
    def identity(self) -> "Origin":
        """Only what it says of the student."""
        ids = {kind: value for kind, value in self.ids.items() if kind != "upload"}
        return Origin(platform=self.platform, name=self.name, ids=ids)


class Refusal(Record):
    """Why a file cannot be graded."""

    status: str
    """The cause in a word or two, such as `empty-file`."""
    detail: str
    """A sentence for whoever handed the file in."""


class FileFacts(Record):
    """What reading one file of a hand-in showed."""

    file: str
    exercise: str | None
    refusal: Refusal | None = None
    attempted: int = 0
    """How many questions it attempts."""
    beside_work: bool = False
    """Whether another file of the hand-in is a notebook with answers in it."""
    exercise_unclear: bool = False
    """Whether the notebook could as well be another exercise."""
    ran_cleanly: tuple[int, ...] = ()
    """The cells that, by its saved outputs, ran cleanly for the student. This never earns a point."""
    owner_unclear: bool = False
    """Whether its folder may hold the work of several students."""

    @property
    def blank(self) -> bool:
        """Whether it is an untouched handout."""
        return not self.refusal and not self.attempted


class Submission(Record):
    """One file of a hand-in, with its notebook unless it was refused."""

    facts: FileFacts
    notebook: Notebook | None = None


class Outcome(StrEnum):
    PASSED = "passed"
    WRONG = "wrong"
    NOT_ATTEMPTED = "not-attempted"
    BLOCKED = "blocked"
    TIMED_OUT = "timed-out"
    GRADER_ERROR = "grader-error"


class CheckResult(Record):
    """Every text here is fit for the student, except `problem` after a grader error."""

    name: str
    label: str
    hidden: bool
    points: float
    outcome: Outcome
    problem: str = ""
    hint: str = ""
    recognised: bool = False
    """Whether `problem` names a known mistake, in the same words for everyone who made it."""
    credit: float = 0
    """The share of its points that a wrong answer still earns."""
    follows: tuple[str, ...] = ()
    """For a pass by follow-through: the student's own wrong answers for which it is right."""
    inputs: tuple[str, ...] = ()
    """For a function that failed: the shapes of the hidden inputs that it was tried on, a sentence each."""
    rests_on_a_choice: bool = False
    """Whether its outcome could tell if a choice among a few options is right."""

    @property
    def score(self) -> float:
        return self.points if self.outcome is Outcome.PASSED else self.points * self.credit

    @property
    def follow_through(self) -> str | None:
        """What to tell the student of a pass that rests on an earlier mistake."""
        if not self.follows:
            return None
        names = " and ".join(f"`{name}`" for name in self.follows)
        return f"This is right for your own {names}."


class QuestionResult(Record):
    name: str
    title: str
    reading: str
    checks: tuple[CheckResult, ...]
    cells: tuple[int, ...] = ()
    """The numbers of the cells that hold the student's code for it."""
    own_values: dict[str, str] = {}
    """What the student's answers held before any function was called, in a few characters each."""

    @property
    def score(self) -> float:
        return sum(check.score for check in self.checks)

    @property
    def points(self) -> float:
        return sum(check.points for check in self.checks)


class WrittenAnswer(Record):
    question: str
    text: str
    pictures: tuple[str, ...] = ()
    """Those that were pasted into it, as data addresses. The text names each by its number."""
    state: Literal["answered", "not-attempted", "not-located"]
    """`not-located` goes to a person too, with all the prose that the student added as its text."""


class CodeLine(Record):
    place: str
    """In words: "cell 7, line 2" or "helpers.py, line 3"."""
    source: str


class CellProblem(Record):
    """A statement that failed, or a cell that was not run. Cells count from 1, Markdown included."""

    cell: int
    kind: Literal["error", "timed-out", "crashed", "not-run"]
    message: str
    line: int | None = None
    source_line: str = ""
    heading: str = ""
    """The nearest heading above it, which is easier to find than a cell's number."""
    cost_points: bool = False
    witness: int | None = None
    """The cell whose saved output shows whether the same code worked for the student."""
    questions: tuple[str, ...] = ()
    """Those in which it cost points."""
    called_from: CodeLine | None = None
    """The statement that ran the line, where that is in a function."""
    raised_at: CodeLine | None = None
    """Where the error came up, if that is in a module, or in a function that is not to blame."""
    in_caller: "CellProblem | None" = None
    """The same error at the line that calls the function, if that function passed all of its checks.

    It tells of hidden checks, so it is no part of `summary`, which can be shown before the deadline.
    """

    @property
    def to_fix(self) -> "CellProblem":
        if not self.in_caller:
            return self
        return self.in_caller.model_copy(
            update={"cost_points": self.cost_points, "questions": self.questions}
        )

    @property
    def summary(self) -> str:
        line = f", line {self.line}" if self.line else ""
        source = f" `{self.source_line}`" if self.source_line else ""
        raised = f" (at {self.raised_at.place})" if self.raised_at else ""
        return f"Cell {self.cell}{line}{source}: {self.message}{raised}"


class Usage(Record):
    cell_seconds: float = 0
    """CPU time of the costliest cell; `call_seconds` is that of the costliest call."""
    call_seconds: float = 0
    notebook_seconds: float = 0
    memory_mb: float = 0
    fits_asked: int = 0
    fits_remembered: int = 0


class Preview(Record):
    """What a student may see before the return. It is the same whatever the hidden checks say.

    The rest of a result is not: they decide which reading of an answer counts, with which libraries, and
    which errors are listed.
    """

    checks: tuple[CheckResult, ...] = ()
    """The public ones."""
    problems: tuple[CellProblem, ...] = ()
    """The first of each cell, in order."""
    notes: tuple[str, ...] = ()
    figures: dict[str, bytes | None] = {}
    """None stands for the result's own figure of that name, which is stored once."""


class Result(Record):
    """What grading a notebook gave. It does not depend on who handed the notebook in."""

    exercise: str
    status: str = GRADED
    detail: str = ""
    """For staff only: the cause of a grader error."""
    questions: tuple[QuestionResult, ...] = ()
    written: tuple[WrittenAnswer, ...] = ()
    problems: tuple[CellProblem, ...] = ()
    notes: tuple[str, ...] = ()
    """For the student: what the grader made allowance for."""
    figures: dict[str, bytes] = {}
    """A PNG for each answer that is a figure."""
    usage: Usage = Usage()
    preview: Preview | None = None

    @classmethod
    def grader_error(cls, exercise: str, detail: str) -> Self:
        return cls(exercise=exercise, status=GRADER_ERROR, detail=detail)

    @property
    def checks(self) -> list[CheckResult]:
        return [check for question in self.questions for check in question.checks]

    @property
    def score(self) -> float | None:
        return sum(question.score for question in self.questions) if self.status == GRADED else None
