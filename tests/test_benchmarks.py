"""The benchmarks are too slow to run here, but what they import from the engine must still be there."""

import importlib

import pytest

from autograder.expect.checks import checks_in
from tests.support import ROOT


@pytest.mark.parametrize(
    "name", ["copying.__main__", "exercises", "gradescope", "peers", "publishing", "review", "site", "trying"]
)
def test_a_benchmark_can_be_imported(name):
    assert importlib.import_module(f"benchmarks.{name}").__doc__


def test_the_calibration_can_read_each_exercises_checks(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    calibration = importlib.import_module("calibration")
    for slug in calibration.STUDIES:
        assert checks_in(vars(calibration.hidden_names(ROOT / "source" / slug)))
