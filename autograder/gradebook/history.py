"""What people decided, kept as a log that only grows: who changed what, and when."""

import getpass
import json
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NamedTuple, TypeVar

from autograder.course.settings import RubricItem
from autograder.errors import UserError
from autograder.gradebook import Gradebook
from autograder.records import Record


class Mark(Record):
    answer: str
    """A digest of the answer that was marked. The mark holds for that answer only."""
    notebook: str = ""
    """A digest of its notebook, whose answer is the same even where a reworded handout reads it otherwise."""
    items: dict[str, RubricItem] = {}
    """The ticked items as they were then, in case they later leave `rubric.toml`."""
    points: float | None = None
    """Replaces the sum of the items."""
    comment: str = ""


class Override(Record):
    notebook: str
    """A digest of the notebook that was looked at. The override holds for that notebook only."""
    points: float
    reason: str


class Extension(Record):
    until: datetime
    reason: str = ""


class Dismissal(Record):
    file: str
    reason: str


D = TypeVar("D", Mark, Override, Extension, Dismissal, RubricItem)


class Subject(NamedTuple):
    """`part` is a question, an attempt's key, or `question/item`. Rubric items belong to no student."""

    student: str
    exercise: str
    part: str = ""


@dataclass(frozen=True)
class Entry:
    id: int
    time: str
    who: str
    kind: str
    student: str
    exercise: str
    part: str
    value: str | None
    """JSON, or None where a decision was taken back."""

    @property
    def summary(self) -> str:
        fields = json.loads(self.value or "{}")
        said = [item["text"] for item in fields.pop("items", {}).values()]
        said += (f"{name} {value!r}" for name, value in fields.items() if name not in ("answer", "notebook"))
        return "; ".join(said) or "taken back"


class Conflict(UserError):
    """Somebody else changed the same thing in the meantime."""


@dataclass(frozen=True)
class Decisions:
    """The newest entry on each subject of one student."""

    newest: Mapping[tuple[str, str, str], Entry]

    def get(self, kind: type[D], exercise: str, part: str = "") -> D | None:
        entry = self.newest.get((kind.__name__, exercise, part))
        return kind.model_validate_json(entry.value) if entry and entry.value else None

    def version(self, kind: type[D], exercise: str, part: str = "") -> int:
        entry = self.newest.get((kind.__name__, exercise, part))
        return entry.id if entry else 0


def entries(book: Gradebook, student: str | None = None) -> list[Entry]:
    where, values = ("", ()) if student is None else ("WHERE student=?", (student,))
    return [Entry(*row) for row in book.rows(f"SELECT * FROM history {where} ORDER BY id", *values)]


def decisions(book: Gradebook, student: str) -> Decisions:
    return Decisions({(entry.kind, entry.exercise, entry.part): entry for entry in entries(book, student)})


def record(
    book: Gradebook, kind: type[D], subject: Subject, value: D | None, who: str = "", seen: int | None = None
) -> int:
    """Add an entry. `seen` is the version that its author was looking at, which must still be the newest."""
    now = datetime.now(UTC).isoformat(timespec="seconds")
    with book.writing():
        last = decisions(book, subject.student).newest.get((kind.__name__, subject.exercise, subject.part))
        if last and seen not in (None, last.id):
            raise Conflict(f"{last.who} changed this while you had it open, so your change was not saved.")
        text = value.model_dump_json(exclude_defaults=True) if value else None
        row = (now, who or getpass.getuser(), kind.__name__, *subject, text)
        return book.db.execute("INSERT INTO history VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", row).lastrowid or 0


def awaited(book: Gradebook) -> list[str]:
    """Those about whom something was decided, and from whom no work has come."""
    query = "SELECT student FROM history WHERE student!='' EXCEPT SELECT student FROM students"
    keys = (key for (key,) in book.rows(query))
    return [key for key in keys if any(entry.value for entry in decisions(book, key).newest.values())]
