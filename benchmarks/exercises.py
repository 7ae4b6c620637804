"""What one notebook of each exercise costs, and what confinement adds: python -m benchmarks.exercises"""

import statistics
import threading
import time

import psutil
from threadpoolctl import threadpool_limits

from autograder.course import load_course
from autograder.course.exercise import support_folder
from autograder.files import unzip_files
from autograder.intake.notebooks import as_notebook
from autograder.judge import grade_notebook
from autograder.records import Cell, Notebook, Options
from autograder.release import build_release
from autograder.release.handouts import Released

TIME_PUBLIC_CHECKS = """import forms, time
from expect.kernel import check_form
spans = []
for answer in {answers}:
    began = time.perf_counter()
    check_form(forms, answer, globals())
    spans.append(time.perf_counter() - began)
raise ValueError(max(spans))"""


def seconds(exercise: Released, options: Options, runs: int) -> float:
    notebook, spans = as_notebook(exercise.solution), []
    for _ in range(runs):
        began = time.perf_counter()
        assert grade_notebook(exercise.kit, notebook, options).score == exercise.kit.exercise.auto_points
        spans.append(time.perf_counter() - began)
    return statistics.median(spans)


def slowest_public_check(exercise: Released) -> float:
    """Timed beside the solution's own variables, with the handout's copy of the checks."""
    timing = Cell(kind="code", source=TIME_PUBLIC_CHECKS.format(answers=exercise.kit.exercise.answers))
    slug = exercise.kit.exercise.slug
    modules = {}
    for name, code in unzip_files(exercise.handout[f"{slug}.zip"]).items():
        if name.endswith(".py"):
            modules[name.removeprefix(f"{support_folder(slug)}/")] = code.decode()
    notebook = Notebook(cells=(*as_notebook(exercise.solution).cells, timing), modules=modules)
    (problem,) = grade_notebook(exercise.kit, notebook, Options()).problems
    return float(problem.message.removeprefix("ValueError: "))


def watch_memory(peaks: list[float]) -> None:
    """This process stands for a worker. Shared pages count once."""
    while True:
        try:
            family = [psutil.Process(), *psutil.Process().children(recursive=True)]
            peaks.append(sum(process.memory_full_info().pss for process in family) / 2**20)
        except psutil.Error:
            pass
        time.sleep(0.25)


if __name__ == "__main__":
    course = load_course()
    exercises = build_release(course, list(course.exercises))
    peaks: list[float] = []
    threading.Thread(target=watch_memory, args=[peaks], daemon=True).start()
    print("| Exercise | Own fits, s | Fits remembered, s | Slowest public check, s | Worker's MB so far |")
    with threadpool_limits(1):
        for slug, exercise in exercises.items():
            public = slowest_public_check(exercise)
            own = seconds(exercise, Options(remember_fits=False), runs=1)
            remembered = seconds(exercise, Options(), runs=3)
            print(f"| {slug} | {own:.2f} | {remembered:.2f} | {public:.3f} | {max(peaks):.0f} |", flush=True)
        lightest = exercises["autoencoder-design"]
        confined, free = (seconds(lightest, Options(sandboxed=on), runs=41) for on in (True, False))
    print(f"Confinement adds {1000 * (confined - free):.1f} ms to {1000 * free:.0f} ms.")
