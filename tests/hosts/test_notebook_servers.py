"""Colab, JupyterHub and VS Code all come down to a kernel in a folder with whatever was uploaded."""

import json

import nbformat
import pytest
from nbclient import NotebookClient

from autograder.release import build_release
from tests.support import solution

pytestmark = pytest.mark.slow


def outputs(notebook, folder):
    notebook = nbformat.reads(json.dumps(notebook), 4)
    NotebookClient(notebook, allow_errors=True, resources={"metadata": {"path": folder}}).execute()
    return [cell.outputs for cell in notebook.cells if cell.cell_type == "code"]


def test_a_notebook_and_its_zip_are_enough(hosted_course, tmp_path):
    files = build_release(hosted_course, ["averages"])["averages"].handout
    (tmp_path / "averages.zip").write_bytes(files["averages.zip"])
    (tmp_path / "Copy of averages.ipynb").write_bytes(files["averages.ipynb"])
    cells = outputs(solution("averages", hosted_course), tmp_path)
    assert not [output for cell in cells for output in cell if output.output_type == "error"]
    assert cells[-1][-1].data["text/plain"].count(": in good form") == 4


def test_a_missing_zip_is_asked_for_in_one_line(hosted_course, tmp_path):
    notebook = solution("averages", hosted_course)
    del notebook["cells"][2:]
    ((output,),) = outputs(notebook, tmp_path)
    assert output.evalue.startswith("Upload averages.zip") and "\n" not in output.evalue
