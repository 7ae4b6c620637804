"""Deciding about files: that one counts, that it is set aside, and when it was handed in."""

from dataclasses import dataclass, replace
from itertools import product

from autograder.errors import UserError
from autograder.gradebook.attempts import Attempt
from autograder.gradebook.database import Gradebook
from autograder.gradebook.decisions import Acceptance, Dismissal, Edit, HandInTime, Mend
from autograder.gradebook.history import Subject, append, record
from autograder.gradebook.holds import Cause, Hold
from autograder.gradebook.mending import failures_only_here, mend_line, mend_subject
from autograder.gradebook.record import StudentRecord, record_of
from autograder.gradebook.standing import Standing, standing_of
from autograder.gradebook.timing import time_subject
from autograder.records import Record

ON_TIME = HandInTime(days_late=0)
Change = tuple[Subject, Record]


@dataclass(frozen=True)
class Choice:
    """Which of a student's files a command means."""

    name: str | None = None
    """An assignment or exercise."""
    file: str | None = None
    """The file as it is listed, or the end of that."""
    cause: Cause | None = None

    def fits(self, known: StudentRecord, attempt: Attempt) -> bool:
        if self.name and attempt.exercise not in known.course.select([self.name]):
            return False
        return not self.file or f"/{attempt.file}".endswith(f"/{self.file}") or self.file == attempt.key

    def holds(self, standing: Standing) -> list[Hold]:
        holds = [hold for hold in standing.holds if self.fits(standing.record, hold.attempt)]
        return [hold for hold in holds if not self.cause or self.cause in hold.causes]


def accept(
    book: Gradebook,
    student: str,
    choice: Choice,
    time: HandInTime | None = None,
    reason: str | None = None,
    who: str | None = None,
) -> list[Attempt]:
    """Let the chosen held files count, or one that was passed over if it is named. Returns them."""
    with book.writing():
        standing = standing_of(record_of(book, student))
        holds = choice.holds(standing) or _passed_over_by_name(standing, choice)
        # An unreadable file beside the one that is meant must not stand in its way.
        holds = [hold for hold in holds if not hold.attempt.refusal] or holds
        for hold in holds:
            _check_acceptable(hold, holds)
            _record_all(book, accepting(standing.record, hold, time, reason), who)
        _check_times_are_known(book, student, holds)
    return [hold.attempt for hold in holds]


def dismiss(
    book: Gradebook,
    student: str,
    choice: Choice | str | None = None,
    reason: str | None = None,
    who: str | None = None,
) -> list[Attempt]:
    """Set aside the chosen held files. Where none is held, the file that counts: that needs a reason.

    An exercise's name will do for a choice. With no choice at all, a file of no exercise goes first.
    """
    choice = _as_choice(choice)
    reason = (reason or "").strip() or None
    with book.writing():
        standing = standing_of(record_of(book, student))
        if not choice.file and not choice.cause and _was_just_dismissed(standing.record, choice, reason):
            return []
        holds = choice.holds(standing)
        if choice == Choice():
            holds = standing.exercises[None].holds or holds
        if holds:
            return _dismiss_holds(book, standing, holds, choice, reason, who)
        return _set_aside(book, standing, _counting_to_dismiss(standing, choice, reason), reason, who)


def dismiss_held(
    book: Gradebook, student: str, choice: Choice, reason: str | None = None, who: str | None = None
) -> list[Attempt]:
    """Set aside the chosen held files, and never another."""
    with book.writing():
        standing = standing_of(record_of(book, student))
        return _dismiss_holds(book, standing, choice.holds(standing), choice, reason, who)


def restore(
    book: Gradebook, student: str, choice: Choice | str | None = None, who: str | None = None
) -> list[Attempt]:
    """Take back the dismissals of the chosen files, and of the copies that were set aside with them."""
    choice = _as_choice(choice)
    with book.writing():
        known = record_of(book, student)
        chosen = {(each.exercise, each.work) for each in known.attempts if choice.fits(known, each)}
        copies = [each for each in known.attempts if (each.exercise, each.work) in chosen]
        return _take_back(book, known, copies, [Dismissal], who)


def retract(book: Gradebook, student: str, choice: Choice) -> list[Attempt]:
    """Take back the acceptances of the chosen files, and the times that were given for them."""
    with book.writing():
        known = record_of(book, student)
        chosen = [each for each in known.attempts if choice.fits(known, each)]
        return _take_back(book, known, chosen, [Acceptance, HandInTime], None)


