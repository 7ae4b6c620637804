"""CSV files, and the rows of `grades.csv` and `questions.csv`."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from autograder.gradebook.grades import Grade
from autograder.records import Outcome

GRADES = (
    "student,exercise,status,auto_score,auto_max,written_score,written_max,written_pending,"
    "days_late,penalty,total,total_max,name,handed_in,file,detail"
)
QUESTIONS = "student,exercise,question,kind,outcome,score,max"
Row = Sequence[str | float | None]


def number(value: float | None) -> str:
    return "" if value is None else f"{round(value, 4):.10g}"


def as_text(text: str) -> str:
    """Keep a spreadsheet from running a cell as a formula. A lone dash is Moodle's word for "never"."""
    return f"'{text}" if text != "-" and text.lstrip().startswith(("=", "+", "-", "@")) else text


def csv_file(rows: Iterable[Row], quote_all: bool = False) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL)
    writer.writerows(
        [as_text(cell) if isinstance(cell, str) else number(cell) for cell in row] for row in rows
    )
    return text.getvalue().encode()


def grade_row(grade: Grade) -> Row:
    submission = grade.submission
    auto = (grade.status, grade.auto, grade.auto_max if grade.exercise else None)
    written = (None if grade.pending else grade.written_score, grade.written_max, grade.pending)
    total = (grade.days_late, grade.penalty, grade.total, grade.auto_max + grade.written_max)
    scores = [None] * 7 if grade.auto is None else (*written, *total)
    time = submission.origin.time.isoformat() if submission.origin.time else ""
    about = (grade.student.name or submission.origin.name, time, submission.file, grade.detail)
    return (grade.student.key, grade.exercise, *auto, *scores, *about)


def question_rows(grade: Grade) -> Iterator[Row]:
    who = (grade.student.key, grade.exercise)
    for question in grade.questions:
        lost = (check.outcome for check in question.checks if check.outcome is not Outcome.PASSED)
        outcome = "overridden" if question.name in grade.overrides else next(lost, Outcome.PASSED)
        yield (*who, question.name, "auto", outcome, grade.question_score(question), question.points)
    for each in grade.written:
        yield (*who, each.question.name, "written", each.state, each.score, each.question.points)
