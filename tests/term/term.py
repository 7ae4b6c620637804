"""A small course with two homeworks, and simulated notebooks, for tests through the real command."""

import json
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from autograder.course import load_course
from autograder.course.exercise import PLACEHOLDER
from autograder.files import write_files, zip_files
from autograder.gradebook import open_gradebook
from tests.gradebook import classroom
from tests.support import code_cell, dimred, rows, run_in_process, solution, toy_course

FIRST, SECOND = "averages", "spreads"
DEADLINES = """
[assignments.hw1]
title = "Homework 1"
exercises = ["averages"]
due = 2027-03-12T23:59:00
timezone = "America/New_York"
late_percent_per_day = 10

[assignments.hw2]
title = "Homework 2"
exercises = ["spreads"]
due = 2027-03-26T23:59:00
timezone = "America/New_York"
late_percent_per_day = 10
"""
POINTS = {"total": 1, "mean": 2, "figure": 4, "largest": 8}
WRONG = {
    "total": "total = -1",
    "mean": "def mean(values):\n    return -1",
    "figure": "fig_flows = -1",
    "largest": "largest = -1",
}
CANVAS_SHEET = """\
Student,ID,SIS User ID,SIS Login ID,Section,Homework 1 (5501),Homework 2 (5502)
    Points Possible,,,,,15.00,15.00
"Quill, Ada",41,901,aquill,A,,
"Núñez, Bo",42,902,bo,A,,
"Lee, Cy",43,903,cy,A,,
"Roy, Di",44,904,di,A,,
"""


@dataclass
class Term:
    """The working folder is the course, with the gradebook in `out`."""

    root: Path

    @classmethod
    def begin(cls, root):
        first = toy_course(root).folder(FIRST)
        second = shutil.copytree(first, first.with_name(SECOND))
        term = cls(root)
        term.edit(second / "master.py", "# Averages", "# Spreads")
        with (root / "source/course.toml").open("a") as file:
            file.write(DEADLINES)
        return term

    def edit(self, path, old, new):
        text = (self.root / path).read_text()
        assert old in text
        (self.root / path).write_text(text.replace(old, new, 1))

    def configure(self, old, new):
        self.edit("source/course.toml", old, new)

    def notebook(self, score=15, slug=FIRST, extra=(), unanswered=(), written=None):
        """One that earns this many of the 15 automatic points, with these cells added at its end."""
        course = load_course(self.root)
        answers = {name: WRONG[name] for name, points in POINTS.items() if not score & points}
        answers |= {name: f"{name} = ..." for name in unanswered}
        notebook = solution(slug, course, answers)
        model_answer = course.exercises[slug].written[0].model_answer
        for cell in notebook["cells"]:
            if model_answer in cell["source"]:
                cell["source"] = written or PLACEHOLDER
        notebook["cells"] += map(code_cell, extra)
        return json.dumps(notebook).encode()

    def save(self, name, files):
        if isinstance(files, str):
            write_files(self.root, {name: files.encode()})
        elif name.endswith(".zip"):
            write_files(self.root, {name: zip_files(files)})
        else:
            write_files(self.root / name, files)
        return name

    def grade(self, *arguments):
        return run_in_process("grade", *arguments, "--out", "out", "--jobs", 1)

    def do(self, command, *arguments):
        return run_in_process(command, "out", *arguments)

    def refusal(self, command, *arguments):
        where = (*arguments, "--out", "out") if command == "grade" else ("out", *arguments)
        done = dimred(command, *where)
        assert done.returncode == 1
        assert re.fullmatch(r"Course: .*\ndimred: .*\n", done.stderr), done.stderr
        return done.stderr

    def column(self, name="auto_score", slug=FIRST):
        grades = rows(self.root / "out/grades.csv")
        return {row["student"]: row[name] for row in grades if row["exercise"] == slug}

    def held(self):
        """Each hold's student and causes, as `dimred held` prints them."""
        printed = self.do("held")
        causes = re.findall(r"^  In .*\n  ([a-z, -]+):", printed, re.M)
        students = re.findall(r"dimred dismiss out ('[^']+'|\S+)", printed)
        return [(student.strip("'"), cause) for student, cause in zip(students, causes, strict=True)]

    def export(self, name, sheet, *more):
        """The grade of each row of the import file, by its first cell."""
        self.said = self.do("export", "--assignment", name, "--roster", self.save("sheet.csv", sheet), *more)
        [path] = (self.root / "out/export" / name).glob("*-grades.csv")
        self.imported = rows(path)
        column = 1 if path.name.startswith("moodle") else -1
        return {next(iter(row.values())): list(row.values())[column] for row in self.imported}

    def mark(self, student, slug=FIRST, **mark):
        with open_gradebook(self.root / "out", load_course(self.root)) as book:
            classroom.mark(book, student, slug=slug, **mark)


def blackboard(title, student, time, name="hw.ipynb"):
    """A file's name in a download, which has the time."""
    return f"{title}_{student}_attempt_{re.sub('[ :]', '-', time)}-00_{name}"
