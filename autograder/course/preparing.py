"""Running an exercise's `prepare.py`, once for each state of what it reads."""

import ast
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from autograder.course.code import with_reference
from autograder.course.folder import Course
from autograder.course.master import HANDOUT_FOLDER, read_handout_folder
from autograder.errors import GraderError, UserError
from autograder.files import (
    Files,
    cached,
    digest,
    digest_files,
    read_files,
    under,
    unzip_files,
    write_files,
    zip_files,
)
from autograder.machine import ONE_THREAD

FACTS_FILE = ".facts"


@dataclass(frozen=True)
class Prepared:
    handout: Files
    facts: bytes = b""
    """What `prepare` returned, encoded."""


def prepare_exercise(course: Course, slug: str, toolchain: str) -> Prepared:
    folder = course.folder(slug)
    handout = read_handout_folder(folder)
    if not (folder / "prepare.py").exists():
        return Prepared(handout)
    inputs = with_reference(folder, "prepare.py") | under(HANDOUT_FOLDER, handout)
    key = digest(digest_files(inputs), digest_files(data_files(course, slug)), toolchain)
    stored = cached("prepared", f"{key}.zip", lambda: zip_files(_run(course, slug, inputs)))
    outputs = unzip_files(stored)
    facts = outputs.pop(FACTS_FILE)
    return Prepared(outputs, facts)


def data_sources(course: Course, slug: str) -> dict[str, Path]:
    """The course's data files that the exercise's `prepare` function names as parameters."""
    sources = {}
    for name in sorted(_parameters(course.folder(slug) / "prepare.py") & set(course.settings.data)):
        source = course.root / Path(course.settings.data[name]).expanduser()
        if not source.is_file():
            raise UserError(f"course.toml gives {source} for the data {name!r}, and there is no such file.")
        sources[name] = source
    return sources


def data_files(course: Course, slug: str) -> Files:
    return {f"{name}/{path.name}": path.read_bytes() for name, path in data_sources(course, slug).items()}


def _parameters(script: Path) -> set[str]:
    """Read without running it, as it may import slow libraries. Running it reports a syntax error."""
    try:
        statements = ast.parse(script.read_bytes()).body
    except (FileNotFoundError, SyntaxError):
        return set()
    for statement in statements:
        if isinstance(statement, ast.FunctionDef) and statement.name == "prepare":
            return {parameter.arg for parameter in statement.args.args}
    return set()


def _run(course: Course, slug: str, inputs: Files) -> Files:
    arguments = [f"{name}={path}" for name, path in data_sources(course, slug).items()]
    command = [sys.executable, "-m", "autograder.course.prepare", *arguments]
    with TemporaryDirectory() as folder:
        work = Path(folder)
        write_files(work, inputs)
        # One thread, as for students, so that both round alike.
        run = subprocess.run(command, cwd=work, env=os.environ | ONE_THREAD, capture_output=True, text=True)
        if run.returncode:
            last_line = (run.stderr.strip() or "no message").splitlines()[-1]
            raise GraderError(f"{slug}/prepare.py failed: {last_line}")
        return read_files(work / HANDOUT_FOLDER) | {FACTS_FILE: (work / FACTS_FILE).read_bytes()}
