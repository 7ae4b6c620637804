"""`course.toml` and `rubric.toml`."""

import re
import tomllib
from pathlib import Path
from typing import TypeVar

from pydantic import (
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    ValidationError,
    field_validator,
)

from autograder.course.assignments import Assignment
from autograder.errors import UserError
from autograder.records import Record

R = TypeVar("R", bound=Record)
NO_SECONDS = rb"= *[\d-]{10}[T ]\d\d:\d\d(?!:)"


class Limits(Record):
    cell_seconds: PositiveFloat = 60
    call_seconds: PositiveFloat = 20
    notebook_seconds: PositiveFloat = 300
    idle_seconds: PositiveFloat = 30
    restarts: NonNegativeInt = 8
    memory_mb: PositiveInt = 2048
    disk_mb: PositiveInt = 256
    processes: PositiveInt = 64
    answer_mb: PositiveInt = 16


class Deterministic(Record):
    """When a fit of one estimator class gives the same result every time."""

    needs: tuple[str, ...] = ()
    """Parameters that must not be None."""
    unless: tuple[str, ...] = ()
    """Parameters that must not be True."""
    nested_only: bool = False
    """Too quick to remember on its own, but allowed inside another listed estimator."""


class ExerciseSettings(Record):
    limits: Limits = Limits()
    warm_up: str = ""
    """Code for the template process to run once. Students can see whatever it leaves in memory."""
    demo_slips: dict[str, str] = {}
    """For `dimred demo`: text of the solution, and the mistake to put in its place."""


class Settings(Record):
    id: str = Field(pattern=r"^[\w.-]+$")
    title: str
    requirements: tuple[str, ...] = ()
    library_sets: dict[str, tuple[str, ...]] = {}
    """Other versions that students work with, by a name for each set."""
    mark_written: bool = True
    slip_days: NonNegativeInt = 0
    gradescope_minutes: PositiveFloat = 10
    data: dict[str, str] = {}
    shareable: tuple[str, ...] = ()
    limits: Limits = Limits()
    remember: dict[str, Deterministic] = {}
    assignments: dict[str, Assignment] = {}
    exercises: dict[str, ExerciseSettings] = {}
    renamed: dict[str, str] = {}
    """Today's slug, by the slug under which an exercise was handed out."""
    dropped: tuple[str, ...] = ()
    """Exercises that were handed in and then taken out of the course."""

    @property
    def assigned(self) -> list[str]:
        """The exercises of every assignment, in order."""
        slugs: list[str] = []
        for assignment in self.assignments.values():
            slugs += assignment.exercises
        return slugs

    @field_validator("assignments")
    @classmethod
    def _one_deadline_each(cls, assignments: dict[str, Assignment]) -> dict[str, Assignment]:
        set_in: dict[str, str] = {}
        for name, assignment in assignments.items():
            if not assignment.sets_terms:
                continue
            for slug in assignment.exercises:
                first = set_in.setdefault(slug, name)
                if first != name:
                    clash = "is due" if assignment.due and assignments[first].due else "has dates or hints"
                    raise ValueError(f"{slug} {clash} in both {first} and {name}: take it out of one")
        return assignments


class RubricItem(Record):
    text: str
    points: float


class RubricEntry(Record):
    points: NonNegativeFloat
    answer: str
    items: tuple[RubricItem, ...]


class Rubric(Record):
    written: dict[str, RubricEntry] = {}


def read_toml(path: Path, model: type[R]) -> R:
    try:
        return model.model_validate(tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except UnicodeDecodeError:
        raise UserError(f"{path} is not UTF-8 text: save it again as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        advice = ". A time needs seconds: 23:59:00" if re.search(NO_SECONDS, path.read_bytes()) else ""
        raise UserError(f"{path} is not valid TOML: {error}{advice}") from None
    except ValidationError as error:
        # A misspelt setting is also a missing one, and the misspelling is what to mend.
        first = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
        reason = "no such setting" if first["type"] == "extra_forbidden" else first["msg"]
        setting = ".".join(map(str, first["loc"]))
        raise UserError(f"{path}: {setting}: {reason.removeprefix('Value error, ')}") from None
