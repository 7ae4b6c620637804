"""Who handed in which notebooks, this term or in an earlier one."""

import sqlite3
from collections import defaultdict
from collections.abc import Hashable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import ValidationError

from autograder.course import Course
from autograder.errors import UserError
from autograder.gradebook.attempts import Attempt
from autograder.gradebook.database import FILE_NAME, VERSION, Gradebook
from autograder.gradebook.record import load_record
from autograder.gradebook.results import Run
from autograder.gradebook.standing import standing_of
from autograder.gradebook.students import ClassList, Student
from autograder.platforms.gradescope import Gradescope

FILES_IN_VERSION_1 = """
    SELECT student, json_extract(submission, '$.exercise'), digest, json_extract(submission, '$.file')
    FROM attempts WHERE digest != '' ORDER BY last_run DESC"""
FILES = """
    SELECT student, exercise, digest, json_extract(attempt, '$.file')
    FROM attempts WHERE digest IS NOT NULL ORDER BY id DESC"""


@dataclass
class Authorship:
    """All that one student, or one group, handed in for one exercise."""

    key: str
    """Of whoever handed in the first of the files."""
    label: str
    files: dict[Run, str] = field(default_factory=dict)
    """The name of each notebook's file, the one that matters most first."""
    authors: list[Student] = field(default_factory=list)
    """Left empty for an earlier term."""


def authorships(book: Gradebook) -> dict[str, list[Authorship]]:
    """By exercise: the notebooks that count, or that a decision could make count."""
    class_list = ClassList(book)
    found: dict[str, dict[Hashable, Authorship]] = defaultdict(dict)
    for student in class_list.people():
        owners: dict[str, Hashable] = dict(class_list.groups_of(student))
        for attempt in standing_of(load_record(book, class_list, student)).in_play():
            if not attempt.exercise or not attempt.digest:
                continue
            owner = owners.setdefault(attempt.exercise, _gradescope_upload(attempt) or student)
            sender = class_list.keys_of(class_list.student(attempt.student))[0]
            authorship = found[attempt.exercise].setdefault(owner, Authorship(sender.key, sender.label))
            authorship.files[attempt.exercise, attempt.digest] = attempt.file
            if student not in authorship.authors:
                authorship.authors.append(student)
    return {slug: list(by_owner.values()) for slug, by_owner in found.items()}


def _gradescope_upload(attempt: Attempt) -> Hashable | None:
    """Gradescope names no groups. It lists one upload under each member."""
    if attempt.origin.platform != Gradescope.name:
        return None
    return attempt.source, attempt.file, attempt.digest


@contextmanager
def open_earlier_term(folder: Path, course: Course) -> Iterator[Gradebook]:
    """Any course's gradebook, of any version so far, for reading only. It is never upgraded."""
    path = folder / FILE_NAME
    if not path.is_file():
        raise UserError(f"{folder} has no gradebook: name the folder that `dimred grade --out` wrote.")
    address = f"{path.resolve().as_uri()}?mode=ro"
    try:
        with closing(sqlite3.connect(address, uri=True, timeout=60)) as db:
            book = Gradebook(folder, course, db)
            if book.value("PRAGMA user_version") > VERSION:
                raise UserError(f"{folder} was written by a newer version of dimred-homework: upgrade first.")
            yield book
    except sqlite3.DatabaseError as error:
        raise UserError(f"Cannot read {path}: {error}.") from error
    except ValidationError as error:
        raise UserError(f"Cannot read {path}: a notebook or result in it is damaged.") from error


def earlier_authorships(book: Gradebook) -> dict[str, list[Authorship]]:
    """By today's name for the exercise: every notebook, since any version may have been passed on."""
    query = FILES_IN_VERSION_1 if book.value("PRAGMA user_version") == 1 else FILES
    names = dict(book.rows("SELECT student, name FROM students"))
    found: dict[str, dict[str, Authorship]] = defaultdict(dict)
    for key, slug, notebook_digest, file in book.rows(query):
        if not slug:
            continue
        student = Student(key, folder=key, name=names.get(key) or key, person=key, listed=None)
        by_key = found[book.course.current_slug(slug)]
        by_key.setdefault(key, Authorship(key, student.label)).files[slug, notebook_digest] = file
    return {slug: list(by_key.values()) for slug, by_key in found.items()}
