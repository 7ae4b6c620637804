"""Right work from a laptop or from Colab gets the clean notebook's marks. Each case is a changed solution."""

from dataclasses import dataclass, field

import pytest

from autograder.course.exercise import STAMP
from tests.support import code_cell, default_course, grade_each, solution

pytestmark = pytest.mark.slow

DATA = '"data/process.csv"'
K_DIGITS = "k_digits = "
COLAB = "marked with the colab versions"


@dataclass(frozen=True)
class Case:
    atop_imports: str = ""
    atop_answers: str = ""
    """Goes first in each answer's cell."""
    last_cell: str = ""
    edits: dict = field(default_factory=dict)
    slug: str = "scree-counts"
    loses: tuple = ()
    note: str = ""


def needed(code, note=""):
    """The first answer rests on this code's having worked."""
    return Case(edits={K_DIGITS: f"{code}\nk_digits = 0 * len(result) + "}, note=note)


def data_at(path):
    return Case(edits={DATA: repr(path)}, note="the handout's `data/process.csv` was read")


CASES = {
    "cd-here": Case("%cd ."),
    "cd-home": Case("%cd"),
    "cd-drive": Case("%cd /content/drive/MyDrive/ChE 4745/hw"),
    "chdir-laptop": Case(r"import os; os.chdir(r'C:\Users\kim\hw')"),
    "chdir-up": Case("import os\nos.chdir('..')"),
    "chdir-data": Case("import os\nos.chdir('data')", edits={DATA: '"process.csv"'}),
    "pylab": needed("%pylab inline\nresult = linspace(0, 1)"),
    "getuser": needed("import getpass\nresult = getpass.getuser()"),
    "colab-modules": needed(
        "import google.colab.patches\nfrom google.colab.data_table import DataTable\nresult = ''"
    ),
    "pip": Case(
        "import subprocess, sys\nsubprocess.check_call([sys.executable, '-m', 'pip', 'install', 'x-y-z'])"
    ),
    "unused-import": Case("import plotly.express as px"),
    "unused-import-in-answers": Case(atop_answers="import plotly.express as px"),
    "unused-import-in-one-line": needed("import absent_library, string as result\nresult = result.digits"),
    "newer-syntax": Case(atop_answers='print(f"{ {"a": 1}["a"] }")'),
    "timed-cell": Case(atop_answers="%%time\nimport absent_library"),
    "colab-path": data_at("/content/data/process.csv"),
    "flat-path": data_at("/content/drive/MyDrive/process.csv"),
    "windows-path": data_at(r"C:\Users\kim\Desktop\hw\Data\Process.csv"),
    "relative-path": data_at("../scree-counts/data/process.csv"),
    "home-path": data_at("~/Downloads/process.csv"),
    "path-by-numpy": needed("result = np.genfromtxt('/content/data/process.csv', delimiter=',')"),
    "path-by-pathlib": needed(
        "from pathlib import Path\nresult = next(Path('/content/data').glob('*.csv')).read_text()"
    ),
    "saved-and-read": needed(
        "pd.DataFrame([1]).to_csv('/Users/kim/Desktop/out/a.csv', index=False)\n"
        "np.save('results/a.npy', [1])\n"
        "result = pd.read_csv('/Users/kim/Desktop/out/a.csv') + np.load('results/a.npy')"
    ),
    "figure-saved-in-a-function": needed(
        "def draw():\n    plt.figure().savefig('/Users/kim/Desktop/fig.png')\n    return ''\nresult = draw()"
    ),
    "usetex": needed(
        "plt.rcParams['text.usetex'] = True\n"
        "def draw():\n    plt.title('$x$', usetex=True)\n    plt.tight_layout()\n"
        "    return ''\nresult = draw()"
    ),
    "applymap": needed("result = pd.DataFrame([1]).applymap(abs)", COLAB),
    "trapz": needed("result = [np.trapz([1, 2])]", COLAB),
    "get-cmap": needed("result = plt.cm.get_cmap('viridis', 3).colors", COLAB),
    "multi-class": needed(
        "from sklearn.linear_model import LogisticRegression\n"
        "result = [LogisticRegression(multi_class='multinomial')]",
        COLAB,
    ),
    "n-iter": needed("from sklearn.manifold import TSNE\nresult = [TSNE(n_iter=250)]", COLAB),
    "in-place": needed(
        "X = pd.DataFrame([[1.0]]).to_numpy()\nX -= X.mean(0)\nresult = {0: []}[X.sum()]", COLAB
    ),
    "plotly-used": needed("import plotly.express as px\nresult = px.colors.qualitative.Set1", COLAB),
    "removed-in-a-function": Case(
        edits={"np.sum(before**2)": "(np.sum(before**2) + np.trapz([0]))"}, slug="stress-variance", note=COLAB
    ),
    "helper-below": Case(
        edits={K_DIGITS: "k_digits = helper() + "},
        last_cell="def helper():\n    return 0",
        note="before it is defined",
    ),
    "name-reused": Case(last_cell="for k_digits in range(1, 4):\n    pass", note="`k_digits` was changed"),
    "names-deleted": Case(last_cell="del k_digits, k_process\nnp = None", note="`k_process` was changed"),
    "function-overwritten": Case(
        last_cell="stress = stress(np.eye(3), np.eye(3))", slug="stress-variance", note="`stress` was changed"
    ),
    "figure-cleared": Case(last_cell="fig_scree.clf()", note="`fig_scree` was changed"),
    "mended-at-the-end": Case(edits={K_DIGITS: "k_digits = 30\nright = "}, last_cell="k_digits = right"),
    "choice-overwritten": Case(last_cell="more_compressible = 3", note="`more_compressible` was changed"),
    "queue": needed(
        "import multiprocessing as mp\nqueue = mp.Queue()\n"
        "worker = mp.Process(target=queue.put, args=['a'])\n"
        "worker.start()\nresult = queue.get()\nworker.join()\nqueue.close()"
    ),
    "manager": needed(
        "import multiprocessing\nwith multiprocessing.get_context('spawn').Manager() as manager:\n"
        "    shared = manager.dict()\n    with manager.Lock():\n        shared[1] = 2\n"
        "    result = dict(shared)"
    ),
    # Real mistakes lose what they would.
    "second-guess": Case(
        last_cell="more_compressible = ({'digits', 'process'} - {more_compressible}).pop()",
        loses=("more_compressible",),
    ),
    "wrong-both-times": Case(
        edits={K_DIGITS: "k_digits = 1 + "}, last_cell="k_digits += 1\nk_digits -= 1", loses=("digits",)
    ),
    "wrong-in-every-version": Case(
        edits={K_DIGITS: "k_digits = np.nonsense + "}, loses=("digits", "more_compressible")
    ),
}


