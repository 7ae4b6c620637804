"""Measure `dimred similar` on simulated classes: python -m benchmarks.copying [held-out] [tuning] [speed]"""

import sys

from benchmarks.copying.accuracy import Bench, report
from benchmarks.copying.speed import time_a_large_class
from tests.support import default_course

EXERCISES = {
    "tuning": ("stress-variance", "lda-vs-pca", "pca-from-scratch", "kernel-pca"),
    # No setting was chosen on these. Whoever tunes to these moves them up, and writes new ones.
    "held-out": ("scree-counts", "robust-pca"),
}
SMALL_CLASS = 3


def measure_accuracy(part: str) -> None:
    benches = [Bench(default_course(), slug) for slug in EXERCISES[part]]
    for title, size in (("whole classes", None), (f"classes of {SMALL_CLASS}", SMALL_CLASS)):
        print(f"\n{part}, {title}")
        trials = []
        for bench in benches:
            trials += bench.trials(size)
        report(trials)


def measure_speed() -> None:
    every = EXERCISES["tuning"] + EXERCISES["held-out"]
    time_a_large_class(default_course(), every[:1])
    time_a_large_class(default_course(), every)


def main(parts: list[str]) -> None:
    for part in parts or ["held-out", "tuning", "speed"]:
        if part == "speed":
            measure_speed()
        else:
            measure_accuracy(part)


if __name__ == "__main__":
    main(sys.argv[1:])
