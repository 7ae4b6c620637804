"""Shows that each threshold of a check on a random result lies between the right answers and the wrong ones.

    python benchmarks/calibration.py [EXERCISE...]

The thresholds and measures are read from the exercises' own hidden.py. The checks are then run on every
answer. It fails if a threshold is outside its gap, or if an answer gets the wrong verdict or hint.
"""

import contextlib
import io
import os
import runpy
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType, SimpleNamespace
from typing import Any

import calibration_chapter
import calibration_further
import calibration_variational
import matplotlib
from calibration_study import Answer, Study
from threadpoolctl import threadpool_limits

from autograder import expect

ROOT = Path(__file__).resolve().parents[1]
STUDIES = calibration_chapter.STUDIES | calibration_further.STUDIES | calibration_variational.STUDIES


def hidden_names(folder: Path) -> Any:
    """A hidden.py may import from its own exercise's public.py."""
    public = ModuleType("public")
    vars(public).update(runpy.run_path(str(folder / "public.py")))
    sys.modules["public"] = public
    try:
        return SimpleNamespace(**runpy.run_path(str(folder / "hidden.py")))
    finally:
        del sys.modules["public"]


def load(slug: str) -> tuple[Any, Any, Any]:
    """The solution's names once it has run, the checks' names, and the facts."""
    folder = ROOT / "source" / slug
    with TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        prepare = runpy.run_path(str(folder / "prepare.py"))["prepare"]
        facts = prepare(*[Path(scratch)][: prepare.__code__.co_argcount])
        solution = runpy.run_path(str(folder / "master.py"))
    return SimpleNamespace(**solution), hidden_names(folder), facts


def gaps(study: Study, hidden: Any) -> Iterator[str]:
    """Prints a row for each threshold, and yields the faults."""
    print("| Threshold | Worst right | Value | Best wrong | Which is |\n|---|---|---|---|---|")
    for threshold in study.thresholds:
        worst, best = (min, max) if threshold.right_is_above else (max, min)
        right = worst(map(threshold.measure, study.right))
        wrong, kind = best((threshold.measure(a), k) for k in threshold.stops for a in study.wrong[k][1])
        value = getattr(hidden, threshold.name)
        print(f"| `{threshold.name}` | {right:.3f} | {value:g} | {wrong:.3f} | {kind} |")
        if not (wrong < value < right if threshold.right_is_above else right < value < wrong):
            yield f"{threshold.name} is outside its gap"


def verdicts(study: Study) -> Iterator[str]:
    def problem(answer: Answer) -> str:
        try:
            study.judge(answer)
        except expect.Wrong as failure:
            return failure.problem
        return ""

    yield from (f"a right answer is refused: {found}" for found in map(problem, study.right) if found)
    for kind, (mistake, answers) in study.wrong.items():
        for found in map(problem, answers):
            if not found or (mistake and found != mistake.problem):
                yield f"'{kind}' gets: {found or 'full marks'}"


def main(slugs: list[str]) -> None:
    faults = []
    for slug in slugs:
        with contextlib.redirect_stdout(io.StringIO()):
            solution, hidden, facts = load(slug)
            studies = [make(solution, hidden, facts) for make in STUDIES[slug]]
        for study in studies:
            wrong = sum(len(answers) for _, answers in study.wrong.values())
            print(f"\n{slug}, {study.title}: {len(study.right)} right answers and {wrong} wrong ones\n")
            found = dict.fromkeys([*gaps(study, hidden), *verdicts(study)])
            faults += [f"{slug}, {study.title}: {fault}" for fault in found]
    if faults:
        sys.exit("\n".join(faults))
    print("\nEvery threshold is inside its gap, and every answer gets its verdict.")


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - STUDIES.keys():
        sys.exit(f"Nothing is calibrated for {', '.join(sorted(unknown))}. Choose from {', '.join(STUDIES)}.")
    sys.path.insert(0, str(ROOT))
    matplotlib.use("agg")
    os.environ["OMP_NUM_THREADS"] = os.environ["MKL_NUM_THREADS"] = "1"  # For torch, which is imported later.
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        main(sys.argv[1:] or list(STUDIES))
