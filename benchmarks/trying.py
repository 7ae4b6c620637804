"""How long `dimred try` takes on the exercise that `dimred new` writes: python -m benchmarks.trying"""

import resource
import statistics
import subprocess
import sys
import time
import uuid
from pathlib import Path
from tempfile import TemporaryDirectory

DIMRED = Path(sys.executable).with_name("dimred")
RUNS = 3
EDITED = {"Nothing": None, "hidden.py": "What earns", "master.py": "A flow meter"}
"""Each file, with text in it to add to."""


def dimred(folder: Path, *arguments: str) -> tuple[float, float]:
    """Seconds by the clock, and of CPU in the command's own process."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    began = time.perf_counter()
    subprocess.run([DIMRED, *arguments], cwd=folder, check=True, capture_output=True)
    seconds = time.perf_counter() - began
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return seconds, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def try_after_editing(course: Path, name: str) -> tuple[float, float]:
    if text := EDITED[name]:
        path = course / "source/flow" / name
        path.write_text(path.read_text().replace(text, f"{text} {uuid.uuid4().hex}"))
    return dimred(course, "try", "flow")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        course = Path(folder)
        dimred(course, "init", ".")
        dimred(course, "new", "flow")
        dimred(course, "try", "flow")
        print("| Edited since the last run | Seconds | CPU seconds of the command's own process |")
        for name in EDITED:
            clock, cpu = zip(*(try_after_editing(course, name) for _ in range(RUNS)))
            print(f"| {name} | {statistics.median(clock):.2f} | {statistics.median(cpu):.2f} |", flush=True)
