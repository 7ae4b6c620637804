"""Reading a notebook's file, within limits."""

import json
import re
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

from autograder.course.exercise import STAMP
from autograder.files import MB
from autograder.intake.entries import Unreadable
from autograder.intake.saved import joined, ran_cleanly, with_attachments
from autograder.records import Cell, Notebook

MAX_CELLS = 5000
MAX_CODE_MB = 2
MAX_TEXT_MB = 64  # Colab keeps pasted pictures in the text of a cell.
MAX_VALUES = 5_000_000  # Two bytes of JSON can cost a hundred times that once parsed.
# Up to the next comma or bracket outside a string. It matches anywhere, so it never backtracks.
JSON_VALUE = re.compile(r'(?:"(?:[^"\\]++|\\.?)*+"?|[^",\[{]++)*+(?:[,\[{]|\Z)', re.S)
OTHER_KINDS = {"%PDF": "a PDF", "<": "a web page", "PK": "a zip or an Office file"}


class Stamp(NamedTuple):
    course: str
    exercise: str


@dataclass(frozen=True)
class Parsed:
    cells: tuple[Cell, ...]
    stamps: tuple[Stamp, ...]
    """From the cells, each once. Pasting can bring in a second."""
    metadata_stamp: Stamp | None
    ran_cleanly: tuple[int, ...] = ()

    def sources(self, kind: str) -> list[str]:
        return [cell.source for cell in self.cells if cell.kind == kind]


def parse_notebook(data: bytes) -> Parsed:
    document = _parse_json(data)
    if not isinstance(document, dict) or not isinstance(document.get("cells"), list):
        raise _not_a_notebook("JSON without cells")
    too_large = Unreadable("too-large", "The notebook has too much code or text: remove what you pasted in.")
    if len(document["cells"]) > MAX_CELLS:
        raise too_large
    saved = [cell for cell in document["cells"] if isinstance(cell, dict)]
    cells = tuple(map(_cell, saved))
    text = "\n".join(cell.source for cell in cells)
    code_length = sum(len(cell.source) for cell in cells if cell.kind == "code")
    if len(text) > MAX_TEXT_MB * MB or code_length > MAX_CODE_MB * MB:
        raise too_large
    stamps = dict.fromkeys(Stamp(*found) for found in STAMP.findall(text))
    clean = [number for number, cell in enumerate(cells, 1) if ran_cleanly(saved[number - 1], cell.source)]
    return Parsed(cells, tuple(stamps), _metadata_stamp(document), tuple(clean))


def as_notebook(ipynb: bytes) -> Notebook:
    return Notebook(cells=parse_notebook(ipynb).cells)


def _parse_json(data: bytes) -> Any:
    too_much = Unreadable("too-large", "The notebook holds too much data: clear its outputs and save it.")
    try:
        text = data.decode(json.detect_encoding(data), errors="replace").lstrip()
        _check_start(text)
        if _too_many_values(text):
            raise too_much
        return json.loads(text, strict=False, parse_int=float)
    except MemoryError:
        raise too_much from None
    except (ValueError, RecursionError):
        stamp = STAMP.search(text)
        detail = "The notebook is damaged or cut short: check that it opens, then upload it again."
        raise Unreadable("broken-json", detail, stamp[2] if stamp else None) from None


def _check_start(text: str) -> None:
    if not text:
        raise Unreadable("empty-file", "The file is empty: save the notebook and upload it again.")
    for start, kind in OTHER_KINDS.items():
        if text.startswith(start):
            raise _not_a_notebook(kind)
    if not text.startswith("{"):
        raise _not_a_notebook("of another kind")


def _too_many_values(text: str) -> bool:
    if sum(map(text.count, ",[{")) <= MAX_VALUES:
        return False
    # Printed tables are full of commas that cost nothing.
    beyond = islice(JSON_VALUE.finditer(text), MAX_VALUES, None)
    return any(beyond)


def _not_a_notebook(kind: str) -> Unreadable:
    return Unreadable("not-a-notebook", f"The file is {kind}, not a notebook: hand in the saved .ipynb.")


def _metadata_stamp(document: dict[str, Any]) -> Stamp | None:
    match document.get("metadata"):
        case {"dimred": {"course": str(course), "exercise": str(exercise)}}:
            return Stamp(course, exercise)
    return None


def _cell(cell: dict[str, Any]) -> Cell:
    text = with_attachments(cell, joined(cell.get("source")))
    # JSON can spell half a surrogate pair, which no later step could store.
    text = text.encode(errors="replace").decode()
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    kind = cell.get("cell_type")
    return Cell(kind=kind if kind in ("code", "markdown") else "raw", source=text)
