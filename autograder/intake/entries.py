"""Files on disk and in zips as one kind of thing, which is read only when asked. No link is followed."""

import os
import re
import stat
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePath

from autograder.files import MB
from autograder.records import Refusal

MAX_FILE_MB = 200
MAX_DEPTH = 50
"""Of folders within folders, on disk or in a zip."""
NOTEBOOK = re.compile(r"\.ipynb(\.txt|\.json)?\Z", re.I)  # Browsers add the second ending.
CLUTTER = re.compile(
    r"\..*|~\$.*|__MACOSX|__pycache__|site-packages|thumbs\.db|desktop\.ini"
    r"|.*\.(part|partial|filepart|crdownload|tmp)",
    re.I | re.S,
)


class Unreadable(Exception):
    """A file cannot be graded. `exercise` is the one that it was meant to be, if it says so."""

    def __init__(self, status: str, detail: str, exercise: str | None = None) -> None:
        self.refusal = Refusal(status=status, detail=detail)
        self.exercise = exercise


@dataclass(frozen=True)
class Entry:
    path: tuple[str, ...]
    """Relative to whatever is being looked at: the class, then one student's work."""
    shown: str
    read: Callable[[], bytes] = bytes
    size: int = 0
    is_folder: bool = False
    """Only a folder with nothing to list is an entry itself."""
    escapes: bool = False
    """An archive member whose path or link leaves its folder, or is too deep to follow."""

    @property
    def name(self) -> str:
        return self.path[-1]

    @property
    def stem(self) -> str:
        if self.is_notebook:
            return NOTEBOOK.sub("", self.name)
        return self.name if self.is_folder else PurePath(self.name).stem

    @property
    def is_notebook(self) -> bool:
        return not self.is_folder and bool(NOTEBOOK.search(self.name))

    @property
    def is_zip(self) -> bool:
        return not self.is_folder and self.name.lower().endswith(".zip")

    @property
    def is_loose(self) -> bool:
        """Whether it is a file at the top of what is being looked at."""
        return len(self.path) == 1 and not self.is_folder

    def at(self, *path: str) -> "Entry":
        return replace(self, path=path)

    def text(self) -> str:
        """For a platform's own small files. One that cannot be read says nothing."""
        try:
            return self.read().decode("utf-8-sig", errors="replace")
        except Unreadable:
            return ""


Listing = dict[str, list[Entry]]
"""What a folder shows: each name in it, with the entries at or below that name."""


def listing(entries: Iterable[Entry]) -> Listing:
    groups: Listing = {}
    for entry in entries:
        groups.setdefault(entry.path[0], []).append(entry)
    return dict(sorted(groups.items()))


def inside(entries: Iterable[Entry]) -> list[Entry]:
    """The entries as seen from one folder further down."""
    return [entry.at(*entry.path[1:]) for entry in entries if len(entry.path) > 1]


def readable_name(name: str) -> str:
    return name.encode(errors="surrogateescape").decode(errors="replace")


def file_entry(location: Path) -> Entry:
    return _disk_entry(str(location), (readable_name(location.name),))


def list_folder(root: Path, skip: Collection[str] = ()) -> Iterator[Entry]:
    """`skip` holds whole paths."""
    pending: list[tuple[str, tuple[str, ...]]] = [(str(root), ())]
    while pending:
        folder, path = pending.pop()
        if len(path) > MAX_DEPTH:
            yield Entry(path, "/".join(path), _refuse_depth, is_folder=True)
            continue
        try:
            children = [child for child in os.scandir(folder) if not CLUTTER.fullmatch(child.name)]
        except OSError as error:
            if not path:
                raise
            if not isinstance(error, FileNotFoundError):  # One that has just been removed is no hand-in.
                yield _disk_entry(folder, path, is_folder=True)  # Reading it will say what is wrong.
            continue
        if path and not children:
            yield Entry(path, "/".join(path), is_folder=True)
        for child in children:
            if child.path in skip:
                continue
            child_path = (*path, readable_name(child.name))
            if child.is_dir(follow_symlinks=False):
                pending.append((child.path, child_path))
            else:
                yield _disk_entry(child.path, child_path)


def check_size(size: int) -> None:
    if size > MAX_FILE_MB * MB:
        raise Unreadable("too-large", f"The file is over {MAX_FILE_MB} MB: clear its outputs and save it.")


def _refuse_depth() -> bytes:
    raise Unreadable(
        "unreadable-file", f"This lies over {MAX_DEPTH} folders deep: hand in the notebook itself."
    )


def _disk_entry(location: str, path: tuple[str, ...], is_folder: bool = False) -> Entry:
    return Entry(path, "/".join(path), partial(_read_file, location), is_folder=is_folder)


def _read_file(location: str) -> bytes:
    reason = "it is a link or a special file"
    try:
        if not stat.S_ISLNK(os.lstat(location).st_mode):
            # The flags hold even if the file is swapped for a link or a pipe at this moment.
            with open(location, "rb", opener=_open_plainly) as file:
                status = os.fstat(file.fileno())
                if stat.S_ISREG(status.st_mode):
                    check_size(status.st_size)
                    return file.read(status.st_size)
    except OSError as error:
        reason = str(error.strerror).lower()
    raise Unreadable("unreadable-file", f"This could not be read ({reason}): hand in the notebook itself.")


def _open_plainly(location: str, flags: int) -> int:
    # Windows has neither flag.
    return os.open(location, flags | getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0))
