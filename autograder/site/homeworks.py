"""The homeworks that the site lists, and their handouts as `dimred release` wrote them."""

import zipfile
from dataclasses import dataclass, replace
from pathlib import Path

from autograder.course import Course
from autograder.report.homework import Homework, homework_named


def homeworks_of(course: Course) -> dict[str, Homework]:
    """Each exercise is in one: the assignment that sets its terms, or else a homework of its own."""
    slugs: dict[str, list[str]] = {}
    for slug in course.exercises:
        slugs.setdefault(course.assignment_name(slug) or slug, []).append(slug)
    return {name: replace(homework_named(course, [name]), slugs=tuple(slugs[name])) for name in slugs}


@dataclass(frozen=True)
class Handouts:
    folder: Path

    def of(self, homework: Homework) -> dict[str, Path]:
        """Its own zip and each exercise's, by name, as far as they are released."""
        zips = {slug: self.folder / slug / f"{slug}.zip" for slug in homework.slugs}
        whole = self.folder / f"{homework.name}.zip"
        # One with other exercises, as from before the assignment was changed, could open those early.
        if whole.is_file() and _exercises_in(whole) == set(homework.slugs):
            zips[homework.name] = whole
        return {name: path for name, path in zips.items() if path.is_file()}


def _exercises_in(path: Path) -> set[str]:
    with zipfile.ZipFile(path) as archive:
        paths = [name.split("/") for name in archive.namelist()]
    return {parts[1] for parts in paths if len(parts) > 2}
