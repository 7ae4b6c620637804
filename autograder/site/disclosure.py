"""What a student is shown of one attempt. Pages and the API get this, and never the result itself."""

from dataclasses import dataclass, field, replace
from typing import Literal

from autograder.batch import SITE
from autograder.gradebook.attempts import Attempt, read_notebook
from autograder.gradebook.grades import grades_of
from autograder.gradebook.results import StoredResult, figures_of, last_stored
from autograder.gradebook.rubrics import read_rubrics
from autograder.gradebook.tries import notebooks_with_hints
from autograder.records import GRADED, CellProblem, CheckResult, Notebook, Outcome, Preview, Result
from autograder.site.own_work import OwnWork


@dataclass(frozen=True)
class CellRun:
    number: int
    first_line: str
    problem: CellProblem | None
    ran_for_them: bool
    """By the outputs that they saved."""


@dataclass(frozen=True)
class Run:
    """What the grader saw. It holds no trace of a hidden check."""

    cells: list[CellRun]
    checks: tuple[CheckResult, ...]
    written: dict[str, str]
    """The state of each answer, by its question's title."""
    notes: tuple[str, ...]
    figures: dict[str, bytes]

    @property
    def failed_cells(self) -> list[CellRun]:
        return [cell for cell in self.cells if cell.problem]

    @property
    def failed_checks(self) -> list[CheckResult]:
        return [check for check in self.checks if check.outcome is not Outcome.PASSED]

    @property
    def missing_written(self) -> list[str]:
        return [title for title, state in self.written.items() if state != "answered"]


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
    shown = Shown(attempt, "ran", _run(own, attempt, stored, preview) if preview else None)
    is_returned = slug in own.returned
    if result.status != GRADED:
        # That a hidden check broke is a trace of it, so it is told only where a score would have been.
        tries = tries_at(own, slug)
        would_score = is_returned or (tries is not None and tries.used < tries.allowed)
        return replace(shown, state="our-fault") if would_score or not preview else shown
    if not is_returned and attempt.digest not in _with_hints(own, slug):
        return shown
    marks = _marks(result, with_choices=is_returned)
    score: float | None = sum(question.score for question in marks)
    if is_returned and own.counts(attempt):
        score = grades_of(own.standing, read_rubrics(own.book), [slug])[slug].auto
    return replace(shown, marks=marks, score=score)


def tries_at(own: OwnWork, slug: str) -> Tries | None:
    """None where no hints are given, or no longer."""
    assignment = own.book.course.assignment_of(slug)
    if assignment.feedback != "hints" or slug in own.returned:
        return None
    return Tries(min(len(_with_hints(own, slug)), assignment.tries), assignment.tries)


def _with_hints(own: OwnWork, slug: str) -> set[str | None]:
    if own.book.course.assignment_of(slug).feedback != "hints":
        return set()
    attempts = [each for each in own.record.attempts_at(slug) if each.origin.platform == SITE]
    return notebooks_with_hints(own.book, own.record, attempts)


def _marks(result: Result, with_choices: bool) -> list[MarkedQuestion]:
    marks = []
    for question in result.questions:
        checks = [check for check in question.checks if check.hidden]
        judged = [check for check in checks if with_choices or not check.rests_on_a_choice]
        unjudged = sum(check.points for check in checks if check not in judged)
        marks.append(MarkedQuestion(question.title, judged, unjudged))
    return marks


def _run(own: OwnWork, attempt: Attempt, stored: StoredResult, preview: Preview) -> Run:
    run = own.record.run_of(attempt)
    assert run
    slug, digest = run
    states = {answer.question: answer.state for answer in stored.result.written}
    questions = own.book.course.exercises[slug].written
    stored_figures = figures_of(own.book, stored.number)
    return Run(
        cells=_cells(read_notebook(own.book, digest), preview, attempt),
        checks=tuple(map(_without_our_fault, preview.checks)),
        written={question.title: states.get(question.name, "not-located") for question in questions},
        notes=preview.notes,
        figures={name: png or stored_figures[name] for name, png in preview.figures.items()},
    )


def _cells(notebook: Notebook, preview: Preview, attempt: Attempt) -> list[CellRun]:
    problems = {problem.witness or problem.cell: problem for problem in preview.problems}
    cells = []
    for number, cell in enumerate(notebook.cells, 1):
        if number in problems or (cell.kind == "code" and cell.source.strip()):
            first_line = cell.source.strip().partition("\n")[0][:80]
            cells.append(CellRun(number, first_line, problems.get(number), number in attempt.ran_cleanly))
    return cells


def _without_our_fault(check: CheckResult) -> CheckResult:
    if check.outcome is not Outcome.GRADER_ERROR:
        return check
    return check.model_copy(update={"problem": "Our check broke. That is not your doing.", "hint": ""})
