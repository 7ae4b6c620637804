"""One student's record as they may know it, and what is open to them now."""

from dataclasses import replace
from datetime import datetime

from autograder.gradebook import Gradebook
from autograder.gradebook.attempts import Attempt
from autograder.gradebook.holds import Cause
from autograder.gradebook.lateness import extension_of, has_more_time, lateness
from autograder.gradebook.receipts import SITE
from autograder.gradebook.record import record_of
from autograder.gradebook.returns import returned_exercises
from autograder.gradebook.standing import standing_of
from autograder.gradebook.tries import give_tries
from autograder.report.wording import when

HELD = "Waits for your instructor to look at it"
HELD_FOR = {
    Cause.UNREADABLE: "Does not count: it cannot be graded",
    Cause.BLANK: "Does not count: it is the untouched handout, so your earlier work stands",
    Cause.OTHER_NAME: "Would replace work that came under another name, so your instructor decides",
    Cause.TIE: "Came with another notebook for this exercise: hand in just the one that should count",
}


class OwnWork:
    """Every page for students starts from this, and from nothing else of the gradebook's grades."""

    def __init__(self, book: Gradebook, student: str, now: datetime) -> None:
        whole = record_of(book, student)
        self.book = book
        self.now = now
        self.returned = {slug for slug in returned_exercises(book) if not has_more_time(whole, slug, now)}
        # Holds, and so which attempt counts, can follow from scores. Without the results they tell nothing.
        results = {run: stored for run, stored in whole.results.items() if run[0] in self.returned}
        self.record = replace(whole, results=results)
        self.standing = standing_of(self.record)
        self._with_hints: dict[str, set[str | None]] = {}
        self.shut = {slug for slug in book.course.exercises if self.why_shut(slug)}

    def has_opened(self, slug: str) -> bool:
        return self.book.course.assignment_of(slug).has_opened(self.now)

    def why_shut(self, slug: str) -> str | None:
        """Why no work is taken for the exercise, in words that follow its name. None if it is."""
        assignment = self.book.course.assignment_of(slug)
        if assignment.opens and not self.has_opened(slug):
            return f"opens on {when(assignment.opens, assignment)}"
        if slug in self.returned:
            return "has been returned"
        if assignment.closed(self.now, extension_of(self.record, slug)):
            return "has closed"
        return None

    def notebooks_with_hints(self, slug: str) -> set[str | None]:
        """Their digests. Asking gives out the tries that are due."""
        if self.book.course.assignment_of(slug).feedback != "hints":
            return set()
        if slug not in self._with_hints:
            attempts = [each for each in self.record.attempts_at(slug) if each.origin.platform == SITE]
            self._with_hints[slug] = give_tries(self.book, self.record, attempts)
        return self._with_hints[slug]

    def attempts_at(self, slug: str | None) -> list[Attempt]:
        """Without the copies that are only recorded again beside a new file."""
        return [each for each in self.record.attempts_at(slug) if not each.unchanged or self.counts(each)]

    def counts(self, attempt: Attempt) -> bool:
        return self.standing.exercises[attempt.exercise].counting == attempt

    def days_late(self, attempt: Attempt) -> int:
        return lateness(self.record, attempt).days or 0

    def fate(self, attempt: Attempt) -> str:
        sorted_attempts = self.standing.exercises[attempt.exercise]
        if self.counts(attempt):
            return "Counts"
        if attempt.id in sorted_attempts.passed_over:
            return sorted_attempts.passed_over[attempt.id].capitalize()
        for hold in sorted_attempts.holds:
            if hold.attempt.id == attempt.id:
                return HELD_FOR.get(hold.causes[0], HELD)
        return HELD
