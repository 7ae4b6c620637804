"""A marker's changes to a rubric: what one would do to the marks given so far, and making it."""

from dataclasses import dataclass

from autograder.errors import UserError
from autograder.gradebook.database import Gradebook
from autograder.gradebook.decisions import Mark, RubricEdit
from autograder.gradebook.grades import find_answer
from autograder.gradebook.history import Subject, record
from autograder.gradebook.record import all_records
from autograder.gradebook.rubrics import Rubrics, keep_ids, read_rubrics, rubric_edits
from autograder.gradebook.standing import standing_of


@dataclass(frozen=True)
class ScoreChange:
    """Of one answer. None is no score: it is to mark."""

    before: float | None
    after: float | None


def edit_rubric(
    book: Gradebook,
    slug: str,
    question: str,
    item_id: str,
    text: str,
    points: float,
    who: str | None = None,
    seen: int | None = None,
    removed: bool = False,
) -> int:
    """Change or remove an item for everyone who has it, or add one under a new id. Returns its version."""
    with book.writing():
        rubrics = read_rubrics(book)
        edit = _checked_edit(book, rubrics, slug, question, item_id, text, points, removed)
        keep_ids(book, slug, question, rubrics[slug, question])
        subject = Subject(None, slug, f"{question}/{item_id}")
        return record(book, rubric_edits(book), RubricEdit, subject, edit, who, seen)


def effects_of_edit(
    book: Gradebook, slug: str, question: str, item_id: str, text: str, points: float, removed: bool = False
) -> list[ScoreChange]:
    """What `edit_rubric` would do to each answer that has the item. Nothing is changed."""
    before = read_rubrics(book)
    edit = _checked_edit(book, before, slug, question, item_id, text, points, removed)
    after = before | {(slug, question): before[slug, question].with_edit(item_id, edit)}
    changes = []
    for known in all_records(book):
        mark = known.decisions.get(Mark, slug, question)
        if not mark or item_id not in mark.items:
            continue
        standing = standing_of(known)
        old = find_answer(standing, before, slug, question)
        new = find_answer(standing, after, slug, question)
        if not old or not new:
            continue
        grade, old_answer = old
        _, new_answer = new
        if not grade.from_partner:  # A group's answer is counted once.
            changes.append(ScoreChange(old_answer.score, new_answer.score))
    return changes


def _checked_edit(
    book: Gradebook,
    rubrics: Rubrics,
    slug: str,
    question: str,
    item_id: str,
    text: str,
    points: float,
    removed: bool,
) -> RubricEdit:
    if (slug, question) not in rubrics:
        raise UserError(f"There is no written question {question!r} in {slug}.")
    if not text.strip():
        raise UserError("A rubric item needs some words.")
    [most] = (each.points for each in book.course.exercises[slug].written if each.name == question)
    if not removed and not -most <= points <= most:
        raise UserError(f"An item cannot give or take more than the question's {most:g} points.")
    original = rubrics[slug, question].in_file.get(item_id)
    return RubricEdit(text=text.strip(), points=points, removed=removed, original=original)
