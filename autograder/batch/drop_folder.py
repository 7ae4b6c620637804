"""Noticing what has changed in a folder, and finding only that much of its uploads."""

import os
from contextlib import suppress
from pathlib import Path

from autograder.course import Course
from autograder.intake.entries import CLUTTER, MAX_DEPTH, file_entry
from autograder.platforms.downloads import Download, uploads_in_folder

Look = dict[str, tuple[int, int]]
"""The size and change time of each file, by its whole path. These times never decide lateness."""


def look_at(root: Path, skip: Path | None = None) -> Look:
    """Anything may be renamed or removed meanwhile. A folder that cannot be entered stands for its files."""
    states = {}
    skipped = str(skip)
    pending = [(str(root), 0)]
    while pending:
        folder, depth = pending.pop()
        children = _children(folder) if depth <= MAX_DEPTH else None
        if children is None and depth:
            states[folder] = (0, 0)
        for child in children or ():
            with suppress(OSError):
                if not child.is_dir(follow_symlinks=False):
                    status = child.stat(follow_symlinks=False)
                    states[child.path] = status.st_size, status.st_ctime_ns
                elif child.path != skipped:
                    pending.append((child.path, depth + 1))
    return states


def _children(folder: str) -> list[os.DirEntry[str]] | None:
    try:
        return [child for child in os.scandir(folder) if not CLUTTER.fullmatch(child.name)]
    except OSError:
        return None


class DropFolder:
    def __init__(self, path: Path, out: Path) -> None:
        self.path = path.resolve()
        self._out = out.resolve()
        self._seen = look_at(self.path, self._out)
        self._settled: Look = {}
        """What two looks in a row found unchanged."""
        self._read: Look | None = None
        self._is_plain_class = False

    def look(self) -> bool:
        """Whether the files that have stopped changing are others than at the last look."""
        before = self._settled
        now = look_at(self.path, self._out)
        self._settled = dict(now.items() & self._seen.items())
        self._seen = now
        return self._settled != before

    @property
    def is_read(self) -> bool:
        return self._read == self._settled

    def unread(self, course: Course) -> list[Download]:
        """In a plain class, the students whose files have changed. A platform's download is read whole."""
        skip = {str(self._out), *(self._seen.keys() - self._settled.keys())}
        names = [name for name in os.listdir(self.path) if not CLUTTER.fullmatch(name)]  # noqa: PTH208
        owners = {name: self._owners(name) for name in names}
        slugs = {slug.casefold() for slug in course.exercises}
        by_student = all(slugs.isdisjoint(each) for each in owners.values())
        if by_student and self._is_plain_class:
            changed = self._changed_owners()
            others = {f"{self.path}{os.sep}{name}" for name in names if changed.isdisjoint(owners[name])}
            downloads = uploads_in_folder(self.path, course, skip | others)
            if self._are_plain(downloads):
                return downloads
        downloads = uploads_in_folder(self.path, course, skip)
        self._is_plain_class = by_student and self._are_plain(downloads)
        return downloads

    def note_read(self) -> None:
        self._read = self._settled

    def _changed_owners(self) -> set[str]:
        paths = {path for path, _ in self._settled.items() ^ (self._read or {}).items()}
        owners = set()
        for path in paths:
            owners |= self._owners(Path(path).relative_to(self.path).parts[0])
        return owners

    def _owners(self, name: str) -> set[str]:
        """Whose it is if it is a folder, and if it is a file: `Ana/` and `ana.zip` are read together."""
        entry = file_entry(Path(name))
        return {entry.name.casefold(), entry.stem.casefold()}

    def _are_plain(self, downloads: list[Download]) -> bool:
        for download in downloads:
            if download.place != self.path or any(upload.account for upload in download.uploads):
                return False
        return True
