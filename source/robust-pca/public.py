"""The form of each answer. Students get this file."""

import numpy as np

from autograder import expect
from autograder.expect import Name, form, public, visible

TABLE = np.array([[2.0, 0, -1], [4, 3, 0], [1, -5, 7], [6, 2, 2], [3, 9, 4]])
PERCENTAGES = (2, 5, 10, 20, 30, 40)
SPIKES = Name("`percentages`", "spik*", "corrupt*", "outlier", "contamin*", "p", units=expect.PERCENTAGE)
ERROR = Name("the error", "error", "norm", "frobenius", "residual", units=expect.FRACTION)
ORDINARY = Name("`errors_pca`", "pca", "ordinary", "standard", "classic*", "plain", "svd")
ROBUST = Name("`errors_robust`", "robust", "robust pca", "r pca", "pursuit", "pcp")


def relative_errors(value):
    errors = form.array(value, (len(PERCENTAGES),))
    expect.that(errors.max() < 50, "It holds a very large error.", "Give fractions of the norm of `clean`.")
    return errors


@public("shrinking")
def shrink(shrink):
    """`shrink(M, tau)` returns an array of the same shape as `M`."""
    return form.array_function(shrink, lambda M, tau: M.shape, example=(TABLE, 1.0))


@public("shrinking")
def shrink_rank(shrink_rank):
    """`shrink_rank(M, tau)` returns a matrix of the same shape as `M`, whether tall or wide."""
    function = form.array_function(shrink_rank, lambda M, tau: M.shape, example=(TABLE, 1.0))
    function(TABLE.T, 1.0)
    return function


@public("pursuit")
def pursuit_step(pursuit_step):
    """`pursuit_step(M, S, Y, lam, mu)` returns three matrices of the same shape as `M`."""
    example = (TABLE, np.zeros(TABLE.shape), np.zeros(TABLE.shape), 0.5, 2.0)
    return form.array_function(pursuit_step, lambda M, *_: [M.shape] * 3, example)


@public("errors")
def errors_pca(errors_pca):
    """`errors_pca` holds one relative error for each value in `percentages`."""
    return relative_errors(errors_pca)


@public("errors")
def errors_robust(errors_robust):
    """`errors_robust` holds one relative error for each value in `percentages`."""
    return relative_errors(errors_robust)


@public("figure")
def fig_errors(fig_errors):
    """`fig_errors` is a figure with labelled axes and a legend."""
    return form.figure(fig_errors, key=True)


@visible("figure", points=1, follows=["errors_pca", "errors_robust"])
def figure_shows_both_methods(fig_errors, errors_pca, errors_robust):
    """The figure shows both of your lists against `percentages`."""
    expect.curves(fig_errors, PERCENTAGES, {ORDINARY: errors_pca, ROBUST: errors_robust}, SPIKES, ERROR)


@public("conclusion")
def most_spikes(most_spikes):
    """`most_spikes` is one of the values in `percentages`, or 0."""
    return form.choice(most_spikes, (0, *PERCENTAGES))
