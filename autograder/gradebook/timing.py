"""Saying when a student's work came, and finding the files that such a time is about."""

from collections.abc import Collection

from autograder.errors import UserError
from autograder.gradebook.attempts import Attempt
from autograder.gradebook.database import Gradebook
from autograder.gradebook.decisions import HandInTime
from autograder.gradebook.history import Subject, record
from autograder.gradebook.holds import Cause
from autograder.gradebook.lateness import first_copy
from autograder.gradebook.record import StudentRecord, record_of
from autograder.gradebook.standing import Standing, standing_of


def set_time(book: Gradebook, student: str, name: str, time: HandInTime | None) -> list[Attempt]:
    """Say when their latest work on an assignment or exercise came, and return its files. None undoes it."""
    slugs = book.course.select([name])
    with book.writing():
        known = record_of(book, student)
        attempts = _latest_work(standing_of(known), slugs)
        if not attempts:
            raise UserError(f"{known.student.label} has no work for {name}: grade it first.")
        if time:
            _check_not_given_before(known, attempts, slugs, time)
        for attempt in attempts:
            record(book, known.decisions, HandInTime, time_subject(attempt), time)
    return attempts


def time_subject(attempt: Attempt) -> Subject:
    return Subject(attempt.student, attempt.exercise, attempt.work)


def _latest_work(standing: Standing, slugs: Collection[str]) -> list[Attempt]:
    """The files that have no time from the platform, or else the last to come."""
    latest: list[Attempt] = []
    for slug in slugs:
        latest += _last_to_come(_candidates(standing, slug))
    untimed = []
    for attempt in latest:
        origin = first_copy(standing.record, attempt).origin
        if not origin.time and (origin.late is not False or attempt.came_with_other_homework):
            untimed.append(attempt)
    return untimed or _last_to_come(latest)


def _candidates(standing: Standing, slug: str) -> list[Attempt]:
    holds = standing.exercises[slug].holds
    doubtful = [hold.attempt for hold in holds if hold.may_not_belong]
    own = [each for each in standing.in_play() if each.exercise == slug and each not in doubtful]
    waits_for_a_time = any(Cause.NO_TIME in hold.causes and not hold.may_not_belong for hold in holds)
    if own and doubtful and not waits_for_a_time:
        raise UserError(
            f"That time could be for {own[-1].file} or for {doubtful[-1].file}, which is held. "
            "Accept the held file with --time, or dismiss it first."
        )
    return own or doubtful


def _check_not_given_before(
    known: StudentRecord, attempts: list[Attempt], slugs: Collection[str], time: HandInTime
) -> None:
    """An old table of times, read again, must not date work that has come since."""
    meant = {attempt.work for attempt in attempts}
    for earlier in known.attempts:
        if earlier.exercise not in slugs or earlier.work in meant:
            continue
        given = known.decisions.get(HandInTime, earlier.exercise, earlier.work)
        if given and given.time and given.time == time.time:
            raise UserError(f"That is the time of {earlier.file}, and {attempts[-1].file} came after it.")


def _last_to_come(attempts: list[Attempt]) -> list[Attempt]:
    last = max((attempt.hand_in for attempt in attempts), default=None)
    return [attempt for attempt in attempts if attempt.hand_in == last]
