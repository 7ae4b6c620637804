"""A grade: the result of the attempt that counts, with marks, overrides and lateness applied."""

from collections.abc import Collection

from autograder.course.exercise import Exercise
from autograder.gradebook.attempts import Attempt
from autograder.gradebook.decisions import Excuse, Mark, Mend, Override
from autograder.gradebook.holds import PassedOver
from autograder.gradebook.lateness import Lateness, lateness
from autograder.gradebook.marks import Written, score_written
from autograder.gradebook.record import StudentRecord
from autograder.gradebook.rubrics import Rubrics
from autograder.gradebook.standing import Standing
from autograder.gradebook.students import Student
from autograder.records import GRADED, QuestionResult, Record, Result, WrittenAnswer

UNGRADED = "not-graded-yet"
HELD = "held"
CLOSED = "closed"


class Grade(Record):
    student: Student
    exercise: str | None
    """None for a file that belongs to no exercise."""
    attempt: Attempt | None
    """The file that counts or, if none does, the one that `status` is about."""
    status: str
    detail: str | None = None
    """For staff: why there is no score."""
    auto_max: float | None = None
    notebook: str | None = None
    """The content of the notebook that counts."""
    result: Result | None = None
    result_number: int | None = None
    whole_override: Override | None = None
    question_overrides: dict[str, Override] = {}
    lapsed: bool = False
    """Whether an override was made for another notebook than the one that now counts."""
    written: tuple[Written, ...] = ()
    lateness: Lateness = Lateness()
    slip_days: int = 0
    """How many of its late days are free."""
    late_percent: float = 0
    excused: bool = False
    mend: Mend | None = None

    @property
    def from_partner(self) -> bool:
        return self.attempt is not None and self.attempt.student != self.student.key

    @property
    def page(self) -> str:
        """Where its feedback lies in the output folder."""
        return f"feedback/{self.student.folder}/{self.exercise or 'unreadable-file'}.html"

    @property
    def questions(self) -> tuple[QuestionResult, ...]:
        return self.result.questions if self.result and self.result.status == GRADED else ()

    def question_score(self, question: QuestionResult) -> float:
        override = self.question_overrides.get(question.name)
        return override.points if override else question.score

    @property
    def auto(self) -> float | None:
        if self.whole_override:
            return self.whole_override.points
        if self.status != GRADED:
            return None
        return sum(map(self.question_score, self.questions))

    @property
    def pending(self) -> int:
        return sum(written.score is None for written in self.written)

    @property
    def written_score(self) -> float:
        return sum(written.score or 0 for written in self.written)

    @property
    def written_max(self) -> float:
        return sum(written.question.points for written in self.written)

    @property
    def penalty(self) -> float:
        return ((self.auto or 0) + self.written_score) * self.late_percent / 100

    @property
    def total(self) -> float | None:
        auto = self.auto
        if auto is None or self.pending:
            return None
        return auto + self.written_score - self.penalty


def grades_of(
    standing: Standing, rubrics: Rubrics, slugs: Collection[str | None] | None = None
) -> dict[str | None, Grade]:
    """For each exercise on which there is something to say, by default of all."""
    grades = {}
    for slug in standing.exercises:
        if slugs is not None and slug not in slugs:
            continue
        grade = _scored(standing, slug, rubrics) if slug else None
        if grade := grade or _unscored(standing, slug):
            grades[slug] = grade
    return grades


def find_answer(
    standing: Standing, rubrics: Rubrics, slug: str, question: str
) -> tuple[Grade, Written] | None:
    """The answer that counts for one written question, with the grade that it is part of."""
    for grade in grades_of(standing, rubrics, [slug]).values():
        for written in grade.written:
            if written.question.name == question:
                return grade, written
    return None


