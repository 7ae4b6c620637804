"""Exports from a gradebook that is filled in directly, so that no notebook has to run."""

import csv
import io
import zipfile
from dataclasses import replace
from xml.etree import ElementTree

import nbformat
import pytest

from autograder.batch.admission import Told, admit
from autograder.course.assignments import Assignment
from autograder.course.exercise import WrittenQuestion
from autograder.course.kit import source_fingerprint
from autograder.errors import UserError
from autograder.export import export
from autograder.files import unzip_files, write_files, zip_files
from autograder.gradebook import open_gradebook, settling
from autograder.gradebook.results import add_result, set_kit
from autograder.records import GRADER_ERROR, CheckResult, Outcome, QuestionResult, Result, WrittenAnswer
from tests.intake.samples import COURSE, SHEETS, author, downloads, files_in, work

DOWNLOADS = downloads(work(), work(answered=1))


def result(submission, course):
    """A point for each question answered."""
    if author(submission) == "our fault":
        return Result(exercise=submission.exercise, status=GRADER_ERROR)
    exercise, questions = course.exercises[submission.exercise], []
    for question, cell in zip(exercise.questions, submission.notebook.cells[1:]):
        outcome = Outcome.NOT_ATTEMPTED if "..." in cell.source else Outcome.PASSED
        check = CheckResult(name="a", label="A", hidden=True, points=1, outcome=outcome)
        questions.append(QuestionResult(name=question.name, title="Q", reading="", checks=(check,)))
    written = [WrittenAnswer(question=each.name, text="So.", state="answered") for each in exercise.written]
    return Result(exercise=submission.exercise, questions=questions, written=written)


@pytest.fixture
def run(tmp_path):
    def run(download, sheet=None, course=COURSE, **options):
        write_files(tmp_path / "in", download)
        with open_gradebook(tmp_path / "out", course, create=True) as book:
            admit(book, [tmp_path / "in"], Told(list(course.settings.assignments)))
            for slug in course.exercises:
                set_kit(book, slug, "f", source_fingerprint(course, slug))
            for each in files_in(book):
                if each.notebook:
                    add_result(book, each.digest, "f", result(each, course))
        if sheet:
            write_files(tmp_path, {"sheet.csv": sheet.encode()})
            options = {"roster": tmp_path / "sheet.csv"} | options
        return export(tmp_path / "out", course, **options)

    return run


def content(done, ending):
    [path] = [path for path in done.files if path.name.endswith(ending)]
    return path.read_bytes()


def table(done, ending="grades.csv"):
    return list(csv.reader(io.StringIO(content(done, ending).decode())))


def canvas_scores(done):
    return {row[1]: row[-1] for row in table(done)[1:]}


IMPORTS = {
    "canvas": """\
Student,ID,SIS User ID,SIS Login ID,Section,Homework 1 (5501)
"Quill, Ada",4021,900100200,aquill3,Section A,20
"Núñez, Bo",4022,00123,bo,Section A,6.67
"'=Lee, Cy",4023,900100300,cy,Section A,0
""",
    "moodle": """\
Identifier,Grade,Last modified (grade)
Participant 7312,20,-
Participant 7313,6.67,"Monday, 9 March 2026"
Participant 7314,0,-
""",
    "blackboard": """\
"Last Name","First Name","Username","Student ID","Homework 1 [Total Pts: 20 Score] |773301"
"Quill","Ada","a_quill","900100200","20"
"Núñez","Bo","00123","00123","6.67"
"'=Lee","Cy","cy","900100300","0"
""",
    "brightspace": """\
OrgDefinedId,Username,Homework 1 Points Grade <Numeric MaxPoints:20 Weight:10>,End-of-Line Indicator
#900100200,#aquill3,20,#
#00123,#bo,6.67,#
#900100300,#cy,0,#
""",
}


@pytest.mark.parametrize("platform", SHEETS)
def test_the_import_holds_one_scaled_column(run, platform):
    done = run(DOWNLOADS[platform], SHEETS[platform], column=None if platform == "moodle" else "homework 1")
    assert content(done, "grades.csv").decode().replace("\r\n", "\n") == IMPORTS[platform]
    assert "is out of 20, scaled from 3 points." in done.notes[1]
    assert any(note.startswith("Handed in nothing") and "Cy" in note for note in done.notes)
    assert done.left_out == {}


@pytest.mark.parametrize(
    ("platform", "names"),
    [
        ("canvas", ["núñezbo_LATE_4022_880018_feedback.ipynb", "quillada_4021_880017_feedback.ipynb"]),
        (
            "moodle",
            [
                "Ada Quill_7312_assignsubmission_file_/areas-feedback.html",
                "Ada Quill_7312_assignsubmission_file_/areas.grade.html",
                "Bo Núñez_7313_assignsubmission_file_/areas-feedback.html",
                "Bo Núñez_7313_assignsubmission_file_/areas.grade.html",
            ],
        ),
        (
            "brightspace",
            [
                "51234-90817 - Ada Quill - Mar 2, 2026 914 PM - areas-feedback.html",
                "51234-90817 - Ada Quill - Mar 2, 2026 914 PM - areas.grade.html",
                "51235-90817 - Bo Núñez - 3 March 2026 1205 AM/areas-feedback.html",
                "51235-90817 - Bo Núñez - 3 March 2026 1205 AM/areas.grade.html",
            ],
        ),
    ],
)
def test_feedback_is_named_as_the_platform_needs_and_reaches_its_owner(run, platform, names):
    with zipfile.ZipFile(io.BytesIO(content(run(DOWNLOADS[platform]), "feedback.zip"))) as archive:
        assert archive.namelist() == names
        for name in names:
            assert (b"quill" in archive.read(name).lower()) == ("quill" in name.lower())


