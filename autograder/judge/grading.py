"""Grading one notebook, with the installed libraries and, after an error, with the course's other sets."""

import contextlib
import errno
import math
import tempfile
import threading
import traceback
from pathlib import Path

from autograder.course.kit import Kit, missing_library
from autograder.errors import GraderError
from autograder.files import MB, cache_folder, digest
from autograder.judge.checks import first_fault, load_checks
from autograder.judge.fit_store import FitStore
from autograder.judge.launcher import Launcher, TemplateEnded
from autograder.judge.libraries import installed
from autograder.judge.meter import DiskWatch
from autograder.judge.session import Session
from autograder.judge.supervisor import Cage
from autograder.judge.verdict import Verdict, reach_verdict
from autograder.judge.written import written_answers
from autograder.records import GRADER_ERROR, Notebook, Options, Outcome, Preview, Result

DISK_IS_FULL = "The disk that holds temporary files is full."
LEAST_FREE_MB = 16
_this_thread = threading.local()


def grade_notebook(kit: Kit, notebook: Notebook, options: Options) -> Result:
    """Never raises: a fault of ours comes back as a result without a score."""
    try:
        return _grade(kit, notebook, options)
    except GraderError as error:
        detail = str(error)
    except Exception as error:
        detail = "".join(traceback.format_exception(error, limit=-3)).strip()
    return Result.grader_error(kit.exercise.slug, detail)


def start_early() -> None:
    """Have this thread's first template load in the background, ahead of its first notebook."""
    _launcher(None)


def _grade(kit: Kit, notebook: Notebook, options: Options) -> Result:
    if kit.exercise.fault:
        raise GraderError(kit.exercise.fault)
    if library := missing_library(kit.exercise):
        raise GraderError(f"The grader lacks {library}, which this exercise needs: pip install {library}")
    verdict = _run(kit, notebook, options, None)
    result = verdict.result
    shown = verdict  # The preview's run is chosen apart, since the score must have no part in that.
    preview = verdict.preview
    for name, pins in kit.library_sets.items():
        may_score_more = verdict.lost_to_an_error and not _fault(kit, result)
        if not may_score_more and not shown.out_of_form_by_an_error:
            break
        other = _run(kit, notebook, options, installed(name, pins, options.libraries))
        if shown.out_of_form_by_an_error and _form_merit(other.preview) > _form_merit(preview):
            shown = other
            note = f"Your notebook met an error with our libraries, so this run used the {name} versions."
            preview = other.preview.model_copy(update={"notes": (note, *other.preview.notes)})
        if may_score_more and _merit(other.result) > _merit(result):
            verdict = other
            note = (
                f"Your notebook met an error with our libraries, so it was marked with the {name} versions."
            )
            result = other.result.model_copy(update={"notes": (note, *other.result.notes)})
    written = written_answers(kit.exercise, notebook)
    result = result.model_copy(update={"written": written, "preview": _sharing_figures(preview, result)})
    if fault := _fault(kit, result):
        return result.model_copy(update={"status": GRADER_ERROR, "detail": fault})
    return result


def _merit(result: Result) -> tuple[float | None, int]:
    return result.score, -sum(problem.cost_points for problem in result.problems)


def _form_merit(preview: Preview) -> tuple[int, int]:
    return sum(check.outcome is Outcome.PASSED for check in preview.checks), -len(preview.problems)


def _sharing_figures(preview: Preview, result: Result) -> Preview:
    figures = {
        name: None if png == result.figures.get(name) else png for name, png in preview.figures.items()
    }
    return preview.model_copy(update={"figures": figures})


def _fault(kit: Kit, result: Result) -> str | None:
    points = sum(question.points for question in result.questions)
    # A score is only ever shown out of the maximum that the handout and the export have.
    if not math.isclose(points, kit.exercise.auto_points):
        return (
            f"The checks that ran are worth {points:g} points, and the exercise {kit.exercise.auto_points:g}."
        )
    return first_fault(result.questions)


def _run(kit: Kit, notebook: Notebook, options: Options, libraries: Path | None) -> Verdict:
    """A process that was killed from outside was no fault of the student's, unless it happens twice."""
    with contextlib.suppress(TemplateEnded):
        verdict, was_killed = _run_once(kit, notebook, options, libraries)
        if not was_killed:
            return verdict
    return _run_once(kit, notebook, options, libraries)[0]


def _run_once(kit: Kit, notebook: Notebook, options: Options, libraries: Path | None) -> tuple[Verdict, bool]:
    launcher = _launcher(libraries)
    # The template loads its libraries while the checks load theirs.
    with launcher.loading(kit.exercise.imports, kit.warm_up):
        checks = load_checks(kit)
    template = launcher.template(kit.exercise.imports, kit.warm_up)
    killed_before = template.children_killed
    secrets = tuple(str(path.resolve()) for path in (*options.secrets, Path.home(), cache_folder()))
    disk = DiskWatch(tempfile.gettempdir())
    cage = Cage(template, kit.limits, options.sandboxed, secrets, disk, options.user, options.deadline)
    rules = {name: rule.model_dump() for name, rule in kit.remember.items()}
    toolchain = digest(kit.toolchain, kit.warm_up, libraries.name if libraries else "installed")
    fits = FitStore(cage, rules, toolchain) if options.remember_fits else None
    with contextlib.closing(Session(kit, notebook, cage, fits)) as session:
        session.run()
        try:
            verdict = reach_verdict(kit, notebook, checks, session)
        except OSError as error:  # The checks get a copy of the handout on that disk.
            if error.errno == errno.ENOSPC:
                raise GraderError(DISK_IS_FULL) from error
            raise
    _check_disk(kit, verdict.result, disk)
    return verdict, template.children_killed > killed_before


def _check_disk(kit: Kit, result: Result, disk: DiskWatch) -> None:
    """A write can fail in many words, or be caught, so any lost point counts where the disk was full."""
    if result.score == kit.exercise.auto_points:
        return
    said = [problem.message for problem in result.problems] + [check.problem for check in result.checks]
    # A file that did not fit may have been removed again since.
    refused = any("No space left" in message or "requested and" in message for message in said)
    if disk.least_free < (kit.limits.disk_mb if refused else LEAST_FREE_MB) * MB:
        raise GraderError(DISK_IS_FULL)


def _launcher(libraries: Path | None) -> Launcher:
    """This thread's, started on first use and again if it has died."""
    launchers = vars(_this_thread).setdefault("launchers", {})
    if libraries in launchers and not launchers[libraries].alive:
        launchers.pop(libraries).close()
    if libraries not in launchers:
        launchers[libraries] = Launcher(libraries)
    return launchers[libraries]
