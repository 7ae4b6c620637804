from functools import partial

import numpy as np

from autograder import expect
from autograder.expect import Mistake, hidden, truth
from reference import autoencoders
from reference.autoencoders import error, pca_error

# docs/calibration.md gives the margin of each.
MOST_OF_PCA = 0.95
MOST_NOISE_LEFT = 0.38
MOST_PASSED_THROUGH = 0.3
MOST_ON_BLENDS = 1.5
LEAST_OVERFIT = 0.07
CLEAR_LEAD = 0.25

BYPASS = Mistake(
    "More of the image reaches the output than the code can carry.",
    "Something goes around the bottleneck. The decoder may use the code, and nothing that the encoder kept.",
)
LOOKED_UP = Mistake(
    "It rebuilds images from scikit-learn's data set far better than new ones.",
    "Train on `X_train` alone, and let the network do the rebuilding.",
)
SAW_VALIDATION = Mistake(
    "It rebuilds `X_val` as well as `X_train`, which a network does only if it was trained on both.",
    "Train on `X_train` alone. The chapter's `load_digits` holds the validation images too.",
)
OTHER_SCALE = Mistake(
    "The output is not on the scale of the images.",
    "The pixels run from 0 to 1 already. Do not divide or multiply them by 16, as the chapter has to.",
)
ONLY_PCA = Mistake(
    "The decoder is linear, so it can do no better than PCA.",
    "Put an activation, such as ReLU, after each hidden layer.",
)
UNDERTRAINED = Mistake(
    "On new images it does not beat PCA by 5%.",
    "Train until it is well below PCA on `X_val`. The chapter's 30 epochs at a rate of 0.001 are too few.",
)
NOT_DENOISING = Mistake(
    "Too much of the noise is left.",
    "Feed the network noisy images, score it against the clean ones, and draw fresh noise in each epoch.",
)
ON_TRAINING = Mistake("An error was measured on the training images.", "Measure all four on `X_val`.")
FITTED_ON_VALIDATION = Mistake("PCA was fitted on `X_val`.", "Fit it on `X_train`, as the networks were.")
SUMMED = Mistake("It sums where it should average.", "Divide by the number of entries.")
ROOT_TAKEN = Mistake("It takes a square root.", "Leave the error squared.")
NOT_SQUARED = Mistake("The differences are not squared.", "Square each one.")
HIGHEST_FIRST = Mistake("The ranking starts with the highest error.", "The lowest error is the best.")


@truth
def true_answers():
    return {"reconstruction_error": error}


@hidden("error", points=1)
def error_of_new_arrays(reconstruction_error):
    """`reconstruction_error` is right for arrays that you have not seen."""
    for shape in ((9, 64), (20, 5)):
        X, X_hat = np.random.RandomState(2).uniform(size=(2, *shape))
        right = error(X, X_hat)
        mistakes = [(right * count, SUMMED) for count in (*shape, X.size)]
        mistakes += [(right**0.5, ROOT_TAKEN), (np.abs(X - X_hat).mean(), NOT_SQUARED)]
        expect.number(reconstruction_error(X, X_hat), right, mistakes=mistakes)


def from_codes_alone(encode, decode, images):
    """The codes go back shuffled and in two parts, so that nothing kept from encoding lines up with them."""
    codes = encode(images)
    rebuilt = np.empty_like(images)
    for rows in np.array_split(np.random.RandomState(0).permutation(len(images)), 2):
        rebuilt[rows] = decode(codes[rows])
    return rebuilt


def passed_through(encode, decode, images):
    """The share of a faint random pattern that comes out again. A code of k numbers can pass about k/64."""
    first = autoencoders.with_noise(images, 0.05, seed=1)
    second = autoencoders.with_noise(images, 0.05, seed=2)
    change = decode(encode(first)) - decode(encode(second))
    return np.vdot(change, first - second) / np.vdot(first - second, first - second)


def is_linear(decode, codes):
    ends = decode(codes[:100]), decode(codes[100:200])
    return np.allclose(decode((codes[:100] + codes[100:200]) / 2), sum(ends) / 2, atol=1e-4)


def avoid_other_scale(rebuilt, images):
    expect.avoid(OTHER_SCALE, when=not 0.25 < np.abs(rebuilt).mean() / images.mean() < 4)


