"""One author's work on one exercise: its cells, where each stands, and what it got wrong."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum

from autograder.course.bindings import bound_names
from autograder.course.exercise import STAMP, Exercise
from autograder.course.master import SOLUTION_MARK
from autograder.gradebook import Gradebook
from autograder.gradebook.attempts import read_notebook
from autograder.gradebook.authorship import Authorship
from autograder.gradebook.results import stored_result
from autograder.judge.sections import HEADING, our_headings
from autograder.records import Cell, Notebook, Outcome, Result

SOLUTION = "solution"


class Role(Enum):
    """Whose a work is."""

    STUDENT = "a classmate's"
    EARLIER_STUDENT = "an earlier term's"
    SOLUTION = "the solution"


@dataclass(frozen=True, eq=False)
class PlacedCell:
    cell: Cell
    place: str
    """Where to find it, such as `hw.ipynb, cell 7`."""
    heading: str | None = None
    """The nearest of the handout's headings above it."""
    mistakes: frozenset[str] = frozenset()
    """Those that grading found in it, or in its question."""


@dataclass(frozen=True, eq=False)
class Work:
    role: Role
    key: str
    """As in `similarity.csv`."""
    label: str
    cells: list[PlacedCell]
    authors: tuple[str, ...] = ()
    """The keys of this term's students whose work it is: several for a group."""

    @property
    def has_solution_marks(self) -> bool:
        return any(SOLUTION_MARK.search(placed.cell.source) for placed in self.cells)


def solution_work(exercise: Exercise, notebook: Notebook) -> Work:
    cells = placed_cells(exercise, notebook, f"{exercise.slug}.ipynb", None)
    return Work(Role.SOLUTION, SOLUTION, "the staff solution", list(cells))


def student_work(book: Gradebook, exercise: Exercise, authorship: Authorship) -> Work:
    cells = _cells_of(book, exercise, authorship)
    authors = tuple(student.key for student in authorship.authors)
    return Work(Role.STUDENT, authorship.key, authorship.label, cells, authors)


def earlier_work(book: Gradebook, exercise: Exercise, authorship: Authorship, term: str) -> Work:
    cells = _cells_of(book, exercise, authorship)
    return Work(Role.EARLIER_STUDENT, f"{term}/{authorship.key}", f"{authorship.label}, in {term}", cells)


def _cells_of(book: Gradebook, exercise: Exercise, authorship: Authorship) -> list[PlacedCell]:
    cells: list[PlacedCell] = []
    for run, file in authorship.files.items():
        _, notebook_digest = run
        stored = stored_result(book, run)
        result = stored.result if stored else None
        cells += placed_cells(exercise, read_notebook(book, notebook_digest), file, result)
    return cells


def placed_cells(
    exercise: Exercise, notebook: Notebook, file: str, result: Result | None
) -> Iterator[PlacedCell]:
    headings = our_headings(exercise)
    heading = None
    for number, cell in enumerate(notebook.cells, 1):
        title = HEADING.fullmatch(cell.source[:200].partition("\n")[0].strip())
        if cell.kind == "markdown" and title and title[1] in headings:
            heading = title[1]
        # The set-up cell names the course, and differs from release to release.
        if STAMP.match(cell.source):
            continue
        mistakes: frozenset[str] = frozenset()
        if result and cell.kind == "code":
            mistakes = frozenset([*_errors(result, number), *_wrong_answers(exercise, result, cell, heading)])
        yield PlacedCell(cell, f"{file}, cell {number}", heading, mistakes)
    for name, source in notebook.modules.items():
        yield PlacedCell(Cell(kind="code", source=source), name)


def _errors(result: Result, cell_number: int) -> Iterator[str]:
    for problem in result.problems:
        if problem.cell == cell_number and problem.kind == "error":
            yield problem.message


def _wrong_answers(exercise: Exercise, result: Result, cell: Cell, heading: str | None) -> Iterator[str]:
    answers = {question.name: question.answers for question in exercise.questions}
    for question in result.questions:
        wrong = [check for check in question.checks if check.outcome is Outcome.WRONG]
        if not wrong:
            continue
        names = answers.get(question.name, ())
        if question.title != heading and not bound_names([cell.source], names):
            continue
        for check in wrong:
            # Only a known mistake is told in the same words to everyone who made it.
            yield check.problem if check.recognised else f"Fails the check: {check.label}"
