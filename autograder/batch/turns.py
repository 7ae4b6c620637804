"""Whose notebook runs next. Students take turns, and each has one worker at most."""

from collections.abc import Iterable, Iterator

from autograder.gradebook.results import Run


class Turns:
    """It has no lock of its own. A notebook that several hand in runs once, at the first of their turns."""

    def __init__(self) -> None:
        self.running: dict[Run, str | None] = {}
        """With the student whose turn each is."""
        self._waiting: dict[Run, set[str]] = {}
        """With the students who wait for each."""
        self._lines: dict[str, list[Run]] = {}
        """By student, in the order of their next turns."""
        self._backlog: dict[Run, None] = {}
        """What no student is waiting for, such as a regrade. It runs when no student's notebook can."""

    def __len__(self) -> int:
        return len(self._waiting) + len(self.running)

    def add(self, run: Run, student: str | None) -> None:
        if run in self.running:
            return
        students = self._waiting.setdefault(run, set())
        if student and student not in students:
            students.add(student)
            self._lines.setdefault(student, []).append(run)
            self._backlog.pop(run, None)
        if not students:
            self._backlog[run] = None

    def start_next(self) -> Run | None:
        busy = set(self.running.values())
        student = next((each for each in self._lines if each not in busy), None)
        run = self._lines[student][0] if student else next(iter(self._backlog), None)
        if not run:
            return None
        self._backlog.pop(run, None)
        for waiting in self._waiting.pop(run):
            self._lines[waiting].remove(run)
            if not self._lines[waiting]:
                del self._lines[waiting]
        self.running[run] = student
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
