"""A small simulated class, made from the course's own solutions and handouts."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from autograder.course import Course
from autograder.files import write_file
from autograder.release import Release
from autograder.release.notebooks import SOLUTION_MARK

Cells = list[dict[str, Any]]


def _answer_cells(solution: Cells) -> list[int]:
    return [index for index, cell in enumerate(solution) if SOLUTION_MARK.search("".join(cell["source"]))]


def _half_done(solution: Cells, blank: Cells) -> Cells:
    answers = _answer_cells(solution)
    stop = answers[(len(answers) + 1) // 2 - 1] + 1
    return solution[:stop] + blank[stop:]


def _with_a_typo(answer: str) -> Callable[[Cells, Cells], Cells]:
    def write(solution: Cells, _: Cells) -> Cells:
        index = _answer_cells(solution)[-1]
        mistyped = solution[index] | {"source": f"{answer} = reslut"}
        return [*solution[:index], mistyped, *solution[index + 1 :]]

    return write


def _with_a_crash(solution: Cells, _: Cells) -> Cells:
    index = _answer_cells(solution)[-1]
    crash = solution[index] | {"id": "added", "source": "import os\nos.abort()"}
    return [*solution[:index], crash, *solution[index:]]


def _with_slips(slips: dict[str, str]) -> Callable[[Cells, Cells], Cells]:
    def slip(cell: dict[str, Any]) -> dict[str, Any]:
        source = "".join(cell["source"])
        for right, wrong in slips.items():
            source = source.replace(right, wrong)
        return cell | {"source": source}

    return lambda solution, _: [slip(cell) for cell in solution]


def write_class(course: Course, released: Release, folder: Path) -> None:
    for slug, exercise in released.exercises.items():
        solution, blank = json.loads(exercise.solution), json.loads(exercise.handout[f"{slug}.ipynb"])
        students: dict[str, Callable[[Cells, Cells], Cells]] = {
            "all-right": lambda solution, _: solution,
            "common-slips": _with_slips(course.exercise_settings(slug).demo_slips),
            "half-done": _half_done,
            "blank": lambda _, blank: blank,
            "error-in-a-cell": _with_a_typo(exercise.kit.exercise.answers[-1]),
            "kernel-crash": _with_a_crash,
        }
        for student, write in students.items():
            notebook = solution | {"cells": write(solution["cells"], blank["cells"])}
            write_file(folder / student / f"{slug}.ipynb", json.dumps(notebook, indent=1).encode())
