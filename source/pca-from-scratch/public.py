"""The form of each answer. Students get this file."""

import numpy as np

from autograder import expect
from autograder.expect import Mistake, Name, form, public, visible

TABLE = np.array([[2.0, 0, 1], [4, 3, 0], [1, 5, 7], [6, 2, 2], [3, 9, 4]])
SYMMETRIC = np.array([[3.0, 1, 2], [1, 7, -1], [2, -1, 5]])
KS = (2, 5, 10, 15, 20)
LEAST_PERCENTAGE = 10
"""No stress of these scores comes near this, and the first one as a percentage is far over it."""
COUNT = Name("`ks`", "k", "n", "number", "component", "pc", "dimension", "rank", "score", "mode", "latent")
STRESS = Name("`stresses`", "stress", "error", "distortion", units=expect.FRACTION)
AS_ROWS = Mistake(
    "The eigenvectors are in the rows of `axes`.",
    "The chapter transposes them, and so does scikit-learn. Here they should be columns.",
)


def are_eigenvectors(columns):
    turned = columns.T @ SYMMETRIC @ columns
    return expect.same_array(turned, np.diag(np.diag(turned)), within=1e-2)


@public("covariance")
def covariance(covariance):
    """`covariance(X)` returns a matrix with a row and a column for each column of `X`."""
    return form.array_function(covariance, lambda X: (X.shape[1], X.shape[1]), example=(TABLE,))


@public("axes")
def principal_axes(principal_axes):
    """`principal_axes(C)` returns `variances, axes`, with the axes as columns."""
    function = form.array_function(principal_axes, lambda C: [(len(C),), C.shape], example=(SYMMETRIC,))
    _, axes = function(SYMMETRIC)
    expect.avoid(AS_ROWS, when=are_eigenvectors(axes.T) and not are_eigenvectors(axes))
    return function


@public("axes")
def rank(rank):
    """`rank` is a whole number."""
    return form.integer(rank, low=0)


@public("projection")
def project(project):
    """`project(X, axes, k)` returns `k` scores for each row of `X`."""
    return form.array_function(project, lambda X, axes, k: (len(X), k), example=(TABLE, np.eye(3), 2))


@public("projection")
def retained_variance(retained_variance):
    """`retained_variance(variances, k)` returns a fraction."""
    return form.function(retained_variance, returns=form.fraction, example=(np.array([5.0, 3, 2, 1]), 2))


@public("projection")
def X_scores(X_scores):
    """`X_scores` holds 20 scores for each image."""
    return form.array(X_scores, (1797, 20))


@public("stress")
def stresses(stresses):
    """`stresses` holds one number for each value in `ks`."""
    values = form.array(stresses, (len(KS),))
    if LEAST_PERCENTAGE <= values.max() <= 200:
        form.note("`stresses` was read as percentages.")
        return values / 100
    return values


@public("figure")
def fig_stress(fig_stress):
    """`fig_stress` is a figure with labelled axes."""
    return form.figure(fig_stress)


@visible("figure", points=1, follows=["stresses"])
def figure_shows_stresses(fig_stress, stresses):
    """The figure shows your stresses against `ks`."""
    expect.curves(fig_stress, KS, {STRESS: stresses}, COUNT, STRESS)


@public("conclusion")
def k_enough(k_enough):
    """`k_enough` is one of the values in `ks`."""
    return form.choice(k_enough, KS)
