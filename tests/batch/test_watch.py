"""`watch` in a large class and an unruly folder. Results are made up here: test_batch.py has real ones."""

import json
import os
import subprocess
from contextlib import closing

import pytest

from autograder import batch
from autograder.batch import admission, news
from autograder.batch.drop_folder import DropFolder
from autograder.batch.event_log import EventLog
from autograder.batch.watch import watch
from autograder.batch.workers import Pool
from autograder.files import write_files
from autograder.gradebook import open_gradebook
from autograder.records import Options
from tests.gradebook.classroom import check, make_course, make_result
from tests.intake.samples import document, stamp
from tests.support import rows


def work(flow):
    return document(stamp("sample", "tank"), f"flow = {flow}")


@pytest.fixture
def course(tmp_path):
    (tmp_path / "inbox").mkdir()
    return make_course(tmp_path)


@pytest.fixture
def next_batch(course, monkeypatch):
    """Runs `watch` until its next `batch` or `error` event, and gives the events up to that."""

    def grade(pool, job):
        is_right = "flow = 1" in job.notebook.cells[-1].source
        return make_result("tank", (check("passed" if is_right else "wrong", 8),))

    def until_the_end():
        events = [json.loads(next(lines))]
        while events[-1]["event"] not in ("batch", "error"):
            events.append(json.loads(next(lines)))
        return events

    monkeypatch.setattr(Pool, "grade", grade)
    root = course.root
    with closing(watch(root / "inbox", root / "out", root, Options(sandboxed=False), 0.02)) as lines:
        yield until_the_end


def results(events):
    return {each["student"]: each["auto_score"] for each in events if each["event"] == "result"}


def test_a_drop_in_a_large_class_reads_and_publishes_only_its_student(course, next_batch, monkeypatch):
    monkeypatch.setattr(news, "SMALL_CLASS", 2)
    write_files(course.root / "inbox", {f"{name}/hw.ipynb": work(0) for name in ("ana", "ben", "cy")})
    assert results(next_batch()) == {"ana": 0, "ben": 0, "cy": 0}
    read = []
    published = []
    read_hand_in, publish_students = admission.read_hand_in, news.publish_students

    def reading(entries, *arguments, **options):
        read.extend(entry.shown for entry in entries)
        return read_hand_in(entries, *arguments, **options)

    def publishing(book, keys):
        overview = publish_students(book, keys)
        published.append((set(keys), scores(), page.read_text() != old_page))
        return overview

    def scores():
        return [row["auto_score"] for row in rows(course.root / "out/grades.csv")]

    monkeypatch.setattr(admission, "read_hand_in", reading)
    monkeypatch.setattr(news, "publish_students", publishing)
    page = course.root / "out/feedback/ben/tank.html"
    old_page = page.read_text()
    write_files(course.root / "inbox", {"ben/hw.ipynb": work(1)})
    assert results(next_batch()) == {"ben": 8}
    assert (read, published) == (["ben/hw.ipynb"], [({"ben"}, ["0", "0", "0"], True)])
    assert scores() == ["0", "8", "0"]
    assert len(list(course.root.glob("out/feedback/*/tank.html"))) == 3


@pytest.mark.parametrize(
    ("before", "new", "read"),
    [
        (["Ana/a.ipynb", "ben.ipynb"], "ana.ipynb", {"Ana/a.ipynb", "ana.ipynb"}),
        (["ana.ipynb"], "tank.ipynb", {"ana.ipynb", "tank.ipynb"}),
        (
            ["tank/ana.ipynb", "tank/ben.ipynb"],
            "ana.ipynb",
            {"tank/ana.ipynb", "tank/ben.ipynb", "ana.ipynb"},
        ),
        (["ana_41_900_a.ipynb"], "ben_42_901_b.ipynb", {"ana_41_900_a.ipynb", "ben_42_901_b.ipynb"}),
    ],
)
def test_files_that_bear_on_a_new_one_are_read_with_it(course, before, new, read):
    drop = DropFolder(course.root / "inbox", course.root / "out")
    for names in (before, [new]):
        write_files(drop.path, dict.fromkeys(names, work(1)))
        drop.look()
        drop.look()
        [download] = drop.unread(course)
        drop.note_read()
    assert {entry.shown for upload in download.uploads for entry in upload.entries} == read


def nest(folder, name, depth):
    """Past any length that a whole path can have."""
    folder.mkdir()
    descriptor = os.open(folder, os.O_RDONLY)
    for _ in range(depth):
        os.mkdir(name, dir_fd=descriptor)
        inner = os.open(name, os.O_RDONLY, dir_fd=descriptor)
        os.close(descriptor)
        descriptor = inner
    os.close(descriptor)


def test_folders_that_are_too_deep_too_long_or_gone_stop_nobody(course, next_batch, monkeypatch, request):
    inbox = course.root / "inbox"
    request.addfinalizer(
        lambda: subprocess.run(["rm", "-r", inbox], check=True)
    )  # Too deep for Python's own.
    nest(inbox / "deep", "d", 1200)
    nest(inbox / "long", "n" * 250, 20)
    write_files(inbox, {"ana.ipynb": work(1), "gone/hw.ipynb": work(1)})
    scandir = os.scandir

    def vanishing(folder):
        if folder == str(inbox / "gone"):
            (inbox / "gone").rename(course.root / "gone")
        return scandir(folder)

    monkeypatch.setattr(os, "scandir", vanishing)
    events = next_batch()
    assert results(events) == {"ana": 8, "deep": None, "long": None}
    details = " ".join(each.get("detail", "") for each in events)
    assert "over 50 folders deep" in details
    assert "name too long" in details


def test_an_edit_of_the_checks_regrades_all_at_the_next_drop(course, next_batch):
    write_files(course.root / "inbox", {"ana.ipynb": work(0)})
    assert next_batch()[-1]["ran"] == 1
    with (course.folder("tank") / "hidden.py").open("a") as checks:
        checks.write("# Edited.\n")
    write_files(course.root / "inbox", {"ben.ipynb": work(1)})
    assert next_batch()[-1]["ran"] == 2


def test_lines_that_met_a_full_disk_are_written_later(tmp_path):
    log = EventLog(tmp_path)
    (tmp_path / "log.jsonl").symlink_to("/dev/full")
    lines = [log.add({"event": "error"})]
    (tmp_path / "log.jsonl").unlink()
    lines.append(log.add({"event": "batch"}))
    assert (tmp_path / "log.jsonl").read_text().splitlines() == lines


def test_work_that_reaches_a_server_during_a_batch_is_no_fault_of_the_batch(course, monkeypatch):
    def grade(pool, job):
        write_files(course.root / "inbox", {"ben.ipynb": work(1)})
        with open_gradebook(course.root / "out", course) as book:
            admission.admit(book, [course.root / "inbox"], admission.Told())
        return make_result()

    monkeypatch.setattr(Pool, "grade", grade)
    write_files(course.root / "inbox", {"ana.ipynb": work(0)})
    summary = batch.grade([course.root / "inbox"], course.root / "out", course, Options(sandboxed=False))
    assert (summary.ran, list(summary.overview.unscored), summary.overview.faults) == (
        1,
        [("ben", "tank")],
        0,
    )
