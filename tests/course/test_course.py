import pytest

from autograder.course import init_course, load_course
from autograder.course.kit import build_kits
from autograder.errors import UserError
from tests.support import ROOT, toy_course


def fingerprint(root):
    return build_kits(load_course(root), ["averages"])["averages"].fingerprint


@pytest.mark.parametrize(
    ("path", "old", "new", "regrades"),
    [
        ("source/averages/hidden.py", "points=8", "points=7", True),
        ("source/averages/public.py", "form.number(total)", "form.integer(total)", True),
        ("source/averages/handout/data/flows.csv", "9", "10", True),
        ("reference/__init__.py", "9.0", "10.0", True),
        ("source/course.toml", "title", "limits.cell_seconds = 5\ntitle", True),
        ("source/course.toml", "testing", "trying", False),
        ("source/averages/master.py", "flows.max()", "max(flows)", False),
        ("source/averages/rubric.toml", "points = 2", "points = 3", False),
        ("reference/unused.py", "1", "2", False),
    ],
)
def test_only_a_change_that_can_affect_a_result_calls_for_a_regrade(tmp_path, path, old, new, regrades):
    toy_course(tmp_path)
    (tmp_path / "reference/unused.py").write_text("X = 1")
    before, text = fingerprint(tmp_path), (tmp_path / path).read_text()
    assert old in text
    (tmp_path / path).write_text(text.replace(old, new))
    assert (fingerprint(tmp_path) != before) == regrades


def test_the_nearest_course_is_used_and_else_our_own(tmp_path, monkeypatch):
    monkeypatch.chdir(toy_course(tmp_path / "course").folder("averages"))
    assert load_course().settings.id == "toy"
    monkeypatch.chdir(tmp_path)
    assert load_course().root == ROOT


def test_a_copy_has_an_id_of_its_own_and_replaces_nothing(tmp_path):
    original = toy_course(tmp_path / "original")
    copy = init_course(tmp_path / "copy", original)
    assert copy.settings.id != original.settings.id
    assert copy.exercises == original.exercises
    with pytest.raises(UserError, match="in use"):
        init_course(tmp_path / "copy", original)


def test_an_exercise_changes_only_the_limits_that_it_names(tmp_path):
    course = toy_course(tmp_path, "[limits]\ndisk_mb = 5\n[exercises.averages]\nlimits.cell_seconds = 7")
    assert (course.limits("averages").disk_mb, course.limits("averages").cell_seconds) == (5, 7)


def test_written_answers_can_be_worth_nothing(tmp_path):
    (question,) = toy_course(tmp_path, "mark_written = false").exercises["averages"].written
    assert question.points == 0


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("[limits]\ncell_secs = 1", "limits.cell_secs: no such setting"),
        ("[limits]\ncell_seconds = -1", "greater than 0"),
        ("[assignments.one]\nexercises = ['avrages']", "no source/avrages/master.py"),
        ("[assignments.one]\nexercise = ['averages']", "one.exercise: no such setting"),
        ("[assignments.one]\nexercises = []\ndue = 2027-03-12", "due: write '2027-03-12' as"),
        ("[assignments.one]\ndue = 2027-03-12 23:59", "A time needs seconds"),
        ("title =", "not valid TOML"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, settings, message):
    with pytest.raises(UserError, match=message):
        toy_course(tmp_path, settings)


def test_a_missing_file_is_named_in_words(tmp_path):
    (toy_course(tmp_path).folder("averages") / "public.py").unlink()
    assert load_course(tmp_path).exercises["averages"].fault.endswith("public.py: No such file or directory.")


def test_a_mistyped_parameter_of_a_check_is_named(tmp_path):
    path = toy_course(tmp_path).folder("averages") / "hidden.py"
    path.write_text(path.read_text().replace("def total_is_right(total", "def total_is_right(totl"))
    assert "the parameter totl names no answer" in load_course(tmp_path).exercises["averages"].fault
