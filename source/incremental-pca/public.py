"""The form of each answer. Students get this file."""

import numpy as np

from autograder import expect
from autograder.expect import Name, form, public, visible

TABLE = np.array([[2.0, 0, 1], [4, 3, 0], [1, 5, 7], [6, 2, 2], [3, 9, 4]])
# As many rows as the chapter's loop asks of a batch.
BATCH = np.tile(TABLE, (4, 1))
AXIS = Name("the numbers 1 to 20", "axis", "axes", "number", "component", "pc", "index", "k")
SHARE = Name("`shares`", "share", "fraction", "overlap", "recover*", "captur*", "kept", units=expect.FRACTION)


def as_arrays(batches, columns):
    empty = any(isinstance(batch, np.ndarray) and not batch.size for batch in batches)
    expect.that(batches and not empty, "There is an empty batch, or none.", "Stop when the rows run out.")
    return [form.array(batch, (None, columns), "One batch") for batch in batches]


@public("batches")
def make_batches(make_batches):
    """`make_batches(X, size)` returns a list of arrays, none of them empty."""
    function = form.function(make_batches, returns=form.sequence, example=(BATCH, 4))
    as_arrays(function(BATCH, 4), BATCH.shape[1])
    return lambda X, size: as_arrays(function(X, size), X.shape[1])


@public("summary")
def update_mean(update_mean):
    """`update_mean(count, mean, batch)` returns one number for each column."""
    return form.array_function(
        update_mean, lambda _, mean, batch: mean.shape, example=(0, np.zeros(3), TABLE)
    )


@public("summary")
def update_scatter(update_scatter):
    """`update_scatter(count, mean, scatter, batch)` returns a square matrix, even for a batch of one row."""
    function = form.array_function(
        update_scatter,
        lambda _, mean, scatter, batch: scatter.shape,
        example=(0, np.zeros(3), np.zeros((3, 3)), TABLE),
    )
    try:
        function(5, np.ones(3), np.eye(3), TABLE[:1])
    except expect.Wrong as failure:
        hint = "`np.cov` cannot work with one row. Multiply the centred batch by its transpose."
        raise expect.Wrong(f"It fails on a batch of one row. {failure.problem}", hint) from None
    return function


@public("stream")
def fit_stream(fit_stream):
    """`fit_stream(batches, k)` returns `k` axes as rows, and a fraction."""
    example = ([BATCH, BATCH + 1], 2)
    function = form.array_function(fit_stream, lambda batches, k: [(k, batches[0].shape[1]), ()], example)
    form.fraction(function(*example)[1], "The retained variance")
    return function


@public("comparison")
def variance_stream(variance_stream):
    """`variance_stream` is a fraction."""
    return form.fraction(variance_stream)


@public("comparison")
def variance_full(variance_full):
    """`variance_full` is a fraction."""
    return form.fraction(variance_full)


@public("comparison")
def shares(shares):
    """`shares` holds 20 fractions."""
    values = form.array(shares, (20,))
    expect.that(values.max() < 10, "The shares are far over 1.", "Give fractions, not percentages.")
    return values


@public("figure")
def fig_shares(fig_shares):
    """`fig_shares` is a figure with labelled axes."""
    return form.figure(fig_shares)


@visible("figure", points=1, follows=["shares"])
def figure_shows_shares(fig_shares, shares):
    """The figure shows your shares against the numbers 1 to 20."""
    expect.curves(fig_shares, range(1, 21), {SHARE: shares}, AXIS, SHARE)


@public("conclusion")
def axes_recovered(axes_recovered):
    """`axes_recovered` is a count of axes."""
    return form.integer(axes_recovered, low=0, high=20)