def check_autoencoder(encode, decode, size, facts):
    unseen = facts["unseen"]
    blends = facts["blends"]
    avoid_other_scale(decode(encode(unseen)), unseen)
    expect.avoid(BYPASS, when=passed_through(encode, decode, unseen) > MOST_PASSED_THROUGH)
    on_unseen = error(unseen, from_codes_alone(encode, decode, unseen))
    if on_unseen > MOST_OF_PCA * pca_error(facts["train"], unseen, size):
        expect.avoid(ONLY_PCA, when=is_linear(decode, encode(unseen)))
        expect.avoid(UNDERTRAINED, when=True)
    on_blends = error(blends, from_codes_alone(encode, decode, blends))
    expect.avoid(LOOKED_UP, when=on_blends > MOST_ON_BLENDS * on_unseen)


def lead_and_overfit(encode, decode, facts):
    """Its lead over PCA on `X_val`, and how much worse it does there than on `X_train`, against that lead."""
    train = facts["train"]
    validation = facts["validation"]
    on_train = error(train, decode(encode(train)))
    on_validation = error(validation, decode(encode(validation)))
    to_beat = pca_error(train, validation, 8)
    lead = to_beat - on_validation
    return lead / to_beat, (on_validation - on_train) / max(lead, 1e-9)


@hidden("bottlenecks", points=2)
def two_numbers_beat_pca(encode_2, decode_2, facts):
    """From two numbers alone, it rebuilds images that you have not seen better than PCA does."""
    check_autoencoder(encode_2, decode_2, 2, facts)


@hidden("bottlenecks", points=2)
def eight_numbers_beat_pca(encode_8, decode_8, facts):
    """Trained on `X_train` alone, it rebuilds new images from eight numbers better than PCA does."""
    check_autoencoder(encode_8, decode_8, 8, facts)
    # The wider code shows this slip more clearly, and it should cost points once.
    # A network with a small lead has learnt too little to favour its training images.
    lead, overfit = lead_and_overfit(encode_8, decode_8, facts)
    expect.avoid(SAW_VALIDATION, when=lead > CLEAR_LEAD and overfit < LEAST_OVERFIT)


def check_error(errors, key, rebuild, measure, facts, mistakes=()):
    train = facts["train"]
    validation = facts["validation"]
    expect.number(
        errors[key],
        measure(validation, rebuild(validation)),
        mistakes=[(measure(train, rebuild(train)), ON_TRAINING), *mistakes],
        problem=f"The {key!r} entry is not that method's error on `X_val`.",
        hint="Work it out in the notebook, since a network comes out a little differently in each run.",
    )


@hidden("comparison", points=0.75, follows=["reconstruction_error"])
def errors_of_pca(errors, reconstruction_error, facts):
    """`errors` holds the validation errors of PCA."""
    for size in (2, 8):
        rebuild = partial(autoencoders.pca_rebuilt, facts["train"], size=size)
        leak = (pca_error(facts["validation"], facts["validation"], size), FITTED_ON_VALIDATION)
        check_error(errors, f"pca-{size}", rebuild, reconstruction_error, facts, [leak])


@hidden("comparison", points=0.75, follows=["reconstruction_error"])
def errors_of_networks(errors, encode_2, decode_2, encode_8, decode_8, reconstruction_error, facts):
    """`errors` holds the validation errors of your own networks."""
    check_error(errors, "ae-2", lambda images: decode_2(encode_2(images)), reconstruction_error, facts)
    check_error(errors, "ae-8", lambda images: decode_8(encode_8(images)), reconstruction_error, facts)


@hidden("comparison", points=0.5)
def ranking_of_own_errors(ranking, errors):
    """`ranking` follows from your errors."""
    values = [errors[key] for key in ranking]
    expect.avoid(HIGHEST_FIRST, when=values != sorted(values) and values == sorted(values, reverse=True))
    # A ranking that was typed in may meet a near tie that went the other way in the student's own run.
    in_order = all(better <= 1.1 * worse for better, worse in zip(values, values[1:]))
    expect.that(in_order, "The ranking is not the order of your errors.", "Go by what you measured.")


def noise_left(denoise, images):
    noisy = autoencoders.with_noise(images)
    return error(images, denoise(noisy)) / error(images, noisy)


@hidden("denoising", points=2)
def cleans_new_images(denoise, facts):
    """`denoise` removes most of the noise from images that you have not seen."""
    avoid_other_scale(denoise(facts["unseen"]), facts["unseen"])
    on_unseen = noise_left(denoise, facts["unseen"])
    expect.avoid(NOT_DENOISING, when=on_unseen > MOST_NOISE_LEFT)
    expect.avoid(LOOKED_UP, when=noise_left(denoise, facts["blends"]) > MOST_ON_BLENDS * on_unseen)
