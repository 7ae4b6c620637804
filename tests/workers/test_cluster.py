"""A real Dask scheduler and workers on loopback, each worker with a cache and a working folder of its own."""

import contextlib
import os
import socket
import subprocess
import sys
import time
from importlib.metadata import version

import pytest

from autograder.workers.cluster import cluster_executor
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


@pytest.fixture
def scheduler():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    quiet = ("--no-dashboard", "--dashboard-address", "127.0.0.1:0")
    with running(*DASK, "scheduler", "--host", "127.0.0.1", "--port", str(port), *quiet):
        yield f"tcp://127.0.0.1:{port}"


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
    with worker(scheduler, tmp_path / "early"), cluster_executor(scheduler, {}, False) as (_, width):
        assert width() == 1
        with worker(scheduler, tmp_path / "late"), distributed.Client(scheduler, timeout=60) as client:
            client.wait_for_workers(2, timeout=60)
            assert width() == 2
