import numpy as np
from public import ALPHAS

from autograder import expect
from autograder.expect import Mistake, hidden, truth
from reference import kernel_pca, pca

GAMMA = 10
UNSEEN = [(pca.sample(6, 14, 3), 0.06, 3), (pca.sample(7, 20, 5), 0.02, 2)]
KERNELS = [kernel_pca.rbf(X, gamma) for X, gamma, _ in UNSEEN]

NOT_SQUARED = Mistake(
    "The distances are not squared.", "`cdist` gives plain distances unless told otherwise."
)
AS_WIDTH = Mistake("`gamma` is used as a width.", "It multiplies the squared distance, with no other factor.")
NO_MINUS = Mistake("Similarity grows with distance.", "Look at the sign in the exponent.")
ONE_SIDE = Mistake(
    "Only the rows or only the columns are centred.",
    "Afterwards, every row and every column should sum to 0.",
)
NO_GRAND_MEAN = Mistake(
    "The mean of the whole matrix is not added back.", "The row and column means each took it away once."
)
SAME_DIRECTION = Mistake(
    "The row means and the column means are subtracted along the same direction.",
    "A flat array is always broadcast as a row. See `keepdims=True`.",
)
UNSCALED = Mistake(
    "The directions are right, but their lengths are not.",
    "Multiply each unit eigenvector by the square root of its eigenvalue.",
)
UNSORTED = Mistake(
    "The components do not start from the largest eigenvalue.", "`eigh` puts the smallest first."
)
NOT_CENTRED = Mistake("The kernel matrix was not centred.", "Pass it through `centre_kernel` first.")
LINEAR = Mistake("These are the scores of linear PCA.", "`KernelPCA` is linear unless you name a kernel.")
EVERY_ENTRY = Mistake("`alpha` is added to every entry.", "It belongs on the diagonal only. See `np.eye`.")
WEIGHTS = Mistake("These are the regression's weights.", "Multiply them by `K_Z` to get its predictions.")
NO_RIDGE = Mistake("It gives back `X` itself, whatever the scores are.", "Check where `alpha` comes in.")
FROM_POINTS = Mistake(
    "`K_Z` is built from the original points.",
    "On the way back you have only the scores. Build it from them.",
)
CENTRED = Mistake("`K_Z` was centred.", "The regression uses the kernel matrix of the scores as it is.")
ROOT_TAKEN = Mistake("These are roots of the mean squared errors.", "Leave them squared.")
SUMMED = Mistake("The squared errors of the two coordinates are added.", "Take the mean of the whole array.")
CALLED_EXACT = Mistake(
    "The error is too large to call the pre-image exact.",
    "The older edition calls kernel PCA invertible without a caveat. Compare your error with 1e-6.",
)


@truth
def true_answers(facts):
    return {
        "kernel_matrix": kernel_pca.rbf,
        "centre_kernel": kernel_pca.double_centre,
        "kernel_scores": kernel_pca.scores,
        "Z_m": facts["Z"],
        "preimage": kernel_pca.preimage,
        "preimage_errors": facts["errors"],
    }


@hidden("kernel", points=1.5)
def kernel_of_new_points(kernel_matrix):
    """`kernel_matrix` is right for points that you have not seen."""
    for (X, gamma, _), K in zip(UNSEEN, KERNELS):
        squared = kernel_pca.squared_distances(X)
        mistakes = [
            (np.exp(-gamma * np.sqrt(squared)), NOT_SQUARED),
            (1 / K, NO_MINUS),
            *((np.exp(-rate * squared), AS_WIDTH) for rate in (gamma / 2, 1 / gamma, 0.5 / gamma**2)),
        ]
        expect.array(kernel_matrix(X, gamma), K, mistakes=mistakes)


@hidden("kernel", points=1.5)
def centring_of_new_kernels(centre_kernel):
    """`centre_kernel` is right for matrices that you have not seen."""
    for K in KERNELS:
        right = kernel_pca.double_centre(K)
        means = K.mean(axis=0)
        mistakes = [
            (K - means, ONE_SIDE),
            (K - means[:, None], ONE_SIDE),
            (right - K.mean(), NO_GRAND_MEAN),
            (right - 2 * K.mean(), NO_GRAND_MEAN),
            (K - 2 * means + K.mean(), SAME_DIRECTION),
        ]
        expect.array(centre_kernel(K), right, mistakes=mistakes, hint=ONE_SIDE.hint)


