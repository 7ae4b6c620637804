"""Keeping the people of a roster, and which of them each key is."""

from collections.abc import Iterator
from itertools import count

from autograder.gradebook.attempts import count_change
from autograder.gradebook.database import Gradebook
from autograder.gradebook.students import ClassList, origins, save_student
from autograder.platforms import platform_named
from autograder.platforms.known import PLAIN
from autograder.platforms.matching import Match, Matcher
from autograder.platforms.roster import Person, Roster
from autograder.records import Origin


def enrol(book: Gradebook, roster: Roster) -> dict[Person, str]:
    """Store the roster as the latest, and return each person's key. Those from an earlier one keep theirs."""
    with book.writing():
        keys = _known_already(book, roster)
        taken = set(keys.values())
        book.rows("UPDATE students SET listed=0 WHERE listed")
        for place, person in enumerate(roster.people, 1):
            if person not in keys:
                keys[person] = next(key for key in _possible_keys(person) if key not in taken)
                taken.add(keys[person])
            save_student(
                book, keys[person], Origin(platform=roster.platform, name=person.name, ids=person.ids)
            )
            book.rows("UPDATE students SET listed=?, person=NULL WHERE student=?", place, keys[person])
        matcher = Matcher(platform_named(roster.platform), roster.people)
        _link(book, match_students(book, matcher), keys)
    return keys


def link_to_latest_roster(book: Gradebook) -> None:
    """For work that comes without a roster, after one was given."""
    _link(book, *match_to_latest_roster(book))


def match_to_latest_roster(book: Gradebook) -> tuple[dict[str, Match], dict[Person, str]]:
    """A match for each key that work came under, and the key of each person whom those name."""
    listed = ClassList(book).on_roster
    if not listed:
        return {}, {}
    known = origins(book)
    keys = {Person(known[each.key].name, known[each.key].ids): each.key for each in listed}
    platform = platform_named(known[listed[0].key].platform)
    return match_students(book, Matcher(platform, keys)), keys


def match_students(book: Gradebook, matcher: Matcher) -> dict[str, Match]:
    """For each key that work came under."""
    known = origins(book)
    keys = book.rows("SELECT student FROM students WHERE listed IS NULL")
    return {key: matcher.match(key, known[key]) for (key,) in keys}


def _link(book: Gradebook, matches: dict[str, Match], keys: dict[Person, str]) -> None:
    for student, match in matches.items():
        if match.people:  # Whoever is not on this roster stays who they were on an earlier one.
            person = match.person and keys[match.person]
            book.rows("UPDATE students SET person=? WHERE student=?", person, student)
    count_change(book)


def _known_already(book: Gradebook, roster: Roster) -> dict[Person, str]:
    matcher = Matcher(platform_named(roster.platform), roster.people)
    known = origins(book)
    keys: dict[Person, str] = {}
    for (key,) in book.rows("SELECT student FROM students WHERE listed IS NOT NULL ORDER BY listed=0"):
        if person := matcher.match(key, _lasting(known[key])).person:
            keys.setdefault(person, key)
    return keys


def _lasting(origin: Origin) -> Origin:
    """What will still be true of somebody on the next homework's roster."""
    if platform_named(origin.platform).ids_last_all_term:
        return origin
    ids = {kind: value for kind, value in origin.ids.items() if kind != "id"}
    return Origin(platform=PLAIN.name, name=origin.name, ids=ids)


def _possible_keys(person: Person) -> Iterator[str]:
    """Each has brackets, so that no file has such a name by chance."""
    if person.name and person.ids:
        yield person.label
    yield f"{person.label} (roster)"
    for number in count(2):
        yield f"{person.label} (roster {number})"
