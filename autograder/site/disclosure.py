"""What a student is shown of one attempt. Pages and the API get this, and never the result itself."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from autograder.gradebook.attempts import Attempt, read_notebook
from autograder.gradebook.grades import grades_of
from autograder.gradebook.results import StoredResult, figures_of, last_stored
from autograder.gradebook.rubrics import read_rubrics
from autograder.records import GRADED, CellProblem, CheckResult, Outcome, Preview, Result
from autograder.site.own_work import OwnWork


@dataclass(frozen=True)
class CellRun:
    number: int
    first_line: str
    problem: CellProblem | None
    ran_for_them: bool
    """By the outputs that they saved."""


class Run:
    """What the grader saw, with no trace of a hidden check. What is costly is read only if it is shown."""

    def __init__(self, own: OwnWork, attempt: Attempt, stored: StoredResult, preview: Preview) -> None:
        self._own = own
        self._attempt = attempt
        self._result_number = stored.number
        self._figures = preview.figures
        self.problems = {problem.witness or problem.cell: problem for problem in preview.problems}
        """By the cell that failed, which need not be the one with the line at fault."""
        self.checks = [_without_our_fault(check) for check in preview.checks]
        self.notes = preview.notes
        states = {answer.question: answer.state for answer in stored.result.written}
        questions = own.book.course.exercises[str(attempt.exercise)].written
        self.written = {question.title: states.get(question.name, "not-located") for question in questions}

    @property
    def failed_checks(self) -> list[CheckResult]:
        return [check for check in self.checks if check.outcome is not Outcome.PASSED]

    @property
    def missing_written(self) -> list[str]:
        return [title for title, state in self.written.items() if state != "answered"]

    @cached_property
    def cells(self) -> list[CellRun]:
        run = self._own.record.run_of(self._attempt)
        assert run
        cells = []
        for number, cell in enumerate(read_notebook(self._own.book, run[1]).cells, 1):
            if number in self.problems or (cell.kind == "code" and cell.source.strip()):
                first_line = cell.source.strip().partition("\n")[0][:80]
                ran_for_them = number in self._attempt.ran_cleanly
                cells.append(CellRun(number, first_line, self.problems.get(number), ran_for_them))
        return cells

    @cached_property
    def figures(self) -> dict[str, bytes]:
        # A regrade may just have replaced the result, and its figures with it.
        stored = figures_of(self._own.book, self._result_number)
        pictures = {name: png or stored.get(name) for name, png in self._figures.items()}
        return {name: png for name, png in pictures.items() if png}


@dataclass(frozen=True)
class MarkedQuestion:
    title: str
    checks: list[CheckResult]
    unjudged: float
    """The points of the checks that are left out until the return."""

    @property
    def score(self) -> float:
        return sum(check.score for check in self.checks)

    @property
    def points(self) -> float:
        return sum(check.points for check in self.checks)


@dataclass(frozen=True)
class Tries:
    used: int
    allowed: int


@dataclass(frozen=True)
class Shown:
    attempt: Attempt
    state: Literal["unreadable", "not-run", "our-fault", "ran"]
    run: Run | None = None
    marks: list[MarkedQuestion] = field(default_factory=list)
    score: float | None = None
    """Automatic points, out of those of `marks`."""

    @property
    def out_of(self) -> float | None:
        return sum(question.points for question in self.marks) if self.marks else None

    @property
    def unjudged(self) -> float:
        return sum(question.unjudged for question in self.marks)


def show(own: OwnWork, attempt: Attempt) -> Shown:
    run = own.record.run_of(attempt)
    if not run:
        return Shown(attempt, "unreadable")
    slug = run[0]
    stored = last_stored(own.book, run)
    if not stored or not own.has_opened(slug):
        return Shown(attempt, "not-run")
    result = stored.result
    preview = result.preview
    shown = Shown(attempt, "ran", Run(own, attempt, stored, preview) if preview else None)
    is_returned = slug in own.returned
    if result.status != GRADED:
        # That a hidden check broke is a trace of it, so it is told only where a score would have been.
        tries = tries_at(own, slug)
        would_score = is_returned or (tries is not None and tries.used < tries.allowed)
        return replace(shown, state="our-fault") if would_score or not preview else shown
    if not is_returned and attempt.digest not in own.notebooks_with_hints(slug):
        return shown
    marks = _marks(result, is_returned)
    score: float | None = sum(question.score for question in marks)
    if is_returned and own.counts(attempt):
        score = grades_of(own.standing, read_rubrics(own.book), [slug])[slug].auto
    if score is None:  # The checks were edited, and it waits to be run again.
        return replace(shown, state="not-run")
    return replace(shown, marks=marks, score=score)


def tries_at(own: OwnWork, slug: str) -> Tries | None:
    """None where no hints are given, or no longer."""
    assignment = own.book.course.assignment_of(slug)
    if assignment.feedback != "hints" or slug in own.returned:
        return None
    return Tries(min(len(own.notebooks_with_hints(slug)), assignment.tries), assignment.tries)


def _marks(result: Result, is_returned: bool) -> list[MarkedQuestion]:
    marks = []
    for question in result.questions:
        checks = [check for check in question.checks if check.hidden]
        judged = [check for check in checks if is_returned or not check.rests_on_a_choice]
        unjudged = sum(check.points for check in checks if check not in judged)
        if not is_returned:
            judged = [_without_its_claim(check) for check in judged]
        marks.append(MarkedQuestion(question.title, judged, unjudged))
    return marks


def _without_its_claim(check: CheckResult) -> CheckResult:
    """An answer with no value is not known to be a choice, and its check's label may name the option."""
    if check.outcome not in (Outcome.NOT_ATTEMPTED, Outcome.BLOCKED):
        return check
    return check.model_copy(update={"label": "This could not be checked."})


def _without_our_fault(check: CheckResult) -> CheckResult:
    if check.outcome is not Outcome.GRADER_ERROR:
        return check
    return check.model_copy(update={"problem": "Our check broke. That is not your doing.", "hint": ""})
