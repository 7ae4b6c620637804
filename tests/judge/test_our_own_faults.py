"""Trouble on the grading machine is never charged, and no result depends on what was graded before."""

import ctypes
import errno
import json
import os
import shutil
import subprocess
import sys

import pytest

from autograder import machine
from autograder.course import load_course
from autograder.course.kit import build_kits
from autograder.judge import grade_notebook, libraries
from autograder.records import Options
from tests.support import DIMRED, as_notebook, code_cell, dimred, grade_each, rows, save, solution, toy_course
from tests.term.term import FIRST, SECOND, Term

pytestmark = pytest.mark.slow
PREPARE = "def prepare(handout):\n    (handout / 'top.txt').write_text('9')\n    return {'seen': []}\n"


def one(course, code, slug=FIRST):
    return as_notebook(json.dumps(solution(slug, course, {"largest": code})).encode())


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:-9],
        pytest.param(lambda data: b"", marks=pytest.mark.exhaustive),
        pytest.param(lambda data: data[::-1], marks=pytest.mark.exhaustive),
    ],
)
def test_a_damaged_cache_entry_is_made_again(tmp_path, monkeypatch, damage):
    monkeypatch.setenv("DIMRED_CACHE", str(tmp_path / "cache"))
    (toy_course(tmp_path).folder(FIRST) / "prepare.py").write_text(PREPARE)
    notebook = solution(FIRST, load_course(tmp_path), {"largest": "largest = int(open('top.txt').read())"})
    save(notebook, tmp_path / "class/ada.ipynb")
    assert dimred("release", cwd=tmp_path).returncode == 0
    entries = [path for path in tmp_path.glob("cache/*/*") if path.parent.name not in ("home", "locks")]
    assert {path.parent.name for path in entries} == {
        "exercises",
        "masters",
        "notebooks",
        "prepared",
        "proofs",
        "zips",
    }
    for path in entries:
        path.write_bytes(damage(path.read_bytes()))
    for command in (["grade", "class", "--out", "out"], ["release"]):
        assert dimred(*command, cwd=tmp_path).returncode == 0
    assert rows(tmp_path / "out/grades.csv")[0]["auto_score"] == "15"


@pytest.mark.parametrize(
    "code",
    [
        "np.save('a.npy', np.full(10**6, 9))\nlargest = np.load('a.npy')[-1]",
        "try:\n    open('a', 'wb').write(bytes(10**7))\n    largest = 9\nexcept OSError:\n    largest = 0",
    ],
)
def test_a_full_temporary_disk_gives_no_score(tmp_path, code):
    private = ["unshare", "--map-root-user", "--mount", "sh", "-c"]
    (tmp_path / "small").mkdir()
    mount = "mount -t tmpfs -o size=2m none small"
    if not shutil.which("unshare") or subprocess.run([*private, mount], cwd=tmp_path).returncode:
        pytest.skip("needs a user namespace, to mount a small disk")
    save(solution(FIRST, toy_course(tmp_path), {"largest": code}), tmp_path / "class/ada.ipynb")
    script = f"{mount} && TMPDIR={tmp_path}/small {DIMRED} grade class --out out"
    subprocess.run([*private, script], cwd=tmp_path, capture_output=True)
    [row] = rows(tmp_path / "out/grades.csv")
    assert (row["status"], row["detail"]) == ("grader-error", "The disk that holds temporary files is full.")
    dimred("grade", "--out", "out", cwd=tmp_path)
    assert rows(tmp_path / "out/grades.csv")[0]["auto_score"] == "15"


def test_nothing_carries_over_from_another_exercise_or_notebook(tmp_path):
    term = Term.begin(tmp_path)
    term.configure(
        "[assignments.hw1]",
        "[exercises.spreads]\nwarm_up = 'import numpy; numpy.mark = 1'\n[assignments.hw1]",
    )
    term.edit(f"source/{SECOND}/master.py", "import numpy", "import sched\nimport numpy")
    term.save(f"source/{FIRST}/prepare.py", PREPARE)
    term.edit(f"source/{FIRST}/hidden.py", "largest_is_right(largest)", "largest_is_right(largest, facts)")
    term.edit(
        f"source/{FIRST}/hidden.py",
        "max(FLOWS))",
        "max(FLOWS) + len(facts['seen']))\n    facts['seen'].append(1)",
    )
    course = load_course(tmp_path)
    kits = build_kits(course, [FIRST, SECOND])
    code = "import sys\nlargest = 9 + hasattr(np, 'mark') + ('sched' in sys.modules)"
    scores = [
        grade_notebook(kits[slug], one(course, code, slug), Options()).score
        for slug in (SECOND, FIRST, FIRST)
    ]
    assert scores == [7, 15, 15]


