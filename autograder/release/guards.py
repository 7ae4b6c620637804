"""Reasons to refuse a release."""

import re
import subprocess
from pathlib import Path

from autograder.course import Course
from autograder.course.kit import Kit
from autograder.course.preparing import data_sources
from autograder.errors import UserError
from autograder.records import GRADED, Outcome, Result

HEADROOM = 5
"""A solution may use only this fraction of a limit, so that slower honest work still fits."""
PLACE = re.compile(r"\((?P<file>public\.py|hidden\.py), line (?P<line>\d+)\)$")


def solution_faults(kit: Kit, result: Result) -> list[str]:
    faults = grading_faults(kit, result) + _cell_faults("solution", result)
    for check in result.checks:
        if check.outcome not in (Outcome.PASSED, Outcome.GRADER_ERROR):
            faults.append(f"The solution fails the check {check.name}: {check.problem} {check.hint}".strip())
        elif check.follows:
            faults.append(f"The solution passes the check {check.name} only by follow-through.")
    for measure in ("cell_seconds", "call_seconds", "notebook_seconds"):
        used = getattr(result.usage, measure)
        limit = getattr(kit.limits, measure)
        if used * HEADROOM > limit:
            faults.append(
                f"The solution uses {used:g} s, over a fifth of {measure} = {limit:g}. "
                "Raise that limit in course.toml."
            )
    return faults


def blank_faults(kit: Kit, result: Result) -> list[str]:
    faults = grading_faults(kit, result) + _cell_faults("blank handout", result)
    if result.problems:
        faults.append(
            "Students must be able to run all cells before they answer. Put given code that uses an answer "
            "under `if x is not ...:`, or in the solution. An unanswered function returns None."
        )
    for check in result.checks:
        if check.score:
            faults.append(f"The blank handout earns points from the check {check.name}.")
    return faults


def grading_faults(kit: Kit, result: Result) -> list[str]:
    """Why a notebook has no score: each check that is at fault, or else the grader's own trouble."""
    if result.status == GRADED:
        return []
    faults = []
    for check in result.checks:
        if check.outcome is Outcome.GRADER_ERROR:
            faults.append(_with_faulty_line(kit, f"The check {check.name} is at fault: {check.problem}"))
    return faults or [_with_faulty_line(kit, f"It could not be graded. {result.detail.splitlines()[-1]}")]


def _with_faulty_line(kit: Kit, fault: str) -> str:
    place = PLACE.search(fault)
    if not place:
        return fault
    line = kit.code[place["file"]].splitlines()[int(place["line"]) - 1]
    return f"{fault}\n    {line.decode(errors='replace').strip()}"


def _cell_faults(what: str, result: Result) -> list[str]:
    faults = []
    for problem in result.problems:
        code = f"\n    {problem.source_line}" if problem.source_line else ""
        faults.append(f"Cell {problem.cell} of the {what} fails: {problem.message}{code}")
    return faults


def rubric_faults(kit: Kit) -> list[str]:
    faults = []
    for question in kit.exercise.written:
        most = sum(max(item.points, 0) for item in question.rubric)
        if question.rubric and round(most, 6) < question.points:
            faults.append(
                f"The rubric items of {question.name} add up to {most:g}, "
                f"so nobody could earn its {question.points:g} points."
            )
    return faults


def check_folders(course: Course, slugs: list[str], students: Path, staff: Path) -> None:
    if staff.is_relative_to(students) or (course.root / "source").is_relative_to(students):
        raise UserError(f"{students} goes to students, so it cannot hold the staff folder or the course.")
    shareable = {(course.root / path).resolve() for path in course.settings.shareable}
    for slug in slugs:
        private = [path for path in data_sources(course, slug).values() if path.resolve() not in shareable]
        if private and _git_would_track(students / slug):
            raise UserError(
                f"{private[0].name} is private data, and git would track {students}. "
                "Pass --students with a folder that git ignores."
            )


def _git_would_track(folder: Path) -> bool:
    repositories = [parent for parent in folder.parents if (parent / ".git").exists()]
    if not repositories:
        return False
    git = ["git", "-C", str(repositories[0])]
    tracked_files = subprocess.run([*git, "ls-files", "--", folder], capture_output=True).stdout
    is_ignored = subprocess.run([*git, "check-ignore", "--quiet", "--", folder / "data"]).returncode == 0
    return bool(tracked_files) or not is_ignored
