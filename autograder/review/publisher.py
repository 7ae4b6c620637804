"""Keeping the CSV files and feedback pages up with the marking, without making a marker wait for them."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from autograder.course import Course, load_course
from autograder.errors import UserError
from autograder.gradebook import Gradebook, open_gradebook
from autograder.gradebook.history import last_entry
from autograder.gradebook.view_state import changes
from autograder.report import publish
from autograder.report.overview import Overview

SECONDS_BETWEEN_LOOKS = 60.0
State = tuple[Course, str | None, int]
"""Differs whenever the files would."""


class Publisher:
    def __init__(self) -> None:
        self._published: State | None = None

    def now(self, book: Gradebook) -> Overview:
        state = _state(book)
        overview = publish(book)
        self._published = state
        return overview

    def if_out_of_date(self, book: Gradebook) -> None:
        if _state(book) != self._published:
            self.now(book)

    @contextmanager
    def in_every_pause(self, folder: Path, course_root: Path) -> Iterator[None]:
        """So that the files are current even if the server is killed outright, hours later."""
        stop = threading.Event()
        thread = threading.Thread(target=self._watch, args=(folder, course_root, stop), daemon=True)
        thread.start()
        try:
            yield
        finally:
            stop.set()
            thread.join()

    def _watch(self, folder: Path, course_root: Path, stop: threading.Event) -> None:
        last_seen = None
        while not stop.wait(SECONDS_BETWEEN_LOOKS):
            try:
                with open_gradebook(folder, load_course(course_root)) as book:
                    seen = _state(book)
                    if seen == last_seen:
                        self.if_out_of_date(book)
                    last_seen = seen
            except (UserError, OSError) as error:
                logging.getLogger(__name__).warning("The files in %s may be out of date: %s", folder, error)


def _state(book: Gradebook) -> State:
    return book.course, changes(book), last_entry(book)
