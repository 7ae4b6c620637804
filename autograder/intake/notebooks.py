"""Reading a notebook, and telling from its content which exercise it is."""

import json
import re
from typing import Any

from autograder.course import Course
from autograder.course.bindings import attempts, binds
from autograder.course.exercise import PLACEHOLDER, STAMP, Exercise
from autograder.files import MB
from autograder.intake.entries import Unreadable
from autograder.records import Cell, Notebook

MAX_CELLS = 5000
MAX_CODE_MB = 2
MAX_TEXT_MB = 64  # Colab keeps pasted pictures in the text of a cell.
MAX_BRACKETS = 20_000_000  # Each can cost 60 bytes of memory once parsed.

Stamp = tuple[str, str]
"""A course id and an exercise's slug."""


def parse_notebook(data: bytes) -> tuple[tuple[Cell, ...], list[Stamp]]:
    document = _parse_json(data)
    if not isinstance(document, dict) or not isinstance(document.get("cells"), list):
        raise _not_a_notebook("JSON without cells")
    too_large = Unreadable("too-large", "The notebook has too much code or text: remove what you pasted in.")
    if len(document["cells"]) > MAX_CELLS:
        raise too_large
    cells = tuple(_cell(cell) for cell in document["cells"] if isinstance(cell, dict))
    text = "\n".join(cell.source for cell in cells)
    if len(text) > MAX_TEXT_MB * MB or sum(map(len, _sources(cells, "code"))) > MAX_CODE_MB * MB:
        raise too_large
    stamps = STAMP.findall(text)
    match document.get("metadata"):
        case {"dimred": {"course": str(course_id), "exercise": str(slug)}} if not stamps:
            stamps = [(course_id, slug)]
    return cells, stamps


def as_notebook(ipynb: bytes) -> Notebook:
    return Notebook(cells=parse_notebook(ipynb)[0])


def recognise(cells: tuple[Cell, ...], stamps: list[Stamp], named: str, course: Course) -> list[str]:
    """The exercises that a notebook answers. `named` is the one that its file name suggests."""
    ours = [slug for course_id, slug in stamps if course_id == course.settings.id]
    if stamps and not ours:
        detail = "This notebook is another course's handout: copy your answers into this course's."
        raise Unreadable("other-course", detail, stamps[0][1] if stamps[0][1] in course.exercises else "")
    found = [slug for slug in course.exercises if slug in ours]
    code = "\n".join(_sources(cells, "code"))
    headings = {source.partition("\n")[0].strip("# ") for source in _sources(cells, "markdown")}
    hinted = {named, *(slug for slug, exercise in course.exercises.items() if exercise.title in headings)}
    while slug := _best_by_names(code, found, hinted, course, stamped=bool(ours)):
        found.append(slug)
    if not found:
        detail = "This notebook matches no exercise of the course: work in the handout and hand that in."
        raise Unreadable("unknown-exercise", detail)
    return found


def exercise_named(path: tuple[str, ...], course: Course) -> str:
    for part in reversed(path):
        words = re.sub(r"[_ ]", "-", part.lower())
        if slugs := [slug for slug in course.exercises if slug.lower().replace("_", "-") in words]:
            return max(slugs, key=len)
    return ""


def questions_attempted(cells: tuple[Cell, ...], exercise: Exercise) -> int:
    code, prose = _sources(cells, "code"), "\n".join(_sources(cells, "markdown"))
    coded = sum(
        any(attempts(source, name) for name in question.answers for source in code)
        for question in exercise.questions
    )
    asked = sum(question.title in prose for question in exercise.written)
    return coded + max(0, asked - prose.count(PLACEHOLDER))


def untouched(cells: tuple[Cell, ...], exercise: Exercise) -> bool:
    begun = any(attempts(source, name) for name in exercise.answers for source in _sources(cells, "code"))
    return not begun and not questions_attempted(cells, exercise)


def _best_by_names(code: str, found: list[str], hinted: set[str], course: Course, stamped: bool) -> str:
    """Exercises share a few names, so a second one in a notebook needs most of its own."""
    explained = {name for slug in found for name in course.exercises[slug].answers}
    evidence = {}
    for slug, exercise in course.exercises.items():
        names = set(exercise.answers) - explained
        needed = max(2, len(names) // 2 + 1) if found or stamped else 1 if slug in hinted else 2
        present = [name for name in names if name in code]
        if len(present) >= needed and len(bound := {name for name in present if binds(code, name)}) >= needed:
            evidence[slug] = len(bound), slug in hinted, sorted(bound)
    best = [slug for slug in evidence if evidence[slug] == max(evidence.values())]
    return best[0] if len(best) == 1 else ""


def _parse_json(data: bytes) -> Any:
    text = data.decode(json.detect_encoding(data), errors="replace").lstrip()
    if not text:
        raise Unreadable("empty-file", "The file is empty: save the notebook and upload it again.")
    if not text.startswith("{"):
        kinds = {"%PDF": "a PDF", "<": "a web page", "PK": "a zip or an Office file"}
        raise _not_a_notebook(next((kinds[s] for s in kinds if text.startswith(s)), "of another kind"))
    if len(text) > MAX_BRACKETS and text.count("[") + text.count("{") > MAX_BRACKETS:
        raise Unreadable("too-large", "The notebook holds too much data: clear its outputs and save it.")
    try:
        return json.loads(text, strict=False, parse_int=float)
    except (ValueError, RecursionError):
        stamp = STAMP.search(text)
        detail = "The notebook is damaged or cut short: check that it opens, then upload it again."
        raise Unreadable("broken-json", detail, stamp[2] if stamp else "") from None


def _not_a_notebook(kind: str) -> Unreadable:
    return Unreadable("not-a-notebook", f"The file is {kind}, not a notebook: hand in the saved .ipynb.")


def _cell(cell: dict[str, Any]) -> Cell:
    source, kind = cell.get("source"), cell.get("cell_type")
    lines = source if isinstance(source, list) else [source]
    text = "".join([line for line in lines if isinstance(line, str)])
    # JSON can spell half a surrogate pair, which no later step could store.
    text = text.encode(errors="replace").decode().replace("\r\n", "\n").replace("\r", "\n")
    return Cell(kind=kind if kind in ("code", "markdown") else "raw", source=text)


def _sources(cells: tuple[Cell, ...], kind: str) -> list[str]:
    return [cell.source for cell in cells if cell.kind == kind]
