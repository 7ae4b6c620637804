"""What `run_autograder` and `setup.sh` run, in a folder laid out as Gradescope's `/autograder`."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from autograder.course.kit import installed_versions, version_mismatch
from autograder.errors import GraderError
from autograder.files import write_file
from autograder.hosts.submission import Marked, describe_check, grade_upload, question_id
from autograder.judge.libraries import installed
from autograder.machine import obstacle
from autograder.records import Options, Outcome

STUDENT = 61234
"""A user and group id that owns nothing. It needs no account."""
PYTHON = "python"
"""The folder that `setup.sh` installs into, and the only one that student code may read."""
WRITTEN_STATES = {
    "answered": "Your answer was found. A person will mark it.",
    "not-attempted": "Not attempted: the placeholder text is still there.",
    "not-located": "Your answer is not under its heading. A person will look for it.",
}


def run(root: Path) -> None:
    """On a fault, the results that `run_autograder` wrote beforehand stand. They hold no score."""
    began = time.monotonic()
    options, protections = protect(root)
    marked = grade_upload(root / "source", root / "submission", options, timed=True)
    tests = [test for each in marked for test in (*_at_once(each), *_after_publication(each, marked))]
    released = {name: version for each in marked for name, version in each.kit.versions.items()}
    # setup.sh leaves out what these exercises do not need.
    versions = {name: released[name] for name, here in installed_versions(released).items() if here != "none"}
    notes = f"{protections}\nVersions that differ from the release: {version_mismatch(versions) or 'none'}."
    results = {
        "score": sum(test.get("score", 0) for test in tests),
        "execution_time": round(time.monotonic() - began),
        "output": "You see the form of your answers now, and your marks when grades are published.",
        "stdout_visibility": "hidden",
        "tests": [*tests, {"name": "For staff: protections", "visibility": "hidden", "output": notes}],
    }
    write_file(root / "results" / "results.json", json.dumps(results, indent=1).encode())


def prove(root: Path) -> None:
    """Fails the build unless the solutions earn everything. Fits and library sets stay in the image."""
    options = protect(root)[0]
    for each in grade_upload(root / "source", root / "source" / "solutions", options):
        for name, pins in each.kit.library_sets.items():
            installed(name, pins, options.libraries)
        if each.result.score != each.kit.exercise.auto_points:
            lines = [
                *(problem.summary for problem in each.result.problems),
                *map(describe_check, each.result.checks),
            ]
            raise GraderError(
                "\n".join([f"The solution of {each.result.exercise} loses points here.", *lines])
            )


def protect(root: Path) -> tuple[Options, str]:
    """The best confinement that this host allows, and a description of it for staff."""
    libraries = root / PYTHON / "libraries"
    if not obstacle():
        held = "Landlock and seccomp held: student code had only its own folder, and no network."
        return Options(secrets=(root / "source",), libraries=libraries), held
    if os.geteuid():
        raise GraderError(
            f"Student code cannot be confined here: {obstacle()}, and only root can change user."
        )
    # The metadata holds earlier results, hidden ones included.
    for path in root.iterdir():
        if path.name != PYTHON:
            path.chmod(0o700)
    root.chmod(0o755)
    # Otherwise a student's import would fail, and cost them marks.
    if not _student_can("import numpy, matplotlib"):
        raise GraderError(
            f"User {STUDENT} cannot run {sys.executable}: install Python outside any home folder."
        )
    filtered = _student_can("from autograder.sandbox.confine import restrict_system_calls as r; r()")
    return Options(sandboxed=False, user=STUDENT, libraries=libraries), (
        f"Landlock did not hold: {obstacle()}.\n"
        f"A separate user ({STUDENT}) and file modes held: the checks and the results were out of reach.\n"
        + (
            "seccomp held: there was no network."
            if filtered
            else "seccomp did not hold: the network was open."
        )
    )


def _student_can(code: str) -> bool:
    command = [sys.executable, "-I", "-c", code]
    try:
        return not subprocess.call(command, user=STUDENT, group=STUDENT, extra_groups=[], cwd="/")
    except PermissionError:
        return False


def _at_once(marked: Marked) -> Iterator[dict[str, Any]]:
    """What a student may see before the deadline. Nothing here depends on a hidden check."""

    def entry(name: str, passed: bool, lines: list[str]) -> dict[str, Any]:
        outcome = {"status": "passed" if passed else "failed", "output": "\n".join(lines)}
        return {"name": f"{marked.kit.exercise.title}: {name}", "visibility": "visible", **outcome}

    if marked.trouble:
        yield entry("your file", False, [marked.trouble])
        return
    if marked.choice:
        yield entry("your files", False, [marked.choice])
    if problems := marked.result.problems:
        advice = "Cells count from the top, text cells included. Fix the first, then run all cells again."
        yield entry("cells that did not finish", False, [*(problem.summary for problem in problems), advice])
    public = [check for check in marked.result.checks if not check.hidden]
    in_form = all(check.outcome is Outcome.PASSED for check in public)
    yield entry("the form of your answers", in_form, list(map(describe_check, public)))
    for question, answer in zip(marked.kit.exercise.written, marked.result.written, strict=True):
        yield entry(question.title, answer.state == "answered", [WRITTEN_STATES[answer.state]])


def _after_publication(marked: Marked, everything: list[Marked]) -> Iterator[dict[str, Any]]:
    exercise = marked.kit.exercise
    for question in marked.result.questions:
        lines = [describe_check(check) for check in question.checks if check.hidden]
        if question.score < question.points and question.reading:
            lines.append(f"To reread in the chapter: {question.reading}")
        yield {
            "name": f"{exercise.title}: {question.title}",
            "visibility": "after_published",
            "score": question.score,
            "max_score": question.points,
            "output": "\n".join(lines),
            "tags": [question_id(everything, exercise.slug, question.name)],
        }


if __name__ == "__main__":
    try:
        {"run": run, "prove": prove}[sys.argv[1]](Path(sys.argv[2]).resolve())
    except GraderError as error:
        sys.exit(f"No score was given. {error}")
