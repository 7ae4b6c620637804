"""`dimred grade` beside stock otter and nbgrader, on the same simulated classes and the same cores.

Run it from the project's root, on an idle machine: python -m benchmarks.peers
"""

import argparse
import json
import os
import re
import shutil
import statistics
import subprocess
import time
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

import loky
import psutil

from autograder.course import init_course
from autograder.files import cache_folder, write_file
from autograder.gradebook import open_gradebook
from autograder.gradebook.results import all_results
from autograder.records import Result
from autograder.release import release
from autograder.release.handouts import Released
from benchmarks.stock import BIN, Notebook, nbgrader_seconds, otter_seconds, timed

LIGHT = ("stress-variance", "scree-counts", "gamma-sweep", "autoencoder-design")
HEAVY = ("lda-vs-pca", "tsne-perplexity", "umap-params")
CORES = loky.cpu_count()


def student_notebook(exercise: Released, number: int, own_fits: bool) -> Notebook:
    """The solution in a student's own text and, if asked, with seeds and settings that nobody shares."""
    notebook = json.loads(exercise.solution)
    for cell in notebook["cells"]:
        source = "".join(cell["source"])
        if cell["cell_type"] == "code" and "SOLUTION" in source:
            source = re.sub(r" *# (BEGIN |END )?SOLUTION.*", "", source) + f"\n# worked by student {number}"
            if own_fits:
                source = re.sub(r"random_state=\w+", f"random_state={1000 + number}", source)
                source = re.sub(r"\bSVC\(", f"SVC(cache_size={1000 + number}, ", source)
        cell["source"] = source
    return notebook


class Bench:
    def __init__(self, folder: Path, students: int) -> None:
        self.folder, self.students = folder, students
        self.course = init_course(folder / "course")
        self.exercises = release((*LIGHT, *HEAVY), self.course).exercises

    def write_class(self, name: str, slugs: Iterable[str], students: int, own_every: int = 10) -> str:
        for slug in slugs:
            for number in range(students):
                notebook = student_notebook(
                    self.exercises[slug], number, own_fits=(number + 1) % own_every == 0
                )
                write_file(
                    self.folder / name / f"student-{number}/{slug}.ipynb", json.dumps(notebook).encode()
                )
        return name

    def ours(self, name: str, keep_fits: bool = False) -> tuple[float, float]:
        """Wall time of the whole command, and the coordinator's peak memory in MB."""
        if not keep_fits:
            shutil.rmtree(cache_folder() / "fits", ignore_errors=True)
        command = [BIN / "dimred", "grade", name, "--out", f"{name}-out", "--course", "course"]
        began, peak = time.perf_counter(), 0
        with psutil.Popen(
            command, cwd=self.folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        ) as run:
            while run.poll() is None:
                peak = max(peak, run.memory_info().rss)
                time.sleep(0.01 if time.perf_counter() - began < 5 else 0.2)
        assert run.returncode == 0
        return time.perf_counter() - began, peak / 2**20

    def results(self, name: str) -> list[Result]:
        with open_gradebook(self.folder / f"{name}-out", self.course) as book:
            results = all_results(book)
        assert all(result.score == self.course.exercises[result.exercise].auto_points for result in results)
        return results

    def repeated(self, name: str) -> str:
        usage = [result.usage for result in self.results(name)]
        asked, remembered = sum(u.fits_asked for u in usage), sum(u.fits_remembered for u in usage)
        return f"{remembered / asked:.0%} of {asked}" if asked else "no fits"

    def peers(self, slug: str, cores: int, each: int) -> dict[str, tuple[float, float]]:
        """For each peer: seconds paid once per batch, and seconds per notebook with all lanes busy."""
        exercise, folder = self.exercises[slug], self.folder / f"peers-{slug}-{cores}"
        lanes = [
            [student_notebook(exercise, lane * each + n, own_fits=True) for n in range(each)]
            for lane in range(cores)
        ]
        batch, start = nbgrader_seconds(exercise, lanes, folder / "nbgrader")
        otter = otter_seconds(exercise, [lane[:1] for lane in lanes], folder / "otter")
        return {"otter": (0, otter / cores), "nbgrader": (start, (batch - start) / (cores * each))}


