"""Times, the cut-off, slip days, excuses and the term's totals."""

import pytest

from tests.support import rows
from tests.term.term import CANVAS_SHEET, FIRST, SECOND, blackboard

pytestmark = pytest.mark.slow


@pytest.fixture
def flagged(term):
    who = ("quillada_LATE_41", "núñezbo_LATE_42", "leecy_43")
    files = {f"{each}_10{number}_hw.ipynb": term.notebook() for number, each in enumerate(who)}
    term.grade(term.save("hw1.zip", files), "--roster", term.save("sheet.csv", CANVAS_SHEET))
    return term


def test_a_late_flag_is_held_until_a_time_is_given(flagged):
    term = flagged
    assert term.held() == [("núñezbo_42", "no-time"), ("quillada_41", "no-time")]
    assert term.export("hw1", CANVAS_SHEET, "--auto-only") == {"Lee, Cy": "15", "Roy, Di": "0"}
    assert "Quill, Ada (quillada_41), averages: 15 of 15 automatic points, 40% off" in term.do(
        "time", "Ada Quill", "hw1", "2027-03-16 10:00"
    )
    assert term.export("hw1", CANVAS_SHEET, "--auto-only")["Quill, Ada"] == "9"
    term.do("time", "Ada Quill", "hw1", "2027-03-14 10:00")
    assert term.column("total")["quillada_41"] == "12"
    term.do("time", "Ada Quill", "hw1", "--undo")
    assert len(term.held()) == 2


@pytest.mark.parametrize(
    "table",
    [
        "student,time\nquillada_41,2027-03-16 10:00\nBo Núñez,2027-03-13T04:00Z\n43,\n44,2027-03-13 9:00\n",
        "Late work\n\nID; Date; Time\n41;16.03.2027;10:00\n\n42;12 March 2027;11:00 PM\n",
    ],
)
def test_times_for_many_come_from_a_table(flagged, table):
    flagged.do("times", "hw1", flagged.save("times.csv", table))
    assert flagged.column("days_late") == {"quillada_41": "4", "núñezbo_42": "0", "leecy_43": "0"}


def test_a_table_of_times_with_a_doubt_in_it_is_not_used(flagged):
    table = "id,time\n41,2027-03-16 10:00\n42,03/04/2027 10:00\n99,2027-03-16 10:00\n41,2027-03-17 10:00\n"
    refusal = flagged.refusal("times", "hw1", flagged.save("times.csv", table))
    assert all(words in refusal for words in ("42: '03/04/2027 10:00'", "99: this is nobody", "another row"))
    assert len(flagged.held()) == 2


def test_without_a_penalty_a_late_flag_is_no_doubt(term):
    term.configure("late_percent_per_day = 10", "")
    term.grade(term.save("hw1.zip", {"ana_LATE_1_10_hw.ipynb": term.notebook()}))
    assert (term.column("total"), term.column("days_late"), term.held()) == (
        {"ana_1": "15"},
        {"ana_1": ""},
        [],
    )


def test_nothing_counts_after_the_cut_off_without_an_extension(term):
    term.configure("due =", "closes = 2027-03-14T23:59:00\ndue =")
    files = {
        blackboard("HW1", "ana", "2027-03-12 12:00"): term.notebook(6),
        blackboard("HW1", "ana", "2027-03-15 00:00"): term.notebook(),
        blackboard("HW1", "ben", "2027-03-15 00:00"): term.notebook(),
        blackboard("HW1", "cy", "2027-03-14 23:59"): term.notebook(),
    }
    assert "came after the assignment closed" in term.grade(term.save("hw1.zip", files))
    roster = "Username\nana\nben\ncy\n"
    assert term.export("hw1", roster, "--auto-only") == {"ana": "6", "ben": "0", "cy": "12"}
    assert "after the assignment closed" in (term.root / f"out/feedback/ben/{FIRST}.html").read_text()
    term.do("extend", "ben", "hw1", "2027-03-15 23:59")
    term.do("accept", "ana", "--file", blackboard("HW1", "ana", "2027-03-15 00:00"))
    assert term.export("hw1", roster, "--auto-only") == {"ana": "10.5", "ben": "15", "cy": "12"}


def test_no_zero_is_exported_while_an_extension_runs(term):
    term.configure("2027-03-12", "2021-03-12")
    term.grade(term.save("hw1.zip", {blackboard("HW1", "ana", "2021-03-12 09:00"): term.notebook()}))
    roster = "Username\nana\nben\ncy\n"
    assert term.export("hw1", roster, "--auto-only") == {"ana": "15", "ben": "0", "cy": "0"}
    term.do("extend", "ben", "hw1", "2099-01-01 12:00")
    term.do("extend", "cy", "hw1", "2021-03-19 12:00")
    assert term.export("hw1", roster, "--auto-only") == {"ana": "15", "ben": "", "cy": "0"}


def test_a_terms_totals_with_slip_days_and_an_excuse(term):
    term.configure("title =", "slip_days = 3\ntitle =")
    roster = term.save(
        "roster.csv", "Name,Username\nAna Díaz,ana\nBen Ng,ben\nCy Lee,cy\nDi Roy,di\nEd Po,ed\n"
    )
    days = {"ana": (14, 28), "ben": (17, 26), "cy": (14, 28), "ed": (12, 26), "gone": (12, 26)}
    for number, slug in enumerate((FIRST, SECOND)):
        files = {}
        for student, handed_in in days.items():
            notebook = term.notebook(slug=slug, written="So." if (student, slug) == ("ed", SECOND) else None)
            files[blackboard("HW", student, f"2027-03-{handed_in[number]} 12:00")] = notebook
        term.grade(term.save("hw.zip", files), "--roster", roster)
    term.do("excuse", "Cy Lee", "hw1", "--reason", "Ill")
    term.do("excuse", "Di Roy", "hw2", "--reason", "Away")
    term.do("slip-days", "ben", 4)
    assert "Left out: Ed Po (ed): hw2: A written answer is still to mark." in term.do("totals")
    assert [list(row.values())[1:-1] for row in rows(term.root / "out/export/term-totals.csv")] == [
        ["Ana Díaz", "15", "13.5", "28.5", "34", "83.82", "3"],
        ["Ben Ng", "13.5", "15", "28.5", "34", "83.82", "4"],
        ["Cy Lee", "excused", "15", "15", "17", "88.24", "2"],
        ["Di Roy", "", "excused", "", "17", "", "0"],
        ["Ed Po", "15", "", "", "34", "", "0"],
        ["gone", "15", "15", "30", "34", "88.24", "0"],
    ]
    assert "your slip days cover 1" in (term.root / f"out/feedback/ana/{SECOND}.html").read_text()


def test_an_excused_student_is_excused_on_canvas(flagged):
    for student in ("Ada Quill", "Di Roy"):
        flagged.do("excuse", student, "hw1", "--reason", "Ill")
    assert flagged.export("hw1", CANVAS_SHEET, "--auto-only") == {
        "Quill, Ada": "EX",
        "Lee, Cy": "15",
        "Roy, Di": "EX",
    }


def test_an_old_table_of_times_does_not_date_work_that_came_since(flagged):
    term = flagged
    table = term.save("times.csv", "id,time\n41,2027-03-13 10:00\n42,2027-03-13 10:00\n43,2027-03-12 10:00\n")
    term.do("times", "hw1", table)
    term.grade(term.save("again.zip", {"leecy_LATE_43_200_hw.ipynb": term.notebook(7)}))
    assert "Not used for Lee, Cy (leecy_43): That is the time of" in term.do("times", "hw1", table)
    assert term.held() == [("leecy_43", "no-time")]
