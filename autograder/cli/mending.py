"""`dimred mend`."""

from typing import Annotated

import typer

from autograder.cli.changing import Reason, StudentName, Undo, show_grades
from autograder.cli.common import CourseOption, Folder, app, open_course, say
from autograder.cli.grading import Unsandboxed
from autograder.cli.settling import OnlyFile
from autograder.errors import UserError


@app.command()
def mend(
    folder: Folder,
    student: StudentName,
    exercise: str,
    to: Annotated[str | None, typer.Option(metavar="CODE", help="What the line is to read.")] = None,
    cell: Annotated[int | None, typer.Option(min=1, help="Default: where the hold says.")] = None,
    line: Annotated[int | None, typer.Option(min=1, help="Default: where the hold says.")] = None,
    file: OnlyFile = None,
    reason: Reason = None,
    undo: Undo = False,
    unsandboxed: Unsandboxed = False,
    course: CourseOption = None,
) -> None:
    """Change one line of a student's notebook that fails only here, and grade it again."""
    from autograder.batch import grade
    from autograder.gradebook import open_gradebook, settling
    from autograder.gradebook.finding import find_student
    from autograder.records import Options

    if undo == (to is not None):
        raise UserError("Give either --to or --undo.")
    with open_gradebook(folder, open_course(course)) as book:
        found = find_student(book, student)
        if edit := settling.mend(book, found.key, settling.Choice(exercise, file), to, cell, line, reason):
            say(f"Cell {edit.cell}, line {edit.line}: `{edit.old}` now reads `{edit.new}`.")
        grade([], folder, book.course, Options(sandboxed=not unsandboxed))
        show_grades(book, [found], book.course.select([exercise]))
