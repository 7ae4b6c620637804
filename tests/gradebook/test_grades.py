from dataclasses import replace

import pytest

from autograder.errors import UserError
from autograder.export.totals import check_graded_as_they_are
from autograder.gradebook import decide, open_gradebook, settling
from autograder.gradebook.finding import find_student
from autograder.gradebook.history import Conflict, Subject, entries
from autograder.gradebook.results import add_result, set_kit
from autograder.records import Origin, Result
from autograder.report import publish
from tests.gradebook.classroom import (
    RUBRIC,
    causes,
    check,
    grade_of,
    hand_in,
    hand_in_unreadable,
    item_ids,
    make_course,
    make_result,
    mark,
    standing,
    totals,
)
from tests.support import dimred

HALF = make_result(checks=(check(), check("wrong", name="again")))


def test_the_latest_attempt_counts_and_never_the_best(book):
    hand_in(book, "ana", HALF, time="2027-03-12 12:00")
    hand_in(book, "ana", time="2027-03-11 12:00")
    assert grade_of(book, "ana").auto == 4
    assert len(standing(book, "ana").record.attempts) == 2


def test_without_times_the_file_given_last_counts(book):
    for result, score in [(HALF, 4), (make_result(), 8), (HALF, 4)]:
        hand_in(book, "ana", result)
        assert grade_of(book, "ana").auto == score


def test_a_file_added_by_hand_outlasts_a_regrade_of_the_download(book):
    hand_in(book, "ana", HALF, time="2027-03-12 12:00")
    hand_in(book, "ana", source="email")
    hand_in(book, "ana", HALF, time="2027-03-12 12:00")
    assert grade_of(book, "ana").auto == 8


@pytest.mark.parametrize(
    ("state", "total"), [("answered", None), ("not-located", None), ("not-attempted", 8)]
)
def test_only_an_untouched_placeholder_is_a_zero_without_a_marker(book, state, total):
    hand_in(book, "ana", make_result(state=state))
    assert grade_of(book, "ana").total == total


def test_a_comment_alone_is_not_a_mark(book):
    hand_in(book, "ana")
    decide.edit_rubric(book, "tank", "why", "new", "See the notes", 0)
    mark(book, "ana", [2], comment="Hm.")
    assert grade_of(book, "ana").pending == 1


def test_a_course_can_leave_written_answers_unmarked(book):
    hand_in(book, "ana")
    book = replace(book, course=make_course(book.course.root, settings="mark_written = false"))
    assert grade_of(book, "ana").total == 8


def test_a_resubmission_keeps_the_mark_only_while_the_answer_is_unchanged(book):
    hand_in(book, "ana", HALF)
    mark(book, "ana", [0], comment="Units?")
    hand_in(book, "ana", make_result(answer="Because.  \n"))
    assert grade_of(book, "ana").total == 9
    hand_in(book, "ana", make_result(answer="Because not."))
    [written] = grade_of(book, "ana").written
    assert (written.state, written.score, written.mark.comment) == ("changed", None, "Units?")
    assert publish(book).notes["Answer changed after it was marked, so mark it again"] == [("ana", "tank")]


def test_a_mark_survives_a_reworded_handout(book):
    hand_in(book, "ana")
    mark(book, "ana", [0])
    notebook = grade_of(book, "ana").attempt.digest
    add_result(book, notebook, "kit", make_result(answer="The prompt as it used to read. Because."))
    assert grade_of(book, "ana").written[0].state == "marked"


def test_editing_a_rubric_item_updates_everyone_who_has_it(book):
    for student, ticks in [("ana", [0]), ("ben", [0, 1]), ("cy", [1])]:
        hand_in(book, student)
        mark(book, student, ticks)
    decide.edit_rubric(book, "tank", "why", item_ids(book)[0], "Balance", 1.5)
    assert [grade_of(book, student).written_score for student in ("ana", "ben", "cy")] == [1.5, 2, 1]


REWORDED = RUBRIC.replace("Names", "States")
SWAPPED = RUBRIC.replace("Names the balance", "_").replace("Gives the units", "Names the balance")
MARKS = {"full": {"points": 2}, "both": {"ticks": [0, 1]}, "first": {"ticks": [0]}, "second": {"ticks": [1]}}
MARKS |= {"half": {"points": 1}, "nothing": {"points": 0}}


