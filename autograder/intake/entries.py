"""Listing folders and zips as one kind of thing. Nothing is extracted and no link is followed."""

import io
import os
import posixpath
import re
import stat
import zipfile
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from autograder.files import MB

MAX_FILE_MB = 200
MAX_UNPACKED_MB = 500
MAX_ARCHIVE_FILES = 5000
MAX_NESTING = 3
MAX_DEPTH = 50

NOTEBOOK = re.compile(r"\.ipynb(\.txt|\.json)?\Z", re.I)  # Browsers add the second ending.
CLUTTER = re.compile(
    r"\..*|~\$.*|__MACOSX|__pycache__|site-packages|thumbs\.db|desktop\.ini"
    r"|.*\.(part|partial|filepart|crdownload|tmp)",
    re.I | re.S,
)


class Unreadable(Exception):
    """Why a file cannot be graded, in a sentence for whoever handed it in."""

    def __init__(self, status: str, detail: str, exercise: str = "") -> None:
        self.status, self.detail, self.exercise = status, detail, exercise


@dataclass(frozen=True)
class Entry:
    """A file, or with an empty name a folder, that is read only when asked."""

    path: tuple[str, ...]
    """Relative to whatever is being looked at: the class, then one student's work."""
    shown: str
    read: Callable[[], bytes] = bytes
    size: int = 0
    escapes: bool = False
    """An archive member whose path or link leaves its folder, or is too deep to follow."""

    @property
    def name(self) -> str:
        return self.path[-1]

    @property
    def is_notebook(self) -> bool:
        return bool(NOTEBOOK.search(self.name))

    @property
    def is_zip(self) -> bool:
        return self.name.lower().endswith(".zip")

    def at(self, *path: str) -> "Entry":
        return Entry(path, self.shown, self.read, self.size, self.escapes)


def by_first_name(entries: Iterable[Entry]) -> dict[str, list[Entry]]:
    groups: dict[str, list[Entry]] = {}
    for entry in entries:
        if entry.path[0]:
            groups.setdefault(entry.path[0], []).append(entry)
    return dict(sorted(groups.items()))


def inside(entries: Iterable[Entry]) -> list[Entry]:
    return [entry.at(*entry.path[1:]) for entry in entries if len(entry.path) > 1]


def readable_name(name: str) -> str:
    return name.encode(errors="surrogateescape").decode(errors="replace")


def file_entry(location: str | Path, path: tuple[str, ...]) -> Entry:
    return Entry(path, "/".join(path), partial(_read_file, location))


def list_folder(root: Path, skip: Collection[str]) -> Iterator[Entry]:
    pending: list[tuple[str, tuple[str, ...]]] = [(str(root), ())]
    while pending:
        folder, path = pending.pop()
        try:
            children = list(os.scandir(folder))
        except OSError:
            if not path:
                raise
            yield Entry((*path, ""), "/".join(path), partial(_read_file, folder))
            continue
        children = [child for child in children if not CLUTTER.fullmatch(child.name)]
        if not children:
            yield Entry((*path, ""), "/".join(path))
        for child in children:
            if child.path in skip:
                continue
            child_path = (*path, readable_name(child.name))
            if child.is_dir(follow_symlinks=False):
                pending.append((child.path, child_path))
            else:
                yield file_entry(child.path, child_path)


def list_zip(source: Path | bytes, shown: str = "") -> list[Entry]:
    try:
        archive = zipfile.ZipFile(source if isinstance(source, Path) else io.BytesIO(source))
    except Exception:  # zipfile has no one exception for damage.
        raise Unreadable("broken-archive", "The zip is damaged or cut short: upload it again.") from None
    entries = []
    for member in archive.infolist():
        # Only some tools flag their names as UTF-8, though nearly all write it.
        name = member.filename if member.flag_bits & 0x800 else member.filename.encode("cp437")
        name = (name if isinstance(name, str) else name.decode(errors="replace")).replace("\\", "/")
        *folders, last = name.split("/", MAX_DEPTH)
        path = (*(part for part in folders if part not in ("", ".", "..")), last)
        read = partial(_read_member, archive, member)
        escapes = "/" in last or bool(re.search(r"^/|^[A-Za-z]:/|(^|/)\.\.(/|$)", name))
        if not escapes and any(CLUTTER.fullmatch(part) for part in path):
            continue
        if stat.S_ISLNK(member.external_attr >> 16):
            escapes = escapes or member.file_size > 4096 or _link_escapes(path, read)
            if not escapes:
                continue
        entries.append(Entry(path, shown + "/".join(path), read, member.file_size, escapes))
    return entries


