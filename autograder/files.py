"""Writing, hashing and caching files, the same way everywhere."""

import contextlib
import csv
import hashlib
import io
import os
import uuid
import zipfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from platformdirs import user_cache_path

MB = 2**20
Files = dict[str, bytes]
"""A folder held in memory: the content of each file, by relative POSIX path."""
Row = Sequence[str | float | None]


def digest(*parts: str | bytes) -> str:
    hasher = hashlib.sha256()
    for part in parts:
        data = part.encode(errors="replace") if isinstance(part, str) else part
        hasher.update(b"%d:" % len(data))
        hasher.update(data)
    return hasher.hexdigest()[:32]


def digest_files(files: Mapping[str, bytes]) -> str:
    return digest(*(digest(name, content) for name, content in sorted(files.items())))


def write_file(path: Path, content: bytes) -> None:
    """Replace a file in one step, so that no reader and no crash sees half of it."""
    if path.is_file() and path.read_bytes() == content:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_durably(path: Path, content: bytes) -> None:
    """Write a new file, and return only once it and its name would outlast a power cut."""
    new_folders = [folder for folder in path.parents if not folder.exists()]
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
    except OSError:
        path.unlink(missing_ok=True)
        raise
    for entry in (path, *new_folders):
        descriptor = os.open(entry.parent, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        write_file(folder / name, content)


def read_files(folder: Path, pattern: str = "**/*") -> Files:
    paths = (path for path in sorted(folder.glob(pattern)) if "__pycache__" not in path.parts)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths if path.is_file()}


def under(prefix: str, files: Mapping[str, bytes]) -> Files:
    return {f"{prefix}/{name}": content for name, content in files.items()}


def zip_files(files: Mapping[str, bytes]) -> bytes:
    """A zip whose bytes depend on its files alone. Scripts with a `#!` line are executable."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if content.startswith(b"#!") else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def unzip_files(content: bytes) -> Files:
    """Only for a zip of our own making."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def csv_file(rows: Iterable[Row], quote_all: bool = False) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL)
    for row in rows:
        writer.writerow(_as_text(cell) if isinstance(cell, str) else number(cell) for cell in row)
    return text.getvalue().encode()


def number(value: float | None) -> str:
    return "" if value is None else f"{round(value, 4):.10g}"


def _as_text(text: str) -> str:
    """Keep a spreadsheet from running a cell as a formula. A lone dash is Moodle's word for "never"."""
    return f"'{text}" if text != "-" and text.lstrip().startswith(("=", "+", "-", "@")) else text


def cache_folder() -> Path:
    """Holds answers, so it is private to its owner. Anything in it can be rebuilt."""
    folder = Path(os.environ.get("DIMRED_CACHE") or user_cache_path("dimred-homework")).resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def cached(kind: str, key: str, build: Callable[[], bytes]) -> bytes:
    path = cache_folder() / kind / key
    content = read_cached(path)
    if content is None:
        content = build()
        write_cached(path, content)
    return content


def read_cached(path: Path) -> bytes | None:
    """None for an entry that is missing or damaged, so that it is made again."""
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    checksum, _, content = stored.partition(b"\n")
    return content if checksum == digest(content).encode() else None


def write_cached(path: Path, content: bytes) -> None:
    """A full disk costs speed, and nothing else."""
    with contextlib.suppress(OSError):
        write_file(path, digest(content).encode() + b"\n" + content)
