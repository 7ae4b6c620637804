"""The answers to one question in marking order, kept up to date without reading the whole class for each."""

import time
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from itertools import groupby

from autograder.course import Course
from autograder.gradebook import Gradebook
from autograder.gradebook.decisions import Membership, RubricEdit
from autograder.gradebook.grades import find_answer
from autograder.gradebook.history import entries_after, last_entry
from autograder.gradebook.record import load_record
from autograder.gradebook.rubrics import read_rubrics
from autograder.gradebook.standing import standing_of
from autograder.gradebook.students import ClassList, Student
from autograder.gradebook.view_state import changed_since, changes
from autograder.review.likeness import in_order_of_likeness

QUICK_TO_ORDER = 100
REORDER_SECONDS = 60
"""More answers than that are ordered at most this often. Until then, new ones stand at the end."""


@dataclass(frozen=True)
class Queue:
    order: list[str]
    """The students whose answers these are. A group's is there once."""
    texts: dict[str, str]
    to_mark: set[str]
    is_ordered: bool = True
    ordered_at: float | None = None

    def neighbour(self, current: str | None, backwards: bool) -> str | None:
        """Marked or not. None at either end."""
        if current not in self.texts:
            return self.order[0] if self.order else None
        index = self.order.index(current) + (-1 if backwards else 1)
        return self.order[index] if 0 <= index < len(self.order) else None

    def next_to_mark(self, current: str | None, taken: Collection[str]) -> str | None:
        """Going round to the start, and never one that is `taken` by another marker.

        Markers who took turns would each see every other one of a run of like answers. So one who joins
        the others, or catches up with one, goes to the middle of the longest stretch that is left.
        """
        start = self.order.index(current) + 1 if current in self.texts else 0
        ahead = self.order[start:] + self.order[:start]
        waiting = [each for each in ahead if each in self.to_mark or each in taken]
        stretches = []
        for is_taken, students in groupby(waiting, key=taken.__contains__):
            stretch = [each for each in students if each != current]
            if stretch and not is_taken:
                stretches.append(stretch)
        if not stretches:
            return None
        joins_others = bool(taken) and current is None
        if joins_others or waiting[0] in taken:
            longest = max(stretches, key=len)
            return longest[len(longest) // 2]
        return stretches[0][0]


@dataclass(frozen=True)
class _Reading:
    """A queue, and how things stood when it was read."""

    queue: Queue
    course: Course
    changes: str | None
    decision: int


class Queues:
    def __init__(self) -> None:
        self._readings: dict[tuple[str, str], _Reading] = {}

    def of(self, book: Gradebook, slug: str, question: str) -> Queue:
        """Reads again only the students who have handed in, or about whom something was decided."""
        last = self._readings.get((slug, question))
        changes_now = changes(book)
        decision = last_entry(book)
        if not last or last.course != book.course:
            queue = _read(book, slug, question, last.queue if last else Queue([], {}, set()), None)
        elif (last.changes, last.decision) != (changes_now, decision):
            queue = _read(book, slug, question, last.queue, _touched_since(book, last))
        else:
            queue = last.queue
        if _is_due_for_ordering(queue):
            order = in_order_of_likeness(queue.texts)
            queue = replace(queue, order=order, is_ordered=True, ordered_at=time.monotonic())
        self._readings[slug, question] = _Reading(queue, book.course, changes_now, decision)
        return queue


def _is_due_for_ordering(queue: Queue) -> bool:
    if queue.is_ordered:
        return False
    if queue.ordered_at is None or len(queue.texts) <= QUICK_TO_ORDER:
        return True
    return time.monotonic() > queue.ordered_at + REORDER_SECONDS


def _touched_since(book: Gradebook, last: _Reading) -> set[str] | None:
    """The keys in the work and the decisions since then. None if those may bear on anybody."""
    keys = changed_since(book, last.changes)
    if keys is None:
        return None
    for entry in entries_after(book, last.decision):
        if entry.kind in (Membership.__name__, RubricEdit.__name__):
            return None
        if entry.student:
            keys.add(entry.student)
    return keys


def _with_partners(class_list: ClassList, keys: Iterable[str]) -> set[Student]:
    students = set()
    for key in keys:
        if student := class_list.students.get(key):
            students |= {student, *class_list.partners(student)}
    return students


def _read(book: Gradebook, slug: str, question: str, earlier: Queue, only: set[str] | None) -> Queue:
    class_list = ClassList(book)
    rubrics = read_rubrics(book)
    students: Iterable[Student]
    texts: dict[str, str] = {}
    to_mark: set[str] = set()
    if only is None:
        students = class_list.people()
    else:
        students = _with_partners(class_list, only)
        texts.update(earlier.texts)
        to_mark.update(earlier.to_mark)
    for student in students:
        record = load_record(book, class_list, student)
        for key in record.keys:
            texts.pop(key, None)
            to_mark.discard(key)
        found = find_answer(standing_of(record), rubrics, slug, question)
        if not found:
            continue
        grade, written = found
        if grade.from_partner:  # A group's answer is marked once.
            continue
        texts[grade.student.key] = written.answer.text
        if written.score is None and not grade.excused:
            to_mark.add(grade.student.key)
    order = [key for key in dict.fromkeys([*earlier.order, *texts]) if key in texts]
    return Queue(order, texts, to_mark, earlier.is_ordered and texts == earlier.texts, earlier.ordered_at)
