"""Storing what was handed in."""

from collections.abc import Iterable
from pathlib import PurePosixPath

from autograder.course import Course
from autograder.files import digest
from autograder.gradebook.database import Gradebook
from autograder.records import FileFacts, Notebook, Origin


class Attempt(FileFacts):
    """One file of one hand-in, with all that was known when it came."""

    student: str
    source: str
    """The folder or download that it lay in."""
    origin: Origin = Origin()
    digest: str | None = None
    """Its notebook's `digest` and `content`, unless it was refused."""
    content: str | None = None
    key: str = "unsaved"
    """What a decision about the file is kept under, so that it holds wherever the file is read again."""
    id: int = 0
    hand_in: int = 0
    """Rises with each hand-in, and is the same for files that came together."""
    expected: tuple[str, ...] | None = None
    """The exercises of the homework that it came for, if that is known."""
    after_export: bool = False
    """Whether it came after its exercise was exported, with no word of which homework it is for."""
    resubmitted: bool = False
    unchanged: bool = False
    """Whether it lay there before, and is only recorded again beside a new file."""

    @property
    def work(self) -> str:
        """The same for each copy of one piece of work."""
        return self.content or self.key

    @property
    def came_with_other_homework(self) -> bool:
        return bool(self.exercise and self.expected and self.exercise not in self.expected)

    def came_for(self, slugs: Iterable[str]) -> bool:
        """Whether it came for a homework that has one of these exercises, or may have."""
        if self.expected:
            return not set(self.expected).isdisjoint(slugs)
        return self.exercise is None or self.exercise in slugs

    def with_key(self) -> "Attempt":
        origin = self.origin
        what = self.content or PurePosixPath(self.file).name
        # A file that cannot be read is known only by its name, and by where it lay.
        where = self.source if self.refusal and not origin.platform else None
        status = self.refusal and self.refusal.status
        parts = (self.student, what, status, where, origin.time, origin.serial, origin.ids.get("id"))
        return self.model_copy(update={"key": digest(*map(str, parts))})


def attempts_of(book: Gradebook, student: str) -> list[Attempt]:
    """In the order in which they came, under today's names for their exercises."""
    rows = book.rows("SELECT attempt FROM attempts WHERE student=? ORDER BY id", student)
    attempts = [Attempt.model_validate_json(text) for (text,) in rows]
    if book.course.settings.renamed:
        return [_renamed(attempt, book.course) for attempt in attempts]
    return attempts


def last_attempt(book: Gradebook) -> int:
    return book.value("SELECT coalesce(max(id), 0) FROM attempts")


def add_hand_in(book: Gradebook, attempts: Iterable[Attempt]) -> None:
    first = last_attempt(book) + 1
    for number, attempt in enumerate(attempts, first):
        save_attempt(book, attempt.model_copy(update={"id": number, "hand_in": first}))


def save_attempt(book: Gradebook, attempt: Attempt) -> None:
    text = attempt.model_dump_json(exclude_defaults=True)
    row = (attempt.id, attempt.student, attempt.exercise, attempt.digest, text)
    book.rows("REPLACE INTO attempts VALUES (?, ?, ?, ?, ?)", *row)
    count_change(book, [attempt.student])


def count_change(book: Gradebook, students: Iterable[str | None] = (None,)) -> None:
    """Let readers that keep something in memory see whose work has changed. By default, anybody's."""
    book.rows("INSERT INTO meta VALUES ('changes', 1) ON CONFLICT (key) DO UPDATE SET value = value + 1")
    for student in students:
        book.rows("DELETE FROM changed WHERE student IS ?", student)
        book.rows("INSERT INTO changed SELECT ?, value FROM meta WHERE key='changes'", student)


def add_notebook(book: Gradebook, notebook_digest: str, notebook: Notebook) -> None:
    if not book.value("SELECT 1 FROM notebooks WHERE digest=?", notebook_digest):
        book.rows("INSERT INTO notebooks VALUES (?, ?)", notebook_digest, notebook.model_dump_json())


def read_notebook(book: Gradebook, notebook_digest: str) -> Notebook:
    text = book.value("SELECT notebook FROM notebooks WHERE digest=?", notebook_digest)
    return Notebook.model_validate_json(text)


def exercises_handed_in(book: Gradebook) -> set[str]:
    """Each opening asks this, so it steps through the index by exercise, and not by attempt."""
    slugs = set()
    slug = book.value("SELECT min(exercise) FROM attempts")
    while slug:
        slugs.add(book.course.current_slug(slug))
        slug = book.value("SELECT min(exercise) FROM attempts WHERE exercise>?", slug)
    return slugs


def exported_exercises(book: Gradebook) -> set[str]:
    return {book.course.current_slug(slug) for (slug,) in book.rows("SELECT exercise FROM exported")}


def note_export(book: Gradebook, slugs: Iterable[str]) -> None:
    with book.writing():
        for slug in slugs:
            book.rows("INSERT OR IGNORE INTO exported VALUES (?)", slug)


def homework_with(course: Course, slugs: Iterable[str]) -> tuple[str, ...] | None:
    """The exercises of the assignments that these belong to. None if one belongs to no assignment."""
    expected: set[str] = set()
    for slug in slugs:
        if not course.assignment_name(slug):
            return None
        expected.update(course.assignment_of(slug).exercises)
    return tuple(sorted(expected)) or None


def _renamed(attempt: Attempt, course: Course) -> Attempt:
    exercise = attempt.exercise and course.current_slug(attempt.exercise)
    expected = attempt.expected and tuple(map(course.current_slug, attempt.expected))
    return attempt.model_copy(update={"exercise": exercise, "expected": expected})
