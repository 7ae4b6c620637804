"""`grades.csv`, `questions.csv` and `files.csv`."""

from collections.abc import Iterator
from pathlib import Path

from autograder.files import Row, csv_file, write_file
from autograder.gradebook.grades import Grade
from autograder.gradebook.standing import Standing
from autograder.records import Outcome, QuestionResult

GRADES = (
    *("student", "exercise", "status", "auto_score", "auto_max", "written_score", "written_max"),
    *("written_pending", "days_late", "penalty", "total", "total_max", "name", "handed_in", "file"),
    *("detail", "slip_days", "excused"),
)
QUESTIONS = ("student", "exercise", "question", "kind", "outcome", "score", "max")
FILES = ("student", "name", "exercise", "file", "state", "why", "source")


class Tables:
    def __init__(self) -> None:
        self._grades: list[Row] = [GRADES]
        self._questions: list[Row] = [QUESTIONS]
        self._files: list[Row] = [FILES]

    def add_grade(self, grade: Grade) -> None:
        cells = _about(grade) | _scores(grade)
        self._grades.append([cells.get(column) for column in GRADES])
        self._questions += _question_rows(grade)

    def add_files(self, standing: Standing) -> None:
        """Every file that the student handed in, and what became of it."""
        fates: dict[int, tuple[str, str | None]] = {}
        for attempt, why in standing.passed_over():
            fates[attempt.id] = "passed-over", why
        for hold in standing.holds:
            fates[hold.attempt.id] = "held", hold.explanation
        for each in standing.exercises.values():
            if each.counting:
                fates[each.counting.id] = "counts", None
        for attempt in standing.record.attempts:
            if student := standing.record.keys.get(attempt.student):
                state, reason = fates.get(attempt.id, ("passed-over", "the exercise was dropped"))
                row = (
                    student.key,
                    student.name,
                    attempt.exercise,
                    attempt.file,
                    state,
                    reason,
                    attempt.source,
                )
                self._files.append(row)

    def write(self, folder: Path) -> None:
        write_file(folder / "grades.csv", csv_file(self._grades))
        write_file(folder / "questions.csv", csv_file(self._questions))
        write_file(folder / "files.csv", csv_file(self._files))


def _about(grade: Grade) -> dict[str, str | float | None]:
    time = grade.lateness.time
    return {
        "student": grade.student.key,
        "exercise": grade.exercise,
        "status": grade.status,
        "auto_max": grade.auto_max,
        "name": grade.student.name,
        "handed_in": time.isoformat() if time else None,
        "file": grade.attempt.file if grade.attempt else None,
        "detail": grade.detail,
        "excused": "yes" if grade.excused else None,
    }


def _scores(grade: Grade) -> dict[str, str | float | None]:
    automatic = grade.auto
    if automatic is None or grade.auto_max is None:
        return {}
    return {
        "auto_score": automatic,
        "written_score": None if grade.pending else grade.written_score,
        "written_max": grade.written_max,
        "written_pending": grade.pending,
        "days_late": grade.lateness.days,
        "slip_days": grade.slip_days,
        "penalty": grade.penalty,
        "total": grade.total,
        "total_max": grade.auto_max + grade.written_max,
    }


def _question_rows(grade: Grade) -> Iterator[Row]:
    who = (grade.student.key, grade.exercise)
    for question in grade.questions:
        outcome = "overridden" if question.name in grade.question_overrides else _outcome(question)
        yield (*who, question.name, "auto", outcome, grade.question_score(question), question.points)
    for each in grade.written:
        yield (*who, each.question.name, "written", each.state, each.score, each.question.points)


def _outcome(question: QuestionResult) -> Outcome:
    for check in question.checks:
        if check.outcome is not Outcome.PASSED:
            return check.outcome
    return Outcome.PASSED
