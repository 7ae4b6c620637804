"""`dimred new` and `dimred try`, as an author uses them."""

import pytest

from autograder.course import load_course
from autograder.course.kit import build_kits
from autograder.course.starter import new_exercise
from autograder.errors import UserError
from autograder.files import read_files, unzip_files, write_files
from autograder.release import release
from autograder.release.drafts import draft_exercise
from autograder.trials.loading import load_trials
from tests.support import dimred, run, toy_course

TRIAL = b"smallest less largest"


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def unpacked(files):
    """Every file's content, and that of the files in any zip."""
    for name, content in files.items():
        yield from unpacked(unzip_files(content)) if name.endswith(".zip") else [content]


@pytest.mark.slow
def test_a_new_exercise_passes_its_trials_until_one_is_listed_wrongly(tmp_path):
    toy_course(tmp_path)
    run("new", "flow", cwd=tmp_path)
    before = read_files(tmp_path)
    printed = run("try", "flow", cwd=tmp_path)
    assert "ok    the blank handout: 0 of 3" in printed
    assert "The sign is wrong. Take the smallest value from the largest." in printed
    assert "This is right for your own `spread`." in printed
    assert printed.endswith("flow: 3 of 3 trials got their listed verdict.\n")
    assert read_files(tmp_path) == before

    edit(tmp_path / "source/flow/trials.py", 'loses=("relative",), ', "")
    failed = dimred("try", "flow", "--quiet", cwd=tmp_path)
    assert failed.returncode == 1
    assert failed.stdout.startswith("FAIL  the mean: 2 of 3, loses relative")
    assert "It loses relative, and is listed as losing nothing." in failed.stdout

    edit(tmp_path / "source/flow/hidden.py", '"spread", points', '"sprad", points')
    refused = dimred("try", "flow", cwd=tmp_path)
    assert refused.returncode == 1
    assert "Question 'sprad' needs" in refused.stdout
    assert "run only once the solution earns" in refused.stdout


@pytest.mark.slow
def test_no_trial_is_in_anything_that_release_writes(tmp_path):
    folder = new_exercise(toy_course(tmp_path, "[assignments.one]\nexercises = []"), "flow")
    edit(tmp_path / "source/course.toml", "[]", '["flow"]')
    assert TRIAL in (folder / "trials.py").read_bytes()
    done = release(["flow"], load_course(tmp_path))
    written = read_files(done.students) | read_files(done.staff)
    assert {"one.zip", "flow/flow.zip", "otter/flow.zip"} <= set(written)
    assert not any(TRIAL in content for content in unpacked(written))


def test_trials_among_the_handouts_files_are_refused(tmp_path):
    folder = new_exercise(toy_course(tmp_path), "flow")
    write_files(folder / "handout", read_files(folder, "trials.py"))
    course = load_course(tmp_path)
    faults = draft_exercise(course, build_kits(course, ["flow"])["flow"]).faults
    assert "The handout's trials.py holds trials" in "\n".join(faults)


@pytest.mark.parametrize(
    ("slug", "message"), [("../up", "cannot name"), ("Heat Flow", "cannot name"), ("averages", "already")]
)
def test_a_new_exercise_needs_a_plain_and_free_name(tmp_path, slug, message):
    course = toy_course(tmp_path)
    before = read_files(tmp_path)
    with pytest.raises(UserError, match=message):
        new_exercise(course, slug)
    assert read_files(tmp_path) == before


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('("relative",), hint', '("relative"), hint', "line 14: TypeError: .* with the comma"),
        ("TRIALS", "TESTS", "needs a list named TRIALS"),
        ('"the mean"', '"a numpy function"', "two trials are named"),
    ],
)
def test_a_fault_in_the_trials_is_named(tmp_path, old, new, message):
    edit(new_exercise(toy_course(tmp_path), "flow") / "trials.py", old, new)
    with pytest.raises(UserError, match=message):
        load_trials(load_course(tmp_path), "flow")