def open_zip(entry: Entry) -> list[Entry]:
    data = entry.read()
    if not data:
        raise Unreadable("empty-file", "The zip is empty (0 bytes): upload it again.")
    # Counted in the raw bytes, because merely listing millions of members is slow.
    if data.count(b"PK\x01\x02") > MAX_ARCHIVE_FILES:
        raise _refused(f"holds over {MAX_ARCHIVE_FILES} files")
    return list_zip(data, f"{entry.shown}/")


def unpack(entry: Entry) -> list[Entry]:
    """Every file in a student's zip and in the zips inside it, which share one set of limits."""
    files: list[Entry] = []
    pending, count, size = [(entry, 1)], 0, 0
    while pending:
        archive, depth = pending.pop()
        if depth > MAX_NESTING:
            raise _refused(f"has zips inside zips over {MAX_NESTING} deep")
        members = [member.at(*archive.path, *member.path) for member in open_zip(archive)]
        count, size = count + len(members), size + sum(member.size for member in members)
        check_members(members, count, size)
        files += (member for member in members if not member.is_zip)
        pending += ((member, depth + 1) for member in members if member.is_zip)
    return files


def check_members(members: list[Entry], count: int, size: int) -> None:
    if any(member.escapes for member in members):
        raise _refused(f"has a path or link that leaves its folder, or lies over {MAX_DEPTH} folders deep")
    if count > MAX_ARCHIVE_FILES:
        raise _refused(f"holds over {MAX_ARCHIVE_FILES} files")
    if size > MAX_UNPACKED_MB * MB:
        raise _refused(f"unpacks to over {MAX_UNPACKED_MB} MB")


def _refused(reason: str) -> Unreadable:
    return Unreadable("archive-refused", f"The zip {reason}: hand in the notebook on its own.")


def _check_size(size: int) -> None:
    if size > MAX_FILE_MB * MB:
        raise Unreadable("too-large", f"The file is over {MAX_FILE_MB} MB: clear its outputs and save it.")


def _read_file(location: str | Path) -> bytes:
    try:
        if not stat.S_ISLNK(os.lstat(location).st_mode):
            # The flags hold even if the file is swapped for a link or a pipe at this moment.
            with open(location, "rb", opener=_open_plainly) as file:
                status = os.fstat(file.fileno())
                if stat.S_ISREG(status.st_mode):
                    _check_size(status.st_size)
                    return file.read(status.st_size)
        reason = "it is a link or a special file"
    except OSError as error:
        reason = str(error.strerror).lower()
    raise Unreadable("unreadable-file", f"This could not be read ({reason}): hand in the notebook itself.")


def _open_plainly(location: str, flags: int) -> int:
    return os.open(location, flags | os.O_NOFOLLOW | os.O_NONBLOCK)


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    _check_size(member.file_size)
    # zipfile bounds its output for these two methods only, and only when given a size to read.
    if member.flag_bits & 1 or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise _refused("has a password or an unusual compression")
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)
    except Exception:
        raise Unreadable("broken-archive", "This file is damaged inside its zip: upload it again.") from None


def _link_escapes(path: tuple[str, ...], read: Callable[[], bytes]) -> bool:
    try:
        target = read().decode(errors="replace")
    except Unreadable:
        return True
    return posixpath.normpath(posixpath.join(*path[:-1], target)).split("/")[0] in ("", "..")
