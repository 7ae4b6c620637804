"""Totals that are fit to export."""

from collections.abc import Collection

from autograder.errors import UserError
from autograder.gradebook import Gradebook
from autograder.gradebook.results import edited_since_grading


def check_graded_as_they_are(book: Gradebook, slugs: Collection[str]) -> None:
    for slug in slugs:
        if fault := book.course.exercises[slug].fault:
            raise UserError(f"The points of {slug} are unknown: {fault}")
        if edited_since_grading(book, slug):
            raise UserError(
                f"The checks, data or limits of {slug} were edited after grading: "
                f"run `dimred grade --out {book.folder}` first."
            )
