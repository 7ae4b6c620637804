"""What people decided, kept as a log that only grows: who changed what, and when."""

import getpass
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, NamedTuple, TypeVar

from autograder.errors import UserError
from autograder.gradebook.database import Gradebook
from autograder.records import Record

Decision = TypeVar("Decision", bound=Record)


class Subject(NamedTuple):
    """`part` is a question, a file's key, or `question/item`. Rubric items belong to no student."""

    student: str | None
    exercise: str | None
    part: str | None = None


@dataclass(frozen=True)
class Entry:
    id: int
    time: str
    who: str
    kind: str
    student: str | None
    exercise: str | None
    part: str | None
    value: str | None
    """JSON, or None where a decision was taken back."""


class Conflict(UserError):
    """Somebody else changed the same thing in the meantime."""


class Decisions:
    """The newest of these entries on each subject, whichever student's key it was made under."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.newest: dict[tuple[str, str | None, str | None], Entry] = {}
        for entry in sorted(entries, key=lambda entry: entry.id):
            self.newest[entry.kind, entry.exercise, entry.part] = entry

    def entry(self, kind: type[Record], exercise: str | None, part: str | None = None) -> Entry | None:
        return self.newest.get((kind.__name__, exercise, part))

    def get(self, kind: type[Decision], exercise: str | None, part: str | None = None) -> Decision | None:
        entry = self.entry(kind, exercise, part)
        return kind.model_validate_json(entry.value) if entry and entry.value else None

    def version(self, kind: type[Record], exercise: str | None, part: str | None = None) -> int:
        entry = self.entry(kind, exercise, part)
        return entry.id if entry else 0

    def supposing(self, subject: Subject, value: Record) -> "Decisions":
        """These, with one more that nobody has made."""
        number = 1 + max((entry.id for entry in self.newest.values()), default=0)
        supposed = Entry(number, "never", "nobody", type(value).__name__, *subject, value.model_dump_json())
        return Decisions([*self.newest.values(), supposed])


def entries(book: Gradebook, student: str | None = None) -> list[Entry]:
    """Everybody's, or those made under one student's key."""
    if student is None:
        return _entries(book, book.rows("SELECT * FROM history ORDER BY id"))
    return _entries(book, book.rows("SELECT * FROM history WHERE student=? ORDER BY id", student))


def entries_of_kind(book: Gradebook, kind: type[Record]) -> list[Entry]:
    return _entries(book, book.rows("SELECT * FROM history WHERE kind=? ORDER BY id", kind.__name__))


def entries_after(book: Gradebook, number: int) -> list[Entry]:
    return _entries(book, book.rows("SELECT * FROM history WHERE id>? ORDER BY id", number))


def last_entry(book: Gradebook) -> int:
    return book.value("SELECT coalesce(max(id), 0) FROM history")


def record(
    book: Gradebook,
    known: Decisions,
    kind: type[Decision],
    subject: Subject,
    value: Decision | None,
    who: str | None = None,
    seen: int | None = None,
) -> int:
    """Add an entry, unless it would change nothing, and return the subject's version.

    `known` must have been read in the same transaction. `seen` is the version that the author was looking at.
    """
    last = known.entry(kind, subject.exercise, subject.part)
    if last and seen not in (None, last.id):
        raise Conflict(f"{last.who} changed this while you had it open, so your change was not saved.")
    if value == known.get(kind, subject.exercise, subject.part):
        return known.version(kind, subject.exercise, subject.part)
    return append(book, kind, subject, value, who)


def append(
    book: Gradebook, kind: type[Record], subject: Subject, value: Record | None, who: str | None
) -> int:
    now = datetime.now(UTC).isoformat(timespec="seconds")
    text = value.model_dump_json(exclude_defaults=True) if value else None
    row = (now, who or getpass.getuser(), kind.__name__, *subject, text)
    book.rows("INSERT INTO history VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", *row)
    return last_entry(book)


def awaited(book: Gradebook) -> list[str]:
    """Those about whom something was decided, and from whom no work has come."""
    query = "SELECT student FROM history WHERE student IS NOT NULL EXCEPT SELECT student FROM students"
    keys = []
    for (key,) in book.rows(query):
        if any(entry.value for entry in Decisions(entries(book, key)).newest.values()):
            keys.append(key)
    return keys


def _entries(book: Gradebook, rows: list[Any]) -> list[Entry]:
    found = []
    for number, time, who, kind, student, slug, part, value in rows:
        exercise = slug and book.course.current_slug(slug)
        found.append(Entry(number, time, who, kind, student, exercise, part, value))
    return found
