"""What a form can say of an answer besides its standard form."""

import contextlib
from collections.abc import Iterator
from contextvars import ContextVar
from dataclasses import dataclass, field


@dataclass
class Remarks:
    is_choice: bool = False
    """Whether the answer is one of a few options, and so could be guessed."""
    notes: list[str] = field(default_factory=list)


_listening: ContextVar[tuple[Remarks, ...]] = ContextVar("listening", default=())


@contextlib.contextmanager
def listening() -> Iterator[Remarks]:
    remarks = Remarks()
    before = _listening.set((*_listening.get(), remarks))
    try:
        yield remarks
    finally:
        _listening.reset(before)


def note_choice() -> None:
    for remarks in _listening.get():
        remarks.is_choice = True


def note(text: str) -> None:
    """Have `grader.check` show this, such as how it read the answer.

    >>> form.note("These were taken for percentages.")
    """
    for remarks in _listening.get():
        if text not in remarks.notes:
            remarks.notes.append(text)
