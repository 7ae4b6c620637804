"""A course with no code behind it, and notebooks and downloads for it. All names are invented."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from autograder.batch.admission import Told, admit
from autograder.course import Course
from autograder.course.exercise import Exercise, Question, stamp
from autograder.course.settings import Settings
from autograder.files import write_files, zip_files
from autograder.gradebook import open_gradebook
from autograder.gradebook.attempts import read_notebook
from autograder.gradebook.holds import PassedOver
from autograder.gradebook.record import all_records
from autograder.gradebook.standing import standing_of

ANSWERS = {"areas": ("circle", "square", "figure"), "big-sums": ("total", "mean", "figure")}
COURSE = Course(
    Path(),
    Settings(id="maths", title="Maths"),
    {
        slug: Exercise(
            slug=slug,
            title=slug,
            questions=tuple(Question(name=n, title=n, reading="", answers=(n,), points=1) for n in names),
        )
        for slug, names in ANSWERS.items()
    },
)


def document(*sources, **metadata):
    cells = [{"cell_type": "code", "source": source} for source in sources]
    return json.dumps({"cells": cells, "metadata": metadata}).encode()


def work(slug="areas", by="", answered=3, course="maths"):
    """A handout with its first `answered` questions done, signed in its last cell."""
    answers = (f"{name} = {1 if index < answered else '...'}" for index, name in enumerate(ANSWERS[slug]))
    return document(stamp(course, slug), *answers, f"# {by}")


def author(submission):
    return submission.notebook.cells[-1].source[2:]


def files_in(book):
    """Every file in the gradebook, with its notebook and what became of it."""
    found = []
    for record in all_records(book):
        standing = standing_of(record)
        states = {each.counting.id: "counts" for each in standing.exercises.values() if each.counting}
        states |= {hold.attempt.id: hold.causes for hold in standing.holds}
        states |= {attempt.id: why for attempt, why in standing.passed_over()}
        for attempt in record.attempts:
            file = SimpleNamespace(**dict(attempt), state=states[attempt.id])
            file.notebook = attempt.digest and read_notebook(book, attempt.digest)
            file.status = attempt.refusal and attempt.refusal.status
            found.append(file)
    return found


def read_all(*paths, course=COURSE, skip=()):
    with TemporaryDirectory() as folder, open_gradebook(folder, course, create=True) as book:
        admit(book, paths, Told(), skip)
        return files_in(book)


def read(*paths, **options):
    """The files that count or are held. Nothing is run, so any two that attempt as much are both held."""
    return [file for file in read_all(*paths, **options) if not isinstance(file.state, PassedOver)]


def read_class(folder, files):
    write_files(folder, files)
    return read(folder)


def rows(submissions):
    return sorted((s.student, s.exercise or "", s.status or author(s)) for s in submissions)


def downloads(ada, bo, name="hw_1.ipynb"):
    """Each platform's download of two students' notebooks. Bo's is the later one."""
    receipt = "Name: {}\nAssignment: HW_1\nDate Submitted: Monday, March 2, 2026 9:14:05 PM EST\n"
    return {
        "canvas": {f"quillada_4021_880017_{name}": ada, f"núñezbo_LATE_4022_880018_{name}": bo},
        "moodle": {
            f"Ada Quill_7312_assignsubmission_file/{name}": ada,
            f"Bo Núñez_7313_assignsubmission_file_{name}": bo,
        },
        "blackboard": {
            f"HW_1_a_quill_attempt_2026-03-02-21-14-05_{name}": ada,
            "HW_1_a_quill_attempt_2026-03-02-21-14-05.txt": receipt.format("Ada Quill (a_quill)").encode(),
            f"HW_1_00123_attempt_2026-03-03-09-00-00_{name}": bo,
            "HW_1_00123_attempt_2026-03-03-09-00-00.txt": receipt.format("Bo Núñez (00123)").encode(),
        },
        "brightspace": {
            f"51234-90817 - Ada Quill - Mar 2, 2026 914 PM - my - {name}": ada,
            f"51235-90817 - Bo Núñez - 3 March 2026 1205 AM/{name}": bo,
            "index.html": b"<html>",
        },
        "gradescope": {
            f"assignment_12_export/submission_91/{name}": ada,
            f"assignment_12_export/submission_92/{name}": bo,
            "assignment_12_export/submission_metadata.yml": """---
submission_91:
  :submitters:
  - :name: Ada Quill
    :sid: 900100200
    :email: AQuill@example.edu
  :created_at: 2026-03-02 21:14:05.123456000 -08:00
submission_92:
  :submitters:
  - :name: Bo Núñez
    :sid: 00123
    :email: bo@example.edu
  :created_at: 2026-03-03 09:00:00.000000000 Z
""".encode(),
        },
        "nbgrader": {
            f"submitted/aquill/hw1/{name}": ada,
            "submitted/aquill/hw1/timestamp.txt": b"2026-03-02 21:14:05.000000 America/New_York",
            f"submitted/00123/hw1/{name}": bo,
            "submitted/00123/hw1/timestamp.txt": b"2026-03-03 09:00:00.000000\n",
        },
    }


def save_zip(path, files):
    write_files(path.parent, {path.name: zip_files(files)})
    return path


# Each platform's gradebook export for the class of `downloads`, and Cy, who handed in nothing.
SHEETS = {
    "canvas": """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (5500),Homework 1 (5501),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,20.00,(read only)
"Quill, Ada",4021,900100200,aquill3,Section A,4.00,,92.50
"Núñez, Bo",4022,00123,bo,Section A,,3.00,
"=Lee, Cy",4023,900100300,cy,Section A,EX,,
"Student, Test",4099,,a1b2,Section A,,,
""",
    "moodle": """\
\ufeffIdentifier,"Full name","Email address",Status,Grade,"Maximum grade","Grade can be changed",\
"Last modified (submission)","Last modified (grade)","Feedback comments"
"Participant 7312","Ada Quill",aquill@example.edu,Submitted,,20.00,Yes,"Monday, 2 March 2026",-,"Good,
see me"
"Participant 7313","Bo Núñez",bo@example.edu,Submitted,3.00,20.00,Yes,-,"Monday, 9 March 2026",
"Participant 7314","Cy =Lee",cy@example.edu,"No submission",,20.00,Yes,-,-,
""",
    "blackboard": """\
"Last Name","First Name","Username","Student ID","Total [Total Pts: up to 25 Score] |773300",\
"Homework 1 [Total Pts: 20 Score] |773301","Feedback to Learner"
"Quill","Ada","a_quill","900100200","","Needs Grading","Good"
"Núñez","Bo","00123","00123","3.00","3.00",""
"=Lee","Cy","cy","900100300","","",""
""",
    "brightspace": """\
OrgDefinedId,Username,Last Name,First Name,Quiz Points Grade <Numeric MaxPoints:5>,\
Homework 1 Points Grade <Numeric MaxPoints:20 Weight:10>,End-of-Line Indicator
#900100200,#aquill3,Quill,Ada,4,,#
#00123,#bo,Núñez,Bo,,3,#
#900100300,#cy,=Lee,Cy,,,#
""",
}
