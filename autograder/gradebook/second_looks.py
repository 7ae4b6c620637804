"""A student's request that one question be looked at again, and staff's reply. Both lie in the history."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from autograder.course.exercise import Exercise
from autograder.errors import UserError
from autograder.gradebook.database import Gradebook
from autograder.gradebook.decisions import Reply, SecondLook
from autograder.gradebook.history import Entry, Subject, append, entries_of_kind, record
from autograder.gradebook.record import record_of

LONGEST = 2000
ASKER = "the student"
"""In the history, where their name would show to a marker who has hidden names."""


@dataclass(frozen=True)
class Request:
    student: str
    exercise: str
    question: str
    time: datetime
    text: str
    reply: str | None
    replied_by: str | None
    version: int
    """That of the reply."""


def question_titles(exercise: Exercise) -> dict[str, str]:
    titles = {question.name: question.title for question in exercise.questions}
    return titles | {question.name: question.title for question in exercise.written}


def requests_in(history: Iterable[Entry]) -> list[Request]:
    """The oldest first. `history` is in order."""
    asked = []
    replies = {}
    for entry in history:
        if entry.kind == SecondLook.__name__:
            asked.append(entry)
        if entry.kind == Reply.__name__:
            replies[entry.student, entry.exercise, entry.part] = entry
    return [_request(entry, replies.get((entry.student, entry.exercise, entry.part))) for entry in asked]


def all_requests(book: Gradebook) -> list[Request]:
    found = requests_in([*entries_of_kind(book, SecondLook), *entries_of_kind(book, Reply)])
    return [request for request in found if request.exercise in book.course.exercises]


def ask(book: Gradebook, student: str, slug: str, question: str, text: str) -> None:
    if question not in question_titles(book.course.exercises[slug]):
        raise UserError("Choose one of the exercise's questions.")
    request = SecondLook(text=_checked(text))
    with book.writing():
        earlier = record_of(book, student).decisions.get(SecondLook, slug, question)
        if earlier == request:  # A double click
            return
        if earlier:
            raise UserError("You have asked about that question already.")
        append(book, SecondLook, Subject(student, slug, question), request, ASKER)


def reply(book: Gradebook, request: Request, text: str, who: str | None, seen: int | None = None) -> None:
    subject = Subject(request.student, request.exercise, request.question)
    with book.writing():
        known = record_of(book, request.student).decisions
        record(book, known, Reply, subject, Reply(text=_checked(text)), who, seen)


def _request(asked: Entry, answer: Entry | None) -> Request:
    assert asked.student and asked.exercise and asked.part and asked.value
    return Request(
        student=asked.student,
        exercise=asked.exercise,
        question=asked.part,
        time=datetime.fromisoformat(asked.time),
        text=SecondLook.model_validate_json(asked.value).text,
        reply=Reply.model_validate_json(answer.value).text if answer and answer.value else None,
        replied_by=answer.who if answer else None,
        version=answer.id if answer else 0,
    )


def _checked(text: str) -> str:
    text = text.replace("\r\n", "\n").strip()
    if not 0 < len(text) <= LONGEST:
        raise UserError(f"Write what you have to say, in at most {LONGEST} characters.")
    return text
