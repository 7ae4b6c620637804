"""Commands for whoever prepares the course."""

import atexit
import gc
import os
from pathlib import Path
from typing import Annotated

import typer

from autograder.cli.common import CourseOption, app, open_course, say
from autograder.errors import UserError
from autograder.machine import ONE_THREAD


@app.command()
def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    course: Annotated[
        Path | None, typer.Option(help="The course to copy. Default: the built-in one.")
    ] = None,
) -> None:
    """Copy the default course, to edit."""
    from autograder.course import DEFAULT_COURSE, init_course

    original = open_course(course or DEFAULT_COURSE)
    copy = init_course(folder, original)
    typer.echo(f"Copied {len(copy.exercises)} exercises to {copy.root}, as course {copy.settings.id}.")
    for name, assignment in original.settings.assignments.items():
        if assignment.due:
            percent = assignment.late_percent_per_day
            penalty = f", and with it `late_percent_per_day = {percent:g}`" if percent else ""
            typer.echo(f"The dates of {name} were left out: set `due` again{penalty}.")
    typer.echo("Edit source/course.toml there, then run `dimred release` in that folder.")


@app.command()
def new(
    slug: Annotated[str, typer.Argument(metavar="SLUG", help="Its short name, such as heat-flow.")],
    notebook: Annotated[bool, typer.Option("--notebook", help="Write master.ipynb, for Jupyter.")] = False,
    course: CourseOption = None,
) -> None:
    """Write a small working exercise with its trials, to edit into your own."""
    from autograder.course.starter import new_exercise

    chosen = open_course(course)
    if course is None and not Path.cwd().resolve().is_relative_to(chosen.root):
        raise UserError("This folder is in no course. Make one with `dimred init DIR`, and run this there.")
    folder = new_exercise(chosen, slug, as_notebook=notebook)
    names = ", ".join(sorted(path.name for path in folder.iterdir()))
    typer.echo(f"Wrote {names} in {folder}\nEdit them, and see the verdicts with `dimred try {slug}`.")


@app.command("try")
def try_(
    name: Annotated[str, typer.Argument(metavar="SLUG", help="An exercise, or an assignment.")],
    only: Annotated[
        list[str] | None,
        typer.Option(
            "--only", "-k", metavar="WORDS", help="Only trials with this in their name. Repeatable."
        ),
    ] = None,
    exhaustive: Annotated[bool, typer.Option("--exhaustive", help="The slow trials too.")] = False,
    quiet: Annotated[bool, typer.Option("--quiet", "-q", help="Show only what fails.")] = False,
    jobs: Annotated[int, typer.Option(min=1, help="How many notebooks to run at once.")] = 1,
    no_cache: Annotated[bool, typer.Option("--no-cache", help="Run what is unchanged too.")] = False,
    course: CourseOption = None,
) -> None:
    """Grade an exercise's solution, blank handout and trials, and show each verdict. Writes nothing."""
    _tune_before_imports()
    from autograder.release.proving import get_ready
    from autograder.trials.describing import describe, summarise
    from autograder.trials.trying import choose_trials, try_exercise

    get_ready(jobs)
    chosen = open_course(course)
    failures = 0
    for slug in chosen.select([name]):
        trials = choose_trials(chosen, slug, only or (), exhaustive)
        verdicts = []
        for tried in try_exercise(chosen, slug, trials, jobs, use_cache=not no_cache):
            if tried.faults or not quiet:
                say(*describe(tried))
            verdicts.append(tried)
        typer.echo(f"{slug}: {summarise(verdicts, len(trials))}")
        failures += sum(bool(tried.faults) for tried in verdicts)
    if failures:
        typer.echo("Mend what is marked FAIL.")
        raise typer.Exit(1)


def _tune_before_imports() -> None:
    os.environ.update(ONE_THREAD)  # So that the checks round as they do in a worker.
    # A short run is mostly imports, which leave no garbage worth looking for, during them or at exit.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)


@app.command()
def release(
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[EXERCISE]...", help="Exercises or assignments. Default: all."),
    ] = None,
    students: Annotated[Path | None, typer.Option(help="Where handouts go. Default: assignments/")] = None,
    staff: Annotated[Path | None, typer.Option(help="Where secrets go. Default: staff/")] = None,
    course: CourseOption = None,
) -> None:
    """Prove each exercise sound, then write its handout, solution and autograders."""
    from autograder.release import release

    chosen = open_course(course)
    done = release(names or (), chosen, students, staff)
    for slug, released in done.exercises.items():
        exercise = released.kit.exercise
        seconds = released.proof.usage.notebook_seconds
        written = exercise.written_points
        typer.echo(
            f"{slug:<22} {exercise.auto_points:>3g} + {written:g} written points, runs in {seconds:.1f} s"
        )
    for slug, library in done.left_out.items():
        typer.echo(f"{slug:<22} NOT RELEASED: it needs {library}, which is not installed.")
    for name, assignment in chosen.settings.assignments.items():
        if assignment.is_past and done.exercises.keys() & set(assignment.exercises):
            typer.echo(
                f"The deadline of {name}, {assignment.due:%Y-%m-%d %H:%M}, has passed, so all work "
                "will be late. For a new term, set `due` in course.toml."
            )
    typer.echo(f"For students: {done.students}\nFor staff only: {done.staff}")


@app.command()
def demo(
    out: Annotated[Path, typer.Option(help="Where the class and its grades go.")] = Path("build/demo"),
    course: CourseOption = None,
) -> None:
    """Release the course's first assignment, make up a class, and grade it."""
    from autograder.cli.grading import run_batch
    from autograder.demo import ROSTER, write_class
    from autograder.machine import obstacle
    from autograder.records import Options
    from autograder.release import release

    chosen = open_course(course)
    typer.echo("Releasing: the first time, this compiles libraries and runs every solution.", err=True)
    released = release(list(chosen.settings.assignments)[:1], chosen, out / "handouts", out / "staff")
    write_class(chosen, released, out / "class")
    typer.echo(f"Handouts: {out / 'handouts'}\nA simulated class: {out / 'class'}")
    # These notebooks are the course's own, so they may run where nothing can be confined.
    options = Options(sandboxed=not obstacle())
    run_batch([out / "class"], out / "graded", chosen, options, roster=out / "class" / ROSTER)


@app.command()
def install(course: CourseOption = None) -> None:
    """Install the course's other library sets now, and not when a notebook first needs them."""
    from autograder.machine import require_processes

    sets = open_course(course).settings.library_sets
    require_processes()
    from autograder.judge.libraries import installed  # It needs what Windows lacks.

    for name, pins in sets.items():
        typer.echo(f"The {name} libraries are in {installed(name, pins)}")
    if not sets:
        typer.echo("The course names no `[library_sets]`, so there is nothing to install.")


@app.command()
def doctor(course: CourseOption = None) -> None:
    """Try each protection against student code, and report which hold on this machine."""
    from autograder.machine import obstacle, require_processes

    open_course(course)
    require_processes()
    from autograder.doctor import examine  # It needs what Windows lacks.

    if obstacle():
        typer.echo(f"Student code cannot be confined here: {obstacle()}.")
    findings = examine()
    for claim, holds in findings.items():
        typer.echo(f"{'holds' if holds else 'FAILS'}  {claim}")
    raise typer.Exit(0 if all(findings.values()) else 1)
