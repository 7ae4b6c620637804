"""Which homework and exercise a file is for is told, or held for a person."""

import json

import pytest

from tests.support import rows
from tests.term.term import CANVAS_SHEET, FIRST, SECOND, blackboard

pytestmark = pytest.mark.slow


@pytest.fixture
def with_strays(term):
    """hw1 is graded and exported, and hw2's download holds a notebook for hw1 from each of three."""
    first = {"quillada_41_100_a.ipynb": term.notebook(6), "núñezbo_LATE_42_101_a.ipynb": term.notebook(10)}
    term.grade(term.save("hw1.zip", first), "--roster", term.save("sheet.csv", CANVAS_SHEET))
    term.do("time", "Bo Núñez", "hw1", "2027-03-14 12:00")
    assert list(term.export("hw1", CANVAS_SHEET).values()) == ["5.29", "7.06", "0", "0"]
    second = {}
    for number, who in enumerate(("quillada_41", "núñezbo_42", "leecy_43", "roydi_44")):
        second[f"{who}_20{number}_b.ipynb"] = term.notebook(slug=SECOND)
        if number < 3:
            second[f"{who}_30{number}_a.ipynb"] = term.notebook(9 + 3 * number)
    term.save("hw2.zip", second)
    return term


def test_what_comes_with_the_next_homework_changes_nothing_until_a_person_decides(with_strays):
    term = with_strays
    before = term.column("total")
    assert "--assignment hw1 or --assignment hw2" in term.refusal("grade", "hw2.zip")
    said = term.grade("hw2.zip", "--assignment", "hw2")
    assert "Quill, Ada (quillada_41): quillada_41_300_a.ipynb. It came with another assignment." in said
    assert term.column("total") == before | {"leecy_43": ""}
    assert [student for student, _ in term.held()] == ["leecy_43", "núñezbo_42", "quillada_41"]
    listed = term.do("held", "Bo Núñez")
    assert "Accept: 12 of 15 automatic points if on time, less 10% a day" in listed
    assert "Dismiss: 10 of 15 automatic points, 20% off for lateness" in listed
    assert list(term.export("hw2", CANVAS_SHEET).values()) == ["13.24"] * 4
    assert term.export("hw1", CANVAS_SHEET) == {"Roy, Di": "0"}
    assert "Left out: Lee, Cy (leecy_43): leecy_43_302_a.ipynb is held." in term.said

    assert "--time" in term.refusal("accept", "Ada Quill")
    term.do("accept", "Ada Quill", "--time", "2027-03-13 09:00", "--reason", "Agreed in class")
    term.do("dismiss", "--all", "--cause", "other-assignment")
    term.grade("hw2.zip", "--assignment", "hw2")
    assert term.held() == []
    assert term.column("total") == {"quillada_41": "8.1", "núñezbo_42": "8"}
    history = term.do("history")
    assert (history.count("Accepted"), history.count("Set aside")) == (1, 2)
    term.do("accept", "Ada Quill", "--undo")
    term.do("dismiss", "Bo Núñez", "--undo")
    assert len(term.held()) == 2


def test_new_work_on_an_exported_exercise_is_held_until_its_homework_is_named(term):
    term.grade(term.save("class", {"ana.ipynb": term.notebook(6)}))
    term.do("export")
    term.grade(term.save("class", {"ana.ipynb": term.notebook(9), "ben.ipynb": term.notebook()}))
    assert (term.column(), term.held()) == (
        {"ana": "6", "ben": ""},
        [("ana", "exported"), ("ben", "exported")],
    )
    term.grade("class", "--assignment", "hw1")
    assert (term.column(), term.held()) == ({"ana": "9", "ben": "15"}, [])


def test_the_wrong_file_in_place_of_the_homework_is_no_silent_zero(term):
    files = {"quillada_41_1000_a.ipynb": term.notebook(), "leecy_43_1001_b.ipynb": term.notebook(slug=SECOND)}
    term.grade(term.save("hw2.zip", files), "--assignment", "hw2")
    assert "Quill, Ada" not in term.export("hw2", CANVAS_SHEET)
    term.do("dismiss", "41")
    assert term.export("hw2", CANVAS_SHEET)["Quill, Ada"] == "0"


@pytest.mark.parametrize("first", [0, 4])
def test_a_stamped_notebook_is_that_exercise_alone(term, first):
    """From 0, the pasted cells include the other handout's stamp."""
    own, other = json.loads(term.notebook(slug=SECOND)), json.loads(term.notebook(3))
    own["cells"] = other["cells"][first:10] + own["cells"]
    term.grade(term.save("1", {"ana.ipynb": term.notebook()}))
    term.grade(term.save("2", {"ana.ipynb": json.dumps(own).encode()}))
    assert (term.column(slug=FIRST), term.column(slug=SECOND)) == ({"ana": "15"}, {"ana": "15"})
    assert term.held() == []


