"""Where today's rules would give another total, recording what version 1 gave as a decision."""

import json
from collections import defaultdict
from typing import Any

from autograder.gradebook.attempts import (
    Attempt,
    read_notebook,
)
from autograder.gradebook.database import Gradebook
from autograder.gradebook.decisions import Acceptance, Dismissal, Extension, HandInTime, Override
from autograder.gradebook.history import Subject, append
from autograder.gradebook.holds import Cause
from autograder.gradebook.lateness import lateness
from autograder.gradebook.migration.version_1 import OldAttempt, OldRules
from autograder.gradebook.record import StudentRecord, load_record
from autograder.gradebook.standing import standing_of
from autograder.gradebook.students import ClassList, Student
from autograder.records import Record

WHO = "the upgrade"
REASON = "As it counted before the upgrade"


def keep_totals(book: Gradebook, attempts: dict[OldAttempt, Attempt], history: list[Any]) -> None:
    set_aside = {
        part: bool(value) for _, _, _, kind, _, _, part, value in history if kind == Dismissal.__name__
    }
    overridden: dict[tuple[str, str], dict[str | None, str | None]] = defaultdict(dict)
    for _, _, _, kind, student, slug, part, value in history:
        if kind == Override.__name__:
            overridden[student, slug][part or None] = value and json.loads(value)["notebook"]
    standing: dict[tuple[str, str], list[OldAttempt]] = defaultdict(list)
    for old in attempts:
        if old.exercise and not set_aside.get(old.key):
            standing[old.student, old.exercise].append(old)
    class_list = ClassList(book)
    for (key, old_slug), group in standing.items():
        slug = book.course.current_slug(old_slug)
        if slug not in book.course.exercises:
            continue
        student = class_list.student(key)
        extension = load_record(book, class_list, student).decisions.get(Extension, slug)
        rules = OldRules(group, book.course.assignment_of(slug), extension.until if extension else None)
        counted = rules.counting()
        _keep_counting(book, class_list, student, slug, attempts[counted], rules.days_late(counted))
        for question, notebook in overridden[key, old_slug].items():
            _keep_lapsed(book, Subject(key, slug, question), notebook, counted, attempts)


def _keep_counting(
    book: Gradebook, class_list: ClassList, student: Student, slug: str, counted: Attempt, days_late: int
) -> None:
    known = load_record(book, class_list, student)
    if known.decisions.get(Dismissal, slug, counted.key):  # A copy with other blank cells was set aside.
        append(book, Dismissal, Subject(student.key, slug, counted.key), None, WHO)
        known = load_record(book, class_list, student)
    if lateness(known, _stored(known, slug, counted)).days != days_late:
        decide(book, Subject(student.key, slug, counted.work), HandInTime(days_late=days_late, reason=REASON))
        known = load_record(book, class_list, student)
    today = standing_of(known).exercises[slug]
    if today.holds or not today.counting or today.counting.digest != counted.digest:
        causes = (Cause.UNREADABLE,) if counted.refusal else ()
        acceptance = Acceptance(file=counted.file, causes=causes, after=known.latest_hand_in, reason=REASON)
        decide(book, Subject(student.key, slug, counted.key), acceptance)


def _stored(known: StudentRecord, slug: str, attempt: Attempt) -> Attempt:
    return [each for each in known.attempts_at(slug) if each.key == attempt.key][-1]


def _keep_lapsed(
    book: Gradebook,
    subject: Subject,
    notebook: str | None,
    counted: OldAttempt,
    attempts: dict[OldAttempt, Attempt],
) -> None:
    """A blank cell made an override lapse, which today would not."""
    if not notebook or notebook == counted.digest:
        return
    if read_notebook(book, notebook).content == attempts[counted].content:
        append(book, Override, subject, None, WHO)


def decide(book: Gradebook, subject: Subject, value: Record) -> None:
    append(book, type(value), subject, value, WHO)
