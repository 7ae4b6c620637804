"""Reading a table of students as people really save it."""

import csv
import io
import json
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from zipfile import BadZipFile

from autograder.errors import UserError
from autograder.files import MB

HEADERS = {
    "name": "name student fullname studentname displayname",
    "first": "firstname first givenname forename",
    "last": "lastname last surname familyname",
    "id": "id identifier canvasuserid",
    "number": "studentid studentnumber sid sisuserid idnumber orgdefinedid",
    "username": "username user userid login loginid sisloginid netid",
    "email": "email emailaddress mail",
    "group": "group groupname team teamname",
    "time": "time handedin submitted submittedat submissiontime submissiondate timestamp datetime",
    "date": "date day",
}
MAX_TABLE_MB = 20
MOST_TITLE_ROWS = 20

Rows = list[list[str]]


@dataclass(frozen=True)
class Table:
    path: Path
    header: list[str]
    rows: Rows
    """Each as wide as the header."""
    columns: dict[str, int]
    """Where each field of `HEADERS` is, if it is there."""

    def find(self, title: str) -> int | None:
        for index, own in enumerate(self.header):
            if letters(own) == letters(title):
                return index
        return None

    def has(self, *titles: str) -> bool:
        return all(self.find(title) is not None for title in titles)

    def value(self, row: list[str], field: str) -> str | None:
        if field not in self.columns:
            return None
        return " ".join(row[self.columns[field]].split()) or None


def letters(text: str) -> str:
    """Letters and digits alone, without case or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def read_table(path: Path) -> Table:
    first, *rest = max(_readings(path), key=lambda rows: _header_rank(rows[0]), default=[[]])
    header = [cell.strip() for cell in first]
    rows = [_as_wide_as(header, row, path) for row in rest if row != first]
    return Table(path, header, rows, _columns(header))


def _readings(path: Path) -> list[Rows]:
    """Each way to read the file: by each separator, and from each row that may be the header."""
    readings = []
    for rows in _split(path):
        filled = [row for row in rows if any(map(str.strip, row))]
        readings += [filled[start:] for start in range(min(len(filled), MOST_TITLE_ROWS))]
    return readings


def _split(path: Path) -> list[Rows]:
    if not path.is_file():
        raise UserError(f"There is no file named {path}.")
    if path.stat().st_size > MAX_TABLE_MB * MB:
        raise UserError(f"{path} is over {MAX_TABLE_MB} MB, too large for a list of students.")
    data = path.read_bytes()
    try:
        if path.suffix.lower() == ".xlsx":
            return [_first_sheet(data)]
        text = data.decode(json.detect_encoding(data))  # Goes by the byte-order mark.
        lines = io.StringIO(text, newline="").readlines()
        return [list(csv.reader(lines, delimiter=mark, skipinitialspace=True)) for mark in ",;\t|"]
    except (ValueError, KeyError, csv.Error, BadZipFile):
        raise UserError(f"{path} is not a table in UTF-8: save it again as CSV UTF-8.") from None


def _first_sheet(data: bytes) -> Rows:
    import openpyxl

    sheet = openpyxl.load_workbook(io.BytesIO(data), data_only=True).worksheets[0]
    rows = []
    for row in sheet.values:
        rows.append(["" if cell is None else str(cell) for cell in row])
    return rows


def _as_wide_as(header: list[str], row: list[str], path: Path) -> list[str]:
    if any(map(str.strip, row[len(header) :])):
        raise UserError(f"{path}: the row of {row[0]!r} has more cells than the header. Quote its commas.")
    if len(row) < len(header) and "\n" in row[-1].strip():
        raise UserError(f"{path}: a quotation mark is never closed, at {row[-1][:30]!r}.")
    return row[: len(header)] + [""] * (len(header) - len(row))


def _header_rank(row: list[str]) -> tuple[int, int]:
    worded = [cell for cell in row if re.search(r"[^\W\d]", cell)]
    return len(_columns(row)), len(worded)


def _columns(header: list[str]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for index, title in enumerate(map(letters, header)):
        for field, titles in HEADERS.items():
            if title in titles.split():
                columns.setdefault(field, index)
    return columns
