"""Which of a student's attempts at one exercise counts, which are held, and why the rest are passed over.

The hand-ins are gone through in the order in which they were made. Each replaces the one before, unless a
rule passes it over or a doubt holds it.
"""

from dataclasses import dataclass, field

from autograder.gradebook.attempts import Attempt
from autograder.gradebook.decisions import Acceptance, Override
from autograder.gradebook.holds import MAY_NOT_BELONG, Cause, Hold, PassedOver
from autograder.gradebook.lateness import Lateness, is_newer, lateness
from autograder.gradebook.mending import failures_only_here
from autograder.gradebook.receipts import SITE
from autograder.gradebook.record import StudentRecord
from autograder.intake import best_files
from autograder.records import GRADED

HandIn = list[Attempt]


@dataclass
class Sorted:
    """Each attempt is in just one of these."""

    counting: Attempt | None = None
    holds: list[Hold] = field(default_factory=list)
    passed_over: dict[int, PassedOver] = field(default_factory=dict)
    """By the attempt's id."""


def sort_attempts(record: StudentRecord, slug: str, slip_days: int) -> Sorted:
    """`slip_days` is how many the student has left for this assignment."""
    sorter = _Sorter(record, slug, slip_days)
    standing = []
    for attempt in record.attempts_at(slug):
        if record.is_set_aside(attempt):
            sorter.pass_over(attempt, PassedOver.SET_ASIDE)
        else:
            standing.append(attempt)
    for step in _in_order(record, slug, standing):
        if isinstance(step, list):
            sorter.take_hand_in(step)
        else:
            sorter.take_acceptance(*step)
    return sorter.sorted


def _in_order(
    record: StudentRecord, slug: str, attempts: list[Attempt]
) -> list[HandIn | tuple[Attempt, Acceptance]]:
    """As they reached the grader, but each hand-in before any that the platform shows to be later."""
    hand_ins: dict[int, HandIn] = {}
    for attempt in attempts:
        hand_ins.setdefault(attempt.hand_in, []).append(attempt)
    accepted = _acceptances(record, slug, attempts)
    assignment = record.course.assignment_of(slug)
    steps: list[HandIn | tuple[Attempt, Acceptance]] = []
    for number, files in hand_ins.items():
        while accepted and accepted[0][1].after < number:
            steps.append(accepted.pop(0))
        place = len(steps)
        for index, step in enumerate(steps):
            if isinstance(step, list) and is_newer(step[0], files[0], assignment):
                place = min(place, index)
        steps.insert(place, files)
    return [*steps, *accepted]


def _acceptances(
    record: StudentRecord, slug: str, attempts: list[Attempt]
) -> list[tuple[Attempt, Acceptance]]:
    """In the order in which they were made."""
    made = {}
    for attempt in attempts:
        acceptance = record.decisions.get(Acceptance, slug, attempt.key)
        if acceptance and attempt.hand_in <= acceptance.after:
            made[record.decisions.version(Acceptance, slug, attempt.key)] = attempt, acceptance
    return [made[version] for version in sorted(made)]


