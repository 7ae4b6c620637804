"""Which of a student's notebooks get hints before the return. A try is noted once given, and never moves."""

from autograder.gradebook.attempts import Attempt
from autograder.gradebook.database import Gradebook
from autograder.gradebook.record import StudentRecord
from autograder.gradebook.results import last_stored
from autograder.records import GRADED


def give_tries(book: Gradebook, record: StudentRecord, attempts: list[Attempt]) -> set[str | None]:
    """Give those that are left to the earliest of one exercise's attempts. Returns the digests that have one.

    A try goes by digest and not by content: a notebook with one more blank cell is run again, and could
    then guess again.
    """
    if _next_try(book, record, attempts):
        with book.writing():  # Two requests at once must not both give the last try.
            while attempt := _next_try(book, record, attempts):
                book.rows("INSERT INTO tries VALUES (?)", attempt.id)
    return _given(book, record, attempts)


def _given(book: Gradebook, record: StudentRecord, attempts: list[Attempt]) -> set[str | None]:
    """Read afresh under all of their keys, since `record` may be older than another request's try."""
    if not attempts:
        return set()
    keys = {*record.keys, *(attempt.student for attempt in record.attempts)}
    query = "SELECT exercise, digest FROM attempts JOIN tries ON tries.attempt = id WHERE student=?"
    given = set()
    for key in keys:
        for slug, digest in book.rows(query, key):
            if book.course.current_slug(slug) == attempts[0].exercise:
                given.add(digest)
    return given


def _next_try(book: Gradebook, record: StudentRecord, attempts: list[Attempt]) -> Attempt | None:
    spoken_for = _given(book, record, attempts)
    for attempt in attempts:
        run = record.run_of(attempt)
        if not run or attempt.blank or attempt.digest in spoken_for:
            continue
        if len(spoken_for) >= book.course.assignment_of(run[0]).tries:
            return None
        stored = last_stored(book, run)
        if not stored:
            spoken_for.add(attempt.digest)  # It is still waiting, and a quicker one must not take its try.
        elif stored.result.status == GRADED:
            return attempt
    return None
