"""Stock otter and nbgrader against `dimred grade`, on the real exercises.

Each notebook costs them ten seconds or more, so this takes one trial of each exercise, with one answer
wrong and the rest right. With WHOLE_CORPUS=1 it takes all.
"""

import os
import re
from functools import cache

import pytest

from autograder.trials.loading import load_trials
from tests.hosts.servers import (
    nbgrader,
    nbgrader_scores,
    otter_run,
    question_scores,
    release_for_hosts,
    through_nbgrader,
)
from tests.support import default_course, grade_each, save, solution

pytestmark = [pytest.mark.exhaustive, pytest.mark.parametrize("slug", default_course().exercises)]


@cache
def sample(slug):
    """Notebooks by a name that is fit for a folder, and the scores that they must get."""
    chosen = load_trials(default_course(), slug)
    if not os.environ.get("WHOLE_CORPUS"):
        chosen = [trial for trial in chosen if len(trial.loses) == 1 and not trial.exhaustive][:1]
    notebooks = {
        re.sub(r"\W+", "-", trial.name): solution(slug, None, trial.answers, trial.edits) for trial in chosen
    }
    assert notebooks
    return notebooks, grade_each(slug, notebooks, jobs=1)


def test_otter_run_agrees(slug, tmp_path):
    staff = release_for_hosts(default_course(), [slug], tmp_path / "staff")
    notebooks, results = sample(slug)
    for name, notebook in notebooks.items():
        run, scores = otter_run(
            staff / "otter" / f"{slug}.zip", save(notebook, tmp_path / name / "work.ipynb")
        )
        assert scores == question_scores(results[name]), f"{name}: {run.stderr}"


def test_nbgrader_agrees(slug, tmp_path):
    course = release_for_hosts(default_course(), [slug], tmp_path) / "nbgrader"
    assert nbgrader(course, "generate_assignment", slug).returncode == 0
    notebooks, results = sample(slug)
    finished = [name for name in notebooks if all(cell.kind == "error" for cell in results[name].problems)]
    # A note tells of an allowance that nbgrader, which runs the notebook itself, cannot make.
    finished = [name for name in finished if not results[name].notes]
    for name in finished:
        save(
            through_nbgrader(course, slug, notebooks[name]),
            course / "submitted" / name / slug / f"{slug}.ipynb",
        )
    run = nbgrader(course, "autograde", slug)
    assert run.returncode == 0, run.stderr
    for name in finished:
        assert nbgrader_scores(course, slug, name).items() >= question_scores(results[name]).items(), name
