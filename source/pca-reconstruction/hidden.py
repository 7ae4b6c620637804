import numpy as np
from public import KS

from autograder import expect
from autograder.expect import Mistake, hidden, truth
from reference import pca

UNSEEN = [(pca.sample(3, 30, 7), 2), (pca.sample(4, 40, 10), 5)]

NO_MEAN = Mistake(
    "The mean is left out of the reconstruction.",
    "The chapter's reconstruction by hand has this slip. Subtract the mean row first, and add it back last.",
)
NOT_ADDED = Mistake("The mean is subtracted, but never added back.", "Scores only say how far from it to go.")
NOT_SUBTRACTED = Mistake("The mean is added back, but was never subtracted.", "Centre before you project.")
NOT_CENTRED = Mistake("The axes come from data that were not centred.", "PCA decomposes `X` minus its mean.")
LAST_AXES = Mistake(
    "It keeps the axes with the least variance.", "`eigh` puts the smallest eigenvalue first."
)
OFF_BY_ONE = Mistake("It keeps one component too many or too few.", "A slice `[:k]` holds exactly `k` items.")
ROOT_TAKEN = Mistake("This is the root of the mean squared error.", "Leave it squared.")
SUMMED = Mistake("The squared errors are summed.", "Average them over pixels as well as over images.")
NO_ROOT = Mistake("The square root is missing.", "The older edition of the chapter leaves it out too.")
SPECTRAL = Mistake("This is the largest singular value.", "The Frobenius norm adds up every entry's square.")
CENTRED = Mistake(
    "This is PCA's reconstruction, which treats the mean separately.",
    "Decompose `X` as it stands: with the mean added, the rank would be over `k`.",
)
COVARIANCE_AXES = Mistake(
    "This projects onto the eigenvectors of the covariance matrix.",
    "The chapter calls that the best approximation, but it is so only for centred data. Use the SVD of `X`.",
)
A_ZERO = Mistake(
    "This is the average of the zeros.",
    "The older edition prints the zeros' scores in its example for the eight. Check which rows you select.",
)
NOT_REDUCED = Mistake(
    "This is the plain average of the eights, with nothing lost to the reduction.",
    "Fit the 10 components to all the digits, and select the eights afterwards.",
)
AGAINST_NOISY = Mistake(
    "The reconstructions are compared with the noisy images.",
    "That rewards keeping the noise. Use the clean ones.",
)
FROM_CLEAN = Mistake("The clean images are the ones being reconstructed.", "Start from `X_noisy`.")
KEEP_ALL = Mistake(
    "Keeping every component keeps all the noise too.", "Look for the lowest point of your curve."
)


@truth
def true_answers(facts):
    def reconstruct(X, k):
        # The digits' axes are slow to find, and `prepare` has done that.
        axes = facts["axes"]["X" if X is facts["X"] else "noisy"][:, :k]
        return pca.centre(X) @ axes @ axes.T + X.mean(axis=0)

    return {"reconstruct": reconstruct, "denoising_errors": facts["errors"]}


def wrong_averages(error, X):
    return [(np.sqrt(error), ROOT_TAKEN), (error * X.shape[1], SUMMED), (error * X.size, SUMMED)]


@hidden("reconstruction", points=2)
def reconstruction_of_new_tables(reconstruct):
    """`reconstruct` is right for tables that you have not seen."""
    for X, k in UNSEEN:
        right = pca.reconstruct(X, k)
        mean = X.mean(axis=0)
        mistakes = [
            (pca.reconstruct_without_mean(X, k), NO_MEAN),
            (right - mean, NOT_ADDED),
            (pca.reconstruct_without_mean(X, k) + mean, NOT_SUBTRACTED),
            (pca.truncate(X, k), NOT_CENTRED),
            (X - pca.reconstruct(X, len(mean) - k) + mean, LAST_AXES),
            *((pca.reconstruct(X, k + slip), OFF_BY_ONE) for slip in (-1, 1)),
        ]
        hint = "Leave the columns unscaled, and compare with `inverse_transform` of scikit-learn's `PCA`."
        expect.array(reconstruct(X, k), right, mistakes=mistakes, hint=hint)


