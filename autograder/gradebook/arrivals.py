"""Recording what was handed in, and in which order."""

import itertools
import re
import unicodedata
from collections.abc import Iterable
from pathlib import PurePosixPath

from autograder.files import digest
from autograder.gradebook import Gradebook
from autograder.records import Submission


def add_attempts(book: Gradebook, submissions: Iterable[Submission]) -> None:
    """Each reading of a student's work from one source is a run, numbered in the order given."""
    [(first,)] = book.rows("SELECT coalesce(max(last_run), 0) + 1 FROM attempts")
    runs: dict[tuple[str, str], int] = {}
    remaining = iter(submissions)
    while some := list(itertools.islice(remaining, 200)):  # Markers can save in between.
        with book.writing():
            for each in some:
                _add_attempt(book, each, runs.setdefault((each.student, each.source), first + len(runs)))
    with book.writing():
        for source in {source for _, source in runs}:
            book.remember(f"read/{source}", "yes")


def _add_attempt(book: Gradebook, submission: Submission, run: int) -> None:
    notebook, source = submission.notebook, submission.source
    content = notebook.digest if notebook else ""
    described = submission.model_dump_json(exclude={"notebook", "source"}, exclude_defaults=True)
    # By content, so that a decision about a file holds under whatever path it is read again.
    what = submission.model_dump_json(include={"student", "exercise", "origin", "status"})
    key = digest(what, content or PurePosixPath(submission.file).name)
    if seen := book.rows("SELECT last_run FROM attempts WHERE key=?", key):
        if not _overtaken(book, submission, *seen[0]):
            query = "UPDATE attempts SET submission=?, source=?, last_run=? WHERE key=?"
            book.rows(query, described, source, run, key)
        return
    _add_student(book, submission.student)
    row = (key, submission.student, described, content, source, run, run)
    book.rows("INSERT INTO attempts VALUES (?, ?, ?, ?, ?, ?, ?)", *row)
    if notebook:
        book.rows("INSERT OR IGNORE INTO notebooks VALUES (?, ?)", content, notebook.model_dump_json())


def _overtaken(book: Gradebook, submission: Submission, last_run: int) -> bool:
    """Reading old work again must not undo newer work, unless the student has gone back to it."""
    newer = book.rows(
        "SELECT source, json_extract(submission, '$.origin.platform') FROM attempts "
        "WHERE student=? AND last_run>? AND json_extract(submission, '$.exercise')=?",
        *(submission.student, last_run, submission.exercise),
    )
    put_back = any(source == submission.source for source, _ in newer)
    # A plain folder's platform is the default, which is not stored, and so matches nothing here.
    same_platform = any(platform == submission.origin.platform for _, platform in newer)
    uploaded_again = same_platform and not book.recall(f"read/{submission.source}")
    return bool(newer) and not put_back and not uploaded_again


def _add_student(book: Gradebook, student: str) -> None:
    """Give them a folder name that is safe, and theirs alone even where letter case is ignored."""
    plain = re.sub(r"[^\w .,'@()+=-]", "_", unicodedata.normalize("NFC", student))[:50].strip(". ")
    reserved = re.fullmatch(r"(con|prn|aux|nul|com\d|lpt\d)?(\..*)?", plain, re.I)
    marked = f"{plain.replace('.', '_')}~{digest(student)[:8]}"
    for folder in [plain, marked] if plain == student and not reserved else [marked]:
        book.rows("INSERT OR IGNORE INTO students VALUES (?, ?, ?, '')", student, folder, folder.casefold())
