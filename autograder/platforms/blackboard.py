"""Blackboard Original: a flat zip with usernames and times in its names, and a receipt for each attempt."""

import os.path
import re
from dataclasses import replace

from autograder.files import csv_file
from autograder.intake.entries import Listing
from autograder.platforms.interface import Grades, Platform, Upload, matching_names, take_files
from autograder.platforms.roster import Column, Roster, id_columns, import_rows, titled_columns
from autograder.platforms.tables import Table
from autograder.platforms.times import read_time
from autograder.records import Origin

FILE_NAME = re.compile(r"(?P<head>.+?_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))")
RECEIPT_NAME = re.compile(r": *(?P<name>.*) \((?P<username>.+)\)")
GRADE_HEADER = re.compile(
    r"(?P<title>.+?) ?\[[^]:]+: ?(?P<maximum>[\d.,]+)"
    r"(?: (?!Text|Letter|Percent|Complete)\w+)?\] ?\| ?(?P<id>\d+)",
    re.I,
)


class Blackboard(Platform):
    name = "blackboard"
    has_grade_import = True

    def read_download(self, found: Listing, folder_name: str) -> list[Upload]:
        matches = matching_names(FILE_NAME, found)
        receipts = _receipts(matches, found)
        title = os.path.commonprefix([match["head"] for match in matches]).rpartition("_")[0]
        uploads = []
        for match in matches:
            name, username = receipts.get(match["head"], (None, match["head"].removeprefix(f"{title}_")))
            written = "{}-{}-{} {}:{}:{}".format(*match["time"].split("-"))
            time = read_time(written)
            unread = None if time else written
            origin = Origin(
                platform=self.name, name=name, ids={"username": username}, time=time, unread_time=unread
            )
            files = take_files(match, found)
            if not match["file"]:  # A receipt shows that there was an attempt, and is no part of it.
                files = [replace(entry, is_folder=True) for entry in files]
            uploads.append(Upload(username, f"blackboard:{username}", origin, files))
        return uploads

    def exported(self, table: Table) -> bool:
        return table.has("Username") and any(re.search(r"\| ?\d+$", title) for title in table.header)

    def grade_columns(self, roster: Roster) -> list[Column]:
        return titled_columns(roster, GRADE_HEADER)

    def write_grades(self, roster: Roster, column: Column, grades: Grades) -> bytes:
        kept = id_columns(roster, "last", "first", "username", "number")
        return csv_file(import_rows(roster, [*kept, column.index], column, grades), quote_all=True)


def _receipts(matches: list[re.Match[str]], found: Listing) -> dict[str, tuple[str | None, str]]:
    """The name and username for each start of a file name. Titles and usernames may both hold `_`."""
    receipts: dict[str, tuple[str | None, str]] = {}
    for match in matches:
        if match["file"]:
            continue
        named = RECEIPT_NAME.search(found[match.string][0].text()[:500])
        if named and match["head"].endswith(f"_{named['username']}"):
            receipts[match["head"]] = named["name"], named["username"]
    return receipts
