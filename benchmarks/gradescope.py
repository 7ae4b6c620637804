"""What each exercise needs of a Gradescope container: python -m benchmarks.gradescope [EXERCISE...]

Runs the zip's own `run_autograder` on the solution, in a temporary folder. The first run has an empty
cache, as for a student whose fits differ from the solution's. The second finds what `setup.sh` leaves.
"""

import contextlib
import json
import os
import resource
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from autograder.course import load_course
from autograder.sandbox.confine import PR_SET_CHILD_SUBREAPER, prctl
from tests.hosts.servers import container, hand_in
from tests.support import dimred

CPU_SHARE = 0.5


def measure(root: Path) -> tuple[float, float]:
    """CPU seconds and peak megabytes of all processes together, with shared pages counted once."""
    before, peak = resource.getrusage(resource.RUSAGE_CHILDREN), 0
    with subprocess.Popen([root / "run_autograder"], cwd=root) as run:
        main = psutil.Process(run.pid)
        while run.poll() is None:
            with contextlib.suppress(psutil.Error):
                peak = max(
                    peak, sum(p.memory_full_info().pss for p in (main, *main.children(recursive=True)))
                )
            time.sleep(0.1)
    with contextlib.suppress(ChildProcessError):
        while True:
            os.wait()
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, peak / 2**20


def main() -> None:
    course = load_course()
    # The template outlives `run_autograder` by a moment, and its time counts too.
    prctl(PR_SET_CHILD_SUBREAPER, 1)
    print("| Exercise | Peak MB | Seconds | With the solution's fits |")
    print("|---|--:|--:|--:|")
    for slug in course.select(sys.argv[1:]):
        with TemporaryDirectory() as work:
            staff = Path(work, "staff")
            dimred("release", slug, "--students", Path(work, "students"), "--staff", staff, check=True)
            root = container(staff / "otter" / f"{slug}.zip", Path(work, "autograder"))
            hand_in(root, {f"{slug}.ipynb": (root / "source/solutions" / f"{slug}.ipynb").read_bytes()})
            cold, megabytes = measure(root)
            warm = measure(root)[0] if any(root.glob("cache/fits/*")) else None
            results = json.loads((root / "results/results.json").read_text())
        if results.get("score") != course.exercises[slug].auto_points:
            sys.exit(f"{slug}: the solution did not earn every point: {results}")
        seconds = (f"{cpu / CPU_SHARE:.0f}" if cpu else "" for cpu in (cold, warm))
        print(f"| {slug} | {megabytes:.0f} | {' | '.join(seconds)} |", flush=True)


if __name__ == "__main__":
    main()
