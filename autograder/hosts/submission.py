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
from autograder.intake import best_files, read_hand_in
from autograder.intake.entries import Entry, list_folder
from autograder.judge import grade_notebook
from autograder.records import (
    GRADED,
    CheckResult,
    Options,
    Outcome,
    QuestionResult,
    Refusal,
    Result,
    Submission,
)


@dataclass(frozen=True)
class Marked:
    kit: Kit
    result: Result
    trouble: str = ""
    """Why there was no notebook to grade, in words for the student. The result is then all zeros."""
    choice: str | None = None
    """Which of several notebooks was graded, in words for the student."""


def grade_upload(source: Path, upload: Path, options: Options, timed: bool = False) -> list[Marked]:
    """One entry for each of the zip's exercises. A fault of ours in any of them raises `GraderError`.

    `timed` is for Gradescope, which gives nothing at all for a run that outlasts its timeout.
    """
    contents = json.loads((source / "course.json").read_bytes())
    kits = {slug: read_kit(source, slug) for slug in contents.pop("exercises")}
    course = Course(source, Settings(**contents), {slug: kit.exercise for slug, kit in kits.items()})
    if timed:  # With some to spare, for starting and for writing the results.
        options = replace(options, deadline=time.monotonic() + 0.95 * 60 * course.settings.gradescope_minutes)
    entries = list(list_folder(upload)) or [Entry((upload.name,), upload.name, is_folder=True)]
    submissions = read_hand_in(entries, course)
    return [_grade_exercise(kit, submissions, options) for kit in kits.values()]


def _grade_exercise(kit: Kit, submissions: list[Submission], options: Options) -> Marked:
    """These routes have no holds: of files that attempt as much, the student is told which was graded."""
    slug = kit.exercise.slug
    own = [each for each in submissions if each.facts.exercise == slug]
    if not own:
        unplaced = [each for each in submissions if not each.facts.exercise]
        return _not_handed_in(kit, unplaced[0].facts.refusal if unplaced else None)
    best = best_files([each.facts for each in own])[0]
    notebook = next(each.notebook for each in own if each.facts is best)
    if not notebook:
        return _not_handed_in(kit, best.refusal)
    result = grade_notebook(kit, notebook, options)
    if result.status != GRADED:
        raise GraderError(f"{slug}: {result.detail}")
    others = [each.facts.file for each in own if each.facts.attempted and each.facts is not best]
    if not others:
        return Marked(kit, result)
    return Marked(
        kit, result, choice=f"{best.file} was graded, and not {' or '.join(others)}. Hand in only one."
    )


def _not_handed_in(kit: Kit, refusal: Refusal | None) -> Marked:
    slug = kit.exercise.slug
    # A zip knows only its own exercises, so to it the course's others are unknown too.
    damaged = refusal.detail if refusal and refusal.status != "unknown-exercise" else ""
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
    lines = [f"{_verdict(check)}{points}: {check.label}"]
    if check.outcome is not Outcome.PASSED:
        lines += filter(None, [check.problem, check.hint and f"Try this: {check.hint}"])
    elif check.follow_through:
        lines.append(f"{check.follow_through} The earlier mistake costs points only once.")
    return "\n    ".join(lines)


def _verdict(check: CheckResult) -> str:
    if check.outcome is Outcome.PASSED and check.follows:
        return "Follow-through"
    if check.outcome is not Outcome.PASSED and check.credit:
        return "Partly right"
    return check.outcome.replace("-", " ").capitalize()