@hidden("reconstruction", points=0.5, follows=["reconstruct"])
def error_with_ten_components(error_10, reconstruct, facts):
    """`error_10` is the mean squared error per pixel with 10 components."""
    X = facts["X"]
    right = pca.squared_error(reconstruct(X, 10), X)
    expect.number(
        error_10,
        right,
        within=5e-3,
        mistakes=[(pca.squared_error(facts["back_without_mean"], X), NO_MEAN), *wrong_averages(right, X)],
        hint="Subtract `X_mnist` from its reconstruction, square, and take the mean of the whole array.",
    )


@hidden("low-rank", points=1)
def norm_of_new_matrices(frobenius):
    """`frobenius` is right for matrices that you have not seen."""
    for X, _ in UNSEEN:
        right = np.linalg.norm(X)
        expect.number(frobenius(X), right, mistakes=[(right**2, NO_ROOT), (np.linalg.norm(X, 2), SPECTRAL)])


@hidden("low-rank", points=1.5)
def closest_matrix_of_low_rank(best_rank_k):
    """`best_rank_k` is right for matrices that you have not seen."""
    for X, k in UNSEEN:
        mistakes = [
            (pca.reconstruct(X, k), CENTRED),
            (pca.truncate(pca.centre(X), k), CENTRED),
            (pca.reconstruct_without_mean(X, k), COVARIANCE_AXES),
            *((pca.truncate(X, k + slip), OFF_BY_ONE) for slip in (-1, 1)),
        ]
        hint = "The third result of `np.linalg.svd` is already transposed: keep its first `k` rows."
        expect.array(best_rank_k(X, k), pca.truncate(X, k), mistakes=mistakes, hint=hint)


@hidden("average", points=1.5, follows=["reconstruct"])
def image_of_average_scores(average_eight, reconstruct, facts):
    """`average_eight` is the image at the eights' average scores."""
    back = reconstruct(facts["X"], 10)

    def average(images, digit=8):
        return images[facts["y"] == digit].mean(axis=0)

    expect.array(
        average_eight,
        average(back),
        within=5e-3,
        mistakes=[
            (average(back, 0), A_ZERO),
            (average(facts["back_without_mean"], 0), A_ZERO),
            (average(facts["back_without_mean"]), NO_MEAN),
            (average(back) - facts["X"].mean(axis=0), NOT_ADDED),
            (average(facts["X"]), NOT_REDUCED),
        ],
        hint="Use 10 components of all the digits, and average over the rows where `y_mnist` is 8.",
    )


@hidden("denoising", points=1.5, follows=["reconstruct"])
def error_against_clean_images(denoising_errors, reconstruct, facts):
    """`denoising_errors` compares each reconstruction of the noisy images with the clean ones."""
    expect.array(
        denoising_errors,
        [pca.squared_error(reconstruct(facts["noisy"], k), facts["X"]) for k in KS],
        within=2e-3,
        mistakes=[
            (facts["errors_against_noisy"], AGAINST_NOISY),
            (facts["errors_from_clean"], FROM_CLEAN),
            (facts["errors_without_mean"], NO_MEAN),
            *wrong_averages(facts["errors"], facts["X"]),
        ],
        hint="Fit the axes to `X_noisy` itself, leave the pixels unclipped, and compare with `X_mnist`.",
    )


@hidden("conclusion", points=1, follows=["denoising_errors"])
def k_with_least_error(best_k, denoising_errors):
    """`best_k` is the `k` with the lowest error."""
    expect.choice(
        best_k,
        [k for k, error in zip(KS, denoising_errors) if error == denoising_errors.min()],
        mistakes=[(KS[-1], KEEP_ALL)],
        problem="Another `k` has a lower error.",
        hint="Print each `k` beside its error.",
    )
