"""Whose answer comes next, without reading the whole class for each."""

import functools
from dataclasses import dataclass

from autograder.files import digest
from autograder.gradebook import Gradebook
from autograder.gradebook.decisions import Membership, RubricEdit
from autograder.gradebook.grades import grades_of
from autograder.gradebook.history import entries_after, last_entry
from autograder.gradebook.record import load_record
from autograder.gradebook.rubrics import read_rubrics
from autograder.gradebook.standing import standing_of
from autograder.gradebook.students import ClassList, Student
from autograder.gradebook.view_state import changes


@functools.cache
def alias(student: str) -> str:
    """Stands for a student in addresses and when names are hidden. It also shuffles the marking order."""
    return digest(student)[:10]


@dataclass(frozen=True)
class Queue:
    changes: str | None = None
    decision: int = 0
    """How far grading and the history had got when this was read."""
    pending: tuple[tuple[str, bool], ...] = ()
    """In marking order, each answer's alias and whether it is still to mark."""

    def after(self, current: str, backwards: bool = False, unmarked: bool = False) -> str | None:
        """Moving to the next unmarked answer goes round to the start; plain steps stop at the ends."""
        others = [name for name, pending in self.pending if name != current and (pending or not unmarked)]
        if backwards:
            return max((name for name in others if name < current), default=None)
        for name in others:
            if name > current:
                return name
        return others[0] if unmarked and others else None


def refreshed(queue: Queue, book: Gradebook, slug: str, question: str) -> Queue:
    """Read again only the students about whom something was decided, unless a batch has run."""
    now = changes(book)
    decision = last_entry(book)
    class_list = ClassList(book)
    touched = _touched(book, class_list, queue) if queue.pending and now == queue.changes else None
    pending = {} if touched is None else dict(queue.pending)
    rubrics = read_rubrics(book)
    for student in class_list.people() if touched is None else touched:
        record = load_record(book, class_list, student)
        for key in record.keys:
            pending.pop(alias(key), None)
        grade = grades_of(standing_of(record), rubrics, [slug]).get(slug)
        if not grade or grade.from_partner:  # A group's answer is marked once.
            continue
        for written in grade.written:
            if written.question.name == question:
                pending[alias(grade.student.key)] = written.score is None and not grade.excused
    return Queue(now, decision, tuple(sorted(pending.items())))


def _touched(book: Gradebook, class_list: ClassList, queue: Queue) -> set[Student] | None:
    """Those whom the decisions since bear on. None if that may be anybody."""
    touched = set()
    for entry in entries_after(book, queue.decision):
        if entry.kind in (Membership.__name__, RubricEdit.__name__):
            return None
        if student := class_list.students.get(str(entry.student)):
            touched |= {student, *class_list.partners(student)}
    return touched