@pytest.mark.parametrize(
    ("rubric", "scores"),
    [
        (REWORDED, [2, 2, 1, 1, 1, 0]),
        (SWAPPED.replace("_", "Gives the units"), [2, 2, 1, 1, 1, 0]),
        (RUBRIC.replace("points = 2", "points = 4"), [4, 4, None, None, None, 0]),
        (REWORDED.replace("points = 2", "points = 4").replace("= 1 ", "= 2 "), [4, 4, None, None, None, 0]),
        (RUBRIC.replace("points = 2", "points = 1"), [1, 1, None, None, None, 0]),
        (RUBRIC.replace('balance", points = 1', 'balance", points = 1.5'), [2, 2, None, 1, 1, 0]),
        (RUBRIC.replace('{ text = "Names the balance", points = 1 }, ', ""), [2, 2, None, 1, 1, 0]),
        (RUBRIC.replace("items = [", 'items = [{ text = "New", points = 1 }, '), [2, 2, 1, 1, 1, 0]),
    ],
)
def test_a_changed_rubric_sends_back_just_the_marks_that_it_affects(book, rubric, scores):
    for student, given in MARKS.items():
        hand_in(book, student)
        mark(book, student, **given)
    book = replace(book, course=make_course(book.course.root, rubric=rubric))
    assert [grade_of(book, student).written[0].score for student in MARKS] == scores
    assert len(item_ids(book)) == rubric.count("text =")
    sent_back = publish(book).notes["Rubric changed after the answer was marked, so mark it again"]
    assert len(sent_back) == scores.count(None)


def test_a_reworded_item_is_the_same_item_however_often(book):
    hand_in(book, "ana")
    mark(book, "ana", [0])
    ids = item_ids(book)
    for words in ("States", "Writes down"):
        book = replace(book, course=make_course(book.course.root, rubric=RUBRIC.replace("Names", words)))
        assert [item.text for item in grade_of(book, "ana").written[0].mark.items.values()] == [
            f"{words} the balance"
        ]
        mark(book, "ana", [0], comment=words)
        assert item_ids(book) == ids


def test_a_markers_edit_gives_way_to_a_later_one_in_the_file(book):
    hand_in(book, "ana")
    decide.edit_rubric(book, "tank", "why", item_ids(book)[0], "Balance", 1)
    mark(book, "ana", [0])
    book = replace(book, course=make_course(book.course.root, rubric=REWORDED))
    [written] = grade_of(book, "ana").written
    assert ([item.text for item in written.mark.items.values()], written.score) == (["States the balance"], 1)


def test_a_second_marker_cannot_overwrite_unseen(book):
    hand_in(book, "ana")
    version = mark(book, "ana", points=1, who="first", seen=0)
    with pytest.raises(Conflict, match="first changed this"):
        mark(book, "ana", points=2, who="second", seen=0)
    mark(book, "ana", points=2, who="second", seen=version)
    assert [entry.who for entry in entries(book)] == ["first", "second"]


def test_an_override_outlasts_a_regrade_but_not_a_new_notebook(book):
    hand_in(book, "ana", HALF)
    decide.override(book, Subject("ana", "tank", "q1"), 7, "A fair reading")
    set_kit(book, "tank", "new", "new")
    assert grade_of(book, "ana").status == "not-graded-yet"
    add_result(book, grade_of(book, "ana").attempt.digest, "new", HALF)
    assert grade_of(book, "ana").auto == 7
    hand_in(book, "ana")
    assert (grade_of(book, "ana").auto, grade_of(book, "ana").lapsed) == (8, True)


@pytest.mark.parametrize(
    ("subject", "points", "reason", "message"),
    [
        (("anna", "tank"), 1, "r", "no student"),
        (("ana", "tnak"), 1, "r", "Did you mean tank"),
        (("ana", "hw"), 1, "r", "is an assignment"),
        (("ana", "tank", "q9"), 1, "r", "no graded question"),
        (("ana", "tank"), 9, "r", "between 0 and 8"),
        (("ana", "tank"), float("nan"), "r", "between 0 and 8"),
        (("ana", "tank"), 1, " ", "Give a reason"),
    ],
)
def test_a_mistaken_override_is_refused(book, subject, points, reason, message):
    hand_in(book, "ana")
    with pytest.raises(UserError, match=message):
        decide.override(book, Subject(*subject), points, reason)
    assert not entries(book)


def test_a_total_counts_a_missing_exercise_as_zero(book):
    hand_in(book, "ana", time="2027-03-13 12:00")
    assert totals(book, ["tank", "pipe"])[0].pending == 1
    mark(book, "ana", [0, 1])
    [full], [auto] = totals(book, ["tank", "pipe"]), totals(book, ["tank", "pipe"], auto_only=True)
    assert (full.score, full.maximum, full.pending, len(full.grades)) == (9, 20, 0, 1)
    assert (auto.score, auto.maximum) == (7.2, 16)
    assert totals(book, ["pipe"]) == []


