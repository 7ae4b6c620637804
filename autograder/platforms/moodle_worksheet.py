"""Finding the columns of a Moodle grading worksheet, whose titles follow the teacher's language.

Moodle writes them in one order, in which settings add those in brackets: identifier, name, (identity),
status, (dates), (team), (marker), grade, maximum or scale, ..., time of submission, ..., time of grading.
"""

import re
from dataclasses import dataclass

from autograder.platforms.tables import Table

NEVER = "-"
PARTICIPANT = re.compile(r"(?P<word>[^\W\d][^\d@]*)\d+")
DATE = re.compile(r"(?=.*\d{4}).*\d[:.]\d\d.*")
NUMBER = re.compile(r"\d[\d.,\s]*")
STATUS_TITLE = re.compile(r"stat(us|ut|o)|estado|ステータス|状態|状态|狀態|статус", re.I)
FEWEST_COLUMNS = 6


@dataclass(frozen=True)
class Layout:
    identifier: int
    graded_at: int
    grade: int | None
    maximum: int | None
    is_scale: bool
    """Whether the column `maximum` holds the words of a scale."""
    status: int | None
    team: int | None
    submitted_at: int | None
    fields: dict[str, int]
    """The columns that say who somebody is."""


def layout_of(table: Table) -> Layout | None:
    """None for a table that is no worksheet."""
    return _by_english_titles(table) or _by_order(table)


def _by_english_titles(table: Table) -> Layout | None:
    identifier = table.find("Identifier")
    graded_at = table.find("Last modified (grade)")
    if identifier is None or graded_at is None:
        return None
    is_scale = table.has("Scale")
    return Layout(
        identifier=identifier,
        graded_at=graded_at,
        grade=table.find("Grade"),
        maximum=table.find("Scale" if is_scale else "Maximum grade"),
        is_scale=is_scale,
        status=table.find("Status"),
        team=table.find("Group"),
        submitted_at=table.find("Last modified (submission)"),
        fields={},
    )


def _by_order(table: Table) -> Layout | None:
    if len(table.header) < FEWEST_COLUMNS or not _starts_with_participants(table):
        return None
    columns = [[cell.strip() for cell in column] for column in zip(*table.rows)]
    dates = [index for index, cells in enumerate(columns) if _holds_dates(cells)]
    if not dates:
        return None
    maxima = [index for index in range(3, dates[-1]) if _holds_a_maximum(columns[index])]
    if not maxima:
        return None
    maximum = maxima[-1]  # Equal grades look like a maximum too, and stand before it.
    grade = maximum - 1
    fields = _identity_fields(table, columns, grade)
    status = _status_column(table, max(fields.values()), grade)
    teams = [index for index in range(status + 1, grade) if index not in dates]
    times = [index for index in dates if index > maximum]
    return Layout(
        identifier=0,
        graded_at=times[-1],
        grade=grade,
        maximum=maximum,
        is_scale=not NUMBER.fullmatch(columns[maximum][0]),
        status=status,
        team=teams[0] if teams else None,
        submitted_at=times[0] if len(times) > 1 else None,
        fields=fields,
    )


def _starts_with_participants(table: Table) -> bool:
    """Each row starts with one same word and a number, like `Participant 7312` or `参加者71`."""
    words = set()
    for row in table.rows:
        match = PARTICIPANT.fullmatch(row[0].strip())
        if not match:
            return False
        words.add(match["word"])
    return len(words) == 1


def _holds_dates(cells: list[str]) -> bool:
    return all(cell == NEVER or DATE.fullmatch(cell) for cell in cells)


def _holds_a_maximum(cells: list[str]) -> bool:
    """One number all the way down, or a scale's words on a line each."""
    if len(set(cells)) > 1:
        return False
    return bool(NUMBER.fullmatch(cells[0])) or "\n" in cells[0]


def _identity_fields(table: Table, columns: list[list[str]], grade: int) -> dict[str, int]:
    fields = {"id": 0}
    anonymous = grade == 2 or STATUS_TITLE.fullmatch(table.header[1])
    if anonymous:
        return fields
    fields["name"] = 1
    for index in range(2, grade):
        if all("@" in cell for cell in columns[index]):
            fields["email"] = index
    return fields


def _status_column(table: Table, last_identity: int, grade: int) -> int:
    for index in range(1, grade):
        if STATUS_TITLE.fullmatch(table.header[index]):
            return index
    return last_identity + 1
