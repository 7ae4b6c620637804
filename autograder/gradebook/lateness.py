"""How late a piece of work is: by a person's word, or else by the platform's. Never by a file's date."""

from dataclasses import dataclass
from datetime import datetime

from autograder.course.assignments import Assignment
from autograder.gradebook.attempts import Attempt
from autograder.gradebook.decisions import Extension, HandInTime
from autograder.gradebook.record import StudentRecord


@dataclass(frozen=True)
class Lateness:
    days: int | None = 0
    """None where it may be late, and nothing says by how much."""
    time: datetime | None = None
    closed: bool = False
    surely_late: bool = False
    """Where the days are unknown: whether there is at least one."""
    known: bool = True
    """False for work that counts as on time only because nothing says otherwise."""


def lateness(record: StudentRecord, attempt: Attempt) -> Lateness:
    own = _stated_lateness(record, attempt)
    if own.known:
        return own
    # What comes by email after a late upload is no earlier than that.
    for earlier in reversed(_standing_attempts(record, attempt.exercise)):
        if earlier.hand_in < attempt.hand_in and not earlier.came_with_other_homework:
            inherited = _stated_lateness(record, earlier) if _has_word(record, earlier) else own
            if inherited.known and inherited.days != 0:
                return Lateness(inherited.days, None, inherited.closed, inherited.surely_late)
    return own


def extension_of(record: StudentRecord, slug: str) -> datetime | None:
    extension = record.decisions.get(Extension, slug)
    return extension.until if extension else None


def has_more_time(record: StudentRecord, slug: str, now: datetime) -> bool:
    assignment = record.course.assignment_of(slug)
    until = extension_of(record, slug)
    return bool(until and assignment.due and not assignment.days_late(now, until))


def is_newer(attempt: Attempt, other: Attempt, assignment: Assignment) -> bool:
    """Whether the platform shows it to be the later, by its time or its number."""
    if attempt.origin.time and other.origin.time:
        times = [assignment.local(each).timestamp() for each in (attempt.origin.time, other.origin.time)]
        return times[0] > times[1]
    if attempt.origin.serial and other.origin.serial:
        return attempt.origin.serial > other.origin.serial
    return False


def first_copy(record: StudentRecord, attempt: Attempt) -> Attempt:
    """The same work, handed in once more, is no later than it was."""
    assert attempt.exercise
    assignment = record.course.assignment_of(attempt.exercise)
    copies = [each for each in _standing_attempts(record, attempt.exercise) if each.work == attempt.work]
    copies = [each for each in copies if not each.came_with_other_homework] or copies or [attempt]
    first = copies[0]
    for copy in copies:
        if is_newer(first, copy, assignment):
            first = copy
    return first


def _stated_lateness(record: StudentRecord, attempt: Attempt) -> Lateness:
    assert attempt.exercise
    assignment = record.course.assignment_of(attempt.exercise)
    until = extension_of(record, attempt.exercise)
    first = first_copy(record, attempt)
    given = _given_time(record, attempt)
    if given and not given.time:
        return Lateness(given.days_late, attempt.origin.time)
    time = given.time if given else first.origin.time
    if time:
        return Lateness(assignment.days_late(time, until), time, assignment.closed(time, until))
    if not assignment.due:
        return Lateness()
    # Another homework's flag says nothing of this one's deadline.
    if first.came_with_other_homework or (first.origin.unread_time and not first.origin.late):
        return Lateness(None)
    if first.origin.late:
        return Lateness(None, surely_late=not until and not assignment.grace_minutes)
    return Lateness(known=first.origin.late is not None)


def _given_time(record: StudentRecord, attempt: Attempt) -> HandInTime | None:
    decisions = record.decisions
    given = decisions.get(HandInTime, attempt.exercise, attempt.work)
    if given and given.days_late:
        # Days were counted from the deadline that held then.
        extended = decisions.version(Extension, attempt.exercise)
        if extended > decisions.version(HandInTime, attempt.exercise, attempt.work):
            return None
    return given


def _has_word(record: StudentRecord, attempt: Attempt) -> bool:
    return bool(attempt.origin.platform or record.decisions.entry(HandInTime, attempt.exercise, attempt.work))


def _standing_attempts(record: StudentRecord, slug: str | None) -> list[Attempt]:
    return [each for each in record.attempts_at(slug) if not record.is_set_aside(each)]
