"""Which of a student's attempts counts, and how late it is."""

from collections import defaultdict

from autograder.course import Course
from autograder.course.assignments import Assignment
from autograder.gradebook import Attempt, Gradebook
from autograder.gradebook.history import Decisions, Dismissal, Extension, decisions

NO_DEADLINE = Assignment(exercises=())


def assignment_of(course: Course, slug: str) -> Assignment:
    holding = [each for each in course.settings.assignments.values() if slug in each.exercises]
    return next((each for each in holding if each.due), holding[0] if holding else NO_DEADLINE)


def days_late(course: Course, attempt: Attempt, attempts: list[Attempt], decided: Decisions) -> int:
    """The same notebook, handed in once more with the next homework, is no later than it was."""
    slug = attempt.submission.exercise
    if not assignment_of(course, slug).due:
        return 0
    others = [each for each in attempts if stands(each, slug, decided) and not each.submission.spare]
    copies = (
        each for each in others if each is not attempt and attempt.digest and each.digest == attempt.digest
    )
    return min(_days_late(course, each, others, decided) for each in (attempt, *copies))


def _days_late(course: Course, attempt: Attempt, others: list[Attempt], decided: Decisions) -> int:
    slug, origin = attempt.submission.exercise, attempt.submission.origin
    assignment, extension = assignment_of(course, slug), decided.get(Extension, slug)
    if origin.time:
        return assignment.days_late(origin.time, extension.until if extension else None)
    if origin.late is None:  # What comes by email after a late upload is no earlier than that.
        earlier = (each for each in others if each.first_run < attempt.first_run)
        return max((_days_late(course, each, [], decided) for each in earlier), default=0)
    # A bare "late" from the platform proves one day begun, unless a grace period or extension may cover it.
    extended = extension and assignment.days_late(extension.until)
    return int(origin.late and not assignment.grace_minutes and not extended)


def stands(attempt: Attempt, slug: str, decided: Decisions) -> bool:
    return attempt.submission.exercise == slug and not decided.get(Dismissal, slug, attempt.key)


def latest(course: Course, attempts: list[Attempt]) -> Attempt:
    """By the platform's time or number, or else by the order in which the grader was given them."""

    def order(attempt: Attempt) -> tuple[float, int, bool, int]:
        origin, assignment = attempt.submission.origin, assignment_of(course, attempt.submission.exercise)
        moment = assignment.local(origin.time).timestamp() if origin.time else origin.serial or 0
        return moment, attempt.last_run, bool(origin.late), attempt.first_run

    comparable = defaultdict(list)
    for attempt in sorted(attempts, key=lambda attempt: (attempt.submission.file, attempt.key)):
        origin = attempt.submission.origin
        comparable[bool(origin.time), bool(origin.serial)].append(attempt)
    return max((max(group, key=order) for group in comparable.values()), key=lambda each: each.first_run)


def counting(course: Course, attempts: list[Attempt], decided: Decisions) -> dict[str, Attempt]:
    """One attempt for each exercise. A file that belongs to none stands under the empty slug."""
    groups = defaultdict(list)
    for attempt in attempts:
        slug = attempt.submission.exercise
        if stands(attempt, slug, decided) and (slug or not _replaced(attempt, attempts)):
            groups[slug].append(attempt)
    for slug, group in groups.items():
        groups[slug] = group = [attempt for attempt in group if not attempt.submission.spare] or group
        if assignment_of(course, slug).counts == "latest-on-time":
            groups[slug] = [each for each in group if not days_late(course, each, attempts, decided)] or group
    return {slug: latest(course, group) for slug, group in groups.items()}


def _replaced(unplaced: Attempt, attempts: list[Attempt]) -> bool:
    """Whether a later run looked in the same place, and found other work of this student's there."""
    return any(
        other.last_run > unplaced.last_run
        and (other.source == unplaced.source or other.submission.file == unplaced.submission.file)
        for other in attempts
    )


def to_grade(book: Gradebook) -> set[tuple[str, str]]:
    """The exercise and notebook of each attempt that counts, or that an extension could make count."""
    wanted = set()
    for student in book.students():
        attempts = book.attempts(student.key)
        counted = counting(book.course, attempts, decisions(book, student.key))
        for attempt in attempts:
            slug = attempt.submission.exercise
            may_count = attempt is counted.get(slug) or assignment_of(book.course, slug).counts != "latest"
            if attempt.digest and may_count:
                wanted.add((slug, attempt.digest))
    return wanted
