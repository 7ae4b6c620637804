"""A grade: the result of the attempt that counts, with marks, overrides and lateness applied."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Literal

from autograder.course.exercise import Exercise, WrittenQuestion
from autograder.course.settings import RubricItem
from autograder.errors import UserError
from autograder.files import digest
from autograder.gradebook import Attempt, Gradebook, Student
from autograder.gradebook.attempts import assignment_of, counting, days_late
from autograder.gradebook.history import Decisions, Mark, Override, Subject, decisions
from autograder.records import GRADED, QuestionResult, Record, Result, Submission, WrittenAnswer

UNGRADED = "not-graded-yet"
State = Literal["marked", "pending", "changed", "not-attempted", "no-points"]
Rubrics = dict[tuple[str, str], dict[str, RubricItem]]
"""The items of each exercise and written question, by id."""


class Written(Record):
    question: WrittenQuestion
    answer: WrittenAnswer
    state: State
    score: float | None
    mark: Mark | None
    """With its items as they read today. After a change it is the mark of the earlier answer."""


class Grade(Record):
    student: Student
    submission: Submission
    digest: str
    result: Result | None
    result_number: int
    overrides: dict[str, Override]
    """By question; the empty name stands for the exercise's whole automatic score."""
    lapsed: bool
    """Whether an override was made for another notebook than the one that now counts."""
    auto_max: float
    written: tuple[Written, ...]
    days_late: int
    late_percent: float

    @property
    def exercise(self) -> str:
        return self.submission.exercise

    @property
    def page(self) -> str:
        """Where its feedback lies in the output folder."""
        return f"feedback/{self.student.folder}/{self.exercise or 'unreadable-file'}.html"

    @property
    def status(self) -> str:
        if "" in self.overrides:
            return GRADED
        return self.result.status if self.result else self.submission.status or UNGRADED

    @property
    def detail(self) -> str:
        """For staff: why there is no score."""
        return self.result.detail if self.result else self.submission.detail

    @property
    def questions(self) -> tuple[QuestionResult, ...]:
        return self.result.questions if self.result and self.result.status == GRADED else ()

    def question_score(self, question: QuestionResult) -> float:
        override = self.overrides.get(question.name)
        return override.points if override else question.score

    @property
    def auto(self) -> float | None:
        if "" in self.overrides:
            return self.overrides[""].points
        return sum(map(self.question_score, self.questions)) if self.status == GRADED else None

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
        return None if auto is None or self.pending else auto + self.written_score - self.penalty


def answer_digest(text: str) -> str:
    return digest(*text.split())


def read_rubrics(book: Gradebook) -> Rubrics:
    """The items of `rubric.toml`, under the edits and additions that markers made."""
    rubrics: Rubrics = defaultdict(dict)
    for slug, exercise in book.course.exercises.items():
        for question in exercise.written:
            rubrics[slug, question.name] = {digest(item.text)[:8]: item for item in question.rubric}
    edits = decisions(book, "")
    for _, slug, part in edits.newest:
        name, _, item_id = part.rpartition("/")
        if item := edits.get(RubricItem, slug, part):
            rubrics[slug, name][item_id] = item
    return rubrics


def all_grades(book: Gradebook, slugs: Collection[str] | None = None) -> Iterator[Grade]:
    """One student at a time, so that a large class is never in memory at once."""
    rubrics = read_rubrics(book)
    for student in book.students():
        yield from student_grades(book, student, rubrics, slugs).values()


def student_grades(
    book: Gradebook, student: Student, rubrics: Rubrics, slugs: Collection[str] | None = None
) -> dict[str, Grade]:
    decided = decisions(book, student.key)
    every = book.attempts(student.key)
    attempts = counting(book.course, every, decided)
    for slug in book.course.exercises:
        if slug not in attempts and (override := decided.get(Override, slug)) and not override.notebook:
            nothing = Submission(student=student.key, exercise=slug, file="", status="not-handed-in")
            attempts[slug] = Attempt("", nothing, "", "", 0, 0)
    order = dict.fromkeys([*book.course.exercises, *attempts])
    wanted = [slug for slug in order if slug in attempts and (slugs is None or slug in slugs)]
    late = {slug: days_late(book.course, attempts[slug], every, decided) for slug in wanted}
    return {slug: _grade(book, student, attempts[slug], late[slug], decided, rubrics) for slug in wanted}


def written_answer(book: Gradebook, subject: Subject) -> tuple[Grade, Written, dict[str, RubricItem]]:
    """With its rubric, and any items that it was given before they left that."""
    student, slug, question = subject
    rubrics = read_rubrics(book)
    for grade in student_grades(book, book.student(student), rubrics, [slug]).values():
        for written in (each for each in grade.written if each.question.name == question):
            return grade, written, rubrics[slug, question] | (written.mark.items if written.mark else {})
    raise UserError(f"That student has no written answer {question!r} in {slug}.")


def _grade(
    book: Gradebook, student: Student, attempt: Attempt, late: int, decided: Decisions, rubrics: Rubrics
) -> Grade:
    slug = attempt.submission.exercise
    exercise = book.course.exercises.get(slug) or Exercise(slug=slug, title=slug)
    number, result = book.result(slug, attempt.digest)
    graded = result if result and result.status == GRADED else None
    questions = graded.questions if graded else exercise.questions
    made = {name: decided.get(Override, slug, name) for name in ("", *(each.name for each in questions))}
    overrides = {name: each for name, each in made.items() if each and each.notebook == attempt.digest}
    answers = {answer.question: answer for answer in result.written} if result else {}
    written = []
    for question in exercise.written if graded or "" in overrides else ():
        answer = answers.get(question.name) or WrittenAnswer(
            question=question.name, text="", state="not-located"
        )
        mark = decided.get(Mark, slug, question.name)
        if mark and mark.notebook and mark.notebook == attempt.digest:
            mark = mark.model_copy(update={"answer": answer_digest(answer.text)})
        written.append(_written(question, answer, mark, rubrics[slug, question.name]))
    return Grade(
        student=student,
        submission=attempt.submission,
        digest=attempt.digest,
        result=result,
        result_number=number,
        overrides=overrides,
        lapsed=any(each and name not in overrides for name, each in made.items()),
        auto_max=sum(question.points for question in questions),
        written=tuple(written),
        days_late=late,
        late_percent=min(100, late * assignment_of(book.course, slug).late_percent_per_day),
    )


def _written(
    question: WrittenQuestion, answer: WrittenAnswer, mark: Mark | None, rubric: dict[str, RubricItem]
) -> Written:
    scored = False  # Comments alone, typed or ticked, must not turn into a zero.
    if mark:
        items = {item_id: rubric.get(item_id, item) for item_id, item in mark.items.items()}
        scored = mark.points is not None or any(i.points for i in (*items.values(), *mark.items.values()))
        mark = mark.model_copy(update={"items": items})
    state: State
    score: float | None
    if not question.points:
        state, score = "no-points", 0
    elif mark and mark.answer != answer_digest(answer.text):
        state, score = "changed", None
    elif mark and scored:
        points = sum(item.points for item in mark.items.values()) if mark.points is None else mark.points
        state, score = "marked", min(max(points, 0), question.points)
    elif answer.state == "not-attempted":
        state, score = "not-attempted", 0
    else:
        state, score = "pending", None
    return Written(question=question, answer=answer, state=state, score=score, mark=mark)