def test_torch_is_seeded_even_where_the_exercise_does_not_load_it(tmp_path):
    pytest.importorskip("torch")
    course = toy_course(tmp_path)
    code = "import torch\nlargest = 9 + torch.initial_seed()"
    assert grade_each(FIRST, {"a": solution(FIRST, course, {"largest": code})}, course)["a"].score == 15


@pytest.mark.parametrize("cell", ["time.sleep(2)", "time.sleep(0.05)", "time.sleep(0.4)\nos._exit(0)"])
def test_waiting_and_restarts_count_towards_the_notebooks_time(tmp_path, cell):
    """Each cell that starts leaves a mark, on a counter that a restart does not reset."""
    course = toy_course(tmp_path, "[limits]\nnotebook_seconds = 1\nrestarts = 100")
    notebook = solution(FIRST, course)
    marks = tmp_path / "marks"
    notebook["cells"] += [code_cell(f"import os, time\nos.system('echo >> {marks}')\n{cell}")] * 100
    result = grade_each(FIRST, {"a": notebook}, course, sandboxed=False)["a"]
    assert result.score == 15
    assert 0 < len(marks.read_text()) < 50


def test_a_library_set_is_installed_once_and_again_if_it_is_damaged(tmp_path, capsys):
    def install():
        libraries.installed.cache_clear()
        return libraries.installed("small", ("six==1.16.0",), tmp_path), capsys.readouterr().err

    folder, said = install()
    assert said.startswith("Installing the small libraries") and install() == (folder, "")
    (folder / "six.py").write_bytes(b"")
    assert install()[1] and (folder / "six.py").stat().st_size


def test_a_library_set_that_cannot_be_installed_costs_only_those_who_need_it_their_score(
    tmp_path, monkeypatch
):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    course = toy_course(tmp_path, '[library_sets]\nlaptop = ["six==0.0.0"]')
    answers = {
        "error": "largest = np.absent()",
        "typo": "largest = flws",
        "wrong": "largest = 1",
        "harmless": "1 / 0\nlargest = 9",
    }
    results = grade_each(
        FIRST, {name: solution(FIRST, course, {"largest": code}) for name, code in answers.items()}, course
    )
    assert [result.score for result in results.values()] == [None, 7, 7, 15]
    assert "dimred install" in results["error"].detail


def test_a_kernel_release_with_a_plus_gets_one_line(monkeypatch):
    from landlock import plumbing

    def without_landlock():
        ctypes.set_errno(errno.ENOSYS)
        plumbing.syscall_errcheck(-1, without_landlock, ())

    monkeypatch.setattr("platform.release", lambda: "6.1.21+")
    monkeypatch.setattr("landlock.landlock_abi_version", without_landlock)
    assert "no Landlock" in machine.obstacle.__wrapped__()


AS_ON_WINDOWS = """import asyncio, filelock, os, signal, sys, uuid
for module, names in {os: ("fork", "killpg", "O_NOFOLLOW"), signal: ("SIGUSR1", "SIGKILL")}.items():
    for name in names:
        delattr(module, name)
sys.modules.update(dict.fromkeys(("resource", "landlock", "pyseccomp")))
from autograder.cli import main
main()"""


@pytest.mark.exhaustive
def test_without_what_windows_lacks_each_command_works_or_gives_one_line(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    term = Term.begin(tmp_path)
    term.grade(term.save("class", {"ana.ipynb": term.notebook()}))
    term.save("class", {"ben.ipynb": term.notebook(7)})
    environment = os.environ | {"DIMRED_CACHE": str(tmp_path / "cache")}

    def run(command):
        words = [sys.executable, "-c", AS_ON_WINDOWS, *command.split()]
        return subprocess.run(words, capture_output=True, text=True, env=environment)

    for command in ("init copy", "held out", "history out", "export out", "totals out", "grade --out out"):
        assert (done := run(command)).returncode == 0, done.stderr
    for command in (
        "release",
        "demo",
        "doctor",
        "install",
        "grade class --out out --unsandboxed",
        "watch class --out out",
    ):
        done = run(command)
        assert (done.returncode, "WSL 2" in done.stderr.splitlines()[-1]) == (1, True), done.stderr
        assert "Traceback" not in done.stderr