@hidden("scores", points=1.5)
def scores_of_new_kernels(kernel_scores):
    """`kernel_scores` is right for matrices that you have not seen."""
    for (_, _, k), K in zip(UNSEEN, map(kernel_pca.double_centre, KERNELS)):
        actual = kernel_scores(K, k)
        right = kernel_pca.scores(K, k)
        if expect.same_array(actual, right, up_to=["sign"]):
            continue
        expect.avoid(UNSCALED, when=expect.same_array(actual, right, up_to=["sign", "scale"]))
        expect.avoid(UNSORTED, when=expect.same_array(actual, right, up_to=["sign", "order"]))
        last = kernel_pca.scores(K, len(K))[:, ::-1][:, :k]
        expect.avoid(UNSORTED, when=expect.same_array(actual, last, up_to=["sign"]))
        raise expect.Wrong(
            "The columns are not the leading eigenvectors.",
            "numpy returns eigenvectors as columns. Sort them by eigenvalue, largest first.",
        )


@hidden("scores", points=1, follows=["kernel_matrix", "centre_kernel", "kernel_scores"])
def scores_of_moons(Z_m, kernel_matrix, centre_kernel, kernel_scores, facts):
    """`Z_m` holds the first two kernel components of the moons."""
    expect.array(
        Z_m,
        kernel_scores(centre_kernel(kernel_matrix(facts["X"], GAMMA)), 2),
        up_to=["sign"],
        within=2e-3,
        mistakes=[(facts["Z_uncentred"], NOT_CENTRED), (facts["Z_linear"], LINEAR)],
        hint="Pass `X_m` through your three functions, with the `gamma` that the task gives.",
    )


@hidden("preimage", points=1.5)
def preimage_of_new_points(preimage):
    """`preimage` is right for points that you have not seen."""
    for (X, _, _), K, alpha in zip(UNSEEN, KERNELS, (0.3, 2.0)):
        mistakes = [
            (K @ np.linalg.solve(K + alpha, X), EVERY_ENTRY),
            (np.linalg.solve(K + alpha * np.eye(len(K)), X), WEIGHTS),
            (X, NO_RIDGE),
        ]
        hint = "The products are matrix products, `@`, and the inverse is a matrix inverse."
        expect.array(preimage(K, X, alpha), kernel_pca.preimage(K, X, alpha), mistakes=mistakes, hint=hint)


@hidden("preimage", points=1, follows=["Z_m", "kernel_matrix", "preimage"])
def error_at_each_alpha(preimage_errors, Z_m, kernel_matrix, preimage, facts):
    """`preimage_errors` holds the mean squared error of the pre-image for each `alpha`."""
    X = facts["X"]
    K = kernel_matrix(Z_m, GAMMA)
    expect.array(
        preimage_errors,
        [pca.squared_error(preimage(K, X, alpha), X) for alpha in ALPHAS],
        mistakes=[
            (facts["errors_from_points"], FROM_POINTS),
            (facts["errors_centred"], CENTRED),
            (np.sqrt(facts["errors"]), ROOT_TAKEN),
            (np.multiply(facts["errors"], 2), SUMMED),
        ],
        hint="Build `K_Z` from `Z_m` with the same `gamma`, and compare each pre-image with `X_m`.",
    )


def description_of(errors):
    if errors[-1] < 1e-6:
        return "exact"
    return "closer" if errors[-1] < errors[0] else "no closer"


@hidden("conclusion", points=1, follows=["preimage_errors"])
def description_fits_errors(smallest_alpha_is, preimage_errors):
    """`smallest_alpha_is` describes your errors."""
    expect.choice(
        smallest_alpha_is,
        description_of(preimage_errors),
        mistakes=[("exact", CALLED_EXACT)],
        problem="That does not describe your errors.",
        hint="Compare the last error with 1e-6, and then with the first.",
    )
