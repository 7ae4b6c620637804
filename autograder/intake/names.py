"""What each person is called in the gradebook."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from itertools import chain, count
from pathlib import PurePath

from autograder.errors import UserError
from autograder.intake.entries import readable_name
from autograder.intake.platforms import Upload

KEYED_BY_ID = ("canvas", "moodle", "brightspace", "gradescope")
"""Their students' names hold an id, so a plain file with that very name is the same person's."""


def name_students(
    uploads: list[Upload], known: Mapping[str, str], resubmitted: bool = False
) -> dict[str, str]:
    """People keep the names that they are `known` by. Namesakes among the rest get one each, in any case.

    A known name passes to a newcomer if its owner is not among these, or if the work is `resubmitted`.
    """
    wanted = {upload.person: upload.student for upload in uploads}
    names = {person: known[person] for person in wanted if person in known}
    holders = {name.casefold(): person for person, name in names.items() if not resubmitted}
    spellings, namesakes = {name.casefold(): name for name in known.values()}, _namesakes(known)
    for person in sorted(wanted.keys() - names, key=lambda person: (person.startswith(KEYED_BY_ID), person)):
        name = re.sub(r"[/\\\x00-\x1f]|^\.*$", "_", unicodedata.normalize("NFC", wanted[person]))
        name = _which_namesake(name, person, namesakes, holders) or name
        holder = holders.get(name.casefold())
        if holder and holder.startswith(KEYED_BY_ID) == person.startswith(KEYED_BY_ID):
            place = _place(person, [holder])
            choices = chain([f"{name} ({place})"], (f"{name} ({place} {number})" for number in count(2)))
            name = next(choice for choice in choices if choice.casefold() not in holders)
        names[person] = spellings.setdefault(name.casefold(), name)
        holders[name.casefold()] = person
    return names


def _namesakes(known: Mapping[str, str]) -> dict[str, dict[str, str]]:
    """For each name that several share: their keys, by the folder that tells them apart."""
    groups: dict[str, dict[str, str]] = defaultdict(dict)
    for person, key in known.items():
        bare = key if key in person else re.sub(r" \([^(]*\)$", "", key)
        groups[bare.casefold()].setdefault(key, person)
    places = {
        bare: {_place(person, set(group.values()) - {person}): key for key, person in group.items()}
        for bare, group in groups.items()
        if len(group) > 1
    }
    return {bare: keys for bare, keys in places.items() if len(keys) > 1}


def _which_namesake(
    name: str, person: str, namesakes: Mapping[str, Mapping[str, str]], present: Collection[str]
) -> str | None:
    """Told by the folder that the work lies in, or by a name such as `sam (a)`. Never guessed."""
    if placed := re.fullmatch(r"(.+) \((.+)\)", name):
        return namesakes.get(placed[1].casefold(), {}).get(placed[2])
    keys = namesakes.get(name.casefold(), {})
    meant = [key for place, key in keys.items() if place in _folders(person)]
    if len(meant) != 1 and any(key.casefold() not in present for key in keys.values()):
        options = " or ".join(f"{name} ({place})" for place in sorted(keys))
        raise UserError(f"There are several students called {name}: rename this one {options}.")
    return meant[0] if len(meant) == 1 else None


def _folders(person: str) -> list[str]:
    """Nearest first. For a platform's student, the platform."""
    return [each.name for each in PurePath(readable_name(person)).parents if each.name] or [
        person.partition(":")[0].strip("/")
    ]


def _place(person: str, namesakes: Iterable[str]) -> str:
    theirs = {folder for other in namesakes for folder in _folders(other)}
    return min(_folders(person), key=theirs.__contains__)
