"""How long the real command takes on a large class."""

import json
import resource
import tempfile
import time
from pathlib import Path

from autograder.batch.admission import Told, admit
from autograder.course import Course
from autograder.files import write_file
from autograder.gradebook import open_gradebook
from benchmarks.copying.classes import Sheet, recombined_class
from tests.support import rows, run

STUDENTS = 1000


def time_a_large_class(course: Course, slugs: tuple[str, ...]) -> None:
    """The notebooks are taken in as `dimred grade` does it, but none is run."""
    with tempfile.TemporaryDirectory() as folder:
        inbox = Path(folder, "inbox")
        out = Path(folder, "out")
        for slug in slugs:
            sheet = Sheet(course, slug)
            for student, answers in recombined_class(sheet, STUDENTS).items():
                write_file(inbox / student / f"{slug}.ipynb", json.dumps(sheet.filled(answers)).encode())
        with open_gradebook(out, course, create=True) as book:
            book.rows("PRAGMA synchronous = OFF")
            admit(book, [inbox], Told())
        cpu_before = _cpu_of_commands()
        start = time.perf_counter()
        run("similar", out, "--course", course.root)
        seconds = time.perf_counter() - start
        cpu = _cpu_of_commands() - cpu_before
        flagged = len(rows(out / "similarity.csv"))
    print(f"{STUDENTS} students x {len(slugs)}: {seconds:.1f} s, {cpu:.1f} s of CPU, {flagged} pairs flagged")


def _cpu_of_commands() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
