"""The queue as a server sees it: hand in, get a receipt, and ask how far it has come."""

import logging
import secrets
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from autograder.batch import receiving
from autograder.batch.runner import Finished, Runner, State
from autograder.course import Course
from autograder.errors import GraderError, UserError
from autograder.files import write_durably
from autograder.gradebook import open_gradebook
from autograder.gradebook.attempts import Attempt
from autograder.gradebook.opening import UnusableGradebook
from autograder.gradebook.receipts import Receipt, attempts_with, find_receipt, unscored_on_receipts
from autograder.gradebook.results import Run, has_result, is_scored
from autograder.records import GRADED, Options, Submission

RETRY_SECONDS = 15
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Progress:
    student: str
    state: State
    place: int | None
    """While it is waiting: 1 if it is next."""
    time: datetime
    attempts: list[Attempt]
    file: str
    left_out: tuple[str, ...]
    """A sentence for each exercise in the file that was not taken."""


class Queue:
    """Any thread may use it."""

    def __init__(self, runner: Runner) -> None:
        self._runner = runner

    def hand_in(
        self,
        student: str,
        file_name: str,
        data: bytes,
        time: datetime,
        assignment: str | None = None,
        why_shut: receiving.WhyShut = lambda slug: None,
    ) -> Receipt:
        """Returns once the file and its time are on the disk. If it raises, nothing has been handed in.

        A `UserError` is for the student: the file holds no notebook of an exercise that is taken. A
        `GraderError` is for staff: the file could not be stored.
        """
        course = self._runner.kits.course
        expected = tuple(course.select([assignment])) if assignment else None
        name = receiving.plain_name(file_name)
        submissions, left_out = receiving.read_upload(name, data, course, why_shut)
        receipt = Receipt(id=secrets.token_hex(16), student=student, time=time, file=name, left_out=left_out)
        try:
            receipt, runs = self._store(receipt, data, submissions, expected)
        except (UnusableGradebook, OSError) as error:
            raise GraderError(f"A hand-in could not be stored: {error}") from error
        self._runner.add(runs, student)
        return receipt

    def progress(self, receipt_id: str) -> Progress | None:
        """None if no such receipt was given."""
        with self._runner.reading() as book:
            receipt = find_receipt(book, receipt_id)
            if not receipt:
                return None
            attempts = attempts_with(book, receipt)
            runs = _runs_of(attempts, book.course)
            state, place = self._runner.state_of(runs)
            if state == "done" and not all(has_result(book, run) for run in runs):
                state = "waiting"  # For another try, as after a full disk.
        return Progress(receipt.student, state, place, receipt.time, attempts, receipt.file, receipt.left_out)

    def catch_up(self) -> None:
        """Take up whatever else has come to lack a result, such as a notebook that staff have mended."""
        _catch_up(self._runner)

    def _store(
        self, receipt: Receipt, data: bytes, submissions: list[Submission], expected: tuple[str, ...] | None
    ) -> tuple[Receipt, list[Run]]:
        """The file comes first, so that no receipt is ever without it. Returns what needs a run, too."""
        with self._runner.reading() as book:
            receipt = receipt.model_copy(update={"kept_as": receiving.kept_as(book, receipt)})
            path = book.file(str(receipt.kept_as))
        write_durably(path, data)
        try:
            with self._runner.writing() as book:
                receipt = receiving.record(book, receipt, submissions, expected)
                runs = _runs_of(attempts_with(book, receipt), book.course)
                return receipt, [run for run in runs if not is_scored(book, run)]
        except Exception:
            path.unlink()
            raise


@contextmanager
def open_queue(
    out: Path | str,
    course: Course,
    options: Options | None = None,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Iterator[Queue]:
    """Grades in the background until the block ends, beginning with whatever was left waiting."""
    options = options or Options()
    options = replace(options, jobs=jobs or options.jobs, scheduler=scheduler or options.scheduler)
    with open_gradebook(out, course, create=True) as book:
        waiting = unscored_on_receipts(book)
    with closing(Runner(Path(out), course, options, _log_faults, RETRY_SECONDS)) as runner:
        runner.start_workers()
        for student, run in waiting:
            runner.add([run], student)
        threading.Thread(target=_catch_up, args=(runner,), daemon=True).start()
        yield Queue(runner)


def _runs_of(attempts: list[Attempt], course: Course) -> list[Run]:
    """Work comes before the blank copy in a handout's zip."""
    runs = []
    for attempt in sorted(attempts, key=lambda each: each.blank):
        if attempt.exercise in course.exercises and attempt.exercise and attempt.digest:
            runs.append((attempt.exercise, attempt.digest))
    return runs


def _catch_up(runner: Runner) -> None:
    """With a download that was left half graded, or checks that were edited while nothing ran."""
    try:
        with runner.reading() as book:
            runner.add(runner.lacking_results(book))
    except (UserError, OSError) as error:
        _log_faults(Finished(None, error))


def _log_faults(finished: Finished) -> None:
    outcome = finished.outcome
    if isinstance(outcome, Exception):
        log.error("Grading will be tried again: %s", outcome)
    elif outcome.status != GRADED:
        log.error(
            "A notebook of %s has no score, and will be run again: %s", outcome.exercise, outcome.detail
        )
