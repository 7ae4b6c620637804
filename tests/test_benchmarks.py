"""The benchmarks are too slow to run here, but what they import from the engine must still be there."""

import importlib

import pytest

from tests.support import ROOT


@pytest.mark.parametrize("name", ["copying.__main__", "exercises", "gradescope", "peers", "review", "trying"])
def test_a_benchmark_can_be_imported(name):
    assert importlib.import_module(f"benchmarks.{name}").__doc__


def test_the_calibration_can_be_imported(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    assert "variational-autoencoder" in importlib.import_module("calibration").STUDIES
