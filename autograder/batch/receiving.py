"""Reading a file that a student hands in on the site, and keeping it so that no crash can lose it."""

import re
from collections.abc import Callable
from datetime import UTC
from pathlib import PurePosixPath

from autograder.course import Course
from autograder.errors import UserError
from autograder.gradebook import Gradebook
from autograder.gradebook.attempts import Attempt, add_hand_in, add_notebook, exported_exercises, last_attempt
from autograder.gradebook.receipts import KEPT_FOLDER, SITE, Receipt, add_receipt
from autograder.gradebook.students import folder_of
from autograder.intake import read_hand_in
from autograder.intake.entries import Entry, readable_name
from autograder.intake.hand_ins import NO_NOTEBOOK
from autograder.records import Origin, Submission

WhyShut = Callable[[str], str | None]
"""Why no work is taken for an exercise, in words that follow its name. None if it is taken."""
LONGEST_NAME = 120
MOST_NOTEBOOKS = 60


def plain_name(file_name: str) -> str:
    """Some browsers send the whole path."""
    name = re.split(r"[/\\]", readable_name(file_name))[-1]
    return "".join(filter(str.isprintable, name))[-LONGEST_NAME:] or "unnamed"


def read_upload(
    name: str, data: bytes, course: Course, why_shut: WhyShut
) -> tuple[list[Submission], tuple[str, ...]]:
    """What is taken, and why any exercise is left out. The student is there to hear of a refusal."""
    submissions = read_hand_in([Entry((name,), name, lambda: data)], course)
    notebooks = [each for each in submissions if each.notebook]
    if not notebooks:
        refusals = [each.facts.refusal.detail for each in submissions if each.facts.refusal]
        raise UserError(f"Nothing was handed in. {refusals[0]}")
    # The file is kept whole, so its stray members need no row each.
    submissions = [each for each in submissions if each.facts.exercise or each.facts.refusal != NO_NOTEBOOK]
    if len(submissions) > MOST_NOTEBOOKS:
        raise UserError(f"Nothing was handed in. It has over {MOST_NOTEBOOKS} notebooks: zip only yours.")
    shut = {}
    for slug in dict.fromkeys(each.facts.exercise for each in submissions):
        if slug and (why := why_shut(slug)):
            shut[slug] = f"{course.exercises[slug].title} {why}."
    if all(each.facts.exercise in shut for each in notebooks):
        raise UserError(f"Nothing was handed in. {' '.join(shut.values())}")
    return [each for each in submissions if each.facts.exercise not in shut], tuple(shut.values())


def kept_as(book: Gradebook, receipt: Receipt) -> str:
    """Where the file itself lies, in the output folder."""
    name = PurePosixPath(re.sub(r"[^A-Za-z0-9.-]+", "_", receipt.file))
    time = receipt.time.astimezone(UTC)
    folder = folder_of(book, receipt.student)
    return f"{KEPT_FOLDER}/{folder}/{time:%Y%m%dT%H%M%SZ}-{receipt.id[:8]}-{name}"


def record(
    book: Gradebook, receipt: Receipt, submissions: list[Submission], expected: tuple[str, ...] | None
) -> Receipt:
    """Within the caller's transaction. `expected` are the exercises of the homework, if one was named."""
    exported = set() if expected else exported_exercises(book)
    read = tuple(dict.fromkeys(each.facts.exercise for each in submissions if each.facts.exercise))
    origin = Origin(platform=SITE, time=receipt.time, ids={"upload": receipt.id})
    attempts = []
    for submission in submissions:
        attempt = Attempt(
            **dict(submission.facts),
            student=receipt.student,
            source=KEPT_FOLDER,
            origin=origin,
            expected=expected or read,
            after_export=submission.facts.exercise in exported,
        )
        if notebook := submission.notebook:
            stored_under = notebook.digest
            attempt = attempt.model_copy(update={"digest": stored_under, "content": notebook.content})
            add_notebook(book, stored_under, notebook)
        attempts.append(attempt.with_key())
    receipt = receipt.model_copy(update={"hand_in": last_attempt(book) + 1})
    add_hand_in(book, attempts)
    add_receipt(book, receipt)
    return receipt
