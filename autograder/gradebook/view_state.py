"""What the views of the gradebook keep between runs, so that they can tell what has changed."""

from collections.abc import Iterable, Mapping

from autograder.gradebook.database import Gradebook

Reported = dict[tuple[str, str | None], tuple[str, float | None]]
"""By student and exercise: what counted, and its automatic score."""


def page_stamps(book: Gradebook, folders: Iterable[str] | None = None) -> dict[str, str]:
    """Of the pages in these folders, or else of all."""
    if folders is None:
        return dict(book.rows("SELECT path, stamp FROM pages"))
    stamps: dict[str, str] = {}
    for folder in folders:
        # The character after "/" is "0".
        stamps.update(
            book.rows("SELECT path, stamp FROM pages WHERE path>? AND path<?", f"{folder}/", f"{folder}0")
        )
    return stamps


def save_page_stamps(book: Gradebook, stamps: Mapping[str, str], gone: Iterable[str]) -> None:
    with book.writing():
        book.db.executemany("DELETE FROM pages WHERE path=?", ((path,) for path in gone))
        book.db.executemany("REPLACE INTO pages VALUES (?, ?)", stamps.items())


def last_reported(book: Gradebook, students: Iterable[str] | None = None) -> Reported:
    rows = book.rows("SELECT * FROM reported") if students is None else []
    for key in students or ():
        rows += book.rows("SELECT * FROM reported WHERE student=?", key)
    return {(student, slug): (what, score) for student, slug, what, score in rows}


def update_reported(book: Gradebook, reported: Reported) -> None:
    with book.writing():
        book.db.executemany("DELETE FROM reported WHERE student=? AND exercise IS ?", reported)
        book.db.executemany(
            "INSERT INTO reported VALUES (?, ?, ?, ?)", (key + reported[key] for key in reported)
        )


def save_reported(book: Gradebook, reported: Reported) -> None:
    """In place of all that was reported before."""
    with book.writing():
        book.rows("DELETE FROM reported")
        update_reported(book, reported)


def changes(book: Gradebook) -> str | None:
    """Differs whenever students, attempts or results have changed."""
    return book.value("SELECT value FROM meta WHERE key='changes'")


def changed_since(book: Gradebook, earlier: str | None) -> set[str] | None:
    """Whose attempts or results have changed since `changes` gave that. None if anybody's may have."""
    keys = {key for (key,) in book.rows("SELECT student FROM changed WHERE change>?", int(earlier or 0))}
    return None if None in keys else keys
