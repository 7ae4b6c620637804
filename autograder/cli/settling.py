"""Commands about files: listing those that are held, settling them, and saying when they came."""

import shlex
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from autograder.cli.changing import (
    STUDENT_HELP,
    AssignmentName,
    Reason,
    StudentName,
    Undo,
    changing,
    deciding_for,
    show_grades,
)
from autograder.cli.common import CourseOption, Folder, app, open_course, say
from autograder.errors import UserError

if TYPE_CHECKING:
    from autograder.gradebook import Gradebook
    from autograder.gradebook.attempts import Attempt
    from autograder.gradebook.choices import OpenHold
    from autograder.gradebook.settling import Choice
    from autograder.gradebook.students import Student

SomeStudent = Annotated[str | None, typer.Argument(metavar="[STUDENT]", help=STUDENT_HELP)]
SomeExercise = Annotated[str | None, typer.Argument(metavar="[EXERCISE]", help="An exercise or assignment.")]
Everyone = Annotated[bool, typer.Option("--all", help="Every student's holds, in place of one's.")]
OnlyAssignment = Annotated[
    str | None, typer.Option("--assignment", metavar="NAME", help="Only holds on this.")
]
OnlyCause = Annotated[str | None, typer.Option("--cause", help="Only holds with this cause.")]
OnlyFile = Annotated[str | None, typer.Option("--file", help="Only this file, as files.csv lists it.")]


@app.command()
def held(
    folder: Folder,
    student: SomeStudent = None,
    assignment: OnlyAssignment = None,
    cause: OnlyCause = None,
    course: CourseOption = None,
) -> None:
    """List the files that wait for your decision, with what each choice would score."""
    from autograder.gradebook import open_gradebook
    from autograder.gradebook.choices import all_open_holds
    from autograder.gradebook.finding import find_student

    with open_gradebook(folder, open_course(course)) as book:
        holds = all_open_holds(book, _choice(book, assignment, None, cause))
        if student:
            person = find_student(book, student).person
            holds = [each for each in holds if each.student.person == person]
    for each in holds:
        say(*_describe(each, holds, folder, course), "")
    say(f"Held: {len(holds)}." if holds else "Nothing is held.")


@app.command()
def accept(
    folder: Folder,
    student: SomeStudent = None,
    exercise: SomeExercise = None,
    file: OnlyFile = None,
    everyone: Everyone = False,
    assignment: OnlyAssignment = None,
    cause: OnlyCause = None,
    time: Annotated[str | None, typer.Option(help='When it came, like "2027-03-15 10:00".')] = None,
    on_time: Annotated[bool, typer.Option("--on-time", help="Count it as on time.")] = False,
    reason: Reason = None,
    undo: Undo = False,
    course: CourseOption = None,
) -> None:
    """Let held files count. With --file, also one that was passed over."""
    from autograder.gradebook import settling
    from autograder.gradebook.decisions import HandInTime
    from autograder.platforms.times import typed_time

    if time and on_time:
        raise UserError("Give either --time or --on-time.")
    when = HandInTime(time=typed_time(time)) if time else None
    if on_time:
        when = settling.ON_TIME
    with changing(folder, course) as book:
        choice = _choice(book, exercise or assignment, file, cause)
        students = _students(book, student, everyone and not undo, choice)
        if undo:
            _settle(book, students, "No longer accepted:", partial(settling.retract, book, choice=choice))
        else:
            action = partial(settling.accept, book, choice=choice, time=when, reason=reason)
            _settle(book, students, "Accepted", action, go_on=everyone)


@app.command()
def dismiss(
    folder: Folder,
    student: SomeStudent = None,
    exercise: SomeExercise = None,
    file: OnlyFile = None,
    everyone: Everyone = False,
    assignment: OnlyAssignment = None,
    cause: OnlyCause = None,
    reason: Reason = None,
    undo: Undo = False,
    course: CourseOption = None,
) -> None:
    """Set held files aside. Where none is held, the file that counts: an earlier one then does."""
    from autograder.gradebook import settling

    with changing(folder, course) as book:
        choice = _choice(book, exercise or assignment, file, cause)
        students = _students(book, student, everyone and not undo, choice)
        if undo:
            _settle(book, students, "Restored", partial(settling.restore, book, choice=choice))
        else:
            dismissal = settling.dismiss_held if everyone else settling.dismiss
            action = partial(dismissal, book, choice=choice, reason=reason)
            _settle(book, students, "Set aside", action, go_on=everyone)


