"""Grading one notebook: student code runs in a child, and otter judges its answers here."""

import contextlib
import threading
import traceback
from dataclasses import dataclass
from pathlib import Path

from autograder.course.kit import Kit, installed_versions, missing_library
from autograder.errors import GraderError
from autograder.files import cache_folder
from autograder.judge.checks import judge_answers, load_checks
from autograder.judge.written import heading_above, written_answers
from autograder.records import GRADER_ERROR, CellProblem, Notebook, Outcome, Result
from autograder.run.fit_store import FitStore
from autograder.run.launcher import Launcher
from autograder.run.session import Session
from autograder.run.supervisor import Cage

_this_thread = threading.local()


@dataclass(frozen=True)
class Conditions:
    sandboxed: bool = True
    remember_fits: bool = True
    secrets: tuple[Path, ...] = ()
    user: int | None = None
    """For root on a host that cannot confine: the user id that student code runs as."""


def grade_notebook(kit: Kit, notebook: Notebook, conditions: Conditions = Conditions()) -> Result:
    """Never raises: a fault of ours comes back as a result without a score."""
    launcher = _launcher()
    launcher.mishaps = 0
    result = _attempt(kit, notebook, conditions, launcher)
    # A process that was killed from outside was no fault of the student's, unless it happens twice.
    return _attempt(kit, notebook, conditions, _launcher()) if launcher.mishaps else result


def _attempt(kit: Kit, notebook: Notebook, conditions: Conditions, launcher: Launcher) -> Result:
    try:
        return _grade(kit, notebook, conditions, launcher)
    except GraderError as error:
        detail = str(error)
    except Exception as error:
        detail = "".join(traceback.format_exception(error, limit=-3)).strip()
    return Result(exercise=kit.exercise.slug, status=GRADER_ERROR, detail=detail)


def version_mismatch(versions: dict[str, str]) -> str:
    here = installed_versions(versions)
    differing = [name for name in versions if here[name] != versions[name]]
    return ", ".join(f"{name} {here[name]} in place of {versions[name]}" for name in differing)


def _launcher() -> Launcher:
    """This thread's template, started on first use and again if it has died."""
    if not hasattr(_this_thread, "launcher") or not _this_thread.launcher.alive:
        _this_thread.launcher = Launcher()
    return _this_thread.launcher


def _grade(kit: Kit, notebook: Notebook, conditions: Conditions, launcher: Launcher) -> Result:
    if kit.exercise.fault:
        raise GraderError(kit.exercise.fault)
    if library := missing_library(kit.exercise):
        raise GraderError(f"The grader lacks {library}, which this exercise needs: pip install {library}")
    secrets = (*conditions.secrets, Path.home(), cache_folder())
    hidden = tuple(str(path.resolve()) for path in secrets)
    cage = Cage(launcher, kit.limits, conditions.sandboxed, hidden, conditions.user)
    # The template loads its libraries while the checks load theirs.
    with launcher.warming(kit.exercise.imports, kit.warm_up):
        checks, facts = load_checks(kit)
    rules = {name: rule.model_dump() for name, rule in kit.remember.items()}
    fits = FitStore(cage, rules, kit.toolchain) if conditions.remember_fits else None
    with contextlib.closing(Session(kit, notebook, cage, fits)) as session:
        session.run()
        questions = judge_answers(kit.exercise, checks, facts, session)
    result = Result(
        exercise=kit.exercise.slug,
        questions=questions,
        written=written_answers(kit.exercise, notebook),
        problems=tuple(_placed(problem, notebook) for _, problem in sorted(session.problems.items())),
        figures=session.figures,
        usage=session.usage(),
    )
    faults = [
        check for question in questions for check in question.checks if check.outcome is Outcome.GRADER_ERROR
    ]
    if faults:
        detail = f"The check {faults[0].name} failed: {faults[0].problem}"
        return result.model_copy(update={"status": GRADER_ERROR, "detail": detail})
    return result


def _placed(problem: CellProblem, notebook: Notebook) -> CellProblem:
    return problem.model_copy(update={"heading": heading_above(problem.cell, notebook)})
