"""One class, with every accident that can befall a file, through the real `dimred grade`."""

import json
import os
import shutil
from types import SimpleNamespace

import pytest

from autograder.course import load_course
from autograder.course.exercise import PLACEHOLDER, STAMP
from autograder.files import write_files, zip_files
from tests.support import code_cell, dimred, handout, rows, solution, toy_course

pytestmark = pytest.mark.slow

SLUG, SECOND, FULL = "averages", "more-averages", "15"
PROSE = "A large reading weighs as much as any other."
TOTAL = "total = flows.sum()"


def encoded(notebook, **options):
    return json.dumps(notebook, **options).encode()


def make_class(course, marker):
    """The files of each student who must get full marks, and those of everyone else."""

    def clean(slug=SLUG, **changes):
        notebook = solution(slug, course, **changes)
        answer = course.exercises[slug].written[0].model_answer
        [cell] = [cell for cell in notebook["cells"] if answer in cell["source"]]
        cell["source"] = PROSE
        return notebook

    def changed(change, **fields):
        """The clean notebook, with each cell replaced by the cells that `change` makes of it."""
        notebook = clean()
        return notebook | {"cells": [new for cell in notebook["cells"] for new in change(cell)]} | fields

    def at_total(change):
        return changed(lambda cell: change(cell) if TOTAL in cell["source"] else [cell])

    def bare(cell):
        return [{"cell_type": cell["cell_type"], "source": cell["source"]}]

    good, blank, cells = encoded(clean()), encoded(handout(SLUG, course)), clean()["cells"]
    [total] = [cell for cell in cells if TOTAL in cell["source"]]
    heavy = {"output_type": "stream", "name": "stdout", "text": ["SAVED-OUTPUT " * 8] * 500_000}
    colab = {"colab": {}, "kernelspec": {"name": "python3"}, "widgets": {"application/x": {"a": {}}}}
    greek = clean(answers={"total": "Σ = flows.sum()  # 🎉\ntotal = Σ"})
    for cell in greek["cells"]:
        cell["source"] = cell["source"].replace("\n", "\r\n").splitlines(keepends=True)
    same = {
        "clean": clean(),
        "cell-duplicated": changed(lambda cell: [cell, cell]),
        "cell-split": at_total(lambda _: [code_cell("total = flows"), code_cell("total = total.sum()")]),
        "cell-moved": clean() | {"cells": [cell for cell in cells if cell is not total] + [total]},
        "checks-deleted": changed(lambda cell: [] if cell["source"].startswith("grader.") else [cell]),
        "metadata-lost": changed(bare, metadata={}),
        "stamp-lost-too": changed(
            lambda cell: [] if STAMP.search(cell["source"]) else bare(cell), metadata={}
        ),
        "markers-lost": changed(lambda cell: [] if cell["source"].startswith("## ") else bare(cell)),
        "foreign-kernel": clean() | {"metadata": {"kernelspec": {"name": "conda-env-mine-py"}}},
        "colab": changed(bare, metadata=colab, nbformat_minor=0)
        | {"cells": [code_cell("from google.colab import drive\ndrive.mount('/content/drive')"), *cells]},
        "ids-repeated": changed(lambda cell: [cell | {"id": "same"}]),
        **{f"format-4.{minor}": changed(bare, nbformat_minor=minor) for minor in range(6)},
        "saved-outputs": at_total(lambda cell: [cell | {"outputs": [heavy]}]),
    }
    same = {name: {"hw.ipynb": encoded(notebook)} for name, notebook in same.items()}
    log = f"cbuiltins\nopen\n(V{marker}\nVw\ntR.".encode()  # Unpickling this would create the marker.
    finder = {"hw/hw.ipynb": good, "__MACOSX/hw/._hw.ipynb": b"\0", "hw/.ipynb_checkpoints/a.ipynb": blank}
    hostile = b"raise SystemExit('the student replaced this')"
    same |= {
        "bom-crlf-σ": {
            "σ.ipynb": b"\xef\xbb\xbf" + encoded(greek, ensure_ascii=False, indent=1).replace(b"\n", b"\r\n")
        },
        "renamed": {"Homework (2).IPYNB": good},
        "otter-zip": {
            "hw_2026_03_02T21_14_05_1.zip": zip_files({"hw.ipynb": good, ".OTTER_LOG": log, "hw.pdf": b""})
        },
        "zipped-folder": {"hw.zip": zip_files(finder)},
        "two-exercises": {"all.zip": zip_files({"a.ipynb": good, "b.ipynb": encoded(clean(SECOND))})},
        "scratch": {"a.ipynb": encoded({"cells": [code_cell("total = 0")]}), "b.ipynb": good},
        "two-attempts": {"a.ipynb": encoded(clean(answers={"total": "total = ..."})), "b.ipynb": good},
        "own-data": {"hw.ipynb": good, "data/flows.csv": b"flow\n1\n1\n1\n"},
        "own-helpers": {
            "hw.ipynb": encoded(clean(answers={"total": "from helpers import add\ntotal = add(flows)"})),
            "helpers.py": b"add = sum",
            **dict.fromkeys(["otter.py", "numpy.py", "reference.py", "hidden.py", "expect/form.py"], hostile),
        },
    }
    others = {
        "tie/a.ipynb": encoded(clean(answers={"total": "total = -1"})),
        "tie/b.ipynb": good,
        "markdown/hw.ipynb": encoded(at_total(lambda cell: [cell | {"cell_type": "markdown"}])),
        "forged-output.ipynb": blank.replace(b'"outputs": []', b'"outputs": [{"text": "All tests passed!"}]'),
        "untouched.ipynb": blank,
        "zero-bytes.ipynb": b"",
        "cut-short.ipynb": good[: len(good) // 2],
        "pdf.ipynb": b"%PDF-1.7\n\xe2\xe3",
        "html.ipynb": b"<!DOCTYPE html><html>",
        "nothing/report.docx": b"PK",
        "last-year.ipynb": good.replace(b"Course toy,", b"Course last-year,"),
        "biology.ipynb": encoded({"cells": [code_cell("cells = 3")]}),
        "too-many.zip": zip_files({"hw.ipynb": good} | {str(index): b"" for index in range(5000)}),
        "escaping.zip": zip_files({"hw.ipynb": good, "../escaped": b""}),
    }
    return same, others


@pytest.fixture(scope="module")
def batch(tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")
    course = toy_course(folder / "course")
    shutil.copytree(course.folder(SLUG), course.folder(SECOND))
    master = course.folder(SECOND) / "master.py"
    master.write_text(master.read_text().replace("# Averages", "# More averages"))
    same, others = make_class(load_course(course.root), folder / "marker")
    write_files(folder / "class", others)
    for student, files in same.items():
        write_files(folder / "class" / student, files)
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    out = folder / "out"
    done = dimred(
        "grade", folder / "class", "--out", out, "--course", course.root, "--jobs", 1, env=ascii_only
    )
    assert done.returncode == 0, done.stderr
    grades = rows(out / "grades.csv")
    return SimpleNamespace(
        folder=folder,
        same=list(same),
        grades=grades,
        row={row["student"]: row for row in grades if row["exercise"] != SECOND},
        questions=rows(out / "questions.csv"),
        page=lambda student: (out / f"feedback/{student}/{SLUG}.html").read_text(encoding="utf-8"),
    )


def score(row):
    return row["status"], row["auto_score"], row["auto_max"]


def test_no_accident_changes_the_score_or_the_maximum(batch):
    assert {name: score(batch.row[name]) for name in batch.same} == dict.fromkeys(
        batch.same, ("graded", FULL, FULL)
    )


def test_no_accident_loses_the_written_answer(batch):
    assert {name: batch.row[name]["written_pending"] for name in batch.same} == dict.fromkeys(batch.same, "1")
    for name in ("metadata-lost", "cell-duplicated"):
        assert PROSE in batch.page(name) and PLACEHOLDER not in batch.page(name)
    assert "a person will look" in batch.page("markers-lost")


def test_every_exercise_in_a_zip_is_graded_and_no_other(batch):
    found = [(row["student"], *score(row)) for row in batch.grades if row["exercise"] == SECOND]
    assert found == [("two-exercises", "graded", FULL, FULL)]
    assert len(batch.grades) == len(batch.row) + 1


def test_the_result_records_which_file_counted_and_a_tie_is_held(batch):
    files = [batch.row[name]["file"] for name in ("scratch", "two-attempts")]
    assert files == ["scratch/b.ipynb", "two-attempts/b.ipynb"]
    assert score(batch.row["tie"]) == ("held", "", FULL)


def test_an_answer_turned_into_markdown_is_said_not_to_have_run(batch):
    assert batch.row["markdown"]["auto_score"] == "14"
    assert "was not run" in batch.page("markdown") and "was not run" not in batch.page("clean")


def test_nothing_handed_in_is_unpickled_or_extracted(batch):
    assert not (batch.folder / "marker").exists()
    assert not list(batch.folder.rglob("escaped"))


def test_saved_outputs_are_neither_trusted_nor_echoed(batch):
    assert batch.row["forged-output"]["auto_score"] == "0"
    assert "SAVED-OUTPUT" not in batch.page("saved-outputs")
    assert (batch.folder / "out/gradebook.sqlite").stat().st_size < 5 * 2**20


def test_the_untouched_handout_is_a_real_zero(batch):
    assert score(batch.row["untouched"]) == ("graded", "0", FULL)
    assert {row["outcome"] for row in batch.questions if row["student"] == "untouched"} == {"not-attempted"}


@pytest.mark.parametrize(
    ("student", "status"),
    [
        ("zero-bytes", "empty-file"),
        ("cut-short", "broken-json"),
        ("pdf", "not-a-notebook"),
        ("html", "not-a-notebook"),
        ("nothing", "no-notebook"),
        ("last-year", "other-course"),
        ("biology", "unknown-exercise"),
        ("too-many", "archive-refused"),
        ("escaping", "archive-refused"),
    ],
)
def test_what_cannot_be_graded_has_a_cause_and_no_score(batch, student, status):
    assert (batch.row[student]["status"], batch.row[student]["auto_score"]) == (status, "")
    assert batch.row[student]["detail"]
