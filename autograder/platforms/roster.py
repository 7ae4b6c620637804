"""The people in a table, and its columns of grades."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime

from autograder.errors import UserError
from autograder.platforms.tables import Table, letters
from autograder.records import Origin

ID_FIELDS = ("username", "number", "email", "id")
NAME_FIELDS = ("name", "first", "last")
NOBODY = ("", "total", "average")
ROUNDED_ID = re.compile(r"\d[.,\d]*[Ee]\+\d+")
# Brightspace writes #00123, and spreadsheets '00123 or ="00123", to keep an id as text.
KEPT_AS_TEXT = re.compile(r"^[#']|^=\"|\"$")


@dataclass(frozen=True, eq=False)
class Person:
    name: str | None
    ids: dict[str, str]
    cells: list[str] = field(default_factory=list)
    """Their row of the table."""
    team: str | None = None
    """The team that the platform has them hand in with."""
    hand_in: Origin | None = None
    """What the table says of their latest hand-in."""
    extension: datetime | None = None

    @property
    def label(self) -> str:
        known_as = next(iter(self.ids.values()), None)
        if self.name and known_as:
            return f"{self.name} ({known_as})"
        return self.name or known_as or ""


@dataclass(frozen=True)
class Roster:
    table: Table
    platform: str
    people: tuple[Person, ...]


@dataclass(frozen=True)
class Column:
    index: int
    header: str
    title: str
    maximum: float | None
    id: str | None = None

    def is_called(self, name: str) -> bool:
        own = filter(None, (self.header, self.title, self.id))
        return letters(name) in map(letters, own)


def people_in(table: Table) -> list[Person]:
    """One for each row that names somebody."""
    if not table.columns.keys() & {*NAME_FIELDS, *ID_FIELDS}:
        raise UserError(f"{table.path} needs a header row with a column such as Name, ID, Username or Email.")
    people = (_person(table, row) for row in table.rows)
    return [person for person in people if letters(person.label) not in NOBODY]


def make_roster(table: Table, platform: str, people: Iterable[Person]) -> Roster:
    """Someone in two sections is listed twice. Without an id, two rows may be two people."""
    distinct: dict[object, Person] = {}
    for person in people:
        key = (person.name, *person.ids.items()) if person.ids else person
        distinct.setdefault(key, person)
    if not distinct:
        raise UserError(f"{table.path} lists no students.")
    return Roster(table, platform, tuple(distinct.values()))


def titled_columns(roster: Roster, pattern: re.Pattern[str]) -> list[Column]:
    """The columns whose header fits a pattern with the groups `title`, and perhaps `maximum` and `id`."""
    columns = []
    for index, header in enumerate(roster.table.header):
        if match := pattern.fullmatch(header):
            parts = match.groupdict()
            maximum = read_points(parts.get("maximum") or "")
            columns.append(Column(index, header, match["title"], maximum, parts.get("id")))
    return columns


def read_points(text: str) -> float | None:
    """A number in any locale. `1,000` could be one or a thousand, so it is neither."""
    match = re.fullmatch(r"(\d+|\d{1,3}(?:[,.\s]\d{3})+(?=[.,]))(?:[.,](\d\d?|\d{4,}))?", text.strip())
    if not match:
        return None
    whole = re.sub(r"\D", "", match[1])
    return float(f"{whole}.{match[2] or 0}")


def id_columns(roster: Roster, *fields: str) -> list[int]:
    """Those of these fields that the roster has, which an import needs at least one of."""
    columns = [roster.table.columns[field] for field in fields if field in roster.table.columns]
    if not columns:
        raise UserError(f"{roster.table.path} has no ids that {roster.platform.title()} can import by.")
    return columns


def import_rows(
    roster: Roster, kept: list[int], column: Column, grades: Mapping[Person, str]
) -> list[list[str]]:
    """The header and the rows of those who get a grade, cut to the `kept` columns, with the grades in."""
    rows = [roster.table.header]
    for person in roster.people:
        if person in grades:
            cells = person.cells.copy()
            cells[column.index] = grades[person]
            rows.append(cells)
    cut = []
    for row in rows:
        cut.append([row[index] for index in kept])
    return cut


def _person(table: Table, row: list[str]) -> Person:
    cells = row.copy()
    ids = {}
    for kind in ID_FIELDS:
        value = table.value(row, kind)
        if not value:
            continue
        if ROUNDED_ID.fullmatch(value):
            raise UserError(
                f"{table.path}: a spreadsheet has rounded an id to {value}. Export the file again."
            )
        value = re.sub(r"^(\d+)\.0$", r"\1", value)  # An id once read as a number
        cells[table.columns[kind]] = value
        if bare := KEPT_AS_TEXT.sub("", value):
            ids[kind] = bare
    return Person(_full_name(table, row), ids, cells)


def _full_name(table: Table, row: list[str]) -> str | None:
    whole, first, last = (table.value(row, kind) for kind in NAME_FIELDS)
    if first and last:
        return f"{first} {last}"
    return whole or first or last
