import numpy as np
import pytest
from scipy import stats

from reference import variational


def test_tanks_in_series_is_a_gamma_distribution():
    expected = stats.gamma.pdf(variational.TIMES, 3.5, scale=5 / 3.5)
    assert variational.tanks_in_series(5, 3.5) == pytest.approx(expected)


def test_kl_term_is_the_integral_that_defines_it():
    cloud = stats.norm(0.7, 0.4)
    expected = cloud.expect(lambda z: cloud.logpdf(z) - stats.norm.logpdf(z))
    mu = np.full((5, 3), 0.7)
    assert variational.kl_term(mu, np.full_like(mu, np.log(0.16))) == pytest.approx(3 * expected)


def test_mismatch_agrees_with_scipy_and_ignores_rounding():
    one, other = 100 * np.random.default_rng(0).normal(size=(2, 200, 3))
    assert variational.mismatch(one, other) == pytest.approx(stats.ks_2samp(one, other).statistic.max())
    assert variational.mismatch(np.ones((9, 2)), np.ones((5, 2)) + 1e-6) == 0
