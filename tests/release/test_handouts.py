"""The student's side, in a real Jupyter kernel with stock otter and without our package."""

import json
import re
import zipfile

import nbclient
import nbformat
import pytest

from autograder.course import load_course
from autograder.files import read_files, unzip_files, write_files
from autograder.intake.exercises import questions_attempted
from autograder.intake.notebooks import parse_notebook
from autograder.release import release
from tests.support import ROOT, code_cell, default_course, dimred, rows, save, solution, toy_course
from tests.term.term import Term

pytestmark = pytest.mark.slow

WITHOUT_OUR_PACKAGE = "import sys\nsys.modules['autograder'] = sys.modules['reference'] = None"
SLUGS = list(default_course().exercises)
LIGHT = ("stress-variance", "autoencoder-design")


def run_in_jupyter(notebook, folder, kind="text/plain"):
    """What each code cell showed, as text."""
    cells = [code_cell(WITHOUT_OUR_PACKAGE) | {"id": "first"}, *notebook["cells"]]
    node = nbformat.reads(json.dumps(notebook | {"cells": cells}), 4)
    nbclient.NotebookClient(node, resources={"metadata": {"path": folder}}).execute()
    code = [cell for cell in node.cells if cell.cell_type == "code"]
    return ["".join(output.get("data", {}).get(kind, "") for output in cell.outputs) for cell in code]


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    return release((), default_course(), folder / "students", folder / "staff")


def test_committed_handouts_are_what_the_source_gives(released):
    fresh, committed = read_files(released.students), read_files(ROOT / "assignments")
    assert [name for name in fresh | committed if fresh.get(name) != committed.get(name)] == [], (
        "make handouts"
    )


def test_no_handout_counts_as_attempted_and_each_solution_does(released):
    for slug, each in released.exercises.items():
        exercise = each.kit.exercise
        assert questions_attempted(parse_notebook(each.handout[f"{slug}.ipynb"]), exercise) == 0, slug
        assert questions_attempted(parse_notebook(each.solution), exercise) >= len(exercise.questions), slug


@pytest.mark.parametrize("slugs", [LIGHT, pytest.param(SLUGS, marks=pytest.mark.exhaustive)])
def test_solutions_get_full_marks_and_handouts_none(released, slugs, tmp_path):
    for slug in slugs:
        exercise = released.exercises[slug]
        save(json.loads(exercise.solution), tmp_path / f"class/solution/{slug}.ipynb")
        write_files(tmp_path / "class/blank" / slug, exercise.handout)
    assert dimred("grade", tmp_path / "class", "--out", tmp_path / "out", cwd=ROOT).returncode == 0
    shares = {
        (row["student"], row["exercise"]): float(row["auto_score"]) / float(row["auto_max"])
        for row in rows(tmp_path / "out/grades.csv")
    }
    assert shares == {(who, slug): who == "solution" for who in ("solution", "blank") for slug in slugs}


@pytest.mark.parametrize(
    "slug", [pytest.param(slug, marks=[] if slug in LIGHT else [pytest.mark.exhaustive]) for slug in SLUGS]
)
def test_a_handout_runs_blank_and_passes_its_public_checks_when_solved(released, slug, tmp_path):
    exercise = released.exercises[slug]
    write_files(tmp_path, exercise.handout)
    blank = run_in_jupyter(json.loads(exercise.handout[f"{slug}.ipynb"]), tmp_path)[-1]
    assert blank.count("has not been filled in") == len(exercise.kit.exercise.answers)
    assert blank.endswith(
        f"question {', '.join(map(str, range(1, len(exercise.kit.exercise.questions) + 1)))}."
    )
    solved = run_in_jupyter(json.loads(exercise.solution), tmp_path)
    assert "".join(solved).count("All test cases passed") == len(exercise.kit.exercise.questions)
    assert solved[-1].count(": in good form") == len(exercise.kit.exercise.questions)
    assert solved[-1].endswith("\n\nAll answers are in good form. Their values are marked after you hand in.")
    assert ("The figure was read as" in solved[-1]) == (slug in ("stress-variance", "scree-counts"))
    shown = {path.name for path in tmp_path.iterdir() if not path.name.startswith(".")}
    assert shown <= {f"{slug}.ipynb", f"{slug}.zip", "data", *exercise.kit.handout}


def test_a_figure_that_would_lose_points_is_refused_before_the_hand_in(released, tmp_path):
    write_files(tmp_path, released.exercises["gamma-sweep"].handout)
    edits = {'title=f"γ = {gamma:g}"': 'title="PC1 vs PC2"'}
    notebook = solution("gamma-sweep", edits=edits)
    shown = "".join(run_in_jupyter(notebook, tmp_path, "text/html"))
    assert "✅ <code>kpca_embeddings</code>" in shown
    assert "❌ <code>fig_gamma</code>: No title says which panel" in shown
    assert "`" not in shown


