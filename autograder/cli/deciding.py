"""Commands that record and list an instructor's decisions about students."""

from pathlib import Path
from typing import Annotated

import typer

from autograder.cli.changing import AssignmentName, Reason, StudentName, Undo, changing, deciding_for
from autograder.cli.common import CourseOption, Folder, app, open_course, say
from autograder.errors import UserError


@app.command()
def override(
    folder: Folder,
    student: StudentName,
    exercise: str,
    points: Annotated[float | None, typer.Argument(help="The automatic score to give.")] = None,
    question: Annotated[
        str | None, typer.Option(help="As in questions.csv. Default: the whole exercise.")
    ] = None,
    reason: Annotated[str | None, typer.Option(help="Why. The student sees it.")] = None,
    undo: Undo = False,
    course: CourseOption = None,
) -> None:
    """Set an automatic score yourself, also where there is none."""
    from autograder.gradebook import decide
    from autograder.gradebook.history import Subject

    if undo == (points is not None):
        raise UserError("Give either the points or --undo.")
    with deciding_for(folder, course, student) as (book, found):
        decide.override(book, Subject(found.key, exercise, question), points, reason)


@app.command()
def extend(
    folder: Folder,
    student: StudentName,
    assignment: AssignmentName,
    until: Annotated[str | None, typer.Argument(help='On its clocks, like "2027-03-15 23:59".')] = None,
    reason: Reason = None,
    in_advance: Annotated[bool, typer.Option("--in-advance", help="They are not in DIR yet.")] = False,
    undo: Undo = False,
    course: CourseOption = None,
) -> None:
    """Give a student a later deadline. Nothing is run again."""
    from autograder.cli.changing import show_grades
    from autograder.gradebook import decide
    from autograder.gradebook.finding import Directory

    if undo == (until is not None):
        raise UserError("Give either the new deadline or --undo.")
    with changing(folder, course, create=in_advance) as book:
        directory = Directory(book)
        if in_advance or not directory.called(student):  # It goes to the very key given, or is refused.
            found = directory.class_list.students.get(student)
        else:
            found = directory.find(student)
        decide.extend(book, found.key if found else student, assignment, until, reason, in_advance)
        say(f"{found.label if found else student} has until {until or 'the deadline'} for {assignment}.")
        show_grades(book, filter(None, [found]))


@app.command()
def excuse(
    folder: Folder,
    student: StudentName,
    assignment: AssignmentName,
    reason: Reason = None,
    undo: Undo = False,
    course: CourseOption = None,
) -> None:
    """Take an assignment out of a student's scores, and out of their maximum."""
    from autograder.gradebook import decide

    with deciding_for(folder, course, student) as (book, found):
        decide.excuse(book, found.key, assignment, reason, undo)
        say(f"{found.label} is {'no longer excused' if undo else 'excused'} from {assignment}.")


@app.command("slip-days")
def slip_days(
    folder: Folder,
    student: StudentName,
    days: Annotated[int | None, typer.Argument(min=0, help="For the whole term.")] = None,
    reason: Reason = None,
    undo: Undo = False,
    course: CourseOption = None,
) -> None:
    """Give a student their own budget of free late days, in place of the course's."""
    from autograder.gradebook import decide

    if undo == (days is not None):
        raise UserError("Give either the days or --undo.")
    with deciding_for(folder, course, student) as (book, found):
        decide.set_slip_days(book, found.key, days, reason)
        say(f"Slip days of {found.label} for the term: {book.course.settings.slip_days if undo else days}.")


@app.command()
def groups(
    folder: Folder,
    assignment: AssignmentName,
    file: Annotated[Path, typer.Argument(help="A table with the column Group, and one such as Name or ID.")],
    roster: Annotated[Path | None, typer.Option(help="The class list, if none was given before.")] = None,
    course: CourseOption = None,
) -> None:
    """Say who works together, so that what one hands in counts for all of them."""
    from autograder.gradebook.importing import import_groups
    from autograder.gradebook.rosters import take_roster
    from autograder.platforms import read_roster

    with changing(folder, course, create=bool(roster)) as book:
        if roster:
            take_roster(book, read_roster(roster))
        members: dict[str, list[str]] = {}
        for student, group in import_groups(book, assignment, file).items():
            members.setdefault(group, []).append(student.label)
        say(*(f"{group}: {'; '.join(labels)}" for group, labels in members.items()))


@app.command()
def history(
    folder: Folder,
    student: Annotated[str | None, typer.Argument(help="Default: everyone.")] = None,
    course: CourseOption = None,
) -> None:
    """List who changed what, and when."""
    from autograder.gradebook import open_gradebook
    from autograder.gradebook.finding import Directory
    from autograder.gradebook.history import entries
    from autograder.gradebook.record import record_of
    from autograder.report.history_words import in_words, local_time

    with open_gradebook(folder, open_course(course)) as book:
        directory = Directory(book)
        labels = {key: each.label for key, each in directory.class_list.students.items()}
        listed = record_of(book, directory.find(student).key).history if student else entries(book)
        for entry in listed:
            about = labels.get(entry.student, entry.student) if entry.student else "everyone"
            say(f"{local_time(entry, book.course)}  {entry.who}  for {about}: {in_words(entry, book.course)}")
