"""Bringing every view in the output folder up to date."""

from pathlib import Path

from filelock import FileLock

from autograder.course import engine_digest
from autograder.files import digest, write_file
from autograder.gradebook import Gradebook
from autograder.gradebook.choices import open_holds
from autograder.gradebook.grades import Grade, grades_of
from autograder.gradebook.record import all_records
from autograder.gradebook.rubrics import read_rubrics
from autograder.gradebook.standing import standing_of
from autograder.gradebook.view_state import page_stamps, save_page_stamps
from autograder.report.overview import Overview
from autograder.report.pages import feedback_page, render
from autograder.report.tables import Tables


def publish(book: Gradebook) -> Overview:
    with FileLock(book.folder / ".publish.lock"):
        _clear_leftovers(book)
        overview = Overview(book.course)
        tables = Tables()
        pages = _Pages(book)
        rubrics = read_rubrics(book)
        for record in all_records(book):
            standing = standing_of(record)
            overview.students |= record.keys
            overview.holds += open_holds(standing, rubrics)
            overview.passed_over += (
                each for each in standing.passed_over() if each[0].student in record.keys
            )
            tables.add_files(standing)
            for grade in grades_of(standing, rubrics).values():
                overview.add(grade)
                tables.add_grade(grade)
                pages.write(grade)
        pages.finish()
        tables.write(book.folder)
        write_file(
            book.folder / "report.html", render("report.html", overview=overview, hidden=False).encode()
        )
    return overview


class _Pages:
    """Renders only the feedback pages that have changed."""

    def __init__(self, book: Gradebook) -> None:
        self._book = book
        self._old_stamps = page_stamps(book)
        self._stamps: dict[str, str] = {}
        exercises = (exercise.model_dump_json() for exercise in book.course.exercises.values())
        self._look = digest(engine_digest("report", "gradebook"), book.course.settings.title, *exercises)

    def write(self, grade: Grade) -> None:
        file = self._book.file(grade.page)
        content = digest(self._look, grade.model_dump_json(exclude={"result"}))
        if not file.exists() or _stamp(file, content) != self._old_stamps.get(grade.page):
            write_file(file, feedback_page(self._book, grade).encode())
        self._stamps[grade.page] = _stamp(file, content)

    def finish(self) -> None:
        for path in self._old_stamps.keys() - self._stamps.keys():
            self._book.file(path).unlink(missing_ok=True)
        if self._stamps != self._old_stamps:
            save_page_stamps(self._book, self._stamps)


def _stamp(file: Path, content: str) -> str:
    """With the file's own time in it, a stamp cannot vouch for a page that a stopped run replaced."""
    return f"{content} {file.stat().st_mtime_ns}"


def _clear_leftovers(book: Gradebook) -> None:
    """A process that was killed outright cannot remove the file that it was writing."""
    for pattern in (".*.partial", "feedback/*/.*.partial"):
        for path in book.folder.glob(pattern):
            path.unlink()
