"""What each person is called in the gradebook."""

import re
import unicodedata
from collections.abc import Mapping
from itertools import chain, count
from pathlib import PurePath

from autograder.errors import UserError
from autograder.intake.entries import readable_name
from autograder.intake.platforms import Upload


def name_students(
    uploads: list[Upload], known: Mapping[str, str], resubmitted: bool = False
) -> dict[str, str]:
    """People keep the names that they are `known` by. Namesakes among the rest get one each, in any case.

    A known name passes to a newcomer if its owner is not among these, or if the work is `resubmitted`.
    """
    wanted = {upload.person: upload.student for upload in uploads}
    names = {person: known[person] for person in wanted if person in known}
    taken = {name.casefold() for name in names.values() if not resubmitted}
    # `sam` from the folder `a` also answers to `sam (a)`.
    keys = {f"{name} ({_place(person)})".casefold(): name for person, name in known.items()}
    keys |= {name.casefold(): name for name in known.values()}
    shared = {name.rpartition(" (")[0].casefold() for name in known.values()} & keys.keys()
    for person in sorted(wanted.keys() - names):
        name = re.sub(r"[/\\\x00-\x1f]|^\.*$", "_", unicodedata.normalize("NFC", wanted[person]))
        placed = f"{name} ({_place(person)})"
        first = placed if placed.casefold() in keys else name
        if first.casefold() in shared and first.casefold() not in taken:
            options = sorted(key for key in keys if key.rpartition(" (")[0] == name.casefold())
            raise UserError(
                f"There are several students called {name}: rename this one {' or '.join(options)}."
            )
        choices = chain([first, name, placed], (f"{name} ({_place(person)} {number})" for number in count(2)))
        spelled = (keys.get(choice.casefold(), choice) for choice in choices)
        names[person] = next(choice for choice in spelled if choice.casefold() not in taken)
        taken.add(names[person].casefold())
    return names


def _place(person: str) -> str:
    return PurePath(readable_name(person)).parent.name or person.partition(":")[0].strip("/")
