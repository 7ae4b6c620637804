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
Folder = Annotated[Path, typer.Argument(metavar="DIR", help="The folder that `grade --out` wrote.")]


def open_course(folder: Path | None) -> "Course":
    # Commands import the engine only when they run, which keeps `--help` instant.
    from autograder.course import load_course

    course = load_course(folder)
    typer.echo(f"Course: {course.settings.title} ({course.root})", err=True)
    return course


def say(*lines: str, err: bool = False) -> None:
    """Names and details come from students' files, and must not steer the terminal."""
    for line in lines:
        typer.echo("".join(letter if letter.isprintable() else " " for letter in line), err=err)
