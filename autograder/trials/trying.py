"""Grading an exercise's solution, its blank handout and its trials, without writing a handout."""

import contextlib
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from autograder.course import Course
from autograder.course.kit import build_kits
from autograder.errors import UserError
from autograder.intake.notebooks import as_notebook
from autograder.records import Result
from autograder.release.drafts import Draft, draft_exercise
from autograder.release.guards import grading_faults
from autograder.release.proving import Case, grade_cases, own_options
from autograder.trials.loading import load_trials, trial_notebook
from autograder.trials.trial import Trial


@dataclass(frozen=True)
class Tried:
    name: str
    result: Result | None
    """None for the exercise's files, and for a trial that no longer fits the solution."""
    faults: list[str]
    """What release would refuse, or how a trial's verdict is not the listed one."""
    trial: Trial | None = None


def choose_trials(
    course: Course, slug: str, parts: Iterable[str] = (), exhaustive: bool = False
) -> list[Trial]:
    """Those with one of the parts in their name. With no part, all but the exhaustive ones, unless asked."""
    trials = load_trials(course, slug)
    parts = [part.lower() for part in parts]
    if not parts:
        return [trial for trial in trials if exhaustive or not trial.exhaustive]
    for part in parts:
        if not any(part in trial.name.lower() for trial in trials):
            raise UserError(f"No trial of {slug} has {part!r} in its name.")
    return [trial for trial in trials if any(part in trial.name.lower() for part in parts)]


def try_exercise(
    course: Course, slug: str, trials: Iterable[Trial], jobs: int | None = 1, use_cache: bool = True
) -> Iterator[Tried]:
    """Each verdict as it comes: the solution's, the blank's, then the trials', if the solution earns all.

    Example:

        for tried in try_exercise(course, "arrhenius", choose_trials(course, "arrhenius")):
            print(tried.name, tried.faults)
    """
    try:
        draft = draft_exercise(course, build_kits(course, [slug])[slug])
    except UserError as error:
        yield Tried("the exercise's files", None, str(error).splitlines())
        return
    if draft.faults:
        yield Tried("the exercise's files", None, draft.faults)
    cases = {}
    for trial in trials:
        try:
            cases[trial.name] = trial, _case(draft, trial)
        except UserError as error:
            yield Tried(trial.name, None, [str(error)], trial)
    everything = [draft.solution_case, draft.blank_case, *(case for _, case in cases.values())]
    with contextlib.closing(grade_cases(everything, own_options(course, jobs), use_cache)) as graded:
        solution, faults = next(graded)
        yield Tried("the solution", solution, faults)
        yield Tried("the blank handout", *next(graded))
        # Every trial is made from the solution, and would only repeat its faults.
        if Trial("the solution").surprises(solution):
            return
        for (trial, _), (result, surprises) in zip(cases.values(), graded):
            yield Tried(trial.name, result, surprises, trial)


def _case(draft: Draft, trial: Trial) -> Case:
    notebook = json.dumps(trial_notebook(trial, draft.solution)).encode()

    def faults(result: Result) -> list[str]:
        return grading_faults(draft.kit, result) or trial.surprises(result)

    return Case(draft.kit, as_notebook(notebook), faults)
