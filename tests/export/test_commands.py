"""From each platform's download to its import file, through `dimred grade` and `dimred export`."""

import json
import zipfile

import pytest

from autograder.gradebook import open_gradebook
from tests.gradebook import classroom
from tests.intake.samples import SHEETS, downloads, save_zip
from tests.support import ROOT, default_course, dimred, handout, rows, run_in_process, solution

pytestmark = pytest.mark.slow

SLUG = "stress-variance"
COLUMNS = {
    "canvas": ("ID", "Homework 1 (5501)", ["4021", "4022", "4023"]),
    "moodle": ("Identifier", "Grade", ["Participant 7312", "Participant 7313", "Participant 7314"]),
    "blackboard": ("Username", "Homework 1 [Total Pts: 20 Score] |773301", ["a_quill", "00123", "cy"]),
    "brightspace": (
        "OrgDefinedId",
        "Homework 1 Points Grade <Numeric MaxPoints:20 Weight:10>",
        ["#900100200", "#00123", "#900100300"],
    ),
}


def run(*arguments):
    return run_in_process(*arguments, "--course", ROOT)


def grade(folder, platform, *options, bo=None):
    """Ada hands in the solution, and Bo the untouched handout unless told otherwise."""
    ada, blank = json.dumps(solution(SLUG)).encode(), json.dumps(handout(SLUG)).encode()
    download = save_zip(folder / "download.zip", downloads(ada, blank if bo is None else bo)[platform])
    return run("grade", download, "--out", folder / "out", "--jobs", 1, *options)


def mark(out, student, share):
    with open_gradebook(out, default_course()) as book:
        points = share * default_course().exercises[SLUG].written_points
        classroom.mark(book, student, slug=SLUG, points=points)


def save_sheet(folder, text):
    (folder / "sheet.csv").write_text(text, encoding="utf-8")
    return folder / "sheet.csv"


@pytest.mark.parametrize("platform", COLUMNS)
def test_download_to_import_file(tmp_path, platform):
    key, column, people = COLUMNS[platform]
    sheet = save_sheet(tmp_path, SHEETS[platform])
    assert "Cy" in grade(tmp_path, platform, "--roster", sheet)
    said = run(
        "export", tmp_path / "out", "--assignment", SLUG, "--roster", sheet, "--column", column, "--auto-only"
    )
    written = tmp_path / "out/export" / SLUG
    scores = [(row[key], row[column]) for row in rows(written / f"{platform}-grades.csv")]
    assert scores == list(zip(people, ["20", "0", "0"]))
    assert f"is out of 20, scaled from {default_course().exercises[SLUG].auto_points:g} points" in said
    zips = [len(zipfile.ZipFile(path).namelist()) for path in written.glob("*.zip")]
    # Each of the two students gets a grade page and an exercise's page, which for Canvas are one file.
    assert zips == {"blackboard": [], "canvas": [2], "moodle": [4], "brightspace": [4]}[platform]


@pytest.mark.parametrize("platform", ["gradescope", "nbgrader"])
def test_download_to_totals(tmp_path, platform):
    grade(tmp_path, platform)
    run("export", tmp_path / "out", "--assignment", SLUG, "--auto-only")
    [path] = (tmp_path / "out/export" / SLUG).iterdir()
    shares = {row["student"][0]: float(row["score"]) / float(row["max"]) for row in rows(path)}
    assert shares == {"a": 1, "b" if platform == "gradescope" else "0": 0}


def test_an_untidy_roster_survives_marking_deciding_and_export(tmp_path):
    sheet = save_sheet(
        tmp_path,
        "\ufeff Student ; ID ; SIS User ID ; SIS Login ID ; Section ; Homework 1 (5501) \r\n"
        "    Points Possible;;;;;100,00\r\n"
        "Quill, Ada;4021;900100200;aquill3;A;\r\n"
        "Núñez, Bo;4022;00123;bo;A;50,00\r\n"
        "Lee, Cy;4023;00007;cy;A;12,50\r\n",
    )
    assert "Lee, Cy" in grade(tmp_path, "canvas", "--roster", sheet, bo=b"")
    out = tmp_path / "out"
    command = ("export", out, "--assignment", SLUG, "--roster", sheet)
    refused = dimred(*command, "--course", ROOT)
    assert refused.returncode == 1 and "still to mark" in refused.stderr.splitlines()[-1]

    mark(out, "quillada_4021", share=1)
    said = run(*command)
    assert (
        "Left out: Núñez, Bo (núñezbo_4022)" in said
        and "The file is empty" in said
        and "keeps the mark 12,50" in said
    )
    imported = out / "export" / SLUG / "canvas-grades.csv"
    assert [row["Homework 1 (5501)"] for row in rows(imported)] == ["100"]

    run("override", out, "núñezbo_4022", SLUG, 0, "--reason", "The file is empty")
    run("dismiss", out, "núñezbo_4022", "--reason", "Settled")
    mark(out, "núñezbo_4022", share=0)
    run(*command)
    assert [list(row.values()) for row in rows(imported)] == [
        ["Quill, Ada", "4021", "900100200", "aquill3", "A", "100"],
        ["Núñez, Bo", "4022", "00123", "bo", "A", "0"],
    ]
