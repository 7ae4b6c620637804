"""Time writing the pages and tables of a simulated class: python -m benchmarks.publishing [STUDENTS]"""

import sys
import tempfile
import time
from pathlib import Path

from autograder.gradebook import Gradebook, open_gradebook
from autograder.report import publish
from tests.gradebook.classroom import NEW_YORK, check, hand_in, make_course, make_result, mark

SLUGS = tuple(f"exercise-{number}" for number in range(7))


def fill(book: Gradebook, students: int) -> None:
    """Seven results for each student, with 20 checks in each, of which one names a mistake."""
    right = [check(points=0.4, name=f"check_{number}") for number in range(19)]
    book.rows("PRAGMA synchronous = OFF")
    for slug in SLUGS:
        for number in range(students):
            mistake = check(
                "wrong", 0.4, problem=f"Mistake {number % 5}.", hint="Try again.", recognised=True
            )
            hand_in(book, f"student-{number}", make_result(slug, (*right, mistake)), time="2027-03-12 12:00")


def timed(label: str, book: Gradebook) -> None:
    start = time.process_time()
    publish(book)
    print(f"{label}: {time.process_time() - start:.1f} CPU seconds")


def main(students: int = 1000) -> None:
    with tempfile.TemporaryDirectory() as folder:
        course = make_course(Path(folder), NEW_YORK, slugs=SLUGS)
        with open_gradebook(Path(folder, "out"), course, create=True) as book:
            fill(book, students)
            timed(f"{students} students, every page", book)
            mark(book, "student-0", [0], slug=SLUGS[0])
            timed("After one mark", book)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
