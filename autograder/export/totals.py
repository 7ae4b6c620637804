"""One student's total over some exercises."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from autograder.errors import UserError
from autograder.gradebook import Gradebook
from autograder.gradebook.absence import has_work
from autograder.gradebook.decisions import Excuse
from autograder.gradebook.grades import CLOSED, Grade, grades_of
from autograder.gradebook.results import edited_since_grading
from autograder.gradebook.rubrics import Rubrics
from autograder.gradebook.standing import Standing
from autograder.gradebook.students import Student
from autograder.records import Origin


@dataclass(frozen=True)
class Total:
    student: Student
    grades: list[Grade]
    """Without those that they are excused from."""
    score: float
    maximum: float
    pending: int
    """Written answers that are still to mark."""
    undecided: list[str]
    """What a person must settle before the score can be trusted, a line each."""
    handed_in: bool
    excused: bool
    """From every one of the exercises."""
    upload: Origin | None
    """The upload that a platform takes their feedback back to."""


def total_of(standing: Standing, rubrics: Rubrics, slugs: Sequence[str], auto_only: bool) -> Total:
    record = standing.record
    counted = [slug for slug in slugs if not record.decisions.get(Excuse, slug)]
    grades = list(grades_of(standing, rubrics, counted).values())
    holds = standing.holds_on(counted)
    undecided = [f"{hold.attempt.file} is held. {hold.explanation}" for hold in holds]
    held = {hold.attempt.exercise for hold in holds}
    for grade in grades:
        if grade.auto is None and grade.status != CLOSED and grade.exercise not in held:
            undecided.append(f"{grade.exercise} has no score: {grade.status}.")
    exercises = [record.course.exercises[slug] for slug in counted]
    maximum = sum(exercise.auto_points for exercise in exercises)
    if not auto_only:
        maximum += sum(exercise.written_points for exercise in exercises)
    return Total(
        student=grades[0].student if grades else record.student,
        grades=grades,
        score=sum(_earned(grade, auto_only) for grade in grades),
        maximum=maximum,
        pending=0 if auto_only else sum(grade.pending for grade in grades),
        undecided=undecided,
        handed_in=has_work(standing, counted),
        excused=not counted,
        upload=_upload(standing, counted),
    )


def check_graded_as_they_are(book: Gradebook, slugs: Collection[str]) -> None:
    for slug in slugs:
        if fault := book.course.exercises[slug].fault:
            raise UserError(f"The points of {slug} are unknown: {fault}")
        if edited_since_grading(book, slug):
            raise UserError(
                f"The checks, data or limits of {slug} were edited after grading: "
                f"run `dimred grade --out {book.folder}` first."
            )


def _earned(grade: Grade, auto_only: bool) -> float:
    points = grade.auto or 0
    if not auto_only:
        points += grade.written_score
    return points - points * grade.late_percent / 100


def _upload(standing: Standing, slugs: Collection[str]) -> Origin | None:
    """Their latest for this homework. What counts may have come by email, or with another homework."""
    record = standing.record
    uploads = []
    for attempt in record.attempts:
        own = attempt.student in record.keys and attempt.origin.platform
        if own and attempt.exercise in (*slugs, None) and attempt.came_for(slugs):
            uploads.append(attempt)
    counting = [each.counting for each in standing.exercises.values() if each.counting in uploads]
    chosen = counting or uploads
    if not chosen:
        return None
    return max(chosen, key=lambda attempt: (attempt.origin.serial or 0, attempt.hand_in)).origin
