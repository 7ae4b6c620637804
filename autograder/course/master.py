"""An exercise's master: its solution notebook, as `master.py` or `master.ipynb`."""

import json
import re
from pathlib import Path
from typing import Any, Literal

from autograder.course.code import imported_modules
from autograder.errors import UserError
from autograder.files import cached, digest
from autograder.records import Record

MASTER_FILES = ("master.py", "master.ipynb")
HANDOUT_FOLDER = "handout"
SOLUTION_BLOCK = re.compile(r"# BEGIN SOLUTION.*?\n((?s:.*?))# END SOLUTION|(.*\S.*)# ?SOLUTION")
HEADING = re.compile(r"#+ +(.+)")


class MasterCell(Record):
    kind: Literal["code", "markdown", "raw"]
    source: str
    question: str | None = None
    written: str | None = None
    reading: str = ""

    @property
    def title(self) -> str:
        heading = HEADING.match(self.source)
        if not heading:
            raise UserError(f"This cell of the master must start with a heading: {self.source[:40]!r}")
        return heading[1].strip()


class Master(Record):
    file: str
    cells: tuple[MasterCell, ...]
    imports: tuple[str, ...]

    @property
    def title(self) -> str:
        for cell in self.cells:
            if cell.kind == "markdown":
                return cell.title
        raise UserError(f"{self.file} needs a Markdown cell with the exercise's title.")


def read_master(folder: Path) -> Master:
    path = folder / "master.py"
    key = digest(path.read_bytes(), Path(__file__).read_bytes())
    return Master.model_validate_json(cached("masters", key, lambda: _read(path).model_dump_json().encode()))


def _read(path: Path) -> Master:
    import jupytext  # Over a second to import, and only needed when a master has changed.

    text = path.read_text(encoding="utf-8-sig")
    try:
        imports = sorted(set(imported_modules(text)))
    except SyntaxError as error:
        raise UserError(f"{path}, line {error.lineno}: {error.msg}") from None
    cells = jupytext.reads(text, fmt="py:percent").cells
    return Master(file=path.name, cells=tuple(map(_cell, cells)), imports=tuple(imports))


def _cell(cell: Any) -> MasterCell:
    marks = {
        name: cell.metadata[name] for name in ("question", "written", "reading") if name in cell.metadata
    }
    return MasterCell(kind=cell.cell_type, source=cell.source, **marks)
