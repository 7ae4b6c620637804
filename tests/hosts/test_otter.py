import json
import pickle
import subprocess

import pytest

from autograder.files import zip_files
from tests.hosts.servers import borrowing_environment, otter_run
from tests.support import code_cell, save, solution

pytestmark = pytest.mark.slow


class Plants:
    """Unpickling this makes a file."""

    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return open, (str(self.path), "w")


def test_a_loop_costs_one_question_and_no_file_of_the_students_runs_unconfined(
    staff, hosted_course, tmp_path
):
    archive, marker = staff / "otter/averages.zip", tmp_path / "marker"
    answers = {
        "mean": "def mean(values):\n    while True:\n        pass",
        "total": f"import helpers\ntry: open({str(archive)!r})\nexcept OSError: total = helpers.add(flows)",
    }
    notebook = solution("averages", hosted_course, answers)
    notebook["cells"].insert(3, code_cell("import os; os._exit(3)"))
    files = {
        "renamed.ipynb": json.dumps(notebook).encode(),
        "helpers.py": b"add = sum",
        "otter.py": f"open({str(marker)!r}, 'w')".encode(),
        ".OTTER_LOG": pickle.dumps(Plants(marker)),
    }
    (tmp_path / "export.zip").write_bytes(zip_files(files))
    run, scores = otter_run(archive, tmp_path / "export.zip")
    assert scores == {"total": 1, "mean": 0, "figure": 4, "largest": 8}, run.stderr
    assert not marker.exists()


def test_a_faulty_check_gives_no_score(staff, hosted_course, tmp_path):
    notebook = save(solution("second", hosted_course, {"total": "total = 13"}), tmp_path / "second.ipynb")
    run, scores = otter_run(staff / "otter/second.zip", notebook)
    assert run.returncode and scores is None and "only_in_second" in run.stderr


def test_without_the_engine_there_is_no_score(staff, hosted_course, tmp_path):
    borrowing_environment(tmp_path / "env")
    notebook = save(solution("averages", hosted_course), tmp_path / "averages.ipynb")
    command = [
        tmp_path / "env/bin/python",
        "-m",
        "otter",
        "run",
        "-a",
        staff / "otter/averages.zip",
        notebook,
    ]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode and "No module named 'autograder" in run.stderr
    assert not (tmp_path / "results.json").exists()
