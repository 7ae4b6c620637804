"""The one queue behind `grade`, `watch` and `serve`: it runs stored notebooks, and stores their results.

It keeps nothing of its own on disk. What is waiting is whatever in the gradebook lacks a result.
"""

import threading
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from autograder.batch.kits import Kits
from autograder.batch.turns import Turns
from autograder.batch.workers import Job, Pool, long_work_first
from autograder.course import Course
from autograder.course.kit import grading_versions
from autograder.gradebook import Gradebook, open_gradebook
from autograder.gradebook.attempts import exercises_handed_in, read_notebook
from autograder.gradebook.record import all_records, record_of
from autograder.gradebook.results import Run, add_result, scored, stored_result, students_concerned
from autograder.gradebook.standing import runs_in_play
from autograder.records import GRADED, Options, Result

LOOK_SECONDS = 2
LONGEST_RETRY_SECONDS = 3600
State = Literal["waiting", "running", "done"]


@dataclass(frozen=True)
class Finished:
    run: Run | None
    """None for trouble that is no one notebook's."""
    outcome: Result | Exception
    """A result is in the gradebook by now."""
    left: int = 0
    """How many notebooks are still waiting or running."""


class Runner:
    def __init__(
        self,
        folder: Path,
        course: Course,
        options: Options,
        tell: Callable[[Finished], None],
        retry_seconds: float | None = None,
    ) -> None:
        """`tell` is called from other threads, and must not wait.

        With `retry_seconds` it is a server's: it tries again after any fault, and follows the course's edits.
        """
        self.folder = folder
        self.kits = Kits(course, follows_edits=retry_seconds is not None)
        self._options = replace(options, secrets=(*options.secrets, course.root, folder.resolve()))
        self._tell = tell
        self._retry_seconds = retry_seconds
        self._pool = Pool(self._options, grading_versions(course))
        self._writing = threading.Lock()
        self._needs_workers = threading.Event()
        self._lock = threading.Lock()
        """Guards all below."""
        self._turns = Turns()
        self._retries: dict[Run, tuple[float, str | None]] = {}
        """When each goes back into the queue, and for which student."""
        self._faults: Counter[Run] = Counter()
        self._width = 0
        self._closed = threading.Event()
        threading.Thread(target=self._keep_going, daemon=True).start()

    @contextmanager
    def reading(self) -> Iterator[Gradebook]:
        with open_gradebook(self.folder, self.kits.course) as book:
            yield book

    @contextmanager
    def writing(self) -> Iterator[Gradebook]:
        """Our own threads wait on a lock, as SQLite would have them sleep and try again in no order."""
        with self.reading() as book, self._writing, book.writing():
            yield book

    def start_workers(self) -> None:
        """Raises at once if nothing can be graded here."""
        width = self._pool.width()
        with self._lock:
            self._width = width
            self._start_turns()

    def add(self, runs: Iterable[Run], student: str | None = None) -> None:
        with self._lock:
            for run in runs:
                self._retries.pop(run, None)
                self._turns.add(run, student)
            self._start_turns()
            if not self._width:
                self._needs_workers.set()

    def lacking_results(self, book: Gradebook) -> list[Run]:
        """All that could count and has no score under today's checks, in the best order to run it in."""
        handed_in = exercises_handed_in(book)
        kits = {slug: self.kits.kit(book, slug)[0] for slug in book.course.exercises if slug in handed_in}
        wanted: set[Run] = set()
        for record in all_records(book):
            wanted |= runs_in_play(record)
        if self._options.remember_fits:
            wanted -= scored(book)
        return long_work_first(sorted(wanted), lambda run: kits[run[0]])

    def state_of(self, runs: list[Run]) -> tuple[State, int | None]:
        """With the place in the queue, while waiting. `done` says only that none of them is here."""
        with self._lock:
            if any(run in self._turns.running for run in runs):
                return "running", None
            place = self._turns.place(runs)
        return ("waiting", place) if place else ("done", None)

    def close(self) -> None:
        """What was running is left for the next start."""
        with self._writing, self._lock:
            self._closed.set()
        self._pool.close()

    def _keep_going(self) -> None:
        """Puts back what is due for another try, and keeps up with a cluster's size."""
        while not self._closed.is_set():
            self._needs_workers.wait(LOOK_SECONDS)
            self._needs_workers.clear()
            try:
                self._put_back_due_retries()
                if self._turns:
                    self.start_workers()
            except Exception as error:
                self._width = 0
                self._report(Finished(None, error))
                self._closed.wait(self._retry_seconds)

    def _put_back_due_retries(self) -> None:
        with self._lock:
            due = {run: student for run, (at, student) in self._retries.items() if at <= time.monotonic()}
        if due:
            self.kits.reload()  # The fault may have been mended there.
        for run, student in due.items():
            self.add([run], student)

    def _start_turns(self) -> None:
        while len(self._turns.running) < self._width and not self._closed.is_set():
            run = self._turns.start_next()
            if not run:
                return
            threading.Thread(target=self._take_turn, args=(run,), daemon=True).start()

    def _take_turn(self, run: Run) -> None:
        outcome: Result | Exception
        try:
            outcome = self._grade(run)
        except Exception as error:
            outcome = error
        with self._lock:
            student = self._turns.finish(run)
            if isinstance(outcome, Result) and outcome.status == GRADED:
                self._faults.pop(run, None)
            elif self._retry_seconds:
                pause = min(self._retry_seconds * 2 ** self._faults[run], LONGEST_RETRY_SECONDS)
                self._retries[run] = time.monotonic() + pause, student
                self._faults[run] += pause < LONGEST_RETRY_SECONDS
            self._report(Finished(run, outcome, len(self._turns)))
            self._start_turns()

    def _grade(self, run: Run) -> Result:
        slug, notebook_digest = run
        while True:
            with self.reading() as book:
                kit, others_are_stale = self.kits.kit(book, slug)
                if others_are_stale:
                    self.add(self.lacking_results(book))
                stored = stored_result(book, run)
                if stored and stored.result.status == GRADED and self._options.remember_fits:
                    return stored.result  # Another command was first.
                notebook = read_notebook(book, notebook_digest)
            result = self._pool.grade(Job(kit, notebook))
            with self.writing() as book:
                if self._closed.is_set():
                    return result
                if not self.kits.is_replaced(book, kit):
                    add_result(book, notebook_digest, kit.fingerprint, result)
                    if any(problem.cost_points for problem in result.problems):
                        self._add_what_counts_instead(book, run)
                    return result

    def _add_what_counts_instead(self, book: Gradebook, run: Run) -> None:
        """Work that ran only for its student is held, and then an earlier notebook needs a result."""
        for student in students_concerned(book, run):
            record = record_of(book, student)
            self.add(each for each in sorted(runs_in_play(record)) if each not in record.results)

    def _report(self, finished: Finished) -> None:
        if not self._closed.is_set():
            self._tell(finished)
