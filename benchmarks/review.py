"""Time `dimred review` in Chromium on a simulated class: python -m benchmarks.review [STUDENTS]"""

import io
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from autograder.gradebook import Gradebook, open_gradebook
from autograder.review.aliases import alias
from autograder.review.likeness import in_order_of_likeness
from tests.gradebook.classroom import check, hand_in, make_course, make_result
from tests.support import DIMRED

SLUGS = tuple(f"exercise-{number}" for number in range(7))
# Model-written ways to make each of a rubric's two points, to miss it, and to say neither.
FIRST_POINT = (
    "Variance is a single total of spread, while stress looks at the distance of each pair.",
    "Stress $\\sum_{i<j} (d_{ij} - \\hat d_{ij})^2$ compares pairs, and variance only adds up spread.",
    "The overall spread stays equal, but how it is shared among the pairs changes.",
    "Pairwise distances matter for stress; for variance only the distance from the mean does.",
)
FIRST_MISSED = (
    "Variance and stress measure the same thing on another scale.",
    "The variance is constant because the data were **standardised** first.",
    "Stress is the variance that the projection loses.",
)
SECOND_POINT = (
    "At the peaks two corners land on one spot.",
    "Every 60 degrees two of the points overlap, so their distance is lost.",
    "It is worst when two vertices cast the same shadow.",
)
SECOND_MISSED = (
    "The peaks come from rounding error.",
    "It peaks where the line is furthest from the first component.",
    "The curve repeats because sine and cosine are periodic.",
)
PADDING = (
    "I checked this against my plot.",
    "This surprised me at first.",
    "The triangle is equilateral.",
    "So the two criteria need not agree.",
    "We saw something like it in the lecture on MDS.",
    "The figure above shows both curves against the angle.",
)


def simulated_answer(student: int) -> tuple[str, tuple[bool, bool]]:
    """Its text, and which of the two points it makes."""
    chance = random.Random(student)
    makes_first = chance.random() < 0.5
    makes_second = chance.random() < 0.5
    sentences = [
        chance.choice(FIRST_POINT if makes_first else FIRST_MISSED),
        chance.choice(SECOND_POINT if makes_second else SECOND_MISSED),
        *chance.sample(PADDING, 2),
    ]
    chance.shuffle(sentences)
    sentences.append(f"My largest stress is {chance.uniform(0, 2):.3f}.")
    return " ".join(sentences), (makes_first, makes_second)


def fill(book: Gradebook, students: int) -> None:
    """Seven results for each student, with 20 checks and 100 kB of PNG in each."""
    png = io.BytesIO()
    Image.frombytes("L", (400, 250), random.Random(0).randbytes(100_000)).save(png, "png")
    checks = tuple(check(points=0.4, name=f"check_{number}") for number in range(20))
    book.rows("PRAGMA synchronous = OFF")
    for slug in SLUGS:
        for number in range(students):
            text, _ = simulated_answer(number)
            result = make_result(slug, checks, text, figures={"flow": png.getvalue()})
            hand_in(book, f"student-{number}", result)


def mark(address: str, answers: int) -> tuple[float, list[float]]:
    """Milliseconds to a question's first answer, and from giving each mark to the next having loaded."""
    times = []
    with sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        start = time.perf_counter()
        page.goto(f"{address}next/{SLUGS[0]}/why")
        first = 1000 * (time.perf_counter() - start)
        for _ in range(answers):
            start = time.perf_counter()
            with page.expect_navigation():
                page.keyboard.press("1")
                page.keyboard.press("Enter")
            times.append(1000 * (time.perf_counter() - start))
    return first, sorted(times)


def report_order(students: int) -> None:
    """How often the previous mark is the right one to repeat."""
    texts = {}
    marks = {}
    for number in range(students):
        texts[str(number)], marks[str(number)] = simulated_answer(number)
    start = time.process_time()
    by_likeness = in_order_of_likeness(texts)
    seconds = time.process_time() - start
    print(f"Ordering {students} answers: {seconds:.2f} CPU seconds")
    for name, order in [("by likeness", by_likeness), ("shuffled", sorted(texts, key=alias))]:
        share = statistics.mean(marks[one] == marks[other] for one, other in pairwise(order))
        print(f"  {name}, {share:.0%} deserve the same mark as the one before")


def main(students: int = 1000) -> None:
    with tempfile.TemporaryDirectory() as folder:
        course = make_course(Path(folder), slugs=SLUGS)
        with open_gradebook(Path(folder, "out"), course, create=True) as book:
            fill(book, students)
        command = [DIMRED, "review", str(book.folder), "--course", folder, "--no-browser"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                [address] = re.findall(r"http://\S+", server.stdout.readline())
                first, times = mark(address, min(100, students - 1))
            finally:
                server.kill()
    median, high = statistics.median(times), times[int(0.95 * len(times))]
    print(f"{students} students, next answer: median {median:.0f} ms, 95th percentile {high:.0f} ms")
    print(f"The first answer of a question, with reading and ordering them all: {first:.0f} ms")
    report_order(students)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
