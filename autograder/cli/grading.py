"""Commands that grade, mark and decide."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from autograder.cli.common import CourseOption, UnsandboxedOption, app, open_course
from autograder.errors import GraderError, UserError

if TYPE_CHECKING:
    from autograder.course import Course
    from autograder.gradebook import Gradebook
    from autograder.records import Options

Folder = Annotated[Path, typer.Argument(metavar="DIR", help="The folder that `grade --out` wrote.")]
Student = Annotated[str, typer.Argument(help="As in the first column of grades.csv.")]
Out = Annotated[Path, typer.Option("--out", metavar="DIR", help="For the gradebook, grades and feedback.")]
Jobs = Annotated[int | None, typer.Option("--jobs", min=1, help="Notebooks at once. Default: one per core.")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Grade on this Dask scheduler.")]
Reason = Annotated[str, typer.Option(help="Why. It is kept in the history.")]
Undo = Annotated[bool, typer.Option("--undo", help="Take the decision back.")]


@app.command()
def grade(
    out: Out,
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="PATH...", help="Notebooks, folders or downloads. With none, regrade DIR."),
    ] = None,
    jobs: Jobs = None,
    no_cache: Annotated[bool, typer.Option("--no-cache", help="Rerun everything; remember no fit.")] = False,
    scheduler: Scheduler = None,
    unsandboxed: UnsandboxedOption = False,
    roster: Annotated[Path | None, typer.Option(help="A class list, to see who handed in nothing.")] = None,
    course: CourseOption = None,
) -> None:
    """Grade submissions, and write grades and feedback."""
    from autograder.records import Options

    options = Options(jobs=jobs, remember_fits=not no_cache, scheduler=scheduler, sandboxed=not unsandboxed)
    run_batch(paths or [], out, open_course(course), options, roster)


def run_batch(
    paths: Sequence[Path], out: Path, course: "Course", options: "Options", roster: Path | None = None
) -> None:
    """Grade with a progress bar and a closing summary. Faults of our own end in a `GraderError`."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TimeElapsedColumn

    from autograder import batch
    from autograder.batch.summary import describe

    console = Console(stderr=True)
    columns = ("{task.description}", BarColumn(), "{task.fields[count]}", TimeElapsedColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:

        def show(step: str, done: int, total: int | None) -> None:
            if bar.tasks and bar.tasks[0].description != step:
                bar.remove_task(bar.task_ids[0])
            task = bar.task_ids[0] if bar.tasks else bar.add_task(step, total=total, count="")
            bar.update(task, completed=done, count=f"{done}/{total}" if total else "")

        try:
            summary = batch.grade(paths, out, course, options, roster, show)
        except KeyboardInterrupt:
            typer.echo("Stopped. Finished work is saved: run the same command to go on.", err=True)
            raise
    typer.echo(describe(summary, out))
    if faults := summary.overview.faults:
        raise GraderError(
            f"A fault of the grader left {faults} without a score. Put it right and grade again."
        )


@app.command()
def watch(
    drop: Annotated[Path, typer.Argument(help="The folder that submissions arrive in.")],
    out: Out,
    every: Annotated[float, typer.Option(min=0.1, metavar="SECONDS", help="Time between looks.")] = 10,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    unsandboxed: UnsandboxedOption = False,
    course: CourseOption = None,
) -> None:
    """Grade a drop folder as files arrive, until stopped."""
    from autograder.batch import watch as watching
    from autograder.records import Options

    _stop_on_sigterm()
    options = Options(jobs=jobs, scheduler=scheduler, sandboxed=not unsandboxed)
    for line in watching.watch(drop, out, open_course(course).root, options, every):
        typer.echo(line)


@app.command()
def review(
    folder: Folder,
    port: Annotated[int, typer.Option(min=0, max=65535, help="Default: any free port.")] = 0,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
    course: CourseOption = None,
) -> None:
    """Mark written answers and override scores, in a browser."""
    from autograder.review import serve

    def announce(address: str) -> None:
        typer.echo(f"Mark at {address}\nMarks are saved as you make them. Press Ctrl-C when you have done.")
        if browser:
            typer.launch(address)

    _stop_on_sigterm()
    serve(folder, open_course(course), port, announce)
    typer.echo(f"Grades and feedback in {folder} are up to date.")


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
    with _changing(folder, course, student) as book:
        decide.override(book, Subject(student, exercise, question), points, reason)


@app.command()
def extend(
    folder: Folder,
    student: Student,
    assignment: Annotated[str, typer.Argument(help="An assignment or one exercise.")],
    until: Annotated[str, typer.Argument(help='On the assignment\'s clocks, like "2027-03-15 23:59".')],
    reason: Reason = "",
    in_advance: Annotated[bool, typer.Option("--in-advance", help="They have no work in DIR yet.")] = False,
    course: CourseOption = None,
) -> None:
    """Give a student a later deadline. Nothing is run again."""
    from autograder.gradebook import decide

    with _changing(folder, course, student, create=in_advance) as book:
        decide.extend(book, student, assignment, until, reason, in_advance=in_advance)
        typer.echo(f"{student} has until {until} for {assignment}.")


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

    with _changing(folder, course, student) as book:
        if undo:
            decide.restore(book, student, exercise)
        else:
            typer.echo(f"Set aside {decide.dismiss(book, student, exercise, reason)}.")


@app.command()
def history(
    folder: Folder,
    student: Annotated[str | None, typer.Argument(help="Default: everyone.")] = None,
    course: CourseOption = None,
) -> None:
    """List who changed what, and when."""
    from autograder.gradebook import open_gradebook
    from autograder.gradebook.history import entries

    with open_gradebook(folder, open_course(course)) as book:
        for entry in entries(book, book.student(student).key if student else None):
            subject = " ".join(filter(None, (entry.student, entry.exercise, entry.part)))
            typer.echo(f"{entry.time}  {entry.who}  {entry.kind}  {subject}: {entry.summary}")


@contextmanager
def _changing(folder: Path, course: Path | None, student: str, create: bool = False) -> Iterator["Gradebook"]:
    """Open the gradebook for a decision, then refresh its views and show where the student stands."""
    from autograder.gradebook import open_gradebook
    from autograder.gradebook.grades import UNGRADED, read_rubrics, student_grades
    from autograder.report import publish

    with open_gradebook(folder, open_course(course), create) as book:
        yield book
        publish(book)
        if not book.attempts(student):
            return
        for each in student_grades(book, book.student(student), read_rubrics(book)).values():
            score = (
                each.status if each.auto is None else f"{each.auto:g} of {each.auto_max:g} automatic points"
            )
            late = f", {each.late_percent:g}% off for lateness" if each.late_percent else ""
            advice = f": run `dimred grade --out {folder}`" if each.status == UNGRADED else ""
            typer.echo(f"{each.exercise or 'unknown exercise'}: {score}{late}{advice}")


def _stop_on_sigterm() -> None:
    """A service manager's request to stop gets the same tidy ending as Ctrl-C."""
    import signal

    signal.signal(signal.SIGTERM, signal.default_int_handler)
