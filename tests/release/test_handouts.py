"""The student's side, in a real Jupyter kernel with stock otter and without our package."""

import json

import nbclient
import nbformat
import pytest

from autograder.files import read_files, write_files
from autograder.release import release
from tests.support import ROOT, code_cell, default_course, dimred, rows, save, solution, toy_course

pytestmark = pytest.mark.slow

WITHOUT_OUR_PACKAGE = "import sys\nsys.modules['autograder'] = sys.modules['reference'] = None"
SLUGS = list(default_course().exercises)
LIGHT = ("stress-variance", "scree-counts", "gamma-sweep", "autoencoder-design")


def run_in_jupyter(notebook, folder):
    """What each code cell showed, as text."""
    cells = [code_cell(WITHOUT_OUR_PACKAGE) | {"id": "first"}, *notebook["cells"]]
    node = nbformat.reads(json.dumps(notebook | {"cells": cells}), 4)
    nbclient.NotebookClient(node, resources={"metadata": {"path": folder}}).execute()
    code = [cell for cell in node.cells if cell.cell_type == "code"]
    return ["".join(output.get("data", {}).get("text/plain", "") for output in cell.outputs) for cell in code]


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    return release((), default_course(), folder / "students", folder / "staff")


def test_committed_handouts_are_what_the_source_gives(released):
    fresh, committed = read_files(released.students), read_files(ROOT / "assignments")
    assert [name for name in fresh | committed if fresh.get(name) != committed.get(name)] == [], (
        "make handouts"
    )


def test_solutions_get_full_marks_and_handouts_none(released, tmp_path):
    for slug, exercise in released.exercises.items():
        save(json.loads(exercise.solution), tmp_path / f"class/solution/{slug}.ipynb")
        write_files(tmp_path / "class/blank" / slug, exercise.handout)
    assert dimred("grade", tmp_path / "class", "--out", tmp_path / "out", cwd=ROOT).returncode == 0
    shares = {
        (row["student"], row["exercise"]): float(row["auto_score"]) / float(row["auto_max"])
        for row in rows(tmp_path / "out/grades.csv")
    }
    assert shares == {(who, slug): who == "solution" for who in ("solution", "blank") for slug in SLUGS}


@pytest.mark.parametrize(
    "slug", [pytest.param(slug, marks=[] if slug in LIGHT else [pytest.mark.exhaustive]) for slug in SLUGS]
)
def test_a_handout_runs_blank_and_passes_its_public_checks_when_solved(released, slug, tmp_path):
    exercise = released.exercises[slug]
    write_files(tmp_path, exercise.handout)
    blank = run_in_jupyter(json.loads(exercise.handout[f"{slug}.ipynb"]), tmp_path)[-1]
    assert blank.count("has not been filled in") == len(exercise.kit.exercise.answers)
    solved = run_in_jupyter(json.loads(exercise.solution), tmp_path)[-1]
    assert solved.count("All test cases passed") == len(exercise.kit.exercise.questions)


def test_a_renamed_notebook_beside_its_zip_explains_slips_of_form(tmp_path):
    course = toy_course(tmp_path / "course")
    handout = release(course=course).exercises["averages"].handout
    answers = {"total": "total = flows", "mean": "def mean(v): print(v.mean())", "largest": "Largest = 9"}
    notebook = solution("averages", course, answers)
    save(notebook, tmp_path / "colab/Homework (2).ipynb")
    with pytest.raises(nbclient.exceptions.CellExecutionError, match="Upload averages.zip"):
        run_in_jupyter(notebook, tmp_path / "colab")
    write_files(tmp_path / "colab", {"averages.zip": handout["averages.zip"]})
    summary = run_in_jupyter(notebook, tmp_path / "colab")[-1]
    for message in (
        "holds 3 numbers",
        "returns nothing",
        "misspelling",
        "figure results: All test cases passed",
    ):
        assert message in summary
    assert "Error at line" not in summary
