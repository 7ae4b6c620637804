"""What the site has acknowledged. A receipt is stored together with its attempts, or not at all."""

from pydantic import AwareDatetime

from autograder.gradebook.attempts import Attempt, attempts_of
from autograder.gradebook.database import Gradebook
from autograder.gradebook.results import Run, is_scored
from autograder.records import GRADED, Record

SITE = "site"
"""The `Origin.platform` of work that came through it."""
KEPT_FOLDER = "hand-ins"
"""In the output folder: each file as it came."""


class Receipt(Record):
    id: str
    student: str
    time: AwareDatetime
    file: str
    left_out: tuple[str, ...] = ()
    """A sentence for each exercise in the file that was not taken."""
    kept_as: str | None = None
    """Its path in the output folder. This and the attempts' `hand_in` are known once it is stored."""
    hand_in: int | None = None


def add_receipt(book: Gradebook, receipt: Receipt) -> None:
    book.rows("INSERT INTO receipts VALUES (?, ?)", receipt.id, receipt.model_dump_json())


def find_receipt(book: Gradebook, receipt_id: str) -> Receipt | None:
    text = book.value("SELECT receipt FROM receipts WHERE id=?", receipt_id)
    return Receipt.model_validate_json(text) if text else None


def attempts_with(book: Gradebook, receipt: Receipt) -> list[Attempt]:
    return [each for each in attempts_of(book, receipt.student) if each.hand_in == receipt.hand_in]


def unscored_on_receipts(book: Gradebook) -> list[tuple[str, Run]]:
    """Each notebook that the site took and that has never had a score, with its student, oldest first."""
    rows = book.rows(
        "SELECT student, exercise, digest FROM attempts LEFT JOIN results USING (exercise, digest) "
        "WHERE digest IS NOT NULL AND status IS NOT ? AND json_extract(attempt, '$.origin.platform') = ? "
        "ORDER BY attempts.id",
        *(GRADED, SITE),
    )
    runs = [(student, (book.course.current_slug(slug), digest)) for student, slug, digest in rows]
    return [(student, run) for student, run in runs if _needs_a_run(book, run)]


def _needs_a_run(book: Gradebook, run: Run) -> bool:
    """The exercise may have been renamed or dropped since."""
    return run[0] in book.course.exercises and not is_scored(book, run)
