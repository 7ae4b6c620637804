"""Finding the questions in a notebook, by what a student sees: headings and `grader.check` cells."""

import re

from autograder.course.bindings import bound_names
from autograder.course.exercise import BOILERPLATE, STAMP, Exercise
from autograder.records import Cell, Notebook

HEADING = re.compile(r"#+\s*(.*?)(?: \([\d.]+ points?\))?")
HEADING_LINE = re.compile(r"^#.{1,200}$", re.M)
CHECK = re.compile(r"""^grader\.check\(["']([^"']+)["']\)""", re.M)
MOST_CELLS = 8
"""To show under one question."""


def question_ends(exercise: Exercise, notebook: Notebook) -> dict[str, int]:
    """Each question's last cell: its last `grader.check`, or else the last code before our next heading."""
    ends = {name: numbers[-1] for name, numbers in _code_under_headings(exercise, notebook).items()}
    checks = check_cells(notebook)
    for name in (question.name for question in exercise.questions):
        # A check that is run again at the notebook's end is no part of its question.
        own = [number for number in checks.get(name, []) if number <= ends.get(name, number)]
        if own:
            ends[name] = own[-1]
    return ends


def answer_cells(exercise: Exercise, notebook: Notebook) -> dict[str, tuple[int, ...]]:
    """By question: the cells that set its answers, wherever they are, and the student's others under it."""
    under = _code_under_headings(exercise, notebook)
    given = set(exercise.given_code)
    own = {number: cell.source for number, cell in enumerate(notebook.cells, 1) if _is_own_code(cell, given)}
    cells = {}
    for question in exercise.questions:
        setting = []
        for number, source in own.items():
            if bound_names([source], question.answers):
                setting.append(number)
        beside = [number for number in under.get(question.name, ()) if number in own]
        chosen = list(dict.fromkeys([*reversed(setting), *beside]))
        cells[question.name] = tuple(sorted(chosen[:MOST_CELLS]))
    return cells


def check_cells(notebook: Notebook) -> dict[str, list[int]]:
    """By question."""
    cells: dict[str, list[int]] = {}
    for number, cell in enumerate(notebook.cells, 1):
        for name in CHECK.findall(cell.source) if cell.kind == "code" else ():
            cells.setdefault(name, []).append(number)
    return cells


def our_headings(exercise: Exercise) -> set[str]:
    matches = map(HEADING.fullmatch, (*exercise.prose, *BOILERPLATE))
    return {match[1] for match in matches if match}


def headings_in(notebook: Notebook) -> set[str]:
    """Ours or not, and wherever they stand in a cell, since cells can be merged."""
    headings = set()
    for cell in notebook.cells:
        for line in HEADING_LINE.findall(cell.source):
            if match := HEADING.fullmatch(line.strip()):
                headings.add(match[1])
    return headings


def heading_above(number: int, notebook: Notebook) -> str:
    for cell in reversed(notebook.cells[: number - 1]):
        if heading := _heading(cell):
            return heading
    return ""


def _code_under_headings(exercise: Exercise, notebook: Notebook) -> dict[str, list[int]]:
    """By question, up to our next heading."""
    questions = {question.title: question.name for question in exercise.questions}
    headings = our_headings(exercise)
    cells: dict[str, list[int]] = {}
    current = None
    for number, cell in enumerate(notebook.cells, 1):
        if _heading(cell) in headings:
            current = questions.get(_heading(cell) or "")
        elif current and cell.kind == "code":
            cells.setdefault(current, []).append(number)
    return cells


def _is_own_code(cell: Cell, given: set[str]) -> bool:
    if cell.kind != "code" or STAMP.match(cell.source):
        return False
    lines = filter(None, map(str.strip, cell.source.splitlines()))
    return any(line not in given and not line.startswith("grader.check") for line in lines)


def _heading(cell: Cell) -> str | None:
    match = HEADING.fullmatch(cell.source[:200].partition("\n")[0].strip())
    return match[1] if match and cell.kind == "markdown" else None