def test_text_in_angle_brackets_is_shown(tmp_path):
    course = toy_course(tmp_path / "course")
    notebook = solution("averages", course, {"mean": "def mean(v): raise ValueError('<b>no</b>')"})
    write_files(tmp_path / "own", release(course=course).exercises["averages"].handout)
    assert "&lt;b&gt;no&lt;/b&gt;" in "".join(run_in_jupyter(notebook, tmp_path / "own", "text/html"))


def test_a_renamed_notebook_beside_its_zip_explains_slips_of_form(tmp_path):
    course = toy_course(tmp_path / "course")
    handout = release(course=course).exercises["averages"].handout
    answers = {"total": "total = flows", "mean": "def mean(v): print(v.mean())", "largest": "Largest = 9"}
    notebook = solution("averages", course, answers)
    save(notebook, tmp_path / "colab/Homework (2).ipynb")
    with pytest.raises(nbclient.exceptions.CellExecutionError, match="Upload averages.zip"):
        run_in_jupyter(notebook, tmp_path / "colab")
    write_files(tmp_path / "colab", {"averages.zip": handout["averages.zip"]})
    summary = run_in_jupyter(notebook, tmp_path / "colab")[-1]
    for message in (
        "holds 3 numbers",
        "returns nothing",
        "misspelling",
        "3. A picture: in good form",
        "Not ready: look again at question 1, 2, 4.",
    ):
        assert message in summary
    assert "Error at line" not in summary


def test_the_last_cell_warns_of_what_the_grader_lacks(tmp_path):
    course = toy_course(tmp_path / "course")
    write_files(tmp_path / "own", release(course=course).exercises["averages"].handout | {"helpers.py": b""})
    notebook = solution(
        "averages", course, {"total": "import os, PIL.Image, helpers\nfrom hypothesis import given"}
    )
    summary = run_in_jupyter(notebook, tmp_path / "own")[-1]
    assert re.findall(r"does not have (\w+)", summary) == ["hypothesis"]
    assert "helpers is your own: zip it" in summary


@pytest.mark.exhaustive
def test_two_handouts_share_a_folder_and_a_new_release_replaces_the_old(tmp_path):
    term = Term.begin(tmp_path / "course")
    term.edit("source/spreads/master.py", "data/flows.csv", "data/other.csv")
    term.edit("source/spreads/public.py", "form.number(total)", "form.number(total, 'The second', high=20)")
    (term.root / "source/spreads/handout/data/flows.csv").rename(
        term.root / "source/spreads/handout/data/other.csv"
    )

    def summary(slug, upload_as=None):
        course = load_course(term.root)
        handout = release(course=course).exercises[slug].handout
        write_files(tmp_path / "colab", {upload_as or f"{slug}.zip": handout[f"{slug}.zip"]})
        return run_in_jupyter(solution(slug, course, {"total": "total = 99"}), tmp_path / "colab")[-1]

    assert "All answers are in good form" in summary("averages")
    assert "The second is 99" in summary("spreads")
    term.edit("source/spreads/public.py", "The second", "The mended")
    term.edit("source/spreads/handout/data/other.csv", "flow", "rate")
    assert "The mended is 99" in summary("spreads", "spreads (1).zip")
    assert (tmp_path / "colab/data/other.csv").read_text().startswith("rate")
    assert (tmp_path / "colab/data/other.csv.old").read_text().startswith("flow")


def test_an_assignments_zip_asks_for_only_what_it_needs(released):
    files = unzip_files((released.students / "pca.zip").read_bytes())
    slugs = default_course().settings.assignments["pca"].exercises
    assert {name.split("/")[1] for name in files} == {"README.md", "requirements.txt", *slugs}
    needed = re.findall(r"^[\w-]+", files["pca/requirements.txt"].decode(), re.M)
    assert {"otter-grader", "jupyterlab", "scikit-learn"} <= set(needed)
    assert {"umap-learn", "phate"}.isdisjoint(needed)


def test_students_read_the_deadline_which_is_never_taken_for_their_words(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    term = Term.begin(tmp_path)
    done = release(course=load_course(tmp_path))
    readme = unzip_files((done.students / "hw1.zip").read_bytes())["hw1/README.md"]
    for text in (readme, done.exercises["averages"].handout["averages.ipynb"]):
        assert b"**Due Friday 12 March 2027, 23:59 (America/New_York).** Each day begun" in text
        assert b"three figures or three decimals" in text
    term.configure("2027-03-12", "2027-03-19")
    term.grade(term.save("class/ana", done.exercises["averages"].handout))
    assert term.column("total") == {"ana": "0"}


def test_handouts_of_the_first_release_are_still_recognised_and_graded(tmp_path):
    with zipfile.ZipFile(ROOT / "tests/release/handout-v1.zip") as archive:
        archive.extractall(tmp_path / "class")
    assert dimred("grade", tmp_path / "class", "--out", tmp_path / "out", cwd=ROOT).returncode == 0
    seen = [
        (row["student"], row["auto_score"], row["written_pending"])
        for row in rows(tmp_path / "out/grades.csv")
    ]
    assert seen == [("blank", "0", "0"), ("solved", "10", "1")]
    assert not any("raised an error" in page.read_text() for page in tmp_path.glob("out/feedback/*/*"))
