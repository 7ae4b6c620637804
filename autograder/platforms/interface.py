"""What a platform's module provides. A platform that lacks a part leaves that method as it is here."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from autograder.files import Files
from autograder.intake.entries import Entry, Listing, inside
from autograder.platforms.roster import Column, Person, Roster, make_roster, people_in
from autograder.platforms.tables import Table
from autograder.records import Origin

Grades = Mapping[Person, str]
"""The cell to write for each person who gets one."""


@dataclass(frozen=True)
class Upload:
    """Files that one person handed in together."""

    student: str
    """Their key in the gradebook, unless their account has one already."""
    account: str | None
    """The platform's id for them. None where a plain name is all that there is."""
    origin: Origin
    entries: list[Entry]


class Platform:
    name: str
    has_grade_import = False
    takes_feedback = False
    download_ids_are_the_rosters = False
    """Whether the id in a download's file names is the one in the roster's id column."""
    ids_last_all_term = True
    one_download_per_homework = True
    excused_mark: str | None = None
    """What the import takes for an excused student, if anything."""
    advice: str | None = None
    """For whoever uploads the exported files."""

    def read_download(self, found: Listing, folder_name: str) -> list[Upload]:
        """The uploads that this platform named. Their names are taken out of `found`."""
        return []

    def exported(self, table: Table) -> bool:
        """Whether the table is this platform's gradebook export."""
        return False

    def read_roster(self, table: Table) -> Roster:
        return make_roster(table, self.name, people_in(table))

    def is_same_person(self, origin: Origin, person: Person) -> bool:
        """Whether an upload is that of the person in the roster who has its id."""
        return True

    def may_be_group(self, origin: Origin, name: str) -> bool:
        """Whether an upload under the id of the person with this name may be a whole group's."""
        return False

    def grade_columns(self, roster: Roster) -> list[Column]:
        """The columns of its export that take points."""
        return []

    def write_grades(self, roster: Roster, column: Column, grades: Grades) -> bytes:
        """The file to import. It has only these people: a platform takes an empty cell as an erasure."""
        raise NotImplementedError

    def write_feedback(self, uploads: Sequence[Origin], pages: Files) -> Files:
        """One student's pages as the feedback zip must hold them, given the files of their latest hand-in."""
        raise NotImplementedError


def matching_names(pattern: re.Pattern[str], found: Listing) -> list[re.Match[str]]:
    matches = (pattern.fullmatch(name) for name in found)
    return [match for match in matches if match]


def take_files(match: re.Match[str], found: Listing) -> list[Entry]:
    """A folder's content, or a file under the name that the student gave it, which is the group `file`."""
    group = found.pop(match.string)
    return inside(group) or [entry.at(match["file"] or match.string) for entry in group]
