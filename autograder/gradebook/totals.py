"""One student's total over some exercises."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from autograder.gradebook.absence import has_work
from autograder.gradebook.decisions import Excuse
from autograder.gradebook.grades import CLOSED, Grade, grades_of
from autograder.gradebook.lateness import has_more_time
from autograder.gradebook.rubrics import Rubrics
from autograder.gradebook.standing import Standing
from autograder.gradebook.students import Student


@dataclass(frozen=True)
class Total:
    student: Student
    counted: list[str]
    """The exercises that they are not excused from."""
    grades: list[Grade]
    """Of those."""
    score: float
    maximum: float
    pending: int
    """Written answers that are still to mark."""
    undecided: list[str]
    """What a person must settle before the score can be trusted, a line each."""
    handed_in: bool
    has_more_time: bool
    """Whether an extension of theirs is still running."""

    @property
    def excused(self) -> bool:
        """From every one of the exercises."""
        return not self.counted


def total_of(standing: Standing, rubrics: Rubrics, slugs: Sequence[str], auto_only: bool) -> Total:
    return add_up(standing, grades_of(standing, rubrics, slugs), slugs, auto_only)


def add_up(
    standing: Standing, grades: Mapping[str | None, Grade], slugs: Sequence[str], auto_only: bool
) -> Total:
    """`grades` may hold those of other exercises too."""
    record = standing.record
    counted = [slug for slug in slugs if not record.decisions.get(Excuse, slug)]
    own = [grade for slug, grade in grades.items() if slug in counted]
    holds = standing.holds_on(counted)
    undecided = [f"{hold.attempt.file} is held. {hold.explanation}" for hold in holds]
    held = {hold.attempt.exercise for hold in holds}
    for grade in own:
        if grade.auto is None and grade.status != CLOSED and grade.exercise not in held:
            undecided.append(f"{grade.exercise} has no score: {grade.status}.")
    exercises = [record.course.exercises[slug] for slug in counted]
    undecided += (f"The points of {each.slug} are unknown." for each in exercises if each.fault)
    maximum = sum(exercise.auto_points for exercise in exercises)
    if not auto_only:
        maximum += sum(exercise.written_points for exercise in exercises)
    return Total(
        student=own[0].student if own else record.student,
        counted=counted,
        grades=own,
        score=sum(points_kept(grade, auto_only) for grade in own),
        maximum=maximum,
        pending=0 if auto_only else sum(grade.pending for grade in own),
        undecided=undecided,
        handed_in=has_work(standing, counted),
        has_more_time=any(has_more_time(record, slug, datetime.now(UTC)) for slug in counted),
    )


def points_earned(grade: Grade, auto_only: bool) -> float:
    """So far, and before any penalty."""
    automatic = grade.auto or 0
    return automatic if auto_only else automatic + grade.written_score


def points_kept(grade: Grade, auto_only: bool) -> float:
    earned = points_earned(grade, auto_only)
    return earned - earned * grade.late_percent / 100
