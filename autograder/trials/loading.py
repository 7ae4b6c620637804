"""Reading an exercise's `trials*.py`, and making each trial's notebook."""

import json
import re
import runpy
import traceback
from pathlib import Path
from textwrap import dedent
from typing import Any

from autograder.course import Course
from autograder.course.master import SOLUTION_MARK
from autograder.errors import UserError
from autograder.trials.trial import Trial

CHECK_CELL = re.compile(r'grader\.check\("(.+)"\)')


def load_trials(course: Course, slug: str) -> list[Trial]:
    """The `TRIALS` of every `trials*.py` in the exercise's folder."""
    trials: dict[str, Trial] = {}
    for path in sorted(course.folder(slug).glob("trials*.py")):
        for trial in _trials_in(path):
            if trial.name in trials:
                raise UserError(f"{path}: two trials are named {trial.name!r}.")
            trials[trial.name] = trial
    return list(trials.values())


def trial_notebook(trial: Trial, solution: bytes) -> dict[str, Any]:
    """The solution notebook with the trial's answers and edits."""
    notebook = json.loads(solution)
    cells = notebook["cells"]
    for cell in cells:
        cell["source"] = "".join(cell["source"])
    answer_cells = _answer_cells(cells)
    for question, code in trial.answers.items():
        if question not in answer_cells:
            raise UserError(f"The trial {trial.name!r} answers {question!r}, and there is no such question.")
        first, *others = answer_cells[question]
        first["source"] = dedent(code).strip()
        for cell in others:
            cell["source"] = ""
    for old, new in trial.edits.items():
        holders = [cell for cell in cells if old in cell["source"]]
        if not holders:
            raise UserError(f"The trial {trial.name!r} edits {old!r}, and the solution has no such text.")
        for cell in holders:
            cell["source"] = cell["source"].replace(old, new)
    return notebook


def _trials_in(path: Path) -> list[Trial]:
    try:
        trials = runpy.run_path(str(path)).get("TRIALS")
    except SyntaxError as error:
        raise UserError(f"{path}, line {error.lineno}: {error.msg}") from None
    except Exception as error:
        lines = [
            frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)
        ]
        raise UserError(f"{path}, line {lines[-1]}: {type(error).__name__}: {error}") from None
    if not isinstance(trials, list) or not all(isinstance(trial, Trial) for trial in trials):
        raise UserError(f"{path} needs a list named TRIALS, with a `Trial` for each answer to try.")
    return trials


def _answer_cells(cells: list[dict[str, Any]]) -> dict[str, list[dict[str, Any]]]:
    """By question: the cells with a solution that come before its `grader.check`."""
    by_question = {}
    since_last_check = []
    for cell in cells:
        if cell["cell_type"] == "code" and SOLUTION_MARK.search(cell["source"]):
            since_last_check.append(cell)
        elif check := CHECK_CELL.fullmatch(cell["source"]):
            by_question[check[1]] = since_last_check
            since_last_check = []
    return by_question
