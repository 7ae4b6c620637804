"""Stock otter and nbgrader at their best: one process per core, and tests that cost next to nothing."""

import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from autograder.files import under, write_files
from autograder.machine import ONE_THREAD
from autograder.release.handouts import Released

BIN = Path(sys.executable).parent
ENVIRONMENT = os.environ | ONE_THREAD | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}
Notebook = dict[str, Any]


def timed(*lanes: list[list[Any]], cwd: Path) -> float:
    """Wall time of the lanes side by side, each running its commands in turn."""

    def run(lane: list[list[Any]]) -> None:
        for command in lane:
            done = subprocess.run(command, cwd=cwd, env=ENVIRONMENT, capture_output=True, text=True)
            if done.returncode:
                sys.exit(f"{command} failed:\n{done.stdout}{done.stderr}")

    began = time.perf_counter()
    with ThreadPoolExecutor(len(lanes)) as threads:
        list(threads.map(run, lanes))
    return time.perf_counter() - began


def otter_seconds(exercise: Released, lanes: list[list[Notebook]], folder: Path) -> float:
    files = under("files", exercise.kit.handout)
    for question in exercise.kit.exercise.questions:
        files[f"tests/{question.name}.py"] = (
            f"from otter.test_files import test_case\nOK_FORMAT = False\nname = {question.name!r}\n"
            f"@test_case(points=1)\ndef test({', '.join(question.answers)}):\n    {_test(question.answers)}\n"
        ).encode()
    write_files(folder, files)
    given = sorted({name.split("/")[0] for name in exercise.kit.handout})
    (folder / "files").mkdir(exist_ok=True)
    timed([[BIN / "otter", "generate", "-t", "../tests", "-o", "../ag.zip", *given]], cwd=folder / "files")
    commands: list[list[list[Any]]] = [[] for _ in lanes]
    for lane, notebooks in enumerate(lanes):
        for number, notebook in enumerate(notebooks):
            out = f"{lane}-{number}"
            write_files(folder, {f"{out}/work.ipynb": json.dumps(_bare(notebook)).encode()})
            commands[lane].append([BIN / "otter", "run", "-a", "ag.zip", "-o", out, f"{out}/work.ipynb"])
    seconds = timed(*commands, cwd=folder)
    for path in folder.glob("*/results.json"):
        scores = [test["score"] for test in json.loads(path.read_text())["tests"] if "score" in test]
        assert scores == [1] * len(exercise.kit.exercise.questions), path.read_text()
    return seconds


def nbgrader_seconds(exercise: Released, lanes: list[list[Notebook]], folder: Path) -> tuple[float, float]:
    """The whole batch, and the part of it that is paid once however many students there are."""
    config = b"c = get_config()\nc.Execute.timeout = 600\nc.ClearSolutions.enabled = False\n"
    commands, idle = [], []
    for lane, notebooks in enumerate(lanes):
        root = folder / str(lane)
        files = {"source/hw/work.ipynb": _with_tests(exercise, notebooks[0])}
        files |= under("source/hw", exercise.kit.handout)
        files |= {
            f"submitted/s{n}/hw/work.ipynb": _with_tests(exercise, nb) for n, nb in enumerate(notebooks)
        }
        write_files(root, files | {"config.py": config})
        options = ["hw", f"--CourseDirectory.root={root}", f"--config={root / 'config.py'}"]
        idle.append([[BIN / "nbgrader", "generate_assignment", *options]])
        commands.append([[BIN / "nbgrader", "autograde", *options]])
    timed(*idle, cwd=folder)
    seconds = timed(*commands, cwd=folder)
    graded = [json.loads(path.read_text()) for path in folder.glob("*/autograded/*/hw/work.ipynb")]
    outputs = [out for notebook in graded for cell in notebook["cells"] for out in cell.get("outputs", [])]
    assert len(graded) == sum(map(len, lanes)) and not [out for out in outputs if "traceback" in out]
    # Run again, it finds everything done: that is its start-up.
    return seconds, timed(*commands, cwd=folder)


def _test(answers: tuple[str, ...]) -> str:
    return f"assert all(answer is not None and answer is not ... for answer in [{', '.join(answers)}])"


def _bare(notebook: Notebook) -> Notebook:
    """Without our set-up and `grader.check` cells, which would only slow a peer down."""
    ours = ("grader = runpy.run_path", "grader.check")
    cells = [
        cell
        for cell in notebook["cells"]
        if not any(word in "".join(cell["source"]) for word in ours) or cell["cell_type"] != "code"
    ]
    return notebook | {"cells": cells}


def _with_tests(exercise: Released, notebook: Notebook) -> bytes:
    tests = [
        {
            "cell_type": "code",
            "id": f"test-{number}",
            "source": _test(question.answers),
            "outputs": [],
            "execution_count": None,
            "metadata": {
                "nbgrader": {"schema_version": 3, "grade": True, "solution": False, "locked": True}
                | {"grade_id": f"test-{number}", "points": 1}
            },
        }
        for number, question in enumerate(exercise.kit.exercise.questions)
    ]
    return json.dumps(notebook | {"cells": _bare(notebook)["cells"] + tests}).encode()
