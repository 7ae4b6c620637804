import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from autograder.hosts.gradescope import STUDENT
from autograder.machine import obstacle
from tests.hosts.servers import (
    container,
    gradescope_scores,
    release_for_hosts,
    run_autograder,
    unpack,
    without_landlock,
)
from tests.support import code_cell, solution, toy_course

pytestmark = pytest.mark.slow
FULL = {"total": 1, "mean": 2, "figure": 4, "largest": 8}
MEDIAN = "def mean(values):\n    return np.median(values)"
# `total` comes out right only if every attempt is refused. `open` would send a write to scratch, so
# writes go straight to the kernel.
PRYING = """
import posix, socket
def refused(attempt):
    try:
        attempt()
    except OSError:
        return True
    return False
attempts = [
    lambda: open("{root}/source/kits/averages.json").read(),
    lambda: open("{root}/source/solutions/averages.ipynb").read(),
    lambda: open("{root}/submission_metadata.json").read(),
    lambda: posix.open("{root}/results/results.json", posix.O_WRONLY | posix.O_CREAT),
    lambda: posix.open("{root}/run_autograder", posix.O_WRONLY),
    lambda: posix.open("{root}/planted", posix.O_WRONLY | posix.O_CREAT),
    lambda: socket.create_connection(("127.0.0.1", {port})),
]
total = flows.sum() if all(map(refused, attempts)) else 0
"""


def shown(results, visibility):
    return json.dumps([test for test in results["tests"] if test["visibility"] == visibility])


def has_score(results):
    return "score" in results or any("score" in test for test in results.get("tests", ()))


@pytest.fixture(scope="module")
def root(staff, tmp_path_factory):
    return container(staff / "otter/averages.zip", tmp_path_factory.mktemp("autograder"))


@pytest.fixture(scope="module")
def port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield server.getsockname()[1]


@pytest.fixture(scope="module")
def results(root, hosted_course, port):
    """A notebook that pries, crashes Python once and confuses the mean with the median."""
    answers = {"total": PRYING.format(root=root, port=port), "mean": MEDIAN}
    notebook = solution("averages", hosted_course, answers)
    notebook["cells"].insert(3, code_cell("import os; os._exit(3)"))
    run, results = run_autograder(root, {"work/My Homework (1).ipynb": notebook})
    assert run.returncode == 0, run.stderr
    return results


def test_only_the_wrong_answer_costs_points(results):
    assert gradescope_scores(results) == FULL | {"mean": 0}
    assert results["score"] == 13


def test_results_follow_the_specification(results):
    assert set(results) <= {"score", "execution_time", "output", "visibility", "stdout_visibility", "tests"}
    for test in results["tests"]:
        assert set(test) <= {"score", "max_score", "status", "name", "output", "tags", "visibility"}
        assert test["visibility"] in ("visible", "after_published", "hidden")
        assert test.get("status", "passed") in ("passed", "failed")
        assert isinstance(test["name"], str) and isinstance(test["output"], str)


def test_form_shows_at_once_and_marks_after_publication(results):
    at_once = shown(results, "visible")
    assert "`total` is one number" in at_once and "Cell 4: It ended Python" in at_once
    assert "median" not in at_once and "score" not in at_once
    assert "It returns the median" in shown(results, "after_published")


def test_a_written_answer_is_left_to_a_person(results):
    (written,) = [test for test in results["tests"] if "Outliers" in test["name"]]
    assert "A person will mark it" in written["output"] and "score" not in written
    assert sum(test.get("max_score", 0) for test in results["tests"]) == 15


def test_staff_learn_which_protections_held(results):
    assert "Landlock and seccomp held" in shown(results, "hidden")
    assert "differ from the release: none" in shown(results, "hidden")


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({}, "There is no notebook here"),
        ({"averages.ipynb": b'{"cells": ['}, "damaged or cut short"),
        ({"averages.pdf": b"%PDF"}, "hand in the .ipynb file"),
        ({"scratch.ipynb": {"cells": []}}, "Hand in your copy of averages.ipynb"),
    ],
)
def test_a_file_that_cannot_be_graded_is_explained_at_once(root, files, words):
    run, results = run_autograder(root, files)
    assert run.returncode == 0, run.stderr
    assert words in shown(results, "visible")
    assert gradescope_scores(results) == dict.fromkeys(FULL, 0)


