"""What one exercise adds to a student's grade, line by line and in words for them."""

from dataclasses import dataclass

from autograder.course import Course
from autograder.course.assignments import Assignment
from autograder.course.exercise import Exercise
from autograder.gradebook.grades import CLOSED, HELD, Grade
from autograder.gradebook.marks import State, Written
from autograder.gradebook.totals import points_earned, points_kept
from autograder.report.wording import out_of, plural, points, when

TOO_LATE = (
    "It came after the assignment closed, and counts 0. If you had more time agreed, tell your instructor."
)
OUR_FAULT = (
    "It arrived safely, but our grader has not finished with it. That is not your doing, and it costs you "
    "nothing. You do not need to hand it in again."
)


@dataclass(frozen=True)
class Line:
    label: str
    amount: str
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Ledger:
    title: str
    score: float | None
    """None while there is none, and for an exercise that is excused and has no work."""
    maximum: float
    unmarked: float = 0
    """How many points of the maximum are still to be marked."""
    notes: tuple[str, ...] = ()
    lines: tuple[Line, ...] = ()
    excused: bool = False


def ledger_of(grade: Grade, course: Course, auto_only: bool) -> Ledger:
    assert grade.exercise
    exercise = course.exercises[grade.exercise]
    assignment = course.assignment_of(grade.exercise)
    notes = _hand_in(grade, assignment)
    automatic = grade.auto
    if automatic is None or grade.auto_max is None:
        maximum = full_marks(exercise, auto_only)
        score = 0.0 if grade.status == CLOSED else None
        return Ledger(exercise.title, score, maximum, 0, (*notes, why_no_score(grade)), (), grade.excused)
    lines = [Line("Automatic points", out_of(automatic, grade.auto_max), _overrides(grade))]
    lines += (_written(written, auto_only) for written in grade.written if written.question.points)
    if grade.lateness.days:
        lines.append(_lateness(grade, auto_only))
    unmarked = 0 if auto_only else sum(each.question.points for each in grade.written if each.score is None)
    score = points_kept(grade, auto_only)
    maximum = grade.auto_max if auto_only else grade.auto_max + grade.written_max
    return Ledger(exercise.title, score, maximum, unmarked, notes, tuple(lines), grade.excused)


def full_marks(exercise: Exercise, auto_only: bool) -> float:
    return exercise.auto_points if auto_only else exercise.auto_points + exercise.written_points


def why_no_score(grade: Grade) -> str:
    if grade.status == CLOSED:
        return TOO_LATE
    if grade.status == HELD:
        return "It arrived safely, and your instructor has to look at it before it counts."
    if grade.attempt and grade.attempt.refusal:
        return f"{grade.attempt.refusal.detail} If you can no longer hand in, tell your instructor."
    return OUR_FAULT


def _hand_in(grade: Grade, assignment: Assignment) -> tuple[str, ...]:
    if not grade.attempt:
        return ()
    lateness = grade.lateness
    file = f"Your group's {grade.attempt.file}" if grade.from_partner else grade.attempt.file
    if lateness.time:
        return (f"{file}, handed in {when(lateness.time, assignment)}.",)
    if assignment.due and lateness.days == 0:
        return (f"{file}, which counts as on time.",)
    return (f"{file}, with no time on record.",)


def _overrides(grade: Grade) -> tuple[str, ...]:
    """Only an override's reason is written for the student. Those of other decisions stay with staff."""
    notes = []
    if grade.whole_override:
        notes.append(f"Your instructor set this score: {grade.whole_override.reason}")
    elif grade.question_overrides:
        for question in grade.questions:
            if override := grade.question_overrides.get(question.name):
                change = f"from {points(question.score)} to {points(override.points)}"
                notes.append(f"Your instructor changed “{question.title}” {change}: {override.reason}")
    if grade.lapsed:
        notes.append("A score that your instructor set for another notebook of yours no longer applies.")
    return tuple(notes)


def _written(written: Written, auto_only: bool) -> Line:
    label = f"Written answer “{written.question.title}”"
    if auto_only:
        return Line(label, "not counted")
    if written.score is None:
        return Line(
            label, "not marked yet", (f"It is worth {plural(written.question.points, 'more point')}.",)
        )
    notes = ("Not attempted.",) if written.state is State.NOT_ATTEMPTED else ()
    return Line(label, out_of(written.score, written.question.points), notes)


def _lateness(grade: Grade, auto_only: bool) -> Line:
    earned = points_earned(grade, auto_only)
    penalty = earned - points_kept(grade, auto_only)
    words = f"Handed in {plural(grade.lateness.days or 0, 'day')} late"
    if grade.slip_days:
        words += f", of which your slip days cover {grade.slip_days}"
    if not grade.late_percent:
        return Line("Late penalty", "none", (f"{words}.",))
    words += f", so {points(grade.late_percent)}% comes off the {plural(earned, 'point')} earned."
    return Line("Late penalty", f"−{points(penalty)}" if penalty else "0", (words,))
