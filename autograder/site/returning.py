"""Returning an assignment, and what that means for those who are not done with it."""

from collections.abc import Sequence
from datetime import UTC, datetime

from autograder.export.totals import check_graded_as_they_are
from autograder.gradebook import Gradebook
from autograder.gradebook.grades import grades_of
from autograder.gradebook.lateness import has_more_time
from autograder.gradebook.record import all_records
from autograder.gradebook.returns import set_returned
from autograder.gradebook.rubrics import read_rubrics
from autograder.gradebook.standing import standing_of
from autograder.report.wording import plural


def return_homework(
    book: Gradebook, names: Sequence[str], who: str | None = None, undo: bool = False
) -> None:
    """Let students see their marks and feedback on these assignments or exercises."""
    slugs = book.course.select(names)
    if not undo:
        check_graded_as_they_are(book, slugs)
    set_returned(book, slugs, not undo, who)


def loose_ends(book: Gradebook, names: Sequence[str]) -> list[str]:
    """What an instructor should know of a return now, a sentence each."""
    slugs = book.course.select(names)
    now = datetime.now(UTC)
    rubrics = read_rubrics(book)
    unmarked = 0
    held = 0
    extended = 0
    for record in all_records(book):
        standing = standing_of(record)
        grades = grades_of(standing, rubrics, slugs).values()
        unmarked += sum(grade.pending for grade in grades if not grade.from_partner)
        held += bool(standing.holds_on(slugs))
        extended += any(has_more_time(record, slug, now) for slug in slugs)
    sentences = []
    assignments = [book.course.assignment_of(slug) for slug in slugs]
    if any(each.due and not each.days_late(now) for each in assignments):
        sentences.append("Its deadline has not passed.")
    elif any(each.closes and not each.closed(now) for each in assignments):
        sentences.append("It has not closed, so late work may still be on its way.")
    if unmarked:
        sentences.append(
            f"Still to mark: {plural(unmarked, 'written answer')}. Each shows once it is marked."
        )
    if held:
        sentences.append(f"With a file that is held, and so no grade yet: {plural(held, 'student')}.")
    if extended:
        students = plural(extended, "student")
        sentences.append(f"With an extension: {students}. They can hand in, and see no marks, until it ends.")
    return sentences
