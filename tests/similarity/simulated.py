"""Classes of the benchmark's model-written answers, taken into a real gradebook without being run."""

import json
from dataclasses import dataclass
from pathlib import Path

from autograder.batch.admission import Told, admit
from autograder.files import write_files
from autograder.gradebook import open_gradebook
from autograder.similarity import find_similar
from benchmarks.copying.classes import Sheet
from tests.support import default_course, rows

SLUG = "stress-variance"


def take_in(course, inbox, files, out):
    write_files(inbox, files)
    with open_gradebook(out, course, create=True) as book:
        admit(book, [inbox], Told())


def flagged(out, course, against=()):
    """The rows of `similarity.csv`, by pair."""
    find_similar(out, course, against)
    return {(row["student"], row["other"]): row for row in rows(out / "similarity.csv")}


@dataclass
class Classroom:
    root: Path
    sheet: Sheet

    @property
    def out(self):
        return self.root / "out"

    def honest(self, count=8):
        return {f"s{number}": answers for number, answers in enumerate(self.sheet.writers[:count])}

    def ipynb(self, answers):
        return json.dumps(self.sheet.filled(answers)).encode()

    def hand_in(self, students, out="out"):
        files = {f"{student}/hw.ipynb": self.ipynb(answers) for student, answers in students.items()}
        self.take_in(files, out)

    def take_in(self, files, out="out"):
        take_in(default_course(), self.root / f"for-{out}", files, self.root / out)

    def flagged(self, against=()):
        return flagged(self.out, default_course(), against)

    def page(self):
        return (self.out / "similarity.html").read_text(encoding="utf-8")