def mend(
    book: Gradebook,
    student: str,
    choice: Choice,
    text: str | None,
    cell: int | None = None,
    line: int | None = None,
    reason: str | None = None,
    who: str | None = None,
) -> Edit | None:
    """Change one line of a notebook, by default the first that cost points. None takes all edits back."""
    with book.writing():
        standing = standing_of(record_of(book, student))
        known = standing.record
        attempt = _notebook_to_mend(standing, choice)
        if text is None:
            record(book, known.decisions, Mend, mend_subject(attempt), None, who)
            return None
        if cell and line:
            return mend_line(book, known, attempt, (cell, line), text, reason, who)
        earlier = known.mend_of(attempt)
        if earlier and earlier.edits[-1].new == text.strip():  # The same command must not mend the next line.
            return earlier.edits[-1]
        failures = [each for each in failures_only_here(known, attempt) if cell in (None, each.cell)]
        if not failures or not (line := line or failures[0].line):
            raise UserError(f"Say which line of {attempt.file} to change, with --cell and --line.")
        return mend_line(book, known, attempt, (failures[0].cell, line), text, reason, who)


def _notebook_to_mend(standing: Standing, choice: Choice) -> Attempt:
    held = [hold.attempt for hold in choice.holds(standing) if Cause.RAN_THERE in hold.causes]
    in_play = [each for each in standing.in_play() if each.digest and choice.fits(standing.record, each)]
    attempts = held or in_play
    if not attempts:
        raise UserError(f"{standing.record.student.label} has no notebook for {choice.name}.")
    if len(attempts) > 1:
        raise UserError(f"Say which to mend, with --file: {' or '.join(each.file for each in attempts)}.")
    return attempts[0]


def accepting(known: StudentRecord, hold: Hold, time: HandInTime | None, reason: str | None) -> list[Change]:
    attempt = hold.attempt
    changes: list[Change] = []
    if time:
        changes.append((time_subject(attempt), time.model_copy(update={"reason": reason})))
    if hold.causes != (Cause.NO_TIME,):  # Only a time settles that, and the assignment's rules then apply.
        earlier = known.decisions.get(Acceptance, attempt.exercise, attempt.key)
        causes = {*hold.causes, *(earlier.causes if earlier else ())} - {Cause.NO_TIME}
        after = known.latest_hand_in
        acceptance = Acceptance(file=attempt.file, causes=tuple(sorted(causes)), after=after, reason=reason)
        changes.append((_subject(attempt), acceptance))
    return changes


def dismissing(known: StudentRecord, attempt: Attempt, reason: str | None) -> list[Change]:
    """With each copy of it, which would otherwise take its place."""
    is_stray = attempt.came_with_other_homework and not known.decisions.get(
        Acceptance, attempt.exercise, attempt.key
    )
    changes: dict[Subject, Record] = {}
    for copy in known.attempts_at(attempt.exercise):
        if copy.work == attempt.work and (copy.came_with_other_homework or not is_stray):
            after = known.latest_hand_in
            changes[_subject(copy)] = Dismissal(
                file=copy.file, after=after, with_other_homework=is_stray, reason=reason
            )
    return list(changes.items())


def supposing(known: StudentRecord, changes: list[Change]) -> Standing:
    """Where the student would stand after these decisions."""
    decisions = known.decisions
    for subject, value in changes:
        decisions = decisions.supposing(subject, value)
    return standing_of(replace(known, decisions=decisions))


def _as_choice(choice: Choice | str | None) -> Choice:
    return choice if isinstance(choice, Choice) else Choice(choice or None)


def _dismiss_holds(
    book: Gradebook,
    standing: Standing,
    holds: list[Hold],
    choice: Choice,
    reason: str | None,
    who: str | None,
) -> list[Attempt]:
    """With any that this brings to light for the very same cause, such as a file that they replaced."""
    _check_work_is_left(standing, holds)
    doubts = {hold.causes for hold in holds}
    open_before = standing.holds
    dismissed = []
    while holds:
        dismissed += _set_aside(book, standing, [hold.attempt for hold in holds], reason, who)
        standing = standing_of(record_of(book, standing.record.student.key))
        holds = [hold for hold in choice.holds(standing) if hold.causes in doubts and hold not in open_before]
    return dismissed


