"""Checks are found by import, and get what they ask for."""

import json
import subprocess
import sys

import pytest

from autograder.course import load_course
from autograder.course.kit import build_kits
from autograder.files import unzip_files, write_files
from autograder.intake.notebooks import as_notebook
from autograder.judge import grade_notebook
from autograder.records import Options
from autograder.release.handouts import handout_files
from tests.support import solution, toy_course

IN_A_LOOP = """

def mean_is_right_for(values):
    @hidden("mean", points=1 / 2)
    def mean_is_right(mean):
        expect.number(mean(np.array(values)), np.mean(values))

    return mean_is_right


MEANS = [mean_is_right_for(values) for values in ([1.0, 2.0, 3.0], [1.0, 2.0, 9.0])]
"""
PREPARE = """import numpy as np

def prepare(handout):
    flows = np.loadtxt(handout / "data/flows.csv", skiprows=1)
    (handout / "data").mkdir()
    (handout / "data/top.txt").write_text(str(flows.max()))
    return {"given": {3: np.arange(len(flows))}, "secret": 123456.0}
"""
TAKES_PROVIDED = """def largest(largest, given, handout):
    if given[3].tolist() != [0, 1, 2] or (handout / "data/top.txt").read_text() != "9.0":
        raise RuntimeError("not provided")
"""
STUDENTS_SIDE = """import sys
sys.modules["autograder"] = None
sys.path.insert(0, ".checks/averages")
import forms, expect.kernel
expect.kernel.check_form(forms, "largest", {"largest": 1})
"""


def edited(root, name, old, new):
    path = root / "source/averages" / name
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))
    return load_course(root)


def graded(course, **changes):
    kit = build_kits(course, ["averages"])["averages"]
    notebook = as_notebook(json.dumps(solution("averages", course, **changes)).encode())
    return grade_notebook(kit, notebook, Options())


def test_points_may_be_computed_and_follow_an_edit_to_the_reference(tmp_path):
    toy_course(tmp_path)
    assert (
        edited(tmp_path, "hidden.py", "points=8", "points=max(FLOWS)").exercises["averages"].auto_points == 16
    )
    assert (
        edited(tmp_path, "../../reference/__init__.py", "9.0", "10.0").exercises["averages"].auto_points == 17
    )


def test_checks_made_in_a_loop_each_count_under_a_name_of_their_own(tmp_path):
    toy_course(tmp_path)
    course = edited(tmp_path, "hidden.py", "max(FLOWS))\n", f"max(FLOWS))\n{IN_A_LOOP}")
    assert course.exercises["averages"].auto_points == 16
    scores = {
        check.name: check.score for check in graded(course, answers={"mean": "mean = np.median"}).checks
    }
    assert (scores["mean_is_right_1"], scores["mean_is_right_2"]) == (0.5, 0)


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("def largest_is_right", "def total_is_right", "hidden.py defines total_is_right twice"),
        ("points=8", 'points="8"', "line 29: the points of largest_is_right must be a number"),
        ("points=8", "points=-1", "0 or more"),
        ("UNSEEN = ", "raise SystemExit\nUNSEEN = ", "SystemExit:  (hidden.py, line 7: raise SystemExit)"),
        ("max(FLOWS))", "max(FLOWS)", "(hidden.py, line 32: expect.number(largest, max(FLOWS))"),
    ],
)
def test_a_fault_in_the_checks_is_named_with_its_place(tmp_path, old, new, fault):
    toy_course(tmp_path)
    assert fault in edited(tmp_path, "hidden.py", old, new).exercises["averages"].fault


def test_checks_load_once_their_missing_library_is_installed(tmp_path, monkeypatch):
    toy_course(tmp_path)
    course = edited(tmp_path, "hidden.py", "import numpy", "import installed_later\nimport numpy")
    assert "No module named 'installed_later'" in course.exercises["averages"].fault
    write_files(tmp_path / "site", {"installed_later.py": b""})
    monkeypatch.syspath_prepend(tmp_path / "site")
    assert not load_course(tmp_path).exercises["averages"].fault


def test_the_grader_and_the_student_get_the_same_given_and_handout(tmp_path):
    (toy_course(tmp_path).folder("averages") / "prepare.py").write_text(PREPARE)
    course = edited(tmp_path, "public.py", "def largest(largest):\n", TAKES_PROVIDED)
    assert graded(course).score == 15
    kit = build_kits(course, ["averages"])["averages"]
    files = unzip_files(handout_files(course, kit, b"{}")["averages.zip"])
    assert not any(b"secret" in content for name, content in files.items() if not name.endswith(".py"))
    write_files(tmp_path / "student", files)
    subprocess.run([sys.executable, "-c", STUDENTS_SIDE], cwd=tmp_path / "student", check=True)


def test_prepare_runs_again_when_a_file_that_it_reads_has_changed(tmp_path):
    (toy_course(tmp_path).folder("averages") / "prepare.py").write_text(PREPARE)
    assert build_kits(load_course(tmp_path), ["averages"])["averages"].handout["data/top.txt"] == b"9.0"
    course = edited(tmp_path, "handout/data/flows.csv", "9", "11")
    assert build_kits(course, ["averages"])["averages"].handout["data/top.txt"] == b"11.0"
