"""What the views of the gradebook keep between runs, so that they can tell what has changed."""

from collections.abc import Mapping

from autograder.gradebook.database import Gradebook

Reported = dict[tuple[str, str | None], tuple[str, float | None]]
"""By student and exercise: what counted, and its automatic score."""


def page_stamps(book: Gradebook) -> dict[str, str]:
    return dict(book.rows("SELECT path, stamp FROM pages"))


def save_page_stamps(book: Gradebook, stamps: Mapping[str, str]) -> None:
    with book.writing():
        book.rows("DELETE FROM pages")
        book.db.executemany("INSERT INTO pages VALUES (?, ?)", stamps.items())


def last_reported(book: Gradebook) -> Reported:
    return {
        (student, slug): (what, score) for student, slug, what, score in book.rows("SELECT * FROM reported")
    }


def save_reported(book: Gradebook, reported: Reported) -> None:
    with book.writing():
        book.rows("DELETE FROM reported")
        book.db.executemany(
            "INSERT INTO reported VALUES (?, ?, ?, ?)", (key + reported[key] for key in reported)
        )


def changes(book: Gradebook) -> str | None:
    """Differs whenever students, attempts or results have changed."""
    return book.value("SELECT value FROM meta WHERE key='changes'")
