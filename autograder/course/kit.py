"""A kit: all that a worker needs to grade one exercise, with no course folder at hand."""

import sys
from collections.abc import Iterable
from functools import cache, cached_property
from importlib import metadata
from importlib.util import find_spec
from typing import Any

from packaging.requirements import Requirement

from autograder.course.code import CHECK_SCRIPTS, with_reference
from autograder.course.exercise import Exercise
from autograder.course.folder import ENGINE, Course, engine_digest
from autograder.course.master import read_handout_folder
from autograder.course.preparing import data_files, prepare_exercise
from autograder.course.settings import Deterministic, Limits
from autograder.errors import GraderError
from autograder.files import Files, digest, digest_files
from autograder.records import Record

ENGINE_LIBRARIES = ("otter-grader", "ipython", "numpy", "matplotlib", "numba", "torch")
NO_PART_IN_A_SCORE: dict[str, Any] = {
    "written": {"__all__": {"points", "rubric", "model_answer"}},
    "earlier_prompts": True,
}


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
    names = [Requirement(line).name for line in course.settings.requirements]
    # The notebook's editor has no part in a grade.
    versions = installed_versions(name for name in (*ENGINE_LIBRARIES, *names) if name != "jupyterlab")
    return {slug: _kit(course, slug, versions) for slug in dict.fromkeys(slugs)}


def source_fingerprint(course: Course, slug: str) -> str:
    """Of all in the course that can change an exercise's automatic score. It is the same on every machine."""
    folder = course.folder(slug)
    remembered = {name: rule.model_dump() for name, rule in course.settings.remember.items()}
    scripts = [name for name in (*CHECK_SCRIPTS, "prepare.py") if (folder / name).exists()]
    return digest(
        course.exercises[slug].model_dump_json(exclude=NO_PART_IN_A_SCORE),
        course.limits(slug).model_dump_json(),
        course.exercise_settings(slug).warm_up,
        repr(remembered),
        repr(course.settings.library_sets),
        digest_files(with_reference(folder, *scripts)),
        digest_files(data_files(course, slug)),
        digest_files(read_handout_folder(folder)),
    )


def checks_code(course: Course, slug: str) -> Files:
    return with_reference(course.folder(slug), *CHECK_SCRIPTS)


def installed_versions(names: Iterable[str]) -> dict[str, str]:
    own = {"python": "{}.{}".format(*sys.version_info), "dimred-homework": _engine_version()}
    return {name: _version(name) for name in names if name not in own} | own


def version_mismatch(versions: dict[str, str]) -> str | None:
    here = installed_versions(versions)
    differing = [name for name in versions if here[name] != versions[name]]
    if not differing:
        return None
    return ", ".join(f"{name} {here[name]} in place of {versions[name]}" for name in differing)


def missing_library(exercise: Exercise) -> str | None:
    """A library that the master imports and this machine lacks."""
    for library in sorted(exercise.libraries):
        if not find_spec(library):
            return library
    return None


@cache
def _engine_version() -> str:
    packages = engine_digest("course", "expect", "sandbox", "judge")
    return digest(packages, (ENGINE / "wire.py").read_bytes())[:12]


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
        prepared = prepare_exercise(course, slug, kit.toolchain)
    except GraderError as error:
        at_fault = kit.exercise.model_copy(update={"fault": str(error)})
        return kit.model_copy(update={"exercise": at_fault})
    contents = {"code": checks_code(course, slug), "facts": prepared.facts, "handout": prepared.handout}
    return kit.model_copy(update=contents)
