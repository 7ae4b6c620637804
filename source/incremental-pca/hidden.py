from functools import cache

import numpy as np

from autograder import expect
from autograder.expect import Mistake, hidden, truth
from reference import pca, streams

# The rows drift, so that no batch can stand in for the others.
DRIFTING = pca.sample(5, 107, 12) + np.linspace(0, 2.5, 107)[:, None]
STREAMS = [(streams.batches(DRIFTING, 25), 3), (np.split(DRIFTING, [22, 62, 84]), 5)]
# Rows seen before a batch, and after it.
CUTS = [(0, 40), (40, 65), (65, 106), (106, 107)]
BATCH_SIZE = 200
COMPONENTS = 20

LAST_DROPPED = Mistake("The short last batch is missing.", "Let the last slice run past the end of `X`.")
UNEVEN = Mistake(
    "Every row is there, but the batches are not of the size asked for.",
    "`size` counts the rows in a batch. `np.array_split` counts batches, and evens them out.",
)
UNWEIGHTED = Mistake(
    "The old mean and the batch's mean get equal weight.", "Weight each by the number of rows behind it."
)
AS_ONE_ROW = Mistake("The batch counts as a single row.", "Its weight is the number of rows in it.")
NO_SHIFT = Mistake(
    "The scatter between the old mean and the batch's mean is missing.",
    "Each scatter is about its own mean, so the two do not simply add. See the formula's last term.",
)
INNER = Mistake(
    "The last term is not an outer product.", "`.T` does nothing to a flat array. Use `np.outer`."
)
COVARIANCE = Mistake("The batch's covariance is used for its scatter.", "A scatter matrix is not divided.")
SKIPPED = Mistake(
    "The short last batch is skipped.",
    "The chapter's loop drops batches under 20 rows, as it fits 20 components. Here every batch counts.",
)
RESTARTED = Mistake(
    "Only the last batch is remembered.", "Make the model once, and call `partial_fit`: `fit` starts afresh."
)
STACKED = Mistake(
    "The batches were joined and fitted together.",
    "That needs every row in memory. Give them to `IncrementalPCA.partial_fit` one at a time.",
)
SAME_FIT = Mistake("This comes from the other of the two fits.", "Keep the two models under different names.")
PAIRED = Mistake(
    "Each axis is compared only with the streamed axis of the same number.",
    "Axes can mix within the subspace, so add up over all 20 streamed ones.",
)
TRANSPOSED = Mistake(
    "These are the shares of the streamed axes in the full subspace.", "Sum along the other direction."
)
NOT_SQUARED = Mistake("These are lengths, not squared lengths.", "Add the squares, and take no root.")
COUNTED_LOST = Mistake("This counts the axes that fall short.", "Count those at 0.9 or above.")


@truth
def true_answers(facts):
    def fit_stream(batches, k):
        # That fit is slow, and `prepare` has done it.
        if len(batches[0]) == BATCH_SIZE and np.array_equal(np.vstack(batches), facts["X"]):
            return facts["streamed"], facts["variance_stream"]
        return streams.incremental_pca(batches, k)

    shares = streams.shares(facts["exact"], facts["streamed"])
    return {"make_batches": streams.batches, "fit_stream": fit_stream, "shares": shares}


def whole(X, k):
    return pca.axes(X, k).T, pca.retained(X, k)


@cache
def fits_of(number):
    """The right fit of one stream, and what each mistake gives."""
    batches, k = STREAMS[number]
    return streams.incremental_pca(batches, k), [
        (streams.incremental_pca(batches[:-1], k), SKIPPED),
        (whole(batches[-1], k), RESTARTED),
        (whole(DRIFTING, k), STACKED),
        # `fit` cuts batches of its own: by default, five rows for each column.
        *((streams.incremental_pca(streams.batches(DRIFTING, size), k), STACKED) for size in (60, 22)),
    ]


@hidden("batches", points=1)
def batches_of_new_tables(make_batches):
    """`make_batches` keeps every row, in order, with a short batch at the end."""
    for X, size in [(DRIFTING, 25), (DRIFTING[:30], 10), (DRIFTING[:25], 8), (DRIFTING[:4], 9)]:
        batches = make_batches(X, size)
        right = streams.batches(X, size)
        sizes = list(map(len, batches))
        right_sizes = list(map(len, right))
        expect.avoid(LAST_DROPPED, when=sizes == right_sizes[:-1])
        expect.avoid(UNEVEN, when=sizes != right_sizes and sum(sizes) == len(X))
        expect.that(
            sizes == right_sizes and all(map(expect.same_array, batches, right)),
            "Put end to end, the batches do not give back `X`.",
            "Each batch should start at the row where the one before it stopped.",
        )


