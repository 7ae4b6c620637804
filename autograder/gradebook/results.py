"""Storing what grading each notebook gave, and which checks gave it."""

from dataclasses import dataclass
from functools import cached_property

from autograder.course.kit import source_fingerprint
from autograder.gradebook.attempts import count_change
from autograder.gradebook.database import Gradebook
from autograder.gradebook.decisions import Mend
from autograder.records import GRADED, Result

CURRENT_RESULTS = "results JOIN kits USING (exercise, fingerprint)"
Run = tuple[str, str]
"""An exercise, and the digest of a notebook."""


@dataclass(frozen=True)
class StoredResult:
    number: int
    """Finds its figures."""
    text: str

    @property
    def has_costly_problems(self) -> bool:
        """Without parsing it, as most results are never looked at."""
        return '"cost_points":true' in self.text

    @cached_property
    def result(self) -> Result:
        return Result.model_validate_json(self.text)


def set_kit(book: Gradebook, slug: str, fingerprint: str, sources: str) -> None:
    """From now on, only results with this fingerprint hold for the exercise."""
    if book.rows("SELECT * FROM kits WHERE exercise=?", slug) == [(slug, fingerprint, sources)]:
        return
    with book.writing():
        book.rows("REPLACE INTO kits VALUES (?, ?, ?)", slug, fingerprint, sources)
        count_change(book)


def kit_fingerprint(book: Gradebook, slug: str) -> str | None:
    return book.value("SELECT fingerprint FROM kits WHERE exercise=?", slug)


def edited_since_grading(book: Gradebook, slug: str) -> bool:
    rows = book.rows("SELECT sources FROM kits WHERE exercise=?", slug)
    return bool(rows) and rows[0][0] != source_fingerprint(book.course, slug)


def add_result(book: Gradebook, notebook_digest: str, fingerprint: str, result: Result) -> None:
    text = result.model_dump_json(exclude={"figures"}, exclude_defaults=True)
    row = (result.exercise, notebook_digest, fingerprint, result.status, text)
    with book.writing():
        number = book.db.execute("REPLACE INTO results VALUES (NULL, ?, ?, ?, ?, ?)", row).lastrowid
        for name, png in result.figures.items():
            book.rows("INSERT INTO figures VALUES (?, ?, ?)", number, name, png)
        count_change(book, students_concerned(book, (result.exercise, notebook_digest)))


def students_concerned(book: Gradebook, run: Run) -> set[str]:
    """Whoever handed the notebook in, under any name of its exercise, or has had one mended."""
    slug, notebook_digest = run
    rows = book.rows("SELECT student FROM history WHERE kind=?", Mend.__name__)
    for name in (slug, *book.course.settings.renamed):
        rows += book.rows("SELECT student FROM attempts WHERE exercise=? AND digest=?", name, notebook_digest)
    return {student for (student,) in rows}


def stored_result(book: Gradebook, run: Run) -> StoredResult | None:
    rows = book.rows(f"SELECT id, result FROM {CURRENT_RESULTS} WHERE exercise=? AND digest=?", *run)
    return StoredResult(*rows[0]) if rows else None


def last_stored(book: Gradebook, run: Run) -> StoredResult | None:
    """Even one from checks that have been edited since."""
    rows = book.rows("SELECT id, result FROM results WHERE exercise=? AND digest=?", *run)
    return StoredResult(*rows[0]) if rows else None


def last_result(book: Gradebook, run: Run) -> Result | None:
    stored = last_stored(book, run)
    return stored.result if stored else None


def all_results(book: Gradebook) -> list[Result]:
    return [
        Result.model_validate_json(text) for (text,) in book.rows(f"SELECT result FROM {CURRENT_RESULTS}")
    ]


def scored(book: Gradebook) -> set[Run]:
    """What needs no run under today's checks."""
    return set(book.rows(f"SELECT exercise, digest FROM {CURRENT_RESULTS} WHERE status=?", GRADED))


def is_scored(book: Gradebook, run: Run) -> bool:
    return book.value(f"SELECT status FROM {CURRENT_RESULTS} WHERE exercise=? AND digest=?", *run) == GRADED


def has_result(book: Gradebook, run: Run) -> bool:
    """Be it a grader error, or from checks that have been edited since."""
    return bool(book.value("SELECT 1 FROM results WHERE exercise=? AND digest=?", *run))


def figures_of(book: Gradebook, result_number: int | None) -> dict[str, bytes]:
    return dict(book.rows("SELECT name, png FROM figures WHERE result=? ORDER BY rowid", result_number))
