"""The `dimred` command: each subcommand is a call to one public function."""

import sys
from typing import Annotated

import typer

from autograder.cli import authoring, comparing, deciding, exporting, grading, mending, serving, settling  # noqa: F401  (they add their commands)
from autograder.cli.common import app
from autograder.errors import GraderError, UserError


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"dimred-homework {version('dimred-homework')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    # Where Jupyter is installed, jsonschema spends over a second on this, for a format that no notebook has.
    sys.modules["rfc3987_syntax"] = None  # type: ignore[assignment]
    try:
        app()
    except (UserError, GraderError) as error:
        sys.exit(f"dimred: {error}")
    except OSError as error:
        sys.exit(f"dimred: {error.strerror or error}" + (f": {error.filename}" if error.filename else ""))
