"""Whose work lies in a folder or a zip."""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePath

from autograder.course import Course
from autograder.errors import UserError
from autograder.files import digest
from autograder.intake.entries import (
    NOTEBOOK,
    Entry,
    Unreadable,
    by_first_name,
    file_entry,
    inside,
    list_folder,
    list_zip,
    open_zip,
    readable_name,
)
from autograder.intake.platforms import Groups, Upload, platform_uploads
from autograder.records import Origin

HANDOUT_FOLDERS = ("tests", "expect", "data")
STAFF_FILE = re.compile(r"readme(\..*)?|requirements\.txt|.*\.(csv|tsv|xlsx?)", re.I)


def find_uploads(paths: Iterable[Path], course: Course, skip: Iterable[Path] = ()) -> list[Upload]:
    """`skip` names files and folders not to read."""
    skipped = {str(path.resolve()) for path in skip}
    slugs = {slug.lower() for slug in course.exercises}
    uploads: list[Upload] = []
    for path in (path.resolve() for path in paths):
        if str(path) not in skipped:
            source, found = _uploads_at(path, slugs, skipped)
            uploads += (replace(upload, source=digest(bytes(source), upload.source)) for upload in found)
    return uploads


def _uploads_at(path: Path, slugs: Collection[str], skip: Collection[str]) -> tuple[Path, list[Upload]]:
    """With the class that they belong to: for one student's file, the folder that it lies in."""
    if path.is_dir():
        return path, _class_uploads(list(list_folder(path, skip)), path, slugs)
    entry = file_entry(path, (readable_name(path.name),))
    if entry.is_zip and path.is_file():
        with suppress(Unreadable):  # It is read again as one student's zip, which gives it a row.
            members = _unwrapped(list_zip(path))
            if platform_uploads(members)[0] or not _one_students(members, slugs):
                return path, _class_uploads(members, path, slugs)
    entries = [entry]
    if _stem(entry.name).lower() in slugs:
        beside = [file_entry(file, (readable_name(file.name),)) for file in path.parent.iterdir()]
        if _one_students(beside, slugs, named=True):
            entries += (file for file in beside if file.name.endswith(".py"))
        return path.parent, [_plain(path.parent, path.parent.name, entries)]
    return path.parent, platform_uploads(entries)[0] or [_plain(path, _stem(entry.name), entries)]


def _class_uploads(entries: list[Entry], place: Path, slugs: Collection[str]) -> list[Upload]:
    tops = by_first_name(entries)
    if "submitted" in tops and tops.keys() & {"source", "gradebook.db", "nbgrader_config.py"}:
        entries = inside(tops["submitted"])
    uploads, groups = platform_uploads(entries)
    for name in sorted(groups, key=len):  # A browser saves the next `hw.zip` as `hw (1).zip`.
        if download := _download_within(groups[name]):
            uploads += (replace(upload, source=name) for upload in download)
            del groups[name]
    return uploads + list(_plain_uploads(groups, place, slugs))


def _download_within(group: list[Entry]) -> list[Upload]:
    """A platform's download that lies in the folder, zipped or not, where a student was expected."""
    with suppress(Unreadable, UserError):
        zipped = len(group[0].path) == 1 and group[0].is_zip
        uploads, others = platform_uploads(_unwrapped(open_zip(group[0]) if zipped else inside(group)))
        # One student's `lab_1_23_final.ipynb` looks like Canvas too.
        people = {upload.person for upload in uploads}
        if len(people) > 1 or any(upload.origin.platform not in ("canvas", "nbgrader") for upload in uploads):
            return uploads + list(_plain_uploads(others, Path("/", group[0].path[0]), ()))
    return []


def _plain_uploads(groups: Groups, place: Path, slugs: Collection[str]) -> Iterator[Upload]:
    folder_name = place.stem if place.suffix.lower() == ".zip" else place.name
    everything = [entry for group in groups.values() for entry in group]
    if _one_students(everything, slugs, named=True) and any(len(e.path) == 1 for e in _work(everything)):
        # The folder is one student's own, and so are the files beside the notebooks.
        own = [name for name, group in groups.items() if not inside(group) or name in HANDOUT_FOLDERS]
        yield _plain(place, folder_name, [entry for name in own for entry in groups.pop(name)])
    owners = {_stem(entry.name): entry.name for entry in _work(everything) if len(entry.path) == 1}
    for name, group in groups.items():
        files, stem = inside(group), _stem(name)
        if files and name.lower() in slugs and not _one_students(files, slugs, named=True):
            # A class sorted by exercise
            yield from (replace(upload, source=name) for upload in _class_uploads(files, place, slugs))
        elif files:
            if name not in HANDOUT_FOLDERS or _work(files):
                yield _plain(place / name, name, files)
        elif stem.lower() in slugs:
            yield _plain(place, folder_name, group if _work(group) else [Entry((name,), group[0].shown)])
        elif _work(group):
            yield _plain(place / name, stem, group)
        elif not STAFF_FILE.fullmatch(name) and stem not in owners and (stem == name or stem not in groups):
            yield _plain(place / stem, stem, group)


def _plain(place: Path, name: str, entries: list[Entry]) -> Upload:
    name = readable_name(name)
    return Upload(str(place), name, Origin(name=name), entries)


def _one_students(entries: list[Entry], slugs: Collection[str], named: bool = False) -> bool:
    """Whether every notebook is named for an exercise or, unless `named`, there is just one."""
    work = [entry for entry in _work(entries) if not entry.escapes]
    if not named and (not work or (len(work) == 1 and len(work[0].path) == 1)):
        return True
    return all(_stem(part).lower() in slugs for entry in work for part in entry.path)


def _work(entries: list[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.is_notebook or entry.is_zip]


def _unwrapped(entries: list[Entry]) -> list[Entry]:
    """Without the one folder that zipping puts round everything, unless a platform named it."""
    while len(by_first_name(entries)) == 1 and inside(entries) and not platform_uploads(entries)[0]:
        entries = inside(entries)
    return entries


def _stem(name: str) -> str:
    return NOTEBOOK.sub("", name) if NOTEBOOK.search(name) else PurePath(name).stem
