from itertools import product

import numpy as np
from public import TEST, TRAINING

from autograder import expect
from autograder.expect import Mistake, Wrong, hidden, truth
from reference import classifiers

TRAIN = slice(TRAINING[0])
ONE_IMAGE = 1.4 / TEST[0]
"""With room for rounding to three decimals."""
SAME = 0.015
"""Solvers and versions differ by up to 0.005 of the spread. A PCA of all the data differs by 0.04."""

LEAK = Mistake(
    "The projection was fitted on all the images, so the test set helped to choose the axes.",
    "The chapter's first examples fit on everything, as they only draw pictures. Here, fit on `X_tr` alone.",
)
REFITTED = Mistake(
    "The projection was fitted again on the test set, which gives the test images axes of their own.",
    "Fit once, on the training set. For the test set call `transform`, not `fit_transform`.",
)
OTHER_METHOD = Mistake(
    "These are the other method's features.", "Check which fitted model each `transform` is called on."
)
SETTINGS = {
    "whitened": Mistake(
        "The components were whitened or standardised, so that each has the same spread.",
        "Hand in what `transform` returns, with no `whiten=True` and no scaler after it.",
    ),
    "standardised": Mistake(
        "The pixels were standardised first, which blows up the nearly blank ones at the edges.",
        "The pixels already share one unit. Use them as they are.",
    ),
    "shrunk": Mistake("The LDA uses shrinkage.", "Leave `solver` and `shrinkage` at their defaults."),
}
RESCALED = Mistake(
    "The directions are right, but the features have been rescaled.",
    "The classifier's `gamma` depends on their scale, so scale neither the pixels nor the components.",
)
SCORES = {
    "cross-validation": Mistake(
        "This matches the cross-validation score, which comes from the training images.",
        "`best_score_` serves to choose the settings. Score the tuned classifier on the test features.",
    ),
    "training": Mistake(
        "This matches the accuracy on the training images, which the classifier has already seen.",
        "Score it on the test features and `y_te`.",
    ),
    "untuned": Mistake(
        "This matches what an `SVC` scores with its default settings.",
        "Tune it with the grid search over `params`, and score the search itself.",
    ),
    "tuned on test": Mistake(
        "This matches a classifier whose settings were chosen on the test images.",
        "Fit the grid search to the training features. The test set is for the final score alone.",
    ),
}
OWN_CLASSIFIER = Mistake(
    "This matches the accuracy of LDA's own classifier, which the chapter prints first.",
    "Use LDA only to make the features, and train the SVC on those.",
)
OTHER_ROUTE = Mistake(
    "This matches the accuracy of another route.", "Check which features went with which key of the dict."
)
EXPECTED_ORDER = Mistake(
    "This puts LDA ahead of PCA, as the chapter's pictures lead one to expect, but your numbers do not.",
    "Rank what you measured. A surprise is something to explain in your written answer.",
)
WORST_FIRST = Mistake("The ranking runs from worst to best.", "Put the most accurate route first.")


@truth
def true_answers(facts):
    answers = {"accuracies": {route: scores["right"]["test"] for route, scores in facts["scores"].items()}}
    for route in ("lda", "pca"):
        train, test = np.split(facts["features"][route]["right"], [TRAINING[0]])
        answers |= {f"X_tr_{route}": train, f"X_te_{route}": test}
    return answers


def variant_of(points, variants, rows=slice(None)):
    """The name of the known features that these are, in any orientation."""
    for name, known in variants.items():
        if expect.same_distances(points, known[rows], SAME):
            return name
    return None


def centred(points):
    return points - points.mean(axis=0)


def check_method(route, train, facts):
    variant = variant_of(train, facts["features"][route], TRAIN)
    if variant in ("right", "all data"):
        return
    for name, mistake in SETTINGS.items():
        expect.avoid(mistake, when=variant == name)
    other = facts["features"]["pca" if route == "lda" else "lda"]
    expect.avoid(OTHER_METHOD, when=variant_of(train, other, TRAIN))
    right = facts["features"][route]["right"][TRAIN]
    # The length of a discriminant axis is a matter of convention. That of a principal axis is not.
    if route == "lda" and expect.same_array(train, right, ("sign", "order", "scale", "offset"), SAME):
        return
    expect.avoid(RESCALED, when=expect.same_subspace(centred(train), right, SAME))
    raise Wrong(
        f"These are not the training images on their nine {route.upper()} axes.",
        "Fit on `X_tr` as it is given, with default settings, and keep the rows in order.",
    )


def check_held_out(route, train, test, facts):
    variants = facts["features"][route]
    expect.avoid(LEAK, when=variant_of(train, variants, TRAIN) == "all data")
    expect.avoid(REFITTED, when=expect.same_subspace(centred(test), facts["refitted"][route], SAME))

    def spans(points, rows):
        honest = (centred(known[rows]) for name, known in variants.items() if name != "all data")
        return any(expect.same_subspace(centred(points), known, SAME) for known in honest)

    expect.that(
        spans(train, TRAIN),
        f"The axes are not those that {route.upper()} finds in the training images.",
        "Fit on the training set, and on nothing else.",
    )
    expect.that(
        spans(np.vstack([train, test]), slice(None)),
        "The test images did not go through the same projection as the training images.",
        "Apply the one fitted model to both. By hand, that includes subtracting the training mean from both.",
    )


