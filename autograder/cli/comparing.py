"""`dimred similar`."""

from pathlib import Path
from typing import Annotated

import typer

from autograder.cli.common import CourseOption, Folder, app, open_course, say
from autograder.errors import UserError


@app.command()
def similar(
    folder: Folder,
    # An option takes one value, so the rest of `--against A B C` arrives here.
    more_terms: Annotated[
        list[Path] | None, typer.Argument(metavar="[--against DIR...]", hidden=True)
    ] = None,
    against: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="DIR...", help="Earlier terms' folders to compare with too. They are only read."
        ),
    ] = None,
    course: CourseOption = None,
) -> None:
    """List work that is like a classmate's, the solution or an earlier term's. No grade changes."""
    from autograder.similarity import find_similar

    if more_terms and not against:
        raise UserError("Name one folder, and put --against before those of earlier terms.")
    terms = [*(against or ()), *(more_terms or ())]
    comparison = find_similar(folder, open_course(course), terms)
    say(*comparison.notes, *(f"Wrote {path}" for path in comparison.files))
