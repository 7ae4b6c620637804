"""Seeded random terms through the real commands. Only the running of a notebook is made up, for speed."""

import random
import re
import shutil
import sqlite3
from collections import Counter
from contextlib import closing

import pytest
from typer.testing import CliRunner

from autograder.batch.workers import Pool
from autograder.cli import app
from autograder.course.exercise import stamp
from autograder.errors import UserError
from autograder.files import read_files, write_files, zip_files
from tests.gradebook.classroom import NEW_YORK, check, make_course, make_result
from tests.intake.samples import document
from tests.support import rows

STUDENTS = {"ana": 41, "ben": 42, "cy": 43, "eve": 44}
HOMEWORK = {"hw": ("tank", "pipe"), "next": ("valve",)}
DUE_DAY = {"hw": 12, "next": 26}
SLUGS = ("tank", "pipe", "valve")
PLATFORMS = ("folder", "canvas", "moodle", "blackboard")
MISLEADING = (
    "ana_assignsubmission_file_x",
    "ben_42_999_x",
    "HW_cy_attempt_2027-03-01-10-00-00_x",
    "ana",
    "tank",
)


@pytest.fixture(autouse=True)
def made_up_results(monkeypatch):
    def grade(pool, job):
        earned = re.search(r"flow = (\d)", "".join(cell.source for cell in job.notebook.cells))
        outcomes = ["passed" if earned and n < int(earned[1]) else "wrong" for n in range(8)]
        checks = tuple(check(outcome, 1, f"check{n}") for n, outcome in enumerate(outcomes))
        return make_result(job.kit.exercise.slug, checks, answer="", state="not-attempted")

    monkeypatch.setattr(Pool, "grade", grade)


def some_file(rng, homework, earlier):
    """Mostly the homework, and otherwise any of the accidents."""
    slug = rng.choice(HOMEWORK[homework] if rng.random() < 0.8 else SLUGS)
    work = document(stamp("sample", slug), f"flow = {rng.randint(1, 8)}", *[""] * rng.randint(0, 1))
    accidents = [
        ("ipynb", rng.choice(earlier or [work])),
        ("ipynb", document(stamp("sample", slug), "flow = ...")),
        ("ipynb", document("print(1)")),
        ("ipynb", work[:-9]),
        ("ipynb", b""),
        ("pdf", b"%PDF"),
    ]
    earlier.append(work)
    ending, content = ("ipynb", work) if rng.random() < 0.65 else rng.choice(accidents)
    return f"{rng.choice(('a', 'b', 'c', *MISLEADING))}.{ending}", content


def as_named_by(platform, student, homework, step, late, files):
    named = {}
    user = STUDENTS[student]
    for number, (name, content) in enumerate(files.items()):
        prefix = {
            "folder": f"{student}/",
            "canvas": f"{student}{'_LATE' * bool(late)}_{user}_{user}{step:02}{number}_",
            "moodle": f"{student}_{user}{DUE_DAY[homework]}_assignsubmission_file/",
            "blackboard": f"HW_{student}_attempt_2027-03-{DUE_DAY[homework] + late}-{step:02}-00-00_",
        }[platform]
        named[prefix + name] = content
    if platform == "blackboard":
        named[f"{prefix[:-1]}.txt"] = f"Name: {student} ({student})".encode()
    return named


