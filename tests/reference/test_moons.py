import numpy as np
import pytest
from sklearn.datasets import make_moons
from sklearn.decomposition import KernelPCA
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import scale

from reference import moons

X, Y = make_moons(n_samples=100, random_state=0, noise=0.04)


def kernel(gamma):
    return moons.centred(moons.rbf_kernel(X, gamma))


def fitted(gamma, **options):
    return KernelPCA(2, kernel="rbf", gamma=gamma, **options).fit_transform(X)


def test_accuracy_across_the_chapters_sweep():
    scores = [moons.linear_accuracy(moons.embed(kernel(gamma)), Y) for gamma in (0.1, 1, 10, 100, 1000)]
    assert scores == pytest.approx([0.88, 0.79, 1.00, 0.67, 0.55])


def test_accuracy_is_that_of_the_handouts_classifier():
    for gamma in np.geomspace(1e-3, 1e4, 36):
        Z = scale(fitted(gamma))
        assert moons.linear_accuracy(fitted(gamma), Y) == LogisticRegression().fit(Z, Y).score(Z, Y), gamma


@pytest.mark.parametrize("gamma", [0.1, 0.5, 1, 3, 10, 30, 100, 300, 500, 1000, 2000, 5000, 1e4, 1e5])
def test_the_limit_lies_between_inexact_solvers_and_a_halved_gamma(gamma):
    solvers = [
        {"eigen_solver": name, "random_state": n} for name in ("arpack", "randomized") for n in range(10)
    ]
    worst = max(moons.misfit(fitted(gamma, **options), kernel(gamma)) for options in [{}, *solvers])
    assert worst < 0.8 * moons.misfit_limit(gamma)
    if gamma <= 1000:
        assert moons.misfit(fitted(gamma / 2), kernel(gamma)) > 1.5 * moons.misfit_limit(gamma)
