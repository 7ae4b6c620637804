import subprocess

import pytest

from autograder.course import load_course
from autograder.errors import UserError
from autograder.files import read_files, write_files
from autograder.release import release
from tests.support import dimred, toy_course

pytestmark = pytest.mark.slow

SPIN = "import time\nwhile time.process_time() < 1.3: pass\n"
REFUSALS = {
    "wrong solution": (
        "master.py",
        "flows.max()",
        "flows.min()",
        "solution fails the check largest_is_right",
    ),
    "crashing solution": (
        "master.py",
        "fig, ax =",
        "1 / 0\nfig, ax =",
        "of the solution fails: ZeroDivision",
    ),
    "crashing handout": (
        "master.py",
        "flows.max()  # SOLUTION",
        "9  # SOLUTION\nlargest + 1",
        "blank handout fails",
    ),
    "given answer": ("master.py", "flows.max()  # SOLUTION", "flows.max()", "blank handout earns points"),
    "misspelt marker": (
        "master.py",
        "flows.max()  # SOLUTION",
        "flows.max()  # solution",
        "marker is misspelt",
    ),
    "unclosed block": ("master.py", "    # END SOLUTION", "", "BEGIN SOLUTION without END"),
    "solution in prose": (
        "master.py",
        "# Write",
        "# `return np.sum(values) / len(values)`",
        "line of the solution",
    ),
    "hidden check in public": (
        "public.py",
        "import numpy",
        "# def total_is_right(total):\nimport numpy",
        "hidden",
    ),
    "oracle in public": (
        "public.py",
        "import numpy",
        "import reference\nimport numpy",
        "cannot import hidden",
    ),
    "facts in public": ("public.py", "def total(total)", "def total(total, facts)", "students do not get"),
    "broken check": ("hidden.py", "max(FLOWS)", "max(FLOWS.T)", "AttributeError"),
    "check that does not load": ("hidden.py", "np.array", "numpy.array", r"NameError.*hidden.py, line 7"),
    "check without a question": (
        "hidden.py",
        '"largest", points',
        '"biggest", points',
        "'largest' needs a check marked",
    ),
    "check that does not parse": (
        "hidden.py",
        "def total_is_right(",
        "def total_is_right((",
        "hidden.py, line",
    ),
    "no rubric": ("rubric.toml", "written.outliers", "written.other", "in rubric.toml go together"),
    "rubric short of its points": ("rubric.toml", "\npoints = 2", "\npoints = 4", "nobody could earn"),
    "slow solution": ("master.py", "fig, ax =", SPIN + "fig, ax =", "over a fifth of cell_seconds"),
}


@pytest.mark.parametrize("fault", REFUSALS)
def test_an_unsound_exercise_is_refused_and_nothing_is_written(tmp_path, fault):
    name, old, new, reason = REFUSALS[fault]
    path = toy_course(tmp_path, "limits = { cell_seconds = 5 }").folder("averages") / name
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(UserError, match=reason):
        release(course=load_course(tmp_path))
    assert not (tmp_path / "assignments").exists()
    assert not (tmp_path / "staff").exists()


def test_releasing_twice_from_nothing_gives_the_same_bytes(tmp_path, monkeypatch):
    course = toy_course(tmp_path / "course")
    for run in "ab":
        monkeypatch.setenv("DIMRED_CACHE", str(tmp_path / f"cache-{run}"))
        folders = ("--students", tmp_path / run / "students", "--staff", tmp_path / run / "staff")
        assert dimred("release", *folders, cwd=course.root / "source").returncode == 0
    assert "staff/solutions/averages.ipynb" in read_files(tmp_path / "a")
    assert read_files(tmp_path / "a") == read_files(tmp_path / "b")


def test_git_ignores_the_staff_folder_wherever_it_is(tmp_path):
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    release(course=toy_course(tmp_path), staff=tmp_path / "answers")
    status = subprocess.run(["git", "status", "--short"], cwd=tmp_path, capture_output=True, text=True).stdout
    assert "assignments/" in status
    assert "answers" not in status


def test_secrets_cannot_be_put_among_the_handouts(tmp_path):
    with pytest.raises(UserError, match="goes to students"):
        release(course=toy_course(tmp_path), students=tmp_path / "out", staff=tmp_path / "out/staff")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["avrages"], "Did you mean averages?"), (["--course", "nowhere"], "is not a course")],
)
def test_a_mistyped_name_gets_one_line(tmp_path, arguments, message):
    run = dimred("release", *arguments, cwd=toy_course(tmp_path).root)
    assert run.returncode == 1
    assert message in run.stderr.splitlines()[-1]
    assert "Traceback" not in run.stderr


def test_a_missing_library_holds_back_only_its_own_exercise(tmp_path):
    folder = toy_course(tmp_path).folder("averages")
    files = read_files(folder)
    files["master.py"] = files["master.py"].replace(b"import numpy", b"import absent_library\nimport numpy")
    write_files(folder.with_name("optional"), files)
    done = release(course=load_course(tmp_path))
    assert (list(done.exercises), done.left_out) == (["averages"], {"optional": "absent_library"})
    with pytest.raises(UserError, match="lacks absent_library"):
        release(["optional"], load_course(tmp_path))
