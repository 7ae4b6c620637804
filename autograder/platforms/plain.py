"""No platform: a class folder, in which each entry is the student that it is named for, and any roster."""

import re
from collections.abc import Collection

from autograder.files import csv_file
from autograder.intake.entries import Entry, Listing, inside, listing
from autograder.intake.hand_ins import HANDOUT_FOLDERS
from autograder.platforms.interface import Grades, Platform, Upload
from autograder.platforms.roster import Column, Roster
from autograder.records import Origin

STAFF_FILE = re.compile(r"readme(\..*)?|requirements\.txt|.*\.(csv|tsv|xlsx?)", re.I)


class Plain(Platform):
    name = "roster"

    def write_grades(self, roster: Roster, column: Column, grades: Grades) -> bytes:
        """The whole list, with one more column."""
        rows = [[*person.cells, grades.get(person)] for person in roster.people]
        return csv_file([[*roster.table.header, column.header], *rows])


def plain_upload(name: str, entries: list[Entry]) -> Upload:
    return Upload(name, None, Origin(), entries)


def class_uploads(found: Listing, folder_name: str, slugs: Collection[str]) -> list[Upload]:
    """`slugs` are in lower case. A file that is named for an exercise is the folder's own."""
    uploads = []
    for name, group in found.items():
        entry = group[0]
        files = inside(group)
        if name.lower() in slugs and not all_named_for_exercises(files, slugs):
            uploads += class_uploads(listing(files), folder_name, slugs)  # A class sorted by exercise
        elif name.lower() in slugs or (entry.is_loose and entry.stem.lower() in slugs):
            uploads.append(plain_upload(folder_name, group))
        elif entry.is_loose:
            if is_work(entry) or not STAFF_FILE.fullmatch(name):
                uploads.append(plain_upload(entry.stem, group))
        elif name not in HANDOUT_FOLDERS or any(map(is_work, files)):
            uploads.append(plain_upload(name, files or group))
    return uploads


def all_named_for_exercises(entries: list[Entry], slugs: Collection[str]) -> bool:
    """Whether each notebook and zip, and each folder that it lies in, has a slug for its name."""
    for entry in filter(is_work, entries):
        names = [*entry.path[:-1], entry.stem]
        if not entry.escapes and not all(name.lower() in slugs for name in names):
            return False
    return True


def is_work(entry: Entry) -> bool:
    return entry.is_notebook or entry.is_zip
