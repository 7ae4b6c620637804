"""Gradescope's export: a folder for each submission, and one file that says whose each is."""

import re
from typing import Any

from autograder.errors import UserError
from autograder.intake.entries import MAX_DEPTH, Entry, Listing, inside, listing
from autograder.platforms.interface import Platform, Upload
from autograder.platforms.times import read_time
from autograder.records import Origin

EXPORT_FOLDER = re.compile(r"assignment_\d+_export")
METADATA = "submission_metadata.yml"


class Gradescope(Platform):
    name = "gradescope"

    def read_download(self, found: Listing, folder_name: str) -> list[Upload]:
        names = list(found)
        if len(names) == 1 and EXPORT_FOLDER.fullmatch(names[0]):
            export = found.pop(names[0])
            found.update(listing(inside(export)))
        if METADATA not in found:
            return []
        import yaml

        metadata = found.pop(METADATA)[0]
        uploads = []
        try:
            for folder, record in _load(metadata.text()).items():
                uploads += _uploads(folder, record, found)
        except (yaml.YAMLError, AttributeError, TypeError, ValueError):
            raise UserError(f"{metadata.shown} is not as Gradescope writes it: export it again.") from None
        return uploads


def _load(text: str) -> Any:
    import yaml

    # The base loader keeps every value as text, so that the id 00123 stays 00123.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    depth = 0
    for event in yaml.parse(text, loader):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_DEPTH:
            raise ValueError("Loading it would overflow the C stack.")
    return yaml.load(text, loader)


def _uploads(folder: str, record: dict[str, Any], found: Listing) -> list[Upload]:
    """One for each member of the group."""
    submitters = record.get(":submitters")
    if not submitters:
        return []
    files = inside(found.pop(folder, [])) or [Entry((folder,), folder, is_folder=True)]
    written = record.get(":created_at", "")
    time = read_time(written)
    unread = written if written and not time else None
    uploads = []
    for submitter in submitters:
        given = {"email": submitter.get(":email"), "number": submitter.get(":sid")}
        ids = {kind: value for kind, value in given.items() if value}
        name = submitter.get(":name") or None
        origin = Origin(platform=Gradescope.name, name=name, ids=ids, time=time, unread_time=unread)
        student = ids.get("email", "").lower() or ids.get("number") or f"{name}_{folder}"
        uploads.append(Upload(student, f"gradescope:{student}", origin, files))
    return uploads
