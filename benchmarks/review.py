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
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from autograder.gradebook import Gradebook, open_gradebook
from tests.gradebook.classroom import check, hand_in, make_course, make_result
from tests.support import DIMRED

SLUGS = tuple(f"exercise-{number}" for number in range(7))
ANSWER = "The stress $\\sum_{i<j} (d_{ij} - \\hat d_{ij})^2$ falls, because **more** distances are kept. " * 4


def fill(book: Gradebook, students: int) -> None:
    """Seven results for each student, with 20 checks and 100 kB of PNG in each."""
    png = io.BytesIO()
    Image.frombytes("L", (400, 250), random.Random(0).randbytes(100_000)).save(png, "png")
    checks = tuple(check(points=0.4, name=f"check_{number}") for number in range(20))
    book.rows("PRAGMA synchronous = OFF")
    for slug in SLUGS:
        result = make_result(slug, checks, ANSWER, figures={"flow": png.getvalue()})
        for number in range(students):
            hand_in(book, f"student-{number}", result)


def mark(address: str, answers: int) -> list[float]:
    """Milliseconds from giving a mark to the next answer having loaded, the save included."""
    times = []
    with sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(f"{address}next/{SLUGS[0]}/why")
        for _ in range(answers):
            start = time.perf_counter()
            with page.expect_navigation():
                page.keyboard.press("1")
                page.keyboard.press("Enter")
            times.append(1000 * (time.perf_counter() - start))
    return sorted(times)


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
                times = mark(address, min(100, students - 1))
            finally:
                server.kill()
    median, high = statistics.median(times), times[int(0.95 * len(times))]
    print(f"{students} students, next answer: median {median:.0f} ms, 95th percentile {high:.0f} ms")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
