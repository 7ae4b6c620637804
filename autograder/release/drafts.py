"""An exercise whose notebooks are built, and not yet proved."""

from dataclasses import dataclass
from functools import partial

from autograder.course import Course
from autograder.course.kit import Kit
from autograder.errors import UserError
from autograder.intake.notebooks import as_notebook
from autograder.release import guards
from autograder.release.notebooks import build_notebooks
from autograder.release.proving import Case
from autograder.release.secrecy import secrecy_faults


@dataclass(frozen=True)
class Draft:
    kit: Kit
    handout: bytes
    solution: bytes
    faults: list[str]
    """The reasons to refuse it that show without running a notebook."""

    @property
    def solution_case(self) -> Case:
        return Case(self.kit, as_notebook(self.solution), partial(guards.solution_faults, self.kit))

    @property
    def blank_case(self) -> Case:
        return Case(self.kit, as_notebook(self.handout), partial(guards.blank_faults, self.kit))


def draft_exercise(course: Course, kit: Kit) -> Draft:
    """Raises `UserError` if the exercise's files cannot be made into notebooks."""
    if kit.exercise.fault:
        raise UserError(kit.exercise.fault)
    handout, solution = build_notebooks(course, kit.exercise.slug)
    faults = guards.rubric_faults(kit)
    faults += secrecy_faults(kit, as_notebook(solution), as_notebook(handout))
    return Draft(kit, handout, solution, faults)
