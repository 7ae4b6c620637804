"""nbgrader's `submitted/`: a folder for each student, and in that one for each assignment, with its time."""

import re
from datetime import UTC, datetime

from dateutil import tz

from autograder.intake.entries import Entry, Listing, inside, listing
from autograder.platforms.interface import Platform, Upload
from autograder.platforms.times import read_time
from autograder.records import Origin

SUBMITTED = "submitted"
BESIDE_SUBMITTED = {"source", "gradebook.db", "nbgrader_config.py"}
TIMESTAMP = "timestamp.txt"
NAMED_ZONE = re.compile(r"(?P<clock>.*) (?P<zone>[A-Z][a-z]+/[\w/+-]+|[A-Z]{3,5})")


class Nbgrader(Platform):
    name = "nbgrader"
    one_download_per_homework = False

    def read_download(self, found: Listing, folder_name: str) -> list[Upload]:
        if SUBMITTED in found and (len(found) == 1 or found.keys() & BESIDE_SUBMITTED):
            submitted = listing(inside(found[SUBMITTED]))
            found.clear()  # The rest of the course's folder is nobody's work.
            return _uploads(submitted)
        students = [name for name in found if not found[name][0].is_loose]
        timed = [name for name in students if _has_timestamp(found[name])]
        # One student's own timestamp.txt does not make a class nbgrader's.
        if timed and (timed == students or folder_name == SUBMITTED):
            return _uploads({name: found.pop(name) for name in students})
        return []


def _uploads(submitted: Listing) -> list[Upload]:
    uploads = []
    for student, own in submitted.items():
        for files in listing(inside(own) or own).values():
            uploads.append(_upload(student, files))
    return uploads


def _has_timestamp(entries: list[Entry]) -> bool:
    return any(entry.path[2:] == (TIMESTAMP,) for entry in entries)


def _upload(student: str, files: list[Entry]) -> Upload:
    origin = Origin(platform=Nbgrader.name, ids={"username": student})
    work = [entry for entry in files if entry.path[1:] != (TIMESTAMP,)]
    for entry in files:
        if entry not in work:
            written = entry.text()[:100].strip()
            time = _time(written)
            origin = origin.model_copy(update={"time": time, "unread_time": None if time else written})
    return Upload(student, f"nbgrader:{student}", origin, work or files)


def _time(written: str) -> datetime | None:
    named = NAMED_ZONE.fullmatch(written)
    time = read_time(named["clock"] if named else written)
    zone = tz.gettz(named["zone"]) if named else UTC
    if not time or not zone:
        return None
    return time.replace(tzinfo=time.tzinfo or zone).astimezone(UTC)
