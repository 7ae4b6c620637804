"""`dimred serve` on loopback: hand-in to result beside `otter run`, a deadline rush, and the size of a class.

Run it from the project's root, on an idle machine: python -m benchmarks.site
"""

import argparse
import json
import os
import random
import re
import statistics
import subprocess
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import requests

from autograder.course import Course, init_course
from autograder.files import write_file
from autograder.gradebook import open_gradebook
from autograder.gradebook.receipts import all_receipts
from autograder.gradebook.results import all_results
from autograder.release import release
from autograder.release.handouts import Released
from autograder.site import inviting
from benchmarks.peers import student_notebook
from benchmarks.review import simulated_answer
from benchmarks.stock import BIN, otter_seconds

LIGHT = "stress-variance"
HEAVY = "tsne-perplexity"
SAVED_FIGURE = {"output_type": "display_data", "metadata": {}, "data": {"image/png": "A" * 100_000}}


def notebook(exercise: Released, number: int) -> bytes:
    """The solution in a student's own words, with saved output, so that no result is known beforehand."""
    made = student_notebook(exercise, number, own_fits=False)
    [cell for cell in made["cells"] if cell["cell_type"] == "code"][-1]["outputs"] = [SAVED_FIGURE]
    model_answer = exercise.kit.exercise.written[0].model_answer
    for cell in made["cells"]:
        cell["source"] = cell["source"].replace(model_answer, simulated_answer(number)[0])
    return json.dumps(made).encode()


@dataclass(frozen=True)
class Server:
    process: psutil.Popen
    address: str
    folder: Path
    course: Course
    students: list[str]
    """Their keys."""
    marker: str

    def ask(self, key: str, path: str, method: str = "GET", **more: object) -> requests.Response:
        with requests.Session() as session:
            session.trust_env = False  # No proxy stands between us and loopback.
            session.headers["Authorization"] = f"Bearer {key}"
            reply = session.request(method, self.address + path, timeout=120, **more)
        reply.raise_for_status()
        return reply

    def hand_in(self, key: str, content: bytes) -> str:
        return self.ask(key, "/api/hand-ins", "POST", files={"file": ("work.ipynb", content)}).json()["id"]

    def wait_for(self, key: str, receipt: str, pause: float, growth: float) -> None:
        """With the pauses of the receipt page's script."""
        time.sleep(pause)
        while (progress := self.ask(key, f"/api/hand-ins/{receipt}").json())["state"] != "done":
            in_queue = min(0.1 * (progress["place"] or 0), 15)
            time.sleep(max(pause, in_queue))
            pause = min(growth * pause, 4)

    def seconds_to_result(self, key: str, content: bytes) -> float:
        began = time.perf_counter()
        self.wait_for(key, self.hand_in(key, content), pause=0.01, growth=1.05)
        return time.perf_counter() - began

    def cpu_seconds(self) -> float:
        """Of the server's own process, without its workers."""
        return sum(self.process.cpu_times()[:2])

    def check_nothing_is_lost(self, handed_in: int) -> None:
        with open_gradebook(self.folder, self.course) as book:
            receipts = all_receipts(book)
            results = all_results(book)
        assert len(receipts) == len(results) == handed_in
        assert all(book.file(str(receipt.kept_as)).is_file() for receipt in receipts)
        assert all(result.score == self.course.exercises[result.exercise].auto_points for result in results)


@contextmanager
def serving(course: Course, folder: Path, students: int) -> Iterator[Server]:
    rows = [f"Student {number},s{number}" for number in range(students)]
    write_file(folder / "roster.csv", "\n".join(["Name,Username", *rows]).encode())
    with open_gradebook(folder, course, create=True) as book:
        keys = [each.key for each in inviting.invite_students(book, folder / "roster.csv")]
        [marker] = inviting.invite_staff(book, "Marker")
    command = [BIN / "dimred", "serve", folder, "--port", "0", "--course", course.root]
    with psutil.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            [address] = re.findall(r"http://\S+", process.stdout.readline())
            yield Server(process, address, folder, course, keys, marker.key)
        finally:
            process.terminate()


def beside_otter(course: Course, folder: Path, exercise: Released, runs: int) -> None:
    """Each side's first run is not counted: it warms the caches, and for us it makes the fits."""
    ours = []
    otter = []
    with serving(course, folder / "out", runs + 1) as server:
        for number, key in enumerate(server.students):
            ours.append(server.seconds_to_result(key, notebook(exercise, number)))
            same = json.loads(notebook(exercise, number))
            otter.append(otter_seconds(exercise, [[same]], folder / f"otter-{number}"))
        server.check_nothing_is_lost(runs + 1)
    warm, peer = statistics.median(ours[1:]), statistics.median(otter[1:])
    print(f"{exercise.kit.exercise.slug}: {peer / warm:.1f}x")
    print(f"  Hand-in to result: {warm:.3f} s. otter run: {peer:.2f} s")
    print(f"  The first hand-in, on a cold worker: {ours[0]:.2f} s")


