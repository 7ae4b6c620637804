import json
import os
import runpy
import shutil

import pytest

from autograder.course.exercise import PLACEHOLDER
from autograder.files import read_files
from tests.hosts.servers import nbgrader, nbgrader_scores, through_nbgrader
from tests.support import code_cell, dimred, handout, rows, save, solution

pytestmark = pytest.mark.slow
ENDLESS = "def mean(values):\n    while True:\n        pass"
# Each of these would make a plain nbgrader test cell give the wrong mark.
NOISY = """
import sys
get_ipython().ast_node_interactivity = "none"
def mean(values):
    print("seen", values.tolist(), file=sys.stderr)
    return values.mean()
"""


def is_test(cell):
    return "nbgrader_marks" in "".join(cell["source"])


@pytest.fixture(scope="module")
def course(staff, tmp_path_factory):
    course = shutil.copytree(staff / "nbgrader", tmp_path_factory.mktemp("nbgrader") / "course")
    run = nbgrader(course, "generate_assignment", "second")
    assert run.returncode == 0, run.stderr
    return course


@pytest.fixture(scope="module")
def autograde(course, hosted_course):
    def work(**answers):
        return through_nbgrader(course, "second", solution("second", hosted_course, answers))

    untidy = work(mean=NOISY, largest="largest = 2", figure="")
    total, mean, figure, largest = filter(is_test, untidy["cells"])
    figure["metadata"]["tags"] = ["skip-execution"]
    total["source"] = "raise SystemExit"
    own = [cell for cell in untidy["cells"] if not is_test(cell) and cell["source"] != "largest = 2"]
    untidy["cells"] = [mean, *own, total, figure, code_cell("largest = 2")]
    notebooks = {"untidy": untidy, "faulty": work(total="total = 13"), "looping": work(mean=ENDLESS)}
    cells = notebooks["looping"]["cells"]
    (at,) = [n for n, cell in enumerate(cells) if "written-outliers" in str(cell["metadata"])]
    below = {"cell_type": "markdown", "id": "own", "metadata": {}, "source": "It pulls the mean."}
    cells[at : at + 1] = [cells[at] | {"source": PLACEHOLDER}, below]
    for student, notebook in notebooks.items():
        save(notebook, course / "submitted" / student / "second/second.ipynb")
    return nbgrader(course, "autograde", "second")


def test_the_handout_is_ours_with_one_line_for_each_question(course, hosted_course):
    cells = json.loads((course / "release/second/second.ipynb").read_text())["cells"]
    ours = [cell["source"] for cell in handout("second", hosted_course)["cells"]]
    assert [cell["source"] for cell in cells[:-4]] == ours
    assert all(is_test(cell) and len(cell["source"]) == 1 for cell in cells[-4:])
    everything = b"".join(read_files(course / "release").values())
    for secret in (b"flows.sum()", b"only_in_second", b"13.25", b"same weight"):
        assert secret not in everything


def test_the_source_validates(course):
    assert "Success" in nbgrader(course, "validate", "source/second/second.ipynb").stdout


@pytest.mark.exhaustive
def test_a_student_validates_form_alone(course, hosted_course, tmp_path):
    home = shutil.copytree(course / "release/second", tmp_path / "second")
    answers = {"total": "total = 1", "largest": "largest = 'nine'"}
    save(
        through_nbgrader(course, "second", solution("second", hosted_course, answers)), home / "second.ipynb"
    )
    report = nbgrader(home, "validate", "second.ipynb").stdout
    assert "VALIDATION FAILED ON 1 CELL" in report and '"largest"' in report


def test_moved_deleted_skipped_and_noisy_test_cells_give_the_right_marks(course, autograde):
    expected = {"total": 17, "mean": 2, "figure": 0, "largest": 0, "written-outliers": None}
    assert nbgrader_scores(course, "second", "untidy") == expected, autograde.stderr


def test_an_endless_function_costs_its_own_question_and_an_answer_in_a_new_cell_waits(course, autograde):
    expected = {"total": 17, "mean": 0, "figure": 4, "largest": 8, "written-outliers": None}
    assert nbgrader_scores(course, "second", "looping") == expected, autograde.stderr


def test_a_faulty_check_gives_no_score(course, autograde):
    assert autograde.returncode and "only_in_second" in autograde.stderr
    assert set(nbgrader_scores(course, "second", "faulty").values()) == {None}


def test_feedback_explains_and_shows_no_check(course, autograde):
    assert nbgrader(course, "generate_feedback", "second").returncode == 0
    page = (course / "feedback/untidy/second/second.html").read_text()
    assert "`largest` is the largest flow" in page
    assert "13.25" not in page and "expect.number" not in page


def test_export_has_each_score_and_no_zero_for_work_that_was_not_graded(course, autograde):
    assert nbgrader(course, "export").returncode == 0
    scores = {row["student_id"]: (row["score"], row["max_score"]) for row in rows(course / "grades.csv")}
    assert scores == {"untidy": ("19.0", "33.0"), "looping": ("29.0", "33.0"), "faulty": ("", "33.0")}


def test_dimred_grades_the_submitted_tree(course, hosted_course, autograde, tmp_path):
    notebook = through_nbgrader(course, "second", solution("second", hosted_course))
    save(notebook, tmp_path / "submitted/ada/second/second.ipynb")
    shutil.copytree(course / "submitted/untidy", tmp_path / "submitted/untidy")
    dimred(
        "grade",
        tmp_path / "submitted",
        "--out",
        tmp_path / "out",
        "--course",
        hosted_course.root,
        "--jobs",
        1,
    )
    scores = {row["student"]: float(row["auto_score"]) for row in rows(tmp_path / "out/grades.csv")}
    assert scores == {"ada": 31, "untidy": 19}
    assert "nbgrader_marks" not in (tmp_path / "out/feedback/ada/second.html").read_text()


def test_without_our_config_a_test_cell_fails(course, monkeypatch):
    monkeypatch.setitem(os.environ, "NBGRADER_EXECUTION", "autograde")
    with pytest.raises(RuntimeError, match="nbgrader_config.py"):
        runpy.run_path(str(course / "release/second/nbgrader_marks.py"))["score"]("second", "total", {})


def test_without_our_config_no_solution_is_released(staff, tmp_path):
    shutil.copytree(staff / "nbgrader/source", tmp_path / "source")
    assert nbgrader(tmp_path, "generate_assignment", "averages").returncode == 0
    text = (tmp_path / "release/averages/averages.ipynb").read_text()
    assert not any(secret in text for secret in ("flows.sum()", "np.sum", "fig_flows = fig", "same weight"))
