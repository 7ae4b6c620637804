"""The SQLite file in an output folder: every attempt, result and decision. All else there is a view of it."""

import itertools
import os
import re
import sqlite3
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from autograder.course import Course
from autograder.course.kit import checks_digest
from autograder.errors import UserError
from autograder.files import digest
from autograder.records import Notebook, Result, Submission

FILE_NAME = "gradebook.sqlite"
SCHEMA_VERSION = 1
CURRENT_RESULTS = "results JOIN kits USING (exercise, fingerprint)"


@dataclass(frozen=True)
class Student:
    key: str
    folder: str
    name: str


@dataclass(frozen=True)
class Attempt:
    key: str
    submission: Submission
    """Without its notebook, which `digest` finds. An unreadable file has no digest."""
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

    def add_attempts(self, submissions: Iterable[Submission], source: str) -> None:
        """Record one run's submissions. `source` stands for where they were read from."""
        [(run,)] = self.rows("SELECT coalesce(max(last_run), 0) + 1 FROM attempts")
        remaining = iter(submissions)
        while some := list(itertools.islice(remaining, 200)):  # Markers can save in between.
            with self.writing():
                for submission in some:
                    self._add_attempt(submission, source, run)

    def _add_attempt(self, submission: Submission, source: str, run: int) -> None:
        notebook = submission.notebook
        content = notebook.digest if notebook else ""
        described = submission.model_dump_json(exclude={"notebook"}, exclude_defaults=True)
        key = digest(described, content)
        seen = self.db.execute("UPDATE attempts SET source=?, last_run=? WHERE key=?", (source, run, key))
        if seen.rowcount:
            return
        self.add_student(submission.student)
        row = (key, submission.student, described, content, source, run, run)
        self.rows("INSERT INTO attempts VALUES (?, ?, ?, ?, ?, ?, ?)", *row)
        if notebook:
            self.rows("INSERT OR IGNORE INTO notebooks VALUES (?, ?)", content, notebook.model_dump_json())

    def add_student(self, student: str) -> None:
        """Give them a folder name that is safe, and theirs alone even where letter case is ignored."""
        plain = re.sub(r"[^\w .,'@()+=-]", "_", unicodedata.normalize("NFC", student))[:50].strip(". ")
        reserved = re.fullmatch(r"(con|prn|aux|nul|com\d|lpt\d)?(\..*)?", plain, re.I)
        marked = f"{plain.replace('.', '_')}~{digest(student)[:8]}"
        for folder in [plain, marked] if plain == student and not reserved else [marked]:
            self.rows(
                "INSERT OR IGNORE INTO students VALUES (?, ?, ?, '')", student, folder, folder.casefold()
            )

    def set_fingerprints(self, fingerprints: Mapping[str, str]) -> None:
        with self.writing():
            self.db.executemany("REPLACE INTO kits VALUES (?, ?)", fingerprints.items())
            for slug in fingerprints:
                self.rows(
                    "REPLACE INTO meta VALUES (?, ?)", f"checks/{slug}", checks_digest(self.course, slug)
                )

    def checks_edited(self, slug: str) -> bool:
        """Whether the exercise's checks are no longer those that it was last graded with."""
        query = "SELECT 1 FROM meta WHERE key=? AND value!=?"
        return bool(self.rows(query, f"checks/{slug}", checks_digest(self.course, slug)))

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
            book.rows("INSERT INTO meta VALUES ('course', ?)", book.course.settings.id)
    [(course_id,)] = book.rows("SELECT value FROM meta WHERE key='course'")
    if course_id != book.course.settings.id:
        raise UserError(
            f"{book.folder} belongs to the course {course_id!r}, not {book.course.settings.id!r}: "
            "name that course with --course, or use another folder."
        )
