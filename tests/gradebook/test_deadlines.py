from dataclasses import replace
from datetime import datetime

import pytest

from autograder import batch
from autograder.course.assignments import Assignment
from autograder.errors import UserError
from autograder.gradebook import decide, open_gradebook
from autograder.gradebook.decisions import HandInTime
from autograder.gradebook.history import awaited
from autograder.gradebook.timing import set_time
from tests.gradebook.classroom import (
    NEW_YORK,
    causes,
    check,
    grade_of,
    hand_in,
    make_course,
    make_result,
    mark,
    standing,
)
from tests.support import dimred, rows


@pytest.mark.parametrize(
    ("due", "grace", "handed_in", "days"),
    [
        ("2027-03-12 23:59", 0, "2027-03-13 03:30Z", 0),
        ("2027-03-12 23:59", 0, "2027-03-13 04:59:59.9Z", 0),
        ("2027-03-12 23:59", 0, "2027-03-13 05:00Z", 1),
        ("2027-03-12 23:59", 0, "2027-03-12 23:30", 0),
        ("2027-03-12 23:59", 0, "2027-03-13 00:01", 1),
        ("2027-03-13 04:59Z", 0, "2027-03-12 23:30", 0),
        ("2027-03-12 23:59", 15, "2027-03-13 00:14", 0),
        ("2027-03-12 23:59", 15, "2027-03-13 00:15", 1),
        # The clocks go forward on 14 March, and back on 7 November.
        ("2027-03-14 23:59", 0, "2027-03-15 03:30Z", 0),
        ("2027-03-14 23:59", 0, "2027-03-15 04:30Z", 1),
        ("2027-03-13 23:59", 0, "2027-03-15 00:30", 2),
        ("2027-11-07 23:59", 0, "2027-11-08 04:30Z", 0),
        ("2027-11-06 23:59", 0, "2027-11-07 23:30", 1),
        ("2027-03-14 01:45", 30, "2027-03-14 03:10", 0),
    ],
)
def test_days_late(due, grace, handed_in, days):
    assignment = Assignment(exercises=(), due=due, timezone="America/New_York", grace_minutes=grace)
    assert assignment.days_late(datetime.fromisoformat(handed_in)) == days


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("due = 2027-03-12T23:59:00", "needs a time zone"),
        (f"{NEW_YORK}[assignments.exam]\nexercises = ['tank']\n{NEW_YORK}", "due in both hw and exam"),
        ('due = 2027-03-12\ntimezone = "UTC"', "time of day"),
        ('due = "03/04/2027 23:59"\ntimezone = "UTC"', "like 2027-03-12"),
        ('due = 20270312\ntimezone = "UTC"', "time of day"),
        ('due = 2027-03-12T23:59:00\ntimezone = "New York"', "timezone"),
        ('due = 2027-03-14T02:30:00\ntimezone = "America/New_York"', "clocks change"),
        ('due = 2027-11-07T01:30:00\ntimezone = "America/New_York"', "clocks change"),
        ("late_percent_per_day = 10", "needs a due time"),
        ('closes = 2027-03-12T23:59:00\ntimezone = "UTC"', "closes needs a due time"),
        (f"{NEW_YORK}closes = 2027-03-11T23:59:00", "closes is before due"),
    ],
)
def test_an_unclear_deadline_is_refused(tmp_path, setting, message):
    with pytest.raises(UserError, match=message):
        make_course(tmp_path, setting)


def test_the_penalty_covers_written_points_and_stops_at_everything(book):
    hand_in(book, "ana", time="2027-03-14 12:00")
    hand_in(book, "ben", time="2027-06-01 12:00")
    mark(book, "ana", [0, 1])
    mark(book, "ben", [0])
    assert (grade_of(book, "ana").auto, grade_of(book, "ana").total) == (8, 8)
    assert grade_of(book, "ben").total == 0


def test_an_extension_after_grading_recomputes_the_penalty_and_runs_nothing(book):
    hand_in(book, "ana", time="2027-03-14 12:00")
    mark(book, "ana", [0, 1])
    results = book.rows("SELECT * FROM results")
    done = dimred("extend", book.folder, "ana", "hw", "2027-03-13 23:59", "--course", book.course.root)
    assert "10% off" in done.stdout
    [row] = rows(book.folder / "grades.csv")
    assert (row["days_late"], row["penalty"], row["total"]) == ("1", "1", "9")
    assert book.rows("SELECT * FROM results") == results


