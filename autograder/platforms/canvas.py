"""Canvas: a flat zip with ids in its file names, a flag for lateness, and no times."""

import re
from collections.abc import Sequence
from dataclasses import replace

from autograder.files import Files, csv_file
from autograder.intake.entries import Listing
from autograder.platforms.feedback_files import KINDS, as_text
from autograder.platforms.interface import Grades, Platform, Upload, matching_names, take_files
from autograder.platforms.matching import name_forms
from autograder.platforms.roster import (
    Column,
    Roster,
    import_rows,
    make_roster,
    people_in,
    read_points,
    titled_columns,
)
from autograder.platforms.tables import Table, letters
from autograder.records import Origin

# Canvas keeps combining marks in a name, which `\w` does not match.
NAME_LETTER = r"[a-z0-9_\x80-\U0010ffff]"
FILE_NAME = re.compile(
    rf"(?:(?P<name>(?!\d+_|late_)(?:(?!_\d+_){NAME_LETTER})*?)_)??(?P<late>(?:LATE|late)_)?"
    r"(?!20\d\d_\d\d?_|(?<!_)20\d{6}_)"  # A date is not a pair of ids.
    r"(?:anon_(?P<anonymous>[A-Za-z0-9]{5})|(?P<id>[1-9]\d*))_"
    r"(?:(?P<serial>[1-9]\d{1,19})_(?P<file>.+)|(?:text|link)\.html)"
)
# What Canvas adds to a file name that it has seen before, which would break `import helpers`.
MODULE_SUFFIX = re.compile(r"-(\d+|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=\.py$)")
GRADE_HEADER = re.compile(r"(?P<title>.+) \((?P<id>\d+)\)")
TEST_STUDENT = "studenttest"


class Canvas(Platform):
    name = "canvas"
    has_grade_import = True
    takes_feedback = True
    download_ids_are_the_rosters = True
    excused_mark = "EX"

    def read_download(self, found: Listing, folder_name: str) -> list[Upload]:
        matches = [match for match in matching_names(FILE_NAME, found) if found[match.string][0].is_loose]
        if not _could_be_ids(matches):
            return []
        return [_upload(match, found) for match in matches]

    def exported(self, table: Table) -> bool:
        return table.has("ID", "Section") and (table.has("Student") or table.has("SIS Login ID"))

    def read_roster(self, table: Table) -> Roster:
        # The rows of maxima and of posting policies have no id.
        people = [person for person in people_in(table) if person.ids]
        students = [person for person in people if letters(person.name or "") != TEST_STUDENT]
        return make_roster(table, self.name, students)

    def may_be_group(self, origin: Origin, name: str) -> bool:
        # A group's upload has the group's name, and the id of one member.
        return bool(origin.name) and not name_forms(origin.name) & name_forms(name)

    def grade_columns(self, roster: Roster) -> list[Column]:
        maxima = _maxima(roster.table)
        columns = []
        for column in titled_columns(roster, GRADE_HEADER):
            if "read" not in maxima[column.index]:  # Totals are "(read only)".
                columns.append(replace(column, maximum=read_points(maxima[column.index])))
        return columns

    def write_grades(self, roster: Roster, column: Column, grades: Grades) -> bytes:
        # Canvas reads these by position and exact title, and an SIS id only with a login after it.
        titles = ["ID", "SIS User ID", "SIS Login ID", "Section"]
        if not roster.table.has(*titles):
            titles = ["ID", "Section"]
        kept = [index for index in map(roster.table.find, titles) if index is not None]
        _, *rows = import_rows(roster, [*kept, column.index], column, grades)
        names = [person.name for person in roster.people if person in grades]
        named_rows = [[name, *row] for name, row in zip(names, rows)]
        return csv_file([["Student", *titles, column.header], *named_rows])

    def write_feedback(self, uploads: Sequence[Origin], pages: Files) -> Files:
        matches = (FILE_NAME.fullmatch(each.ids["upload"]) for each in uploads if "upload" in each.ids)
        attachments = [match for match in matches if match]
        # Canvas shows the file under the name of the student's upload, so it must open as that kind.
        for ending, write in KINDS.items():
            for match in attachments:
                if match["file"].lower().endswith(ending):
                    return {_feedback_name(match, ending): write(pages)}
        return {_feedback_name(match, ".txt"): as_text(pages) for match in attachments[:1]}


def _feedback_name(attachment: re.Match[str], ending: str) -> str:
    return f"{attachment.string.removesuffix(attachment['file'])}feedback{ending}"


def _user(match: re.Match[str]) -> str:
    return match["id"] or f"anon_{match['anonymous']}"


def _could_be_ids(matches: list[re.Match[str]]) -> bool:
    """A user has one name, and an attachment one user: `hw_1_2027_a` and `hw_2_2027_b` are plain files."""
    people = {(_user(match), match["name"]) for match in matches}
    users = {user for user, _ in people}
    if len(users) < len(people):
        return False
    owners: dict[tuple[str, str], str] = {}
    for match in matches:
        owner = owners.setdefault((match["name"], match["serial"]), _user(match))
        if match["serial"] and owner != _user(match):
            return False
    return True


def _upload(match: re.Match[str], found: Listing) -> Upload:
    user = _user(match)
    name = match["name"] or None
    origin = Origin(platform=Canvas.name, name=name, ids={"id": user}, late=bool(match["late"]))
    if match["file"]:
        attachment = {"ids": {"id": user, "upload": match.string}, "serial": int(match["serial"])}
        origin = origin.model_copy(update=attachment)
    files = [entry.at(MODULE_SUFFIX.sub("", entry.name)) for entry in take_files(match, found)]
    return Upload(f"{name}_{user}" if name else user, f"canvas:{user}", origin, files)


def _maxima(table: Table) -> list[str]:
    for row in table.rows:
        if not table.value(row, "id") and re.search(r"\d", "".join(row)):
            return row
    return [""] * len(table.header)
