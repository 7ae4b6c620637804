"""Bringing the views up to date as results come in, and telling what is new in them."""

import time
from collections.abc import Collection, Iterable

from autograder.batch import event_log
from autograder.batch.event_log import Event
from autograder.gradebook import Gradebook
from autograder.gradebook.grades import UNGRADED
from autograder.gradebook.results import Run
from autograder.gradebook.students import ClassList
from autograder.gradebook.view_state import Reported, last_reported, update_reported
from autograder.report.overview import Overview
from autograder.report.publishing import publish, publish_students

SMALL_CLASS = 30
"""Whose tables and reports cost about as little as one student's pages, and so are always kept up."""
REST = 9
"""After writing a larger class's, this many times as long goes by before the next."""


def reportable(overview: Overview) -> Reported:
    return {key: (overview.attempts[key], score) for key, score in overview.scores.items()}


class News:
    """A student's own pages are written once their results are in. Those of a whole class can wait."""

    def __init__(self, last_known_attempt: int) -> None:
        self._last_known_attempt = last_known_attempt
        self._announced_holds: set[int] = set()
        self._awaited: dict[str, set[Run]] = {}
        """By student."""
        self._regrading: set[Run] = set()
        self._ready: set[str] = set()
        """Students who have handed in, and await nothing more."""
        self._ran = 0
        self._class_is_stale = False
        self._class_due_at = 0.0

    def await_results(self, student: str, runs: Iterable[Run]) -> None:
        self._awaited[student] = set(runs)
        self._find_ready()

    def await_regrade(self, runs: Iterable[Run]) -> None:
        self._regrading.update(runs)
        self._class_is_stale |= not self._regrading

    def note_result(self, run: Run) -> None:
        self._ran += 1
        self._regrading.discard(run)
        for runs in self._awaited.values():
            runs.discard(run)
        self._find_ready()
        self._class_is_stale = True

    @property
    def is_due(self) -> bool:
        return bool(self._ready) or self._class_is_due

    def publish(self, book: Gradebook) -> list[Event]:
        is_small = len(ClassList(book).people()) <= SMALL_CLASS
        if self._ready and not is_small:
            overview = publish_students(book, self._ready)
            return self._events(book, overview, self._ready)
        began = time.monotonic()
        events = self._publish_class(book)
        if not is_small:
            self._class_due_at = time.monotonic() + REST * (time.monotonic() - began)
        return events

    def at_the_end(self, book: Gradebook) -> list[Event]:
        return self._publish_class(book) if self._class_is_stale else []

    @property
    def _class_is_due(self) -> bool:
        return self._class_is_stale and time.monotonic() >= self._class_due_at

    def _find_ready(self) -> None:
        for student in [student for student, runs in self._awaited.items() if not runs]:
            del self._awaited[student]
            self._ready.add(student)
            self._class_is_stale = True

    def _publish_class(self, book: Gradebook) -> list[Event]:
        overview = publish(book)
        events = self._events(book, overview)
        if not self._awaited and not self._regrading:
            events.append(event_log.batch(overview, self._ran))
            self._ran = 0
        self._class_is_stale = False
        return events

    def _events(
        self, book: Gradebook, overview: Overview, students: Collection[str] | None = None
    ) -> list[Event]:
        """Nothing is said of work that is still queued, since its result may settle or raise a doubt."""
        before = last_reported(book, students)
        news = {}
        for key, now in reportable(overview).items():
            is_queued = key[0] in self._awaited or overview.unscored.get(key, (None,))[0] == UNGRADED
            if now != before.get(key) and not is_queued:
                news[key] = now
        update_reported(book, news)
        events = list(event_log.results(overview, list(news)))
        for each in overview.holds:
            number = each.hold.attempt.id
            is_new = number > self._last_known_attempt and number not in self._announced_holds
            if is_new and each.student.key not in self._awaited:
                self._announced_holds.add(number)
                events.append(event_log.held(each))
        self._ready = set()
        return events
