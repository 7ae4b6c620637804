"""A real Dask scheduler and workers on loopback, each worker with a cache and a working folder of its own."""

import contextlib
import os
import socket
import subprocess
import sys
import time
from importlib.metadata import version

import pytest

from autograder.batch.workers import Pool
from autograder.records import Options
from tests.support import DIMRED, dimred, rows, save, solution, toy_course

pytestmark = pytest.mark.slow
distributed = pytest.importorskip("distributed")
DASK = [sys.executable, "-m", "dask"]


@contextlib.contextmanager
def running(*command, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.kill()


@contextlib.contextmanager
def scheduling():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    quiet = ("--no-dashboard", "--dashboard-address", "127.0.0.1:0")
    with running(*DASK, "scheduler", "--host", "127.0.0.1", "--port", str(port), *quiet) as process:
        yield process, f"tcp://127.0.0.1:{port}"


@pytest.fixture
def scheduler():
    with scheduling() as (_, address):
        yield address


def worker(address, folder, **variables):
    folder.mkdir(exist_ok=True)
    options = (
        "--name",
        folder.name,
        "--nthreads",
        "1",
        "--no-nanny",
        "--no-dashboard",
        "--host",
        "127.0.0.1",
    )
    environment = os.environ | {"DIMRED_CACHE": str(folder / "cache")} | variables
    return running(*DASK, "worker", address, *options, cwd=folder, env=environment)


def test_a_cluster_that_loses_a_worker_gives_the_local_grades(tmp_path, scheduler):
    course = toy_course(tmp_path / "course")
    (tmp_path / "marker").write_text("9")
    for number in range(8):
        answers = {"largest": f"import time\ntime.sleep(0.5)\nlargest = {number + 5}"}
        save(solution("averages", course, answers), tmp_path / f"class/student-{number}.ipynb")
    snooping = {"largest": f"largest = int(open('{tmp_path}/marker').read())"}
    save(solution("averages", course, snooping), tmp_path / "class/snoop.ipynb")
    command = ["grade", tmp_path / "class", "--course", course.root, "--out"]
    with (
        worker(scheduler, tmp_path / "doomed") as doomed,
        worker(scheduler, tmp_path / "steady"),
        distributed.Client(scheduler, timeout=60) as client,
    ):
        client.wait_for_workers(2, timeout=60)
        with subprocess.Popen([DIMRED, *command, tmp_path / "remote", "--scheduler", scheduler]) as batch:
            # The folder appears when that worker starts its template, with a notebook in hand.
            while batch.poll() is None and not (tmp_path / "doomed/cache/home").exists():
                time.sleep(0.05)
            assert batch.poll() is None
            doomed.kill()
    assert batch.returncode == 0
    assert dimred(*command, tmp_path / "local").returncode == 0
    grades = rows(tmp_path / "remote/grades.csv")
    assert grades == rows(tmp_path / "local/grades.csv")
    assert [row["student"] for row in grades if float(row["auto_score"]) == 15] == ["student-4"]


def test_a_worker_with_other_versions_is_refused_by_name(tmp_path, scheduler):
    course = toy_course(tmp_path / "course")
    save(solution("averages", course), tmp_path / "class/ada.ipynb")
    record = tmp_path / "laggard/matplotlib-0.1.dist-info/METADATA"
    record.parent.mkdir(parents=True)
    record.write_text("Name: matplotlib\nVersion: 0.1\n")
    with worker(scheduler, tmp_path / "laggard", PYTHONPATH=str(tmp_path / "laggard")):
        run = dimred(
            "grade", "class", "--out", "out", "--course", "course", "--scheduler", scheduler, cwd=tmp_path
        )
    assert run.returncode == 1
    assert f"laggard cannot grade: it has matplotlib 0.1 in place of {version('matplotlib')}" in run.stderr


def test_workers_that_join_later_widen_the_batch(tmp_path, scheduler):
    pool = Pool(Options(scheduler=scheduler, sandboxed=False), {})
    with worker(scheduler, tmp_path / "early"), contextlib.closing(pool):
        assert pool.width() == 1
        with worker(scheduler, tmp_path / "late"), distributed.Client(scheduler, timeout=60) as client:
            client.wait_for_workers(2, timeout=60)
            assert pool.width() == 2


@pytest.mark.parametrize(("victim", "words"), [("worker", "lost its last worker"), ("scheduler", "has gone")])
@pytest.mark.exhaustive
def test_a_batch_whose_last_worker_or_scheduler_dies_says_so_and_ends(tmp_path, victim, words):
    course = toy_course(tmp_path / "course")
    for number in range(8):
        answers = {"largest": f"import time\ntime.sleep(2)\nlargest = {number}"}
        save(solution("averages", course, answers), tmp_path / f"class/student-{number}.ipynb")
    with scheduling() as (scheduler, address), worker(address, tmp_path / "only") as only:
        command = [DIMRED, "grade", "class", "--out", "out", "--course", "course", "--scheduler", address]
        with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as batch:
            while batch.poll() is None and not (tmp_path / "only/cache/home").exists():
                time.sleep(0.05)
            {"worker": only, "scheduler": scheduler}[victim].kill()
            said = batch.communicate(timeout=180)[1]
    assert (batch.returncode, len(said.splitlines())) == (1, 2), said
    assert words in said


def test_a_check_that_crashes_or_never_ends_takes_no_worker(tmp_path, scheduler):
    course = toy_course(tmp_path / "course")
    for value in (7, 8, 9):
        save(
            solution("averages", course, {"largest": f"largest = {value}"}), tmp_path / f"class/{value}.ipynb"
        )
    hidden = course.folder("averages") / "hidden.py"
    faulty = (
        "__import__('os').abort() if largest == 7 else sum(1 for _ in iter(int, 1)) if largest == 8 else 9"
    )
    quicker = "import autograder.judge.checks\nautograder.judge.checks.CHECK_SECONDS = 1\n"
    hidden.write_text(quicker + hidden.read_text().replace("max(FLOWS)", faulty))
    with worker(scheduler, tmp_path / "only") as only:
        dimred("grade", "class", "--out", "out", "--course", "course", "--scheduler", scheduler, cwd=tmp_path)
        assert only.poll() is None
    grades = rows(tmp_path / "out/grades.csv")
    assert [row["status"] for row in grades] == ["grader-error", "grader-error", "graded"]
    assert "used over 1 s" in grades[1]["detail"]
