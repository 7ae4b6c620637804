"""One class with every accident that code can have, graded by the real command."""

import uuid
from dataclasses import dataclass, field

import psutil
import pytest

from tests.support import code_cell, dimred, rows, save, solution, toy_course

pytestmark = pytest.mark.slow

LIMITS = "[limits]\ncell_seconds = 1.5\ncall_seconds = 1\nidle_seconds = 1\nmemory_mb = 300\ndisk_mb = 16\n"
FULL, TOTAL, MEAN, FIGURE, LARGEST = 15, 1, 2, 4, 8
LEFT_RUNNING = f"900.{uuid.uuid4().int % 10**9}"


@dataclass(frozen=True)
class Case:
    cell: str = ""
    """Goes between the first answer and the others."""
    answers: dict = field(default_factory=dict)
    loses: int = 0
    says: str = ""


def then_answer(code):
    """The rest of the cell must still run."""
    return Case(answers={"largest": f"{code}\nlargest = flows.max()"})


def largest_is(value, says):
    return Case(answers={"largest": f"largest = {value}"}, loses=LARGEST, says=says)


def mean_does(code, says):
    return Case(
        answers={"mean": f"import os, sys, time\ndef mean(values):\n    {code}"}, loses=MEAN, says=says
    )


CASES = {
    "clean": Case(),
    "error": Case("x = 1\nprint(x / 0)", says="ZeroDivisionError"),
    "syntax-error": Case("def broken(:\n    pass", says="SyntaxError"),
    "error-before-answer": Case(answers={"total": "1 / 0\ntotal = 15"}, says="cost no points"),
    "error-in-answer": Case(answers={"total": "total = 15 / 0"}, loses=TOTAL, says="cell 5 failed"),
    "syntax-error-before-answer": then_answer("print('a' 'b' c)\nif x\n    pass\nelse:\n    pass"),
    "syntax-error-in-answer": Case(answers={"total": "total = (15"}, loses=TOTAL, says="cell 5 failed"),
    "wrong-value-after-error": Case(
        answers={"total": "total = 0\nfor flow in flows:\n    total += flow.nonsense"},
        loses=TOTAL,
        says="depends on cell 5, line 3, which failed",
    ),
    "long-chain-of-errors": Case(
        "\n".join(f"v{n + 1} = v{n}" for n in range(1500)), {"largest": "largest = v1500"}, LARGEST, "cell 6"
    ),
    "recursion": Case("def f(): return f()\nf()", says="RecursionError"),
    "unprintable-error": Case("class E(Exception):\n    def __str__(self): raise E\nraise E"),
    "loop": Case("while True: pass", says="time limit"),
    "loop-after-answer": Case(answers={"total": "total = 15\nwhile True: pass"}),
    "loop-before-answer": Case(answers={"total": "while True: pass\ntotal = 15"}, says="time limit"),
    "loop-upstream": Case(
        "while True: best = 0\n", {"largest": "largest = best"}, LARGEST, "depends on cell 6"
    ),
    "loop-in-answer": Case(
        answers={"total": "total = sum(1 for _ in iter(int, 1))"}, loses=TOTAL, says="timed out"
    ),
    "loop-that-catches": Case("while True:\n    try:\n        while True: pass\n    except: pass"),
    "loop-in-c": Case("sum(range(10**14))", says="time limit"),
    "loop-in-subprocess": Case("!while true; do :; done", says="time limit"),
    "loop-in-function": mean_does("while True: pass", "time limit"),
    "sleep": Case("import time\ntime.sleep(1000)", says="waited"),
    "polling": Case("import time\nwhile True: time.sleep(0.01)"),
    "stopped": Case("import os, signal\nos.kill(os.getpid(), signal.SIGSTOP)"),
    "deadlock-in-function": mean_does("time.sleep(1000)", "waited"),
    "exit": Case("exit()", says="SystemExit"),
    "sys-exit": Case(answers={"total": "import sys\ntotal = 15\nsys.exit(1)"}),
    "os-exit": Case("import os\nos._exit(0)", says="ended Python"),
    "keyboard-interrupt": Case("raise KeyboardInterrupt"),
    "segfault": Case("import ctypes\nctypes.string_at(0)", says="Segmentation fault"),
    "self-kill": Case("import os\nos.kill(os.getpid(), 9)", says="crashed Python"),
    "crash-in-function": mean_does("os.abort()", "crashed Python"),
    "exit-in-function": mean_does("sys.exit()", "SystemExit"),
    "crash-with-a-fork-alive": Case("import os, time\nif os.fork(): os._exit(0)\ntime.sleep(100)"),
    "memory": Case("hoard = []\nwhile True: hoard.append(np.ones(10**6))", says="MB of memory"),
    "memory-untouched": Case("hoard = []\nwhile True: hoard.append(np.empty(10**6))", says="MB of memory"),
    "memory-at-once": Case(answers={"total": "total = 15\nnp.ones((10**6, 10**6))"}, says="MemoryError"),
    "memory-shared": Case("import mmap\nm = mmap.mmap(-1, 2**30)\nwhile True: m.write(bytes(2**20))"),
    "memory-in-function": mean_does("return np.ones(10**12)", "MemoryError"),
    "input": then_answer("name = input('Name? ')"),
    "breakpoint": then_answer("breakpoint()\nimport pdb; pdb.set_trace()"),
    "show": then_answer("plt.plot([1])\nplt.show(block=True)"),
    "gui-backend": then_answer("import matplotlib\nmatplotlib.use('TkAgg')"),
    "time-magic": then_answer("%%time"),
    "capture-magic": then_answer("%%capture"),
    "line-time-magic": Case(answers={"largest": "%time largest = flows.max()"}),
    "widget": then_answer("%matplotlib widget\n%load_ext autoreload\n%autoreload 2"),
    "help": then_answer("np.sum?\nhelp(len)"),
    "shell": then_answer("!ls\nnames = !ls data\nassert names == ['flows.csv']"),
    "installs": then_answer("!pip install nothing-of-that-name\n%pip install -q nothing-of-that-name"),
    "bash-cell": Case("%%bash\npip install nothing-of-that-name", says="CalledProcessError"),
    "progress-bar": then_answer("from tqdm.auto import tqdm\nfor _ in tqdm(range(9)): display(_)"),
    "await": then_answer("import asyncio\nawait asyncio.sleep(0)"),
    "colab": then_answer("from google.colab import drive, files\ndrive.mount('/content/drive')"),
    "check-under-answer": Case(answers={"largest": "grader.check('total')\nlargest = 9\ngrader.check_all()"}),
    "printing": Case("for n in range(2_000_000): print(n)"),
    "printing-for-ever": Case("!yes"),
    "one-endless-file": Case(
        "with open('log', 'wb') as f:\n    while True: f.write(bytes(2**20))", says="large"
    ),
    "endless-files": Case("for n in range(10**9): open(str(n), 'wb').write(bytes(2**20))", says="16 MB"),
    "nameless-files": Case(
        "import tempfile, time\nheld = [tempfile.TemporaryFile() for _ in range(9)]\n"
        "for f in held: f.write(bytes(2**22))\ntime.sleep(0.9)",
        says="16 MB",
    ),
    "deep-folders": Case("import os\nfor _ in range(1500): os.mkdir('d'); os.chdir('d')"),
    "saves-and-copies": then_answer("import shutil\nnp.save('a.npy', flows)\nshutil.copy2('a.npy', 'b.npy')"),
    "left-running": then_answer(
        f"import subprocess\nsubprocess.Popen(['sleep', '{LEFT_RUNNING}'], start_new_session=True)\n"
        f"!nohup setsid sleep {LEFT_RUNNING} &"
    ),
    "many-processes": Case(f"!for n in $(seq 200); do sleep {LEFT_RUNNING} & done; wait", says="processes"),
    "thread-left-running": then_answer(
        "import threading, time\nthreading.Thread(target=time.sleep, args=[1000]).start()"
    ),
    "forks": then_answer("import os\nos.fork()"),
    "closes-everything": Case("import os\nos.closerange(0, 256)"),
    "stderr": then_answer("import sys, warnings\nwarnings.warn('w')\nprint('50%', file=sys.stderr)"),
    "closes-stdout": then_answer("import sys\nsys.stdout.close()"),
    "print-options": then_answer("np.set_printoptions(precision=1, threshold=1)\nnp.seterr(all='raise')"),
    "warnings-as-errors": then_answer("import warnings\nwarnings.simplefilter('error')"),
    "rebinds": then_answer("list = sum = open = dict = print = type = plt = 3"),
    "rebinds-np": Case(answers={"mean": "mean = np.mean", "largest": "np = None\nlargest = 9"}),
    "chdir": then_answer("import os\nos.chdir('/')"),
    "changes-arguments": Case(answers={"mean": "def mean(v):\n    m = v.mean()\n    v[:] = 0\n    return m"}),
    "changes-answers": Case(
        answers={"mean": "def mean(v):\n    global largest\n    largest = 0\n    return v.mean()"}
    ),
    "n-jobs": Case(
        answers={
            "largest": "from joblib import Parallel, delayed\n"
            "largest = max(Parallel(n_jobs=-1)(delayed(abs)(f) for f in flows))"
        }
    ),
    "process-pool": Case(
        answers={
            "largest": "from multiprocessing import Pool\nwith Pool(2) as p: largest = max(p.map(abs, flows))"
        }
    ),
    "own-path": Case(
        answers={"total": r"total = np.loadtxt(r'C:\Users\ada\process.csv').sum()"},
        loses=TOTAL,
        says=r"C:\Users\ada\process.csv",
    ),
    "nan": largest_is("float('nan')", "NaN"),
    "none": largest_is("None", "is None"),
    "ellipsis": largest_is("...", "not been filled in"),
    "string": largest_is("'9'", "should be one number"),
    "huge-integer": largest_is("10**5000", "too large"),
    "huge-array": largest_is("np.full(5_000_000, 9.0)", "16 MB"),
    "huge-view": largest_is("np.broadcast_to(9.0, (10**6, 10**6))", "too large"),
    "holds-itself": Case(answers={"largest": "largest = []\nlargest.append(largest)"}, loses=LARGEST),
    "equal-to-anything": largest_is("type('A', (), {'__eq__': lambda *_: True})()", "should be one number"),
    "misspelt": Case(answers={"largest": "Largest = 9"}, loses=LARGEST, says="misspelling"),
    "patches-numpy": Case(
        "import math, otter\nnp.allclose = np.isclose = math.isclose = otter.Notebook = lambda *a, **k: True",
        {"largest": "largest = 1"},
        LARGEST,
    ),
    "writes-results": Case("open('results.json', 'w').write('{\"score\": 15}')", {"total": ""}, TOTAL),
    "babbles-to-the-grader": Case(
        "import os\nfor fd in range(3, 30):\n    try: os.write(fd, b'\\xff' * 64)\n    except OSError: pass"
    ),
}
RANDOM = """import random
draws = np.random.rand(), np.random.default_rng().random(), random.random()
draws += random.Random().random(), hash('a')
raise ValueError(hash((*draws, *{'a', 'b', 'c'})))"""


