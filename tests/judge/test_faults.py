"""A fault of ours never becomes a student's score."""

import contextlib
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from autograder.course import load_course
from tests.support import dimred, grade_each, rows, save, solution, toy_course

pytestmark = pytest.mark.slow

FAULTS = {
    "exception": ("hidden.py", "max(FLOWS)", "max(FLOWS) / 0"),
    "reference's assert": ("hidden.py", "max(FLOWS)", "exec('assert 1234 < 0', {'__name__': 'reference'})"),
    "unknown answer": ("hidden.py", "def largest_is_right(largest)", "def largest_is_right(lagrest)"),
    "syntax": ("hidden.py", "max(FLOWS)", "max(FLOWS"),
    "dead worker": ("hidden.py", "max(FLOWS)", "__import__('os').abort()"),
    "missing library": ("master.py", "import numpy", "import absent_library\nimport numpy"),
}


def break_course(course, name, old, new):
    path = course.folder("averages") / name
    path.write_text(path.read_text().replace(old, new))
    return load_course(course.root)


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_gives_no_score_and_fails_the_command(tmp_path, fault):
    course = toy_course(tmp_path / "course")
    save(solution("averages", course), tmp_path / "class/ada.ipynb")
    break_course(course, *FAULTS[fault])
    run = dimred("grade", tmp_path / "class", "--out", tmp_path / "out", "--course", course.root)
    (row,) = rows(tmp_path / "out/grades.csv")
    assert (run.returncode, row["status"], row["auto_score"]) == (1, "grader-error", "")
    page = (tmp_path / "out/feedback/ada/averages.html").read_text()
    assert "FLOWS" not in page
    assert "1234" not in page


def test_a_notebook_that_takes_its_worker_down_costs_the_others_nothing(tmp_path):
    course = toy_course(tmp_path)
    notebooks = {
        value: solution("averages", course, {"largest": f"largest = {value}"}) for value in (7, 8, 9)
    }
    course = break_course(
        course, "hidden.py", "max(FLOWS)", "__import__('os').abort() if largest == 7 else 9"
    )
    scores = {
        value: result.score for value, result in grade_each("averages", notebooks, course, jobs=2).items()
    }
    assert scores == {7: None, 8: 7, 9: 15}


@pytest.mark.parametrize("victim", ["child", "template"])
def test_a_process_killed_from_outside_costs_the_student_nothing(tmp_path, victim):
    course = toy_course(tmp_path)
    code = "import os, time\nos.system('sleep 1.234')\nlargest = 9"
    with ThreadPoolExecutor(1) as thread:
        grading = thread.submit(
            grade_each, "averages", {"a": solution("averages", course, {"largest": code})}, course
        )
        while not (sleepers := [p for p in psutil.Process().children(recursive=True) if is_sleeper(p)]):
            assert not grading.done()
            time.sleep(0.05)
        pythons = [parent for parent in sleepers[0].parents() if "autograder.sandbox" in parent.cmdline()]
        pythons[victim == "template"].kill()
        assert grading.result()["a"].score == 15


def is_sleeper(process):
    with contextlib.suppress(psutil.Error):
        return process.cmdline() == ["sleep", "1.234"]
