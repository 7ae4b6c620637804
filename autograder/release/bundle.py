"""What another server needs in order to grade: the engine, some kits, and the release's library versions."""

import json
import sys
from collections.abc import Iterable
from functools import cache
from importlib import metadata

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from autograder.course import ENGINE, Course
from autograder.files import Files, cached, digest_files, read_files, under, zip_files
from autograder.release.handouts import Released, template

# Named one by one, so that the course inside an installed engine can never come along.
PACKAGES = ("course", "expect", "hosts", "intake", "judge", "sandbox")
LIBRARIES = (
    "filelock",
    "ipython",
    "landlock",
    "matplotlib",
    "otter-grader",
    "packaging",
    "parso",
    "platformdirs",
    "psutil",
    "pydantic",
    "pyseccomp",
)
OTTER_CONFIG = {"plugins": ["autograder.hosts.otter_plugin.Engine"], "show_hidden": True}


def grader_files(exercises: dict[str, Released]) -> Files:
    kits = {f"kits/{slug}.json": each.kit.model_dump_json().encode() for slug, each in exercises.items()}
    return _engine_files() | kits


def otter_zips(course: Course, exercises: dict[str, Released]) -> Files:
    """One for each exercise, and for each assignment whose exercises are all here."""
    return {
        f"{name}.zip": _otter_zip(course, {slug: exercises[slug] for slug in slugs})
        for name, slugs in course.groups().items()
        if slugs and set(slugs) <= set(exercises)
    }


def _otter_zip(course: Course, exercises: dict[str, Released]) -> bytes:
    settings = course.settings.model_dump(include={"id", "title", "gradescope_minutes", "renamed"})
    files = {
        **grader_files(exercises),
        **requirement_files(course, exercises),
        **{f"solutions/{slug}.ipynb": released.solution for slug, released in exercises.items()},
        "course.json": json.dumps(settings | {"exercises": list(exercises)}).encode(),
        "otter_config.json": json.dumps(OTTER_CONFIG).encode(),
        # A pinned package may refuse an older patch release.
        "python-version": "~={}.{}.{}\n".format(*sys.version_info).encode(),
        "run_autograder": template("run_autograder"),
        "setup.sh": template("setup.sh"),
        "tests/README": b"otter needs this folder. The checks are in kits/, and its plugin runs them.\n",
    }
    return cached("zips", digest_files(files), lambda: zip_files(files))


def requirement_files(course: Course, slugs: Iterable[str]) -> Files:
    """The pins are constraints, so that a release made on another system installs nothing foreign."""
    names = {Requirement(line).name for line in course.settings.requirements}
    names.update(LIBRARIES)
    names.discard("jupyterlab")
    # torch is too large to install for an exercise that does without it.
    if any("torch" in course.exercises[slug].libraries for slug in slugs):
        names.add("torch")
    wanted = sorted(names)
    return {
        "requirements.txt": "\n".join(["--constraint constraints.txt", *wanted, ""]).encode(),
        "constraints.txt": _pins(),
    }


@cache
def _engine_files() -> Files:
    files = read_files(ENGINE, "*.py")
    for package in PACKAGES:
        files |= under(package, read_files(ENGINE / package, "**/*.py"))
    return under("engine/autograder", files)


@cache
def _pins() -> bytes:
    """Every version that is installed here. As constraints, they bind only what is needed."""
    pins: dict[str, str] = {}
    for distribution in metadata.distributions():
        if package := distribution.metadata:
            # No index is sure to have a local build, such as `+cpu`.
            version = package["Version"].partition("+")[0]
            # Of two copies, the first is the one in use.
            pins.setdefault(canonicalize_name(package["Name"]), version)
    return "".join(f"{name}=={pins[name]}\n" for name in sorted(pins)).encode()
