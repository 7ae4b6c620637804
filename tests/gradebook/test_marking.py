"""Deductions, markers' changes to a rubric, and the history in words."""

from dataclasses import replace
from datetime import datetime

import pytest

from autograder.errors import UserError
from autograder.gradebook import decide, decisions, settling
from autograder.gradebook.history import Entry, Subject, entries
from autograder.gradebook.rubric_editing import ScoreChange, effects_of_edit
from autograder.gradebook.settling import Choice
from autograder.records import Record
from autograder.report.history_words import NOUNS, in_words, local_time
from tests.gradebook.classroom import RUBRIC, grade_of, hand_in, item_ids, make_course, make_result, mark

EXTRA, DEDUCTION, COMMENT = 2, 3, 4


@pytest.fixture
def book(book):
    for item_id, points in [("extra", 1), ("deduction", -0.5), ("comment", 0)]:
        decide.edit_rubric(book, "tank", "why", item_id, item_id.title(), points)
    return book


def score(book, student):
    return grade_of(book, student).written[0].score


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({"ticks": [DEDUCTION], "before_deductions": 2}, 1.5),
        ({"ticks": [0, DEDUCTION], "before_deductions": 2}, 1.5),
        ({"ticks": [0, 1, DEDUCTION]}, 1.5),
        ({"ticks": [0, 1, EXTRA, DEDUCTION]}, 1.5),
        ({"ticks": [DEDUCTION], "points": 1}, 1),
        ({"ticks": [DEDUCTION]}, 0),
    ],
)
def test_deductions_come_off_what_was_earned(book, given, expected):
    hand_in(book, "ana")
    mark(book, "ana", **given)
    assert score(book, "ana") == expected


MARKS = {
    "comment": {"ticks": [COMMENT]},
    "with-an-item": {"ticks": [0, COMMENT]},
    "typed": {"ticks": [0, COMMENT], "points": 2},
    "both": {"ticks": [0, 1]},
}


@pytest.mark.parametrize(
    ("index", "points", "removed", "scores"),
    [
        (COMMENT, -0.5, False, [None, 0.5, 2, 2]),
        (COMMENT, 0.5, False, [None, 1.5, 2, 2]),
        (COMMENT, 0, True, [None, 1, 2, 2]),
        (0, 0.5, False, [None, 0.5, 2, 1.5]),
        (0, 1, True, [None, None, 2, 1]),
    ],
)
def test_an_edit_does_what_it_said_it_would_and_marks_nothing(book, index, points, removed, scores):
    for student, given in MARKS.items():
        hand_in(book, student)
        mark(book, student, **given)
    before = {student: score(book, student) for student in MARKS}
    edit = ("tank", "why", item_ids(book)[index], "Words", points)
    history = entries(book)
    said = effects_of_edit(book, *edit, removed=removed)
    assert entries(book) == history
    decide.edit_rubric(book, *edit, removed=removed)
    assert [score(book, student) for student in MARKS] == scores
    having_it = sorted(student for student, given in MARKS.items() if index in given["ticks"])
    assert said == [ScoreChange(before[student], score(book, student)) for student in having_it]


def test_a_removed_item_is_not_shown_and_can_be_put_back(book):
    hand_in(book, "ana")
    mark(book, "ana", [0, 1])
    first, second, *_ = ids = item_ids(book)
    decide.edit_rubric(book, "tank", "why", first, "Names the balance", 1, removed=True)
    assert list(grade_of(book, "ana").written[0].mark.items) == [second]
    decide.edit_rubric(book, "tank", "why", first, "Names the balance", 1)
    assert (score(book, "ana"), item_ids(book)) == (2, ids)


def test_a_mark_with_deductions_goes_back_when_the_question_is_worth_more(book):
    hand_in(book, "ana")
    mark(book, "ana", [DEDUCTION], before_deductions=2)
    course = make_course(book.course.root, rubric=RUBRIC.replace("points = 2", "points = 4"))
    assert score(replace(book, course=course), "ana") is None


@pytest.mark.parametrize("points", [2.5, -2.5, float("nan")])
def test_an_item_cannot_exceed_the_question(book, points):
    with pytest.raises(UserError, match="more than the question's 2 points"):
        decide.edit_rubric(book, "tank", "why", "new", "Too much", points)


def test_undoing_a_dismissal_brings_back_every_copy(book):
    hand_in(book, "ana", time="2027-03-12 12:00", file="on-time.ipynb")
    hand_in(book, "ana", time="2027-03-14 12:00", file="again.ipynb")
    decide.dismiss(book, "ana", "tank", "A slip")
    settling.restore(book, "ana", Choice(file="again.ipynb"), who="Zoë")
    assert (grade_of(book, "ana").late_percent, entries(book)[-1].who) == (0, "Zoë")


def test_an_override_can_be_taken_back_after_its_file_was_set_aside(book):
    hand_in(book, "ana")
    decide.override(book, Subject("ana", "tank", "q1"), 3, "Copied")
    decide.dismiss(book, "ana", "tank", "A slip")
    decide.override(book, Subject("ana", "tank", "q1"), None, None)
    settling.restore(book, "ana", "tank")
    assert grade_of(book, "ana").auto == 8


def test_the_history_is_in_plain_words(book):
    hand_in(book, "ana", make_result(), file="ana.ipynb")
    mark(book, "ana", [DEDUCTION], before_deductions=2, comment="x**2 + y**2")
    decide.extend(book, "ana", "tank", "2027-03-15 23:59", "Ill")
    decide.set_slip_days(book, "ana", 1)
    decide.set_groups(book, ["tank"], {"ana": "Ana's"})
    decide.excuse(book, "ana", "tank", "Away")
    decide.excuse(book, "ana", "tank", None, undo=True)
    decide.dismiss(book, "ana", "tank", "A slip")
    assert [in_words(entry, book.course) for entry in entries(book, "ana")] == [
        "Marked “Why?” of tank: 2 points before deductions, “Deduction” (-0.5). Comment: x**2 + y**2",
        "Extended tank to 15 Mar 2027, 23:59 EDT. Reason: Ill",
        "Allowed them 1 day of lateness for the term.",
        "Put them in the group Ana's for tank.",
        "Excused them from tank. Reason: Away",
        "Took back the excuse from tank.",
        "Set aside ana.ipynb for tank. Reason: A slip",
    ]
    hidden = " ".join(in_words(entry, book.course, hide_names=True) for entry in entries(book, "ana"))
    assert "ana" not in hidden.lower()


@pytest.mark.parametrize("slug", ["tank", None])
def test_the_history_is_on_the_courses_clocks(book, slug):
    time = datetime.fromisoformat("2027-03-13 03:30Z").isoformat()
    entry = Entry(1, time, "Zoë", "Excuse", "ana", slug, None, None)
    assert local_time(entry, book.course) == "12 Mar 2027, 22:30 EST"


def test_every_kind_of_decision_has_words():
    kinds = {kind for kind in Record.__subclasses__() if kind.__module__ == decisions.__name__}
    assert kinds - {decisions.Edit} == set(NOUNS)