def _scored(standing: Standing, slug: str, rubrics: Rubrics) -> Grade | None:
    """Where a file counts, or a person gave a score without one."""
    record = standing.record
    attempt = standing.exercises[slug].counting
    notebook = attempt.content if attempt else None
    whole = _override(record, slug, None, notebook)
    if not attempt and not whole:
        return None
    exercise = record.course.exercises[slug]
    stored = record.result_of(attempt) if attempt else None
    result = stored.result if stored else None
    status, detail = _status(attempt, result)
    questions = result.questions if result and status == GRADED else exercise.questions
    names = [question.name for question in questions]
    overrides = {name: _override(record, slug, name, notebook) for name in names}
    made = filter(None, (record.decisions.get(Override, slug, name) for name in (None, *names)))
    late = lateness(record, attempt) if attempt else Lateness()
    slip_days = min(late.days or 0, standing.slip_days.get(str(record.course.assignment_name(slug)), 0))
    charged_days = (late.days or 0) - slip_days
    has_score = whole or status == GRADED
    return Grade(
        student=_row_key(record, attempt),
        exercise=slug,
        attempt=attempt,
        status=GRADED if whole else status,
        detail=detail,
        auto_max=sum(question.points for question in questions),
        notebook=notebook,
        result=result,
        result_number=stored.number if stored else None,
        whole_override=whole,
        question_overrides={name: override for name, override in overrides.items() if override},
        lapsed=any(override.notebook != notebook for override in made),
        written=_written(record, exercise, result, notebook, rubrics) if has_score else (),
        mend=record.mend_of(attempt) if attempt else None,
        lateness=late,
        slip_days=slip_days,
        late_percent=min(100, charged_days * record.course.assignment_of(slug).late_percent_per_day),
        excused=bool(record.decisions.get(Excuse, slug)),
    )


def _unscored(standing: Standing, slug: str | None) -> Grade | None:
    """Where nothing counts, but a file is held or came too late."""
    record = standing.record
    holds = standing.exercises[slug].holds
    closed = [
        each for each, why in standing.passed_over() if each.exercise == slug and why is PassedOver.CLOSED
    ]
    if holds and holds[-1].attempt.refusal:
        attempt = holds[-1].attempt
        status, detail = _status(attempt, None)
    elif holds:
        attempt = holds[-1].attempt
        status, detail = HELD, holds[-1].explanation
    elif closed:
        attempt = closed[-1]
        status, detail = CLOSED, "It came after the assignment closed, and counts 0."
    else:
        return None
    return Grade(
        student=_row_key(record, attempt),
        exercise=slug,
        attempt=attempt,
        status=status,
        detail=detail,
        auto_max=record.course.exercises[slug].auto_points if slug else None,
        lateness=lateness(record, attempt) if slug else Lateness(time=attempt.origin.time),
        excused=bool(record.decisions.get(Excuse, slug)),
    )


def _row_key(record: StudentRecord, attempt: Attempt | None) -> Student:
    """The key that they handed it in under, unless a partner did."""
    return record.keys.get(attempt.student, record.student) if attempt else record.student


def _status(attempt: Attempt | None, result: Result | None) -> tuple[str, str | None]:
    if attempt and attempt.refusal:
        return attempt.refusal.status, attempt.refusal.detail
    if result:
        return result.status, result.detail or None
    return UNGRADED, None


def _override(
    record: StudentRecord, slug: str, question: str | None, notebook: str | None
) -> Override | None:
    override = record.decisions.get(Override, slug, question)
    return override if override and override.notebook == notebook else None


def _written(
    record: StudentRecord, exercise: Exercise, result: Result | None, notebook: str | None, rubrics: Rubrics
) -> tuple[Written, ...]:
    answers = {answer.question: answer for answer in result.written} if result else {}
    written = []
    for question in exercise.written:
        not_found = WrittenAnswer(question=question.name, text="", state="not-located")
        answer = answers.get(question.name, not_found)
        mark = record.decisions.get(Mark, exercise.slug, question.name)
        written.append(score_written(question, answer, notebook, mark, rubrics[exercise.slug, question.name]))
    return tuple(written)
