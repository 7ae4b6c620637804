"""One student's record: all that their grades follow from. Once it is loaded, no database is needed."""

from collections.abc import Iterator
from dataclasses import dataclass

from autograder.course import Course
from autograder.gradebook.attempts import Attempt, attempts_of
from autograder.gradebook.database import Gradebook
from autograder.gradebook.decisions import ABOUT_THE_WORK, Dismissal, Mend, SlipDays
from autograder.gradebook.history import Decisions, Entry, entries
from autograder.gradebook.results import Run, StoredResult, stored_result
from autograder.gradebook.students import ClassList, Student

SHARED_KINDS = {kind.__name__ for kind in ABOUT_THE_WORK}


@dataclass(frozen=True)
class StudentRecord:
    course: Course
    student: Student
    keys: dict[str, Student]
    """All of their own."""
    attempts: list[Attempt]
    """Their own and their groups', in the order in which they came."""
    history: list[Entry]
    decisions: Decisions
    results: dict[Run, StoredResult]

    @property
    def slip_days(self) -> int:
        own = self.decisions.get(SlipDays, None)
        return own.days if own else self.course.settings.slip_days

    @property
    def latest_hand_in(self) -> int:
        return max((attempt.hand_in for attempt in self.attempts), default=0)

    def attempts_at(self, slug: str | None) -> list[Attempt]:
        return [attempt for attempt in self.attempts if attempt.exercise == slug]

    def is_set_aside(self, attempt: Attempt) -> bool:
        dismissal = self.decisions.get(Dismissal, attempt.exercise, attempt.key)
        if not dismissal:
            return False
        return attempt.came_with_other_homework or not dismissal.with_other_homework

    def mend_of(self, attempt: Attempt) -> Mend | None:
        return self.decisions.get(Mend, attempt.exercise, attempt.digest) if attempt.digest else None

    def run_of(self, attempt: Attempt) -> Run | None:
        """What is graded for it: its notebook, as staff have mended it."""
        if not attempt.exercise or not attempt.digest:
            return None
        mend = self.mend_of(attempt)
        return attempt.exercise, mend.notebook if mend else attempt.digest

    def result_of(self, attempt: Attempt) -> StoredResult | None:
        run = self.run_of(attempt)
        return self.results.get(run) if run else None


def load_record(book: Gradebook, class_list: ClassList, student: Student) -> StudentRecord:
    keys = class_list.keys_of(student)
    attempts: list[Attempt] = []
    history: list[Entry] = []
    for own in keys:
        attempts += attempts_of(book, own.key)
        history += entries(book, own.key)
    for partner, slugs in class_list.partners(student).items():
        attempts += (each for each in attempts_of(book, partner.key) if _is_shared(each, slugs))
        history += (each for each in entries(book, partner.key) if _holds_for_the_group(each, slugs))
    attempts.sort(key=lambda attempt: attempt.id)
    history.sort(key=lambda entry: entry.id)
    own_keys = {each.key: each for each in keys}
    record = StudentRecord(book.course, keys[0], own_keys, attempts, history, Decisions(history), {})
    for run in set(map(record.run_of, attempts)):
        if run and (stored := stored_result(book, run)):
            record.results[run] = stored
    return record


def record_of(book: Gradebook, key: str) -> StudentRecord:
    class_list = ClassList(book, around=key)
    return load_record(book, class_list, class_list.student(key))


def all_records(book: Gradebook) -> Iterator[StudentRecord]:
    """One person at a time, so that a large class is never in memory at once."""
    class_list = ClassList(book)
    for student in class_list.people():
        yield load_record(book, class_list, student)


def _is_shared(attempt: Attempt, slugs: set[str]) -> bool:
    if attempt.exercise is None:  # A file that could not be read may be the group's work.
        return attempt.came_for(slugs)
    return attempt.exercise in slugs


def _holds_for_the_group(entry: Entry, slugs: set[str]) -> bool:
    return entry.kind in SHARED_KINDS and (entry.exercise is None or entry.exercise in slugs)
