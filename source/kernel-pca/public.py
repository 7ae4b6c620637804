"""The form of each answer. Students get this file."""

import numpy as np

from autograder import expect
from autograder.expect import Name, form, public, visible

POINTS = np.array([[0.0, 1, 0], [1, 0, 1], [2, 2, 0], [0, 3, 1]])
KERNEL = np.array([[1, 0.6, 0.1, 0.2], [0.6, 1, 0.3, 0.1], [0.1, 0.3, 1, 0.4], [0.2, 0.1, 0.4, 1]])
ALPHAS = (1, 0.1, 0.01, 0.001)


@public("kernel")
def kernel_matrix(kernel_matrix):
    """`kernel_matrix(X, gamma)` returns a matrix with a row and a column for each row of `X`."""
    return form.array_function(kernel_matrix, lambda X, gamma: (len(X), len(X)), example=(POINTS, 0.5))


@public("kernel")
def centre_kernel(centre_kernel):
    """`centre_kernel(K)` returns a matrix of the same shape as `K`."""
    return form.array_function(centre_kernel, lambda K: K.shape, example=(KERNEL,))


@public("scores")
def kernel_scores(kernel_scores):
    """`kernel_scores(K_centred, k)` returns `k` scores for each sample."""
    return form.array_function(kernel_scores, lambda K, k: (len(K), k), example=(KERNEL, 2))


@public("scores")
def Z_m(Z_m):
    """`Z_m` holds two scores for each point."""
    return form.array(Z_m, (100, 2))


@public("figure")
def fig_scores(fig_scores):
    """`fig_scores` is a figure with labelled axes."""
    return form.figure(fig_scores)


@visible("figure", points=1, follows=["Z_m"])
def figure_shows_scores(fig_scores, Z_m, given):
    """The figure shows your scores, coloured by moon."""
    expect.maps(fig_scores, {Name("`Z_m`"): Z_m}, given["moon"])


@public("preimage")
def preimage(preimage):
    """`preimage(K_Z, X, alpha)` returns an array of the same shape as `X`."""
    return form.array_function(preimage, lambda K, X, alpha: X.shape, example=(KERNEL, POINTS, 0.5))


@public("preimage")
def preimage_errors(preimage_errors):
    """`preimage_errors` holds one number for each value in `alphas`."""
    return form.array(preimage_errors, (len(ALPHAS),))


@public("conclusion")
def smallest_alpha_is(smallest_alpha_is):
    """`smallest_alpha_is` is one of the three descriptions."""
    return form.choice(smallest_alpha_is, ("exact", "closer", "no closer"))