def test_a_person_decides_unreadable_files_and_grader_errors(book):
    hand_in(book, "ana", Result(exercise="tank", status="grader-error", detail="KeyError"))
    hand_in(book, "ben")
    hand_in_unreadable(book, "ben", "tank")
    hand_in_unreadable(book, "cy")
    assert all(total.undecided for total in totals(book, ["tank"]))

    def run(command, *arguments):
        return dimred(command, book.folder, *arguments, "--course", book.course.root, check=True).stdout

    assert "tank: 6 of 8" in run("override", "ana", "tank", 6, "--reason", "Read by eye")
    assert "Set aside broken.ipynb" in run("dismiss", "ben", "tank", "--reason", "Sent by accident")
    decide.dismiss(book, "cy", "", "It was a PDF")
    decide.override(book, Subject("cy", "tank"), 5, "Marked from the PDF")
    assert [(s.score, s.pending, s.undecided) for s in totals(book, ["tank"])] == [
        (n, 1, []) for n in (6, 8, 5)
    ]
    assert "for ana: Set the automatic score of tank to 6. Reason: Read by eye" in run("history")
    settling.restore(book, "ben", "tank")
    decide.override(book, Subject("ana", "tank"), None, "")
    assert [bool(total.undecided) for total in totals(book, ["tank"])] == [True, True, False]


def test_an_unplaced_file_goes_only_when_work_turns_up_in_its_place(book):
    hand_in_unreadable(book, "ana")
    hand_in(book, "ana", make_result("pipe"), source="next week's folder")
    assert grade_of(book, "ana", None).status == "empty-file"
    assert [bool(totals(book, [slug])[0].undecided) for slug in ("tank", "pipe")] == [True, False]
    hand_in(book, "ana")
    assert (grade_of(book, "ana", None), causes(book, "ana")) == (None, [])


def test_a_gradebook_of_another_course_or_a_newer_version_is_refused(book):
    other = replace(book.course, settings=book.course.settings.model_copy(update={"id": "other"}))
    with pytest.raises(UserError, match="belongs to the course 'sample'"), open_gradebook(book.folder, other):
        pass
    book.rows("PRAGMA user_version = 99")
    with pytest.raises(UserError, match="newer version"), open_gradebook(book.folder, book.course):
        pass


def test_a_damaged_gradebook_is_named_and_left_alone(tmp_path):
    path = tmp_path / "gradebook.sqlite"
    path.write_text("Not a database. " * 20)
    with (
        pytest.raises(UserError, match="not a database"),
        open_gradebook(tmp_path, make_course(tmp_path), True),
    ):
        pass
    assert path.read_text() == "Not a database. " * 20


def test_scores_from_checks_since_mended_are_not_exported(book):
    hand_in(book, "ana")
    path = book.course.folder("tank") / "hidden.py"
    path.write_text(path.read_text() + "    assert flow\n")
    with pytest.raises(UserError, match="edited after grading"):
        check_graded_as_they_are(book, ["tank"])
    hand_in(book, "ana")
    check_graded_as_they_are(book, ["tank"])


def test_a_student_can_be_named_as_people_know_them_but_is_never_guessed(book):
    for key, name, number in [
        ("quillada_41", "quillada", "41"),
        ("a", "Bo Lee", "42"),
        ("b", "Bo Lee", "43"),
    ]:
        hand_in(book, key, HALF, origin=Origin(platform="canvas", name=name, ids={"id": number}))
    found = [find_student(book, words).key for words in ("Ada Quill", "42", "b")]
    assert found == ["quillada_41", "a", "b"]
    with pytest.raises(UserError, match="no student 'Ada'"):
        find_student(book, "Ada")
    with pytest.raises(UserError, match=r"could be Bo Lee \(a\) or Bo Lee \(b\)"):
        find_student(book, "Lee, Bo")
    dimred("override", book.folder, "ada quill", "tank", 3, "--reason", "Fair", "--course", book.course.root)
    assert grade_of(book, "quillada_41").auto == 3


def test_the_history_of_a_mistyped_student_is_an_error_and_not_empty(book):
    hand_in(book, "ana")
    done = dimred("history", book.folder, "anna", "--course", book.course.root)
    assert (done.returncode, "no student 'anna'" in done.stderr) == (1, True)
