"""The batch, through the real command."""

import json
import os
import re
import shutil
import signal
import sqlite3
import subprocess
import time
from contextlib import closing, contextmanager

import psutil
import pytest

from autograder.gradebook import open_gradebook
from tests.batch.small_disk import on_a_small_disk
from tests.gradebook.classroom import mark
from tests.support import DIMRED, code_cell, dimred, rows, save, solution, toy_course

pytestmark = pytest.mark.slow
MEDIAN = {"mean": "def mean(values):\n    return np.median(values)"}
ADDED_CHECK = '''
@hidden("mean", points=3)
def mean_of_squares(mean):
    """`mean` is right for large values."""
    expect.number(mean(UNSEEN**2), np.mean(UNSEEN**2))
'''


@pytest.fixture
def course(tmp_path, monkeypatch):
    """The working folder is the course, with `inbox` and `out` in it."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "inbox").mkdir()
    return toy_course(tmp_path)


def hand_in(course, student, code="", answers=None, folder="inbox"):
    notebook = solution("averages", course, answers)
    notebook["cells"].append(code_cell(f"# {student}\n{code}"))
    return save(notebook, course.root / folder / f"{student}.ipynb")


GRADE = ["grade", "inbox", "--out", "out", "--jobs", "1"]


def ran(output):
    return int(re.search(r"Notebooks run: (\d+)", output)[1])


def scores(course, column="auto_score"):
    return {row["student"]: row[column] for row in rows(course.root / "out/grades.csv")}


def stored():
    with closing(sqlite3.connect("file:out/gradebook.sqlite?mode=rw", uri=True)) as db:
        return set(db.execute("SELECT id, digest FROM results"))


def wait_until(condition):
    for _ in range(2400):
        try:
            if condition():
                return
        except (sqlite3.OperationalError, FileNotFoundError):
            pass
        time.sleep(0.05)
    pytest.fail("It never happened.")


@contextmanager
def running(*arguments):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    # A shell starts background jobs with Ctrl-C ignored, and they would pass that on.
    hear = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with psutil.Popen([DIMRED, *arguments], start_new_session=True, preexec_fn=hear, **pipes) as process:
        try:
            yield process
        finally:
            if process.poll() is None:
                process.kill()


def alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_only_new_files_are_graded_unless_the_cache_is_off(course):
    hand_in(course, "ana")
    (course.root / "inbox/cy.ipynb").write_bytes(b"")
    first = dimred(*GRADE, check=True)
    assert (ran(first.stdout), scores(course, "status")) == (1, {"ana": "graded", "cy": "empty-file"})
    hand_in(course, "ben", answers=MEDIAN)
    (course.root / "roster.csv").write_text("Name;Username\nAna Díaz;ana\nBen Ng;ben\nDee Roy;dee\n")
    second = dimred(*GRADE, "--roster", "roster.csv", check=True).stdout
    assert (ran(second), scores(course)) == (1, {"ana": "15", "ben": "13", "cy": ""})
    assert re.search(r"handed in nothing.*\n  Dee Roy.*\n\nMatched nobody.*\n  cy", second)
    assert scores(course, "name")["ana"] == "Ana Díaz"
    assert "It returns the median." in (course.root / "out/feedback/ben/averages.html").read_text()
    assert ran(dimred(*GRADE, check=True).stdout) == 0
    fresh = dimred(*GRADE, "--no-cache", check=True).stdout
    assert (ran(fresh), "Changed" in fresh) == (2, False)


def test_marks_survive_a_broken_check_and_its_repair_with_the_files_gone(course):
    hand_in(course, "ana")
    hand_in(course, "ben", answers=MEDIAN)
    dimred(*GRADE, check=True)
    with open_gradebook("out", course) as book:
        mark(book, "ben", [0], "averages", comment="Nicely put.")
    shutil.rmtree("inbox")
    hidden = course.folder("averages") / "hidden.py"
    checks = hidden.read_text()
    hidden.write_text(checks.replace("max(FLOWS)", "max(FLOW)"))
    for _ in range(2):
        broken = dimred("grade", "--out", "out", "--jobs", 1)
        assert (broken.returncode, ran(broken.stdout), scores(course)) == (1, 2, {"ana": "", "ben": ""})
    hidden.write_text(checks + ADDED_CHECK)
    mended = dimred("grade", "--out", "out", "--jobs", 1, check=True).stdout
    assert "Changed scores (2):\n  ana, averages: no score -> 18\n  ben, averages: no score -> 13" in mended
    assert scores(course, "total")["ben"] == "15"
    page = (course.root / "out/feedback/ben/averages.html").read_text()
    assert "Nicely put." in page
    assert not re.search(r"UNSEEN|expect\.|33\.2", page.partition("<img")[0])


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_stopped_batch_leaves_nothing_behind_and_goes_on_where_it_was(course, stop):
    for number in range(6):
        hand_in(course, f"s{number}", "import os; os.system('sleep 100 &'); os.system('sleep 0.5')")
    with running(*GRADE) as batch:
        wait_until(lambda: stored() and any(p.name() == "sleep" for p in batch.children(recursive=True)))
        family = batch.children(recursive=True)
        # Ctrl-C reaches the whole group, and `kill -9` the one process.
        (os.killpg if stop == signal.SIGINT else os.kill)(batch.pid, stop)
        assert "Traceback" not in batch.communicate(timeout=60)[1]
        assert batch.returncode != 0
    wait_until(lambda: not any(map(alive, family)))
    finished = stored()
    (course.root / "out/.killed-while-writing.partial").touch()
    assert 0 < ran(dimred(*GRADE, check=True).stdout) == 6 - len(finished)
    assert finished < stored()
    assert list(scores(course).values()) == ["15"] * 6
    assert not list(course.root.glob("out/**/*.partial"))


def test_two_batches_on_one_folder_take_turns(course):
    hand_in(course, "ana")
    hand_in(course, "ben", folder="more")
    with running(*GRADE) as one, running(*GRADE, "more") as two:
        assert ran(one.communicate()[0]) + ran(two.communicate()[0]) == 2
    assert scores(course) == {"ana": "15", "ben": "15"}


def test_a_full_or_read_only_disk_is_one_line_and_loses_nothing(course):
    hand_in(course, "ana")
    hand_in(course, "ben", folder="later")
    grade = " ".join([DIMRED, *GRADE])
    script = f"""{grade} && cp out/grades.csv before.csv && mv later/* inbox
        cat /dev/zero > out/filler; {grade} 2> full.txt; echo $? >> full.txt; rm out/filler
        mount -o remount,bind,ro out; {grade} 2> locked.txt; echo $? >> locked.txt
        mount -o remount,bind,rw out
        cmp out/grades.csv before.csv && {grade} > last.txt && cp out/grades.csv after.csv"""
    subprocess.run(on_a_small_disk(course.root, script), check=True, capture_output=True)
    for name, cause in {"full.txt": "disk is full|No space left", "locked.txt": "Read-only"}.items():
        assert re.fullmatch(rf"Course: .*\ndimred: .*({cause}).*\n1\n", (course.root / name).read_text())
    assert ran((course.root / "last.txt").read_text()) == 1
    assert [row["auto_score"] for row in rows(course.root / "after.csv")] == ["15", "15"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("inbxo --out out", "no file or folder named inbxo"),
        ("inbox --out inbox", "a folder of its own"),
        ("--out out", "nothing to regrade"),
        ("inbox --out source/course.toml/out", "Not a directory"),
        ("inbox --out out --roster absent.csv", "absent.csv"),
    ],
)
def test_a_mistake_in_the_command_is_one_line(course, arguments, message):
    done = dimred("grade", *arguments.split())
    assert done.returncode == 1
    assert re.fullmatch(f"Course: .*\ndimred: .*{message}.*\n", done.stderr)
    assert not (course.root / "out").exists()


def test_a_drop_folder_is_graded_as_uploads_finish(course):
    def results():
        events = map(json.loads, (course.root / "out/log.jsonl").read_text().splitlines())
        return [(e["student"], e["status"], e["auto_score"]) for e in events if e["event"] == "result"]

    whole = hand_in(course, "ben", answers=MEDIAN, folder="elsewhere").read_bytes()
    with running("watch", "inbox", "--out", "out", "--every", "0.5", "--jobs", "1") as watcher:
        with (course.root / "inbox/ben.ipynb").open("wb", buffering=0) as upload:
            hand_in(course, "ana")
            wait_until(lambda: upload.write(b" ") and results())
            assert results() == [("ana", "graded", 15)]
            upload.write(whole[:100])
            wait_until(lambda: ("ben", "broken-json", None) in results())
            upload.write(whole[100:])
        wait_until(lambda: ("ben", "graded", 13) in results())
        watcher.terminate()
        printed = watcher.communicate(timeout=60)[0]
    assert (watcher.returncode, printed) == (0, (course.root / "out/log.jsonl").read_text())
    assert json.loads(printed.splitlines()[-1])["event"] == "stopped"
    assert [row["auto_score"] for row in rows(course.root / "out/grades.csv")] == ["15", "13"]


@pytest.mark.exhaustive
def test_a_drop_is_graded_once_a_full_disk_has_room_again(course):
    hand_in(course, "ana", folder="later")
    watch = f"{DIMRED} watch inbox --out out --every 0.1 --jobs 1"
    script = f"""{watch} > printed.txt & trap 'kill $!' EXIT
        heard() {{ until grep -q "event.: .$1" printed.txt; do kill -0 $! || exit 1; sleep 0.1; done; }}
        heard batch; cat /dev/zero > out/filler; mv later/* inbox
        heard error; rm out/filler
        heard result; trap - EXIT; kill $!; wait $! && cp out/log.jsonl out/grades.csv ."""
    subprocess.run(on_a_small_disk(course.root, script), check=True)
    assert (course.root / "log.jsonl").read_text() == (course.root / "printed.txt").read_text()
    assert [row["auto_score"] for row in rows(course.root / "grades.csv")] == ["15"]
