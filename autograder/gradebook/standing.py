"""Where one student stands on every exercise: what counts, what is held, and the slip days that it takes."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from autograder.course import Course
from autograder.gradebook.attempts import Attempt
from autograder.gradebook.counting import Sorted, sort_attempts
from autograder.gradebook.decisions import Excuse, Override
from autograder.gradebook.holds import Cause, Hold, PassedOver
from autograder.gradebook.lateness import lateness
from autograder.gradebook.record import StudentRecord
from autograder.gradebook.results import Run
from autograder.intake.hand_ins import NEVER_HOMEWORK

COULD_COME_TO_COUNT = (PassedOver.LATE, PassedOver.CLOSED)


@dataclass(frozen=True)
class Standing:
    record: StudentRecord
    exercises: dict[str | None, Sorted]
    """In the course's order, and last, under None, the files that belong to no exercise."""
    slip_days: dict[str, int]
    """Spent on each assignment, by its name."""

    @property
    def holds(self) -> list[Hold]:
        found = []
        for each in self.exercises.values():
            found += each.holds
        return found

    def holds_on(self, slugs: Collection[str]) -> list[Hold]:
        """Those that a grade for these exercises would rest on."""
        missing = _missing(self.record, self.exercises, slugs)
        # A late day is free or not by what the homework before it has spent.
        earlier = self._due_before(slugs) if self.record.slip_days and self._is_late(slugs) else set()
        found = []
        for hold in self.holds:
            attempt = hold.attempt
            # The wrong file may have been attached in place of one that is missing.
            out_of_place = not attempt.exercise or attempt.came_with_other_homework
            may_stand_in = out_of_place and missing and attempt.came_for(missing)
            if attempt.exercise in slugs or attempt.exercise in earlier or may_stand_in:
                found.append(hold)
        return found

    def has_score_without_file(self, slug: str) -> bool:
        override = self.record.decisions.get(Override, slug)
        return override is not None and override.notebook is None

    def passed_over(self) -> Iterator[tuple[Attempt, PassedOver]]:
        for attempt in self.record.attempts:
            sorted_attempts = self.exercises.get(attempt.exercise)
            if sorted_attempts and attempt.id in sorted_attempts.passed_over:
                yield attempt, sorted_attempts.passed_over[attempt.id]

    def in_play(self) -> list[Attempt]:
        """The attempts that count, or that a decision or an extension could make count."""
        attempts = [each.counting for each in self.exercises.values() if each.counting]
        attempts += (hold.attempt for hold in self.holds)
        attempts += (attempt for attempt, why in self.passed_over() if why in COULD_COME_TO_COUNT)
        return attempts

    def _is_late(self, slugs: Collection[str]) -> bool:
        return any(_days_late(self.record, self.exercises[slug]) for slug in slugs)

    def _due_before(self, slugs: Collection[str]) -> set[str]:
        earlier: set[str] = set()
        for _, exercises in _by_deadline(self.record.course):
            if not set(exercises).isdisjoint(slugs):
                break
            earlier.update(exercises)
        return earlier


def standing_of(record: StudentRecord) -> Standing:
    """Slip days are spent by themselves, on the earliest deadlines first."""
    course = record.course
    found: dict[str, Sorted] = {}
    spent: dict[str, int] = {}
    for name, slugs in _by_deadline(course):
        left = record.slip_days - sum(spent.values())
        found |= {slug: sort_attempts(record, slug, left) for slug in slugs}
        assignment = course.settings.assignments[name]
        if left and (assignment.late_percent_per_day or assignment.counts == "latest-on-time"):
            days = [_days_late(record, found[slug]) for slug in slugs]
            spent[name] = min(left, max(days, default=0))
    exercises: dict[str | None, Sorted] = {}
    for slug in course.exercises:
        exercises[slug] = found.get(slug) or sort_attempts(record, slug, 0)
    exercises[None] = _sort_unplaced(record, exercises)
    return Standing(record, exercises, spent)


def runs_in_play(record: StudentRecord) -> set[Run]:
    """Held notebooks are run too, so that a person can see what each would score."""
    runs = map(record.run_of, standing_of(record).in_play())
    return {run for run in runs if run}


def _by_deadline(course: Course) -> list[tuple[str, tuple[str, ...]]]:
    """The name and exercises of each assignment that has one."""
    assignments = course.settings.assignments
    due = {name: each.local(each.due) for name, each in assignments.items() if each.due}
    return [(name, assignments[name].exercises) for name in sorted(due, key=due.__getitem__)]


def _days_late(record: StudentRecord, attempts: Sorted) -> int:
    """Of work that a penalty could take something from."""
    counting = attempts.counting
    if not counting or counting.blank or record.decisions.get(Excuse, counting.exercise):
        return 0
    return lateness(record, counting).days or 0


def _sort_unplaced(record: StudentRecord, exercises: dict[str | None, Sorted]) -> Sorted:
    """A file that belongs to no exercise is held for as long as it may be work that is missing."""
    found = Sorted()
    attempts = record.attempts_at(None)
    latest = {attempt.key: attempt.id for attempt in attempts}
    for attempt in attempts:
        if record.is_set_aside(attempt):
            found.passed_over[attempt.id] = PassedOver.SET_ASIDE
        elif _is_beside_work(record, attempt):
            found.passed_over[attempt.id] = PassedOver.NOT_HOMEWORK
        elif latest[attempt.key] != attempt.id or _has_left_its_folder(record, attempt):
            found.passed_over[attempt.id] = PassedOver.REPLACED
        elif not _missing(record, exercises, attempt.expected or record.course.exercises):
            found.passed_over[attempt.id] = PassedOver.NOTHING_MISSING
        else:
            found.holds.append(Hold(attempt, (Cause.UNREADABLE,)))
    return found


def _is_beside_work(record: StudentRecord, attempt: Attempt) -> bool:
    if not attempt.refusal or attempt.refusal.status not in NEVER_HOMEWORK:
        return False
    if attempt.beside_work:
        return True
    # What is left when a graded notebook is taken out of a folder is no hand-in.
    return any(each.digest and each.hand_in < attempt.hand_in for each in _from_its_folder(record, attempt))


def _has_left_its_folder(record: StudentRecord, attempt: Attempt) -> bool:
    """Each hand-in from a folder records again the files of no exercise that are still there."""
    return any(each.hand_in > attempt.hand_in for each in _from_its_folder(record, attempt))


def _from_its_folder(record: StudentRecord, attempt: Attempt) -> list[Attempt]:
    if attempt.origin.platform:  # The next homework's download may be saved under the same name.
        return []
    return [
        each for each in record.attempts if (each.student, each.source) == (attempt.student, attempt.source)
    ]


def _missing(record: StudentRecord, exercises: dict[str | None, Sorted], slugs: Collection[str]) -> list[str]:
    """Those of the exercises for which there is neither work nor a person's word."""
    missing = []
    for slug in slugs:
        if (
            slug not in exercises
            or record.decisions.get(Override, slug)
            or record.decisions.get(Excuse, slug)
        ):
            continue
        counting = exercises[slug].counting
        if not exercises[slug].holds and (not counting or counting.blank):
            missing.append(slug)
    return missing
