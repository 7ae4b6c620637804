"""Copying a course, to edit or to teach again."""

import uuid
from pathlib import Path

from autograder.course.folder import DEFAULT_COURSE, SETTINGS_FILE, Course, load_course
from autograder.course.wording import WORDING_FILE
from autograder.errors import UserError
from autograder.files import read_files, write_file, write_files

DATED_SETTINGS = ("due", "closes", "late_percent_per_day")
"""The dates of one term, and the penalty that is refused without them."""


def init_course(folder: Path | str, original: Course | None = None) -> Course:
    """Copy a course, by default our own, into a new folder: under an id of its own, and without dates."""
    folder = Path(folder)
    original = original or load_course(DEFAULT_COURSE)
    if _in_use(folder):
        raise UserError(f"{folder} is in use already: name a new or empty folder.")
    for part in ("source", "reference", "data"):
        files = read_files(original.root / part)
        # No handout of the original counts in the copy, which has another id.
        kept = {name: content for name, content in files.items() if Path(name).name != WORDING_FILE}
        write_files(folder / part, kept)
    path = folder / SETTINGS_FILE
    write_file(path, _for_a_new_term(path.read_text(encoding="utf-8-sig")).encode())
    return load_course(folder)


def _in_use(folder: Path) -> bool:
    if not folder.is_dir():
        return folder.exists()
    return any(not path.name.startswith(".") for path in folder.iterdir())


def _for_a_new_term(text: str) -> str:
    import tomlkit  # It keeps the owner's comments and layout. No other command needs it.

    settings = tomlkit.parse(text)
    settings["id"] = f"course-{uuid.uuid4().hex[:8]}"
    for assignment in settings.get("assignments", {}).values():
        for name in DATED_SETTINGS:
            assignment.pop(name, None)
    return tomlkit.dumps(settings)
