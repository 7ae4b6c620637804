import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from autograder.course.settings import RubricItem
from autograder.errors import UserError
from autograder.export.standings import standings
from autograder.gradebook import decide, open_gradebook
from autograder.gradebook.arrivals import add_attempts
from autograder.gradebook.grades import read_rubrics
from autograder.gradebook.history import Conflict, Mark, Subject, entries, record
from autograder.records import Origin, Result
from autograder.report import publish
from tests.gradebook.classroom import (
    NEW_YORK,
    RUBRIC,
    check,
    grade_of,
    hand_in,
    hand_in_unreadable,
    make_course,
    make_result,
    mark,
    submit,
)
from tests.support import dimred, rows

HALF = make_result(checks=(check(), check("wrong", name="again")))


def test_the_latest_attempt_counts_and_never_the_best(book):
    hand_in(book, "ana", HALF, time="2027-03-12 12:00")
    hand_in(book, "ana", time="2027-03-11 12:00")
    assert grade_of(book, "ana").auto == 4
    assert len(book.attempts("ana")) == 2


def test_without_times_the_file_given_last_counts(book):
    for result, score in [(HALF, 4), (make_result(), 8), (HALF, 4)]:
        hand_in(book, "ana", result)
        assert grade_of(book, "ana").auto == score


def test_of_two_downloads_without_times_the_one_flagged_late_is_the_later(book):
    add_attempts(book, [submit("ana", HALF, file="a"), submit("ana", HALF, late=True, file="b")])
    assert grade_of(book, "ana").submission.file == "b"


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
    record(book, RubricItem, Subject("", "tank", "why/new"), RubricItem(text="See the notes", points=0))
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
    notebook = grade_of(book, "ana").digest
    mark(book, "ana", [0], notebook=notebook)
    book.add_result(notebook, "kit", make_result(answer="The prompt as it used to read. Because."))
    assert grade_of(book, "ana").written[0].state == "marked"


def test_editing_a_rubric_item_updates_everyone_who_has_it(book):
    for student, ticks in [("ana", [0]), ("ben", [0, 1]), ("cy", [1])]:
        hand_in(book, student)
        mark(book, student, ticks)
    first = next(iter(read_rubrics(book)["tank", "why"]))
    record(book, RubricItem, Subject("", "tank", f"why/{first}"), RubricItem(text="Balance", points=1.5))
    assert [grade_of(book, student).written_score for student in ("ana", "ben", "cy")] == [1.5, 2, 1]


def test_marks_survive_a_rewritten_rubric_file(book):
    hand_in(book, "ana")
    mark(book, "ana", [0])
    book = replace(book, course=make_course(book.course.root, rubric=RUBRIC.replace("Names", "States")))
    assert grade_of(book, "ana").written_score == 1


def test_a_second_marker_cannot_overwrite_unseen(book):
    subject = Subject("ana", "tank", "why")
    version = record(book, Mark, subject, Mark(answer="a", points=1), "first", seen=0)
    with pytest.raises(Conflict, match="first changed this"):
        record(book, Mark, subject, Mark(answer="a", points=2), "second", seen=0)
    record(book, Mark, subject, Mark(answer="a", points=2), "second", seen=version)
    assert [entry.who for entry in entries(book)] == ["first", "second"]


def test_an_override_outlasts_a_regrade_but_not_a_new_notebook(book):
    hand_in(book, "ana", HALF)
    decide.override(book, Subject("ana", "tank", "q1"), 7, "A fair reading")
    book.set_fingerprints({"tank": "new"})
    assert grade_of(book, "ana").status == "not-graded-yet"
    book.add_result(grade_of(book, "ana").digest, "new", HALF)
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


def test_a_standing_counts_a_missing_exercise_as_zero(book):
    hand_in(book, "ana", time="2027-03-13 12:00")
    assert standings(book, ["tank", "pipe"])[0].pending == 1
    mark(book, "ana", [0, 1])
    [full], [auto] = standings(book, ["tank", "pipe"]), standings(book, ["tank", "pipe"], auto_only=True)
    assert (full.score, full.maximum, full.pending, list(full.pages)) == (9, 20, 0, ["tank"])
    assert (auto.score, auto.maximum) == (7.2, 16)
    assert standings(book, ["pipe"]) == []


