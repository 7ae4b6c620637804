"""Totals that are fit to export."""

from collections.abc import Collection, Sequence

from autograder.errors import UserError
from autograder.gradebook import Gradebook
from autograder.gradebook.grades import grades_of
from autograder.gradebook.results import edited_since_grading
from autograder.gradebook.rubrics import Rubrics
from autograder.gradebook.standing import Standing
from autograder.gradebook.totals import Total, add_up


def total_of(standing: Standing, rubrics: Rubrics, slugs: Sequence[str], auto_only: bool) -> Total:
    return add_up(standing, grades_of(standing, rubrics, slugs), slugs, auto_only)


def check_graded_as_they_are(book: Gradebook, slugs: Collection[str]) -> None:
    for slug in slugs:
        if fault := book.course.exercises[slug].fault:
            raise UserError(f"The points of {slug} are unknown: {fault}")
        if edited_since_grading(book, slug):
            raise UserError(
                f"The checks, data or limits of {slug} were edited after grading: "
                f"run `dimred grade --out {book.folder}` first."
            )
