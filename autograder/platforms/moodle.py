"""Moodle: a zip with a number for each participant or team, and a worksheet that has the times."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from autograder.errors import UserError
from autograder.files import Files, csv_file, under
from autograder.intake.entries import Listing
from autograder.platforms.interface import Grades, Platform, Upload, matching_names, take_files
from autograder.platforms.moodle_worksheet import NEVER, Layout, layout_of
from autograder.platforms.roster import (
    Column,
    Person,
    Roster,
    import_rows,
    make_roster,
    people_in,
    read_points,
)
from autograder.platforms.tables import Table, letters
from autograder.platforms.times import read_time
from autograder.records import Origin

FILE_NAME = re.compile(r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?")
# "Draft (not submitted)" has its brackets in the language packs too, and no other status has any.
DRAFT = re.compile(r"[(（]")
LATE = re.compile(r"\blate\b", re.I)


class Moodle(Platform):
    name = "moodle"
    has_grade_import = True
    takes_feedback = True
    download_ids_are_the_rosters = True
    ids_last_all_term = False  # Each assignment numbers its participants afresh.
    advice = (
        "Upload the grades before the feedback zip: after it, Moodle takes the worksheet to be "
        "out of date and skips it."
    )

    def read_download(self, found: Listing, folder_name: str) -> list[Upload]:
        uploads = []
        for match in matching_names(FILE_NAME, found):
            ids = {"id": match["id"]} if match["id"] else {}
            origin = Origin(platform=self.name, name=match["name"], ids=ids)
            # The number alone is nobody's: a team's may be a participant's too.
            student = "_".join([match["name"], *ids.values()])
            uploads.append(Upload(student, f"moodle:{student}", origin, take_files(match, found)))
        return uploads

    def exported(self, table: Table) -> bool:
        return layout_of(table) is not None

    def read_roster(self, table: Table) -> Roster:
        layout = _layout(table)
        table = replace(table, columns=table.columns | layout.fields)
        people = [_participant(person, layout) for person in people_in(table)]
        return make_roster(table, self.name, people)

    def is_same_person(self, origin: Origin, person: Person) -> bool:
        # A team's number may be a participant's too. Sites add to a name, and so do older team downloads.
        return not person.name or letters(person.name) in letters(origin.name or "")

    def grade_columns(self, roster: Roster) -> list[Column]:
        layout = _layout(roster.table)
        if layout.grade is None:
            return []
        maximum = "" if layout.maximum is None else roster.people[0].cells[layout.maximum]
        if layout.is_scale:
            words = ", ".join(maximum.splitlines())
            raise UserError(
                f"{roster.table.path} grades by a scale ({words}), and Moodle would skip every number: "
                "set the assignment's grade type to Point, then download the worksheet again."
            )
        header = roster.table.header[layout.grade]
        return [Column(layout.grade, header, header, read_points(maximum))]

    def write_grades(self, roster: Roster, column: Column, grades: Grades) -> bytes:
        # Moodle needs these three. It would store any comment that is sent back, without its formatting.
        layout = _layout(roster.table)
        kept = [layout.identifier, column.index, layout.graded_at]
        return csv_file(import_rows(roster, kept, column, grades))

    def write_feedback(self, uploads: Sequence[Origin], pages: Files) -> Files:
        origin = uploads[0]
        if not origin.name or "id" not in origin.ids:
            return {}
        return under(f"{origin.name.replace('_', ' ')}_{origin.ids['id']}_assignsubmission_file_", pages)


def _layout(table: Table) -> Layout:
    layout = layout_of(table)
    assert layout, "Only a worksheet is given to Moodle."
    return layout


def _participant(person: Person, layout: Layout) -> Person:
    def cell(index: int | None) -> str:
        return "" if index is None else person.cells[index].strip()

    number = re.sub(r"^\D+", "", cell(layout.identifier))
    hand_in = _hand_in(cell(layout.status), cell(layout.submitted_at))
    return replace(
        person,
        ids=person.ids | {"id": number},
        team=cell(layout.team) or None,
        hand_in=hand_in,
        extension=_extension(cell(layout.status)),
    )


def _extension(status: str) -> datetime | None:
    """From a part such as "Extension granted until: 20 March 2027, 11:59 PM". No other has a date."""
    for part in status.split(" - ")[1:]:
        if time := read_time(re.split(r":\s|：", part)[-1]):
            return time
    return None


def _hand_in(status: str, submitted_at: str) -> Origin:
    state = status.partition(" - ")[0]
    draft = bool(DRAFT.search(state))
    if time := read_time(submitted_at):
        return Origin(time=time, draft=draft)
    unread = submitted_at or None
    # Without a time, it has nothing from them: whatever was downloaded came after this worksheet.
    if submitted_at == NEVER and state.casefold().startswith("submitted"):
        unread = None
    return Origin(unread_time=unread, late=bool(LATE.search(status)) or None, draft=draft)
