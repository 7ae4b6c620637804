"""A class that is really graded and exported, through the commands."""

import io
import json
import zipfile

import pytest

from autograder.course import load_course
from autograder.files import read_files
from tests.support import rows, solution
from tests.term.term import CANVAS_SHEET, FIRST, Term

pytestmark = pytest.mark.slow
ADA, BO, CY, DI, ED = "quillada_41", "núñezbo_42", "leecy_43", "roydi_44", "poed_45"
OWN_ANSWERS = {"total": "total = sum(flows)", "figure": "fig_flows = ...", "largest": "largest = max(flows)"}
# As long and as rare as each other. Only the first is wrong.
MEDIAN = "def mean(values):\n    ordered = np.sort(values)\n    return ordered[1:3].mean()"
RIGHT = "def mean(values):\n    weights = np.ones_like(values)\n    return weights @ values / weights.size"


def notebook(course, mean):
    filled = solution(FIRST, course, OWN_ANSWERS | {"mean": mean})
    model_answer = course.exercises[FIRST].written[0].model_answer
    return json.dumps(
        filled | {"cells": [cell for cell in filled["cells"] if model_answer not in cell["source"]]}
    )


def test_mistakes_are_evidence_and_nothing_reaches_a_grade_or_a_student(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    term = Term.begin(tmp_path)
    course = load_course(tmp_path)
    work = {
        ADA: notebook(course, MEDIAN),
        BO: notebook(course, MEDIAN.replace("ordered", "row")),
        CY: notebook(course, RIGHT),
        DI: notebook(course, RIGHT.replace("weights", "w")),
        ED: json.dumps(solution(FIRST, course)),
    }
    download = {
        f"{key}_{number}_hw.ipynb": text.encode() for number, (key, text) in enumerate(work.items(), 100)
    }
    term.grade(term.save("hw1.zip", download), "--assignment", "hw1")
    grades = term.export("hw1", CANVAS_SHEET, "--auto-only")
    before = read_files(tmp_path / "out")

    term.do("similar")
    found = {(row["student"], row["other"]): row["evidence"] for row in rows(tmp_path / "out/similarity.csv")}
    assert set(found) == {(BO, ADA), (ED, "solution")}
    assert 'Same mistake in "2. A mean": It returns the median.' in found[BO, ADA]
    after = read_files(tmp_path / "out")
    assert {name for name in after if after[name] != before.get(name)} == {
        "similarity.csv",
        "similarity.html",
    }

    term.grade()
    assert term.export("hw1", CANVAS_SHEET, "--auto-only") == grades
    assert term.column()[ED] == "15"
    with zipfile.ZipFile(
        io.BytesIO((tmp_path / "out/export/hw1/canvas-feedback.zip").read_bytes())
    ) as returned:
        for_students = {name: returned.read(name) for name in returned.namelist()}
    assert len(for_students) == len(work)
    for name, content in (for_students | read_files(tmp_path / "out/feedback")).items():
        assert b"similar" not in content.lower(), name
        assert sum(key.encode() in content for key in work) <= 1, name
