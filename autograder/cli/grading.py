"""Commands that grade and mark."""

import os
import signal
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from autograder.cli.common import CourseOption, Folder, app, open_course, say
from autograder.errors import GraderError

if TYPE_CHECKING:
    from autograder.course import Course
    from autograder.records import Options

Out = Annotated[Path, typer.Option("--out", metavar="DIR", help="For the gradebook, grades and feedback.")]
Jobs = Annotated[int | None, typer.Option("--jobs", min=1, help="Notebooks at once. Default: one per core.")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Grade on this Dask scheduler.")]
Homework = Annotated[
    list[str] | None,
    typer.Option(
        "--assignment", metavar="NAME", help="The homework that this is for. Anything else is held."
    ),
]
Unsandboxed = Annotated[bool, typer.Option("--unsandboxed", help="Run unconfined. Only for code you trust.")]


@app.command()
def grade(
    out: Out,
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="PATH...", help="Notebooks, folders or downloads. With none, regrade DIR."),
    ] = None,
    assignment: Homework = None,
    jobs: Jobs = None,
    no_cache: Annotated[bool, typer.Option("--no-cache", help="Rerun everything; remember no fit.")] = False,
    scheduler: Scheduler = None,
    unsandboxed: Unsandboxed = False,
    roster: Annotated[
        Path | None, typer.Option(help="A class list, or Moodle's worksheet with its times.")
    ] = None,
    resubmitted: Annotated[
        bool, typer.Option("--resubmitted", help="Known names in this new folder are the same students.")
    ] = False,
    course: CourseOption = None,
) -> None:
    """Grade submissions, and write grades and feedback."""
    from autograder.records import Options

    options = Options(jobs=jobs, remember_fits=not no_cache, scheduler=scheduler, sandboxed=not unsandboxed)
    told = {"roster": roster, "resubmitted": resubmitted, "assignment": assignment or ()}
    run_batch(paths or [], out, open_course(course), options, **told)


def run_batch(paths: Sequence[Path], out: Path, course: "Course", options: "Options", **more: Any) -> None:
    """Grade with a progress bar and a closing summary. Faults of our own end in a `GraderError`."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TimeElapsedColumn

    from autograder import batch
    from autograder.cli.summary import describe

    console = Console(stderr=True)
    columns = ("{task.description}", BarColumn(), "{task.fields[count]}", TimeElapsedColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:

        def show(step: str, done: int, total: int | None) -> None:
            if bar.tasks and bar.tasks[0].description != step:
                bar.remove_task(bar.task_ids[0])
            task = bar.task_ids[0] if bar.tasks else bar.add_task(step, total=total, count="")
            bar.update(task, completed=done, count=f"{done}/{total}" if total else "")

        try:
            summary = batch.grade(paths, out, course, options, progress=show, **more)
        except KeyboardInterrupt:
            typer.echo("Stopped. Finished work is saved: run the same command to go on.", err=True)
            raise
    say(*describe(summary, out))
    if faults := summary.overview.faults:
        raise GraderError(
            f"A fault of the grader left {faults} without a score. Put it right and grade again."
        )


@app.command()
def watch(
    drop: Annotated[Path, typer.Argument(help="The folder that submissions arrive in.")],
    out: Out,
    every: Annotated[float, typer.Option(min=0.1, metavar="SECONDS", help="Time between looks.")] = 10,
    assignment: Homework = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    unsandboxed: Unsandboxed = False,
    course: CourseOption = None,
) -> None:
    """Grade a drop folder as files arrive, until stopped."""
    from autograder.batch import watch as watching
    from autograder.records import Options

    stop_on_sigterm()
    options = Options(jobs=jobs, scheduler=scheduler, sandboxed=not unsandboxed)
    for line in watching.watch(drop, out, open_course(course).root, options, every, assignment or ()):
        with suppress(OSError):  # The output may go to the disk that is full.
            typer.echo(line)


@app.command()
def backup(
    folder: Folder,
    destination: Annotated[Path, typer.Argument(metavar="NEW", help="A folder that is not there yet.")],
    course: CourseOption = None,
) -> None:
    """Copy the gradebook and the site's files, even while a server runs."""
    from autograder.gradebook import open_gradebook
    from autograder.gradebook.backup import back_up

    with open_gradebook(folder, open_course(course)) as book:
        missing = back_up(book, destination)
    say(*(f"Missing from {folder}, though its notebooks are in the gradebook: {name}" for name in missing))
    say(f"Backed up to {destination}. Any command takes that folder in place of {folder}.")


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

    stop_on_sigterm()
    _stop_when_the_terminal_closes()
    serve(folder, open_course(course), port, announce)
    typer.echo(f"Grades and feedback in {folder} are up to date.")


def _stop_when_the_terminal_closes() -> None:
    """With the same tidy ending as Ctrl-C. Under `nohup` it runs on, as asked."""

    def stop(*_: object) -> None:
        # The shell and the terminal each send a hang-up, and a later one must not cut the ending short.
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
        raise KeyboardInterrupt

    if os.name == "posix" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        for number in (signal.SIGHUP, signal.SIGINT, signal.SIGTERM):
            signal.signal(number, stop)


def stop_on_sigterm() -> None:
    """A service manager's request to stop gets the same tidy ending as Ctrl-C."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
