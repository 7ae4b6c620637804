"""What a view works with: the site, and who is asking."""

import logging
import threading
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from flask import current_app, g

from autograder.batch import Queue
from autograder.course import Course, load_course
from autograder.course.folder import SETTINGS_FILE
from autograder.errors import UserError
from autograder.gradebook.keys import Holder
from autograder.review.context import book
from autograder.site.homeworks import Handouts
from autograder.site.own_work import OwnWork


@dataclass
class Site:
    folder: Path
    course: Course
    queue: Queue
    handouts: Handouts
    _settings_read: int | None = None
    _reading: threading.Lock = field(default_factory=threading.Lock)
    """Python 3.11 cannot parse code in two threads at once."""

    def course_now(self, reread: bool = False) -> Course:
        """A deadline that is moved holds at once. A half-made edit must not take the site down."""
        try:
            changed = (self.course.root / SETTINGS_FILE).stat().st_mtime_ns
            if reread or changed != self._settings_read:
                self._read_course(changed)
        except (UserError, OSError) as error:
            logging.getLogger(__name__).warning("The course stays as it was: %s", error)
        return self.course

    def _read_course(self, changed: int) -> None:
        with self._reading:
            try:
                self.course = load_course(self.course.root)
            finally:  # Only now, so that no request goes by the old dates meanwhile.
                self._settings_read = changed


def site() -> Site:
    return current_app.extensions["site"]


def holder() -> Holder:
    """Only for a view that `access` closes to strangers."""
    return g.holder


def who_and_where() -> dict[str, object]:
    """For the top of every page."""
    return {"site_title": site().course.settings.title, "holder": g.get("holder")}


def own_work() -> OwnWork:
    return OwnWork(book(), holder().name, g.arrived)


def note_arrival() -> None:
    """One reading of the clock decides whether work is taken, and is its time."""
    g.arrived = datetime.now(UTC)
