"""The queue behind the site, with real workers."""

import io
import re
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import psutil
import pytest
import requests

from autograder import batch
from autograder.batch import queue as queue_module
from autograder.course import load_course
from autograder.course.kit import build_kits
from autograder.errors import UserError
from autograder.files import read_files, zip_files
from autograder.gradebook import open_gradebook
from autograder.gradebook.backup import back_up
from autograder.gradebook.results import is_scored, last_result, set_kit
from autograder.site.inviting import invite_students
from tests.batch.small_disk import on_a_small_disk
from tests.site.course import notebook, site_course, write_roster
from tests.site.serving import until
from tests.support import DIMRED, rows

pytestmark = pytest.mark.slow
NOON = datetime(2027, 3, 1, 12, tzinfo=UTC)
SLEEP = "import os; os.system('sleep 100')"


@dataclass
class Served:
    queue: batch.Queue
    course: object
    out: Path
    students: list

    def hand_in(self, student, last_cell, slug="runs", **answers):
        content = notebook(self.course, slug, last_cell, **answers)
        return self.queue.hand_in(student, "work.ipynb", content, NOON)

    def state(self, receipt):
        progress = self.queue.progress(receipt.id)
        return progress.state, progress.place

    def run_of(self, receipt):
        [attempt] = self.queue.progress(receipt.id).attempts
        return attempt.exercise, attempt.digest

    def score(self, receipt):
        until(lambda: self.state(receipt)[0] == "done")
        with open_gradebook(self.out, self.course) as book:
            return last_result(book, self.run_of(receipt)).score