def returned(done):
    return unzip_files(content(done, "feedback.zip"))


def test_canvas_feedback_opens_as_the_kind_of_file_that_labels_it(run):
    download = {
        "ada_1_10_hw.ipynb": work(),
        "bo_2_11_hw.zip": zip_files({"hw.ipynb": work()}),
        "cy_3_12_areas.PDF": b"%PDF-1.7",
        "di_4_13_areas.html": b"<html>",
        "ed_5_14_areas.docx": b"?",
        "flo_6_15_areas.py": b"area = 1",
    }
    files = returned(run(download))
    assert len(files) == len(download)
    nbformat.validate(nbformat.reads(files["ada_1_10_feedback.ipynb"], 4))
    assert list(unzip_files(files["bo_2_11_feedback.zip"])) == ["areas-feedback.html", "areas.grade.html"]
    assert files["cy_3_12_feedback.pdf"].startswith(b"%PDF-")
    assert files["di_4_13_feedback.html"].count(b"<html") == 1
    assert files["di_4_13_feedback.html"].count(b"<main>") == 2
    word = {
        name: ElementTree.fromstring(xml) for name, xml in unzip_files(files["ed_5_14_feedback.docx"]).items()
    }
    assert "No grade yet" in word["word/document.xml"].itertext()
    text = files["flo_6_15_feedback.txt"].decode()
    assert "No grade yet" in text.splitlines()
    assert "<" not in text


def test_a_notebook_takes_the_feedback_where_a_pdf_came_with_it(run):
    download = {"ada_1_10_hw.ipynb": work(), "ada_1_11_areas.pdf": b"%PDF-1.7"}
    assert list(returned(run(download))) == ["ada_1_10_feedback.ipynb"]


def test_feedback_goes_to_the_latest_attempt_though_an_earlier_one_counts(run, tmp_path):
    run({"ada_1_10_hw.ipynb": work()})
    (tmp_path / "in/ada_1_10_hw.ipynb").unlink()
    run({"ada_1_20_hw.ipynb": b"{"})
    with open_gradebook(tmp_path / "out", COURSE) as book:
        settling.dismiss(book, "ada_1", reason="Staff's own words")
    done = run({})
    assert table(done, "totals.csv")[1][2:] == ["3", "3"]
    [(name, notebook)] = returned(done).items()
    assert name == "ada_1_20_feedback.ipynb"
    assert b"Staff" not in notebook
    assert b"ada_1_20_hw.ipynb" in notebook


def test_a_student_whose_only_file_was_set_aside_is_told_so(run, tmp_path):
    run({"ada_1_10_hw.ipynb": work(), "bo_2_11_areas.ipynb": b""})
    with open_gradebook(tmp_path / "out", COURSE) as book:
        settling.dismiss(book, "bo_2")
    assert b"Set aside by staff. The file is empty" in returned(run({}))["bo_2_11_feedback.ipynb"]


def test_whoever_the_zip_cannot_reach_is_named(run):
    done = run({"ada_1_10_hw.ipynb": work(), "bo_2_text.html": b"<p>See my email."})
    assert any(note.startswith("The zip cannot reach") and note.endswith("bo_2.") for note in done.notes)


@pytest.mark.parametrize("platform", ["gradescope", "nbgrader"])
def test_a_platform_that_needs_no_import_gets_the_totals(run, platform):
    done = run(DOWNLOADS[platform])
    assert [path.name for path in done.files] == ["totals.csv"]
    assert sorted(row[2:] for row in table(done, "totals.csv")[1:]) == [["1", "3"], ["3", "3"]]


@pytest.mark.parametrize("bad", [b"", work(by="our fault")])
def test_whoever_has_no_score_is_left_out_and_listed(run, bad):
    done = run(downloads(work(), bad)["canvas"], SHEETS["canvas"], column="5501")
    assert canvas_scores(done) == {"4021": "20", "4023": "0"}
    assert list(done.left_out) == ["Núñez, Bo (núñezbo_4022)"]
    assert b"No grade yet" in returned(done)["núñezbo_LATE_4022_880018_feedback.ipynb"]


def test_excused_students_and_grades_given_without_work_are_kept(run):
    sheet = SHEETS["canvas"].replace("4.00,,", "4.00,EX,").replace("EX,,", "EX,12.00,")
    done = run(DOWNLOADS["canvas"], sheet, column="Homework 1")
    assert canvas_scores(done) == {"4022": "6.67"} and len(done.left_out) == 2


