import pytest

from autograder.course import bindings
from autograder.course.bindings import attempted_names, bound_names, first_attempt

ATTEMPTS = [
    "k = 3",
    "fig, k = f()",
    "(fig,\n k) = f()",
    "fig = k = 3",
    "k: int = 3",
    "x = 1; k = 3",
    "if x: k = 3",
    "if x:\n    k = 3",
    "    k = 3",
    "for k in range(3): pass",
    "with open(f) as k: pass",
    "from numpy import mean as k",
    "from helpers import k",
    "if (k := 3): pass",
    "def k(x):\n    return x",
    "def k(x):\n    ...\n    return x",
    "class k:\n    size = 1",
    "def f():\n    global k\n    k = 3",
    "k = ...\nk = 3",
    "%matplotlib inline\n!ls\nk = 3",
    "%time k = 3",
    "k = np.sum(x",
    "fig, k = np.sum(x",
    "k = ",
    "k = 3 4",
    "x = f(1\nk = 3",
    "x = 'open\nk = 3",
    "def k(x)\n    return x",
    "def k(x):\nreturn x",
    "Here's my answer:\n\n```python\nk = 3\n```",
]
BLANKS = [
    "k = ...",
    "fig, k = ...",
    "k = ...  # Yours",
    'def k(\n    x,\n):\n    """Doc."""\n    ...\n\nprint(1)',
]
MENTIONS = [
    "f(k=3)",
    "f(\n    k=3,\n)",
    "assert k == 3",
    "k_2 = 3",
    "model.k = 3",
    "k[0] = 3",
    "# def k(x):",
    '"""\nk = 3\n"""',
    "def f(k):\n    k = 3",
    "x = [k for k in y]",
    "Then set k = 3",
    "Set `k = 3`, and call it as k.",
]


@pytest.mark.parametrize("source", [*ATTEMPTS, *BLANKS, *MENTIONS])
def test_an_attempt_is_told_from_a_blank_and_from_a_mention(source):
    assert bool(attempted_names([source], ["k"])) == (source in ATTEMPTS)
    assert bool(bound_names([source], ["k"])) == (source not in MENTIONS)


@pytest.mark.parametrize(
    "cells",
    [
        ["data = [" + "1.5, " * 300_000 + "]\nk = 3"],
        ["x = 1\n" * 300_000 + "def k(x):\n    return x"],
        [*(f"print(k, {number})\n" * 100 for number in range(1000)), "k = 3"],
        ["(" * 5000 + "k" + ")" * 5000 + " = 1", "k = 3"],
    ],
    ids=["long line", "long cell", "many cells", "deep"],
)
def test_an_attempt_is_found_in_a_huge_notebook_without_parsing_all_of_it(cells, monkeypatch):
    parsed = []
    parse = bindings._parse
    monkeypatch.setattr(bindings, "_parse", lambda code: parsed.append(code) or parse(code))
    assert first_attempt(cells, "k") == len(cells) - 1
    assert sum(map(len, parsed)) <= bindings.MOST_CHARACTERS
