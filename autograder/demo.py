"""A simulated class, made from the course's own solutions and handouts.

Students share a few versions of each notebook, and equal notebooks are run once, so size costs no time.
"""

import json
import random
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from autograder.course import Course
from autograder.course.master import SOLUTION_MARK
from autograder.files import csv_file, write_file
from autograder.release import Release

Cell = dict[str, Any]
Cells = list[Cell]
Odds = dict[str | None, int]
ROSTER = "roster.csv"
ABSENT = ("absent-1", "absent-2")
VISITOR = "error-in-a-cell"
"""The student whose link `dimred demo --serve` prints."""
NUMBERED_STUDENTS = 24
# How often each does each, for the stronger two in three and for the rest. None is to hand nothing in.
STRONGER: Odds = {"all-right": 12, "common-slips": 6, "error-in-a-cell": 1, "half-done": 1}
WEAKER: Odds = {"all-right": 2, "common-slips": 7, "error-in-a-cell": 3, "half-done": 5, None: 3}
MARKER = re.compile(r"^ *# (?:BEGIN|END) SOLUTION.*\n?| *# ?SOLUTION.*", re.M)
OWN_HELPER = """\
def peek_at(thing, caption="so far"):
    # I kept losing track of the shapes.
    extent = getattr(thing, "shape", None) or "no shape"
    banner = "~" * 17
    for piece in (banner, caption.upper(), type(thing).__name__, extent, banner):
        print(piece, end=" | ")
    return thing"""
OWN_PROSE = (
    "I tried this three ways before it made sense to me. My best guess is that the numbers and the picture "
    "tell the same story from opposite ends, though I could not say which of the two I would trust."
)
DISGUISE = {
    "    # I kept losing track of the shapes.\n": "",
    "peek_at": "show",
    "thing": "value",
    "banner": "rule",
    "piece": "part",
    "made sense to me": "made sense",
}


@dataclass(frozen=True)
class Versions:
    """Of one exercise's notebook."""

    solution: Cells
    handout: Cells
    slips: dict[str, str]
    last_answer: str
    model_answers: list[str]

    def by_kind(self) -> dict[str, Cells]:
        return {
            "all-right": self.solution,
            "common-slips": _replacing(self.solution, self.slips),
            "half-done": self._half_done(),
            "blank": self.handout,
            "error-in-a-cell": self._with_last_answer(f"{self.last_answer} = reslut"),
            "kernel-crash": self._with_cell(self.solution, "import os\nos.abort()"),
        }

    def for_staff_to_notice(self) -> dict[str, Cells]:
        """A notebook that is held, and a pair that is alike."""
        own_words = dict.fromkeys(self.model_answers, OWN_PROSE)
        original = self._with_cell(_replacing(self.solution, self.slips | own_words), OWN_HELPER)
        # The cell that set the name was deleted after it had run.
        ran_at_home = self._with_last_answer(f"{self.last_answer} = from_a_deleted_cell", execution_count=9)
        return {"ran-at-home": ran_at_home, "original": original, "copy": _disguised(original)}

    def _answer_cells(self) -> list[int]:
        return [index for index, cell in enumerate(self.solution) if SOLUTION_MARK.search(_source(cell))]

    def _half_done(self) -> Cells:
        answers = self._answer_cells()
        stop = answers[(len(answers) + 1) // 2 - 1] + 1
        return self.solution[:stop] + self.handout[stop:]

    def _with_last_answer(self, source: str, execution_count: int | None = None) -> Cells:
        cells = list(self.solution)
        index = self._answer_cells()[-1]
        cells[index] = cells[index] | {"source": source, "execution_count": execution_count}
        return cells

    def _with_cell(self, cells: Cells, source: str) -> Cells:
        index = self._answer_cells()[-1]
        added = cells[index] | {"id": "added", "source": source}
        return [*cells[:index], added, *cells[index:]]


def write_class(course: Course, released: Release, folder: Path) -> None:
    """A folder for each student, and a roster."""
    students: dict[str, None] = {}
    for slug, exercise in released.exercises.items():
        solution = json.loads(exercise.solution)
        versions = Versions(
            solution=solution["cells"],
            handout=json.loads(exercise.handout[f"{slug}.ipynb"])["cells"],
            slips=course.exercise_settings(slug).demo_slips,
            last_answer=exercise.kit.exercise.answers[-1],
            model_answers=[question.model_answer for question in exercise.kit.exercise.written],
        )
        is_first = not students
        for student, cells in _notebooks(slug, versions, is_first).items():
            students[student] = None
            unmarked = [cell | {"source": MARKER.sub("", _source(cell)).rstrip()} for cell in cells]
            notebook = solution | {"cells": unmarked}
            write_file(folder / student / f"{slug}.ipynb", json.dumps(notebook, indent=1).encode())
    rows = [(student, student) for student in (*students, *ABSENT)]
    write_file(folder / ROSTER, csv_file([("ID", "Name"), *rows]))


def _notebooks(slug: str, versions: Versions, is_first: bool) -> dict[str, Cells]:
    """By student. Six are named for what they do on every exercise, and the numbered ones mix those."""
    kinds = versions.by_kind()
    notebooks = dict(kinds)
    for student, cells in versions.for_staff_to_notice().items():
        notebooks[student] = cells if is_first else versions.solution
    for number in range(1, NUMBERED_STUDENTS + 1):
        odds = STRONGER if number % 3 else WEAKER
        [kind] = random.Random(f"{slug} {number}").choices(list(odds), list(odds.values()))
        if kind:
            notebooks[f"student-{number:02}"] = kinds[kind]
    return notebooks


def _disguised(cells: Cells) -> Cells:
    own = [cell for cell in cells if OWN_HELPER in _source(cell) or OWN_PROSE in _source(cell)]
    return [_replacing([cell], DISGUISE)[0] if cell in own else cell for cell in cells]


def _replacing(cells: Cells, replacements: dict[str, str]) -> Cells:
    changed = []
    for cell in cells:
        source = _source(cell)
        for old, new in replacements.items():
            source = source.replace(old, new)
        changed.append(cell | {"source": source})
    return changed


def _source(cell: Cell) -> str:
    return "".join(cell["source"])
