import numpy as np
from public import KS

from autograder import expect
from autograder.expect import Mistake, hidden, truth
from reference import distances, pca

UNSEEN = [pca.sample(1, 30, 7), pca.sample(2, 45, 10)]

NOT_CENTRED = Mistake("The columns are not centred.", "Subtract each column's mean before you multiply.")
WRONG_MEAN = Mistake(
    "The mean is not taken column by column.", "Each feature has a mean of its own: look at `axis=`."
)
CORRELATION = Mistake("This is the correlation matrix.", "Covariance keeps each feature's own scale.")
NOT_DIVIDED = Mistake("The sums of products are never divided.", "A covariance is an average over the rows.")
UNSORTED = Mistake(
    "The eigenvalues are not in order from largest to smallest.",
    "`eigh` puts the smallest first, and `eig` promises no order.",
)
SQUARE_ROOTS = Mistake("These are standard deviations.", "An eigenvalue of `C` is already the variance.")
LEFT_BEHIND = Mistake(
    "The eigenvalues are sorted, but the eigenvectors did not move with them.",
    "Put the columns of `axes` in the same order as the values.",
)
ROWS_SORTED = Mistake(
    "The rows of the eigenvector matrix were reordered, which scrambles every vector.",
    "numpy returns eigenvectors as columns. The chapter sorts rows only because it transposes first.",
)
NOT_UNIT = Mistake("The axes do not have length 1.", "Leave the eigenvectors unscaled.")
ROUNDING_COUNTED = Mistake(
    "Directions in which the images never vary are being counted.",
    "Count only eigenvalues that are clearly above zero, or use `np.linalg.matrix_rank`.",
)
SMALL_DROPPED = Mistake(
    "Some small but real variances are taken for zero.", "Use double precision, and a cut-off such as 1e-10."
)
UNCENTRED_SCORES = Mistake(
    "The data are projected without being centred.",
    "The chapter's projection by hand skips this step. Subtract the column means first.",
)
ROWS_AS_AXES = Mistake(
    "The rows of `axes` are used as directions.", "The chapter keeps axes in rows, but here they are columns."
)
OFF_BY_ONE = Mistake("It uses one component too many or too few.", "A slice `[:k]` holds exactly `k` items.")
ONE_COMPONENT = Mistake("This is the share of one component.", "Add up all of the first `k`.")
SWAPPED = Mistake(
    "The arguments of `stress` are in the wrong order.",
    "The chapter's stress curve has this slip. The reduced data go first, and the original second.",
)
TOO_MANY = Mistake("A smaller `k` is already under the limit.", "Take the first one that is.")


@truth
def true_answers(facts):
    return {
        "covariance": lambda X: np.cov(X.T),
        "principal_axes": pca.eigenpairs,
        "project": lambda X, axes, k: pca.centre(X) @ axes[:, :k],
        "X_scores": facts["scores"],
        "stresses": facts["stresses"],
    }


@hidden("covariance", points=1.5)
def covariance_of_new_tables(covariance):
    """`covariance` is right for tables that you have not seen."""
    for X in UNSEEN:
        actual = covariance(X)
        scatter = pca.scatter_matrix(X)
        n = len(X)
        if expect.same_array(actual, scatter / n):
            continue
        mistakes = [(np.corrcoef(X.T), CORRELATION), (scatter, NOT_DIVIDED)]
        for table, mistake in [(X, NOT_CENTRED), (X - X.mean(), WRONG_MEAN), (pca.centre(X.T).T, WRONG_MEAN)]:
            mistakes += [(table.T @ table / rows, mistake) for rows in (n - 1, n)]
        expect.array(actual, scatter / (n - 1), mistakes=mistakes)


@hidden("axes", points=1.5)
def eigenpairs_of_new_matrices(principal_axes):
    """`principal_axes` gives sorted eigenvalues, each with its own unit eigenvector."""
    for X in UNSEEN:
        values, axes = principal_axes(np.cov(X.T))
        true_values = pca.variances(X)
        true_axes = pca.axes(X, len(axes))
        expect.avoid(UNSORTED, when=(np.diff(values) > 0).any())
        expect.array(
            values,
            true_values,
            mistakes=[(np.sqrt(true_values), SQUARE_ROOTS)],
            problem="`variances` does not hold the eigenvalues of `C`.",
            hint="`C` is already a covariance matrix, so decompose it as it is.",
        )
        if expect.same_array(axes, true_axes, up_to=["sign"]):
            continue
        expect.avoid(LEFT_BEHIND, when=expect.same_array(axes, true_axes, up_to=["sign", "order"]))
        expect.avoid(NOT_UNIT, when=expect.same_array(axes, true_axes, up_to=["sign", "scale"]))
        entries = np.sort(np.abs(axes), axis=0)
        true_entries = np.sort(np.abs(true_axes), axis=0)
        expect.avoid(ROWS_SORTED, when=expect.same_array(entries, true_entries, up_to=["order"]))
        raise expect.Wrong(
            "The columns of `axes` are not the eigenvectors of `C`.",
            "For each `i`, `C @ axes[:, i]` should equal `variances[i] * axes[:, i]`.",
        )


