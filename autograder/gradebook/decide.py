"""Marking an answer, overriding a score, granting an extension and setting a file aside."""

from collections.abc import Collection, Iterator

from autograder.course.assignments import parse_time
from autograder.errors import UserError
from autograder.gradebook import Gradebook
from autograder.gradebook.attempts import assignment_of, counting, stands
from autograder.gradebook.grades import answer_digest, read_rubrics, student_grades, written_answer
from autograder.gradebook.history import (
    Conflict,
    Dismissal,
    Extension,
    Mark,
    Override,
    Subject,
    decisions,
    record,
)
from autograder.intake.matching import name_forms


def students_called(book: Gradebook, words: str) -> Iterator[str]:
    """The keys of those who have these words as their full name or as an id."""
    for student in book.students():
        origin = book.origin(student.key)
        if name_forms(words) & name_forms(student.key, student.name, origin.name, *origin.ids.values()):
            yield student.key


def find_student(book: Gradebook, words: str) -> str:
    """The key of the one student whom the words stand for. Unknown words come back as they are."""
    meant = [] if book.attempts(words) else list(students_called(book, words))
    if len(meant) > 1:
        raise UserError(f"{words} could be {' or '.join(meant)}: give one of these.")
    return meant[0] if meant else words


def mark(
    book: Gradebook,
    subject: Subject,
    answer: str,
    items: Collection[str] = (),
    points: float | None = None,
    comment: str = "",
    who: str = "",
    seen: int | None = None,
) -> int:
    """Mark a written answer with these rubric items, or else with points. Returns the mark's version.

    `answer` is the digest of the text that the marker read.
    """
    grade, written, rubric = written_answer(book, subject)
    if answer != answer_digest(written.answer.text):
        raise Conflict("The answer changed while you had it open.")
    if not set(items) <= rubric.keys():
        raise Conflict("The rubric changed while you had it open.")
    _check_points(points or 0, written.question.points)
    ticked = {key: rubric[key] for key in items}
    value = Mark(answer=answer, notebook=grade.digest, items=ticked, points=points, comment=comment.strip())
    return record(book, Mark, subject, value, who, seen)


def override(
    book: Gradebook,
    subject: Subject,
    points: float | None,
    reason: str,
    who: str = "",
    seen: int | None = None,
) -> None:
    """Replace the automatic score of a question or, with none named, of the exercise. None takes it back."""
    student, slug, question = subject
    if book.course.select([slug]) != [slug]:
        raise UserError(f"{slug} is an assignment: name one of its exercises.")
    grade = student_grades(book, book.student(student), read_rubrics(book), [slug]).get(slug)
    limits = {"": grade.auto_max if grade else book.course.exercises[slug].auto_points}
    limits |= {each.name: each.points for each in grade.questions} if grade else {}
    if question not in limits:
        raise UserError(f"{student} has no graded question {question!r} in {slug}: see questions.csv.")
    if points is None:
        record(book, Override, subject, None, who, seen)
        return
    if question and grade and "" in grade.overrides:
        raise UserError(f"The whole of {slug} is overridden for {student}: take that back first.")
    _check_points(points, limits[question])
    value = Override(notebook=grade.digest if grade else "", points=points, reason=_given(reason))
    record(book, Override, subject, value, who, seen)


def extend(
    book: Gradebook, student: str, name: str, until: str | None, reason: str = "", in_advance: bool = False
) -> None:
    """Move one student's deadline for an assignment or exercise. The newest holds, and None takes it back."""
    if not in_advance:  # A mistyped name would leave the real student with the penalty.
        book.student(student, " For one who has handed in nothing yet, add --in-advance.")
    try:
        extension = None if until is None else Extension(until=parse_time(until), reason=reason)
    except ValueError as error:
        raise UserError(f"Please {error}.") from None
    slugs = book.course.select([name])
    for assignment in (assignment_of(book.course, slug) for slug in slugs):
        if not assignment.due:
            raise UserError(f"{name} has no deadline to extend: set `due` in course.toml.")
        if extension and assignment.local(extension.until) <= assignment.local(assignment.due):
            raise UserError(f"{until} is not after the deadline, {assignment.due:%Y-%m-%d %H:%M}.")
    for slug in slugs:
        record(book, Extension, Subject(student, slug), extension)


def dismiss(book: Gradebook, student: str, slug: str, reason: str, who: str = "") -> str:
    """Set aside the file that counts, so that an earlier one counts, or none. Returns its name."""
    attempts = book.attempts(book.student(student).key)
    decided = decisions(book, student)
    replaced = (each for each in attempts if stands(each, slug, decided))  # Export may still ask about one.
    attempt = counting(book.course, attempts, decided).get(slug) or next(replaced, None)
    if not attempt:
        raise UserError(f"{student} has no file for {slug or 'an unknown exercise: name the exercise'}.")
    dismissal = Dismissal(file=attempt.submission.file, reason=_given(reason))
    record(book, Dismissal, Subject(student, slug, attempt.key), dismissal, who)
    return dismissal.file


def restore(book: Gradebook, student: str, slug: str) -> None:
    """Take back every dismissal of this student's files for an exercise."""
    decided = decisions(book, student)
    keys = [each.key for each in book.attempts(student) if decided.get(Dismissal, slug, each.key)]
    if not keys:
        raise UserError(f"No such file of {student}'s was set aside.")
    for key in keys:
        record(book, Dismissal, Subject(student, slug, key), None)


def _check_points(points: float, most: float) -> None:
    if not 0 <= points <= most:
        raise UserError(f"The points must be between 0 and {most:g}.")


def _given(reason: str) -> str:
    if not reason.strip():
        raise UserError("Give a reason: it is kept in the history.")
    return reason.strip()
