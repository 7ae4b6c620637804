"""The output folder's pages: each is rendered only if it has changed, and removed once it is unwanted."""

from collections.abc import Callable
from pathlib import Path

from autograder.course import engine_digest
from autograder.files import digest, write_file
from autograder.gradebook import Gradebook
from autograder.gradebook.view_state import page_stamps, save_page_stamps


class PageFiles:
    def __init__(self, book: Gradebook, folders: list[str] | None = None) -> None:
        """Given `folders`, it leaves all other pages alone."""
        self._book = book
        self._old_stamps = page_stamps(book, folders)
        self._stamps: dict[str, str] = {}
        exercises = (exercise.model_dump_json() for exercise in book.course.exercises.values())
        self._look = digest(engine_digest("report", "gradebook"), book.course.settings.title, *exercises)

    def __contains__(self, path: str) -> bool:
        return path in self._stamps

    def write(self, path: str, facts: str, render: Callable[[], str]) -> None:
        """`facts` must differ whenever the page would, but for a change of our code or of the exercises."""
        file = self._book.file(path)
        content = digest(self._look, facts)
        if not file.exists() or _stamp(file, content) != self._old_stamps.get(path):
            write_file(file, render().encode())
        self._stamps[path] = _stamp(file, content)

    def finish(self) -> None:
        gone = self._old_stamps.keys() - self._stamps.keys()
        for path in gone:
            self._book.file(path).unlink(missing_ok=True)
        if self._stamps != self._old_stamps:
            save_page_stamps(self._book, self._stamps, gone)


def clear_leftovers(book: Gradebook) -> None:
    """A process that was killed outright cannot remove the file that it was writing."""
    for pattern in (".*.partial", "feedback/*/.*.partial"):
        for path in book.folder.glob(pattern):
            path.unlink()


def _stamp(file: Path, content: str) -> str:
    """With the file's own time in it, a stamp cannot vouch for a page that a stopped run replaced."""
    return f"{content} {file.stat().st_mtime_ns}"
