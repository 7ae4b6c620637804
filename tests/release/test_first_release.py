"""A course that was copied from version 0.1.0 works as it is.

course-v1.zip has that version's stress-variance, the Arrhenius example of its manual, and model-written
notebooks, each named for the score that it gave them.
"""

import zipfile

import pytest

from autograder.course import load_course
from autograder.release import release
from tests.support import ROOT, rows, run, save, solution

pytestmark = pytest.mark.slow


def test_it_is_released_and_gives_the_same_scores_after_a_rewording(tmp_path):
    with zipfile.ZipFile(ROOT / "tests/release/course-v1.zip") as archive:
        archive.extractall(tmp_path)
    master = tmp_path / "source/stress-variance/master.py"
    assert "In two or three sentences" in master.read_text()
    master.write_text(master.read_text().replace("In two or three sentences", "Briefly"))
    course = load_course(tmp_path)
    release(course=course)
    save(solution("arrhenius", course), tmp_path / "class/4 right.ipynb")
    save(solution("arrhenius", course, edits={"return -R": "return R"}), tmp_path / "class/1 sign.ipynb")
    run("grade", "class", "--out", "graded", "--jobs", "1", cwd=tmp_path)
    scores = {row["student"]: row["auto_score"] for row in rows(tmp_path / "graded/grades.csv")}
    assert scores == {path.stem: path.stem.split()[0] for path in tmp_path.glob("class/*")}
    assert len(scores) == 10
    assert "In two or three sentences" in "".join(load_course(tmp_path).exercises["stress-variance"].prose)
