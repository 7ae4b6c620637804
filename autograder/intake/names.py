"""What each person is called in the gradebook."""

import re
import unicodedata
from collections.abc import Mapping
from itertools import chain, count
from pathlib import PurePath

from autograder.intake.entries import readable_name
from autograder.intake.platforms import Upload


def name_students(uploads: list[Upload], known: Mapping[str, str]) -> dict[str, str]:
    """People keep the names that they are `known` by. Namesakes among the rest get one each, in any case."""
    wanted = {upload.person: upload.student for upload in uploads}
    names = {person: known[person] for person in wanted if person in known}
    taken = {name.casefold() for name in names.values()}
    spellings = {name.casefold(): name for name in known.values()}
    for person in sorted(wanted.keys() - names):
        name = re.sub(r"[/\\\x00-\x1f]|^\.*$", "_", unicodedata.normalize("NFC", wanted[person]))
        place = PurePath(readable_name(person)).parent.name or person.partition(":")[0].strip("/")
        choices = chain([name, f"{name} ({place})"], (f"{name} ({place} {number})" for number in count(2)))
        name = next(choice for choice in choices if choice.casefold() not in taken)
        names[person] = spellings.get(name.casefold(), name)
        taken.add(name.casefold())
    return names
