"""Work that ran for its student and fails here, and mending the line at which it does."""

from autograder.errors import UserError
from autograder.gradebook.attempts import Attempt, add_notebook, read_notebook
from autograder.gradebook.database import Gradebook
from autograder.gradebook.decisions import Edit, Mend, Override
from autograder.gradebook.history import Subject, record
from autograder.gradebook.record import StudentRecord
from autograder.records import Cell, CellProblem


def failures_only_here(known: StudentRecord, attempt: Attempt) -> list[CellProblem]:
    """Those that cost points, in cells that the saved notebook shows to have run cleanly."""
    ran_cleanly: set[int] = set()
    for copy in known.attempts_at(attempt.exercise):
        if copy.digest == attempt.digest:
            ran_cleanly.update(copy.ran_cleanly)
    stored = known.result_of(attempt)
    if not ran_cleanly or not stored or not stored.has_costly_problems:
        return []
    override = known.decisions.get(Override, attempt.exercise)
    if override and override.notebook == attempt.content:
        return []
    return [each for each in stored.result.problems if each.cost_points and each.witness in ran_cleanly]


def mend_line(
    book: Gradebook,
    known: StudentRecord,
    attempt: Attempt,
    place: tuple[int, int],
    text: str,
    reason: str | None = None,
    who: str | None = None,
) -> Edit:
    """Put the text in place of a cell's line, with its indent. The notebook must then be graded."""
    run = known.run_of(attempt)
    assert run
    notebook = read_notebook(book, run[1])
    number, line = place
    if not 0 < number <= len(notebook.cells) or notebook.cells[number - 1].kind != "code":
        raise UserError(f"Cell {number} of {attempt.file} is no code cell. Text cells count too.")
    lines = notebook.cells[number - 1].source.split("\n")
    if not 0 < line <= len(lines):
        raise UserError(f"Cell {number} of {attempt.file} has {len(lines)} lines.")
    if "\n" in text:
        raise UserError(
            "Give one line, with `;` between statements, so that the other lines keep their numbers."
        )
    old = lines[line - 1]
    edit = Edit(cell=number, line=line, old=old.strip(), new=text.strip())
    if edit.old == edit.new:
        return edit
    lines[line - 1] = old.removesuffix(old.lstrip()) + edit.new
    cells = list(notebook.cells)
    cells[number - 1] = Cell(kind="code", source="\n".join(lines))
    mended = notebook.model_copy(update={"cells": tuple(cells)})
    add_notebook(book, mended.digest, mended)
    earlier = known.mend_of(attempt)
    edits = (*earlier.edits, edit) if earlier else (edit,)
    mend = Mend(edits=edits, notebook=mended.digest, reason=reason)
    record(book, known.decisions, Mend, mend_subject(attempt), mend, who)
    return edit


def mend_subject(attempt: Attempt) -> Subject:
    """Under the very notebook, since a copy with other blank cells numbers them otherwise."""
    return Subject(attempt.student, attempt.exercise, attempt.digest)
