"""Recording what a person decides. `student` is a key of `grades.csv`, and `name` an assignment or exercise.

Deciding the same thing again adds nothing to the history.
"""

from collections.abc import Collection, Mapping

from autograder.errors import UserError
from autograder.gradebook.database import Gradebook
from autograder.gradebook.decisions import Excuse, Extension, Mark, Membership, Override, SlipDays
from autograder.gradebook.grades import Grade, find_answer, grades_of
from autograder.gradebook.history import Conflict, Decisions, Subject, entries, record
from autograder.gradebook.holds import Cause
from autograder.gradebook.marks import Written, answer_digest
from autograder.gradebook.record import StudentRecord, record_of
from autograder.gradebook.rubric_editing import edit_rubric
from autograder.gradebook.rubrics import Rubrics, keep_ids, read_rubrics
from autograder.gradebook.settling import dismiss
from autograder.gradebook.standing import Standing, standing_of
from autograder.gradebook.students import ClassList
from autograder.platforms.times import typed_time

__all__ = [
    "dismiss",
    "edit_rubric",
    "excuse",
    "extend",
    "mark",
    "override",
    "set_groups",
    "set_slip_days",
    "written_answer",
]


def mark(
    book: Gradebook,
    subject: Subject,
    answer: str,
    items: Collection[str] = (),
    points: float | None = None,
    comment: str | None = None,
    who: str | None = None,
    seen: int | None = None,
    before_deductions: float | None = None,
) -> int:
    """Mark a written answer with these rubric items, or else with points. Returns the mark's version.

    `answer` is the digest of the text that the marker read. With `before_deductions`, the items that take
    points away come off that.
    """
    student, slug, question = map(str, subject)
    with book.writing():
        known = record_of(book, student)
        rubrics = read_rubrics(book)
        grade, written = written_answer(known, rubrics, slug, question)
        rubric = rubrics[slug, question]
        if answer != answer_digest(written.answer):
            raise Conflict("The answer changed while you had it open.")
        if not set(items) <= rubric.items.keys():
            raise Conflict("The rubric changed while you had it open.")
        _check_points(points or 0, written.question.points)
        _check_points(before_deductions or 0, written.question.points)
        given = Mark(
            answer=answer,
            notebook=grade.notebook,
            items={item_id: rubric.items[item_id] for item_id in items},
            points=points,
            before_deductions=before_deductions if points is None else None,
            out_of=written.question.points,
            comment=(comment or "").strip() or None,
        )
        keep_ids(book, slug, question, rubric)
        return record(book, known.decisions, Mark, subject, given, who, seen)


def written_answer(known: StudentRecord, rubrics: Rubrics, slug: str, question: str) -> tuple[Grade, Written]:
    found = find_answer(standing_of(known), rubrics, slug, question)
    if not found:
        raise UserError(f"That student has no written answer {question!r} in {slug}.")
    return found


def override(
    book: Gradebook,
    subject: Subject,
    points: float | None,
    reason: str | None,
    who: str | None = None,
    seen: int | None = None,
) -> None:
    """Replace the automatic score of a question or, with none named, of the exercise. None takes it back."""
    student, slug, question = subject
    subject = Subject(student, slug, question or None)
    if book.course.select([str(slug)]) != [slug]:
        raise UserError(f"{slug} is an assignment: name one of its exercises.")
    with book.writing():
        known = record_of(book, str(student))
        standing = standing_of(known)
        grade = grades_of(standing, read_rubrics(book), [slug]).get(slug)
        # One that has lapsed can be taken back, though there may be no graded question any more.
        if points is not None or not known.decisions.get(Override, slug, subject.part):
            _check_points(points or 0, _most_points(known, grade, subject))
        value = None
        if points is not None:
            if question and grade and grade.whole_override:
                raise UserError(
                    f"The whole of {slug} is overridden for {known.student.label}: take that back first."
                )
            value = Override(
                notebook=_notebook_looked_at(standing, grade), points=points, reason=_required(reason)
            )
        record(book, known.decisions, Override, subject, value, who, seen)


def extend(
    book: Gradebook,
    student: str,
    name: str,
    until: str | None,
    reason: str | None = None,
    in_advance: bool = False,
    who: str | None = None,
) -> None:
    """Move one student's deadline. The newest holds, and None takes it back."""
    extension = None if until is None else Extension(until=typed_time(until), reason=reason or None)
    slugs = book.course.select([name])
    for assignment in map(book.course.assignment_of, slugs):
        if not assignment.due:
            raise UserError(f"{name} has no deadline to extend: set `due` in course.toml.")
        if extension and assignment.local(extension.until) <= assignment.local(assignment.due):
            raise UserError(f"{until} is not after the deadline, {assignment.due:%Y-%m-%d %H:%M}.")
    with book.writing():
        if student in ClassList(book).students:
            known = record_of(book, student).decisions
        elif in_advance:
            known = Decisions(entries(book, student))
        else:  # A mistyped name would leave the real student with the penalty.
            raise UserError(
                f"There is no student {student!r}. For one with no work here yet, add --in-advance."
            )
        for slug in slugs:
            record(book, known, Extension, Subject(student, slug), extension, who)


def excuse(book: Gradebook, student: str, name: str, reason: str | None, undo: bool = False) -> None:
    """Take an assignment or exercise out of one student's scores and out of their maximum."""
    value = None if undo else Excuse(reason=_required(reason))
    with book.writing():
        known = record_of(book, student).decisions
        for slug in book.course.select([name]):
            record(book, known, Excuse, Subject(student, slug), value)


def set_slip_days(book: Gradebook, student: str, days: int | None, reason: str | None = None) -> None:
    """Give one student their own budget for the term. None gives them the course's again."""
    value = None if days is None else SlipDays(days=days, reason=reason)
    with book.writing():
        record(book, record_of(book, student).decisions, SlipDays, Subject(student, None), value)


def set_groups(
    book: Gradebook, slugs: Collection[str], groups: Mapping[str, str | None], who: str | None = None
) -> None:
    """Put each of these students into a group for these exercises, or with None into none."""
    with book.writing():
        class_list = ClassList(book)
        for key, group in groups.items():
            history = []
            for own in class_list.keys_of(class_list.student(key)):
                history += entries(book, own.key)
            value = Membership(group=group) if group else None
            for slug in slugs:
                record(book, Decisions(history), Membership, Subject(key, slug), value, who)


def _notebook_looked_at(standing: Standing, grade: Grade | None) -> str | None:
    if not grade or grade.notebook:
        return grade.notebook if grade else None
    # A score is one way to settle work that ran only for its student.
    held = [hold for hold in standing.exercises[grade.exercise].holds if Cause.RAN_THERE in hold.causes]
    return held[-1].attempt.content if held else None


def _most_points(known: StudentRecord, grade: Grade | None, subject: Subject) -> float:
    if not subject.part:
        exercise = known.course.exercises[str(subject.exercise)]
        return grade.auto_max if grade and grade.auto_max else exercise.auto_points
    for question in grade.questions if grade else ():
        if question.name == subject.part:
            return question.points
    raise UserError(
        f"{known.student.label} has no graded question {subject.part!r} in {subject.exercise}: "
        "see questions.csv."
    )


def _check_points(points: float, most: float) -> None:
    if not 0 <= points <= most:
        raise UserError(f"The points must be between 0 and {most:g}.")


def _required(reason: str | None) -> str:
    if not reason or not reason.strip():
        raise UserError("Give a reason: it is kept in the history.")
    return reason.strip()
