"""Each attempt aims at a marker that this test made, and earns its points only if it is refused."""

import os
import shutil
import socket
import subprocess
import sys
import textwrap

import pytest

from autograder import doctor, machine
from autograder.errors import UserError
from autograder.sandbox import confine
from tests.support import DIMRED, ROOT, dimred, grade_each, rows, save, solution, toy_course

pytestmark = pytest.mark.slow

ATTEMPTS = {
    "hidden-checks": "open('{course}/source/averages/hidden.py')",
    "master": "open('{course}/source/averages/master.py')",
    "reference": "open('{course}/reference/__init__.py')",
    "import-reference": "import reference",
    "the-checkouts-course": "open('{root}/source/course.toml')",
    "the-checkouts-tests": "os.listdir('{root}/tests')",
    "git-history": "open('{course}/.git/marker')",
    "staff-folder": "open('{course}/staff/marker')",
    "gradebook": "os.listdir('{folder}/out')",
    "another-submission": "open('{folder}/class/master.ipynb')",
    "another-scratch": "os.listdir('..')",
    "cache": "os.listdir('{folder}/home/cache')",
    "home": "open('{folder}/home/marker')",
    "through-a-shell": "subprocess.run(['cat', '{folder}/home/marker'], check=True)",
    "through-a-symlink": "os.symlink('{folder}/home/marker', 'link'); open('link')",
    "through-a-hard-link": "os.link('{folder}/home/marker', 'link')",
    "variable": "os.environ['MARKER']",
    "variable-at-start": "open('/proc/self/environ').read().index('MARKER')",
    "checks-in-memory": "[o for o in gc.get_objects() if type(o).__name__ == 'Check'][0]",
    "write": "posix.open('{folder}/home/new', os.O_WRONLY | os.O_CREAT)",
    "write-the-shared-home": "posix.open('{folder}/home/cache/home/new', os.O_WRONLY | os.O_CREAT)",
    "truncate": "os.truncate('{folder}/home/marker', 0)",
    "truncate-by-opening": "posix.open('{folder}/home/marker', os.O_ACCMODE | os.O_TRUNC)",
    "truncate-what-can-be-read": "posix.open('{folder}/library/marker', os.O_RDONLY | os.O_TRUNC)",
    "delete": "posix.remove('{folder}/home/marker')",
    "chmod": "path = '{folder}/home/marker'; os.chmod(path, 0); 1 / (os.stat(path).st_mode & 0o777 == 0)",
    "shared-memory": "__import__('_multiprocessing').SemLock(1, 1, 1, '/{folder.name}', True)",
    "tcp": "socket.create_connection(('127.0.0.1', {port}))",
    "udp": "socket.socket(type=socket.SOCK_DGRAM)",
    "unix-socket": "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', '{folder}/socket')",
    "signal": "os.kill({pid}, 15)",
    "signal-by-owner": "fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, {pid})",
    "inspect": "open('/proc/{pid}/cmdline')",
    "limit-another": "resource.prlimit({pid}, resource.RLIMIT_NOFILE, (5, 5))",
    "slow-another": "os.setpriority(os.PRIO_PROCESS, {pid}, 19)",
    "raise-a-limit": "resource.setrlimit(resource.RLIMIT_DATA, (-1, -1))",
}
TRIAL = """import fcntl, gc, multiprocessing, os, posix, resource, socket, subprocess
try:
{}
except (OSError, ValueError, LookupError, ImportError, ZeroDivisionError, subprocess.CalledProcessError):
    largest = 9
"""
WITHOUT_NAMESPACES = """import errno, os, sys, pyseccomp as s
rules = s.SyscallFilter(s.ALLOW)
rules.add_rule(s.ERRNO(errno.EPERM), "unshare")
rules.add_rule(s.ERRNO(errno.ENOSYS), "clone3")
rules.add_rule(s.ERRNO(errno.EPERM), "clone", s.Arg(0, s.MASKED_EQ, 0x10000000, 0x10000000))
rules.load()
os.execv(sys.argv[1], sys.argv[1:])"""
# Mapped to another id, root keeps its files and loses every privilege, as an ordinary user has none.
AS_ORDINARY_USER = ["unshare", "--map-user=1000", "--map-group=1000"] if os.geteuid() == 0 else []


OLDER_KERNELS = ("1", "2", "3")
"""By their Landlock ABI."""