def random_term(seed):
    """Each step is a command, with the files that each student has in its download."""
    rng = random.Random(seed)
    platform = PLATFORMS[seed % len(PLATFORMS)]
    latest = {homework: {} for homework in HOMEWORK}
    earlier = {student: [] for student in STUDENTS}
    steps = []
    for step in range(12):
        homework, student = rng.choice(list(HOMEWORK)), rng.choice(["ana", "ben", "cy"])
        downloads = [each for each in steps if each[1] is not None]
        if step > 1 and rng.random() < 0.45:
            slug, time = rng.choice(SLUGS), f"2027-03-{DUE_DAY[homework] + rng.randint(1, 3)} 12:00"
            decisions = [
                ["accept", student, slug, "--on-time"],
                ["accept", "--all", "--time", time],
                ["dismiss", student, slug, "--reason", f"Step {step}"],
                ["dismiss", "--all", "--cause", rng.choice(["unreadable", "other-assignment"])],
                ["time", student, homework, time],
                ["extend", student, homework, time],
                ["override", student, slug, "5", "--reason", "Fair"],
                ["excuse", student, homework, "--reason", "Ill"],
                ["export", "--assignment", homework],
            ]
            steps.append((rng.choice(decisions), None, homework))
            continue
        if downloads and platform != "folder" and rng.random() < 0.2:
            steps.append(rng.choice(downloads))
            continue
        for student in rng.sample(list(STUDENTS), rng.randint(1, 4)) if downloads else STUDENTS:
            files = dict(some_file(rng, homework, earlier[student]) for _ in range(rng.randint(1, 3)))
            late = rng.choice([0, 0, 0, 2])
            latest[homework][student] = as_named_by(platform, student, homework, step, late, files)
        place = rng.choice(["drop", "drop", "other"]) if platform == "folder" else f"{step}.zip"
        told = ["--assignment", homework] * rng.randint(0, 1) + ["--resubmitted"] * (rng.random() < 0.2)
        steps.append((["grade", place, *told], dict(latest[homework]), homework))
    return steps


class Play:
    """One way in which the term went, with or without one student."""

    def __init__(self, root, without=None):
        self.root, self.without, self.handed_in = root, without, set()
        later = NEW_YORK.replace("03-12", "03-26")
        make_course(root, slugs=SLUGS)
        (root / "source/course.toml").write_text(
            'id = "sample"\ntitle = "Sample"\nslip_days = 1\n'
            f"[assignments.hw]\nexercises = ['tank', 'pipe']\n{NEW_YORK}"
            f"[assignments.next]\nexercises = ['valve']\n{later}"
        )

    def lay_out(self, place, by_student):
        files = {}
        for student, own in by_student.items():
            files |= own if student != self.without else {}
        if place.endswith(".zip"):
            write_files(self.root, {place: zip_files(files)})
        else:
            shutil.rmtree(self.root / place, ignore_errors=True)
            (self.root / place).mkdir()
            write_files(self.root / place, files)
        self.handed_in |= {(place, name) for name in files if not name.endswith(".txt")}

    def do(self, words):
        """Returns the refusal, if any."""
        command, *rest = words
        out = str(self.root / "out")
        where = [str(self.root / rest.pop(0)), "--out", out] if command == "grade" else [out]
        done = CliRunner().invoke(app, [command, *where, *rest, "--course", str(self.root)])
        if done.exception and not isinstance(done.exception, UserError):
            raise done.exception
        return str(done.exception or "")

    def state(self):
        with closing(sqlite3.connect(self.root / "out/gradebook.sqlite")) as db:
            tables = [db.execute(f"SELECT * FROM {name}").fetchall() for name in ("attempts", "history")]
        return tables, read_files(self.root / "out", "**/*.csv")

    def grades(self):
        return [row for row in rows(self.root / "out/grades.csv") if not row["student"].startswith("eve")]


@pytest.mark.parametrize(
    "seed", [*range(8), *(pytest.param(seed, marks=pytest.mark.exhaustive) for seed in range(8, 40))]
)
def test_what_holds_in_every_term(tmp_path, seed):
    whole, without_eve = plays = Play(tmp_path / "whole"), Play(tmp_path / "part", without="eve")
    for words, by_student, homework in random_term(seed):
        if by_student and set(by_student) == {"eve"}:
            continue
        for play in plays if by_student else ():
            play.lay_out(words[1], by_student)
        refusals = [play.do(words) for play in plays]
        if by_student and any(refusals):
            assert "different deadlines" in "".join(refusals)
            words = [*words, "--assignment", homework]
            assert [play.do(words) for play in plays] == ["", ""]
        if words[0] == "export" and any(refusals) and not all(refusals):
            return  # Eve alone has handed it in, so there is an export in one term only.

        assert whole.grades() == without_eve.grades(), "One student's files changed another's grade."
        assert whole.handed_in <= listed(whole), "A file was dropped unlisted."
        counting = [row for row in rows(whole.root / "out/files.csv") if row["state"] == "counts"]
        assert set(Counter((row["student"], row["exercise"]) for row in counting).values()) <= {1}
        before = whole.state()
        whole.do(words)
        assert whole.state() == before, f"{words} changed something the second time."


def listed(play):
    return {(row["source"].rpartition("/")[2], row["file"]) for row in rows(play.root / "out/files.csv")}
