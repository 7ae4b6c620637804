"""The corpus: model-written answers, right and wrong, each with the marks that it should get.

A file `<slug>.py` here, with underscores for hyphens, holds a list `ENTRIES`. Files under `blind/` were
written from the handouts alone, without sight of the checks or the solutions.
"""

import runpy
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from textwrap import dedent

from tests.support import solution


@dataclass(frozen=True)
class Entry:
    name: str
    answers: dict = field(default_factory=dict)
    """Code that replaces the solution's, by question."""
    edits: dict = field(default_factory=dict)
    """Text to replace in what is left."""
    loses: tuple = ()
    """The questions on which it loses points. A right entry has none."""
    hint: str = ""
    """Words from the message that names its mistake. Empty where only a general message is due."""
    score: float | None = None
    """Where the size of the loss matters too."""
    exhaustive: bool = False
    """Too slow for CI, as it needs fits of its own."""

    def notebook(self, slug):
        answers = {question: dedent(code).strip() for question, code in self.answers.items()}
        return solution(slug, answers=answers, edits=self.edits)


@cache
def entries(slug):
    paths = sorted(Path(__file__).parent.glob(f"**/{slug.replace('-', '_')}.py"))
    found = [entry for path in paths for entry in runpy.run_path(str(path))["ENTRIES"]]
    assert len({entry.name for entry in found}) == len(found), f"{slug}: two entries share a name"
    return found