def test_a_person_decides_unreadable_files_and_grader_errors(book):
    hand_in(book, "ana", Result(exercise="tank", status="grader-error", detail="KeyError"))
    hand_in(book, "ben")
    hand_in_unreadable(book, "ben", "tank")
    hand_in_unreadable(book, "cy")
    assert all(standing.undecided for standing in standings(book, ["tank"]))

    def run(command, *arguments):
        return dimred(command, book.folder, *arguments, "--course", book.course.root, check=True).stdout

    assert "tank: 6 of 8" in run("override", "ana", "tank", 6, "--reason", "Read by eye")
    assert "Set aside broken.ipynb" in run("dismiss", "ben", "tank", "--reason", "Sent by accident")
    decide.dismiss(book, "cy", "", "It was a PDF")
    decide.override(book, Subject("cy", "tank"), 5, "Marked from the PDF")
    assert [(s.auto, s.pending, s.undecided) for s in standings(book, ["tank"])] == [
        (n, 1, ()) for n in (6, 8, 5)
    ]
    assert "Override  ana tank: points 6.0; reason 'Read by eye'" in run("history")
    decide.restore(book, "ben", "tank")
    decide.override(book, Subject("ana", "tank"), None, "")
    assert [bool(standing.undecided) for standing in standings(book, ["tank"])] == [True, True, False]


def test_an_unplaced_file_goes_only_when_work_turns_up_in_its_place(book):
    hand_in_unreadable(book, "ana")
    hand_in(book, "ana", make_result("pipe"), source="next week's download")
    assert grade_of(book, "ana", "").status == "empty-file"
    hand_in(book, "ana")
    assert grade_of(book, "ana", "") is None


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


def test_the_sample_of_schema_version_1_still_opens(tmp_path):
    """Never rebuild the sample: it stands for the gradebooks that instructors already have."""
    shutil.copy(Path(__file__).with_name("sample-v1.sqlite"), tmp_path / "gradebook.sqlite")
    with open_gradebook(tmp_path, make_course(tmp_path / "course", NEW_YORK)) as book:
        publish(book)
        assert book.notebook(grade_of(book, "ana").digest).digest == grade_of(book, "ana").digest
        assert {entry.kind for entry in entries(book)} == {
            "Mark",
            "Override",
            "Extension",
            "Dismissal",
            "RubricItem",
        }
    seen = [(row["student"], row["status"], row["total"]) for row in rows(tmp_path / "grades.csv")]
    assert seen == [("ana", "graded", "8.55"), ("ben", "graded", "6"), ("cy", "empty-file", "")]
    assert "Add the units." in (tmp_path / "feedback/ana/tank.html").read_text()


def test_scores_from_checks_since_mended_are_not_exported(book):
    hand_in(book, "ana")
    path = book.course.folder("tank") / "hidden.py"
    path.write_text(path.read_text() + "    assert flow\n")
    with pytest.raises(UserError, match="edited after grading"):
        standings(book, ["tank"])
    hand_in(book, "ana")
    assert [each.auto for each in standings(book, ["tank"])] == [8]


def test_a_student_can_be_named_as_people_know_them_but_is_never_guessed(book):
    for key, name, number in [
        ("quillada_41", "quillada", "41"),
        ("a", "Bo Lee", "42"),
        ("b", "Bo Lee", "43"),
    ]:
        origin = Origin(name=name, ids={"id": number})
        add_attempts(book, [submit(key, HALF).model_copy(update={"origin": origin})])
    found = [decide.find_student(book, words) for words in ("Ada Quill", "42", "b", "Ada")]
    assert found == ["quillada_41", "a", "b", "Ada"]
    with pytest.raises(UserError, match="could be a or b"):
        decide.find_student(book, "Lee, Bo")
    dimred("override", book.folder, "ada quill", "tank", 3, "--reason", "Fair", "--course", book.course.root)
    assert grade_of(book, "quillada_41").auto == 3


def test_the_history_of_a_mistyped_student_is_an_error_and_not_empty(book):
    hand_in(book, "ana")
    done = dimred("history", book.folder, "anna", "--course", book.course.root)
    assert (done.returncode, "no student 'anna'" in done.stderr) == (1, True)
