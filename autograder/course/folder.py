"""Finding a course folder, and reading it into a `Course`."""

import difflib
from collections.abc import Container, Iterable
from dataclasses import dataclass
from pathlib import Path

from autograder.course.assignments import NO_ASSIGNMENT, Assignment
from autograder.course.exercise import Exercise
from autograder.course.master import MASTER_FILES
from autograder.course.reading import read_exercise
from autograder.course.settings import ExerciseSettings, Limits, Settings, read_toml
from autograder.errors import UserError
from autograder.files import digest, digest_files, read_files

ENGINE = Path(__file__).resolve().parents[1]
SETTINGS_FILE = "source/course.toml"
# A wheel carries the course inside the package; in a checkout it lies beside it.
DEFAULT_COURSE = ENGINE / "default_course" if (ENGINE / "default_course").exists() else ENGINE.parent


@dataclass(frozen=True)
class Course:
    root: Path
    settings: Settings
    exercises: dict[str, Exercise]

    def folder(self, slug: str) -> Path:
        return self.root / "source" / slug

    def exercise_settings(self, slug: str) -> ExerciseSettings:
        return self.settings.exercises.get(slug, ExerciseSettings())

    def limits(self, slug: str) -> Limits:
        own = self.exercise_settings(slug).limits
        return self.settings.limits.model_copy(update=own.model_dump(exclude_unset=True))

    def current_slug(self, slug: str) -> str:
        """What an exercise is called today, though handouts and gradebooks may hold an earlier name."""
        return self.settings.renamed.get(slug, slug)

    def assignment_name(self, slug: str) -> str | None:
        """The assignment that gives the exercise its dates and feedback, or else the first that holds it."""
        assignments = self.settings.assignments
        holders = [name for name in assignments if slug in assignments[name].exercises]
        for name in holders:
            if assignments[name].sets_terms:
                return name
        return holders[0] if holders else None

    def assignment_of(self, slug: str) -> Assignment:
        name = self.assignment_name(slug)
        return self.settings.assignments[name] if name else NO_ASSIGNMENT

    def groups(self) -> dict[str, tuple[str, ...]]:
        """The slugs that each assignment's or exercise's name stands for."""
        assigned = {name: assignment.exercises for name, assignment in self.settings.assignments.items()}
        return assigned | {slug: (slug,) for slug in self.exercises}

    def select(self, names: Iterable[str]) -> list[str]:
        """The slugs that these exercise or assignment names stand for. No name means all."""
        groups = self.groups()
        slugs: list[str] = []
        for name in names:
            if name not in groups:
                close = difflib.get_close_matches(name, groups, n=1)
                advice = f"Did you mean {close[0]}?" if close else f"There are: {', '.join(groups)}."
                raise UserError(f"There is no exercise or assignment named {name!r}. {advice}")
            slugs += groups[name]
        return list(dict.fromkeys(slugs or self.exercises))


def load_course(root: Path | str | None = None) -> Course:
    """The course at `root`; by default the nearest at or above the working folder, else our own."""
    root = Path(root or _nearest_course()).resolve()
    if not (root / SETTINGS_FILE).is_file():
        raise UserError(f"{root} is not a course: it has no {SETTINGS_FILE}.")
    settings = read_toml(root / SETTINGS_FILE, Settings)
    masters = [path for path in sorted(root.glob("source/*/master.*")) if path.name in MASTER_FILES]
    folders = {path.parent.name: path.parent for path in masters}
    _check_slugs(root / SETTINGS_FILE, settings, folders)
    # Checks are found by running them, and they may work out their points with any of this.
    reference = read_files(root / "reference", "**/*.py")
    shared_code = digest(engine_digest("course", "expect"), digest_files(reference))
    exercises = {}
    for slug in dict.fromkeys([*settings.assigned, *folders]):
        exercise = read_exercise(folders[slug], shared_code)
        exercises[slug] = exercise if settings.mark_written else _without_written_points(exercise)
    return Course(root, settings, exercises)


def engine_digest(*packages: str) -> str:
    """Part of every cache key, so that nothing outlives the code that made it."""
    return digest(*(digest_files(read_files(ENGINE / package)) for package in packages))


def _nearest_course() -> Path:
    for folder in (Path.cwd(), *Path.cwd().parents):
        if (folder / SETTINGS_FILE).is_file():
            return folder
    return DEFAULT_COURSE


def _check_slugs(path: Path, settings: Settings, present: Container[str]) -> None:
    for slug in (*settings.assigned, *settings.exercises, *settings.renamed.values()):
        if slug not in present:
            raise UserError(f"{path} names {slug!r}, but there is no source/{slug}/master.py or .ipynb.")
    for slug in (*settings.renamed, *settings.dropped):
        if slug in present:
            raise UserError(f"{path} says that {slug!r} is gone, but source/{slug} is there.")


def _without_written_points(exercise: Exercise) -> Exercise:
    unmarked = tuple(question.model_copy(update={"points": 0}) for question in exercise.written)
    return exercise.model_copy(update={"written": unmarked})