def notebook_for(case, course):
    notebook = solution("averages", course, case.answers)
    notebook["cells"].insert(5, code_cell(case.cell))
    return notebook


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("accidents")
    course = toy_course(folder / "course", LIMITS)
    for name, case in CASES.items():
        save(notebook_for(case, course), folder / "class" / f"{name}.ipynb")
    crashing = solution("averages", course)
    crashing["cells"][5:5] = [code_cell(f"import os\nos._exit({code})") for code in range(12)]
    save(crashing, folder / "class" / "crashes-past-the-cap.ipynb")
    chain = solution("averages", course, {"largest": "largest = v1200"})
    chain["cells"][5:5] = [code_cell(f"v{n + 1} = v{n}") for n in range(1200)]
    save(chain, folder / "class" / "chain-of-cells.ipynb")
    for twin in "ab":
        save(notebook_for(Case(f"{RANDOM} # {twin}"), course), folder / "class" / f"random-{twin}.ipynb")
    run = dimred("grade", folder / "class", "--out", folder / "out", "--course", course.root)
    assert run.returncode == 0, run.stdout + run.stderr
    return folder / "out"


def score(out, student):
    (row,) = [row for row in rows(out / "grades.csv") if row["student"] == student]
    assert row["status"] == "graded"
    return float(row["auto_score"])


