"""Where each marker is in a question. It lies in the gradebook so that all servers on one folder agree."""

import time
from dataclasses import dataclass

from autograder.gradebook.database import Gradebook
from autograder.gradebook.history import Subject

LAPSES_AFTER = 150
"""Seconds without a word from the page. A browser wakes a tab in the background only once a minute."""
RENEWED_AFTER = 30


@dataclass(frozen=True)
class Marker:
    id: str
    """Tells two markers apart, even under the same name or none."""
    name: str | None
    """For the history, and for other markers to see."""
    decides: bool = True
    """Whether the pages offer them overrides and the settling of holds."""


@dataclass(frozen=True)
class OpenAnswer:
    name: str | None
    """The marker's."""
    student: str
    exercise: str
    question: str


def open_answer(book: Gradebook, marker: Marker, subject: Subject) -> None:
    """Note that the marker has this answer open, in place of any other to that question."""
    now = time.time()
    noted_lately = book.value(
        "SELECT 1 FROM places WHERE marker=? AND student=? AND exercise=? AND question=? "
        "AND name IS ? AND seen>?",
        *(marker.id, *subject, marker.name, now - RENEWED_AFTER),
    )
    if not noted_lately:
        book.rows(
            "INSERT INTO places (marker, student, exercise, question, name, seen) VALUES (?, ?, ?, ?, ?, ?) "
            "ON CONFLICT (marker, exercise, question) "
            "DO UPDATE SET student=excluded.student, name=excluded.name, seen=excluded.seen",
            *(marker.id, *subject, marker.name, now),
        )


def close_answers(book: Gradebook, marker: Marker) -> None:
    book.rows("UPDATE places SET student=NULL WHERE marker=? AND student IS NOT NULL", marker.id)


def open_with_others(book: Gradebook, marker: Marker) -> list[OpenAnswer]:
    rows = book.rows(
        "SELECT name, student, exercise, question FROM places "
        "WHERE marker!=? AND student IS NOT NULL AND seen>? ORDER BY name",
        *(marker.id, time.time() - LAPSES_AFTER),
    )
    return [OpenAnswer(*row) for row in rows]


def note_marked(book: Gradebook, marker: Marker, subject: Subject) -> None:
    book.rows(
        "INSERT INTO places (marker, last_marked, exercise, question) VALUES (?, ?, ?, ?) "
        "ON CONFLICT (marker, exercise, question) DO UPDATE SET last_marked=excluded.last_marked",
        *(marker.id, *subject),
    )


def last_marked(book: Gradebook, marker: Marker, slug: str, question: str) -> str | None:
    """The student whose answer to this question the marker last gave a score."""
    query = "SELECT last_marked FROM places WHERE marker=? AND exercise=? AND question=?"
    return book.value(query, marker.id, slug, question)
