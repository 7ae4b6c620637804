"""What a person needs in order to settle a hold: its cause, and what each choice would score."""

from dataclasses import dataclass

from autograder.gradebook.database import Gradebook
from autograder.gradebook.grades import Grade, grades_of
from autograder.gradebook.holds import Cause, Hold
from autograder.gradebook.mending import failures_only_here
from autograder.gradebook.record import all_records
from autograder.gradebook.rubrics import Rubrics, read_rubrics
from autograder.gradebook.settling import ON_TIME, Choice, accepting, dismissing, supposing
from autograder.gradebook.standing import Standing, standing_of
from autograder.gradebook.students import Student
from autograder.records import CellProblem


@dataclass(frozen=True)
class OpenHold:
    student: Student
    hold: Hold
    if_accepted: str | None
    """None for a file that cannot be graded."""
    if_dismissed: str
    then_counts: str | None
    """The file that would count after a dismissal."""

    failures: list[CellProblem]
    """The statements that fail here, and did not for the student."""

    @property
    def needs_time(self) -> bool:
        return Cause.NO_TIME in self.hold.causes


def open_holds(standing: Standing, rubrics: Rubrics) -> list[OpenHold]:
    """On the files that they handed in themselves, so that a group's are listed once."""
    own = standing.record.keys
    found = []
    for hold in standing.holds:
        if hold.attempt.student in own:
            accepted = None if hold.attempt.refusal else _if_accepted(standing, hold, rubrics)
            dismissed = _if_dismissed(standing, hold, rubrics)
            failures = failures_only_here(standing.record, hold.attempt)
            found.append(OpenHold(own[hold.attempt.student], hold, accepted, *dismissed, failures))
    return found


def all_open_holds(book: Gradebook, choice: Choice) -> list[OpenHold]:
    rubrics = read_rubrics(book)
    found: list[OpenHold] = []
    for record in all_records(book):
        standing = standing_of(record)
        chosen = choice.holds(standing)
        found += (each for each in open_holds(standing, rubrics) if each.hold in chosen)
    return found


def describe_score(grade: Grade) -> str:
    if grade.excused:
        return "excused"
    if grade.auto is None:
        return grade.status
    words = f"{grade.auto:g} of {grade.auto_max:g} automatic points"
    if grade.slip_days:
        words += f", slip days used: {grade.slip_days}"
    if grade.late_percent:
        words += f", {grade.late_percent:g}% off for lateness"
    return words


def _if_accepted(standing: Standing, hold: Hold, rubrics: Rubrics) -> str:
    record = standing.record
    slug = hold.attempt.exercise
    time = ON_TIME if Cause.NO_TIME in hold.causes else None
    after = supposing(record, accepting(record, hold, time, None))
    words = describe_score(grades_of(after, rubrics, [slug])[slug])
    if not time:
        return words
    percent = record.course.assignment_of(str(slug)).late_percent_per_day
    return f"{words} if on time, less {percent:g}% a day" if percent else f"{words} if on time"


def _if_dismissed(standing: Standing, hold: Hold, rubrics: Rubrics) -> tuple[str, str | None]:
    slug = hold.attempt.exercise
    if not slug:
        return "whatever was not handed in counts 0", None
    after = supposing(standing.record, dismissing(standing.record, hold.attempt, None))
    grade = grades_of(after, rubrics, [slug]).get(slug)
    if not grade:
        return "nothing handed in, so 0", None
    return describe_score(grade), grade.attempt.file if grade.attempt else None