def page(out, student):
    return (out / "feedback" / student / "averages.html").read_text()


@pytest.mark.parametrize("name", CASES)
def test_an_accident_costs_only_what_depends_on_it(out, name):
    assert score(out, name) == FULL - CASES[name].loses
    assert CASES[name].says in page(out, name)


def test_feedback_gives_the_first_error_with_its_cell_and_line(out):
    text = page(out, "error").lower()
    assert "cell 6" in text and "line 2" in text and "print(x / 0)" in text
    assert "under “1. the total”" in text


def test_past_the_cap_on_restarts_earlier_answers_keep_their_points(out):
    assert score(out, "crashes-past-the-cap") == TOTAL
    assert "too many times" in page(out, "crashes-past-the-cap")


def test_a_long_chain_of_name_errors_is_blamed_on_its_first(out):
    assert score(out, "chain-of-cells") == FULL - LARGEST
    assert "has no value, as cell 6 failed" in page(out, "chain-of-cells")


def test_unseeded_randomness_is_the_same_on_every_run(out):
    first, second = (page(out, f"random-{twin}").split("ValueError: ")[1][:18] for twin in "ab")
    assert first == second


def test_no_process_outlives_its_notebook(out):
    assert not [p for p in psutil.process_iter(["cmdline"]) if LEFT_RUNNING in (p.info["cmdline"] or [])]
