"""Each student's total over some exercises: what goes to the platform."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from autograder.errors import UserError
from autograder.gradebook import Gradebook
from autograder.gradebook.attempts import stands
from autograder.gradebook.grades import read_rubrics, student_grades
from autograder.gradebook.history import decisions
from autograder.records import Origin


@dataclass(frozen=True)
class Standing:
    student: str
    name: str
    origin: Origin
    auto: float
    written: float
    penalty: float
    maximum: float
    pending: int
    undecided: tuple[str, ...]
    """What a person must settle before the score can be trusted, a line each."""
    pages: dict[str, Path]

    @property
    def score(self) -> float:
        return self.auto + self.written - self.penalty


def standings(book: Gradebook, slugs: Sequence[str], auto_only: bool = False) -> list[Standing]:
    """A standing for everyone who handed in one of these exercises, or a file that may be one."""
    exercises = [book.course.exercises[slug] for slug in slugs]
    for exercise in exercises:
        if exercise.fault:
            raise UserError(f"The points of {exercise.slug} are unknown: {exercise.fault}")
        if book.checks_edited(exercise.slug):
            raise UserError(
                f"The checks of {exercise.slug} were edited after grading: "
                f"run `dimred grade --out {book.folder}` first."
            )
    auto_max = sum(exercise.auto_points for exercise in exercises)
    written_max = 0 if auto_only else sum(each.points for exercise in exercises for each in exercise.written)
    rubrics = read_rubrics(book)
    found = []
    for student in book.students():
        by_slug = student_grades(book, student, rubrics, {*slugs, ""})
        grades, decided = list(by_slug.values()), decisions(book, student.key)
        for_hand = [] if auto_only else grades
        # A score that a person gave has no platform ids of its own, but the file that it replaces has.
        attempts = [each for each in book.attempts(student.key) if each.submission.exercise in (*slugs, "")]
        undecided = [f"{each.submission.file}: {each.status}" for each in grades if each.auto is None]
        if not grades:  # An unreadable file that other work has since replaced may have been this work.
            kept = (each.submission for each in attempts if stands(each, "", decided))
            if not (undecided := [f"{each.file}: {each.status}" for each in kept]):
                continue
        origins = [each.submission.origin for each in grades] + [each.submission.origin for each in attempts]
        found.append(
            Standing(
                student=student.key,
                name=student.name,
                origin=max(origins, key=lambda origin: (bool(origin.ids), bool(origin.name))),
                auto=sum(each.auto or 0 for each in grades),
                written=sum(each.written_score for each in for_hand),
                penalty=sum((g.auto or 0) * g.late_percent / 100 if auto_only else g.penalty for g in grades),
                maximum=auto_max + written_max,
                pending=sum(each.pending for each in for_hand),
                undecided=tuple(undecided),
                pages={slug: book.file(each.page) for slug, each in by_slug.items()},
            )
        )
    return found
