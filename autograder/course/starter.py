"""Starting an exercise from a small one that works."""

import json
import re
from pathlib import Path
from typing import Any

from autograder.course.folder import ENGINE, Course
from autograder.course.master import MARKS, MasterCell, cells_of_script
from autograder.errors import UserError
from autograder.files import read_files, write_files

SLUG = re.compile(r"[a-z0-9][a-z0-9_-]{0,49}")


def new_exercise(course: Course, slug: str, as_notebook: bool = False) -> Path:
    """Write `source/<slug>/`, with `master.py` or `master.ipynb`, and return that folder.

    Example:

        new_exercise(load_course("my-course"), "heat-transfer")
    """
    if not SLUG.fullmatch(slug):
        raise UserError(
            f"{slug!r} cannot name an exercise: use small letters, digits and dashes, like heat-flow."
        )
    folder = course.folder(slug)
    if folder.exists():
        raise UserError(f"{folder} is there already.")
    if slug in (*course.settings.assignments, *course.settings.renamed, *course.settings.dropped):
        raise UserError(f"course.toml uses the name {slug!r} already: choose another.")
    templates = read_files(ENGINE / "templates" / "exercise")
    files = {name.removesuffix(".txt"): content for name, content in templates.items()}
    title = re.sub(r"[-_]", " ", slug).capitalize()
    files["master.py"] = files["master.py"].replace(b"TITLE", title.encode())
    if as_notebook:
        files["master.ipynb"] = _notebook(files.pop("master.py").decode())
    write_files(folder, files)
    return folder


def _notebook(script: str) -> bytes:
    cells = [
        _saved_cell(cell) | {"id": f"cell-{number}"} for number, cell in enumerate(cells_of_script(script))
    ]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}, indent=1).encode()


def _saved_cell(cell: MasterCell) -> dict[str, Any]:
    saved: dict[str, Any] = {"cell_type": cell.kind, "metadata": {}, "source": cell.source}
    if cell.kind == "code":
        return saved | {"execution_count": None, "outputs": []}
    marks = [f'{name}="{getattr(cell, name)}"' for name in MARKS if getattr(cell, name)]
    if marks:
        saved["source"] = f"<!-- {' '.join(marks)} -->\n{cell.source}"
    return saved
