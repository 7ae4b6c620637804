import pytest

from tests.support import ROOT, default_course, dimred, rows


@pytest.mark.slow
def test_the_demo_grades_each_kind_of_student_on_the_first_seven(tmp_path):
    run = dimred("demo", "--out", tmp_path, cwd=ROOT)
    assert run.returncode == 0, run.stderr
    assert "report.html" in run.stdout
    shares = {}
    for row in rows(tmp_path / "graded/grades.csv"):
        shares.setdefault(row["student"], []).append(float(row["auto_score"]) / float(row["auto_max"]))
    assert len(default_course().settings.assignments["chapter"].exercises) == 7
    assert shares["all-right"] == shares["kernel-crash"] == [1] * 7
    assert shares["blank"] == [0] * 7
    for student in ("common-slips", "half-done", "error-in-a-cell"):
        assert [0 < share < 1 for share in shares[student]] == [True] * 7, student
