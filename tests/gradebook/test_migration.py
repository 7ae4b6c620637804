"""Gradebooks that earlier versions wrote. Never rebuild them: they stand for those that instructors have.

`term-v1.zip` is a simulated term, with its course, some of its downloads, and the CSV files that it gave.
"""

import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from autograder.errors import UserError
from autograder.gradebook import open_gradebook
from autograder.gradebook.history import entries
from autograder.gradebook.migration import tables
from autograder.report import publish
from tests.gradebook.classroom import NEW_YORK, RUBRIC, grade_of, make_course
from tests.support import rows
from tests.term.term import Term

HERE = Path(__file__).parent


@pytest.fixture
def term(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with zipfile.ZipFile(HERE / "term-v1.zip") as archive:
        archive.extractall(tmp_path)
    return Term(tmp_path)


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return list(db.iterdump())


def table(term, name, like=None):
    found = rows(term.root / "out" / name)
    columns = [column for column in (like or found)[0] if column != "name"]  # Version 1 left some empty.
    return [{column: row[column] for column in columns} for row in found]


@pytest.mark.slow
def test_no_total_changes_by_migrating_nor_by_grading_again(term):
    names = ("grades.csv", "questions.csv", "export/hw1/totals.csv")
    before = [table(term, name) for name in names]
    old = dump("out/gradebook.sqlite")
    assert term.held() == [("lou", "unreadable")]
    assert dump("out/gradebook-version-1.sqlite") == old
    term.do("export", "--assignment", "hw1", "--auto-only")
    assert [table(term, name, like) for name, like in zip(names, before)] == before
    assert "Changed scores" not in term.grade()
    term.grade("again.zip", "hw1.zip")
    assert table(term, "grades.csv", before[0]) == before[0]
    page = (term.root / "out/feedback/leecy_43/averages.html").read_text()
    assert "Say why." in page and "A fair reading" in page


@pytest.mark.slow
def test_the_term_goes_on_by_todays_rules(term):
    history = term.do("history")
    for words in ("Marked", "Set the automatic score", "Extended", "Set aside", "Set an item"):
        assert f": {words} " in history
    assert "the upgrade  for núñezbo_42: Counted averages as 1 day late." in history
    term.do("time", "núñezbo_42", "hw1", "2027-03-16 10:00")
    assert term.column("days_late")["núñezbo_42"] == "4"
    newer = {"quillada_41_120_hw.ipynb": term.notebook(written="Ada again.")}
    assert "zed" in term.grade(term.save("late.zip", newer))
    assert ("quillada_41", "exported") in term.held()
    term.do("accept", "quillada_41")
    assert term.column("total")["quillada_41"] == "17"


def test_a_migration_that_fails_leaves_the_old_gradebook_whole(tmp_path, monkeypatch):
    def fail(*arguments):
        raise sqlite3.OperationalError("database or disk is full")

    path = shutil.copy(HERE / "sample-v1.sqlite", tmp_path / "gradebook.sqlite")
    monkeypatch.setattr(tables, "keep_totals", fail)
    with (
        pytest.raises(UserError, match="disk is full"),
        open_gradebook(tmp_path, make_course(tmp_path / "c")),
    ):
        pass
    assert dump(path) == dump(HERE / "sample-v1.sqlite")


def test_the_first_sample_of_version_1_still_opens(tmp_path):
    shutil.copy(HERE / "sample-v1.sqlite", tmp_path / "gradebook.sqlite")
    with open_gradebook(tmp_path, make_course(tmp_path / "course", NEW_YORK)) as book:
        publish(book)
        kinds = {entry.kind for entry in entries(book)}
    assert kinds == {"Mark", "Override", "Extension", "Dismissal", "RubricEdit"}
    seen = [(row["student"], row["status"], row["total"]) for row in rows(tmp_path / "grades.csv")]
    assert seen == [("ana", "graded", "8.55"), ("ben", "graded", "6"), ("cy", "empty-file", "")]
    assert "Add the units." in (tmp_path / "feedback/ana/tank.html").read_text()


@pytest.mark.parametrize("rubric", [RUBRIC, "Not TOML"], ids=["as-marked", "unreadable-just-then"])
def test_marks_of_version_2_keep_their_scores_under_todays_rules(tmp_path, rubric):
    shutil.copy(HERE / "sample-v2.sqlite", tmp_path / "gradebook.sqlite")
    with open_gradebook(tmp_path, make_course(tmp_path / "course", NEW_YORK, rubric)):
        pass
    scores = {"ticked": 1, "typed": 2, "overflowing": 2, "comment-given-points": 0.5, "comment": None}
    scores |= {"partner": 2, "other-partner": 2}
    old_history = [line for line in dump(HERE / "sample-v2.sqlite") if 'INTO "history"' in line]
    with open_gradebook(tmp_path, make_course(tmp_path / "course", NEW_YORK)) as book:
        assert {student: grade_of(book, student).written[0].score for student in scores} == scores
        assert grade_of(book, "comment-given-points").written[0].mark.comment == "Kept."
        added = [(entry.who, entry.student) for entry in entries(book)[len(old_history) :]]
        assert added == [("the upgrade", "comment-given-points"), ("the upgrade", "overflowing")]
    assert set(old_history) < set(dump(tmp_path / "gradebook.sqlite"))
