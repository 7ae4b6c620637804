"""What a student's grade page says: one homework's total, and all that it follows from."""

from collections.abc import Mapping
from dataclasses import dataclass

from autograder.gradebook.attempts import Attempt
from autograder.gradebook.decisions import Extension
from autograder.gradebook.holds import PassedOver
from autograder.gradebook.record import StudentRecord
from autograder.gradebook.standing import Standing
from autograder.gradebook.totals import Total
from autograder.report.homework import Homework
from autograder.report.ledger import Ledger, full_marks
from autograder.report.wording import plural, points, when

NO_NEWS = (PassedOver.SAME_WORK, PassedOver.BLANK)
FileNote = tuple[str, str]
"""A file, and what became of it."""


@dataclass(frozen=True)
class GradePage:
    title: str
    student: str
    score: float | None
    """None while a person has something to settle."""
    maximum: float
    excused: bool
    notes: list[str]
    exercises: list[Ledger]
    deadlines: list[str]
    held: list[FileNote]
    set_aside: list[FileNote]


def has_grade_page(record: StudentRecord, total: Total, homework: Homework) -> bool:
    if total.handed_in or any(map(homework.concerns, record.attempts)):
        return True
    return homework.exported is not None and record.student.person in homework.exported.grades


def grade_page(
    standing: Standing, total: Total, ledgers: Mapping[str, Ledger], homework: Homework
) -> GradePage:
    """`ledgers` are those of the exercises that have a grade."""
    exercises = [ledgers.get(slug) or _not_found(standing, slug, total, homework) for slug in homework.slugs]
    return GradePage(
        title=homework.title,
        student=total.student.name,
        score=None if total.undecided else total.score,
        maximum=total.maximum,
        excused=total.excused,
        notes=_notes(total, exercises, homework),
        exercises=exercises,
        deadlines=_deadlines(standing, homework),
        held=_held(standing, total),
        set_aside=_set_aside(standing, homework),
    )


def _not_found(standing: Standing, slug: str, total: Total, homework: Homework) -> Ledger:
    exercise = standing.record.course.exercises[slug]
    maximum = full_marks(exercise, homework.auto_only)
    if slug not in total.counted:
        return Ledger(exercise.title, None, maximum, excused=True)
    if standing.record.attempts_at(slug):
        note = "No file counts for this exercise: see those that were set aside, below."
    else:
        note = "We found no notebook for this exercise. If you handed one in, tell your instructor."
    is_open = bool(standing.holds_on([slug]))
    return Ledger(exercise.title, None if is_open else 0, maximum, notes=(note,))


def _notes(total: Total, exercises: list[Ledger], homework: Homework) -> list[str]:
    notes = []
    if homework.auto_only:
        notes.append("Written answers are no part of this grade, or of its maximum.")
    if unmarked := sum(each.unmarked for each in exercises if not each.excused):
        notes.append(
            f"This is not final: written answers worth {plural(unmarked, 'point')} are still to mark."
        )
    exported = homework.exported
    sent = exported.grades.get(total.student.person) if exported else None
    if not exported or not sent:
        return notes
    then = f"{points(sent.score)} out of {points(sent.maximum)}"
    if total.undecided or then != f"{points(total.score)} out of {points(total.maximum)}":
        notes.append(
            f"Your grade has changed since it was {then}, which the course's gradebook may still show."
        )
    elif sent.in_column is not None and exported.column_maximum not in (None, sent.maximum):
        scaled = f"{points(sent.in_column)} out of {points(exported.column_maximum or 0)}"
        notes.append(f"Scaled for the course's gradebook, that is {scaled}.")
    return notes


def _deadlines(standing: Standing, homework: Homework) -> list[str]:
    """Each sentence once. One that does not hold for every exercise names those for which it does."""
    course = standing.record.course
    titles: dict[str, list[str]] = {}
    for slug in homework.slugs:
        for sentence in _terms(standing, slug):
            titles.setdefault(sentence, []).append(course.exercises[slug].title)
    sentences = []
    for sentence, some in titles.items():
        is_for_all = len(some) == len(homework.slugs)
        sentences.append(f"{sentence}." if is_for_all else f"{sentence}, for “{'” and “'.join(some)}”.")
    return sentences


def _terms(standing: Standing, slug: str) -> list[str]:
    record = standing.record
    assignment = record.course.assignment_of(slug)
    if not assignment.due:
        return []
    terms = [f"Due {when(assignment.due, assignment)}"]
    if extension := record.decisions.get(Extension, slug):
        terms.append(f"You have an extension until {when(extension.until, assignment)}")
    if assignment.grace_minutes:
        terms.append(f"Work that comes within {plural(assignment.grace_minutes, 'minute')} is still on time")
    if assignment.late_percent_per_day:
        terms.append(f"Each day begun after that costs {points(assignment.late_percent_per_day)}%")
    if assignment.closes:
        closes = assignment.local(assignment.closes)
        if extension:
            closes = max(closes, assignment.local(extension.until))
        terms.append(f"Nothing counts after {when(closes, assignment)}")
    if spent := standing.slip_days.get(str(record.course.assignment_name(slug))):
        terms.append(f"This uses {spent} of your {plural(record.slip_days, 'slip day')} for the term")
    return terms


def _held(standing: Standing, total: Total) -> list[FileNote]:
    """A hold's own explanation is addressed to staff."""
    notes = []
    for hold in standing.holds_on(total.counted):
        refusal = hold.attempt.refusal
        why = refusal.detail if refusal else "It arrived safely, and counts only once they have looked at it."
        notes.append((hold.attempt.file, why))
    return list(dict.fromkeys(notes))


def _set_aside(standing: Standing, homework: Homework) -> list[FileNote]:
    notes = []
    for attempt, why in standing.passed_over():
        if homework.concerns(attempt) and why not in NO_NEWS:
            detail = f" {attempt.refusal.detail}" if attempt.refusal else ""
            notes.append((_with_time(standing.record, attempt, homework), f"{why.capitalize()}.{detail}"))
    for attempts in standing.exercises.values():
        counting = attempts.counting
        if counting and counting.came_with_other_homework and counting.came_for(homework.slugs):
            notes.append((counting.file, "It belongs to another assignment, and counts there."))
    return list(dict.fromkeys(notes))


def _with_time(record: StudentRecord, attempt: Attempt, homework: Homework) -> str:
    if not attempt.origin.time:
        return attempt.file
    assignment = record.course.assignment_of(attempt.exercise or homework.slugs[0])
    return f"{attempt.file}, handed in {when(attempt.origin.time, assignment)}"
