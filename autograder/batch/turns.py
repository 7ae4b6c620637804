"""Whose notebook runs next. Students take turns, and each has one worker at most."""

from collections import deque
from collections.abc import Iterable, Iterator

from autograder.gradebook.results import Run


class Turns:
    """It has no lock of its own. A notebook stands in it once, however many hand it in."""

    def __init__(self) -> None:
        self.running: dict[Run, str | None] = {}
        """With the student whose turn each is."""
        self._waiting: dict[Run, str | None] = {}
        self._lines: dict[str, deque[Run]] = {}
        """By student, in the order of their next turns."""
        self._backlog: dict[Run, None] = {}
        """What no student is waiting for, such as a regrade. It runs when no student's notebook can."""

    def __contains__(self, run: Run) -> bool:
        return run in self._waiting or run in self.running

    def __len__(self) -> int:
        return len(self._waiting) + len(self.running)

    def add(self, run: Run, student: str | None) -> None:
        if student and run in self._backlog:
            del self._backlog[run]
        elif run in self:
            return
        self._waiting[run] = student
        if student:
            self._lines.setdefault(student, deque()).append(run)
        else:
            self._backlog[run] = None

    def start_next(self) -> Run | None:
        busy = set(self.running.values())
        student = next((each for each in self._lines if each not in busy), None)
        if student:
            run = self._lines[student].popleft()
            if not self._lines[student]:
                del self._lines[student]
        elif self._backlog:
            run = next(iter(self._backlog))
            del self._backlog[run]
        else:
            return None
        self.running[run] = self._waiting.pop(run)
        return run

    def finish(self, run: Run) -> str | None:
        """Its student goes behind all who are waiting. Returns that student."""
        student = self.running.pop(run)
        if student in self._lines:
            self._lines[student] = self._lines.pop(student)
        return student

    def place(self, runs: Iterable[Run]) -> int | None:
        """That of the first of these to start, from 1, if nothing else is handed in."""
        wanted = self._waiting.keys() & set(runs)
        if not wanted:
            return None
        return next(place for place, run in enumerate(self._in_order(), 1) if run in wanted)

    def _in_order(self) -> Iterator[Run]:
        busy = set(self.running.values())
        lines = [self._lines[student] for student in sorted(self._lines, key=busy.__contains__)]
        turn = 0
        while lines:
            yield from (line[turn] for line in lines)
            turn += 1
            lines = [line for line in lines if len(line) > turn]
        yield from self._backlog
