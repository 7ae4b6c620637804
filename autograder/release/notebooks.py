"""From a master to its handout and solution, through Otter Assign."""

import contextlib
import io
import json
import re
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from autograder.course import Course, engine_digest
from autograder.course.assignments import Assignment
from autograder.course.exercise import CLOSING, ROUNDING, Exercise, stamp, support_folder
from autograder.course.master import MasterCell, read_master
from autograder.errors import UserError
from autograder.files import cached, digest

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
ASSIGN_CONFIG = """# ASSIGNMENT CONFIG
init_cell: false
export_cell: false
check_all_cell: false
generate: false
run_tests: false
suppress_no_tests_warning: true"""
FIRST_CELL = """{stamp}
# Run this cell first, and leave it as it is.
import glob, os, runpy, shutil, warnings, zipfile

handouts = sorted(glob.glob("{slug}.zip") + glob.glob("{slug} (*).zip"), key=os.path.getmtime)
if handouts:
    with zipfile.ZipFile(handouts[-1]) as handout:
        if checks := [name for name in handout.namelist() if name.startswith("{checks}/")]:
            shutil.rmtree("{checks}", ignore_errors=True)
            handout.extractall(members=checks)
if not os.path.isfile("{checks}/start.py"):
    warnings.filterwarnings("ignore", "To exit")
    raise SystemExit("Upload {slug}.zip to the folder that holds this notebook, then run this cell again.")
try:
    import otter
except ImportError:
    %pip install --quiet --requirement {checks}/requirements.txt

handouts = handouts if handouts and checks else []
grader = runpy.run_path("{checks}/start.py", {{"handouts": handouts}})["grader"]"""


def build_notebooks(course: Course, slug: str) -> tuple[bytes, bytes]:
    """The handout and the solution. The same master always gives the same bytes."""
    exercise = course.exercises[slug]
    if exercise.fault:
        raise UserError(exercise.fault)
    master = read_master(course.folder(slug)).model_dump_json()
    told = terms(course.assignment_of(slug))
    key = digest(
        master, exercise.model_dump_json(), course.settings.id, told, engine_digest("course", "release")
    )
    stored = cached("notebooks", key, lambda: json.dumps(_assign(course, exercise)).encode())
    handout, solution = json.loads(stored)
    return handout.encode(), solution.encode()


def _assign(course: Course, exercise: Exercise) -> list[str]:
    import nbformat
    from otter.assign import main as assign

    cells = list(_otter_cells(course, exercise))
    master = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
    name = f"{exercise.slug}.ipynb"
    # Assign empties its result folder, so it gets one of its own.
    with TemporaryDirectory() as work, contextlib.redirect_stdout(io.StringIO()):
        nbformat.write(master, Path(work, name))
        try:
            assign(str(Path(work, name)), str(Path(work, "out")), no_pdfs=True, no_run_tests=True)
        except AssertionError as error:
            problem, _, lines = str(error).partition(" in [")
            raise UserError(f"The master has {problem}, in the cell that starts {lines[:60]}") from None
        notebooks = [nbformat.read(Path(work, "out", side, name), 4) for side in ("student", "autograder")]
    for notebook in notebooks:
        notebook.nbformat_minor = 5
        notebook.metadata = {
            "kernelspec": KERNEL,
            "dimred": {"course": course.settings.id, "exercise": exercise.slug},
        }
        for number, cell in enumerate(notebook.cells, 1):
            cell.id = f"cell-{number}"
            cell.metadata = {}
            cell.source = re.sub(r"<!-- (BEGIN|END) QUESTION -->", "", cell.source).strip()
    return [nbformat.writes(notebook) + "\n" for notebook in notebooks]


def _otter_cells(course: Course, exercise: Exercise) -> Iterator[Any]:
    """Our short master, spelt out in Assign's blocks, with points, checks and both ends added."""
    from nbformat.v4 import new_code_cell as code
    from nbformat.v4 import new_markdown_cell as markdown
    from nbformat.v4 import new_raw_cell as raw

    def solution(number: int, cell: Any) -> list[Any]:
        opening = raw(f"# BEGIN QUESTION\nname: part{number}\nmanual: {cell.cell_type == 'markdown'}")
        return [opening, raw("# BEGIN SOLUTION"), cell, raw("# END SOLUTION"), raw("# END QUESTION")]

    master = read_master(course.folder(exercise.slug)).cells
    questions = {question.name: question for question in exercise.questions}
    written = {question.name: question for question in exercise.written}
    checks_after = {index: name for name, index in _last_answer_cells(master).items()}
    yield raw(ASSIGN_CONFIG)
    told = terms(course.assignment_of(exercise.slug))
    has_title_cell = master[0].kind == "markdown" and not (master[0].question or master[0].written)
    yield markdown(f"{master[0].source}\n\n{told}" if has_title_cell else told)
    # It unpacks the data, so no other code may come before it.
    yield code(_first_cell(course, exercise.slug))
    for index, cell in enumerate(master):
        if index == 0 and has_title_cell:
            continue
        if name := cell.question:
            yield markdown(_with_points(cell.source, questions[name].points))
        elif name := cell.written:
            yield markdown(_with_points(cell.source, written[name].points))
            yield from solution(index, markdown(written[name].model_answer))
        elif cell.has_solution:
            yield from solution(index, code(cell.source))
        elif cell.kind == "code":
            yield code(cell.source)
        else:
            yield markdown(cell.source)
        if index in checks_after:
            yield code(f'grader.check("{checks_after[index]}")')
    yield markdown(CLOSING)
    yield code("grader.check_all()")


def terms(assignment: Assignment) -> str:
    """What students are told of the deadline and of rounding."""
    if not assignment.due:
        return ROUNDING
    due = assignment.local(assignment.due)
    sentences = [f"**Due {due:%A} {due.day} {due:%B %Y, %H:%M} ({assignment.timezone}).**"]
    if assignment.late_percent_per_day:
        sentences.append(f"Each day begun after that costs {assignment.late_percent_per_day:g}%.")
    if assignment.closes:
        closes = assignment.local(assignment.closes)
        sentences.append(f"Nothing counts after {closes.day} {closes:%B, %H:%M}.")
    return f"{' '.join(sentences)}\n\n{ROUNDING}"


def _first_cell(course: Course, slug: str) -> str:
    return FIRST_CELL.format(stamp=stamp(course.settings.id, slug), slug=slug, checks=support_folder(slug))


def _last_answer_cells(master: tuple[MasterCell, ...]) -> dict[str, int]:
    last = {}
    question = None
    for index, cell in enumerate(master):
        question = cell.question or question
        if question and cell.has_solution:
            last[question] = index
    return last


def _with_points(source: str, points: float) -> str:
    heading, newline, rest = source.partition("\n")
    return f"{heading.rstrip()} ({points:g} point{'' if points == 1 else 's'}){newline}{rest}"
