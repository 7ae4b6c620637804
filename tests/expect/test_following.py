"""One mistake costs once, and the result says so."""

import numpy as np
import pytest

from autograder import expect
from autograder.expect import Mistake, Wrong, form, hidden, public, truth
from autograder.expect.answers import Answers
from autograder.expect.checks import checks_in
from autograder.expect.following import Marker
from autograder.expect.kernel import Namespace
from autograder.expect.outcomes import Failure

FLOWS = np.array([1.0, 2.0, 6.0])
UNSEEN = np.array([4.0, 5.0, 12.0, 1.0])
MEDIAN = Mistake("That is the median.", "Add them up.")


@public("mean")
def mean(mean):
    return form.function(mean, form.number, (np.array([1.0, 3.0]),))


@public("usual")
def usual(usual):
    return form.number(usual)


@public("daily")
def daily(daily):
    return form.number(daily)


@hidden("mean", points=1)
def mean_is_right(mean):
    expect.number(mean(UNSEEN), UNSEEN.mean(), within=0.01, mistakes=[(np.median(UNSEEN), MEDIAN)])


@hidden("usual", points=1, follows=["mean"])
def usual_is_right(usual, mean):
    expect.number(usual, mean(FLOWS), mistakes=[(np.median(FLOWS), MEDIAN)])


@hidden("daily", points=1, follows=["mean", "usual"])
def daily_is_right(daily, usual):
    expect.number(daily, 24 * usual, mistakes=[(24 * np.median(FLOWS), MEDIAN)])


@truth
def true_answers():
    return {"mean": np.mean, "usual": 3.0}


def marks(truth=true_answers, **names):
    checks = checks_in(globals())
    marker = Marker(Answers(checks, Namespace(names, ())), truth)
    endings = []
    for check in checks:
        try:
            endings.append(marker.mark(check))
        except Failure as failure:
            endings.append(failure.outcome)
    return endings[3:]


def fails_on_the_flows(values):
    return 1 / (len(values) - 3)


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ({"mean": np.mean, "usual": 3, "daily": 72}, [(), (), ()]),
        ({"mean": np.max, "usual": 6, "daily": 144}, ["wrong", ("mean",), ("usual",)]),
        ({"mean": np.max, "usual": 3, "daily": 72}, ["wrong", (), ()]),
        ({"mean": np.max, "usual": 5, "daily": 121}, ["wrong", "wrong", "wrong"]),
        ({"usual": 3, "daily": 72}, ["not-attempted", (), ()]),
        ({"mean": lambda values: 7, "usual": 7, "daily": 72}, ["wrong", "wrong", ()]),
        ({"mean": fails_on_the_flows, "usual": 7, "daily": 72}, ["wrong", "wrong", ()]),
        ({"mean": np.mean, "usual": 2, "daily": 48}, [(), "wrong", ("usual",)]),
        ({"mean": np.median, "usual": 3, "daily": 48}, ["wrong", (), ("mean",)]),
        ({"mean": np.mean, "usual": 3, "daily": 48}, [(), (), "wrong"]),
        ({"mean": lambda values: np.mean(values) + 0.009, "usual": 3.009, "daily": 72}, [(), (), ()]),
    ],
    ids=[
        "all right",
        "a chain from a wrong function",
        "the true value beside a wrong function",
        "a further mistake",
        "the earlier answer missing",
        "a function that ignores its input",
        "a function that fails",
        "a wrong value carried on",
        "the same known mistake again",
        "a known mistake for the first time",
        "an earlier answer that differs and is right",
    ],
)
def test_what_each_check_holds_for(names, expected):
    assert marks(**names) == expected


def test_a_missing_truth_is_our_fault():
    with pytest.raises(LookupError, match="@truth"):
        marks(truth=None, mean=np.mean, usual=3, daily=72)


def run(test):
    @hidden("usual", points=1)
    def check(usual):
        test(usual)

    Answers([usual, check], Namespace({"usual": 2}, ())).run(check)


def test_a_failed_assert_is_wrong_in_its_own_words_only():
    def with_a_message(value):
        exec("assert value == 31415, 'It is too small.'", globals(), {"value": value})

    with pytest.raises(Wrong, match="It is too small") as failure:
        run(with_a_message)
    assert "31415" not in str(failure.value)
    with pytest.raises(Wrong) as failure:
        run(lambda value: np.testing.assert_allclose(value, 31415))
    assert "31415" not in str(failure.value)


def test_an_assert_in_other_code_is_our_fault():
    with pytest.raises(AssertionError):
        run(lambda _: exec("assert False", {"__name__": "reference.flows"}))