@pytest.mark.parametrize("told", [[], ["--assignment", "hw2"]])
def test_work_that_comes_again_with_a_blank_cell_is_on_time_and_keeps_its_override(term, told):
    term.grade(term.save("1.zip", {blackboard("HW1", "ana", "2027-03-12 12:00"): term.notebook(13)}))
    term.do("override", "ana", FIRST, 14, "--reason", "A fair reading")
    again = {
        blackboard("HW2", "ana", "2027-03-26 12:00", "a.ipynb"): term.notebook(13, extra=[" \n"]),
        blackboard("HW2", "ana", "2027-03-26 12:00", "b.ipynb"): term.notebook(slug=SECOND),
    }
    term.grade(term.save("2.zip", again), *told)
    assert (term.column("days_late"), term.column("total"), term.held()) == ({"ana": "0"}, {"ana": "14"}, [])
    assert term.column("total", SECOND) == {"ana": "15"}


def test_a_late_notebook_that_comes_again_on_time_for_the_next_homework_is_still_late(term):
    term.grade(term.save("1.zip", {"ana_LATE_1_10_a.ipynb": term.notebook()}))
    term.grade(
        term.save(
            "2.zip", {"ana_1_20_a.ipynb": term.notebook(), "ana_1_21_b.ipynb": term.notebook(3, SECOND)}
        )
    )
    assert term.held() == [("ana_1", "no-time")]
    term.do("time", "ana_1", "hw1", "2027-03-16 12:00")
    assert term.column("total") == {"ana_1": "9"}


def test_the_file_that_attempts_more_counts_and_a_tie_is_held(term):
    files = {
        "ana/averages-Copy1.ipynb": term.notebook(unanswered=["largest"]),
        "ana/averages.ipynb": term.notebook(),
        "ben/averages-Copy1.ipynb": term.notebook(6),
        "ben/averages.ipynb": term.notebook(),
        "cy/hw.ipynb": term.notebook(6),
        "di/a.ipynb": term.notebook(),
        "di/b.ipynb": term.notebook(extra=["# A comment"]),
    }
    said = term.grade(term.save("class", files))
    assert "ana: ana/averages-Copy1.ipynb: another file attempts more" in said
    assert "di: di/b.ipynb: another file attempts as much, with the same score" in said
    term.grade(term.save("class", {"cy/hw_v2.ipynb": term.notebook(14)}))
    assert term.column() == {"ana": "15", "ben": "", "cy": "6", "di": "15"}
    assert term.held() == [("ben", "tie"), ("ben", "tie"), ("cy", "tie")]
    assert {row["file"] for row in rows(term.root / "out/files.csv")} == {*files, "cy/hw_v2.ipynb"}
    assert "--file" in term.refusal("dismiss", "ben", FIRST)
    assert "Still held for ben: Say which counts" in term.do("accept", "--all")
    term.do("accept", "ben", "--file", "averages.ipynb")
    (term.root / "class").rename(term.root / "moved")
    term.grade("moved")
    assert (term.column(), term.held()) == ({"ana": "15", "ben": "15", "cy": "14", "di": "15"}, [])


def test_a_time_is_never_put_on_other_work_than_that_which_is_held(with_strays):
    term = with_strays
    term.grade("hw2.zip", "--assignment", "hw2")
    assert "could be for quillada_41_100_a.ipynb or for" in term.refusal(
        "time", "41", "hw1", "2027-03-25 10:00"
    )
    assert term.column("total")["quillada_41"] == "6"


def test_work_that_was_dismissed_for_coming_early_counts_when_its_homework_comes(term):
    early = {"ana/a.ipynb": term.notebook(), "ana/b.ipynb": term.notebook(7, SECOND)}
    term.grade(term.save("hw1", early), "--assignment", "hw1")
    term.do("dismiss", "--all", "--cause", "other-assignment")
    term.grade(term.save("hw2", {"ana/b.ipynb": early["ana/b.ipynb"]}), "--assignment", "hw2")
    assert (term.column(slug=SECOND), term.held()) == ({"ana": "7"}, [])


def test_dismissing_a_stray_copy_leaves_the_original(term):
    term.configure("due =", "closes = 2027-03-14T23:59:00\ndue =")
    term.grade(term.save("1.zip", {blackboard("HW1", "ben", "2027-03-18 12:00"): term.notebook()}))
    again = term.save("2.zip", {blackboard("HW2", "ben", "2027-03-26 12:00"): term.notebook()})
    term.grade(again, "--assignment", "hw2")
    term.do("dismiss", "--all", "--cause", "other-assignment")
    term.do("extend", "ben", "hw1", "2027-03-19 10:00")
    assert term.column("total") == {"ben": "15"}
