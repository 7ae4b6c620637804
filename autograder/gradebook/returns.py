"""Returning homework: from then on the site shows marks and feedback, and takes no more work for it."""

from collections.abc import Iterable

from autograder.gradebook.database import Gradebook
from autograder.gradebook.decisions import Return
from autograder.gradebook.history import Decisions, Subject, entries_of_kind, record


def returned_exercises(book: Gradebook) -> set[str]:
    decisions = Decisions(entries_of_kind(book, Return))
    return {slug for slug in book.course.exercises if decisions.get(Return, slug)}


def set_returned(book: Gradebook, slugs: Iterable[str], returned: bool, who: str | None = None) -> None:
    with book.writing():
        known = Decisions(entries_of_kind(book, Return))
        for slug in slugs:
            record(book, known, Return, Subject(None, slug), Return() if returned else None, who)
