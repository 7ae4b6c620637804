"""Every exercise's trials: model-written answers, right and wrong, each with the marks that it should get."""

import os
import runpy
from functools import cache

import pytest

from autograder.records import Outcome
from autograder.trials.describing import describe
from autograder.trials.loading import load_trials
from autograder.trials.trying import try_exercise
from tests.support import default_course, grade_each, solution

TRIALS = {slug: load_trials(default_course(), slug) for slug in default_course().exercises}
AIMED = {slug: runpy.run_path(default_course().folder(slug) / "trials.py")["TRIALS"] for slug in TRIALS}
"""Those that were written with the checks in view."""
JOBS = 1 if "PYTEST_XDIST_WORKER" in os.environ else None
"""Where other tests fill the cores, a second worker would only load every library again."""
pytestmark = pytest.mark.slow


@cache
def tried(slug, exhaustive):
    chosen = [trial for trial in TRIALS[slug] if trial.exhaustive == exhaustive]
    verdicts = {each.name: each for each in try_exercise(default_course(), slug, chosen, JOBS)}
    assert not verdicts["the solution"].faults
    return verdicts


def result(slug, trial):
    return tried(slug, trial.exhaustive)[trial.name].result


def when_needed(exhaustive):
    return [pytest.mark.exhaustive] if exhaustive else []


EACH_TRIAL = [
    pytest.param(slug, trial, id=f"{slug}: {trial.name}", marks=when_needed(trial.exhaustive))
    for slug in TRIALS
    for trial in TRIALS[slug]
]
EACH_EXERCISE = [
    pytest.param(slug, marks=when_needed(any(trial.exhaustive for trial in AIMED[slug]))) for slug in TRIALS
]


@pytest.mark.parametrize(("slug", "trial"), EACH_TRIAL)
def test_trial_gets_its_marks_and_its_hint(slug, trial):
    verdict = tried(slug, trial.exhaustive)[trial.name]
    assert not verdict.faults, "\n".join(describe(verdict))
    failed = [check for check in verdict.result.checks if check.outcome is not Outcome.PASSED]
    assert all(check.problem and check.hint for check in failed)


@pytest.mark.parametrize("slug", EACH_EXERCISE)
def test_every_check_is_failed_by_some_trial(slug):
    every = [check for trial in AIMED[slug] for check in result(slug, trial).checks]
    assert every
    assert {check.name for check in every if check.outcome is Outcome.WRONG} == {
        check.name for check in every
    }


@pytest.mark.parametrize("slug", TRIALS)
def test_nine_in_ten_wrong_trials_have_a_hint_of_their_own(slug):
    wrong = [trial for trial in TRIALS[slug] if trial.loses]
    assert sum(bool(trial.hint) for trial in wrong) >= 0.9 * len(wrong) > 0


@pytest.mark.parametrize("slug", TRIALS)
def test_guessing_and_copying_earn_under_a_third(slug):
    (trial,) = [trial for trial in TRIALS[slug] if trial.name == "guesses and copies"]
    assert result(slug, trial).score < default_course().exercises[slug].auto_points / 3


@pytest.mark.exhaustive
@pytest.mark.parametrize("slug", TRIALS)
def test_remembered_fits_change_nothing(slug):
    fitting = [trial for trial in TRIALS[slug] if result(slug, trial).usage.fits_asked]
    notebooks = {trial.name: solution(slug, answers=trial.answers, edits=trial.edits) for trial in fitting}
    remembered = grade_each(slug, notebooks)
    for name, fresh in grade_each(slug, notebooks, remember_fits=False).items():
        assert fresh.model_dump(exclude={"usage"}) == remembered[name].model_dump(exclude={"usage"}), name
