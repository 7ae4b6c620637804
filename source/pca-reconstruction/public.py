"""The form of each answer. Students get this file."""

import numpy as np

from autograder import expect
from autograder.expect import Name, form, public, visible

TABLE = np.array([[2.0, 0, 1], [4, 3, 0], [1, 5, 7], [6, 2, 2], [3, 9, 4]])
KS = (2, 5, 10, 15, 20, 30, 40, 64)
COUNT = Name("`ks`", "k", "n", "number", "component", "pc", "dimension", "rank", "score", "mode", "latent")
ERROR = Name("`denoising_errors`", "error", "mse", "loss", "residual")


@public("reconstruction")
def reconstruct(reconstruct):
    """`reconstruct(X, k)` returns an array of the same shape as `X`."""
    return form.array_function(reconstruct, lambda X, k: X.shape, example=(TABLE, 2))


@public("reconstruction")
def error_10(error_10):
    """`error_10` is one number."""
    return form.number(error_10, low=0)


@public("low-rank")
def frobenius(frobenius):
    """`frobenius(M)` returns one number."""
    return form.function(frobenius, returns=form.number, example=(TABLE,))


@public("low-rank")
def best_rank_k(best_rank_k):
    """`best_rank_k(X, k)` returns an array of the same shape as `X`."""
    return form.array_function(best_rank_k, lambda X, k: X.shape, example=(TABLE, 2))


@public("average")
def average_eight(average_eight):
    """`average_eight` holds 64 pixels, in a row or as an 8 x 8 image."""
    is_image = len(form.sequence(average_eight)) == 8
    return form.array(average_eight, (8, 8) if is_image else (64,)).ravel()


@public("denoising")
def denoising_errors(denoising_errors):
    """`denoising_errors` holds one number for each value in `ks`."""
    return form.array(denoising_errors, (len(KS),))


@public("figure")
def fig_denoising(fig_denoising):
    """`fig_denoising` is a figure with labelled axes."""
    return form.figure(fig_denoising)


@visible("figure", points=1, follows=["denoising_errors"])
def figure_shows_errors(fig_denoising, denoising_errors):
    """The figure shows your errors against `ks`."""
    expect.curves(fig_denoising, KS, {ERROR: denoising_errors}, COUNT, ERROR)


@public("conclusion")
def best_k(best_k):
    """`best_k` is one of the values in `ks`."""
    return form.choice(best_k, KS)
