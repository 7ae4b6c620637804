"""Whose work lies at each path that is given. Names inside a student's own folder or zip are never asked."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from autograder.course import Course
from autograder.errors import UserError
from autograder.intake.archives import list_zip
from autograder.intake.entries import (
    Entry,
    Listing,
    Unreadable,
    file_entry,
    inside,
    list_folder,
    listing,
    readable_name,
)
from autograder.platforms.interface import Upload
from autograder.platforms.known import PLATFORMS
from autograder.platforms.plain import (
    STAFF_FILE,
    all_named_for_exercises,
    class_uploads,
    is_work,
    plain_upload,
)


@dataclass(frozen=True)
class Download:
    place: Path
    """The folder or zip that the students' entries lie in."""
    uploads: list[Upload]

    @property
    def source(self) -> str:
        return readable_name(str(self.place))


def find_uploads(paths: Iterable[Path], course: Course, skip: Iterable[Path] = ()) -> list[Download]:
    """In the order given. Paths in one folder are one download. `skip` names what not to read."""
    skipped = {str(path.resolve()) for path in skip}
    slugs = {slug.lower() for slug in course.exercises}
    by_place: dict[Path, list[Upload]] = {}
    for path in dict.fromkeys(path.resolve() for path in paths):
        if str(path) in skipped:
            continue
        downloads = _in_folder(path, slugs, skipped) if path.is_dir() else [_in_file(path, slugs)]
        for download in downloads:
            by_place.setdefault(download.place, []).extend(download.uploads)
    return [Download(place, uploads) for place, uploads in by_place.items()]


def uploads_in_folder(folder: Path, course: Course, skip: Collection[str]) -> list[Download]:
    """The same for one folder. It and the paths in `skip` must be resolved already."""
    return _in_folder(folder, {slug.lower() for slug in course.exercises}, skip)


def _in_folder(folder: Path, slugs: Collection[str], skip: Collection[str]) -> list[Download]:
    entries = list(list_folder(folder, skip))
    name = readable_name(folder.name)
    if _is_one_students_own(entries, slugs):
        return [Download(folder.parent, [plain_upload(name, entries)])]
    return _zipped_downloads(folder, entries) or [Download(folder, _class(entries, name, slugs))]


def _in_file(path: Path, slugs: Collection[str]) -> Download:
    entry = file_entry(path)
    if entry.is_zip and path.is_file():
        with suppress(Unreadable):  # It is read again as one student's zip, which gives it a row.
            members, name = _unwrapped(list_zip(path), entry.stem)
            if _platform_uploads(members, name) or not _holds_one_student(members, slugs):
                return Download(path, _class(members, name, slugs))
    if entry.stem.lower() in slugs:
        beside = [file_entry(file) for file in path.parent.iterdir()]
        modules = [file for file in beside if file.name.endswith(".py")]
        own = [entry, *modules] if all_named_for_exercises(beside, slugs) else [entry]
        return Download(path.parent.parent, [plain_upload(readable_name(path.parent.name), own)])
    uploads = _platform_uploads([entry], path.parent.name)
    return Download(path.parent, uploads or [plain_upload(entry.stem, [entry])])


def _class(entries: list[Entry], name: str, slugs: Collection[str]) -> list[Upload]:
    uploads, left = _read_download(entries, name)
    return uploads + class_uploads(left, name, slugs)


def _platform_uploads(entries: list[Entry], folder_name: str) -> list[Upload]:
    return _read_download(entries, folder_name)[0]


def _read_download(entries: list[Entry], folder_name: str) -> tuple[list[Upload], Listing]:
    """The uploads, and what is left, by the platform that leaves least.

    A student names the end of their own file, and can make it look like another platform's.
    """
    found = listing(entries)
    readings = []
    for platform in PLATFORMS:
        left = found.copy()
        if uploads := platform.read_download(left, folder_name):
            readings.append((uploads, left))
    return min(readings, key=lambda reading: len(reading[1]), default=([], found))


def _zipped_downloads(folder: Path, entries: list[Entry]) -> list[Download]:
    """A folder that holds nothing but platforms' zips of a class stands for those zips."""
    files = [entry for entry in entries if not STAFF_FILE.fullmatch(entry.path[0])]
    if not all(entry.is_loose and entry.is_zip for entry in files):
        return []
    downloads = []
    # A browser saves the next `hw.zip` as `hw (1).zip`.
    for entry in sorted(files, key=lambda entry: (len(entry.name), entry.name)):
        path = folder / entry.name
        if path.is_symlink() or not path.is_file():
            return []
        try:
            members, name = _unwrapped(list_zip(path), entry.stem)
            uploads, left = _read_download(members, name)
        except (Unreadable, UserError):
            return []
        if left or not uploads:
            return []
        downloads.append(Download(path, uploads))
    return downloads if any(map(_has_several_students, downloads)) else []


def _has_several_students(download: Download) -> bool:
    return len({upload.student for upload in download.uploads}) > 1


def _is_one_students_own(entries: list[Entry], slugs: Collection[str]) -> bool:
    """A folder whose notebooks are all named for exercises, and whose other folders are the handout's."""
    if not any(is_work(entry) and entry.is_loose for entry in entries):
        return False
    return all_named_for_exercises(entries, slugs)


def _holds_one_student(members: list[Entry], slugs: Collection[str]) -> bool:
    work = [entry for entry in members if is_work(entry) and not entry.escapes]
    if len(work) == 1 and work[0].is_loose:
        return True
    return all_named_for_exercises(members, slugs)


def _unwrapped(entries: list[Entry], name: str) -> tuple[list[Entry], str]:
    """Without the one folder that zipping puts round everything, unless a platform named it; and its name."""
    while len(listing(entries)) == 1 and inside(entries) and not _platform_uploads(entries, name):
        name = entries[0].path[0]
        entries = inside(entries)
    return entries, name