@hidden("axes", points=0.5, follows=["covariance"])
def rank_of_digits(rank, covariance, facts):
    """`rank` is the number of directions in which the digits vary."""
    right = int(np.linalg.matrix_rank(covariance(facts["X"])))
    expect.avoid(ROUNDING_COUNTED, when=right < rank <= facts["X"].shape[1])
    expect.avoid(SMALL_DROPPED, when=right - 10 < rank < right)
    expect.number(rank, right, hint="Count the eigenvalues that are more than rounding error, say 1e-10.")


@hidden("projection", points=1.5)
def projection_of_new_tables(project):
    """`project` is right for tables that you have not seen."""
    for X, k in zip(UNSEEN, (3, 6)):
        axes = pca.axes(X, X.shape[1])
        mistakes = [
            (X @ axes[:, :k], UNCENTRED_SCORES),
            ((X - X.mean()) @ axes[:, :k], WRONG_MEAN),
            (pca.centre(X) @ axes[:k].T, ROWS_AS_AXES),
            (X @ axes[:k].T, ROWS_AS_AXES),
        ]
        expect.array(project(X, axes, k), pca.scores(X, k), up_to=["sign"], mistakes=mistakes)


@hidden("projection", points=1)
def variance_retained_in_new_tables(retained_variance):
    """`retained_variance` is right for variances that you have not seen."""
    for X, k in zip(UNSEEN, (3, 6)):
        values = pca.variances(X)
        mistakes = [(pca.retained(X, k + slip), OFF_BY_ONE) for slip in (-1, 1)]
        mistakes += [(share, ONE_COMPONENT) for share in values[k - 1 : k + 1] / values.sum()]
        expect.number(retained_variance(values, k), pca.retained(X, k), mistakes=mistakes)


@hidden("projection", points=0.5, follows=["covariance", "principal_axes", "project"])
def scores_of_digits(X_scores, covariance, principal_axes, project, facts):
    """`X_scores` holds the digits' scores on their first 20 axes."""
    _, axes = principal_axes(covariance(facts["X"]))
    expect.array(
        X_scores,
        project(facts["X"], axes, max(KS)),
        up_to=["sign"],
        within=1e-2,
        mistakes=[(facts["uncentred_scores"], UNCENTRED_SCORES)],
        hint="Pass `X_mnist`, unscaled, through `covariance`, `principal_axes` and `project`.",
    )


def stresses_of(scores, facts):
    if expect.same_array(scores, facts["scores"], up_to=["sign"]):
        return facts["stresses"]
    from scipy.spatial.distance import pdist  # Slow to import, and needed only for wrong scores.

    original = pdist(facts["X"])
    return [distances.mismatch(pdist(scores[:, :k]), original) for k in KS]


@hidden("stress", points=1.5, follows=["X_scores"])
def stress_at_each_k(stresses, X_scores, facts):
    """`stresses` holds the stress of the first `k` scores, for each `k`."""
    expect.array(
        stresses,
        stresses_of(X_scores, facts),
        mistakes=[(facts["swapped_stresses"], SWAPPED), (facts["short_stresses"], OFF_BY_ONE)],
        hint="Compare the first `k` columns of `X_scores` with all of `X_mnist`.",
    )


@hidden("conclusion", points=1, follows=["stresses"])
def smallest_k_under_the_limit(k_enough, stresses):
    """`k_enough` is the smallest `k` with a stress under 0.1."""
    right = min((k for k, stress in zip(KS, stresses) if stress < 0.1), default=KS[-1])
    expect.choice(
        k_enough,
        [right],
        mistakes=[(k, TOO_MANY) for k in KS if k > right],
        problem="The stress at that `k` is not under the limit.",
        hint="Print each `k` beside its stress.",
    )