def test_an_extension_never_brings_the_deadline_forward(book):
    hand_in(book, "ana", time="2027-03-20 12:00")
    hand_in(book, "ben", late=True)
    with pytest.raises(UserError, match="not after the deadline"):
        decide.extend(book, "ana", "tank", "2027-03-12 23:59")
    for student in ("ana", "ben"):
        decide.extend(book, student, "tank", "2027-03-15 23:59")
    book = replace(book, course=make_course(book.course.root, NEW_YORK.replace("03-12", "03-22")))
    assert [grade_of(book, student).lateness.days for student in ("ana", "ben")] == [0, None]


@pytest.mark.parametrize(
    ("upload", "days"), [({"late": True}, None), ({"time": "2027-03-14 12:00"}, 2), ({"late": False}, 0)]
)
def test_a_file_sent_after_an_upload_is_as_late_as_that(book, upload, days):
    hand_in(book, "ana", make_result(answer="First."), **upload)
    hand_in(book, "ana", source="email", file="email.ipynb")
    assert (grade_of(book, "ana").attempt.file, grade_of(book, "ana").lateness.days) == ("email.ipynb", days)


def test_a_finished_notebook_that_comes_again_with_the_next_homework_is_still_on_time(book):
    for time in ("2027-03-12 12:00", "2027-04-12 12:00"):
        hand_in(book, "ana", time=time)
    assert (len(standing(book, "ana").record.attempts), grade_of(book, "ana").lateness.days) == (2, 0)


def test_no_extension_stands_in_for_the_time_that_a_late_flag_lacks(book):
    hand_in(book, "ana", late=True)
    decide.extend(book, "ana", "hw", "2027-03-15 23:59")
    assert (causes(book, "ana"), grade_of(book, "ana").auto) == ([("no-time",)], None)
    set_time(book, "ana", "hw", HandInTime(time="2027-03-15 12:00"))
    assert (causes(book, "ana"), grade_of(book, "ana").late_percent) == ([], 0)
    dimred("extend", book.folder, "ana", "hw", "--undo", "--course", book.course.root)
    assert grade_of(book, "ana").late_percent == 30


@pytest.mark.parametrize(("grace", "held"), [("", []), ("grace_minutes = 5", [("no-time",)])])
def test_a_late_flag_needs_a_time_only_where_that_could_change_the_grade(book, grace, held):
    deadline = NEW_YORK.replace("late_percent_per_day = 10", f'counts = "latest-on-time"\n{grace}')
    book = replace(book, course=make_course(book.course.root, deadline))
    hand_in(book, "ana", make_result(checks=(check(), check("wrong"))), late=False)
    for student in ("ana", "ben"):
        hand_in(book, student, late=True, file="late.ipynb")
    assert (grade_of(book, "ana").auto, causes(book, "ana")) == (4, held)
    assert (grade_of(book, "ben").auto, causes(book, "ben")) == (8, [])


def test_the_latest_attempt_on_time_can_count_instead(book):
    hand_in(book, "ana", make_result(checks=(check(), check("wrong"))), time="2027-03-12 12:00")
    hand_in(book, "ana", time="2027-03-13 12:00")
    assert grade_of(book, "ana").auto == 8
    book = replace(book, course=make_course(book.course.root, NEW_YORK + 'counts = "latest-on-time"'))
    assert grade_of(book, "ana").auto == 4
    decide.extend(book, "ana", "hw", "2027-03-13 23:59")
    assert (grade_of(book, "ana").auto, grade_of(book, "ana").lateness.days) == (8, 0)


def test_an_extension_can_come_before_the_work_but_not_by_a_slip(book):
    with pytest.raises(UserError, match="--in-advance"):
        decide.extend(book, "ana", "hw", "2027-03-15 23:59")
    out = book.folder.with_name("new")
    done = dimred(
        "extend", out, "ana", "hw", "2027-03-15 23:59", "--in-advance", "--course", book.course.root
    )
    assert done.returncode == 0
    assert ["ana"] in batch.grade([], out, book.course).roster.values()
    with open_gradebook(out, book.course) as later:
        hand_in(later, "ana", time="2027-03-16 12:00")
        assert grade_of(later, "ana").lateness.days == 1


def test_an_extension_in_advance_goes_to_the_very_key_given(book):
    hand_in(book, "j.li", time="2027-03-14 12:00")
    dimred(
        "extend", book.folder, "jli", "hw", "2027-03-15 23:59", "--in-advance", "--course", book.course.root
    )
    assert (awaited(book), grade_of(book, "j.li").lateness.days) == (["jli"], 2)
