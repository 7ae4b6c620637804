"""Grading one student's upload from an unpacked zip, and putting the result into plain text."""

import json
import time
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from autograder.course import Course
from autograder.course.kit import Kit
from autograder.course.settings import Settings
from autograder.errors import GraderError
from autograder.hosts import read_kit
from autograder.intake import read_submissions
from autograder.intake.names import name_students
from autograder.intake.students import find_uploads
from autograder.judge import grade_notebook
from autograder.records import (
    GRADED,
    CellProblem,
    CheckResult,
    Options,
    Outcome,
    QuestionResult,
    Result,
    Submission,
)


@dataclass(frozen=True)
class Marked:
    kit: Kit
    result: Result
    trouble: str = ""
    """Why there was no notebook to grade, in words for the student. The result is then all zeros."""


def grade_upload(source: Path, upload: Path, options: Options, timed: bool = False) -> list[Marked]:
    """One entry for each of the zip's exercises. A fault of ours in any of them raises `GraderError`.

    `timed` is for Gradescope, which gives nothing at all for a run that outlasts its timeout.
    """
    contents = json.loads((source / "course.json").read_bytes())
    kits = {slug: read_kit(source, slug) for slug in contents.pop("exercises")}
    course = Course(source, Settings(**contents), {slug: kit.exercise for slug, kit in kits.items()})
    if timed:  # With some to spare, for starting and for writing the results.
        options = replace(options, deadline=time.monotonic() + 0.95 * 60 * course.settings.gradescope_minutes)
    # Read as a class of one, so that all files in the folder are the same student's.
    others = [path for path in upload.parent.iterdir() if path != upload]
    uploads = find_uploads([upload.parent], course, skip=others)
    found = {each.exercise: each for each in read_submissions(uploads, name_students(uploads, {}), course)}
    marked = []
    for slug, kit in kits.items():
        submission = found.get(slug) or found.get("")
        if not (submission and submission.notebook):
            marked.append(_not_handed_in(kit, submission))
            continue
        result = grade_notebook(kit, submission.notebook, options)
        if result.status != GRADED:
            raise GraderError(f"{slug}: {result.detail}")
        marked.append(Marked(kit, result))
    return marked


def _not_handed_in(kit: Kit, submission: Submission | None) -> Marked:
    slug = kit.exercise.slug
    # A zip knows only its own exercises, so to it the course's others are unknown too.
    damaged = submission.detail if submission and submission.status != "unknown-exercise" else ""
    trouble = f"No notebook for {slug} could be graded. {damaged or f'Hand in your copy of {slug}.ipynb.'}"
    missing: dict[str, Any] = {
        "name": "notebook",
        "label": trouble,
        "hidden": True,
        "outcome": Outcome.NOT_ATTEMPTED,
    }
    questions = tuple(
        QuestionResult(
            name=q.name, title=q.title, reading="", checks=(CheckResult(points=q.points, **missing),)
        )
        for q in kit.exercise.questions
    )
    return Marked(kit, Result(exercise=slug, questions=questions), trouble)


def question_id(marked: list[Marked], slug: str, question: str) -> str:
    return question if len(marked) == 1 else f"{slug}/{question}"


def describe_check(check: CheckResult) -> str:
    points = f" ({check.score:g}/{check.points:g})" if check.points else ""
    lines = [f"{check.outcome.replace('-', ' ').capitalize()}{points}: {check.label}"]
    if check.outcome is not Outcome.PASSED:
        lines += filter(None, [check.problem, check.hint and f"Try this: {check.hint}"])
    return "\n    ".join(lines)


def describe_problem(problem: CellProblem) -> str:
    line = f", line {problem.line}" if problem.line else ""
    return f"Cell {problem.cell}{line}: {problem.message}"
