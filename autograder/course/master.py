"""An exercise's master: its solution notebook, as `master.py` or `master.ipynb`."""

import json
import re
from pathlib import Path
from typing import Any, Literal
from urllib.parse import quote

from autograder.course.bindings import import_statements
from autograder.course.code import imported_modules
from autograder.errors import UserError
from autograder.files import Files, cached, digest, read_files
from autograder.records import Record

MASTER_FILES = ("master.py", "master.ipynb")
HANDOUT_FOLDER = "handout"
SOLUTION_MARK = re.compile(r"# ?(?:BEGIN )?SOLUTION")
SOLUTION_BLOCK = re.compile(r"# BEGIN SOLUTION.*?\n((?s:.*?))# END SOLUTION|(.*\S.*)# ?SOLUTION")
NBGRADER_MARK = re.compile(r"^([ \t]*)#[# ]*((?:BEGIN|END) SOLUTION)[# \t]*$", re.M)
"""nbgrader looks only for the words, so its users frame them with any number of `#`."""
HEADING = re.compile(r"#+ +(.+)")
MARKS = ("question", "written", "reading")
MARK = re.compile(r'(question|written|reading)="([^"]*)"')
MARK_COMMENT = re.compile(rf"<!--\s*(?:{MARK.pattern}\s*)+-->\n?")
"""How a cell is marked in Jupyter, which hides a cell's metadata."""
SCRATCH_TAG = "remove-cell"
EDITORS_LEAVINGS = {".ipynb_checkpoints", ".DS_Store"}


class MasterCell(Record):
    kind: Literal["code", "markdown", "raw"]
    source: str
    question: str | None = None
    written: str | None = None
    reading: str = ""

    @property
    def has_solution(self) -> bool:
        return self.kind == "code" and bool(SOLUTION_MARK.search(self.source))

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
    """Only the cells' text and marks are read, so no output or metadata can reach a handout."""
    master, *others = [_read_once(folder / name) for name in MASTER_FILES if (folder / name).is_file()]
    # Jupytext can keep the two in step.
    if others and _as_written(others[0]) != _as_written(master):
        raise UserError("master.py and master.ipynb differ: delete the one that is out of date.")
    return master


def read_handout_folder(folder: Path) -> Files:
    """The files to lay beside the notebook. A checkpoint could hold what has since been taken out of one."""
    files = read_files(folder / HANDOUT_FOLDER)
    return {name: content for name, content in files.items() if EDITORS_LEAVINGS.isdisjoint(name.split("/"))}


def cells_of_script(text: str) -> list[MasterCell]:
    import jupytext  # Over a second to import, and only needed when a master has changed.

    return _cells(jupytext.reads(text, fmt="py:percent").cells)


def _as_written(master: Master) -> list[MasterCell]:
    return [cell.model_copy(update={"source": cell.source.strip()}) for cell in master.cells if cell.source]


def _read_once(path: Path) -> Master:
    key = digest(path.name, path.read_bytes(), Path(__file__).read_bytes())
    return Master.model_validate_json(cached("masters", key, lambda: _read(path).model_dump_json().encode()))


def _read(path: Path) -> Master:
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise UserError(f"{path.name} is not UTF-8 text: save it again as UTF-8.") from None
    cells = cells_of_script(text) if path.suffix == ".py" else _cells_of_notebook(text)
    imports: set[str] = set()
    for cell in cells:
        if cell.kind == "code":
            imports.update(imported_modules("\n".join(import_statements(cell.source))))
    return Master(file=path.name, cells=tuple(cells), imports=tuple(sorted(imports)))


def _cells_of_notebook(text: str) -> list[MasterCell]:
    try:
        cells = _cells(json.loads(text)["cells"])
    except (ValueError, KeyError, TypeError, AttributeError):
        raise UserError("master.ipynb is damaged: see that it opens in Jupyter, and save it again.") from None
    return [cell for cell in cells if cell.source.strip()]


def _cells(saved: list[dict[str, Any]]) -> list[MasterCell]:
    return [_cell(cell) for cell in saved if SCRATCH_TAG not in cell["metadata"].get("tags", ())]


def _cell(saved: dict[str, Any]) -> MasterCell:
    source = "".join(saved["source"]).replace("\r\n", "\n")
    metadata = saved["metadata"]
    is_nbgrader_answer = metadata.get("nbgrader", {}).get("solution", False)
    if saved["cell_type"] == "code":
        source = NBGRADER_MARK.sub(r"\1# \2", source)
        # For nbgrader, an answer cell with no marked region is all solution.
        if is_nbgrader_answer and not SOLUTION_MARK.search(source):
            source = f"# BEGIN SOLUTION\n{source}\n# END SOLUTION"
        return MasterCell(kind="code", source=source)
    if is_nbgrader_answer:
        raise UserError(f"Move this model answer from the master to rubric.toml: {source[:40]!r}")
    marks = {name: metadata[name] for name in MARKS if name in metadata}
    if comment := MARK_COMMENT.search(source):
        marks.update(MARK.findall(comment[0]))
        source = source.replace(comment[0], "").strip()
    return MasterCell(kind=saved["cell_type"], source=_with_pictures(source, saved), **marks)


def _with_pictures(source: str, saved: dict[str, Any]) -> str:
    """Pictures that were pasted into a cell go into its text, which is all of it that a handout gets."""
    for name, bundle in saved.get("attachments", {}).items():
        for kind, encoded in bundle.items():
            address = f"data:{kind};base64,{''.join(''.join(encoded).split())}"
            source = source.replace(f"attachment:{name}", address)
            source = source.replace(f"attachment:{quote(name)}", address)
    return source
