"""Who on a roster each student is: by id where there is one, else by full name. Of two, neither is chosen."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from autograder.platforms.interface import Platform
from autograder.platforms.roster import Person
from autograder.platforms.tables import letters
from autograder.records import Origin

SCHOOL_IDS = ("username", "number", "email")
"""Ids that mean the same on every platform."""
Search = tuple[str, str]


@dataclass(frozen=True)
class Match:
    people: tuple[Person, ...] = ()
    """Nobody, the one who is meant, several who could be, or the members of a team."""
    is_team: bool = False
    by_platform_id: bool = False
    """Whether the search was by the platform's own id, so that finding nobody leaves no doubt."""

    @property
    def person(self) -> Person | None:
        return self.people[0] if len(self.people) == 1 and not self.is_team else None

    @property
    def trouble(self) -> str | None:
        if self.person or self.is_team:
            return None
        if self.people:
            return f"could be {' or '.join(person.label for person in self.people)}"
        return "matches nobody on the roster"


class Matcher:
    def __init__(self, platform: Platform, people: Iterable[Person]) -> None:
        self._platform = platform
        self._index: dict[Search, list[Person]] = defaultdict(list)
        for person in people:
            for search in _found_by(person):
                self._index[search].append(person)
        self._kinds = {kind for kind, _ in self._index}

    def match(self, student: str, origin: Origin) -> Match:
        """`student` is their key, which is all that a plain folder says of them."""
        if origin.platform == self._platform.name and self._platform.download_ids_are_the_rosters:
            return self._by_platform_id(origin)
        for search in self._searches(student, origin):
            if search in self._index:
                return Match(tuple(self._index[search]))
        return Match(by_platform_id=origin.platform == self._platform.name and bool(origin.identity.ids))

    def _by_platform_id(self, origin: Origin) -> Match:
        if members := self._index.get(("team", letters(origin.name or ""))):
            return _team(members, origin.name or "")
        with_id = self._index.get(("id", exact_id(origin.ids.get("id", ""))), [])
        people = [person for person in with_id if self._platform.is_same_person(origin, person)]
        return Match(tuple(people), by_platform_id=people == with_id)

    def _searches(self, student: str, origin: Origin) -> list[Search]:
        """Surest first."""
        kinds = (*SCHOOL_IDS, "id") if origin.platform == self._platform.name else SCHOOL_IDS
        own = {kind: value for kind, value in origin.ids.items() if kind in kinds}
        # Where both sides have the same kind of id, a namesake with another is somebody else.
        alike = [(kind, exact_id(value)) for kind, value in own.items() if kind in self._kinds]
        if alike:
            return alike
        values = list(own.values()) if origin.platform else [student]
        searches = [("any", exact_id(value)) for value in values]
        searches += [("any", _before_at(value)) for value in values]
        return [*searches, ("name", letters(origin.name or student))]


def _team(members: list[Person], name: str) -> Match:
    """A file's name loses some punctuation, so that is looked at only where teams differ by nothing else."""
    if len({person.team for person in members}) == 1:
        return Match(tuple(members), is_team=True)
    exact = [person for person in members if str(person.team).replace("_", " ") == name]
    if len({person.team for person in exact}) == 1:
        return Match(tuple(exact), is_team=True)
    return Match(tuple(members))


def name_forms(*names: str | None) -> set[str]:
    """Each name in plain letters, whichever of its words comes first."""
    forms = set()
    for name in filter(None, names):
        words = name.replace(",", " ").split()
        for turn in range(len(words)):
            forms.add(letters("".join(words[turn:] + words[:turn])))
    return forms - {""}


def exact_id(value: str) -> str:
    return value.lstrip("0") if value.isdigit() else value.casefold()  # Spreadsheets drop the zeros.


def _before_at(value: str) -> str:
    return exact_id(value.partition("@")[0])


def _found_by(person: Person) -> set[Search]:
    searches = {("name", form) for form in name_forms(person.name)}
    searches.add(("team", letters(person.team or "")))
    for kind, value in person.ids.items():
        searches |= {(kind, exact_id(value)), ("any", exact_id(value)), ("any", _before_at(value))}
    return {(kind, value) for kind, value in searches if value}
