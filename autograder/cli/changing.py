"""What the commands that record a decision share."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from autograder.cli.common import open_course, say

if TYPE_CHECKING:
    from autograder.gradebook import Gradebook
    from autograder.gradebook.students import Student

STUDENT_HELP = "As in grades.csv, or their full name or an id."
StudentName = Annotated[str, typer.Argument(metavar="STUDENT", help=STUDENT_HELP)]
AssignmentName = Annotated[str, typer.Argument(metavar="ASSIGNMENT", help="An assignment or one exercise.")]
Reason = Annotated[str | None, typer.Option(help="Why. It is kept in the history.")]
Undo = Annotated[bool, typer.Option("--undo", help="Take the decision back.")]


@contextmanager
def changing(folder: Path, course: Path | None, create: bool = False) -> Iterator["Gradebook"]:
    """Open the gradebook for a decision, and refresh its views afterwards."""
    from autograder.gradebook import open_gradebook
    from autograder.report import publish

    with open_gradebook(folder, open_course(course), create=create) as book:
        yield book
        publish(book)


@contextmanager
def deciding_for(folder: Path, course: Path | None, name: str) -> Iterator[tuple["Gradebook", "Student"]]:
    """The same for one student, and show where they then stand."""
    from autograder.gradebook.finding import find_student

    with changing(folder, course) as book:
        student = find_student(book, name)
        yield book, student
        show_grades(book, [student])


def show_grades(book: "Gradebook", students: Iterable["Student"], slugs: list[str] | None = None) -> None:
    from autograder.gradebook.choices import describe_score
    from autograder.gradebook.grades import UNGRADED, grades_of
    from autograder.gradebook.record import load_record
    from autograder.gradebook.rubrics import read_rubrics
    from autograder.gradebook.standing import standing_of
    from autograder.gradebook.students import ClassList

    class_list = ClassList(book)
    rubrics = read_rubrics(book)
    for student in students:
        standing = standing_of(load_record(book, class_list, student))
        for slug, grade in grades_of(standing, rubrics, slugs).items():
            advice = f": run `dimred grade --out {book.folder}`" if grade.status == UNGRADED else ""
            say(f"{student.label}, {slug or 'unknown exercise'}: {describe_score(grade)}{advice}")
        for hold in standing.holds:
            say(f"{student.label}: {hold.attempt.file} is still held.")