class _Sorter:
    def __init__(self, record: StudentRecord, slug: str, slip_days: int) -> None:
        self.record = record
        self.slug = slug
        self.slip_days = slip_days
        self.assignment = record.course.assignment_of(slug)
        self.sorted = Sorted()
        self.earlier: list[Attempt] = []
        """Every file of the hand-ins gone through so far."""
        self.counted: list[Attempt] = []
        """Those that have counted at some time, and their copies."""

    def take_hand_in(self, files: HandIn) -> None:
        candidates = self._candidates(files)
        tied = len(candidates) > 1
        before = list(self.sorted.holds)
        verdicts = [(attempt, self._verdict(attempt, tied)) for attempt in candidates]
        for attempt, verdict in verdicts:
            if isinstance(verdict, PassedOver):
                self.pass_over(attempt, verdict)
            else:
                self._take(attempt, verdict, before)
        self.earlier += files

    def take_acceptance(self, attempt: Attempt, acceptance: Acceptance) -> None:
        self.sorted.passed_over.pop(attempt.id, None)
        self.sorted.holds = [hold for hold in self.sorted.holds if hold.attempt.id != attempt.id]
        causes = [cause for cause in self._doubts_on_the_file(attempt) if cause not in acceptance.causes]
        self._replace_holds(attempt, list(self.sorted.holds), belongs=True)
        if causes:
            self.sorted.holds.append(Hold(attempt, tuple(causes)))
        else:
            self._count(attempt)

    def pass_over(self, attempt: Attempt, why: PassedOver) -> None:
        self.sorted.passed_over[attempt.id] = why

    def _candidates(self, files: HandIn) -> list[Attempt]:
        """The files of one hand-in that could count. More than one is a tie."""
        best = [each for each in files if each.owner_unclear] or best_files(files)
        for attempt in files:
            if attempt not in best:
                self.pass_over(attempt, PassedOver.ATTEMPTS_LESS)
        if all(attempt.unchanged for attempt in best) or self._is_folder_that_moved(best):
            for attempt in best:
                self.pass_over(attempt, PassedOver.SAME_WORK)
            return []
        # What counts already goes on counting, unless another file differs from it.
        best.sort(key=lambda attempt: not self._counts_already(attempt))
        distinct: list[Attempt] = []
        for attempt in best:
            if not attempt.owner_unclear and any(self._score_alike(attempt, each) for each in distinct):
                self.pass_over(attempt, PassedOver.SAME_SCORE)
            else:
                distinct.append(attempt)
        return distinct

    def _verdict(self, attempt: Attempt, tied: bool) -> PassedOver | list[Cause]:
        """Why it is passed over, or else the doubts on it, which may be none."""
        causes = self._doubts_on_belonging(attempt)
        belongs = not causes
        if self._is_nothing_new(attempt):
            return PassedOver.SAME_WORK
        if self._counts_already(attempt):
            return []
        if attempt.exercise_unclear and self._has_own_notebook():
            return PassedOver.OTHER_EXERCISE
        if belongs and (too_late := self._too_late(attempt)):
            return too_late
        causes += self._doubts_on_replacing(attempt, tied) + self._doubts_on_the_file(attempt)
        if attempt.blank and attempt.beside_work and (causes or self.sorted.counting or self.sorted.holds):
            return PassedOver.BLANK
        for hold in self.sorted.holds:
            if hold.attempt.work == attempt.work and set(hold.causes) < set(causes):
                return PassedOver.SAME_WORK
        return causes

    def _take(self, attempt: Attempt, causes: list[Cause], holds_before: list[Hold]) -> None:
        belongs = MAY_NOT_BELONG.isdisjoint(causes or self._doubts_on_belonging(attempt))
        self._replace_holds(attempt, holds_before, belongs)
        if causes:
            self.sorted.holds.append(Hold(attempt, tuple(causes)))
        elif self._counts_already(attempt):
            self.pass_over(attempt, PassedOver.SAME_WORK)
            self.counted.append(attempt)
        else:
            self._count(attempt)

    def _count(self, attempt: Attempt) -> None:
        if self.sorted.counting and self.sorted.counting.id != attempt.id:
            self.pass_over(self.sorted.counting, PassedOver.REPLACED)
        self.sorted.counting = attempt
        self.counted.append(attempt)

    def _replace_holds(self, later: Attempt, holds: list[Hold], belongs: bool) -> None:
        for hold in holds:
            same_hand = (hold.attempt.student, hold.attempt.source) == (later.student, later.source)
            same_work = hold.attempt.work == later.work
            replaced = (same_hand or same_work) if hold.may_not_belong else belongs
            if replaced and hold in self.sorted.holds:
                self.sorted.holds.remove(hold)
                self.pass_over(hold.attempt, PassedOver.REPLACED)

    def _doubts_on_belonging(self, attempt: Attempt) -> list[Cause]:
        causes = []
        if attempt.owner_unclear:
            causes.append(Cause.SEVERAL_STUDENTS)
        if attempt.came_with_other_homework:
            causes.append(Cause.OTHER_ASSIGNMENT)
        if attempt.exercise_unclear:
            causes.append(Cause.WHICH_EXERCISE)
        rivals = self._work_that_stands()
        if not rivals or attempt.resubmitted or self._is_signed_in_owner(attempt, rivals):
            return causes
        if all(each.student != attempt.student for each in rivals):
            causes.append(Cause.OTHER_NAME)
        elif self._has_plain_name(attempt) and all(each.source != attempt.source for each in rivals):
            causes.append(Cause.OTHER_FOLDER)
        return causes

    def _doubts_on_replacing(self, attempt: Attempt, tied: bool) -> list[Cause]:
        causes = []
        if tied and not attempt.refusal and not attempt.owner_unclear:
            causes.append(Cause.TIE)
        if attempt.after_export:
            causes.append(Cause.EXPORTED)
        if attempt.blank and any(each.attempted for each in self._work_that_stands()):
            causes.append(Cause.BLANK)
        if self._was_read_elsewhere(attempt):
            causes.append(Cause.CAME_AGAIN)
        return causes

    def _doubts_on_the_file(self, attempt: Attempt) -> list[Cause]:
        causes = []
        if attempt.refusal and not self._scored_by_a_person():
            causes.append(Cause.UNREADABLE)
        if attempt.origin.draft:
            causes.append(Cause.DRAFT)
        if attempt.origin.newer_hand_in:
            causes.append(Cause.OUT_OF_DATE)
        if self._time_matters() and lateness(self.record, attempt).days is None:
            causes.append(Cause.NO_TIME)
        if failures_only_here(self.record, attempt):
            causes.append(Cause.RAN_THERE)
        return causes

    def _is_nothing_new(self, attempt: Attempt) -> bool:
        """Whether it is work that has counted before, and gives no sign that the student went back to it."""
        if attempt.came_with_other_homework:
            return any(each.work == attempt.work for each in self.counted)
        if not self._was_read_elsewhere(attempt):
            return False
        if not attempt.origin.platform or attempt.origin.time or attempt.origin.serial:
            return True
        # A download with no times shows only the latest hand-in, so it is news if the last showed another.
        uploads = [each for each in self.earlier if each.origin.platform]
        latest = [each.key for each in uploads if each.hand_in == uploads[-1].hand_in]
        return attempt.key in latest or self._counts_already(attempt)

    def _is_folder_that_moved(self, files: HandIn) -> bool:
        """Whether these are only files that were weighed before, in a folder that is new."""
        first = files[0]
        if (
            first.origin.platform
            or first.resubmitted
            or any(each.source == first.source for each in self.earlier)
        ):
            return False
        weighed = {each.key for each in self.earlier if not each.came_with_other_homework}
        return all(each.key in weighed for each in files)

    def _was_read_elsewhere(self, attempt: Attempt) -> bool:
        """Whether this very file has counted before, and now turns up in a new place."""
        if attempt.resubmitted or any(each.source == attempt.source for each in self.earlier):
            return False
        return any(each.key == attempt.key for each in self.counted)

    def _too_late(self, attempt: Attempt) -> PassedOver | None:
        if not self.assignment.due:
            return None
        late = lateness(self.record, attempt)
        if late.closed:
            return PassedOver.CLOSED
        if self._only_on_time_work_replaces() and self._is_late(late):
            return PassedOver.LATE
        return None

    def _only_on_time_work_replaces(self) -> bool:
        counting = self.sorted.counting
        if self.assignment.counts != "latest-on-time" or not counting or counting.blank:
            return False
        return not self._is_late(lateness(self.record, counting))

    def _is_late(self, late: Lateness) -> bool:
        if late.days is None:
            return late.surely_late and not self.slip_days
        return late.days > self.slip_days

    def _time_matters(self) -> bool:
        if self.assignment.late_percent_per_day or self.assignment.closes:
            return True
        return self._only_on_time_work_replaces()

    def _work_that_stands(self) -> list[Attempt]:
        """What later work would replace, with the copies of it."""
        standing = [hold.attempt for hold in self.sorted.holds if not hold.may_not_belong]
        standing += (each for each in self.earlier if self._counts_already(each))
        return [each for each in standing if each.digest and not (each.blank and each.beside_work)]

    def _counts_already(self, attempt: Attempt) -> bool:
        return self.sorted.counting is not None and self.sorted.counting.work == attempt.work

    def _is_signed_in_owner(self, attempt: Attempt, rivals: list[Attempt]) -> bool:
        """The site shows a student which of their work counts, by whichever route it came."""
        senders = {each.student for each in (attempt, *rivals)}
        return attempt.origin.platform == SITE and senders <= self.record.keys.keys()

    def _has_plain_name(self, attempt: Attempt) -> bool:
        """A key that a platform gave is nobody else's, wherever a file of that name turns up."""
        first = next(each for each in self.record.attempts if each.student == attempt.student)
        return not first.origin.platform

    def _has_own_notebook(self) -> bool:
        return any(
            each.attempted and not each.exercise_unclear for each in self.record.attempts_at(self.slug)
        )

    def _scored_by_a_person(self) -> bool:
        override = self.record.decisions.get(Override, self.slug)
        has_notebook = self.sorted.counting and self.sorted.counting.digest
        return bool(override and not override.notebook and not has_notebook)

    def _score_alike(self, one: Attempt, other: Attempt) -> bool:
        if one.work == other.work:
            return True
        stored = [self.record.result_of(attempt) for attempt in (one, other)]
        results = [each.result for each in stored if each and each.result.status == GRADED]
        if len(results) < 2:
            return False
        return results[0].score == results[1].score and results[0].written == results[1].written
