"""The form of each answer. Students get this file."""

import numpy as np

from autograder import expect
from autograder.expect import Name, form, public, visible

KEYS = ("ae-2", "ae-8", "pca-2", "pca-8")
IMAGES = np.linspace(0, 1, 3 * 64).reshape(3, 64)


def row_by_row(function, columns_in, columns_out):
    return form.array_function(function, lambda rows: (len(rows), columns_out), (IMAGES[:, :columns_in],))


@public("error")
def reconstruction_error(reconstruction_error):
    """`reconstruction_error(X, X_hat)` returns one number."""
    return form.function(reconstruction_error, returns=form.number, example=(IMAGES, IMAGES / 2))


@public("bottlenecks")
def encode_2(encode_2):
    """`encode_2` turns an array of images into two numbers each."""
    return row_by_row(encode_2, 64, 2)


@public("bottlenecks")
def decode_2(decode_2):
    """`decode_2` turns an array of two-number codes into images."""
    return row_by_row(decode_2, 2, 64)


@public("bottlenecks")
def encode_8(encode_8):
    """`encode_8` turns an array of images into eight numbers each."""
    return row_by_row(encode_8, 64, 8)


@public("bottlenecks")
def decode_8(decode_8):
    """`decode_8` turns an array of eight-number codes into images."""
    return row_by_row(decode_8, 8, 64)


@public("comparison")
def errors(errors):
    """`errors` holds a number for each of the four keys."""
    numbers = form.mapping(errors, KEYS)
    return {key: form.number(value, f"The {key!r} error", low=0) for key, value in numbers.items()}


@public("comparison")
def ranking(ranking):
    """`ranking` lists the four keys."""
    return form.ranking(ranking, KEYS)


@public("figure")
def fig_latent(fig_latent):
    """`fig_latent` has labelled axes and a key to the colours."""
    return form.figure(fig_latent, key=True)


@visible("figure", points=1)
def figure_shows_codes(fig_latent, encode_2, given):
    """The figure shows your codes of the validation images, coloured by digit."""
    expect.maps(fig_latent, {Name("`encode_2(X_val)`"): encode_2(given["X_val"])}, given["y_val"])


@public("denoising")
def denoise(denoise):
    """`denoise` turns an array of images into as many images."""
    return row_by_row(denoise, 64, 64)
