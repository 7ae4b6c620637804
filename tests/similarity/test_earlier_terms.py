"""`--against`. The gradebook in `term-v1.zip` was written by release 0.1.0."""

import json
import sqlite3
import zipfile
from contextlib import closing

import pytest

from autograder.course import load_course
from autograder.errors import UserError
from autograder.files import read_files
from tests.similarity.simulated import flagged, take_in
from tests.support import ROOT, dimred, handout, rows, run

PROSE = (
    "A mean shares the whole sum out evenly, so a single wild spike gets smeared over every reading, "
    "whereas the median would barely notice it."
)


def test_only_pairs_with_one_of_this_class_are_flagged(room, sheet):
    writers = sheet.writers
    room.hand_in({"old": writers[9], "sam": writers[10], "x": writers[11], "y": writers[11]}, "2025")
    room.hand_in({"older": writers[12], "leak": sheet.solution}, "2024")
    room.hand_in(room.honest() | {"ada": writers[9], "bo": writers[12], "sam": writers[10]})
    said = run("similar", "out", "--against", "2025", "2024", "--course", ROOT, cwd=room.root)
    assert "compared 11 from this class, 4 from 2025, 2 from 2024 and the solution" in said
    found = {(row["student"], row["other"]): row for row in rows(room.out / "similarity.csv")}
    assert set(found) == {("ada", "2025/old"), ("bo", "2024/older"), ("sam", "2025/sam")}
    assert "may be their own earlier work" in found["sam", "2025/sam"]["evidence"]


def test_terms_whose_folders_have_one_name_are_told_apart(room, sheet):
    for term in ("2024/graded", "2025/graded"):
        room.hand_in({"old": sheet.writers[9]}, term)
    room.hand_in({"ada": sheet.writers[9]})
    terms = [room.root / "2024/graded", room.root / "2025/graded"]
    assert set(room.flagged(terms)) == {("ada", f"{term.as_posix()}/old") for term in terms}


def test_a_gradebook_of_the_first_release_is_read_and_left_as_it_is(tmp_path):
    with zipfile.ZipFile(ROOT / "tests/gradebook/term-v1.zip") as archive:
        archive.extractall(tmp_path)
    old = tmp_path / "out"
    # Its answers are too short to be evidence of anything.
    with closing(sqlite3.connect(old / "gradebook.sqlite")) as db, db:
        db.execute("UPDATE notebooks SET notebook = replace(notebook, 'Ada first.', ?)", [PROSE])
    before = read_files(old)
    course = load_course(tmp_path)
    notebook = json.dumps(handout("averages", course)).replace(
        "_Type your answer here, replacing this text._", PROSE
    )
    take_in(course, tmp_path / "inbox", {"new.ipynb": notebook.encode()}, tmp_path / "today")
    assert list(flagged(tmp_path / "today", course, [old])) == [("new", "out/quillada_41")]
    assert read_files(old) == before


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda path: path.unlink(), "has no gradebook"),
        (lambda path: path.write_bytes(b""), "Cannot read"),
        (lambda path: path.write_text("student,grade\n" * 99), "Cannot read"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "Cannot read"),
        (lambda path: change(path, "UPDATE notebooks SET notebook = '{'"), "Cannot read"),
        (lambda path: change(path, "PRAGMA user_version = 99"), "newer version"),
    ],
    ids=["missing", "empty", "no database", "cut short", "damaged notebook", "newer"],
)
def test_a_bad_term_is_named_and_the_last_result_stays(room, sheet, damage, message):
    for out in ("out", "bad", "good"):
        room.hand_in({"ada": sheet.writers[9]}, out)
    room.flagged([room.root / "good"])
    before = read_files(room.out)
    damage(room.root / "bad/gradebook.sqlite")
    with pytest.raises(UserError, match=message) as refusal:
        room.flagged([room.root / "bad", room.root / "good"])
    assert str(room.root / "bad") in str(refusal.value)
    assert read_files(room.out) == before


def change(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nowhere"], "gradebook"),
        (["out", "other"], "put --against before"),
        (["out", "--against", "out/."], "compared with itself"),
    ],
)
def test_a_wrong_command_gets_one_line(room, arguments, message):
    room.hand_in(room.honest(1))
    done = dimred("similar", *arguments, "--course", ROOT, cwd=room.root)
    assert done.returncode == 1
    assert message in done.stderr and "Traceback" not in done.stderr
    assert not (room.root / "nowhere").exists()