def invite(out, course, count):
    roster = write_roster(course.root / "roster.csv", *(f"S{number} Student" for number in range(count)))
    with open_gradebook(out, course, create=True) as book:
        return invite_students(book, roster)


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    root = tmp_path_factory.mktemp("queue")
    course = site_course(root / "course")
    students = [each.student for each in invite(root / "out", course, 14)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(queue_module, "RETRY_SECONDS", 0.1)
        with batch.open_queue(root / "out", course, jobs=2) as queue:
            yield Served(queue, course, root / "out", students)


def sleeper_under(process):
    """The `sleep` that a notebook has started."""

    def found():
        for child in process.children(recursive=True):
            try:
                if child.name() == "sleep" and child.status() != psutil.STATUS_ZOMBIE:
                    return child
            except psutil.NoSuchProcess:
                continue
        return None

    until(found)
    return found()


def test_an_eager_student_with_a_slow_notebook_delays_nobody(served):
    eager, quick = served.students.pop(), served.students.pop()
    slow = served.hand_in(eager, SLEEP)
    more = [served.hand_in(eager, f"# try {number}") for number in range(2)]
    assert served.score(served.hand_in(quick, "# quick", top="top = 3")) == 2
    assert [served.state(each) for each in (slow, *more)] == [
        ("running", None),
        ("waiting", 1),
        ("waiting", 2),
    ]
    sleeper_under(psutil.Process()).kill()
    assert [served.score(each) for each in (slow, *more)] == [6, 6, 6]


def test_the_same_notebook_again_is_a_new_attempt_with_its_result_at_once(served):
    student = served.students.pop()
    first = served.hand_in(student, "# twice")
    served.score(first)
    second = served.hand_in(student, "# twice")
    assert served.state(second) == ("done", None)
    assert second.hand_in > first.hand_in
    assert served.queue.progress("no such receipt") is None


@pytest.mark.parametrize(
    "name", ["../../x.ipynb", "C:\\work\\é\0\n.ipynb", "n" * 5000 + ".ipynb", "\udc80.ipynb"]
)
def test_the_file_is_kept_as_it_came_in_its_students_folder_whatever_its_name(served, name):
    content = notebook(served.course, "runs", "# twice")
    receipt = served.queue.hand_in(served.students[0], name, content, NOON)
    kept = served.out / receipt.kept_as
    assert kept.resolve().parents[1] == served.out / "hand-ins"
    assert (kept.suffix, kept.read_bytes()) == (".ipynb", content)


def test_what_is_refused_says_why_and_leaves_nothing(served):
    student = served.students.pop()
    work = notebook(served.course, "runs")
    before = read_files(served.out / "hand-ins")
    for who, name, content, words in [
        (student, "work.ipynb", b"", "empty"),
        (student, "work.ipynb", work[:200], "Nothing was handed in"),
        (student, "work.pdf", b"%PDF", "no notebook"),
        (student, "work.zip", zip_files({}), "no notebook"),
        (student, "work.zip", zip_files({"../work.ipynb": work}), "leaves its folder"),
        ("nobody", "work.ipynb", work, "no student 'nobody'"),
    ]:
        with pytest.raises(UserError, match=words):
            served.queue.hand_in(who, name, content, NOON)
    assert read_files(served.out / "hand-ins") == before


def test_a_fault_of_ours_is_run_again_once_the_check_is_mended(served):
    receipt = served.hand_in(served.students.pop(), "# fault", slug="hints", top="top = 13")
    assert served.score(receipt) is None
    hidden = served.course.folder("hints") / "hidden.py"
    hidden.write_text(hidden.read_text().replace("1 / (top != 13)", "pass"))
    until(lambda: served.score(receipt) == 2)


def test_checks_that_another_command_has_graded_with_are_taken_up_for_all(served):
    earlier = served.hand_in(served.students.pop(), "# earlier", slug="future")
    assert served.score(earlier) == 6
    hidden = served.course.folder("future") / "hidden.py"
    hidden.write_text(hidden.read_text().replace("points=4", "points=5"))
    kit = build_kits(load_course(served.course.root), ["future"])["future"]
    with open_gradebook(served.out, served.course) as book:
        set_kit(book, "future", kit.fingerprint, kit.sources)
        assert served.score(served.hand_in(served.students.pop(), "# later", slug="future")) == 7
        until(lambda: is_scored(book, served.run_of(earlier)))
    assert served.score(earlier) == 7


def test_a_notebook_whose_worker_is_killed_is_run_again(served):
    receipt = served.hand_in(served.students.pop(), f"{SLEEP} # lost")
    first = sleeper_under(psutil.Process())
    [worker] = set(first.parents()) & set(psutil.Process().children())
    worker.kill()
    until(lambda: not first.is_running() or first.status() == psutil.STATUS_ZOMBIE)
    sleeper_under(psutil.Process()).kill()
    assert served.score(receipt) == 6


def test_a_regrade_reaches_the_notebook_that_counts_in_place_of_a_held_one(served):
    student = served.students.pop()
    earlier = served.hand_in(student, "# earlier", slug="past")
    held = served.hand_in(student, "# held", slug="past", ran=True, top="top = only_on_my_laptop")
    assert [served.score(earlier), served.score(held)] == [6, 2]
    hidden = served.course.folder("past") / "hidden.py"
    hidden.write_text(hidden.read_text().replace("points=4", "points=5"))
    (served.course.root / "source/course.toml").touch()
    served.queue.catch_up()
    until(lambda: served.score(earlier) == 7)


def test_a_back_up_taken_during_a_run_is_restored_and_graded(served, tmp_path):
    student = served.students.pop()
    slow = served.hand_in(student, f"{SLEEP} # backed up")
    waiting = served.hand_in(student, "# waiting", top="top = 3")
    sleeper = sleeper_under(psutil.Process())
    with open_gradebook(served.out, served.course) as book:
        assert back_up(book, tmp_path / "copy") == []
        with pytest.raises(UserError, match="there already"):
            back_up(book, tmp_path / "copy")
    assert served.state(waiting) == ("waiting", 1)
    sleeper.kill()
    assert served.score(slow) == 6
    assert read_files(tmp_path / "copy/hand-ins") == read_files(served.out / "hand-ins")
    assert batch.grade([], tmp_path / "copy", load_course(served.course.root)).ran >= 1
    [row] = [row for row in rows(tmp_path / "copy/grades.csv") if row["student"] == student]
    assert row["auto_score"] == "2"


@contextmanager
def server_on_a_small_disk(root):
    """A shell that starts `dimred serve` again once it is killed."""
    serve = f"{DIMRED} serve out --port 0 --jobs 1 --course course"
    command = on_a_small_disk(root, f"cp invited/* out; {serve}; exec {serve}")
    with psutil.Popen(command, cwd=root, stdout=subprocess.PIPE, text=True) as shell:
        try:
            yield shell
        finally:
            for process in (shell, *shell.children()):
                process.kill()


def next_address(shell):
    return next(found[0] for line in shell.stdout if (found := re.search(r"http://\S+", line)))


def test_a_receipt_outlasts_a_full_disk_and_sigkill(tmp_path):
    course = site_course(tmp_path / "course")
    [invitation] = invite(tmp_path / "invited", course, 1)
    session = requests.Session()
    session.trust_env = False
    session.headers["Authorization"] = f"Bearer {invitation.key}"

    def send(last_cell):
        content = io.BytesIO(notebook(course, "hints", last_cell))
        return session.post(f"{address}/api/hand-ins", files={"file": ("work.ipynb", content)})

    def ask(reply):
        return session.get(f"{address}/api/hand-ins/{reply.json()['id']}").json()

    with session, server_on_a_small_disk(tmp_path) as shell:
        address = next_address(shell)
        running, waiting = send(SLEEP), send("# waiting")
        times = [ask(running)["time"], ask(waiting)["time"]]
        sleeper = sleeper_under(shell)
        disk = Path(f"/proc/{shell.pid}/root{tmp_path}/out")
        with pytest.raises(OSError, match="No space"):
            (disk / "filler").write_bytes(bytes(2**21))
        assert send("# no room").status_code == 503
        sleeper.kill()
        until(lambda: ask(waiting)["place"] is None)
        until(lambda: [ask(running)["state"], ask(waiting)["state"]] == ["waiting", "waiting"])
        (disk / "filler").unlink()
        shell.children()[0].kill()
        address = next_address(shell)
        sleeper_under(shell).kill()
        until(lambda: ask(waiting)["state"] == "done")
        assert [(ask(each)["time"], ask(each)["score"]) for each in (running, waiting)] == [
            (each, 4) for each in times
        ]
        assert len(read_files(disk / "hand-ins")) == 2
