import re

import pytest

from tests.report.reading import text_of
from tests.support import ROOT, default_course, dimred, rows


@pytest.mark.slow
def test_the_demo_grades_each_kind_of_student_on_the_first_seven(tmp_path):
    run = dimred("demo", "--out", tmp_path, cwd=ROOT)
    assert run.returncode == 0, run.stderr
    assert "report.html" in run.stdout
    shares = {}
    held = []
    for row in rows(tmp_path / "graded/grades.csv"):
        if row["status"] == "held":
            held.append(row["student"])
        else:
            shares.setdefault(row["student"], []).append(float(row["auto_score"]) / float(row["auto_max"]))
    assert held == ["ran-at-home"]
    assert len(shares) == 33
    assert "Notebooks run: 45." in run.stdout
    report = text_of(tmp_path / "graded/report.html")
    assert "Handed in nothing: 2 students absent-1; absent-2" in report
    assert "Errors that students share" in report
    assert len(set(re.findall(r"\d+ of \d+ Their hint", report))) > 3
    copied = [(tmp_path / f"class/{name}/stress-variance.ipynb").read_text() for name in ("original", "copy")]
    assert ["peek_at" in each for each in copied] == [True, False]
    assert all("I tried this three ways" in each and "SOLUTION" not in each for each in copied)
    assert len(default_course().settings.assignments["chapter"].exercises) == 7
    assert shares["all-right"] == shares["kernel-crash"] == [1] * 7
    assert shares["blank"] == [0] * 7
    for student in ("common-slips", "half-done", "error-in-a-cell"):
        assert [0 < share < 1 for share in shares[student]] == [True] * 7, student