def notebook_for(case):
    notebook = solution(case.slug, edits=case.edits)
    code = [
        cell for cell in notebook["cells"] if cell["cell_type"] == "code" and not STAMP.match(cell["source"])
    ]
    code[0]["source"] = f"{case.atop_imports}\n{code[0]['source']}"
    for cell in code:
        if "SOLUTION" in cell["source"]:
            cell["source"] = f"{case.atop_answers}\n{cell['source']}"
    notebook["cells"].append(code_cell(case.last_cell))
    return notebook


@pytest.fixture(scope="module")
def results():
    found = {}
    for slug in {case.slug for case in CASES.values()}:
        found |= grade_each(
            slug, {name: notebook_for(case) for name, case in CASES.items() if case.slug == slug}
        )
    return found


@pytest.mark.parametrize("name", CASES)
def test_what_differs_between_machines_costs_nothing(results, name):
    case, result = CASES[name], results[name]
    assert result.status == "graded", result.detail
    lost = {question.name for question in result.questions if question.score < question.points}
    assert lost == set(case.loses), result.problems
    assert case.note in " ".join(result.notes)
    assert (COLAB in " ".join(result.notes)) == (case.note == COLAB)


def test_a_figure_is_shown_as_it_was_marked(results):
    assert results["figure-cleared"].figures["fig_scree"] == results["cd-here"].figures["fig_scree"]


def test_the_course_names_colabs_versions():
    assert "scikit-learn==1.6.1" in default_course().settings.library_sets["colab"]
