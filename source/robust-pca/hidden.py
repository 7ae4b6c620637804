import numpy as np
from public import PERCENTAGES

from autograder import expect
from autograder.expect import Mistake, hidden
from reference import pca, robust

UNSEEN = [(pca.sample(11, 12, 7), 3.0), (pca.sample(12, 6, 9), 5.5)]

HARD = Mistake(
    "Small values are set to zero, but the others are left as they were.",
    "That is hard thresholding. The survivors should move towards zero by `tau` too.",
)
NEGATIVES = Mistake("Negative entries do not come out right.", "Shrink the magnitude, then restore the sign.")
OVERSHOOTS = Mistake(
    "Values smaller than `tau` pass through zero.", "They should stop there: see `np.maximum`."
)
ENTRIES = Mistake("It shrinks the entries of the matrix.", "Shrink its singular values.")
CENTRED = Mistake("The matrix was centred first.", "Unlike ordinary PCA, this works on `M` as it is.")
UNCHANGED = Mistake("Nothing is shrunk.", "Lower the singular values before you multiply back.")
REORDERED = Mistake("The results are in the wrong order.", "Return `L, S, Y`.")
THRESHOLD = Mistake(
    "A threshold is not the one in the task.", "Both are divided by `mu`, and only one has `lam`."
)
STALE = Mistake("`Y` is updated with the old `S`.", "Each update uses the newest values.")
NOT_ADDED_UP = Mistake("`Y` forgets its old value.", "It grows by the new term.")
AGAINST_SPIKED = Mistake(
    "The estimates are compared with the spiked spectra.", "That rewards keeping the spikes. Use `clean`."
)
DENOMINATOR = Mistake(
    "The error is divided by the size of the spiked table.", "It is relative to `clean`: see the denominator."
)
SQUARED = Mistake(
    "The norms lack their square root.", "The older edition's Frobenius norm does too. Use `np.linalg.norm`."
)
NO_MEAN = Mistake(
    "The mean is left out of the reconstruction.",
    "The chapter's reconstruction by hand has this slip. `inverse_transform` gets it right.",
)
SPARSE_PART = Mistake("The sparse part is used as the estimate.", "`robust_pca` returns `L` first.")
MISLABELLED = Mistake("The legend gives a curve the other method's name.", "Check each curve's `label`.")
TOO_CAUTIOUS = Mistake("The error is still under the limit at a larger percentage.", "Take the last that is.")


def hard_threshold(M, tau):
    return M * (np.abs(M) > tau)


def overshoot(M, tau):
    return M - tau * np.sign(M)


def errors(estimates, facts):
    return np.array([robust.relative_error(estimate, facts["clean"]) for estimate in estimates])


def wrong_measures(estimates, facts):
    residuals = np.array([np.linalg.norm(L - M) for L, M in zip(estimates, facts["spiked"])])
    sizes = np.linalg.norm(facts["spiked"], axis=(1, 2))
    return [
        (errors(estimates, facts) * np.linalg.norm(facts["clean"]) / sizes, DENOMINATOR),
        (residuals / sizes, AGAINST_SPIKED),
        (residuals / np.linalg.norm(facts["clean"]), AGAINST_SPIKED),
        (errors(estimates, facts) ** 2, SQUARED),
    ]


@hidden("shrinking", points=1.5)
def shrinking_of_new_entries(shrink):
    """`shrink` is right for arrays that you have not seen."""
    for M, tau in UNSEEN:
        right = robust.shrink(M, tau)
        mistakes = [
            (hard_threshold(M, tau), HARD),
            (np.abs(right), NEGATIVES),
            (np.maximum(right, 0), NEGATIVES),
            (overshoot(M, tau), OVERSHOOTS),
        ]
        expect.array(shrink(M, tau), right, mistakes=mistakes)


@hidden("shrinking", points=2)
def shrinking_of_new_singular_values(shrink_rank, shrink=None):
    """`shrink_rank` is right for matrices that you have not seen."""

    def check(M, tau):
        actual, centred = shrink_rank(M, tau), robust.shrink_rank(pca.centre(M), tau)
        expect.avoid(UNCHANGED, when=expect.same_array(actual, M, up_to=["sign", "scale"]))
        expect.array(
            actual,
            robust.shrink_rank(M, tau),
            own=shrink and (lambda: robust.shrink_rank(M, tau, shrink)),
            mistakes=[
                (robust.shrink_rank(M, tau, hard_threshold), HARD),
                (robust.shrink_rank(M, tau, overshoot), OVERSHOOTS),
                (robust.shrink(M, tau), ENTRIES),
                (centred, CENTRED),
                (centred + M.mean(axis=0), CENTRED),
            ],
            hint="With `tau = 0` it should give back `M`. The third result of `svd` is already transposed.",
        )

    for M, tau in UNSEEN:
        check(M, tau)


