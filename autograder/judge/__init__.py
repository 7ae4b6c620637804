"""Grading one notebook: student code runs in a child, and otter judges its answers here."""

import contextlib
import math
import threading
import traceback
from pathlib import Path

from autograder.course.kit import Kit, missing_library
from autograder.errors import GraderError
from autograder.files import cache_folder
from autograder.judge.checks import first_fault, judge_answers, load_checks
from autograder.judge.written import heading_above, written_answers
from autograder.records import GRADER_ERROR, CellProblem, Notebook, Options, QuestionResult, Result
from autograder.run.fit_store import FitStore
from autograder.run.launcher import Launcher
from autograder.run.session import Session
from autograder.run.supervisor import Cage

_this_thread = threading.local()


def grade_notebook(kit: Kit, notebook: Notebook, options: Options) -> Result:
    """Never raises: a fault of ours comes back as a result without a score."""
    launcher = _launcher()
    launcher.mishaps = 0
    result = _attempt(kit, notebook, options, launcher)
    # A process that was killed from outside was no fault of the student's, unless it happens twice.
    return _attempt(kit, notebook, options, _launcher()) if launcher.mishaps else result


def _attempt(kit: Kit, notebook: Notebook, options: Options, launcher: Launcher) -> Result:
    try:
        return _grade(kit, notebook, options, launcher)
    except GraderError as error:
        detail = str(error)
    except Exception as error:
        detail = "".join(traceback.format_exception(error, limit=-3)).strip()
    return Result.grader_error(kit.exercise.slug, detail)


def _launcher() -> Launcher:
    """This thread's template, started on first use and again if it has died."""
    if not hasattr(_this_thread, "launcher") or not _this_thread.launcher.alive:
        _this_thread.launcher = Launcher()
    return _this_thread.launcher


def _grade(kit: Kit, notebook: Notebook, options: Options, launcher: Launcher) -> Result:
    if kit.exercise.fault:
        raise GraderError(kit.exercise.fault)
    if library := missing_library(kit.exercise):
        raise GraderError(f"The grader lacks {library}, which this exercise needs: pip install {library}")
    secrets = (*options.secrets, Path.home(), cache_folder())
    hidden = tuple(str(path.resolve()) for path in secrets)
    cage = Cage(launcher, kit.limits, options.sandboxed, hidden, options.user, options.deadline)
    # The template loads its libraries while the checks load theirs.
    with launcher.warming(kit.exercise.imports, kit.warm_up):
        checks, facts = load_checks(kit)
    rules = {name: rule.model_dump() for name, rule in kit.remember.items()}
    fits = FitStore(cage, rules, kit.toolchain) if options.remember_fits else None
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
    fault = first_fault(questions) or _other_maximum(kit, questions)
    return result.model_copy(update={"status": GRADER_ERROR, "detail": fault}) if fault else result


def _other_maximum(kit: Kit, questions: tuple[QuestionResult, ...]) -> str:
    """A score is only ever shown out of the maximum that the handout and the export have."""
    points = sum(question.points for question in questions)
    if math.isclose(points, kit.exercise.auto_points):
        return ""
    return f"The checks that ran are worth {points:g} points, and the exercise {kit.exercise.auto_points:g}."


def _placed(problem: CellProblem, notebook: Notebook) -> CellProblem:
    return problem.model_copy(update={"heading": heading_above(problem.cell, notebook)})
