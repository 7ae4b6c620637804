"""The net under every difference between machines: work that ran for its student and fails here is held."""

import base64
import io
import json
import re

import pytest
from PIL import Image

from autograder.course import load_course
from autograder.review import create_app
from autograder.review.aliases import alias
from tests.support import code_cell, solution
from tests.term.term import FIRST

pytestmark = pytest.mark.slow

USES_A_LIBRARY = "import absent_library as lib\nlargest = lib.top(flows)"
ERROR = {"output_type": "error", "ename": "AttributeError"}


def ran(term, answers, outputs=(), check="All test cases passed!", count=1):
    """The solution with these answers, saved after a run. Each answer's cell has these outputs."""
    notebook = solution(FIRST, load_course(term.root), answers)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell["execution_count"] = count
        if cell["source"] in answers.values():
            cell["outputs"] = list(outputs)
        if cell["source"].startswith("grader.check(") and count:
            cell["outputs"] = [{"output_type": "execute_result", "data": {"text/plain": [check]}}]
    return json.dumps(notebook).encode()


def test_only_a_failure_that_costs_points_and_did_not_happen_there_is_held(term):
    in_a_function = {"mean": "def mean(values):\n    import absent_library\n    return values.mean()"}
    files = {
        "library": ran(term, {"largest": USES_A_LIBRARY}),
        "stale-value": ran(term, {"largest": "largest = 0\nlargest += np.absent(flows)"}),
        "figure": ran(term, {"figure": "fig_flows, ax = plt.subplots()\nax.absent(flows)"}),
        "function": ran(term, in_a_function),
        "crash": ran(term, {"largest": "import os\nos.abort()\nlargest = 9"}),
        "failed-there-too": ran(term, {"largest": USES_A_LIBRARY}, [ERROR]),
        "check-failed-there-too": ran(term, in_a_function, check="mean - 1 result: failed"),
        "never-run": ran(term, {"largest": USES_A_LIBRARY}, count=None),
        "harmless": ran(term, {"largest": "import absent_library\nlargest = 9"}),
        "harmless-beside-a-mistake": ran(
            term, {"largest": "import absent_library\nprint(flows.x)\nlargest = 8"}
        ),
        "mistake": ran(term, {"largest": "largest = 8"}),
    }
    said = term.grade(term.save("class", {f"{name}.ipynb": notebook for name, notebook in files.items()}))
    held = ["crash", "figure", "function", "library", "stale-value"]
    assert term.held() == [(name, "ran-there") for name in held]
    assert "line 1 `import absent_library as lib`: ModuleNotFoundError" in said
    assert {name: score for name, score in term.column().items() if name not in held} == {
        "failed-there-too": "7",
        "check-failed-there-too": "13",
        "never-run": "7",
        "harmless": "15",
        "harmless-beside-a-mistake": "7",
        "mistake": "7",
    }


def test_staff_mend_the_line_or_let_the_score_stand(term):
    files = {f"{name}.ipynb": ran(term, {"largest": USES_A_LIBRARY}) for name in ("ana", "ben", "cy")}
    term.grade(term.save("class", files))
    assert "Accept: 7 of 15" in term.do("held", "ana")
    for _ in range(2):
        assert "is still held" in term.do("mend", "ana", FIRST, "--to", "import numpy as lib")
    assert "line 2 `largest = lib.top(flows)`: AttributeError" in term.do("held", "ana")
    assert "15 of 15" in term.do(
        "mend", "ana", FIRST, "--to", "largest = lib.max(flows)", "--reason", "The same"
    )
    term.do("accept", "ben")
    term.do("override", "cy", FIRST, 14, "--reason", "Read by eye")
    term.grade("class")
    assert (term.column(), term.held()) == ({"ana": "15", "ben": "7", "cy": "14"}, [])
    assert "line 2: 'largest = lib.top(flows)' to 'largest = lib.max(flows)'" in term.do("history", "ana")
    page = (term.root / f"out/feedback/ana/{FIRST}.html").read_text()
    assert "<code>import absent_library as lib</code> became <code>import numpy as lib</code>" in page
    assert "no code cell" in term.refusal("mend", "ana", FIRST, "--cell", 1, "--line", 1, "--to", "x")
    term.do("mend", "ana", FIRST, "--undo")
    assert term.held() == [("ana", "ran-there")]


def test_a_line_can_be_mended_from_the_review_page(term):
    term.grade(term.save("class", {"ana.ipynb": ran(term, {"largest": "largest = np.absent(flows)"})}))
    client = create_app(term.root / "out", load_course(term.root), "token").test_client()
    [(address, about)] = re.findall('mend" data-post="(.*?)" data-about="(.*?)"', client.get("/token/").text)
    assert client.post(address, json={"about": about, "text": "largest = np.max(flows)"}).status_code == 200
    assert (term.column(), term.held()) == ({"ana": "15"}, [])


def test_a_pasted_picture_reaches_the_marker_and_the_student(term):
    png = io.BytesIO()
    Image.effect_noise((200, 200), 50).save(png, "png")
    encoded = base64.b64encode(png.getvalue()).decode()
    address = f"data:image/png;base64,{encoded}"
    jupyter = json.loads(term.notebook(written="![my plot.png](attachment:my%20plot.png)"))
    for cell in jupyter["cells"]:
        cell["attachments"] = {"my plot.png": {"image/png": [encoded[:76] + "\n", encoded[76:]]}}
    files = {
        "jupyter/hw.ipynb": json.dumps(jupyter).encode(),
        "colab/hw.ipynb": term.notebook(written=f"See ![image.png]({address}) here."),
        "linked/hw.ipynb": term.notebook(written='<img src="./figs/a.png" width=300>'),
        "linked/figs/a.png": png.getvalue(),
    }
    term.grade(term.save("class", files))
    client = create_app(term.root / "out", load_course(term.root), "token").test_client()
    for student in ("jupyter", "colab", "linked"):
        marking = client.get(f"/token/student/{alias(student)}/{FIRST}/outliers").text
        feedback = (term.root / f"out/feedback/{student}/{FIRST}.html").read_text()
        assert [f'src="{address}"' in page for page in (marking, feedback)] == [True, True], student


def test_an_answer_typed_as_a_comment_elsewhere_goes_to_a_marker(term):
    notebook = json.loads(term.notebook())
    notebook["cells"].insert(4, code_cell("# One large reading enters the sum like any other."))
    term.grade(term.save("class", {"ana.ipynb": json.dumps(notebook).encode()}))
    assert (term.column("written_pending"), term.column("total")) == ({"ana": "1"}, {"ana": ""})
