"""Whose answer comes next, without reading the whole class for each."""

import functools
from dataclasses import dataclass

from autograder.files import digest
from autograder.gradebook import Gradebook
from autograder.gradebook.grades import read_rubrics, student_grades


@functools.cache
def alias(student: str) -> str:
    """Stands for a student in addresses and when names are hidden. It also shuffles the marking order."""
    return digest(student)[:10]


@dataclass(frozen=True)
class Queue:
    batch: tuple[object, ...] = ()
    decision: int = 0
    """How far grading and the history had got when this was read."""
    pending: tuple[tuple[str, bool], ...] = ()
    """In marking order, each answer's alias and whether it is still to mark."""

    def after(self, current: str, backwards: bool = False, unmarked: bool = False) -> str | None:
        """Moving to the next unmarked answer goes round to the start; plain steps stop at the ends."""
        others = [name for name, pending in self.pending if name != current and (pending or not unmarked)]
        if backwards:
            return max((name for name in others if name < current), default=None)
        return next((name for name in others if name > current), others[0] if unmarked and others else None)


def refreshed(queue: Queue, book: Gradebook, slug: str, question: str) -> Queue:
    """Read again only the students about whom something was decided, unless a batch has run."""
    [(decision, *batch)] = book.rows(
        "SELECT (SELECT coalesce(max(id), 0) FROM history), (SELECT max(id) FROM results), "
        "(SELECT group_concat(fingerprint) FROM kits), max(last_run), count(*) FROM attempts"
    )
    if tuple(batch) == queue.batch:
        touched = book.rows("SELECT student FROM history WHERE id > ? AND student != ''", queue.decision)
        students, pending = [book.student(key) for (key,) in set(touched)], dict(queue.pending)
    else:
        students, pending = book.students(), {}
    rubrics = read_rubrics(book)
    for student in students:
        pending.pop(alias(student.key), None)
        grade = student_grades(book, student, rubrics, [slug]).get(slug)
        for written in grade.written if grade else ():
            if written.question.name == question:
                pending[alias(student.key)] = written.score is None
    return Queue(tuple(batch), decision, tuple(sorted(pending.items())))
