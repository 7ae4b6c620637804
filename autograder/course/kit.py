"""A kit: all that a worker needs to grade one exercise, with no course folder at hand."""

import ast
import os
import subprocess
import sys
from collections.abc import Iterable
from functools import cache, cached_property
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from packaging.requirements import Requirement

from autograder.course.code import CHECK_SCRIPTS, with_reference
from autograder.course.exercise import Exercise
from autograder.course.folder import ENGINE, Course, engine_digest
from autograder.course.master import HANDOUT_FOLDER
from autograder.course.settings import Deterministic, Limits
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
from autograder.records import Record

ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL", "NUMBA")}
ENGINE_LIBRARIES = ("otter-grader", "ipython", "numpy", "matplotlib", "numba", "torch")


class Kit(Record):
    exercise: Exercise
    limits: Limits
    remember: dict[str, Deterministic]
    warm_up: str
    library_sets: dict[str, tuple[str, ...]]
    versions: dict[str, str]
    sources: str
    """The `source_fingerprint` of what it was built from."""
    code: Files = {}
    """`public.py`, `hidden.py` and the part of `reference/` that they import."""
    facts: bytes = b""
    handout: Files = {}
    """The files that lie beside the notebook."""

    @property
    def toolchain(self) -> str:
        """What stored numbers depend on: the libraries and our storage format, not the whole engine."""
        libraries = sorted(item for item in self.versions.items() if item[0] != "dimred-homework")
        return digest(repr(libraries), (ENGINE / "wire.py").read_bytes())

    @cached_property
    def fingerprint(self) -> str:
        """Changes whenever a notebook's result could: with the sources, or with what runs them."""
        return digest(self.sources, repr(sorted(self.versions.items())))


def build_kits(course: Course, slugs: Iterable[str]) -> dict[str, Kit]:
    """An exercise that cannot be built still gets a kit, whose `exercise.fault` says why."""
    slugs = list(dict.fromkeys(slugs))
    names = [Requirement(line).name for line in course.settings.requirements]
    # The notebook's editor has no part in a grade.
    versions = installed_versions(name for name in (*ENGINE_LIBRARIES, *names) if name != "jupyterlab")
    return {slug: _kit(course, slug, versions) for slug in slugs}


def source_fingerprint(course: Course, slug: str) -> str:
    """Of all in the course that can change an exercise's automatic score. It is the same on every machine."""
    folder = course.folder(slug)
    marking = {"written": {"__all__": {"points", "rubric", "model_answer"}}}
    remembered = {name: rule.model_dump() for name, rule in course.settings.remember.items()}
    scripts = [name for name in ("public.py", "hidden.py", "prepare.py") if (folder / name).exists()]
    try:
        code = with_reference(folder, *scripts)
        data = _data_files(course, slug)
    except SyntaxError as error:
        return digest(str(error))
    return digest(
        course.exercises[slug].model_dump_json(exclude=marking),
        course.limits(slug).model_dump_json(),
        course.exercise_settings(slug).warm_up,
        repr(remembered),
        repr(course.settings.library_sets),
        digest_files(code),
        digest_files(data),
        digest_files(read_files(folder / HANDOUT_FOLDER)),
    )


def checks_code(course: Course, slug: str) -> Files:
    return with_reference(course.folder(slug), *CHECK_SCRIPTS)


def installed_versions(names: Iterable[str]) -> dict[str, str]:
    own = {"python": "{}.{}".format(*sys.version_info), "dimred-homework": _engine_version()}
    return {name: _version(name) for name in names if name not in own} | own


def version_mismatch(versions: dict[str, str]) -> str:
    here = installed_versions(versions)
    differing = [name for name in versions if here[name] != versions[name]]
    return ", ".join(f"{name} {here[name]} in place of {versions[name]}" for name in differing)


def missing_library(exercise: Exercise) -> str:
    """A library that the master imports and this machine lacks, if any."""
    libraries = sorted({name.partition(".")[0] for name in exercise.imports})
    return next((name for name in libraries if not find_spec(name)), "")


def data_sources(course: Course, slug: str) -> dict[str, Path]:
    """The course's data files that the exercise's `prepare` function names as parameters."""
    path = course.folder(slug) / "prepare.py"
    nodes = ast.parse(path.read_bytes()).body if path.exists() else []
    functions = [node for node in nodes if isinstance(node, ast.FunctionDef) and node.name == "prepare"]
    names = {parameter.arg for function in functions for parameter in function.args.args}
    data = course.settings.data
    sources = {name: course.root / Path(data[name]).expanduser() for name in sorted(names & set(data))}
    for name, source in sources.items():
        if not source.is_file():
            raise UserError(f"course.toml gives {source} for the data {name!r}, and there is no such file.")
    return sources


@cache
def _engine_version() -> str:
    return digest(engine_digest("course", "expect", "sandbox", "judge"), (ENGINE / "wire.py").read_bytes())[
        :12
    ]


@cache
def _version(name: str) -> str:
    try:
        return metadata.version(name)
    except metadata.PackageNotFoundError:
        return "none"


def _kit(course: Course, slug: str, versions: dict[str, str]) -> Kit:
    kit = Kit(
        exercise=course.exercises[slug],
        limits=course.limits(slug),
        remember=course.settings.remember,
        warm_up=course.exercise_settings(slug).warm_up,
        library_sets=course.settings.library_sets,
        versions=versions,
        sources=source_fingerprint(course, slug),
    )
    if kit.exercise.fault:
        return kit
    try:
        code = checks_code(course, slug)
        prepared = _prepared(course, slug, kit.toolchain)
    except (GraderError, SyntaxError) as error:
        return kit.model_copy(update={"exercise": kit.exercise.model_copy(update={"fault": str(error)})})
    facts = prepared.pop(".facts", b"")
    return kit.model_copy(update={"code": code, "facts": facts, "handout": prepared})


def _data_files(course: Course, slug: str) -> Files:
    return {f"{name}/{path.name}": path.read_bytes() for name, path in data_sources(course, slug).items()}


def _prepared(course: Course, slug: str, toolchain: str) -> Files:
    """The handout's files and `.facts`, after `prepare.py`. It runs once for each state of what it reads."""
    folder = course.folder(slug)
    handout = read_files(folder / HANDOUT_FOLDER)
    if not (folder / "prepare.py").exists():
        return handout
    code = with_reference(folder, "prepare.py") | under(HANDOUT_FOLDER, handout)
    key = digest(digest_files(code), digest_files(_data_files(course, slug)), toolchain)
    return unzip_files(cached("prepared", f"{key}.zip", lambda: zip_files(_run_prepare(course, slug, code))))


def _run_prepare(course: Course, slug: str, code: Files) -> Files:
    arguments = [f"{name}={path}" for name, path in data_sources(course, slug).items()]
    command = [sys.executable, "-m", "autograder.course.prepare", *arguments]
    with TemporaryDirectory() as work:
        write_files(Path(work), code)
        # One thread, as for students, so that both round alike.
        run = subprocess.run(command, cwd=work, env=os.environ | ONE_THREAD, capture_output=True, text=True)
        if run.returncode:
            last_line = (run.stderr.strip() or "no message").splitlines()[-1]
            raise GraderError(f"{slug}/prepare.py failed: {last_line}")
        return read_files(Path(work) / HANDOUT_FOLDER) | {".facts": Path(work, ".facts").read_bytes()}
