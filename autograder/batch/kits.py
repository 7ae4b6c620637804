"""The course and the kits that a queue grades with."""

import logging
import threading

from autograder.course import Course, load_course
from autograder.course.folder import SETTINGS_FILE
from autograder.course.kit import Kit, build_kits
from autograder.errors import UserError
from autograder.gradebook import Gradebook
from autograder.gradebook.results import kit_fingerprint, set_kit


class Kits:
    """Each is built when it is first needed, and kept."""

    def __init__(self, course: Course, follows_edits: bool) -> None:
        self._course = course
        self._follows_edits = follows_edits
        self._settings_read = self._settings_changed()
        self._built: dict[str, Kit] = {}
        self._last_used: dict[str, str] = {}
        """Fingerprints, by exercise."""
        self._building = threading.RLock()

    @property
    def course(self) -> Course:
        if self._follows_edits and self._settings_changed() != self._settings_read:
            self.reload()
        return self._course

    def use(self, course: Course) -> None:
        with self._building:
            self._course = course
            self._built = {}

    def kit(self, book: Gradebook, slug: str) -> tuple[Kit, bool]:
        """The kit, which is the gradebook's from now on; and whether it differs from the last one."""
        kit = self._built.get(slug)
        if kit and not self.is_replaced(book, kit):
            return kit, False
        with self._building:
            if slug in self._built and self.is_replaced(book, self._built[slug]):
                self.reload()
            kit = self._built.get(slug) or build_kits(self._course, [slug])[slug]
            before = {kit_fingerprint(book, slug), self._last_used.get(slug)}
            set_kit(book, slug, kit.fingerprint, kit.sources)
            self._built[slug] = kit
            self._last_used[slug] = kit.fingerprint
        return kit, bool(before - {None, kit.fingerprint})

    def is_replaced(self, book: Gradebook, kit: Kit) -> bool:
        """Whether another command has graded with other checks since, which a server must then take up."""
        return self._follows_edits and kit_fingerprint(book, kit.exercise.slug) != kit.fingerprint

    def reload(self) -> None:
        """A half-made edit must not stop a server."""
        with self._building:
            self._settings_read = self._settings_changed()
            try:
                self.use(load_course(self._course.root))
            except (UserError, OSError) as error:
                logging.getLogger(__name__).warning("Grading goes on with the course as it was: %s", error)

    def _settings_changed(self) -> int | None:
        try:
            return (self._course.root / SETTINGS_FILE).stat().st_mtime_ns
        except OSError:
            return None
