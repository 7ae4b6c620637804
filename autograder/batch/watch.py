"""Grading a drop folder unattended."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from queue import Empty, SimpleQueue

from autograder.batch import event_log
from autograder.batch.admission import Told, admit_downloads
from autograder.batch.drop_folder import DropFolder, Look, look_at
from autograder.batch.event_log import Event, EventLog
from autograder.batch.news import News
from autograder.batch.runner import Finished, Runner
from autograder.course import load_course
from autograder.errors import GraderError, UserError
from autograder.gradebook import Gradebook, open_gradebook
from autograder.gradebook.attempts import last_attempt
from autograder.gradebook.record import record_of
from autograder.gradebook.results import is_scored
from autograder.gradebook.standing import runs_in_play
from autograder.machine import require_processes
from autograder.records import Options

RETRY_LOOKS = 30
COURSE_FOLDERS = ("source", "reference", "data")


def watch(
    drop: Path, out: Path, course_root: Path, options: Options, every: float, assignment: Sequence[str] = ()
) -> Iterator[str]:
    """Grade whatever has stopped changing, for ever. Yields each line that it adds to `log.jsonl`."""
    if not drop.is_dir():
        raise UserError(f"There is no folder named {drop}.")
    if drop.resolve() == out.resolve():
        raise UserError(f"{out} holds the submissions: give --out a folder of its own.")
    course = load_course(course_root)
    course.select(assignment)
    if not options.scheduler:
        require_processes()
    with open_gradebook(out, course, create=True) as book:
        news = News(last_attempt(book))
    log = EventLog(out)
    finished: SimpleQueue[Finished] = SimpleQueue()
    options = replace(options, secrets=(*options.secrets, drop.resolve()))
    runner = Runner(out, course, options, finished.put, RETRY_LOOKS * every)
    try:
        with closing(runner):
            watcher = _Watcher(DropFolder(drop, out), runner, news, Told(assignment), every)
            yield log.add({"event": "started", "drop": str(drop)})
            while True:
                for event in watcher.step(finished):
                    yield log.add(event)
    except KeyboardInterrupt:
        with suppress(UserError, OSError), runner.reading() as book:
            yield from [log.add(event) for event in news.at_the_end(book)]
        yield log.add({"event": "stopped"})


class _Watcher:
    def __init__(self, drop: DropFolder, runner: Runner, news: News, told: Told, every: float) -> None:
        self._drop = drop
        self._runner = runner
        self._news = news
        self._told = told
        self._every = every
        self._next_look = time.monotonic() + every
        self._course_files: list[Look] | None = None
        self._retry_at: dict[Callable[[], list[Event]], float] = {}
        """For each task that has failed."""

    def step(self, finished: SimpleQueue[Finished]) -> Iterator[Event]:
        """Waits for a result or the next look, whichever comes first."""
        for each in _arrivals(finished, self._next_look):
            if isinstance(each.outcome, Exception):
                yield event_log.error(each.outcome)
            elif each.run:
                self._news.note_result(each.run)
        if time.monotonic() >= self._next_look:
            if self._drop.look():
                self._retry_at.clear()
            if not self._drop.is_read:
                yield from self._attempt(self._take_in)
            self._next_look = time.monotonic() + self._every
        if self._news.is_due:
            yield from self._attempt(self._publish)

    def _attempt(self, task: Callable[[], list[Event]]) -> list[Event]:
        if time.monotonic() < self._retry_at.get(task, 0):
            return []
        try:
            return task()
        except (UserError, GraderError, OSError) as error:
            self._retry_at[task] = time.monotonic() + RETRY_LOOKS * self._every
            return [event_log.error(error)]

    def _take_in(self) -> list[Event]:
        root = self._runner.kits.course.root
        course_files = [look_at(root / name) for name in COURSE_FOLDERS]
        is_edited = course_files != self._course_files
        if is_edited:
            self._runner.kits.use(load_course(root))
        with self._runner.reading() as book:
            self._queue_work_of(book, admit_downloads(book, self._drop.unread(book.course), self._told))
            if is_edited:
                self._queue_the_rest(book)
        self._course_files = course_files
        self._drop.note_read()
        return []

    def _queue_work_of(self, book: Gradebook, students: set[str]) -> None:
        for key in sorted(students):
            record = record_of(book, key)
            runs = [run for run in sorted(runs_in_play(record)) if not is_scored(book, run)]
            self._news.await_results(record.student.key, runs)
            self._runner.add(runs, record.student.key)

    def _queue_the_rest(self, book: Gradebook) -> None:
        """What an edit has made stale, or an earlier command has left."""
        runs = self._runner.lacking_results(book)
        self._news.await_regrade(runs)
        self._runner.add(runs)

    def _publish(self) -> list[Event]:
        with self._runner.reading() as book:
            return self._news.publish(book)


def _arrivals(finished: SimpleQueue[Finished], until: float) -> Iterator[Finished]:
    with suppress(Empty):
        yield finished.get(timeout=max(0, until - time.monotonic()))
        while True:
            yield finished.get_nowait()
