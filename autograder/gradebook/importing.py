"""Decisions about many students at once, from a table: their groups, or when they handed in."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import TypeVar

from autograder.errors import UserError
from autograder.gradebook import decide
from autograder.gradebook.database import Gradebook
from autograder.gradebook.decisions import HandInTime
from autograder.gradebook.finding import Directory
from autograder.gradebook.students import Student
from autograder.gradebook.timing import set_time
from autograder.platforms.roster import people_in
from autograder.platforms.tables import Table, read_table
from autograder.platforms.times import typed_time

Value = TypeVar("Value")
MOST_PROBLEMS = 10


def import_groups(book: Gradebook, name: str, path: Path) -> dict[Student, str]:
    """Replace an assignment's or exercise's groups with the table's. Returns each member's group."""
    slugs = book.course.select([name])
    table = read_table(path)
    if "group" not in table.columns:
        raise UserError(f"{path} needs a header row with the column Group, and one such as Name or ID.")
    with book.writing():
        directory = Directory(book)
        groups = _by_student(table, directory, lambda row: table.value(row, "group"))
        everybody: dict[str, str | None] = {student.key: None for student in directory.class_list.people()}
        members = {directory.class_list.keys_of(student)[0].key: group for student, group in groups.items()}
        decide.set_groups(book, slugs, everybody | members)
    return groups


def import_times(book: Gradebook, name: str, path: Path) -> tuple[list[Student], dict[Student, str]]:
    """Say when each student in the table handed in. Returns whose time was used, and why not the rest."""
    book.course.select([name])
    table = read_table(path)
    if not table.columns.keys() & {"time", "date"}:
        raise UserError(f"{path} needs a header row with the column Time, and one such as Name or ID.")
    timed = []
    not_used = {}
    with book.writing():
        times = _by_student(table, Directory(book), lambda row: _time_in(table, row))
        for student, time in times.items():
            try:
                set_time(book, student.key, name, HandInTime(time=time))
            except UserError as error:
                not_used[student] = str(error)
            else:
                timed.append(student)
    return timed, not_used


def _time_in(table: Table, row: list[str]) -> datetime | None:
    parts = filter(None, (table.value(row, "date"), table.value(row, "time")))
    text = " ".join(parts).strip("- ")
    return typed_time(text) if text else None


def _by_student(
    table: Table, directory: Directory, read: Callable[[list[str]], Value | None]
) -> dict[Student, Value]:
    """Rows without a value are passed over. If any other row is unclear, none is used."""
    values: dict[Student, Value] = {}
    problems = []
    for row in people_in(table):
        try:
            value = read(row.cells)
            if value is None:
                continue
            student = directory.find_row(row)
            if values.setdefault(student, value) != value:
                raise UserError(f"there is another row for them, with {values[student]}")
        except UserError as error:
            problems.append(f"{row.label}: {str(error).rstrip('.')}.")
    if problems:
        more = f" And {len(problems) - MOST_PROBLEMS} more." if len(problems) > MOST_PROBLEMS else ""
        raise UserError(f"Nothing in {table.path} was used. {' '.join(problems[:MOST_PROBLEMS])}{more}")
    if not values:
        raise UserError(f"{table.path} has no row that is filled in.")
    return values
