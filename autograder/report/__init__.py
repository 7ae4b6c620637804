"""Views of the gradebook: feedback pages, tables and the class report."""

from pathlib import Path

from filelock import FileLock

from autograder.course import engine_digest
from autograder.files import digest, write_file
from autograder.gradebook import Gradebook
from autograder.gradebook.grades import all_grades
from autograder.report.overview import Overview
from autograder.report.pages import feedback_page, render
from autograder.report.tables import GRADES, QUESTIONS, Row, csv_file, grade_row, question_rows


def publish(book: Gradebook) -> Overview:
    """Bring every file in the output folder up to date, rendering only the pages that changed."""
    with FileLock(book.folder / ".publish.lock"):
        _clear_leftovers(book)
        old_stamps, stamps = dict(book.view_state("pages")), {}
        exercises = (exercise.model_dump_json() for exercise in book.course.exercises.values())
        look = digest(engine_digest("report", "gradebook"), book.course.settings.title, *exercises)
        overview = Overview(book.course)
        grades: list[Row] = [GRADES.split(",")]
        questions: list[Row] = [QUESTIONS.split(",")]
        for grade in all_grades(book):
            overview.add(grade)
            grades.append(grade_row(grade))
            questions += question_rows(grade)
            path = grade.page
            file, content = book.file(path), digest(look, grade.model_dump_json(exclude={"result"}))
            if not file.exists() or _stamp(file, content) != old_stamps.get(path):
                write_file(file, feedback_page(book, grade).encode())
            stamps[path] = _stamp(file, content)
        for path in old_stamps.keys() - stamps.keys():
            book.file(path).unlink(missing_ok=True)
        write_file(book.folder / "grades.csv", csv_file(grades))
        write_file(book.folder / "questions.csv", csv_file(questions))
        write_file(
            book.folder / "report.html", render("report.html", overview=overview, hidden=False).encode()
        )
        book.set_view_state("pages", stamps.items())
    return overview


def _stamp(file: Path, content: str) -> str:
    """With the file's own time in it, a stamp cannot vouch for a page that a stopped run replaced."""
    return f"{content} {file.stat().st_mtime_ns}"


def _clear_leftovers(book: Gradebook) -> None:
    """A process that was killed outright cannot remove the file that it was writing."""
    for pattern in (".*.partial", "feedback/*/.*.partial"):
        for path in book.folder.glob(pattern):
            path.unlink()
