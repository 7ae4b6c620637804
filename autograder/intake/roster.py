"""Reading a roster or a platform's gradebook export."""

import csv
import io
import json
import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from zipfile import BadZipFile

from autograder.errors import UserError
from autograder.files import MB

HEADERS = {
    "name": "name student fullname studentname displayname",
    "first": "firstname first givenname forename",
    "last": "lastname last surname familyname",
    "id": "id identifier",
    "number": "studentid studentnumber sid sisuserid idnumber orgdefinedid",
    "username": "username user userid login loginid sisloginid netid",
    "email": "email emailaddress mail",
    "group": "group",
}
FIELDS = {header: field for field, headers in HEADERS.items() for header in headers.split()}
ID_FIELDS = ("username", "number", "email", "id")
PARTICIPANT = re.compile(r"[^\W\d][^\d@]{3,}(\d+)")
NOBODY = ("", "total", "average")
MAX_ROSTER_MB = 20

Rows = list[list[str]]


@dataclass(frozen=True, eq=False)
class Person:
    name: str
    ids: dict[str, str]
    group: str
    cells: list[str]
    """Their row, as wide as the header."""

    @property
    def label(self) -> str:
        known_as = next(iter(self.ids.values()), "")
        return f"{self.name} ({known_as})" if self.name and known_as else self.name or known_as


@dataclass(frozen=True)
class Roster:
    path: Path
    platform: str
    """Whose export this is; empty for any other list of students."""
    header: list[str]
    columns: dict[str, int]
    people: tuple[Person, ...]
    points: list[str]
    """Canvas's row of maxima."""


def plain(text: str) -> str:
    """Letters and digits alone, without case or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def read_roster(path: Path | str) -> Roster:
    path = Path(path)
    tables = [[row for row in rows if any(map(str.strip, row))] for rows in _tables(path)]
    below_titles = (rows[start:] for rows in tables for start in range(min(len(rows), 20)))
    first, *rest = max(below_titles, key=lambda rows: _header_rank(rows[0]), default=[[]])
    header, body = [cell.strip() for cell in first], [row for row in rest if row != first]
    platform = _platform(header, body)
    columns = ({"id": 0} if platform == "moodle" else {}) | _columns(header)
    if not columns.keys() - {"group"}:
        raise UserError(f"{path} needs a header row with a column such as Name, ID, Username or Email.")
    people: dict[object, Person] = {}
    points = [""] * len(header)
    for row in body:
        if any(map(str.strip, row[len(header) :])):
            raise UserError(
                f"{path}: the row of {row[0]!r} has more cells than the header. Quote its commas."
            )
        if len(row) < len(header) and "\n" in row[-1].strip():
            raise UserError(f"{path}: a quotation mark is never closed, at {row[-1][:30]!r}.")
        person = _person(row + [""] * (len(header) - len(row)), columns, platform)
        if rounded := [value for value in person.ids.values() if re.fullmatch(r"\d[.,\d]*[Ee]\+\d+", value)]:
            raise UserError(
                f"{path}: a spreadsheet has rounded an id to {rounded[0]}. Export the file again."
            )
        if platform == "canvas" and not person.ids:
            points = person.cells if re.search(r"\d", "".join(row)) else points
        elif plain(person.label) not in NOBODY and plain(person.name) != "studenttest":
            people.setdefault((person.name, *person.ids.items()) if person.ids else person, person)
    if not people:
        raise UserError(f"{path} lists no students.")
    return Roster(path, platform, header, columns, tuple(people.values()), points)


def _tables(path: Path) -> list[Rows]:
    """Each way to read the file as rows of cells: one for each separator."""
    if not path.is_file():
        raise UserError(f"There is no file named {path}.")
    if path.stat().st_size > MAX_ROSTER_MB * MB:
        raise UserError(f"{path} is over {MAX_ROSTER_MB} MB, too large for a roster.")
    data = path.read_bytes()
    try:
        if path.suffix.lower() == ".xlsx":
            import openpyxl

            sheet = openpyxl.load_workbook(io.BytesIO(data), data_only=True).worksheets[0]
            return [[["" if cell is None else str(cell) for cell in row] for row in sheet.values]]
        text = data.decode(json.detect_encoding(data))  # Goes by the byte-order mark.
        lines = io.StringIO(text, newline="").readlines()
        return [list(csv.reader(lines, delimiter=mark, skipinitialspace=True)) for mark in ",;\t|"]
    except (ValueError, KeyError, csv.Error, BadZipFile):
        raise UserError(f"{path} is not a table in UTF-8: save it again as CSV UTF-8.") from None


def _header_rank(row: list[str]) -> tuple[int, int]:
    return len(_columns(row)), sum(bool(re.search(r"[^\W\d]", cell)) for cell in row)


def _columns(header: list[str]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for index, title in enumerate(header):
        if field := FIELDS.get(plain(title)):
            columns.setdefault(field, index)
    return columns


def _platform(header: list[str], body: Rows) -> str:
    titles = set(map(plain, header))
    if "endoflineindicator" in titles or "orgdefinedid" in titles:
        return "brightspace"
    if {"id", "section"} <= titles and titles & {"student", "sisloginid"}:
        return "canvas"
    if "username" in titles and any(re.search(r"\| ?\d+$", title) for title in header):
        return "blackboard"
    # Moodle's headers follow the teacher's language, but its rows all start like `Participant 7312`,
    # and it writes `-` for a missing date.
    starts = {(found := PARTICIPANT.fullmatch(row[0].strip())) and found[0][: found.start(1)] for row in body}
    translated = len(header) > 5 and len(starts) == 1 and all(starts) and any("-" in row for row in body)
    return "moodle" if translated or {"identifier", "lastmodifiedgrade"} <= titles else ""


def _person(cells: list[str], columns: dict[str, int], platform: str) -> Person:
    for index in (columns[field] for field in ID_FIELDS if field in columns):
        cells[index] = re.sub(r"^(\d+)\.0$", r"\1", cells[index].strip())  # An id once read as a number
    values = defaultdict(str, {field: " ".join(cells[index].split()) for field, index in columns.items()})
    # Brightspace writes #00123, and spreadsheets '00123 or ="00123", to keep an id as text.
    ids = {field: re.sub(r"^[#']|^=\"|\"$", "", values[field]) for field in ID_FIELDS}
    if platform == "moodle":
        ids["id"] = re.sub(r"^\D+", "", ids["id"])
    name = f"{values['first']} {values['last']}".strip()
    name = name if values["first"] and values["last"] else values["name"] or name
    return Person(name, {field: value for field, value in ids.items() if value}, values["group"], cells)