def _set_aside(
    book: Gradebook, standing: Standing, attempts: list[Attempt], reason: str | None, who: str | None
) -> list[Attempt]:
    for attempt in attempts:
        _record_all(book, dismissing(standing.record, attempt, reason), who)
    return attempts


def _take_back(
    book: Gradebook, known: StudentRecord, attempts: list[Attempt], kinds: list[type[Record]], who: str | None
) -> list[Attempt]:
    decided = {}
    for attempt, kind in product(attempts, kinds):
        subject = time_subject(attempt) if kind is HandInTime else _subject(attempt)
        if known.decisions.get(kind, subject.exercise, subject.part):
            decided[kind, subject] = attempt
    for kind, subject in decided:
        append(book, kind, subject, None, who)
    return list({attempt.work: attempt for attempt in decided.values()}.values())


def _record_all(book: Gradebook, changes: list[Change], who: str | None) -> None:
    for subject, value in changes:
        append(book, type(value), subject, value, who)


def _passed_over_by_name(standing: Standing, choice: Choice) -> list[Hold]:
    if not choice.file:
        return []
    known = standing.record
    named = [attempt for attempt in known.attempts if choice.fits(known, attempt)]
    if not named:
        raise UserError(f"{known.student.label} has no file {choice.file}: see files.csv.")
    counting = [each.counting.work for each in standing.exercises.values() if each.counting]
    if any(attempt.work in counting for attempt in named):
        return []
    attempt = named[-1]
    if known.is_set_aside(attempt):
        raise UserError(f"{attempt.file} was set aside: take that back first, with `dimred dismiss --undo`.")
    return [Hold(attempt, ())]


def _check_acceptable(hold: Hold, among: list[Hold]) -> None:
    attempt = hold.attempt
    if attempt.refusal:
        raise UserError(
            f"{attempt.file} cannot be graded: dismiss it, or give a score with `dimred override`."
        )
    for other in (each.attempt for each in among if each is not hold):
        if other.exercise == attempt.exercise:
            raise UserError(
                f"Say which counts for {attempt.exercise}, with --file: {attempt.file} or {other.file}."
            )
        if other.file == attempt.file:
            raise UserError(f"Say which exercise {attempt.file} is: {attempt.exercise} or {other.exercise}.")


def _check_times_are_known(book: Gradebook, student: str, accepted: list[Hold]) -> None:
    ids = {hold.attempt.id for hold in accepted}
    for hold in standing_of(record_of(book, student)).holds:
        if hold.attempt.id in ids and Cause.NO_TIME in hold.causes:
            raise UserError(
                f"{hold.attempt.file} may be late: say when it came with --time, or add --on-time."
            )


def _check_work_is_left(standing: Standing, holds: list[Hold]) -> None:
    for hold in holds:
        tied = [each.attempt.file for each in holds if each.attempt.exercise == hold.attempt.exercise]
        if (
            Cause.TIE in hold.causes
            and len(tied) > 1
            and not standing.exercises[hold.attempt.exercise].counting
        ):
            raise UserError(f"That would leave no work at all. Say which, with --file: {' or '.join(tied)}.")


def _counting_to_dismiss(standing: Standing, choice: Choice, reason: str | None) -> list[Attempt]:
    known = standing.record
    if choice.cause:
        return []
    counting = [each.counting for each in standing.exercises.values() if each.counting]
    named = [attempt for attempt in counting if choice.fits(known, attempt)]
    if choice.file and not named:
        named = [attempt for attempt in known.attempts if choice.fits(known, attempt)][-1:]
        if named and known.is_set_aside(named[0]):
            return []
    if not named or choice == Choice():
        what = choice.file or choice.name
        raise UserError(
            f"{known.student.label} has no file for {what or 'an unknown exercise: name the exercise'}."
        )
    if not reason:
        raise UserError(
            f"Nothing of that is held. To set aside {named[0].file}, which is not, give a reason."
        )
    return named


def _was_just_dismissed(known: StudentRecord, choice: Choice, reason: str | None) -> bool:
    """The same command again must not go on to set aside the next file."""
    for attempt in known.attempts:
        dismissal = known.decisions.get(Dismissal, attempt.exercise, attempt.key)
        if dismissal and dismissal.reason == reason and choice.fits(known, attempt):
            since = [each for each in known.attempts if each.hand_in > dismissal.after]
            if not any(choice.fits(known, each) for each in since):
                return True
    return False


def _subject(attempt: Attempt) -> Subject:
    return Subject(attempt.student, attempt.exercise, attempt.key)
