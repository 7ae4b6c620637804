"""Measure `dimred similar` on simulated classes: python -m benchmarks.copying [held-out|tuning|large]"""

import csv
import resource
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from autograder.course import Course
from autograder.similarity import find_similar
from benchmarks.copying.classes import (
    HELD_OUT,
    TUNING,
    Material,
    Pair,
    Sheet,
    SimulatedClass,
    hand_in,
    planted_class,
    recombined_class,
    take_in,
)
from tests.support import DIMRED, default_course

SMALL_CLASS = 3
LARGE_CLASS = 1000


@dataclass(frozen=True)
class Trial:
    sheet: Sheet
    plant: str
    simulated: SimulatedClass
    flagged: set[Pair]


def run_trials(course: Course, material: Material, size: int | None) -> list[Trial]:
    """A class for each way of copying each writer."""
    trials = []
    for slug in material.slugs:
        sheet = Sheet(course, slug)
        for plant in material.plants:
            if size and plant.copiers >= size:
                continue
            for turn in range(len(sheet.writers)):
                simulated = planted_class(sheet, plant, turn, size)
                trials.append(Trial(sheet, plant.name, simulated, _flagged(course, sheet, simulated)))
    return trials


def _flagged(course: Course, sheet: Sheet, simulated: SimulatedClass) -> set[Pair]:
    with tempfile.TemporaryDirectory() as folder:
        hand_in(sheet, simulated, Path(folder, "inbox"))
        take_in(course, Path(folder, "inbox"), Path(folder, "out"))
        pairs = find_similar(Path(folder, "out"), course).pairs
    return {frozenset((pair.student.key, pair.other.key)) for pair in pairs}


def report(trials: list[Trial]) -> None:
    from benchmarks.copying.peer import best_flags, case_of  # It needs the `benchmark` extra.

    plants, found, copies, honest = [], [], [], []
    wrong = 0
    for trial in trials:
        for pair in trial.simulated.copies:
            plants.append(trial.plant)
            found.append(pair in trial.flagged)
            copies.append(case_of(trial.sheet, trial.simulated, pair))
        honest_pairs = trial.simulated.honest_pairs
        honest += [case_of(trial.sheet, trial.simulated, pair) for pair in honest_pairs]
        wrong += len(honest_pairs & trial.flagged)
    columns = {
        "Ours": (found, wrong),
        "copydetect, as few false": best_flags(copies, honest, wrong),
        "copydetect, 1% false": best_flags(copies, honest, len(honest) // 100),
    }
    print(f"| Copied | Copies | {' | '.join(columns)} |")
    for name in [*dict.fromkeys(plants), "All copies"]:
        rows = [row for row, plant in enumerate(plants) if name in (plant, "All copies")]
        shares = [f"{sum(hits[row] for row in rows) / len(rows):.1%}" for hits, _ in columns.values()]
        print(f"| {name} | {len(rows)} | {' | '.join(shares)} |")
    shares = [f"{count / len(honest):.2%}" for _, count in columns.values()]
    print(f"| Honest pairs flagged | {len(honest)} | {' | '.join(shares)} |")


def time_a_large_class(course: Course, slugs: tuple[str, ...]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        copies = set()
        for slug in slugs:
            sheet = Sheet(course, slug)
            simulated = recombined_class(sheet, LARGE_CLASS)
            hand_in(sheet, simulated, Path(folder, "inbox"))
            copies |= {(slug, pair) for pair in simulated.copies}
        out = Path(folder, "out")
        take_in(course, Path(folder, "inbox"), out)
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        start = time.perf_counter()
        subprocess.run([DIMRED, "similar", out, "--course", course.root], check=True, capture_output=True)
        seconds = time.perf_counter() - start
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        with (out / "similarity.csv").open(encoding="utf-8", newline="") as file:
            flagged = {
                (row["exercise"], frozenset((row["student"], row["other"]))) for row in csv.DictReader(file)
            }
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    honest = len(slugs) * LARGE_CLASS * (LARGE_CLASS + 1) // 2 - len(copies)
    print(
        f"{LARGE_CLASS} students x {len(slugs)}: {seconds:.1f} s, {cpu:.1f} s of CPU, "
        f"{after.ru_maxrss // 1024} MB; found {len(flagged & copies)} of {len(copies)} copies, "
        f"and flagged {len(flagged - copies)} of {honest} other pairs"
    )


def main(part: str = "held-out") -> None:
    course = default_course()
    if part == "large":
        time_a_large_class(course, HELD_OUT.slugs[:1])
        time_a_large_class(course, HELD_OUT.slugs + TUNING.slugs)
        return
    material = {"held-out": HELD_OUT, "tuning": TUNING}[part]
    for title, size in (("Whole classes", None), (f"Classes of {SMALL_CLASS}", SMALL_CLASS)):
        print(f"\n{title}")
        report(run_trials(course, material, size))


if __name__ == "__main__":
    main(*sys.argv[1:])
