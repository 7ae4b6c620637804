"""The form of each answer. Students get this file."""

import numpy as np

import expect
from expect import form, public

TABLE = np.array([[2.0, 0, -1], [4, 3, 0], [1, -5, 7], [6, 2, 2], [3, 9, 4]])
PERCENTAGES = (2, 5, 10, 20, 30, 40)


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


@public("conclusion")
def most_spikes(most_spikes):
    """`most_spikes` is one of the values in `percentages`, or 0."""
    return form.choice(most_spikes, (0, *PERCENTAGES))
