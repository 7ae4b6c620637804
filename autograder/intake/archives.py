"""Listing zips within limits. Nothing is extracted."""

import io
import posixpath
import re
import stat
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from autograder.files import MB
from autograder.intake.entries import CLUTTER, MAX_DEPTH, Entry, Unreadable, check_size

MAX_UNPACKED_MB = 500
MAX_ARCHIVE_FILES = 5000
MAX_NESTING = 3
LONGEST_LINK = 4096
OUTSIDE = re.compile(r"^/|^[A-Za-z]:/|(^|/)\.\.(/|$)")
NAME_IS_UTF8 = 0x800
HAS_PASSWORD = 0x1


def list_zip(source: Path | bytes, prefix: str = "") -> list[Entry]:
    """The members of a zip of any size. `prefix` starts the name that each is shown by."""
    try:
        archive = zipfile.ZipFile(source if isinstance(source, Path) else io.BytesIO(source))
    except Exception:  # zipfile has no one exception for damage.
        raise Unreadable("broken-archive", "The zip is damaged or cut short: upload it again.") from None
    entries = (_entry(archive, member, prefix) for member in archive.infolist())
    return [entry for entry in entries if entry]


def open_zip(entry: Entry) -> list[Entry]:
    """The members of a student's zip."""
    data = entry.read()
    if not data:
        raise Unreadable("empty-file", "The zip is empty (0 bytes): upload it again.")
    # Counted in the raw bytes, because merely listing millions of members is slow.
    if data.count(b"PK\x01\x02") > MAX_ARCHIVE_FILES:
        raise _refused(f"holds over {MAX_ARCHIVE_FILES} files")
    return list_zip(data, f"{entry.shown}/")


def unpack(entry: Entry) -> list[Entry]:
    """Every file in a student's zip and in the zips inside it, which share one set of limits."""
    found: list[Entry] = []
    pending = [(entry, 1)]
    while pending:
        archive, depth = pending.pop()
        if depth > MAX_NESTING:
            raise _refused(f"has zips inside zips over {MAX_NESTING} deep")
        members = [member.at(*archive.path, *member.path) for member in open_zip(archive)]
        found += members
        check_members(found)
        pending += ((member, depth + 1) for member in members if member.is_zip)
    return [member for member in found if not member.is_zip]


def check_members(members: list[Entry]) -> None:
    """Refuse one student's share of a zip if it is past a limit."""
    if any(member.escapes for member in members):
        raise _refused(f"has a path or link that leaves its folder, or lies over {MAX_DEPTH} folders deep")
    if len(members) > MAX_ARCHIVE_FILES:
        raise _refused(f"holds over {MAX_ARCHIVE_FILES} files")
    if sum(member.size for member in members) > MAX_UNPACKED_MB * MB:
        raise _refused(f"unpacks to over {MAX_UNPACKED_MB} MB")


def _entry(archive: zipfile.ZipFile, member: zipfile.ZipInfo, prefix: str) -> Entry | None:
    """None for clutter, and for a link that stays inside."""
    name = _member_name(member)
    parts = name.split("/", MAX_DEPTH)
    too_deep = "/" in parts[-1]
    escapes = too_deep or bool(OUTSIDE.search(name))
    path = tuple(part for part in parts if part not in ("", ".", ".."))
    if not path:
        return None
    if not escapes and any(CLUTTER.fullmatch(part) for part in path):
        return None
    read = partial(_read_member, archive, member)
    if stat.S_ISLNK(member.external_attr >> 16) and not escapes:
        escapes = member.file_size > LONGEST_LINK or _link_escapes(path, read)
        if not escapes:
            return None
    shown = prefix + "/".join(path)
    return Entry(path, shown, read, member.file_size, is_folder=name.endswith("/"), escapes=escapes)


def _member_name(member: zipfile.ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & NAME_IS_UTF8:  # Only some tools set the flag, though nearly all write UTF-8.
        name = name.encode("cp437").decode(errors="replace")
    return name.replace("\\", "/")


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    check_size(member.file_size)
    # zipfile bounds its output for these two methods only, and only when given a size to read.
    bounded = member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    if member.flag_bits & HAS_PASSWORD or not bounded:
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
    resolved = posixpath.normpath(posixpath.join(*path[:-1], target))
    return resolved.split("/")[0] in ("", "..")


def _refused(reason: str) -> Unreadable:
    return Unreadable("archive-refused", f"The zip {reason}: hand in the notebook on its own.")
