"""The page that explains a student's grade for one homework."""

from dataclasses import replace

import pytest

from autograder.course import load_course
from autograder.export import export
from autograder.gradebook import decide, settling
from autograder.gradebook.history import Subject
from tests.gradebook.classroom import (
    NEW_YORK,
    check,
    hand_in,
    hand_in_unreadable,
    make_course,
    make_result,
    mark,
)
from tests.report.reading import read
from tests.support import rows

GRADE = "feedback/ana/hw.grade.html"
TANK = "feedback/ana/tank.html"
ON_TIME = "2027-03-12 20:00"


def test_an_exercise_that_was_not_found_is_a_line_of_the_grade(book):
    hand_in(book, "ana", time=ON_TIME)
    mark(book, "ana", [0, 1])
    text = read(book, GRADE)
    assert "10 out of 20 points" in text
    assert "Mixing tank 10 / 10 hw.ipynb, handed in Friday 12 March 2027, 20:00 EST." in text
    assert "Mixing pipe 0 / 10 We found no notebook" in text
    assert "Due Friday 12 March 2027, 23:59 EST." in text
    assert "Well done" not in text
    assert "one of the 2 exercises" in read(book, TANK)


def test_a_penalty_that_takes_everything_gets_no_praise(book):
    hand_in(book, "ana", time="2027-03-30 12:00")
    assert "0 out of 8 points on this exercise Automatic points 8 / 8" in read(book, TANK)
    mark(book, "ana", [0, 1])
    for text in (read(book, GRADE), read(book, TANK)):
        assert "Handed in 18 days late, so 100% comes off the 10 points earned. −10" in text
        assert "Well done" not in text
    assert "0 out of 10 points" in read(book, TANK)


def test_every_decision_is_a_line_and_only_an_overrides_reason_is_shown(book):
    book = replace(book, course=make_course(book.course.root, NEW_YORK, settings="slip_days = 1"))
    wrong = make_result(checks=(check(), check("wrong", name="again")))
    hand_in(book, "ana", wrong, time="2027-03-16 12:00")
    hand_in(book, "ana", make_result(answer="Oops."), time="2027-03-17 12:00", file="oops.ipynb")
    settling.dismiss(book, "ana", "tank", "Private")
    decide.extend(book, "ana", "tank", "2027-03-13 23:59", "Private")
    decide.override(book, Subject("ana", "tank", "q1"), 6, "A fair reading")
    decide.excuse(book, "ana", "pipe", "Private")
    mark(book, "ana", [0])
    text = read(book, GRADE)
    lines = [
        "5.6 out of 10 points",
        "Your instructor changed “The flow” from 4 to 6: A fair reading 6 / 8",
        "Written answer “Why?” 1 / 2",
        "3 days late, of which your slip days cover 1, so 20% comes off the 7 points earned. −1.4",
        "Mixing pipe Excused",
        "You have an extension until Saturday 13 March 2027, 23:59 EST, for “Mixing tank”.",
        "This uses 1 of your 1 slip day",
        "oops.ipynb, handed in Wednesday 17 March 2027, 12:00 EDT Set aside by staff.",
    ]
    assert sorted(lines, key=text.index) == lines
    assert "Private" not in text
    export(book.folder, book.course, assignment=["hw"])
    assert rows(book.folder / "export/hw/totals.csv")[0]["score"] == "5.6"


def test_a_held_file_means_no_grade_and_no_zero(book):
    hand_in(book, "ana", time=ON_TIME)
    hand_in_unreadable(book, "ana", expected=("pipe", "tank"))
    text = read(book, GRADE)
    assert "No grade yet" in text
    assert "Waiting for your instructor broken.ipynb It is empty." in text
    assert "Mixing pipe No score yet" in text
    assert "empty-file" not in text


def test_after_auto_only_no_page_promises_written_points(book):
    hand_in(book, "ana", time=ON_TIME)
    assert "written answers worth 2 points are still to mark" in read(book, GRADE)
    export(book.folder, book.course, assignment=["hw"], auto_only=True)
    assert "8 out of 16 points Written answers are no part of this grade" in read(book, GRADE)
    for text in (read(book, GRADE), read(book, TANK)):
        assert "not counted" in text
        assert "not marked yet" not in text.lower()
    mark(book, "ana", [0])
    export(book.folder, book.course, assignment=["hw"])
    assert "9 out of 20 points" in read(book, GRADE)
    assert "9 out of 10 points" in read(book, TANK)


@pytest.fixture
def exported(book, tmp_path):
    hand_in(book, "ana", time=ON_TIME)
    mark(book, "ana", [0, 1])
    roster = tmp_path / "roster.csv"
    roster.write_text("Name\nana\nben\n")
    export(book.folder, book.course, assignment=["hw"], roster=roster, maximum=5)
    return book


def test_the_page_gives_the_scaled_grade_that_was_exported(exported):
    assert "Scaled for the course's gradebook, that is 2.5 out of 5." in read(exported, GRADE)
    [absent] = exported.folder.glob("feedback/ben*/*")
    assert "0 out of 20 points" in read(exported, absent)


def test_a_change_after_the_export_is_said(exported):
    decide.override(exported, Subject("ana", "tank"), 4, "Regraded")
    text = read(exported, GRADE)
    assert "6 out of 20 points Your grade has changed since it was 10 out of 20" in text
    assert "Scaled" not in text


def test_an_export_of_one_exercise_replaces_the_page_of_its_assignment(book):
    hand_in(book, "ana", time=ON_TIME)
    read(book, GRADE)
    export(book.folder, book.course, assignment=["tank"], auto_only=True)
    assert "8 out of 8 points" in read(book, "feedback/ana/tank.grade.html")
    assert not (book.folder / GRADE).exists()


def test_there_is_no_grade_while_an_exercises_points_are_unknown(book):
    hand_in(book, "ana", time=ON_TIME)
    (book.course.folder("tank") / "hidden.py").write_text("def (")
    broken = replace(book, course=load_course(book.course.root))
    assert "No grade yet" in read(broken, GRADE)
    assert "8 out of 8 points" in read(broken, TANK)
