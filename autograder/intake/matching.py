"""Whose work each submission is, among the people on a roster."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from autograder.intake.roster import ID_FIELDS, Person, Roster, plain
from autograder.records import Origin


@dataclass(frozen=True)
class Joined:
    matched: dict[str, tuple[Person, ...]]
    """One person for each student; several for a Moodle team."""
    missing: tuple[Person, ...]
    unmatched: dict[str, str]
    doubt: str
    """Why somebody in `missing` may have handed in work after all; empty if nobody can have."""


def join(roster: Roster, students: Mapping[str, Origin]) -> Joined:
    """Match by id where there is one, else by full name. Where two could be meant, neither is."""
    index: dict[tuple[str, str], list[Person]] = defaultdict(list)
    for person in roster.people:
        for key in _keys(person):
            index[key].append(person)
    found, unmatched, doubt = {}, {}, ""
    for student, origin in students.items():
        tried = _searches(student, origin, roster)
        kind, people = next(((key[0], index[key]) for key in tried if index[key]), ("", []))
        found[student] = tuple(people)
        if len(people) > 1 and kind != "group":
            unmatched[student] = f"could be {' or '.join(person.label for person in people)}"
        elif not people:
            unmatched[student] = "matches nobody on the roster"
            doubt = doubt if tried[-1][0] == "id" else f"{student} matches nobody, and may be theirs"
        elif (
            origin.platform == "canvas" and origin.name and people[0] not in index["name", plain(origin.name)]
        ):
            doubt = f"{student} may be a group, and Canvas names only one of its members"
    claims = Counter(person for student in found.keys() - unmatched for person in found[student])
    for student, claimed in found.items():
        if student not in unmatched and (shared := [person for person in claimed if claims[person] > 1]):
            unmatched[student] = f"is one of {claims[shared[0]]} students who match {shared[0].label}"
    accounted = {person for claimed in found.values() for person in claimed}
    matched = {student: claimed for student, claimed in found.items() if student not in unmatched}
    return Joined(matched, tuple(p for p in roster.people if p not in accounted), unmatched, doubt)


def name_forms(*names: str) -> set[str]:
    """Each name in plain letters, whichever of its words comes first."""
    split = (name.replace(",", " ").split() for name in names)
    turns = (words[turn:] + words[:turn] for words in split for turn in range(len(words)))
    return {plain("".join(words)) for words in turns} - {""}


def _keys(person: Person) -> set[tuple[str, str]]:
    keys = {("name", form) for form in name_forms(person.name)}
    keys |= {(field, _exact(value)) for field, value in person.ids.items()}
    keys |= {("any", form(value)) for value in person.ids.values() for form in (_exact, _local)}
    return {key for key in (*keys, ("group", plain(person.group))) if key[1]}


def _exact(value: str) -> str:
    return value.lstrip("0") if value.isdigit() else value.casefold()  # Spreadsheets drop the zeros.


def _local(value: str) -> str:
    return _exact(value.partition("@")[0])


def _searches(student: str, origin: Origin, roster: Roster) -> list[tuple[str, str]]:
    """What to look up, surest first."""
    name = plain(origin.name or student)
    if origin.platform == roster.platform and origin.platform in ("canvas", "moodle"):
        # A Moodle team's number is its group's, and may also be some participant's.
        team = [("group", name)] if origin.platform == "moodle" else []
        return [*team, ("id", origin.ids.get("id", ""))]
    own = {field: value for field, value in origin.ids.items() if field in ID_FIELDS and field != "id"}
    # Where both sides have the same kind of id, a namesake with another is somebody else.
    if alike := [(field, _exact(value)) for field, value in own.items() if field in roster.columns]:
        return alike
    values = [origin.name or student] if origin.platform == "folder" else own.values()
    return [*(("any", form(value)) for form in (_exact, _local) for value in values), ("name", name)]