@pytest.mark.parametrize(
    ("name", "zero"),
    [
        ("gonegil_4050_880019_hw.ipynb", "0"),
        ("cy's homework.ipynb", None),
        ("team3_4021_880019_hw.ipynb", None),
    ],
)
def test_no_zero_is_given_to_somebody_whose_work_may_be_there(run, name, zero):
    download = {"núñezbo_4022_880018_hw.ipynb": work(), name: work()}
    assert canvas_scores(run(download, SHEETS["canvas"], column="Homework 1")).get("4023") == zero


def test_a_moodle_worksheet_with_its_columns_moved(run):
    sheet = "Maximum grade,Grade,ID number,Identifier,Last modified (grade)\n20,,900,Participant 7312,-\n"
    assert table(run(DOWNLOADS["moodle"], sheet))[1] == ["Participant 7312", "20", "-"]


def test_a_moodle_worksheet_in_another_language(run):
    sheet = "ID;Vollständiger Name;Status;Bewertung;Bestwertung;Zuletzt geändert\n"
    sheet += "Teilnehmer/in7312;Ada Quill;;;1.000,50;-\nTeilnehmer/in7313;Bo Núñez;;;1.000,50;-\n"
    assert [row[1] for row in table(run(DOWNLOADS["moodle"], sheet, column="Bewertung"))[1:]] == [
        "1000.5",
        "333.5",
    ]


def test_an_exercise_not_handed_in_counts_zero(run):
    assignments = {"hw1": Assignment(title="Homework 1", exercises=("areas", "big-sums"))}
    course = replace(COURSE, settings=COURSE.settings.model_copy(update={"assignments": assignments}))
    assert canvas_scores(run(DOWNLOADS["canvas"], SHEETS["canvas"], course, column="5501"))["4021"] == "20"
    assert canvas_scores(run({}, SHEETS["canvas"], course, assignment=["hw1"]))["4021"] == "10"
    done = run({"quillada_4021_880020_b.ipynb": work("big-sums")}, SHEETS["canvas"], course)
    assert canvas_scores(done) == {"4021": "20", "4022": "3.33", "4023": "0"}

    assignments["hw1"] = Assignment(exercises=("areas",))
    with pytest.raises(UserError, match="Handed in: areas, big-sums. That is not exactly the assignment hw1"):
        run({}, SHEETS["canvas"], course)


def test_pending_written_answers_stop_the_export_unless_left_out(run, tmp_path):
    why = WrittenQuestion(name="why", title="Why", prompt="", points=2, model_answer="", rubric=())
    course = replace(
        COURSE, exercises={"areas": COURSE.exercises["areas"].model_copy(update={"written": (why,)})}
    )
    with pytest.raises(UserError, match="still to mark: 2.*--auto-only"):
        run(DOWNLOADS["canvas"], course=course)
    assert not (tmp_path / "out/export").exists()
    done = run({}, SHEETS["canvas"], course, column="Homework 1", auto_only=True)
    assert canvas_scores(done)["4021"] == "20"


@pytest.mark.parametrize(
    ("sheet", "options", "message"),
    [
        (SHEETS["canvas"], {}, r"There are: Quiz \(5500\); Homework 1 \(5501\)$"),
        (SHEETS["canvas"], {"column": "Homework"}, "Say which column"),
        (SHEETS["canvas"], {"column": "Quiz", "maximum": 9}, "is out of 5"),
        (SHEETS["canvas"].replace("20.00", '"1,000"'), {"column": "5501"}, "give --maximum"),
        (SHEETS["canvas"].replace(",402", ",502"), {"column": "5501"}, "No submission matches"),
        (SHEETS["blackboard"].replace("20 Score", "20 Letter"), {}, "no grade column that takes points"),
        (None, {"column": "Quiz"}, "gradebook exports"),
        (None, {"assignment": ["big-sums"]}, "Nobody has handed in big-sums"),
    ],
)
def test_what_is_unclear_is_refused(run, sheet, options, message):
    with pytest.raises(UserError, match=message):
        run(DOWNLOADS["canvas"], sheet, **options)


def test_a_plain_roster_comes_back_whole_with_a_score_column(run):
    sheet = "\ufeff Name ; ID ;Note\nQuill, Ada;00123;=SUM(A1)\nBo Núñez;7;\nCy Lee;8;\n"
    done = run({"123.ipynb": work(answered=2), "bo nunez.ipynb": b""}, sheet)
    assert table(done, "roster-grades.csv") == [
        ["Name", "ID", "Note", "Score"],
        ["Quill, Ada", "00123", "'=SUM(A1)", "2"],
        ["Bo Núñez", "7", "", ""],
        ["Cy Lee", "8", "", "0"],
    ]


def test_a_maximum_that_the_file_lacks_can_be_given(run):
    sheet = SHEETS["brightspace"].replace(" <Numeric MaxPoints:20 Weight:10>", "")
    done = run(DOWNLOADS["brightspace"], sheet, column="Homework 1", maximum=6)
    assert [row[2] for row in table(done)[1:]] == ["6", "2", "0"]