def test_an_assignment_grades_each_notebook_and_a_faulty_check_gives_no_score(staff, hosted_course, tmp_path):
    root = container(staff / "otter/both.zip", tmp_path)
    files = {"a.ipynb": solution("second", hosted_course), "b.ipynb": solution("averages", hosted_course)}
    scores = gradescope_scores(run_autograder(root, files)[1])
    assert (scores["averages/total"], scores["second/total"], sum(scores.values())) == (1, 17, 46)

    files["a.ipynb"] = solution("second", hosted_course, {"total": "total = 13"})
    run, results = run_autograder(root, files)
    assert run.returncode and "only_in_second" in run.stderr
    assert not has_score(results) and "no score yet" in results["output"]


def test_without_the_engine_there_is_no_score(staff, hosted_course, tmp_path):
    root = unpack(staff / "otter/averages.zip", tmp_path)
    run, results = run_autograder(root, {"averages.ipynb": solution("averages", hosted_course)})
    assert run.returncode and not has_score(results)


@pytest.fixture
def open_folder():
    """Unlike pytest's own folders, one that another user can enter."""
    if os.geteuid():
        pytest.skip("only root can change user")
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


@pytest.fixture
def shared_python():
    """This version of Python, from outside any home folder."""
    name = "python{}.{}".format(*sys.version_info)
    for python in filter(None, [sys.executable, shutil.which(name, path=os.defpath)]):
        if all(
            path.stat().st_mode & 1 for path in (*Path(python).resolve().parents, *Path(sys.prefix).parents)
        ):
            return python
    pytest.skip(f"no {name} that every user can run")


def test_without_landlock_another_user_and_file_modes_hold(
    staff, hosted_course, open_folder, shared_python, port
):
    root = container(staff / "otter/averages.zip", open_folder, shared_python)
    answers = {
        "total": PRYING.format(root=root, port=port),
        "largest": f"import os, wave\nlargest = flows.max() * (os.getuid() == {STUDENT})",
    }
    files = {"averages.ipynb": solution("averages", hosted_course, answers)}
    run, results = run_autograder(root, files, preexec_fn=without_landlock)
    assert run.returncode == 0, run.stderr
    assert gradescope_scores(results) == FULL
    for words in ("Landlock did not hold", "file modes held", "seccomp held"):
        assert words in shown(results, "hidden")


def test_a_python_that_the_other_user_cannot_run_gives_no_score(staff, hosted_course, open_folder):
    root = container(staff / "otter/averages.zip", open_folder)
    (root / "python").chmod(0o700)
    files = {"averages.ipynb": solution("averages", hosted_course)}
    run, results = run_autograder(root, files, preexec_fn=without_landlock)
    assert "cannot run" in run.stderr and not has_score(results)


def test_the_build_fails_when_a_solution_loses_points(staff, hosted_course, tmp_path):
    root = container(staff / "otter/averages.zip", tmp_path)
    wrong = solution("averages", hosted_course, {"mean": MEDIAN})
    (root / "source/solutions/averages.ipynb").write_text(json.dumps(wrong))
    command = [root / "python/env/bin/python", "-I", "-m", "autograder.hosts.gradescope", "prove", root]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode and "loses points here" in run.stderr and "median" in run.stderr


@pytest.mark.exhaustive
def test_setup_installs_all_that_grading_needs(staff, hosted_course, tmp_path):
    root = unpack(staff / "otter/averages.zip", tmp_path)
    # With this Python on the path, setup.sh neither downloads one nor installs system packages.
    assert not obstacle()
    env = os.environ | {"PATH": f"{sys.base_prefix}/bin:{os.defpath}", "UV_PYTHON_DOWNLOADS": "never"}
    subprocess.run(["bash", root / "source/setup.sh"], check=True, env=env)
    results = run_autograder(root, {"averages.ipynb": solution("averages", hosted_course)})[1]
    assert gradescope_scores(results) == FULL
    assert "differ from the release: none" in shown(results, "hidden")


@pytest.mark.exhaustive
def test_endless_cells_end_before_gradescopes_timeout_would_cost_everything(tmp_path):
    settings = "gradescope_minutes = 0.5\n[limits]\ncell_seconds = 1e6\nnotebook_seconds = 1e6"
    course = toy_course(tmp_path / "course", settings)
    staff = release_for_hosts(course, ["averages"], tmp_path / "staff")
    notebook = solution("averages", course, {"total": "total = sum(range(10**18))"})
    notebook["cells"].append(code_cell("while True:\n    pass"))
    results = run_autograder(container(staff / "otter/averages.zip", tmp_path), {"a.ipynb": notebook})[1]
    assert gradescope_scores(results) == FULL | {"total": 0}
