"""What another server needs in order to grade: the engine, some kits, and the release's library versions."""

import json
import sys
from collections.abc import Iterable
from functools import cache
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from autograder.course import ENGINE, Course
from autograder.course.kit import Kit
from autograder.files import Files, cached, digest, digest_files, read_files, under, zip_files

# Named one by one, so that the course inside an installed engine can never come along.
PACKAGES = ("course", "expect", "hosts", "intake", "judge", "run")
LIBRARIES = (
    *("filelock", "ipython", "landlock", "matplotlib", "otter-grader", "packaging", "platformdirs"),
    *("psutil", "pydantic", "pyseccomp", "python-dateutil", "pyyaml", "threadpoolctl"),
)
OTTER_CONFIG = {"plugins": ["autograder.hosts.otter_plugin.Engine"], "show_hidden": True}


def template(name: str) -> bytes:
    return (ENGINE / "hosts" / "templates" / name).read_bytes()


def engine_files() -> Files:
    files = read_files(ENGINE, "*.py")
    for package in PACKAGES:
        files |= under(package, read_files(ENGINE / package, "*.py"))
    return under("engine/autograder", files)


def kit_files(kits: Iterable[Kit]) -> Files:
    return {f"kits/{kit.exercise.slug}.json": kit.model_dump_json().encode() for kit in kits}


def read_kit(folder: Path, slug: str) -> Kit:
    return Kit.model_validate_json((folder / "kits" / f"{slug}.json").read_bytes())


def autograder_zip(course: Course, engine: Files, kits: list[Kit], solutions: dict[str, bytes]) -> bytes:
    slugs = [kit.exercise.slug for kit in kits]
    contents = {"id": course.settings.id, "title": course.settings.title, "exercises": slugs}
    files = {
        **engine,
        **kit_files(kits),
        **requirement_files(course, slugs),
        **{f"solutions/{slug}.ipynb": solutions[slug] for slug in slugs},
        "course.json": json.dumps(contents).encode(),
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
    names = {*LIBRARIES, *(Requirement(line).name for line in course.settings.requirements)} - {"jupyterlab"}
    # torch is too large to install for an exercise that does without it.
    imported = {name.partition(".")[0] for slug in slugs for name in course.exercises[slug].imports}
    wanted = tuple(sorted(names | ({"torch"} & imported)))
    return {
        "requirements.txt": "\n".join(["--constraint constraints.txt", *wanted, ""]).encode(),
        "constraints.txt": cached("pins", digest(*wanted, _installed()), lambda: _pins(wanted)),
    }


@cache
def _installed() -> str:
    """Changes with any package's version, and is far quicker to get than the versions."""
    return digest(*sorted(path.name for folder in sys.path for path in Path(folder).glob("*.*-info")))


def _pins(names: Iterable[str]) -> bytes:
    """The installed versions of these packages and of all that they depend on."""
    pins: dict[str, str] = {}
    unread = [(name, "") for name in names]
    seen = set(unread)
    while unread:
        name, extra = unread.pop()
        for package in list(metadata.distributions(name=name))[:1]:
            # No index is sure to have a local build, such as `+cpu`.
            pins[canonicalize_name(name)] = package.version.partition("+")[0]
            for needed in map(Requirement, package.requires or ()):
                if not needed.marker or needed.marker.evaluate({"extra": extra}):
                    found = {(needed.name, part) for part in ("", *needed.extras)} - seen
                    seen |= found
                    unread += found
    return "".join(f"{name}=={version}\n" for name, version in sorted(pins.items())).encode()
