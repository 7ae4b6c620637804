"""Taking in all that a roster says: who is in the class and, from Moodle, teams, times and drafts."""

from collections.abc import Collection

from autograder.gradebook import decide
from autograder.gradebook.attempts import Attempt, attempts_of, save_attempt
from autograder.gradebook.database import Gradebook
from autograder.gradebook.decisions import Dismissal, Extension
from autograder.gradebook.enrolment import enrol, match_students
from autograder.gradebook.history import Subject, record
from autograder.gradebook.record import record_of
from autograder.platforms import platform_named
from autograder.platforms.matching import Matcher
from autograder.platforms.roster import Person, Roster
from autograder.records import Origin

WHO = "the worksheet"


def take_roster(book: Gradebook, roster: Roster, slugs: Collection[str] | None = None) -> dict[Person, str]:
    """Returns each person's key. `slugs` are the exercises of the homework that it is for, if known."""
    with book.writing():
        keys = enrol(book, roster)
        if not any(person.hand_in for person in roster.people):
            return keys
        matcher = Matcher(platform_named(roster.platform), roster.people)
        teams: dict[str, str | None] = {}
        for student, match in match_students(book, matcher).items():
            # A team keeps its number all term, so only the homework's name tells which hand-in is meant.
            if match.trouble or (match.is_team and not slugs):
                continue
            uploads = [each for each in attempts_of(book, student) if each.origin.platform == roster.platform]
            uploads = [each for each in uploads if not slugs or each.came_for(slugs)]
            if not uploads:
                continue
            _apply(book, uploads, _latest_word(match.people))
            _take_extension(book, student, match.people, uploads)
            if match.is_team:
                teams |= dict.fromkeys([student, *(keys[person] for person in match.people)], student)
        decide.set_groups(book, slugs or (), teams, WHO)
    return keys


def _latest_word(people: tuple[Person, ...]) -> Origin:
    said = [person.hand_in for person in people if person.hand_in]
    return next((each for each in said if each.time), said[0])


def _apply(book: Gradebook, uploads: list[Attempt], word: Origin) -> None:
    """The worksheet speaks of the latest hand-in, which may be older or newer than the latest download."""
    latest_hand_in = {attempt.exercise: attempt.hand_in for attempt in uploads}
    latest_work = {each.work for each in uploads if each.hand_in == latest_hand_in[each.exercise]}
    latest = [attempt for attempt in uploads if attempt.work in latest_work]
    times = [attempt.origin.time for attempt in uploads if attempt.origin.time]
    last_downloaded = [attempt for attempt in latest if attempt.hand_in == uploads[-1].hand_in]
    is_newer = word.time is not None and all(time < word.time for time in times)
    untimed = [each for each in latest if not each.origin.time]
    for attempt in latest:
        if attempt in untimed and word.time and not is_newer:
            _update(book, attempt, {"unread_time": "later than the worksheet"})
        elif attempt in untimed or (attempt.origin.draft and (is_newer or word.time == attempt.origin.time)):
            _update(book, attempt, word.model_dump(include={"time", "unread_time", "late", "draft"}))
        elif untimed or (word.time and word.time == max(times)):
            _update(book, attempt, {"newer_hand_in": None})
        elif is_newer and attempt in last_downloaded:
            _update(book, attempt, {"newer_hand_in": word.time})


def _take_extension(
    book: Gradebook, student: str, people: tuple[Person, ...], uploads: list[Attempt]
) -> None:
    """Unless a person has decided on one here."""
    until = max((person.extension for person in people if person.extension), default=None)
    if not until:
        return
    known = record_of(book, student).decisions
    for slug in sorted(
        {each.exercise for each in uploads if each.exercise and not each.came_with_other_homework}
    ):
        earlier = known.entry(Extension, slug)
        if not earlier or earlier.who == WHO:
            record(book, known, Extension, Subject(student, slug), Extension(until=until), WHO)


def _update(book: Gradebook, attempt: Attempt, facts: dict[str, object]) -> None:
    origin = attempt.origin.model_copy(update=facts)
    if origin == attempt.origin:
        return
    save_attempt(book, attempt.model_copy(update={"origin": origin}))
    if attempt.origin.draft and not origin.draft:  # Setting a draft aside says nothing of the submitted work.
        known = record_of(book, attempt.student).decisions
        record(book, known, Dismissal, Subject(attempt.student, attempt.exercise, attempt.key), None, WHO)
