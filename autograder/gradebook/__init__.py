"""The SQLite file in an output folder: every attempt, result and decision. All else there is a view of it."""

import os
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from autograder.course import Course
from autograder.course.kit import checks_digest
from autograder.errors import UserError
from autograder.records import GRADED, Notebook, Origin, Result, Submission

FILE_NAME = "gradebook.sqlite"
SCHEMA_VERSION = 1
CURRENT_RESULTS = "results JOIN kits USING (exercise, fingerprint)"
ViewTable = Literal["pages", "reported"]


@dataclass(frozen=True)
class Student:
    key: str
    folder: str
    name: str


@dataclass(frozen=True)
class Attempt:
    key: str
    submission: Submission
    """Without its source or its notebook, which `digest` finds. An unreadable file has no digest."""
    digest: str
    source: str
    first_run: int
    last_run: int


@dataclass(frozen=True)
class Gradebook:
    folder: Path
    course: Course
    db: sqlite3.Connection

    @contextmanager
    def writing(self) -> Iterator[None]:
        """All of the block's changes or none, with nobody else's in between."""
        with self.db:
            self.db.execute("BEGIN IMMEDIATE")
            yield

    def file(self, name: str) -> Path:
        """Names are UTF-8 on disk, whatever the locale."""
        return self.folder / os.fsdecode(name.encode())

    def rows(self, query: str, *values: object) -> list[Any]:
        return self.db.execute(query, values).fetchall()

    def recall(self, key: str) -> str:
        return next((value for (value,) in self.rows("SELECT value FROM meta WHERE key=?", key)), "")

    def remember(self, key: str, value: str) -> None:
        self.rows("REPLACE INTO meta VALUES (?, ?)", key, value)

    def view_state(self, table: ViewTable) -> list[Any]:
        return self.rows(f"SELECT * FROM {table}")

    def set_view_state(self, table: ViewTable, rows: Iterable[tuple[object, ...]]) -> None:
        with self.writing():
            self.rows(f"DELETE FROM {table}")
            for row in rows:
                self.rows(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", *row)

    def set_names(self, names: Mapping[str, str]) -> None:
        with self.writing():
            self.db.executemany("UPDATE students SET name=?2 WHERE student=?1", names.items())

    def set_fingerprints(self, fingerprints: Mapping[str, str]) -> None:
        with self.writing():
            self.db.executemany("REPLACE INTO kits VALUES (?, ?)", fingerprints.items())
            for slug in fingerprints:
                self.remember(f"checks/{slug}", checks_digest(self.course, slug))

    def checks_edited(self, slug: str) -> bool:
        """Whether the exercise's checks are no longer those that it was last graded with."""
        return self.recall(f"checks/{slug}") not in ("", checks_digest(self.course, slug))

    def add_result(self, notebook_digest: str, fingerprint: str, result: Result) -> None:
        text = result.model_dump_json(exclude={"figures"}, exclude_defaults=True)
        row = (result.exercise, notebook_digest, fingerprint, result.status, text)
        with self.writing():
            number = self.db.execute("REPLACE INTO results VALUES (NULL, ?, ?, ?, ?, ?)", row).lastrowid
            for name, png in result.figures.items():
                self.rows("INSERT INTO figures VALUES (?, ?, ?)", number, name, png)

    def students(self) -> list[Student]:
        return [Student(*row) for row in self.rows("SELECT student, folder, name FROM students ORDER BY 1")]

    def student(self, key: str, advice: str = "") -> Student:
        for row in self.rows("SELECT student, folder, name FROM students WHERE student=?", key):
            return Student(*row)
        table = self.folder / "grades.csv"
        raise UserError(f"There is no student {key!r}: use the first column of {table}.{advice}")

    def origin(self, student: str) -> Origin:
        """The most that any platform has said of who they are."""
        origins = (attempt.submission.origin for attempt in self.attempts(student))
        return max(origins, key=lambda origin: len(origin.ids))

    def exercises(self) -> list[str]:
        """The exercises that anyone handed in, in the course's order."""
        used = self.rows("SELECT DISTINCT json_extract(submission, '$.exercise') FROM attempts")
        return [slug for slug in self.course.exercises if (slug,) in used]

    def attempts(self, student: str) -> list[Attempt]:
        columns = "key, submission, digest, source, first_run, last_run"
        rows = self.rows(f"SELECT {columns} FROM attempts WHERE student=?", student)
        return [Attempt(key, Submission.model_validate_json(text), *rest) for key, text, *rest in rows]

    def notebook(self, notebook_digest: str) -> Notebook:
        [(text,)] = self.rows("SELECT notebook FROM notebooks WHERE digest=?", notebook_digest)
        return Notebook.model_validate_json(text)

    def result(self, exercise: str, notebook_digest: str) -> tuple[int, Result | None]:
        """The result under today's checks, without its figures, and the number that finds those."""
        query = f"SELECT id, result FROM {CURRENT_RESULTS} WHERE exercise=? AND digest=?"
        for number, text in self.rows(query, exercise, notebook_digest):
            return number, Result.model_validate_json(text)
        return 0, None

    def scored(self) -> set[tuple[str, str]]:
        """The exercise and notebook of each result that stands under today's checks."""
        return set(self.rows(f"SELECT exercise, digest FROM {CURRENT_RESULTS} WHERE status=?", GRADED))

    def figures(self, result_number: int) -> dict[str, bytes]:
        return dict(self.rows("SELECT name, png FROM figures WHERE result=? ORDER BY rowid", result_number))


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
            _prepare(book)
            yield book
    except sqlite3.DatabaseError as error:
        raise UserError(f"Cannot use {path}: {error}. Put that right and run the command again.") from error


def _prepare(book: Gradebook) -> None:
    book.rows("PRAGMA foreign_keys = ON")
    book.rows("PRAGMA journal_mode = TRUNCATE")  # As safe as deleting the journal, and commits sooner.
    [(version,)] = book.rows("PRAGMA user_version")
    if version > SCHEMA_VERSION:
        raise UserError(f"{book.folder} was written by a newer version of dimred-homework: upgrade first.")
    if not version:
        schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
        with book.db:
            book.db.executescript(f"BEGIN IMMEDIATE; {schema} PRAGMA user_version = {SCHEMA_VERSION};")
            book.remember("course", book.course.settings.id)
    if (course_id := book.recall("course")) != book.course.settings.id:
        raise UserError(
            f"{book.folder} belongs to the course {course_id!r}, not {book.course.settings.id!r}: "
            "name that course with --course, or use another folder."
        )
