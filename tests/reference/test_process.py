import shutil
import subprocess

import numpy as np
import pytest
from sklearn.cross_decomposition import PLSRegression
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression

from reference import scree
from reference.process import complete_rows, read_process
from reference.simulation import simulate
from tests.support import ROOT, SHARED, dimred, rows

SIMULATED = ROOT / "data/process-simulated.csv"
WORKBOOK = SHARED / "data/impurity_dataset-validation.xlsx"
needs_workbook = pytest.mark.skipif(not WORKBOOK.exists(), reason="the Dow workbook is not distributed")


def counts(X, threshold):
    return [scree.count(scree.retained(data), threshold) for data in (X, scree.standardise(X))]


def test_the_digits():
    X = load_digits().data
    assert scree.retained(X)[19:21] == pytest.approx([0.8943, 0.9032], abs=5e-5)
    assert counts(X, 0.9) == [21, 31]
    assert counts(X, 0.95)[0] == 29


def test_the_file_is_what_the_simulation_gives():
    assert SIMULATED.read_text().splitlines() == simulate().splitlines()
    assert SIMULATED.stat().st_size < 1_000_000


def test_the_simulation_gives_clear_counts():
    data = read_process(SIMULATED)
    X = complete_rows(data.inputs)
    assert "simulated" in data.origin
    assert (data.inputs.shape, len(X)) == ((1200, 40), 1125)
    assert counts(X, 0.89) == counts(X, 0.9) == counts(X, 0.91) == [3, 8]
    assert counts(np.nan_to_num(data.inputs), 0.9) == [2, 5]


def test_pls_needs_fewer_components_than_principal_component_regression():
    data = read_process(SIMULATED)
    table = complete_rows(np.column_stack([data.inputs, data.impurity]))
    X, y = scree.standardise(table[:, :-1]), table[:, -1]
    scores = PCA(6).fit_transform(X)
    assert PLSRegression(3).fit(X, y).score(X, y) > LinearRegression().fit(scores, y).score(scores, y) + 0.1


SAMPLE = "\n".join(SIMULATED.read_text().splitlines()[:9])


def read_text(folder, text):
    (folder / "plant.csv").write_text(text, encoding="utf-8")
    return read_process(folder / "plant.csv")


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffPlant log\n\n" + SAMPLE.upper().replace("\n", "\r\n,,\r\n"),
        SAMPLE + "\nTotal" + ",99" * 45,
        SAMPLE.replace(",", ";"),
        SAMPLE.replace(",", "\t"),
        SAMPLE.replace(",", ";").replace(".", ","),
    ],
    ids=["untidy", "totals", "semicolons", "tabs", "decimal commas"],
)
def test_a_file_as_people_save_it(tmp_path, text):
    np.testing.assert_array_equal(read_text(tmp_path, text).inputs, read_process(SIMULATED).inputs[:8])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "column headed x1"),
        (SAMPLE.replace("x7:", "x6:"), "column headed x6"),
        (SAMPLE.splitlines()[0], "rows of data"),
        (SAMPLE.replace(".", ","), "one cell for each heading"),
        (SAMPLE.replace(":00,", ":00,about "), "not a plain number"),
    ],
    ids=["empty", "repeated", "no rows", "commas for both", "words"],
)
def test_a_file_that_cannot_be_read_says_why(tmp_path, text, words):
    with pytest.raises(ValueError, match=words):
        read_text(tmp_path, text)


@needs_workbook
@pytest.mark.slow
@pytest.mark.exhaustive
def test_the_dow_workbook_from_release_to_grade(tmp_path):
    course, students, staff = tmp_path / "course", tmp_path / "students", tmp_path / "staff"
    for folder in ("source/scree-counts", "reference"):
        shutil.copytree(ROOT / folder, course / folder)
    (course / "source/course.toml").write_text(f'id = "dow"\ntitle = "Dow"\n[data]\nprocess = "{WORKBOOK}"\n')
    subprocess.run(["git", "init", "--quiet", course], check=True)

    refused = dimred("release", "--course", course, "--staff", staff)
    assert refused.returncode and "private data" in refused.stderr
    assert not list(course.glob("**/process.csv"))

    released = dimred("release", "--course", course, "--students", students, "--staff", staff)
    assert released.returncode == 0, released.stderr
    handout = students / "scree-counts"
    for name in ("scree-counts.ipynb", "data/origin.txt"):
        assert "simulat" not in (handout / name).read_text()
    inputs = np.genfromtxt(handout / "data/process.csv", delimiter=",", skip_header=1)
    X = complete_rows(inputs)
    assert (len(inputs), len(X), counts(X, 0.9), counts(X, 0.95)) == (5959, 5735, [3, 12], [4, 16])

    solution = (staff / "solutions/scree-counts.ipynb").read_text()
    (tmp_path / "class").mkdir()
    for student, scaled in (("dow", "12"), ("simulated", "8")):
        typed = solution.replace("components_needed(X_process, 0.9)", "3")
        typed = typed.replace("components_needed(X_scaled, 0.9)", scaled)
        (tmp_path / f"class/{student}.ipynb").write_text(typed)
    # In these data, filling the gaps changes one count and both curves.
    (tmp_path / "class/filled.ipynb").write_text(solution.replace("dropna()", "fillna(process.mean())"))
    graded = dimred("grade", tmp_path / "class", "--course", course, "--out", tmp_path / "out", "--jobs", 1)
    assert graded.returncode == 0, graded.stderr
    scores = {row["student"]: float(row["auto_score"]) for row in rows(tmp_path / "out/grades.csv")}
    assert scores == {"dow": 10, "simulated": 9, "filled": 9}
