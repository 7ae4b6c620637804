"""Commands that record and list an instructor's decisions."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from autograder.cli.common import CourseOption, Folder, app, open_course, say
from autograder.errors import UserError

if TYPE_CHECKING:
    from autograder.gradebook import Gradebook

Student = Annotated[str, typer.Argument(help="As in grades.csv, or their full name or platform id.")]
Reason = Annotated[str, typer.Option(help="Why. It is kept in the history.")]
Undo = Annotated[bool, typer.Option("--undo", help="Take the decision back.")]


@app.command()
def override(
    folder: Folder,
    student: Student,
    exercise: str,
    points: Annotated[float | None, typer.Argument(help="The automatic score to give.")] = None,
    question: Annotated[str, typer.Option(help="As in questions.csv. Default: the whole exercise.")] = "",
    reason: Annotated[str, typer.Option(help="Why. The student sees it.")] = "",
    undo: Undo = False,
    course: CourseOption = None,
) -> None:
    """Set an automatic score yourself, also where there is none."""
    from autograder.gradebook import decide
    from autograder.gradebook.history import Subject

    if undo == (points is not None):
        raise UserError("Give either the points or --undo.")
    with _changing(folder, course, student) as (book, student):
        decide.override(book, Subject(student, exercise, question), points, reason)


@app.command()
def extend(
    folder: Folder,
    student: Student,
    assignment: Annotated[str, typer.Argument(help="An assignment or one exercise.")],
    until: Annotated[str | None, typer.Argument(help='On its clocks, like "2027-03-15 23:59".')] = None,
    reason: Reason = "",
    in_advance: Annotated[bool, typer.Option("--in-advance", help="They have no work in DIR yet.")] = False,
    undo: Undo = False,
    course: CourseOption = None,
) -> None:
    """Give a student a later deadline. Nothing is run again."""
    from autograder.gradebook import decide

    if undo == (until is not None):
        raise UserError("Give either the new deadline or --undo.")
    with _changing(folder, course, student, in_advance) as (book, student):
        decide.extend(book, student, assignment, until, reason, in_advance=in_advance)
        say(f"{student} has until {until or 'the deadline'} for {assignment}.")


@app.command()
def dismiss(
    folder: Folder,
    student: Student,
    exercise: Annotated[str, typer.Argument(help="Leave out for a file of no known exercise.")] = "",
    reason: Reason = "",
    undo: Undo = False,
    course: CourseOption = None,
) -> None:
    """Set a student's file aside, so that their earlier attempt counts, or none."""
    from autograder.gradebook import decide

    with _changing(folder, course, student) as (book, student):
        if undo:
            decide.restore(book, student, exercise)
        else:
            say(f"Set aside {decide.dismiss(book, student, exercise, reason)}.")


@app.command()
def history(
    folder: Folder,
    student: Annotated[str | None, typer.Argument(help="Default: everyone.")] = None,
    course: CourseOption = None,
) -> None:
    """List who changed what, and when."""
    from autograder.gradebook import open_gradebook
    from autograder.gradebook.decide import find_student
    from autograder.gradebook.history import entries

    with open_gradebook(folder, open_course(course)) as book:
        for entry in entries(book, book.student(find_student(book, student)).key if student else None):
            subject = " ".join(filter(None, (entry.student, entry.exercise, entry.part)))
            say(f"{entry.time}  {entry.who}  {entry.kind}  {subject}: {entry.summary}")


@contextmanager
def _changing(
    folder: Path, course: Path | None, student: str, in_advance: bool = False
) -> Iterator[tuple["Gradebook", str]]:
    """Open the gradebook for a decision, then refresh its views and show where the student stands."""
    from autograder.gradebook import open_gradebook
    from autograder.gradebook.decide import find_student
    from autograder.gradebook.grades import UNGRADED, read_rubrics, student_grades
    from autograder.report import publish

    with open_gradebook(folder, open_course(course), create=in_advance) as book:
        student = student if in_advance else find_student(book, student)
        yield book, student
        publish(book)
        if not book.attempts(student):
            return
        for each in student_grades(book, book.student(student), read_rubrics(book)).values():
            score = (
                each.status if each.auto is None else f"{each.auto:g} of {each.auto_max:g} automatic points"
            )
            late = f", {each.late_percent:g}% off for lateness" if each.late_percent else ""
            advice = f": run `dimred grade --out {folder}`" if each.status == UNGRADED else ""
            say(f"{each.exercise or 'unknown exercise'}: {score}{late}{advice}")
