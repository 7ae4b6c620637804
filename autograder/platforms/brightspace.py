"""Brightspace: files or folders with an id, a name and a time in the site's language."""

import re
from collections.abc import Sequence

from autograder.files import Files, csv_file
from autograder.intake.entries import Listing
from autograder.platforms.interface import Grades, Platform, Upload, matching_names, take_files
from autograder.platforms.roster import Column, Roster, id_columns, import_rows, titled_columns
from autograder.platforms.tables import Table
from autograder.platforms.times import read_time
from autograder.records import Origin

FILE_NAME = re.compile(
    r"(?P<id>\d+)-\d+ - (?:(?P<number>\S*\d\S*) - )?(?P<name>.+?) - "
    r"(?P<day>[^-]*\d{4}),? (?P<hour>\d\d?)[:_]?(?P<minute>\d\d)(?P<half>\s?[AaPp]\.?[Mm]\.?)?"
    r"(?: ?- (?P<file>.+))?"
)
GRADE_HEADER = re.compile(r"(?P<title>.+) Points Grade(?: <.*?MaxPoints:(?P<maximum>[\d.,]+).*>)?", re.I)
END_OF_LINE = "End-of-Line Indicator"
CONTENTS = "index.html"


class Brightspace(Platform):
    name = "brightspace"
    has_grade_import = True
    takes_feedback = True

    def read_download(self, found: Listing, folder_name: str) -> list[Upload]:
        uploads = []
        for match in matching_names(FILE_NAME, found):
            student = f"{match['name']}_{match['id']}"
            uploads.append(
                Upload(student, f"brightspace:{match['id']}", _origin(match), take_files(match, found))
            )
        if uploads:
            found.pop(CONTENTS, None)
        return uploads

    def exported(self, table: Table) -> bool:
        return table.has(END_OF_LINE) or table.has("OrgDefinedId")

    def grade_columns(self, roster: Roster) -> list[Column]:
        return titled_columns(roster, GRADE_HEADER)

    def write_grades(self, roster: Roster, column: Column, grades: Grades) -> bytes:
        kept = id_columns(roster, "number", "username")
        header, *rows = import_rows(roster, [*kept, column.index], column, grades)
        return csv_file([[*header, END_OF_LINE], *([*row, "#"] for row in rows)])

    def write_feedback(self, uploads: Sequence[Origin], pages: Files) -> Files:
        origin = uploads[0]
        match = FILE_NAME.fullmatch(origin.ids["upload"])
        if not match:
            return {}
        prefix = match.string.removesuffix(match["file"]) if match["file"] else f"{match.string}/"
        return {prefix + name: page for name, page in pages.items()}


def _origin(match: re.Match[str]) -> Origin:
    ids = {"upload": match.string}
    if match["number"]:
        ids["number"] = match["number"]
    written = f"{match['day']} {match['hour']}:{match['minute']}{match['half'] or ''}"
    time = read_time(written)
    unread = None if time else written
    return Origin(platform=Brightspace.name, name=match["name"], ids=ids, time=time, unread_time=unread)