def scores_on(train, test, route, facts):
    """What the classifier scores on these features, however it is tuned and tested."""
    both = np.vstack([train, test])
    if variant := variant_of(both, facts["features"][route]):
        return facts["scores"][route][variant]
    # Features that are no projection at all, such as blobs made from the labels, earn nothing further.
    if all(map(classifiers.is_projection, (train, test), np.split(facts["pixels"], [len(train)]))):
        return classifiers.svc_scores(both, facts["labels"], len(train))
    return facts["scores"][route]["right"]


def check_accuracy(route, accuracy, scores, facts):
    known = facts["scores"][route]
    # Unrounded, a cross-validation score can be told from a test score however close the two are.
    expect.avoid(SCORES["cross-validation"], when=abs(accuracy - known["right"]["cross-validation"]) < 1e-6)
    if abs(accuracy - scores["test"]) <= ONE_IMAGE:
        return
    mistakes = [(scores[kind], mistake) for kind, mistake in SCORES.items()]
    if route == "lda":
        mistakes.append((facts["lda as classifier"], OWN_CLASSIFIER))
    mistakes += [(other["right"]["test"], OTHER_ROUTE) for other in facts["scores"].values()]
    mistakes += [(known[name]["test"], mistake) for name, mistake in SETTINGS.items() if name in known]
    expect.number(
        accuracy,
        scores["test"],
        mistakes=mistakes,
        problem=f"This is not what the tuned classifier scores on your {route} features for the test images.",
        hint="Search over `params` with three folds, on those very features with no scaling, and then score.",
    )


def avoid_slips_in_other_routes(accuracies, facts):
    """On the PCA features these mistakes happen to give the right number. The other entries show them."""
    pca = facts["scores"]["pca"]["right"]
    for route in ("lda", "raw"):
        known = facts["scores"][route].values()
        if any(abs(accuracies[route] - scores["test"]) <= ONE_IMAGE for scores in known):
            continue
        for scores, kind in product(known, ("untuned", "tuned on test")):
            gaps = (accuracies[route] - scores[kind], accuracies["pca"] - pca[kind])
            expect.avoid(SCORES[kind], when=np.abs(gaps).max() < ONE_IMAGE / 2)


@hidden("lda", points=1)
def lda_axes(X_tr_lda, facts):
    """The training images are projected onto the nine discriminant axes."""
    check_method("lda", X_tr_lda, facts)


@hidden("lda", points=1.5)
def lda_held_out(X_tr_lda, X_te_lda, facts):
    """The LDA is learnt from the training set alone, and applied to the test set."""
    check_held_out("lda", X_tr_lda, X_te_lda, facts)


@hidden("pca", points=1)
def pca_axes(X_tr_pca, facts):
    """The training images are projected onto the nine leading principal axes."""
    check_method("pca", X_tr_pca, facts)


@hidden("pca", points=1.5)
def pca_held_out(X_tr_pca, X_te_pca, facts):
    """The PCA is learnt from the training set alone, and applied to the test set."""
    check_held_out("pca", X_tr_pca, X_te_pca, facts)


# The chapter prints the LDA and raw accuracies, so they are worth less.
@hidden("accuracy", points=0.5, follows=["X_tr_lda", "X_te_lda"])
def lda_accuracy(accuracies, X_tr_lda, X_te_lda, facts):
    """The "lda" entry is the tuned classifier's test accuracy on the LDA features."""
    check_accuracy("lda", accuracies["lda"], scores_on(X_tr_lda, X_te_lda, "lda", facts), facts)


@hidden("accuracy", points=2, follows=["X_tr_pca", "X_te_pca"])
def pca_accuracy(accuracies, X_tr_pca, X_te_pca, facts):
    """The "pca" entry is the tuned classifier's test accuracy on the PCA features."""
    check_accuracy("pca", accuracies["pca"], scores_on(X_tr_pca, X_te_pca, "pca", facts), facts)
    avoid_slips_in_other_routes(accuracies, facts)


@hidden("accuracy", points=0.5, follows=["X_tr_pca"])
def raw_accuracy(accuracies, X_tr_pca, facts):
    """The "raw" entry is the tuned classifier's test accuracy on the pixels."""
    is_standardised = variant_of(X_tr_pca, facts["features"]["pca"], TRAIN) == "standardised"
    scores = facts["scores"]["raw"]["standardised" if is_standardised else "right"]
    check_accuracy("raw", accuracies["raw"], scores, facts)


@hidden("ranking", points=1, follows=["accuracies"])
def ranking_follows_accuracies(ranking, accuracies):
    """`ranking` puts your accuracies in order, best first."""
    values = [accuracies[route] for route in ranking]
    if values == sorted(values, reverse=True):
        return
    expect.avoid(WORST_FIRST, when=values == sorted(values))
    lda_ahead = ranking.index("lda") < ranking.index("pca")
    expect.avoid(EXPECTED_ORDER, when=lda_ahead and accuracies["lda"] < accuracies["pca"])
    raise Wrong(
        "The ranking does not follow the accuracies.", "Sort the keys by their values, largest first."
    )
