"""What a check can ask for beside the answers, as the grader provides it."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from autograder import wire
from autograder.course.kit import Kit
from autograder.files import write_files


@contextlib.contextmanager
def provided_by(kit: Kit) -> Iterator[dict[str, Any]]:
    """`facts`, `given` and `handout`. They are made afresh, since a check could change them."""
    with TemporaryDirectory() as folder:
        write_files(Path(folder), kit.handout)
        facts = _facts(kit)
        yield {"facts": facts, "given": _given(facts), "handout": Path(folder)}


def given_for_students(kit: Kit) -> bytes | None:
    given = _given(_facts(kit))
    return None if given is None else wire.encode(given)


def _facts(kit: Kit) -> Any:
    return wire.decode(kit.facts) if kit.facts else None


def _given(facts: Any) -> Any:
    return facts.get("given") if isinstance(facts, dict) else None
