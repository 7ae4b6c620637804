"""The form of each answer. Students get this file."""

import numpy as np

from autograder import expect
from autograder.expect import Name, form, public, visible

TABLE = np.array([[2.0, 0, 1], [4, 3, 0], [1, 5, 7], [6, 2, 2], [3, 9, 4], [5, 1, 8]])
LABELS = np.array([1, 4, 6, 1, 4, 6])
KS = (1, 2, 3, 4, 6, 8, 10, 12)
COUNT = Name("`ks`", "k", "n", "number", "component", "pc", "dimension", "rank", "mode", "latent")
FIT = Name("R²", "R", "determination", "accuracy", "fit", units=expect.FRACTION)
PCR = Name("`r2_pcr`", "pcr", "pca", "principal")
PLS = Name("`r2_pls`", "pls", "plsr", "partial")


def predictor(function):
    example = (TABLE, np.arange(6.0), TABLE[:4] + 1, 2)
    return form.array_function(function, lambda train, y, test, k: (len(test),), example)


def r_squared_values(value):
    values = form.array(value, (len(KS),))
    expect.that(
        values.max() < 1.001, "It holds a value over 1.", "Give `r2_score` as it is, not as a percentage."
    )
    return values


@public("scatter")
def scatter_matrices(scatter_matrices):
    """`scatter_matrices(X, y)` returns two matrices, with a row and a column for each column of `X`."""
    return form.array_function(
        scatter_matrices, lambda X, y: [(X.shape[1],) * 2] * 2, example=(TABLE, LABELS)
    )


@public("discriminants")
def lda_axes(lda_axes):
    """`lda_axes(within, between, k)` returns `k` directions as columns."""
    example = (np.diag([1.0, 2, 3]), TABLE.T @ TABLE, 2)
    return form.array_function(lda_axes, lambda within, between, k: (len(within), k), example)


@public("discriminants")
def max_directions(max_directions):
    """`max_directions(n_classes, n_features)` returns a whole number."""
    return form.function(max_directions, returns=form.integer, example=(3, 13))


@public("regression")
def pcr_predict(pcr_predict):
    """`pcr_predict` returns one number for each test row."""
    return predictor(pcr_predict)


@public("regression")
def pls_predict(pls_predict):
    """`pls_predict` returns one number for each test row."""
    return predictor(pls_predict)


@public("process")
def r2_pcr(r2_pcr):
    """`r2_pcr` holds one R² for each value in `ks`."""
    return r_squared_values(r2_pcr)


@public("process")
def r2_pls(r2_pls):
    """`r2_pls` holds one R² for each value in `ks`."""
    return r_squared_values(r2_pls)


@public("figure")
def fig_r2(fig_r2):
    """`fig_r2` is a figure with labelled axes and a legend."""
    return form.figure(fig_r2, key=True)


@visible("figure", points=1, follows=["r2_pcr", "r2_pls"])
def figure_shows_both_methods(fig_r2, r2_pcr, r2_pls):
    """The figure shows both of your lists against `ks`."""
    expect.curves(fig_r2, KS, {PCR: r2_pcr, PLS: r2_pls}, COUNT, FIT)


@public("conclusion")
def leaner_method(leaner_method):
    """`leaner_method` is one of the three options."""
    return form.choice(leaner_method, ("pcr", "pls", "tie"))
