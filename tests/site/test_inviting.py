"""Keys, as `dimred invite` makes and ends them, and the settings that the site reads."""

import csv
import io
import re
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from autograder.cli import app, serving
from autograder.course import init_course
from autograder.demo import ROSTER, VISITOR
from autograder.errors import UserError
from autograder.files import write_file
from autograder.gradebook import open_gradebook
from autograder.gradebook.keys import Holder, Role, holder_of_key, holder_of_session, open_session
from autograder.records import Options
from autograder.site import server
from tests.gradebook.classroom import NEW_YORK, make_course
from tests.site.course import ZONE, write_roster

SAMPLES = Path(__file__).parents[1] / "gradebook"


@pytest.fixture
def course(tmp_path):
    return make_course(tmp_path / "course", NEW_YORK)


@pytest.fixture
def invite(tmp_path, course):
    def run(*arguments):
        words = ["invite", tmp_path / "out", *arguments, "--course", course.root]
        done = CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)
        assert done.exit_code == 0, done.output
        run.said = done.stderr
        return list(csv.DictReader(io.StringIO(done.stdout)))

    return run


@pytest.fixture
def holder(tmp_path, course):
    def of(row):
        with open_gradebook(tmp_path / "out", course) as book:
            return holder_of_key(book, row["key"])

    return of


def test_inviting_again_changes_no_key_and_none_is_stored(tmp_path, invite, holder):
    roster = write_roster(tmp_path / "roster.csv", "Ana Núñez", "=Ben Bell")
    ana, ben = invite("--roster", roster, "--url", "https://hw.example.edu/")
    assert list(ana) == ["student", "name", "email", "key", "link"]
    assert (ana["name"], ana["email"], ben["name"]) == ("Ana Núñez", "ana@example.edu", "'=Ben Bell")
    assert ana["link"] == f"https://hw.example.edu/sign-in#{ana['key']}"
    assert len(ana["key"]) == 48
    [cy] = invite("--roster", write_roster(roster, "Cy Cole", "Ana Núñez"))
    assert "their keys work until you --revoke them: =Ben Bell" in invite.said
    assert [holder(row) for row in (ana, cy)] == [Holder(row["student"], Role.STUDENT) for row in (ana, cy)]
    assert holder(ben)
    stored = b"".join(path.read_bytes() for path in (tmp_path / "out").iterdir())
    assert not any(row["key"].encode() in stored for row in (ana, ben, cy))


def test_renewing_and_revoking_end_a_key_with_its_sessions(tmp_path, course, invite, holder):
    old, other = invite("--roster", write_roster(tmp_path / "roster.csv", "Ana Núñez", "Ben Bell"))
    with open_gradebook(tmp_path / "out", course) as book:
        token = open_session(book, old["key"])
        assert holder_of_session(book, token) == holder(old)
        [new] = invite("--renew", "ana@example.edu")
        assert (holder(old), holder_of_session(book, token)) == (None, None)
    assert holder(new).name == old["student"]
    invite("--revoke", "Ana Núñez")
    assert not holder(new) and holder(other)


def test_staff_mark_unless_made_instructors_and_are_never_taken_for_a_student(tmp_path, invite, holder):
    [student] = invite("--roster", write_roster(tmp_path / "roster.csv", "Mo Marker"))
    [row] = invite("--staff", "Mo Marker")
    assert holder(row) == Holder("Mo Marker", Role.MARKER)
    assert invite("--staff", "mo  marker", "--instructor") == invite("--staff", "Mo Marker") == []
    assert holder(row) == Holder("Mo Marker", Role.INSTRUCTOR)
    with pytest.raises(UserError, match="could be staff:Mo Marker or Mo Marker"):
        invite("--revoke", "Mo Marker")
    invite("--revoke", "staff:Mo Marker")
    assert not holder(row) and holder(student).role is Role.STUDENT


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Give one of"),
        (["--staff", " "], "Give the name"),
        (["--staff", "Mo", "--url", "hw.example.edu"], "with no path"),
        (["--staff", "Mo", "--url", "https://example.edu/hw"], "with no path"),
        (["--renew", "Mo"], "has no gradebook"),
    ],
)
def test_mistakes_are_named(invite, arguments, message):
    with pytest.raises(UserError, match=message):
        invite(*arguments)


@pytest.mark.parametrize("version", [1, 2])
def test_an_earlier_gradebook_gains_every_table(tmp_path, course, invite, holder, version):
    (tmp_path / "out").mkdir()
    shutil.copy(SAMPLES / f"sample-v{version}.sqlite", tmp_path / "out/gradebook.sqlite")
    [row] = invite("--staff", "Mo Marker")
    assert holder(row)
    query = "SELECT name FROM sqlite_master WHERE type='table' ORDER BY name"
    with (
        open_gradebook(tmp_path / "out", course) as old,
        open_gradebook(tmp_path, course, create=True) as new,
    ):
        assert old.rows(query) == new.rows(query)


@pytest.mark.parametrize(
    ("terms", "message"),
    [
        ("opens = 2027-03-01T09:00:00", "opens needs a time zone"),
        (f"{NEW_YORK}opens = 2027-04-01T09:00:00", "opens is after due"),
        ("tries = 3", 'tries needs feedback = "hints"'),
        ('feedback = "hints"\ntries = 0', "tries"),
        ('feedback = "all"', "'runs' or 'hints'"),
        (f'{NEW_YORK}[assignments.b]\nexercises = ["tank"]\nfeedback = "hints"', "in both hw and b"),
    ],
)
def test_terms_that_make_no_sense_are_refused(tmp_path, terms, message):
    with pytest.raises(UserError, match=message):
        make_course(tmp_path, terms)


def test_next_years_course_has_no_opening_time(tmp_path):
    course = make_course(tmp_path / "old", f"opens = 2027-03-01T09:00:00\n{ZONE}")
    assert init_course(tmp_path / "new", course).settings.assignments["hw"].opens is None


def test_the_demo_prints_two_links_that_work_on_each_run(tmp_path, course, capsys, monkeypatch):
    write_file(tmp_path / "class" / ROSTER, f"ID\n{VISITOR}\n".encode())
    monkeypatch.setattr(server, "serve", lambda *_, announce, **__: announce("http://127.0.0.1:1"))
    monkeypatch.setattr(serving, "stop_on_sigterm", lambda: None)
    with open_gradebook(tmp_path / "graded", course, create=True) as book:
        for _ in range(2):
            serving.serve_demo(tmp_path, course, Options(), 0)
            keys = re.findall(r"http://127.0.0.1:1/sign-in#(\w+)", capsys.readouterr().out)
            assert [holder_of_key(book, key).role for key in keys] == [Role.STUDENT, Role.INSTRUCTOR]