@hidden("summary", points=1)
def mean_along_a_stream(update_mean):
    """`update_mean` follows the mean of a stream that you have not seen."""
    mean = np.zeros(DRIFTING.shape[1])
    for count, end in CUTS:
        batch = DRIFTING[count:end]
        right = DRIFTING[:end].mean(axis=0)
        shift = batch.mean(axis=0) - mean
        mistakes = [(mean + shift / 2, UNWEIGHTED), (mean + shift / (count + 1), AS_ONE_ROW)]
        expect.array(update_mean(count, mean, batch), right, mistakes=mistakes)
        mean = right


@hidden("summary", points=1.5)
def scatter_along_a_stream(update_scatter):
    """`update_scatter` follows the scatter matrix of a stream that you have not seen."""
    mean = np.zeros(DRIFTING.shape[1])
    scatter = np.outer(mean, mean)
    for count, end in CUTS:
        batch = DRIFTING[count:end]
        right = pca.scatter_matrix(DRIFTING[:end])
        inside = pca.scatter_matrix(batch)
        between = right - scatter - inside
        mistakes = [
            (right - between, NO_SHIFT),
            (right - between + np.trace(between), INNER),
            (right - between + np.diag(between), INNER),
            *((right - inside + inside / max(len(batch) - ddof, 1), COVARIANCE) for ddof in (0, 1)),
        ]
        expect.array(update_scatter(count, mean, scatter, batch), right, mistakes=mistakes)
        mean = DRIFTING[:end].mean(axis=0)
        scatter = right


@hidden("stream", points=2)
def fit_of_new_streams(fit_stream):
    """`fit_stream` learns from every batch of streams that you have not seen."""
    for number, (batches, k) in enumerate(STREAMS):
        axes, variance = fit_stream(batches, k)
        (right_axes, right_variance), slips = fits_of(number)
        expect.array(
            axes.T,
            right_axes.T,
            up_to=["sign"],
            within=1e-3,
            mistakes=[(fit[0].T, mistake) for fit, mistake in slips],
            problem="These are not the axes that `IncrementalPCA` finds.",
            hint="Give it each batch once, in order, without centring or scaling it yourself.",
        )
        expect.number(
            variance,
            right_variance,
            problem="The axes are right, but the retained variance is not.",
            hint="Add up all of the model's `explained_variance_ratio_`.",
        )


@hidden("comparison", points=0.5, follows=["make_batches", "fit_stream"])
def variance_of_streamed_fit(variance_stream, make_batches, fit_stream, facts):
    """`variance_stream` is the variance that the streamed fit reports."""
    _, variance = fit_stream(make_batches(facts["X"], BATCH_SIZE), COMPONENTS)
    expect.number(
        variance_stream,
        variance,
        mistakes=[(facts["variance_full"], SAME_FIT)],
        hint="Fit 20 components to `X_mnist`, in order and in batches of 200 rows.",
    )


@hidden("comparison", points=0.5)
def variance_of_full_fit(variance_full, facts):
    """`variance_full` is the variance that full PCA retains."""
    expect.number(
        variance_full,
        facts["variance_full"],
        within=5e-4,
        mistakes=[(facts["variance_stream"], SAME_FIT)],
        hint="Add up `explained_variance_ratio_` for 20 components of `X_mnist`.",
    )


@hidden("comparison", points=1.5, follows=["make_batches", "fit_stream"])
def share_of_each_axis(shares, make_batches, fit_stream, facts):
    """`shares` says how much of each axis of full PCA lies in the streamed subspace."""
    exact = facts["exact"]
    streamed, _ = fit_stream(make_batches(facts["X"], BATCH_SIZE), COMPONENTS)
    right = streams.shares(exact, streamed)
    cosines = np.abs(np.sum(exact * streamed, axis=1))
    expect.array(
        shares,
        right,
        within=5e-3,
        mistakes=[
            (cosines**2, PAIRED),
            (cosines, PAIRED),
            (streams.shares(streamed, exact), TRANSPOSED),
            (np.sqrt(right), NOT_SQUARED),
            (np.ones(len(right)), SAME_FIT),
        ],
        hint="Both sets of axes are rows. Take all 20 x 20 dot products, and square them before you add.",
    )


@hidden("conclusion", points=1, follows=["shares"])
def count_of_recovered_axes(axes_recovered, shares):
    """`axes_recovered` counts the axes with a share of at least 0.9."""
    right = int(np.sum(shares >= 0.9))
    expect.number(
        axes_recovered,
        right,
        mistakes=[(len(shares) - right, COUNTED_LOST)],
        problem="That is not the number of shares at 0.9 or above.",
        hint="The chapter's variance curves overlap, but the directions need not. Count your shares.",
    )
