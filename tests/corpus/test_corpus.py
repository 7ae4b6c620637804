from functools import cache

import pytest

from autograder.records import GRADED, Outcome
from tests.corpus import entries
from tests.support import default_course, grade_each

SLUGS = list(default_course().exercises)
pytestmark = pytest.mark.slow


@cache
def graded(slug, exhaustive):
    chosen = [entry for entry in entries(slug) if entry.exhaustive == exhaustive]
    return grade_each(slug, {entry.name: entry.notebook(slug) for entry in chosen})


def checks(result):
    return [check for question in result.questions for check in question.checks]


def when_needed(exhaustive):
    return [pytest.mark.exhaustive] if exhaustive else []


EACH_ENTRY = [
    pytest.param(slug, entry, id=f"{slug}: {entry.name}", marks=when_needed(entry.exhaustive))
    for slug in SLUGS
    for entry in entries(slug)
]
EACH_EXERCISE = [
    pytest.param(slug, marks=when_needed(any(entry.exhaustive for entry in entries(slug)))) for slug in SLUGS
]


@pytest.mark.parametrize(("slug", "entry"), EACH_ENTRY)
def test_entry_gets_its_marks_and_its_hint(slug, entry):
    result = graded(slug, entry.exhaustive)[entry.name]
    assert result.status == GRADED, result.detail
    failed = [check for check in checks(result) if check.outcome is not Outcome.PASSED]
    messages = "\n".join(f"{check.problem} {check.hint}" for check in failed)
    lost = {question.name for question in result.questions if question.score < question.points}
    assert lost == set(entry.loses), f"{messages}\n{result.problems}"
    assert entry.hint in messages
    assert entry.score in (None, result.score)
    assert all(check.problem and check.hint for check in failed)


@pytest.mark.parametrize("slug", EACH_EXERCISE)
def test_every_check_is_failed_by_some_entry(slug):
    results = [*graded(slug, False).values(), *graded(slug, True).values()]
    every = [check for result in results for check in checks(result)]
    assert every
    assert {check.name for check in every if check.outcome is Outcome.WRONG} == {
        check.name for check in every
    }


@pytest.mark.parametrize("slug", SLUGS)
def test_nine_in_ten_wrong_entries_have_a_hint_of_their_own(slug):
    wrong = [entry for entry in entries(slug) if entry.loses]
    assert sum(bool(entry.hint) for entry in wrong) >= 0.9 * len(wrong) > 0


@pytest.mark.parametrize("slug", SLUGS)
def test_guessing_and_copying_earn_under_a_third(slug):
    (entry,) = [entry for entry in entries(slug) if entry.name == "guesses and copies"]
    assert graded(slug, entry.exhaustive)[entry.name].score < default_course().exercises[slug].auto_points / 3


@pytest.mark.exhaustive
@pytest.mark.parametrize("slug", SLUGS)
def test_remembered_fits_change_nothing(slug):
    remembered = graded(slug, False) | graded(slug, True)
    fitting = [entry for entry in entries(slug) if remembered[entry.name].usage.fits_asked]
    fresh = grade_each(slug, {entry.name: entry.notebook(slug) for entry in fitting}, remember_fits=False)
    for name, result in fresh.items():
        assert result.model_dump(exclude={"usage"}) == remembered[name].model_dump(exclude={"usage"}), name
