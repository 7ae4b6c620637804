"""What every command shares."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from autograder.course import Course

app = typer.Typer(
    help="Release, grade and return Jupyter homework.",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

CourseOption = Annotated[
    Path | None,
    typer.Option("--course", help="The course folder. Default: the nearest one, else the built-in course."),
]
UnsandboxedOption = Annotated[
    bool, typer.Option("--unsandboxed", help="Run notebooks unconfined. Only for code that you trust.")
]


def open_course(folder: Path | None) -> "Course":
    # Commands import the engine only when they run, which keeps `--help` instant.
    from autograder.course import load_course

    course = load_course(folder)
    typer.echo(f"Course: {course.settings.title} ({course.root})", err=True)
    return course
