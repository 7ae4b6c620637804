"""What a view works with: the gradebook, who is asking, what they sent, and whom it is about."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from flask import Flask, abort, current_app, g, request
from pydantic import FiniteFloat

from autograder.errors import UserError
from autograder.gradebook import Gradebook
from autograder.gradebook.places import Marker
from autograder.gradebook.record import StudentRecord, load_record
from autograder.gradebook.settling import Choice
from autograder.gradebook.students import ClassList, Student
from autograder.records import Record
from autograder.review.aliases import alias
from autograder.review.publisher import Publisher
from autograder.review.queue import Queues


@dataclass(frozen=True)
class Memory:
    """What an application keeps between requests. All of it can be made again from the gradebook."""

    queues: Queues = field(default_factory=Queues)
    publisher: Publisher = field(default_factory=Publisher)
    regrade: Callable[[], None] | None = None


class Form(Record):
    """What a page sends."""

    version: int = 0
    """The history entry that the sender was looking at."""
    about: str | None = None
    """A digest of the answer, notebook or file that the sender was looking at."""
    points: FiniteFloat | None = None
    text: str | None = None

    def file_for(self, slug: str | None) -> Choice:
        """A choice without a file would stand for all of the student's."""
        if not self.about:
            raise UserError("The page did not say which file it means.")
        return Choice(slug, file=self.about)


def book() -> Gradebook:
    return g.book


def marker() -> Marker:
    return g.marker


def memory() -> Memory:
    return memory_of(current_app)


def memory_of(app: Flask) -> Memory:
    return app.extensions["review"]


def names_are_hidden() -> bool:
    return request.cookies.get("hide") == "1"


def in_order_to_list(students: Iterable[Student]) -> list[Student]:
    if names_are_hidden():  # The alphabet would give them away.
        return sorted(students, key=lambda student: alias(student.key))
    return sorted(students, key=lambda student: student.name.casefold())


def record_by_alias(who: str, class_list: ClassList | None = None) -> StudentRecord:
    class_list = class_list or ClassList(book())
    for key, student in class_list.students.items():
        if alias(key) == who:
            return load_record(book(), class_list, student)
    return abort(404)
