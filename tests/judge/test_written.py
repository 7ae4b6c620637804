import json

import pytest

from autograder.course import load_course
from autograder.course.exercise import PLACEHOLDER
from autograder.intake.notebooks import as_notebook
from autograder.judge.written import written_answers
from tests.support import TOY, handout

WORDS = "It pulls the *sum* up.\n\n$\\bar x$ follows."


def cell(source, kind="markdown"):
    return {"cell_type": kind, "source": source}


# Each takes the prompt's text, and gives the cells that stand in place of prompt and placeholder.
CASES = {
    "untouched": (lambda prompt: [cell(prompt), cell(PLACEHOLDER)], "not-attempted"),
    "replaced": (lambda prompt: [cell(prompt), cell(WORDS)], "answered"),
    "under the placeholder": (lambda prompt: [cell(prompt), cell(f"{PLACEHOLDER}\n{WORDS}")], "answered"),
    "in a new cell": (lambda prompt: [cell(prompt), cell(PLACEHOLDER), cell(WORDS)], "answered"),
    "in the prompt's cell": (lambda prompt: [cell(f"{prompt}\n\n{WORDS}"), cell(PLACEHOLDER)], "answered"),
    "in a code cell": (lambda prompt: [cell(prompt), cell(WORDS, "code")], "answered"),
    "split": (lambda prompt: [cell(prompt), *map(cell, WORDS.split("\n\n"))], "answered"),
    "prompt copied": (
        lambda prompt: [cell(prompt), cell(PLACEHOLDER), cell(prompt), cell(WORDS)],
        "answered",
    ),
    "above the prompt": (lambda prompt: [cell(WORDS), cell(prompt), cell(PLACEHOLDER)], "not-located"),
    "prompt deleted": (lambda prompt: [cell(WORDS)], "not-located"),
}


@pytest.mark.parametrize("case", CASES)
def test_a_written_answer_is_found_or_goes_to_a_person(case):
    course = load_course(TOY)
    cells = handout("averages", course)["cells"]
    at = next(index for index, item in enumerate(cells) if PLACEHOLDER in item["source"])
    write, state = CASES[case]
    cells[at - 1 : at + 1] = write("".join(cells[at - 1]["source"]))
    (answer,) = written_answers(
        course.exercises["averages"], as_notebook(json.dumps({"cells": cells}).encode())
    )
    assert (answer.state, answer.text) == (state, "" if state == "not-attempted" else WORDS)


@pytest.mark.parametrize(
    ("code", "state"),
    [
        ("# One large reading pulls\n# the whole sum upwards.", "not-located"),
        ("x = 1  # One large reading pulls the sum up.", "not-located"),
        ('"""\nOne large reading pulls the sum up.\n"""', "not-located"),
        ("One large reading pulls the sum up.", "not-located"),
        ("print('One large reading pulls the sum up, as all of them enter it.')", "not-located"),
        ("# 一个很大的读数会把总和拉高，因为每个读数都进入总和。", "not-located"),
        ("# Plot it\nax.set_xlabel('Number of the reading in turn')\nfrom a import b as c", "not-attempted"),
        ("for flow in flows:\n    if flow is not None and flow in seen:\n        pass", "not-attempted"),
    ],
)
def test_prose_in_a_code_cell_elsewhere_goes_to_a_marker(code, state):
    course = load_course(TOY)
    cells = handout("averages", course)["cells"]
    cells.insert(5, cell(code, "code"))
    (answer,) = written_answers(
        course.exercises["averages"], as_notebook(json.dumps({"cells": cells}).encode())
    )
    assert answer.state == state
    assert bool(answer.text) == (state == "not-located")