@app.command("time")
def time_command(
    folder: Folder,
    student: StudentName,
    assignment: AssignmentName,
    time: Annotated[str | None, typer.Argument(help='On its clocks, like "2027-03-15 10:00".')] = None,
    reason: Reason = None,
    undo: Undo = False,
    course: CourseOption = None,
) -> None:
    """Say when a student handed in, where the download does not say or is wrong."""
    from autograder.gradebook.decisions import HandInTime
    from autograder.gradebook.timing import set_time
    from autograder.platforms.times import typed_time

    if undo == (time is not None):
        raise UserError("Give either the time or --undo.")
    when = HandInTime(time=typed_time(time), reason=reason) if time else None
    with deciding_for(folder, course, student) as (book, found):
        set_time(book, found.key, assignment, when)


@app.command()
def times(
    folder: Folder,
    assignment: AssignmentName,
    file: Annotated[Path, typer.Argument(help="A table with the column Time, and one such as Name or ID.")],
    course: CourseOption = None,
) -> None:
    """Say when many students handed in."""
    from autograder.gradebook.importing import import_times

    with changing(folder, course) as book:
        timed, not_used = import_times(book, assignment, file)
        show_grades(book, timed, book.course.select([assignment]))
        say(*(f"Not used for {student.label}: {why}" for student, why in not_used.items()))


def _choice(book: "Gradebook", name: str | None, file: str | None, cause: str | None) -> "Choice":
    from autograder.gradebook.holds import Cause
    from autograder.gradebook.settling import Choice

    if name:
        book.course.select([name])
    if cause and cause not in list(Cause):
        raise UserError(f"There is no cause {cause!r}. There are: {', '.join(Cause)}.")
    return Choice(name or None, file, Cause(cause) if cause else None)


def _students(book: "Gradebook", name: str | None, everyone: bool, choice: "Choice") -> list["Student"]:
    from autograder.gradebook.choices import all_open_holds
    from autograder.gradebook.finding import find_student

    if everyone == bool(name):
        raise UserError("Name either a student or --all. Taking a decision back needs a student.")
    if name:
        return [find_student(book, name)]
    by_person = {each.student.person: each.student for each in all_open_holds(book, choice)}
    return list(by_person.values())


def _settle(
    book: "Gradebook",
    students: list["Student"],
    verb: str,
    settle: Callable[[str], list["Attempt"]],
    go_on: bool = False,
) -> None:
    """With `go_on`, what cannot be settled for one student stays held, and the others go ahead."""
    settled = []
    for student in students:
        try:
            attempts = settle(student.key)
        except UserError as error:
            if not go_on:
                raise
            say(f"Still held for {student.label}: {error}")
            continue
        say(*(f"{verb} {attempt.file} of {student.label}." for attempt in attempts))
        if attempts:
            settled.append(student)
    if not settled:
        say("Nothing was changed: `dimred held` lists what is open, and `dimred time` corrects a time.")
    show_grades(book, settled)


def _describe(held: "OpenHold", holds: list["OpenHold"], folder: Path, course: Path | None) -> list[str]:
    attempt = held.hold.attempt
    words = [str(folder), held.student.key, *filter(None, [attempt.exercise])]
    # Its key stands for a file whose name the student has in two folders.
    alike = [
        each for each in holds if each.student == held.student and each.hold.attempt.file == attempt.file
    ]
    words += ["--file", attempt.file if len(alike) == 1 else attempt.key]
    if course:
        words += ["--course", str(course)]
    command = shlex.join(words)
    lines = [
        f"{held.student.label}, {attempt.exercise or 'unknown exercise'}: {attempt.file}",
        f"  In {attempt.source}",
        f"  {', '.join(held.hold.causes)}: {held.hold.explanation}",
    ]
    if held.failures:
        lines += (f"  {failure.summary}" for failure in held.failures)
        lines += [
            "  Mend: change the first of these lines, and run it again",
            f"    dimred mend {command} --to 'CODE'",
        ]
    if held.if_accepted:
        time = ' --time "YYYY-MM-DD HH:MM"' if held.needs_time else ""
        lines += [f"  Accept: {held.if_accepted}", f"    dimred accept {command}{time}"]
    instead = f", for {held.then_counts}" if held.then_counts else ""
    return [*lines, f"  Dismiss: {held.if_dismissed}{instead}", f"    dimred dismiss {command}"]
