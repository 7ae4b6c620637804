"""`dimred export`."""

from pathlib import Path
from typing import Annotated

import typer

from autograder.cli.common import CourseOption, Folder, app, open_course, say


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
    auto_only: Annotated[
        bool, typer.Option("--auto-only", help="Leave written answers out of the score and the maximum.")
    ] = False,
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
    left_out = (f"Left out: {student}: {reason}" for student, reason in done.left_out.items())
    say(*done.notes, *left_out, *(f"Wrote {path}" for path in done.files))
