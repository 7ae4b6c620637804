"""Numbers and times as the pages write them."""

from datetime import datetime

from autograder.course.assignments import Assignment


def points(value: float) -> str:
    return f"{round(value, 2):g}"


def out_of(score: float, maximum: float) -> str:
    return f"{points(score)} / {points(maximum)}"


def plural(count: float, word: str) -> str:
    return f"{points(count)} {word}" if count == 1 else f"{points(count)} {word}s"


def when(time: datetime, assignment: Assignment) -> str:
    """On the course's clocks: "Friday 12 March 2027, 23:59 EST". Without those, as the platform gave it."""
    local = assignment.local(time) if assignment.timezone else time
    return f"{local:%A} {local.day} {local:%B %Y, %H:%M %Z}".strip()
