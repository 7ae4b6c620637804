"""The queue behind the site, with real workers."""

import json
import time
from datetime import UTC, datetime

import pytest

from autograder import batch
from autograder.errors import UserError
from autograder.gradebook import open_gradebook
from autograder.gradebook.rosters import take_roster
from autograder.platforms import read_roster
from tests.support import code_cell, rows, solution, toy_course

pytestmark = pytest.mark.slow
NOON = datetime(2027, 3, 1, 12, tzinfo=UTC)


def test_smoke(tmp_path):
    course = toy_course(tmp_path / "course")
    (tmp_path / "r.csv").write_text("Name,Username\nAna,ana\n")
    with open_gradebook(tmp_path / "out", course, create=True) as book:
        (key,) = take_roster(book, read_roster(tmp_path / "r.csv")).values()
    with batch.open_queue(tmp_path / "out", course, jobs=1) as queue:
        with pytest.raises(UserError, match="Nothing was handed in"):
            queue.hand_in(key, "a.ipynb", b"", NOON)
        notebook = solution("averages", course)
        notebook["cells"].append(code_cell("1"))
        receipt = queue.hand_in(key, "a.ipynb", json.dumps(notebook).encode(), NOON)
        while queue.progress(receipt.id).state != "done":
            time.sleep(0.05)
        assert batch.grade([], tmp_path / "out", course).ran == 0
    assert rows(tmp_path / "out/grades.csv")[0]["auto_score"] == "15"
