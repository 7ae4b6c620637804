"""Installing another set of library versions, into a folder that a template looks in first."""

import shutil
import subprocess
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from filelock import FileLock

from autograder.errors import GraderError
from autograder.files import cache_folder, digest, read_cached, write_cached

COMPILED = "__pycache__"


@cache
def installed(name: str, pins: Sequence[str], home: Path | None = None) -> Path:
    """The set's folder. It is installed if it is not there, or is damaged."""
    home = home or cache_folder() / "libraries"
    folder = home / digest(sys.implementation.cache_tag, *pins)
    receipt = folder.with_suffix(".receipt")
    home.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        if read_cached(receipt) != _inventory(folder):
            print(f"Installing the {name} libraries. This is done once, and takes a minute.", file=sys.stderr)
            _install(name, pins, folder)
            write_cached(receipt, _inventory(folder))
    return folder


def _install(name: str, pins: Sequence[str], folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    options = ["--quiet", "--disable-pip-version-check", "--only-binary", ":all:", "--target", str(folder)]
    run = subprocess.run(
        [sys.executable, "-m", "pip", "install", *options, *pins], capture_output=True, text=True
    )
    if run.returncode:
        last_line = (run.stderr.strip() or "no message").splitlines()[-1]
        raise GraderError(
            f"The {name} libraries could not be installed: {last_line.rstrip('.')}. "
            "Run `dimred install` where pip can reach them, or change `[library_sets]` in course.toml."
        )


def _inventory(folder: Path) -> bytes:
    """The name and size of every file, but for what Python and numba compile as they go."""
    files = [path for path in sorted(folder.rglob("*")) if COMPILED not in path.parts and path.is_file()]
    return digest(*(f"{path.relative_to(folder)} {path.stat().st_size}" for path in files)).encode()
