"""`dimred export` and `dimred totals`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from autograder.cli.common import CourseOption, Folder, app, open_course, say

if TYPE_CHECKING:
    from autograder.export import Export

AutoOnly = Annotated[
    bool, typer.Option("--auto-only", help="Leave written answers out of the score and the maximum.")
]


@app.command("export")
def export_command(
    folder: Folder,
    roster: Annotated[
        Path | None, typer.Option(help="Your platform's gradebook export or grading worksheet, to fill in.")
    ] = None,
    assignment: Annotated[
        list[str] | None,
        typer.Option(
            help="An assignment or exercise to total; repeat for more. Default: what was handed in."
        ),
    ] = None,
    column: Annotated[
        str | None, typer.Option(help="The title of the grade column, if there are several.")
    ] = None,
    maximum: Annotated[
        float | None, typer.Option(help="What the column is out of, if the file does not say.")
    ] = None,
    auto_only: AutoOnly = False,
    course: CourseOption = None,
) -> None:
    """Write the grade import and the feedback zip for your platform."""
    from autograder.export import export

    done = export(
        folder,
        open_course(course),
        roster=roster,
        assignment=assignment or (),
        column=column,
        maximum=maximum,
        auto_only=auto_only,
    )
    _report(done)


@app.command()
def totals(
    folder: Folder,
    roster: Annotated[Path | None, typer.Option(help="The class list. Default: the last one given.")] = None,
    assignment: Annotated[
        list[str] | None, typer.Option(help="A column; repeat for more. Default: what was handed in.")
    ] = None,
    auto_only: AutoOnly = False,
    course: CourseOption = None,
) -> None:
    """Write the term's totals: a column for each assignment, and a row for each student."""
    from autograder.export import term_totals

    chosen = open_course(course)
    _report(term_totals(folder, chosen, roster=roster, assignment=assignment or (), auto_only=auto_only))


def _report(done: "Export") -> None:
    left_out = (f"Left out: {student}: {reason}" for student, reason in done.left_out.items())
    say(*done.notes, *left_out, *(f"Wrote {path}" for path in done.files))
