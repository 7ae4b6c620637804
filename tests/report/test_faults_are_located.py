"""Real notebooks, from the cell that fails to the page that says where."""

import json

import pytest

from autograder import batch
from autograder.course import load_course
from autograder.files import write_files
from autograder.gradebook import open_gradebook
from autograder.records import Options
from tests.gradebook.classroom import grade_of
from tests.report.reading import text_of
from tests.support import solution, toy_course

pytestmark = pytest.mark.slow

LIMITS = "[limits]\ncell_seconds = 0.5\ncall_seconds = 0.5\n"
GIVEN = "def halve(x):\n    return x / 2\n"
UNDER_70 = "lambda value, what: form.number(value, what, high=70)"
MEAN = 8
LARGEST = 14
CALLS_MEAN = "largest = flows.max() + 0 * mean(flows)"
ENDLESS = "def mean(values):\n    n = 0\n    while n < 2:\n        for value in values:\n            n *= 1"
ECHOES = "def mean(v):\n    global total\n    total = v\n    assert len(v) == 2, v\n    return 2"
ANSWERS = {
    "typo": {
        "mean": "def mean(values):\n    n = len(values)\n    return sum(valeus) / n",
        "largest": CALLS_MEAN,
    },
    "typo-never-called": {"mean": "def mean(values):\n    return sum(valeus)"},
    "no-return": {"mean": "def mean(values):\n    np.mean(values)", "largest": CALLS_MEAN},
    "bad-argument": {"largest": "largest = mean(None)"},
    "given-function": {"largest": "n = 1\nlargest = halve('9')"},
    "in-a-loop": {"largest": "for flow in flows:\n    best = flow\n    largest = best.nonsense"},
    "endless": {"mean": ENDLESS, "largest": f"for attempt in range(3):\n    {CALLS_MEAN}"},
    "endless-never-called": {"mean": ENDLESS},
    "module": {"largest": "import helpers\nlargest = helpers.top(flows)"},
    "stray": {"total": "print(nothing)\ntotal = 15", "largest": "largest = 8.125"},
    "file-name": {"largest": "import sys\nlargest = int(sys._getframe().f_code.co_filename)"},
    "echo": {"mean": ECHOES},
    "median": {"mean": "def mean(values):\n    return np.median(values)"},
    "echo-as-result": {"mean": "def mean(v):\n    return 2 if len(v) == 2 else v[1]"},
    "endless-on-hidden-input": {"mean": "def mean(v):\n    while len(v) > 2:\n        pass\n    return 2"},
    "half-drawn": {"figure": "fig_flows, ax = plt.subplots()\nax.plot(flosw)"},
    "odd-values": {
        "total": "total = {(1, 2): np.ones((30, 2)), 'a': [0.1 + 0.2, {1}]}",
        "largest": "largest = '\\ud800'",
    },
}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    folder = tmp_path_factory.mktemp("located")
    master = toy_course(folder / "course", LIMITS).folder("averages") / "master.py"
    master.write_text(master.read_text().replace("skiprows=1)\n", f"skiprows=1)\n{GIVEN}"))
    public = master.with_name("public.py")
    public.write_text(public.read_text().replace("returns=form.number", f"returns={UNDER_70}"))
    course = load_course(folder / "course")
    files = {"module/helpers.py": b"def top(values):\n    return values.maximum()\n"}
    for name, answers in ANSWERS.items():
        files[f"{name}/averages.ipynb"] = json.dumps(solution("averages", course, answers)).encode()
    write_files(folder / "class", files)
    batch.grade([folder / "class"], folder / "out", course, Options(jobs=1))
    with open_gradebook(folder / "out", course) as opened:
        yield opened


def page(book, student):
    return text_of(book.folder / f"feedback/{student}/averages.html")


def start_here(book, student):
    return page(book, student).partition("Start here ")[2].partition("1. The total 1 / 1")[0]


@pytest.mark.parametrize(
    ("student", "cell", "line", "source"),
    [
        ("typo", MEAN, 3, "return sum(valeus) / n"),
        ("typo-never-called", MEAN, 2, "return sum(valeus)"),
        ("bad-argument", LARGEST, 1, "largest = mean(None)"),
        ("given-function", LARGEST, 2, "largest = halve('9')"),
        ("in-a-loop", LARGEST, 3, "largest = best.nonsense"),
        ("endless", MEAN, 3, "while n < 2:"),
        ("endless-never-called", MEAN, 3, "while n < 2:"),
    ],
)
def test_start_here_is_the_students_faulty_line(book, student, cell, line, source):
    text = start_here(book, student)
    assert text.startswith(f"Cell {cell}, line {line}, under")
    assert text.split(". ")[2].startswith(source)


def test_both_ends_of_a_call_are_named(book):
    assert f"It was called from cell {LARGEST}, line 1: {CALLS_MEAN}" in start_here(book, "typo")
    assert f"The error came up in cell {MEAN}, line 3" in start_here(book, "bad-argument")
    assert "The error came up in helpers.py, line 2: return values.maximum()" in start_here(book, "module")


def test_what_can_be_shown_before_the_deadline_does_not_tell_that_a_function_is_right(book):
    [problem] = grade_of(book, "bad-argument", "averages").result.problems
    assert problem.summary.startswith(f"Cell {MEAN}, line 3")


def test_a_wrong_function_comes_before_the_error_that_it_causes(book):
    assert start_here(book, "no-return").startswith("Your first mistake is in “2. A mean”")
    assert f"Cell {LARGEST}, line 1" in page(book, "no-return")


def test_a_harmless_error_comes_after_what_cost_points(book):
    text = page(book, "stray")
    assert start_here(book, "stray").startswith("Your first mistake is in “4. The largest”")
    assert text.index("Not met") < text.index("cost no points") < text.index("NameError")


def test_each_question_shows_the_students_code_and_own_value(book):
    text = page(book, "stray")
    assert f"Your code, as it was run Cell {LARGEST} largest = 8.125 Your value largest = 8.125" in text
    assert "grader.check" not in text
    odd = page(book, "odd-values")
    assert "total = {(1, 2): <array of shape (30, 2)>, 'a': [0.3, <set [...]>]}" in odd


def test_no_own_value_or_listed_error_holds_a_hidden_input(book):
    result = grade_of(book, "echo", "averages").result
    assert result.questions[0].own_values == {"total": "15.0"}
    assert result.problems == ()
    assert result.questions[1].score == 0


def test_a_result_in_the_wrong_form_does_not_echo_a_hidden_input(book):
    assert "The result of mean is (withheld), and cannot be over 70." in page(book, "echo-as-result")
    assert "71.5" not in grade_of(book, "echo-as-result", "averages").result.model_dump_json()


def test_a_wrong_function_is_told_the_shapes_that_it_was_tried_on(book):
    assert "It returns the median. mean was given an array of shape (4,). Try this" in page(book, "median")


def test_a_loop_that_only_a_hidden_input_meets_is_named(book):
    told = "That is in the line while len(v) > 2:. mean was given an array of shape (4,)."
    assert told in page(book, "endless-on-hidden-input")


def test_an_answer_that_an_error_left_out_of_form_is_explained_once(book):
    text = page(book, "half-drawn")
    assert "fig_flows depends on cell" in text
    assert "This needs" not in text


def test_a_cell_is_called_by_its_number(book):
    assert f"'cell {LARGEST}'" in page(book, "file-name")
    assert "ipython-input" not in page(book, "file-name")