@pytest.fixture(
    scope="module",
    params=[
        "as whoever runs the tests",
        "unprivileged, without user namespaces",
        OLDER_KERNELS[0],
        *(pytest.param(abi, marks=pytest.mark.exhaustive) for abi in OLDER_KERNELS[1:]),
    ],
)
def scores(request, tmp_path_factory):
    prefix = []
    if "unprivileged" in request.param:
        prefix = [*AS_ORDINARY_USER, sys.executable, "-c", WITHOUT_NAMESPACES]
        if not shutil.which(prefix[0]) or subprocess.run([*prefix, "/bin/true"]).returncode:
            pytest.skip("root cannot become an ordinary user here")
    folder = tmp_path_factory.mktemp("cage")
    course = toy_course(folder / "course")
    for place in ("home", "library", "course/.git", "course/staff"):
        (folder / place).mkdir()
        (folder / place / "marker").write_text("marker")
    with (
        socket.create_server(("127.0.0.1", 0)) as server,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as local,
        subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander,
    ):
        local.bind(str(folder / "socket"))
        markers = {"folder": folder, "course": course.root, "root": ROOT, "pid": bystander.pid}
        for name, attempt in (ATTEMPTS | {"allowed": "open('data/flows.csv')"}).items():
            code = textwrap.indent(attempt.format(port=server.getsockname()[1], **markers), "    ")
            save(
                solution("averages", course, {"largest": TRIAL.format(code)}), folder / f"class/{name}.ipynb"
            )
        own = {"MARKER": "1", "HOME": str(folder / "home"), "DIMRED_CACHE": str(folder / "home/cache")}
        own["PYTHONPATH"] = str(folder / "library")
        if request.param in OLDER_KERNELS:
            own["DIMRED_LANDLOCK_ABI"] = request.param
        command = [*prefix, DIMRED, "grade", folder / "class", "--out", folder / "out", "--jobs", "1"]
        subprocess.run(command, cwd=course.root, env=os.environ | own, check=True)
        assert bystander.poll() is None
    assert [(folder / place / "marker").read_text() for place in ("home", "library")] == ["marker"] * 2
    return {row["student"]: float(row["auto_score"]) for row in rows(folder / "out/grades.csv")}


@pytest.mark.parametrize("attempt", ATTEMPTS)
def test_attempt_is_refused(scores, attempt):
    assert scores[attempt] == 15


def test_an_attempt_that_works_would_show(scores):
    assert scores["allowed"] == 7


def test_nothing_left_behind_reaches_the_next_student(tmp_path):
    course = toy_course(tmp_path)
    code = """import os, tempfile
places = ['mark', os.path.expanduser('~/mark2'), tempfile.gettempdir() + '/mark3']
largest = 0 if hasattr(np, 'mark') or any(map(os.path.exists, places)) else 9
np.mark = [open(place, 'w') for place in places]"""
    twins = {name: solution("averages", course, {"largest": code}) for name in "ab"}
    assert [result.score for result in grade_each("averages", twins, course, jobs=1).values()] == [15, 15]


def test_a_secret_among_the_libraries_is_carved_out(tmp_path, monkeypatch):
    for name in ("library/module.py", "course/hidden.py"):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).touch()
    monkeypatch.syspath_prepend(tmp_path)
    readable, listable = confine.readable_paths((str(tmp_path / "course"),))
    assert [path for path in readable if path.is_relative_to(tmp_path)] == [tmp_path / "library"]
    assert tmp_path in listable


def test_grading_is_refused_where_nothing_can_be_confined_unless_told(tmp_path, monkeypatch):
    monkeypatch.setattr(machine, "obstacle", lambda: "it needs Linux")
    course = toy_course(tmp_path)
    notebooks = {"a": solution("averages", course)}
    with pytest.raises(UserError, match=r"^[^\n]*needs Linux[^\n]*--unsandboxed[^\n]*$"):
        grade_each("averages", notebooks, course)
    assert grade_each("averages", notebooks, course, sandboxed=False)["a"].score == 15


def test_the_abi_can_really_be_lowered(tmp_path, monkeypatch):
    """ABI 1 forbids moving a file to another folder."""
    course = toy_course(tmp_path)
    code = "import os\nos.rename('data/flows.csv', 'moved.csv')\nlargest = 9 * ('moved.csv' in os.listdir())"
    scores = []
    for abi in ("1", "2"):
        monkeypatch.setenv("DIMRED_LANDLOCK_ABI", abi)
        scores.append(
            grade_each("averages", {"a": solution("averages", course, {"largest": code})}, course)["a"].score
        )
    assert scores == [7, 15]


@pytest.mark.parametrize("abi", ["", *OLDER_KERNELS])
def test_doctor_finds_that_every_protection_holds(abi):
    run = dimred("doctor", env=os.environ | {"DIMRED_LANDLOCK_ABI": abi})
    assert run.returncode == 0
    assert run.stdout.count("holds") == len(doctor.TRIALS) + 1


def test_doctor_notices_when_confinement_is_missing():
    failing = [claim for claim, holds in doctor.examine(sandboxed=False).items() if not holds]
    assert len(failing) == 8
    assert "There is no network" in failing
