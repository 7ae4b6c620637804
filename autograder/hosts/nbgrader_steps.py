"""What the course's `nbgrader_config.py` adds to nbgrader's own steps."""

import json
import math
import os
from pathlib import Path
from typing import Any

import nbformat
from nbformat.v4 import new_output
from nbgrader.converters import Autograde
from nbgrader.plugins import CsvExportPlugin
from nbgrader.preprocessors import Execute
from nbgrader.utils import is_grade, is_solution

from autograder.course.exercise import PLACEHOLDER
from autograder.errors import GraderError
from autograder.hosts import read_kit
from autograder.intake.notebooks import as_notebook
from autograder.judge.written import written_answers
from autograder.machine import ONE_THREAD

WALL_SECONDS_PER_CPU_SECOND = 2


def configure(c: Any, grader: Path) -> None:
    # Kernels inherit this, and so find the staff's `nbgrader_marks` before the students' stand-in.
    python_path = os.pathsep.join(filter(None, [str(grader), os.environ.get("PYTHONPATH")]))
    os.environ.update(ONE_THREAD, PYTHONPATH=python_path)
    longest = max(read_kit(grader, path.stem).limits.cell_seconds for path in grader.glob("kits/*.json"))
    c.Execute.timeout = math.ceil(WALL_SECONDS_PER_CPU_SECOND * longest)
    c.CourseDirectory.ignore.append(".OTTER_LOG")
    c.ClearSolutions.text_stub = PLACEHOLDER
    c.GenerateAssignment.preprocessors.append(show_blanks)
    c.Autograde.sanitize_preprocessors.prepend([restore_cells])
    c.ExportApp.plugin_class = NoFalseZeros
    steps = list(Autograde.autograde_preprocessors.default())
    steps.insert(steps.index(Execute) + 1, keep_verdicts)
    c.Autograde.autograde_preprocessors = steps


def show_blanks(notebook: Any, resources: Any) -> tuple[Any, Any]:
    """nbgrader has emptied each answer cell. This puts back the outline that our own handout has."""
    for cell in notebook.cells:
        cell.source = cell.metadata.pop("handout", cell.source)
    return notebook, resources


def restore_cells(notebook: Any, resources: Any) -> tuple[Any, Any]:
    """Fresh test cells go last. nbgrader's own `add_missing_cells` fails when the cell before is gone too."""
    where = resources["nbgrader"]
    source = nbformat.read(Path("source", where["assignment"], where["notebook"] + ".ipynb"), 4)
    tests = [cell for cell in source.cells if _is_our_test(cell)]
    if not tests:
        return notebook, resources
    answers = {_grade_id(cell): cell for cell in source.cells if is_solution(cell)}
    test_ids, test_sources = set(map(_grade_id, tests)), {cell.source for cell in tests}
    cells = [c for c in notebook.cells if _grade_id(c) not in test_ids and c.source not in test_sources]
    for cell in reversed(cells):
        # An earlier copy of a cell, or one from another notebook, is an ordinary cell.
        original = answers.pop(_grade_id(cell), None)
        cell.metadata = {"nbgrader": original.metadata.nbgrader} if original else {}
    for cell in answers.values():
        # A written answer that is gone then waits for a person, who may find it elsewhere.
        cell.source, cell.metadata = "", {"nbgrader": cell.metadata.nbgrader}
    notebook.cells = [*cells, *answers.values(), *tests]
    _gather_written(notebook, tests[0].source.split('"')[1])  # A test cell names its exercise first.
    for cell in (*answers.values(), *tests):
        cell.id = f"restored-{cell.id}"
    return notebook, resources


def _gather_written(notebook: Any, slug: str) -> None:
    """nbgrader gives 0 unseen for a placeholder that stands, even with the answer in the cell below it."""
    found = written_answers(
        read_kit(Path("grader"), slug).exercise, as_notebook(json.dumps(notebook).encode())
    )
    texts = {f"written-{answer.question}": answer.text for answer in found if answer.text}
    for cell in notebook.cells:
        if cell.source.strip() in ("", PLACEHOLDER):
            cell.source = texts.get(_grade_id(cell) or "", cell.source)


def keep_verdicts(notebook: Any, resources: Any) -> tuple[Any, Any]:
    """nbgrader gives full marks for no output and none for a warning, so only our verdict may stay."""
    for cell in filter(_is_our_test, notebook.cells):
        verdicts = [output for output in cell.outputs if "dimred_score" in output.get("metadata", {})]
        if not verdicts:
            errors = [output.evalue for output in cell.outputs if output.output_type == "error"]
            raise GraderError(f"No score was given, as {cell.metadata.nbgrader.grade_id} failed: {errors}")
        score = {"text/plain": repr(verdicts[-1].metadata.dimred_score)}
        cell.outputs = [
            verdicts[-1],
            new_output("execute_result", score, execution_count=cell.execution_count),
        ]
    return notebook, resources


class NoFalseZeros(CsvExportPlugin):
    """nbgrader writes 0 for work that was handed in and not graded. This leaves those scores empty."""

    def export(self, gradebook: Any) -> None:
        super().export(gradebook)
        handed_in = (path.parts[1:] for path in Path().glob("submitted/*/*/"))
        ungraded = {
            (slug, who) for who, slug in handed_in if not any(Path("autograded", who, slug).glob("*.ipynb"))
        }
        path = Path(self.to or "grades.csv")
        rows = [line.split(",") for line in path.read_text().splitlines()]  # nbgrader quotes nothing.
        for row in rows:
            if (row[0], row[3]) in ungraded:
                row[-4:-1] = "", "", ""
        path.write_text("".join(",".join(row) + "\n" for row in rows))


def _grade_id(cell: Any) -> str | None:
    return cell.metadata.get("nbgrader", {}).get("grade_id")


def _is_our_test(cell: Any) -> bool:
    """The course may hold other assignments, which are left alone."""
    return is_grade(cell) and not is_solution(cell) and "nbgrader_marks.score(" in cell.source