def mark_until(server: Server, question: str, stop: threading.Event) -> list[float]:
    """Seconds from sending each mark to having the next answer's page. A mark is given every half second."""
    times = []
    following = f"/staff/next/{LIGHT}/{question}"
    page = server.ask(server.marker, following)
    while not stop.wait(0.5):
        form = re.search(r'id="mark" data-version="(\d+)" data-about="(\w+)"', page.text)
        began = time.perf_counter()
        if form:
            path = page.url.removeprefix(server.address)
            server.ask(server.marker, path, "POST", json={"version": form[1], "about": form[2], "points": 1})
            page = server.ask(server.marker, following, params={"after": path.split("/")[3]})
            times.append(time.perf_counter() - began)
        else:  # The marker has caught up with the class.
            page = server.ask(server.marker, following)
    return times


def rush(course: Course, folder: Path, exercise: Released, students: int, seconds: float) -> None:
    """It meets a server that has just started. Each student asks after their result as their page would."""
    chance = random.Random(0)
    moments = [chance.uniform(0, seconds) for _ in range(students)]
    contents = [notebook(exercise, number) for number in range(students)]
    stop = threading.Event()
    with serving(course, folder, students) as server, ThreadPoolExecutor(students + 1) as threads:

        def student(key: str, content: bytes, moment: float) -> tuple[float, float]:
            time.sleep(max(0, start + moment - time.perf_counter()))
            receipt = server.hand_in(key, content)
            to_receipt = time.perf_counter() - start - moment
            server.wait_for(key, receipt, pause=0.2, growth=1.3)
            return to_receipt, time.perf_counter() - start - moment

        cpu_before = server.cpu_seconds()
        start = time.perf_counter() + 1
        marking = threads.submit(mark_until, server, exercise.kit.exercise.written[0].name, stop)
        try:
            receipts, results = zip(*threads.map(student, server.students, contents, moments))
        finally:
            stop.set()
        cpu = server.cpu_seconds() - cpu_before
        server.check_nothing_is_lost(students)
        print(
            f"{students} students in {seconds:g} s: none lost. The server itself used {cpu:.1f} CPU seconds"
        )
        for name, times in [("Receipt", receipts), ("Result", results), ("Marking", marking.result())]:
            print(f"  {name}: {spread(times)}")


def spread(times: Sequence[float]) -> str:
    median = statistics.median(times)
    high = sorted(times)[int(0.95 * len(times))]
    return f"median {median:.3f} s, 95th percentile {high:.3f} s, most {max(times):.3f} s, of {len(times)}"


def class_size(course: Course, folder: Path, exercise: Released, students: int, runs: int = 20) -> None:
    """Everybody has handed in once already. They all gave one notebook, so that the class fills quickly."""
    with serving(course, folder, students) as server:
        first = notebook(exercise, 0)
        receipts = [server.hand_in(key, first) for key in server.students]
        server.wait_for(server.students[-1], receipts[-1], pause=0.2, growth=1)
        cpu_before = server.cpu_seconds()
        times = []
        for number in range(1, runs + 1):
            times.append(
                server.seconds_to_result(server.students[number % students], notebook(exercise, number))
            )
        cpu = (server.cpu_seconds() - cpu_before) / runs
    print(
        f"In a class of {students}: {statistics.median(times):.3f} s, and {cpu:.3f} CPU seconds of the server"
    )


def main(arguments: argparse.Namespace, folder: Path) -> None:
    parts = arguments.only or ["light", "heavy", "rush", "size"]
    course = init_course(folder / "course")
    exercises = release([LIGHT, HEAVY] if "heavy" in parts else [LIGHT], course).exercises
    if "light" in parts:
        beside_otter(course, folder / "light", exercises[LIGHT], arguments.runs)
    if "heavy" in parts:
        beside_otter(course, folder / "heavy", exercises[HEAVY], arguments.runs)
    if "rush" in parts:
        rush(course, folder / "rush", exercises[LIGHT], arguments.students, arguments.seconds)
    if "size" in parts:
        for students in (10, 2 * arguments.students):
            class_size(course, folder / f"size-{students}", exercises[LIGHT], students)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=["light", "heavy", "rush", "size"])
    parser.add_argument("--runs", type=int, default=5, help="beside otter")
    parser.add_argument(
        "--students", type=int, default=500, help="in the rush; the large class is twice that"
    )
    parser.add_argument("--seconds", type=float, default=60, help="of the rush")
    with TemporaryDirectory() as work:
        os.environ.setdefault("DIMRED_CACHE", str(Path(work, "cache")))
        main(parser.parse_args(), Path(work))
