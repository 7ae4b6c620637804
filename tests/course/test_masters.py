"""A master may be a script or a notebook, with our marks or nbgrader's."""

import json

import pytest

from autograder.course import load_course
from autograder.course.exercise import ROUNDING, STAMP
from autograder.course.kit import build_kits
from autograder.course.starter import new_exercise
from autograder.files import write_files
from autograder.release.drafts import draft_exercise
from tests.support import code_cell, toy_course

SECRET = "np.max(values) - np.min(values)"
NBGRADER_ANSWER = {"nbgrader": {"solution": True, "grade_id": "answer"}}


def markdown(source, **metadata):
    return {"cell_type": "markdown", "source": source, "metadata": metadata}


def draft(root):
    course = load_course(root)
    return draft_exercise(course, build_kits(course, ["flow"])["flow"])


def sources(notebook):
    return ["".join(cell["source"]) for cell in json.loads(notebook)["cells"]]


@pytest.fixture(scope="module")
def from_script(tmp_path_factory):
    root = tmp_path_factory.mktemp("script")
    new_exercise(toy_course(root), "flow")
    return draft(root)


class MasterNotebook:
    def __init__(self, root):
        self.root = root
        self.path = new_exercise(toy_course(root), "flow", as_notebook=True) / "master.ipynb"
        self.cells = json.loads(self.path.read_text())["cells"]
        self.answer = next(cell for cell in self.cells if SECRET in cell["source"])

    def save(self):
        self.path.write_text(json.dumps(json.loads(self.path.read_text()) | {"cells": self.cells}))
        return self.root


@pytest.fixture
def master(tmp_path):
    return MasterNotebook(tmp_path)


def test_a_notebook_gives_what_the_script_does_whatever_jupyter_saved_in_it(master, from_script):
    master.answer["outputs"] = [{"output_type": "stream", "name": "stdout", "text": "5.7"}]
    master.answer["metadata"] = {"note": "ptp will do"}
    master.answer["source"] = master.answer["source"].replace("\n", "\r\n").splitlines(keepends=True)
    master.cells += [code_cell("%cd handout") | {"metadata": {"tags": ["remove-cell"]}}, code_cell("")]
    built = draft(master.save())
    assert (built.handout, built.solution, built.faults) == (from_script.handout, from_script.solution, [])
    assert SECRET.encode() in built.solution
    assert SECRET.encode() not in built.handout


@pytest.mark.parametrize("mark", ["### {} SOLUTION", "### {} SOLUTION ###", "#{} SOLUTION "])
def test_the_marks_of_nbgrader_work(master, from_script, mark):
    for end in ("BEGIN", "END"):
        master.answer["source"] = master.answer["source"].replace(f"# {end} SOLUTION", mark.format(end))
    assert draft(master.save()).handout == from_script.handout


def test_an_nbgrader_answer_cell_with_no_marks_is_all_solution(master):
    master.answer.update(source=f"def spread(values):\n    return {SECRET}", metadata=NBGRADER_ANSWER)
    assert "..." in sources(draft(master.save()).handout)


@pytest.mark.parametrize(
    ("cell", "fault"),
    [
        (markdown("=== BEGIN SOLUTION ===\nOutliers.\n=== END SOLUTION ==="), "outside a code cell"),
        (markdown("=== BEGIN MARK SCHEME ===\nOne point.\n=== END MARK SCHEME ==="), "to rubric.toml"),
        (code_cell("### BEGIN HIDDEN TESTS\nassert flows[0] > 4\n### END HIDDEN TESTS"), "to hidden.py"),
    ],
)
def test_what_nbgrader_would_take_out_is_never_handed_out(master, cell, fault):
    master.cells.append(cell)
    assert fault in "\n".join(draft(master.save()).faults)


def test_an_nbgrader_model_answer_is_sent_to_the_rubric(master):
    master.cells.append(markdown("The outlier.", **NBGRADER_ANSWER))
    assert "to rubric.toml: 'The outlier.'" in load_course(master.save()).exercises["flow"].fault


def test_the_terms_and_the_set_up_come_before_a_master_that_opens_with_code(master):
    master.cells.insert(0, code_cell("import os"))
    terms, set_up, code, *_ = sources(draft(master.save()).handout)
    assert (terms, code) == (ROUNDING, "import os")
    assert STAMP.match(set_up)


def test_a_pasted_picture_reaches_the_handout(master):
    pasted = {"attachments": {"a meter.png": {"image/png": "QUJD\n"}}}
    master.cells.append(markdown("![](attachment:a%20meter.png)") | pasted)
    assert "![](data:image/png;base64,QUJD)" in sources(draft(master.save()).handout)


@pytest.mark.parametrize(
    ("content", "fault"),
    [(b"", "is damaged"), (b'{"cells": [3]}', "is damaged"), ("{}".encode("utf-16"), "is not UTF-8")],
)
def test_an_unreadable_notebook_is_named(master, content, fault):
    master.path.write_bytes(content)
    assert f"master.ipynb {fault}" in load_course(master.root).exercises["flow"].fault


def test_two_masters_must_agree(master):
    script = (new_exercise(load_course(master.root), "other") / "master.py").read_text()
    master.path.with_suffix(".py").write_text(script.replace("# # Other", "# # Flow"))
    assert load_course(master.root).exercises["flow"].fault is None
    master.path.with_suffix(".py").write_text(script)
    assert "differ" in load_course(master.root).exercises["flow"].fault


def test_checkpoints_stay_out_of_the_handout(master):
    files = {"tools.py": b"", ".ipynb_checkpoints/tools-checkpoint.py": b"answer = 5.7"}
    write_files(master.path.parent / "handout", files)
    assert list(draft(master.root).kit.handout) == ["tools.py"]
