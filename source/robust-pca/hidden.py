import numpy as np
from public import PERCENTAGES

from autograder import expect
from autograder.expect import Mistake, hidden, truth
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
SPECTRAL = Mistake(
    "The errors are in the spectral norm, the largest singular value.",
    "For a matrix, `np.linalg.norm(M, 2)` is not the Frobenius norm. Leave the `2` out.",
)
NO_MEAN = Mistake(
    "The mean is left out of the reconstruction.",
    "The chapter's reconstruction by hand has this slip. `inverse_transform` gets it right.",
)
SPARSE_PART = Mistake("The sparse part is used as the estimate.", "`robust_pca` returns `L` first.")
TOO_CAUTIOUS = Mistake("The error is still under the limit at a larger percentage.", "Take the last that is.")


@truth
def true_answers(facts):
    return {
        "shrink": robust.shrink,
        "shrink_rank": robust.shrink_rank,
        "pursuit_step": robust.step,
        "errors_pca": errors(facts["ordinary"], facts),
        "errors_robust": errors(facts["robust"], facts),
    }


def hard_threshold(M, tau):
    return M * (np.abs(M) > tau)


def overshoot(M, tau):
    return M - tau * np.sign(M)


def errors(estimates, facts):
    return np.array([robust.relative_error(estimate, facts["clean"]) for estimate in estimates])


def wrong_measures(estimates, facts):
    residuals = np.array([np.linalg.norm(L - M) for L, M in zip(estimates, facts["spiked"])])
    sizes = np.linalg.norm(facts["spiked"], axis=(1, 2))
    spectral = np.linalg.norm(np.subtract(estimates, facts["clean"]), 2, axis=(1, 2))
    return [
        (spectral / np.linalg.norm(facts["clean"], 2), SPECTRAL),
        (spectral / np.linalg.norm(facts["clean"]), SPECTRAL),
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


@hidden("shrinking", points=2, follows=["shrink"])
def shrinking_of_new_singular_values(shrink_rank, shrink):
    """`shrink_rank` is right for matrices that you have not seen."""
    for M, tau in UNSEEN:
        actual = shrink_rank(M, tau)
        centred = robust.shrink_rank(pca.centre(M), tau)
        expect.avoid(UNCHANGED, when=expect.same_array(actual, M, up_to=["sign", "scale"]))
        expect.array(
            actual,
            robust.shrink_rank(M, tau, shrink),
            mistakes=[
                (robust.shrink_rank(M, tau, hard_threshold), HARD),
                (robust.shrink_rank(M, tau, overshoot), OVERSHOOTS),
                (robust.shrink(M, tau), ENTRIES),
                (centred, CENTRED),
                (centred + M.mean(axis=0), CENTRED),
            ],
            hint="With `tau = 0` it should give back `M`. The third result of `svd` is already transposed.",
        )


@hidden("pursuit", points=2, follows=["shrink", "shrink_rank"])
def one_round_on_a_new_matrix(pursuit_step, shrink, shrink_rank):
    """`pursuit_step` is right for matrices that you have not seen."""
    M = UNSEEN[0][0]
    S = pca.sample(13, 12, 7) / 3
    Y = pca.sample(14, 12, 7) / 20
    lam = 0.3
    mu = 0.2

    def step(shrink=shrink, shrink_rank=shrink_rank):
        return np.hstack(robust.step(M, S, Y, lam, mu, shrink, shrink_rank))

    def at(shrinker, tau):
        return lambda matrix, _: shrinker(matrix, tau)

    L, new_S, new_Y = robust.step(M, S, Y, lam, mu, shrink, shrink_rank)
    expect.array(
        np.hstack(pursuit_step(M, S, Y, lam, mu)),
        step(),
        mistakes=[
            (np.hstack([new_S, L, new_Y]), REORDERED),
            (np.hstack([L, new_S, Y + mu * (M - L - S)]), STALE),
            (np.hstack([L, new_S, new_Y - Y]), NOT_ADDED_UP),
            *((step(shrink=at(shrink, tau)), THRESHOLD) for tau in (lam, lam * mu, 1 / mu)),
            *((step(shrink_rank=at(shrink_rank, tau)), THRESHOLD) for tau in (mu, lam / mu)),
            (step(at(shrink, lam * mu), at(shrink_rank, mu)), THRESHOLD),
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


def low_rank_parts(pursuit_step, facts):
    if pursuit_step is robust.step:
        return facts["robust"]  # They are slow to find, and `prepare` has done that.
    return [robust.low_rank_part(M, pursuit_step) for M in facts["spiked"]]


@hidden("errors", points=1.25, follows=["pursuit_step", "errors_pca"])
def errors_of_robust_pca(errors_robust, pursuit_step, facts):
    """`errors_robust` compares the low-rank part with the clean spectra."""
    estimates = low_rank_parts(pursuit_step, facts)
    spikes = np.subtract(facts["spiked"], estimates)
    expect.array(
        errors_robust,
        errors(estimates, facts),
        within=5e-4,
        mistakes=[(errors(spikes, facts), SPARSE_PART), *wrong_measures(estimates, facts)],
        problem="These are not the errors of the low-rank part.",
        hint="Leave `robust_pca` as it is given, and compare its `L` with `clean`.",
    )


@hidden("conclusion", points=1, follows=["errors_robust"])
def largest_percentage_under_the_limit(most_spikes, errors_robust):
    """`most_spikes` is the largest percentage with a robust error under 0.02."""
    right = max(np.compress(errors_robust < 0.02, PERCENTAGES), default=0)
    expect.choice(
        most_spikes,
        [right],
        mistakes=[(share, TOO_CAUTIOUS) for share in (0, *PERCENTAGES) if share < right],
        problem="The robust error at that percentage is over the limit.",
        hint="Robust PCA has a breaking point. Print each percentage beside its error.",
    )
