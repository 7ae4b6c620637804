"""`grades.csv` and `questions.csv`."""

import csv
import io
from collections.abc import Iterable

from autograder.files import Files
from autograder.gradebook.grades import Grade
from autograder.records import Outcome

GRADES = (
    "student,exercise,status,auto_score,auto_max,written_score,written_max,written_pending,"
    "days_late,penalty,total,total_max,name,handed_in,file,detail"
)
QUESTIONS = "student,exercise,question,kind,outcome,score,max"


def as_text(text: str) -> str:
    """Keep a spreadsheet from running a cell as a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def number(value: float | None) -> str:
    return "" if value is None else f"{round(value, 4):.10g}"


class Tables:
    def __init__(self) -> None:
        self.grades, self.questions = io.StringIO(), io.StringIO()

    def add(self, grade: Grade) -> None:
        who = (grade.student.key, grade.exercise)
        submission, scored = grade.submission, grade.auto is not None
        auto = (grade.status, grade.auto, grade.auto_max if grade.exercise else None)
        written = (None if grade.pending else grade.written_score, grade.written_max, grade.pending)
        total = (grade.days_late, grade.penalty, grade.total, grade.auto_max + grade.written_max)
        time = submission.origin.time.isoformat() if submission.origin.time else ""
        about = (grade.student.name or submission.origin.name, time, submission.file, grade.detail)
        _write(self.grades, (*who, *auto, *((*written, *total) if scored else [None] * 7), *about))
        for question in grade.questions:
            lost = (check.outcome for check in question.checks if check.outcome is not Outcome.PASSED)
            outcome = "overridden" if question.name in grade.overrides else next(lost, Outcome.PASSED)
            score = grade.question_score(question)
            _write(self.questions, (*who, question.name, "auto", outcome, score, question.points))
        for each in grade.written:
            row = (each.question.name, "written", each.state, each.score, each.question.points)
            _write(self.questions, (*who, *row))

    def files(self) -> Files:
        return {
            "grades.csv": f"{GRADES}\r\n{self.grades.getvalue()}".encode(),
            "questions.csv": f"{QUESTIONS}\r\n{self.questions.getvalue()}".encode(),
        }


def _write(table: io.StringIO, cells: Iterable[str | float | None]) -> None:
    csv.writer(table).writerow(as_text(cell) if isinstance(cell, str) else number(cell) for cell in cells)