@hidden("pursuit", points=2)
def one_round_on_a_new_matrix(pursuit_step, shrink=None, shrink_rank=None):
    """`pursuit_step` is right for matrices that you have not seen."""
    M, S, Y, lam, mu = UNSEEN[0][0], pca.sample(13, 12, 7) / 3, pca.sample(14, 12, 7) / 20, 0.3, 0.2

    def step(shrink=robust.shrink, shrink_rank=robust.shrink_rank):
        return np.hstack(robust.step(M, S, Y, lam, mu, shrink, shrink_rank))

    def at(shrinker, tau):
        return lambda matrix, _: shrinker(matrix, tau)

    L, new_S, new_Y = robust.step(M, S, Y, lam, mu)
    expect.array(
        np.hstack(pursuit_step(M, S, Y, lam, mu)),
        step(),
        own=lambda: step(shrink or robust.shrink, shrink_rank or robust.shrink_rank),
        mistakes=[
            (np.hstack([new_S, L, new_Y]), REORDERED),
            (np.hstack([L, new_S, Y + mu * (M - L - S)]), STALE),
            (np.hstack([L, new_S, new_Y - Y]), NOT_ADDED_UP),
            *((step(shrink=at(robust.shrink, tau)), THRESHOLD) for tau in (lam, lam * mu, 1 / mu)),
            *((step(shrink_rank=at(robust.shrink_rank, tau)), THRESHOLD) for tau in (mu, lam / mu)),
            (step(at(robust.shrink, lam * mu), at(robust.shrink_rank, mu)), THRESHOLD),
        ],
        problem="`L`, `S` and `Y` are not those of one round.",
        hint="Go through the three updates term by term. `Y / mu` is added in both of the first two.",
    )


@hidden("errors", points=1.25)
def errors_of_ordinary_pca(errors_pca, facts):
    """`errors_pca` compares three ordinary components with the clean spectra."""
    expect.array(
        errors_pca,
        errors(facts["ordinary"], facts),
        mistakes=[
            (errors(facts["without_mean"], facts), NO_MEAN),
            (errors([L - L.mean(axis=0) for L in facts["ordinary"]], facts), NO_MEAN),
            *wrong_measures(facts["ordinary"], facts),
        ],
        hint="Fit 3 components to each spiked table, go there and back, and compare the result with `clean`.",
    )


@hidden("errors", points=1.25)
def errors_of_robust_pca(errors_robust, facts, pursuit_step=None, errors_pca=None):
    """`errors_robust` compares the low-rank part with the clean spectra."""
    # One wrong measure of error serves both lists, and has been paid for under `errors_pca`.
    for (ordinary, _), (low_rank, _) in zip(
        *(wrong_measures(facts[key], facts) for key in ("ordinary", "robust"))
    ):
        if expect.same_array(errors_pca, ordinary) and expect.same_array(
            errors_robust, low_rank, within=5e-4
        ):
            return

    def own():
        # A wrong step may well end at L = 0, but one that starts there does no work.
        M, _ = UNSEEN[0]
        if pursuit_step is None or not pursuit_step(M, 0 * M, 0 * M, 1.0, 10.0)[0].any():
            return None
        return errors([robust.low_rank_part(M, pursuit_step) for M in facts["spiked"]], facts)

    expect.compare(
        lambda values: expect.same_array(errors_robust, values, within=5e-4),
        errors(facts["robust"], facts),
        [
            (errors(np.subtract(facts["spiked"], facts["robust"]), facts), SPARSE_PART),
            *wrong_measures(facts["robust"], facts),
        ],
        problem="These are not the errors of the low-rank part.",
        hint="Leave `robust_pca` as it is given, and compare its `L` with `clean`.",
        own=own,
    )


@hidden("figure", points=1)
def figure_shows_both_methods(fig_errors, errors_pca, errors_robust):
    """The figure shows both of your lists against `percentages`."""
    for name, errors in (("errors_pca", errors_pca), ("errors_robust", errors_robust)):
        expect.curve(fig_errors, PERCENTAGES, errors, f"`{name}` against `percentages`", expect.OR_PERCENT)
    rest = fig_errors.without("robust|rpca", unless="no[nt]|ordinary")
    expect.avoid(MISLABELLED, when=not expect.shows_curve(rest, PERCENTAGES, errors_pca, expect.OR_PERCENT))


@hidden("conclusion", points=1)
def largest_percentage_under_the_limit(most_spikes, facts, errors_robust=None):
    """`most_spikes` is the largest percentage with a robust error under 0.02."""
    curves = [curve for curve in (errors_robust, errors(facts["robust"], facts)) if curve is not None]
    right = [max(np.compress(curve < 0.02, PERCENTAGES), default=0) for curve in curves]
    expect.choice(
        most_spikes,
        right,
        mistakes=[(share, TOO_CAUTIOUS) for share in (0, *PERCENTAGES) if share < right[0]],
        problem="The robust error at that percentage is over the limit.",
        hint="Robust PCA has a breaking point. Print each percentage beside its error.",
    )
