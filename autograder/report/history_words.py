"""The history as people read it: each entry in a sentence, and its time on the course's clocks."""

from datetime import datetime
from zoneinfo import ZoneInfo

from autograder.course import Course
from autograder.gradebook.decisions import (
    Acceptance,
    Dismissal,
    Excuse,
    Extension,
    HandInTime,
    Mark,
    Membership,
    Mend,
    Override,
    RubricEdit,
    SlipDays,
)
from autograder.gradebook.history import Entry
from autograder.records import Record
from autograder.report.wording import plural

NOUNS: dict[type[Record], str] = {
    Acceptance: "the acceptance of a file for",
    Dismissal: "the setting aside of a file for",
    Excuse: "the excuse from",
    Extension: "the extension for",
    HandInTime: "the hand-in time of",
    Mark: "the mark of",
    Membership: "the place in a group for",
    Mend: "the mended lines of",
    Override: "the override of",
    RubricEdit: "a change to the rubric of",
    SlipDays: "their own slip days for",
}
KINDS = {kind.__name__: kind for kind in NOUNS}


def local_time(entry: Entry, course: Course) -> str:
    return on_the_clocks(datetime.fromisoformat(entry.time), course, entry.exercise)


def on_the_clocks(time: datetime, course: Course, slug: str | None) -> str:
    """Such as "12 Mar 2027, 23:59 EST". In a course that names no zone, by this machine's clock."""
    zone = _zone(course, slug)
    local = time.astimezone(zone) if time.tzinfo else time.replace(tzinfo=zone)
    return f"{local.day} {local:%b %Y, %H:%M %Z}".strip()


def in_words(entry: Entry, course: Course, hide_names: bool = False) -> str:
    """What was decided. `hide_names` leaves out those of files and groups, which can hold a student's."""
    kind = KINDS[entry.kind]
    if entry.value is None:
        return f"Took back {NOUNS[kind]} {_work(entry, course)}."
    decision = kind.model_validate_json(entry.value)
    sentence = _sentence(decision, entry, course, hide_names)
    reason = getattr(decision, "reason", None)
    return f"{sentence} Reason: {reason}" if reason else sentence


def _sentence(decision: Record, entry: Entry, course: Course, hide_names: bool) -> str:
    work = _work(entry, course)
    match decision:
        case Mark():
            return _mark(decision, work)
        case RubricEdit(removed=True):
            return f"Removed “{decision.text}” from the rubric of {work}."
        case RubricEdit():
            return f"Set an item in the rubric of {work} to {_item(decision.text, decision.points)}."
        case Override():
            return f"Set the automatic score of {work} to {decision.points:g}."
        case Extension():
            return f"Extended {work} to {on_the_clocks(decision.until, course, entry.exercise)}."
        case HandInTime(time=datetime() as time):
            return f"Said that {work} came on {on_the_clocks(time, course, entry.exercise)}."
        case HandInTime(days_late=int(days)) if days:
            return f"Counted {work} as {plural(days, 'day')} late."
        case HandInTime():
            return f"Counted {work} as on time."
        case Acceptance():
            return f"Accepted {'a file' if hide_names else decision.file} for {work}."
        case Dismissal():
            return f"Set aside {'a file' if hide_names else decision.file} for {work}."
        case Mend():
            edits = [f"cell {e.cell}, line {e.line}: {e.old!r} to {e.new!r}" for e in decision.edits]
            return f"Mended {work}, {'; '.join(edits)}."
        case Excuse():
            return f"Excused them from {work}."
        case SlipDays():
            return f"Allowed them {plural(decision.days, 'day')} of lateness for the term."
        case Membership():
            return f"Put them in {'a group' if hide_names else f'the group {decision.group}'} for {work}."
    raise TypeError(f"There are no words for {entry.kind}.")


def _mark(mark: Mark, work: str) -> str:
    given = [_item(item.text, item.points) for item in mark.items.values()]
    if mark.points is not None:
        given.insert(0, plural(mark.points, "point"))
    elif mark.before_deductions is not None:
        given.insert(0, f"{plural(mark.before_deductions, 'point')} before deductions")
    sentence = f"Marked {work}: {', '.join(given)}." if given else f"Left {work} unmarked."
    return f"{sentence} Comment: {mark.comment}" if mark.comment else sentence


def _work(entry: Entry, course: Course) -> str:
    """The exercise, with the question if the entry is about one."""
    kind = KINDS[entry.kind]
    if kind is SlipDays:
        return "the term"
    if not entry.exercise:
        return "an unknown exercise"
    if entry.part and kind in (Mark, Override, RubricEdit):
        question = entry.part.partition("/")[0]
        return f"“{_question_title(course, entry.exercise, question)}” of {entry.exercise}"
    return entry.exercise


def _question_title(course: Course, slug: str, name: str) -> str:
    """Its name will do for one that has left the course."""
    exercise = course.exercises.get(slug)
    if not exercise:
        return name
    titles = {question.name: question.title for question in exercise.questions}
    titles |= {question.name: question.title for question in exercise.written}
    return titles.get(name, name)


def _item(text: str, points: float) -> str:
    return f"“{text}” ({points:+g})" if points else f"“{text}”"


def _zone(course: Course, slug: str | None) -> ZoneInfo | None:
    """That of the exercise's assignment, or else of any other."""
    assignments = list(course.settings.assignments.values())
    if slug:
        assignments.insert(0, course.assignment_of(slug))
    for assignment in assignments:
        if assignment.timezone:
            return assignment.timezone
    return None
