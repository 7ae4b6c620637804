"""What each homework's last export held, so that students' pages can explain that very grade."""

from pydantic import TypeAdapter

from autograder.gradebook.database import Gradebook
from autograder.records import Record


class ExportedGrade(Record):
    score: float
    maximum: float
    in_column: float | None = None
    """What the platform's import was given, if they have a number in it."""


class Exported(Record):
    names: tuple[str, ...]
    """The assignments and exercises that were totalled."""
    auto_only: bool
    column_maximum: float | None
    grades: dict[str, ExportedGrade]
    """By person."""


EXPORTS = TypeAdapter(list[Exported])


def last_exports(book: Gradebook) -> list[Exported]:
    """The oldest first."""
    return EXPORTS.validate_json(book.value("SELECT value FROM meta WHERE key='exports'") or "[]")


def save_export(book: Gradebook, exported: Exported) -> None:
    with book.writing():
        others = [each for each in last_exports(book) if set(each.names) != set(exported.names)]
        book.rows("REPLACE INTO meta VALUES ('exports', ?)", EXPORTS.dump_json([*others, exported]).decode())
