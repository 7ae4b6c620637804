"""Views of the gradebook: feedback pages, tables and the class report."""

from pathlib import Path

from filelock import FileLock

from autograder.course import engine_digest
from autograder.files import digest, write_file
from autograder.gradebook import Gradebook
from autograder.gradebook.grades import all_grades
from autograder.report.overview import Overview
from autograder.report.pages import feedback_page, render
from autograder.report.tables import Tables


def publish(book: Gradebook) -> Overview:
    """Bring every file in the output folder up to date, rendering only the pages that changed."""
    with FileLock(book.folder / ".publish.lock"):
        _clear_leftovers(book)
        old_stamps, stamps = dict(book.rows("SELECT path, stamp FROM pages")), {}
        exercises = (exercise.model_dump_json() for exercise in book.course.exercises.values())
        look = digest(engine_digest("report", "gradebook"), book.course.settings.title, *exercises)
        overview, tables = Overview(book.course), Tables()
        for grade in all_grades(book):
            overview.add(grade)
            tables.add(grade)
            path = grade.page
            file, content = book.file(path), digest(look, grade.model_dump_json(exclude={"result"}))
            if not file.exists() or _stamp(file, content) != old_stamps.get(path):
                write_file(file, feedback_page(book, grade).encode())
            stamps[path] = _stamp(file, content)
        for path in old_stamps.keys() - stamps.keys():
            book.file(path).unlink(missing_ok=True)
        for name, table in tables.files().items():
            write_file(book.folder / name, table)
        write_file(book.folder / "report.html", render("report.html", overview=overview).encode())
        with book.writing():
            book.rows("DELETE FROM pages")
            book.db.executemany("INSERT INTO pages VALUES (?, ?)", stamps.items())
    return overview


def _stamp(file: Path, content: str) -> str:
    """With the file's own time in it, a stamp cannot vouch for a page that a stopped run replaced."""
    return f"{content} {file.stat().st_mtime_ns}"


def _clear_leftovers(book: Gradebook) -> None:
    """A process that was killed outright cannot remove the file that it was writing."""
    for pattern in (".*.partial", "feedback/*/.*.partial"):
        for path in book.folder.glob(pattern):
            path.unlink()