def show(*cells: object) -> None:
    print(
        "|",
        " | ".join(
            f"{cell:.3g}"
            if isinstance(cell, float) and cell < 100
            else f"{cell:,.0f}"
            if isinstance(cell, float)
            else str(cell)
            for cell in cells
        ),
        "|",
        flush=True,
    )


def compare(bench: Bench) -> None:
    light, students = LIGHT[0], bench.students
    bench.peers(light, 1, 1)  # Warms their caches.
    shutil.rmtree(bench.folder / f"peers-{light}-1")
    rates = {slug: bench.peers(slug, CORES, 3 if slug in LIGHT else 1) for slug in (*LIGHT, *HEAVY)}

    def row(title: str, ours: float, slugs: Iterable[str], count: int, repeated: str) -> None:
        otter, nbgrader = (
            sum(rates[slug][peer][0] + count * rates[slug][peer][1] for slug in slugs)
            for peer in ("otter", "nbgrader")
        )
        show(title, ours, otter, nbgrader, f"{min(otter, nbgrader) / ours:.1f}x", repeated)

    show("Workload", "Ours, s", "otter, s", "nbgrader, s", "Against the faster", "Repeated fits")
    first, memory = bench.ours(bench.write_class("all", (*LIGHT, *HEAVY), students))
    row(f"{students} students x 7 exercises", first, (*LIGHT, *HEAVY), students, bench.repeated("all"))
    results = bench.results("all")
    again = statistics.median(bench.ours("all", keep_fits=True)[0] for _ in range(3))
    show("The same, nothing changed", again, "", "", f"{first / again:.0f}x our first run", "")
    with (bench.course.folder("tsne-perplexity") / "hidden.py").open("a") as checks:
        checks.write("# Edited.\n")
    row("One t-SNE check edited", bench.ours("all", keep_fits=True)[0], ["tsne-perplexity"], students, "100%")
    row(
        "The four light exercises",
        bench.ours(bench.write_class("light", LIGHT, students))[0],
        LIGHT,
        students,
        "no fits",
    )
    unlike = bench.ours(bench.write_class("unlike", HEAVY, CORES, own_every=1))[0]
    row(f"Heavy, no two fits alike ({CORES} students)", unlike, HEAVY, CORES, bench.repeated("unlike"))
    one = statistics.median(bench.ours(bench.write_class(f"one-{n}", [light], 1))[0] for n in range(3))
    otter, nbgrader = map(sum, bench.peers(light, 1, 1).values())
    show(
        "One light notebook",
        one,
        otter,
        nbgrader,
        f"{otter / one:.1f}x otter, {nbgrader / one:.1f}x nbgrader",
        "",
    )

    print(f"\nThe coordinator peaked at {memory:.0f} MB. Seconds per notebook on one core:")
    show("Exercise", "otter", "nbgrader", "Our cells, fits included", "Child's peak MB")
    for slug, rate in rates.items():
        usage = [result.usage for result in results if result.exercise == slug]
        cells = statistics.median(u.notebook_seconds for u in usage)
        show(
            slug,
            rate["otter"][1] * CORES,
            rate["nbgrader"][1] * CORES,
            cells,
            max(u.memory_mb for u in usage),
        )


def commands(bench: Bench) -> None:
    for words in (["--help"], ["release", *LIGHT, *HEAVY]):
        runs = [timed([[BIN / "dimred", *words]], cwd=bench.course.root) for _ in range(5)]
        show(f"dimred {words[0]}", statistics.median(runs))


def scale(bench: Bench) -> None:
    show("Students", "Seconds", "Coordinator's MB")
    for students in (bench.students, 10 * bench.students):
        show(students, *bench.ours(bench.write_class(f"scale-{students}", LIGHT[:1], students)))


if __name__ == "__main__":
    parts = {"commands": commands, "compare": compare, "scale": scale}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=100)
    parser.add_argument("--only", choices=parts)
    arguments = parser.parse_args()
    with TemporaryDirectory() as work:
        os.environ["DIMRED_CACHE"] = str(Path(work, "cache"))
        bench = Bench(Path(work), arguments.students)
        for name, part in parts.items():
            if arguments.only in (None, name):
                part(bench)
                print()
