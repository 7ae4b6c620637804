"""Opening a gradebook: making it, upgrading it, or refusing one that does not fit the course."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from autograder.course import Course
from autograder.errors import UserError
from autograder.gradebook.attempts import exercises_handed_in
from autograder.gradebook.database import FILE_NAME, VERSION, Gradebook, create_tables


class UnusableGradebook(UserError):
    """SQLite cannot read or write it, as on a full disk."""


@contextmanager
def open_gradebook(folder: Path | str, course: Course, create: bool = False) -> Iterator[Gradebook]:
    path = Path(folder) / FILE_NAME
    if create:
        path.parent.mkdir(parents=True, exist_ok=True)
    elif not path.is_file():
        raise UserError(f"{folder} has no gradebook: name the folder that `dimred grade --out` wrote.")
    try:
        with closing(sqlite3.connect(path, timeout=60, isolation_level=None)) as db:
            book = Gradebook(path.parent, course, db)
            book.rows("PRAGMA foreign_keys = ON")
            book.rows(
                "PRAGMA journal_mode = TRUNCATE"
            )  # As safe as deleting the journal, and commits sooner.
            if book.value("PRAGMA user_version") != VERSION:
                _bring_up_to_date(book)
            _check_fits_the_course(book)
            yield book
    except sqlite3.DatabaseError as error:
        message = f"Cannot use {path}: {error}. Put that right and run the command again."
        raise UnusableGradebook(message) from error


def _bring_up_to_date(book: Gradebook) -> None:
    with book.writing():
        version = book.value("PRAGMA user_version")  # Another command may have been first.
        if version > VERSION:
            raise UserError(
                f"{book.folder} was written by a newer version of dimred-homework: upgrade first."
            )
        if version == 0:
            create_tables(book)
            book.rows("INSERT INTO meta VALUES ('course', ?)", book.course.settings.id)
        elif version < VERSION:
            from autograder.gradebook.migration import migrate

            _check_fits_the_course_id(book)
            migrate(book, version)
            _check_fits_the_course(book)


def _check_fits_the_course(book: Gradebook) -> None:
    _check_fits_the_course_id(book)
    course = book.course
    for slug in exercises_handed_in(book):
        if slug not in course.exercises and slug not in course.settings.dropped:
            raise UserError(
                f"{book.folder} holds work on {slug}, which the course no longer has. If you renamed it, "
                f'carry its work and marks over with `{slug} = "NEW-NAME"` under `[renamed]` in '
                f'course.toml. If it is to count for nothing, add `dropped = ["{slug}"]` at the top.'
            )


def _check_fits_the_course_id(book: Gradebook) -> None:
    course_id = book.value("SELECT value FROM meta WHERE key='course'")
    if course_id != book.course.settings.id:
        raise UserError(
            f"{book.folder} belongs to the course {course_id!r}, not {book.course.settings.id!r}: "
            "name that course with --course, or use another folder."
        )
