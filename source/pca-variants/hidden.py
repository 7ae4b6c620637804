from functools import cache, partial
from itertools import product

import numpy as np
from public import KS

from autograder import expect
from autograder.expect import Mistake, hidden, truth
from reference import pca, supervised

OTHER = {"pcr": "pls", "pls": "pcr"}
# Classes of unequal size, in no order, whose labels do not count from 0.
LABELS = np.random.RandomState(8).choice([2, 3, 5, 9], 60, p=[0.1, 0.2, 0.3, 0.4])
CLASSES = pca.sample(8, 60, 6) + pca.sample(9, 10, 6)[LABELS]
WITHIN, BETWEEN = supervised.scatter_matrices(CLASSES, LABELS)
# Mixed units, and test rows that have drifted, so that it matters what is scaled and by which rows.
UNITS = np.array([1, 20, 0.1, 5, 300, 2, 0.5, 40])
TRAIN, TEST = np.split(pca.sample(10, 70, 8) * UNITS, [50])
TEST = TEST + 2 * UNITS
TARGET = TRAIN / UNITS @ np.linspace(-1, 2, 8) + np.random.RandomState(10).normal(size=50)

EXCHANGED = Mistake(
    "The two matrices are in the wrong order.", "Return the scatter within the classes first."
)
TOTAL = Mistake("`within` is the scatter about the mean of all rows.", "Centre each class on its own mean.")
DIVIDED = Mistake("Covariances are used in place of scatter.", "These are plain sums, with no division.")
TIMES_ROWS = Mistake(
    "Each class's covariance is multiplied by its number of rows.",
    "`np.cov` divides by one less than that. Multiply the centred rows by their transpose.",
)
UNWEIGHTED = Mistake("Every class counts equally in `between`.", "Weight each by its number of rows.")
MEAN_OF_MEANS = Mistake(
    "The class means are measured from their own average.",
    "With classes of unequal size, that is not the mean of all the rows.",
)
UNSORTED = Mistake("The directions are not the best ones, best first.", "Sort by eigenvalue, largest first.")
BETWEEN_ONLY = Mistake(
    "The scatter within the classes is ignored.", "This is PCA of the class means. LDA maximises a ratio."
)
NOT_SYMMETRIC = Mistake(
    "`eigh` was given a matrix that is not symmetric.", "It silently reads just one triangle. Use `eig`."
)
WRONG_PRODUCT = Mistake(
    "The two matrices are multiplied in the wrong way.", "The inverse of `within` goes on the left, with `@`."
)
ONE_PER_CLASS = Mistake(
    "It allows one direction for each class.", "Two centres lie on a line, and three in a plane."
)
NO_FEATURE_LIMIT = Mistake(
    "It can give more directions than there are features.", "The chapter's limit assumes plenty of features."
)
UNSCALED = Mistake("The inputs are not standardised.", "Otherwise the columns with large units take over.")
OWN_SCALE = Mistake(
    "The test rows are standardised by their own means and spreads.",
    "Use those of the training rows for both.",
)
LEAK = Mistake(
    "The test rows helped to fit the scaling or the axes.", "Call `fit` on the training rows only."
)
NO_INTERCEPT = Mistake("The regression has no intercept.", "Scores average zero, but the target does not.")
OTHER_METHOD = Mistake("This is the result of the other method.", "PLS sees the target when it picks axes.")
ON_TRAINING = Mistake("This is R² on the training rows.", "Predict from `X_test`, and compare with `y_test`.")
SWAPPED = Mistake("The arguments of `r2_score` are in the wrong order.", "The measured values go first.")


@truth
def true_answers(facts):
    return {
        "pcr_predict": partial(supervised.predict_standardised, "pcr"),
        "pls_predict": partial(supervised.predict_standardised, "pls"),
        "r2_pcr": facts["pcr"]["right"],
        "r2_pls": facts["pls"]["right"],
    }


@cache
def predictions(method, k):
    """The right predictions for the unseen rows, and what each mistake gives."""

    def scaled(train_like, test_like, train_ddof=0, test_ddof=0):
        train = supervised.standardise(TRAIN, train_like, train_ddof)
        test = supervised.standardise(TEST, test_like, test_ddof)
        return supervised.predict(method, train, TARGET, test, k)

    right = scaled(TRAIN, TRAIN)
    every = np.vstack([TRAIN, TEST])
    train, test = np.split(pca.scores(supervised.standardise(every, every), k), [len(TRAIN)])
    return right, [
        (supervised.predict(method, TRAIN, TARGET, TEST, k), UNSCALED),
        # numpy divides by n and pandas by n - 1, which matters once the two sets are scaled apart.
        *((scaled(TRAIN, TEST, *ddofs), OWN_SCALE) for ddofs in product((0, 1), repeat=2)),
        (scaled(every, every), LEAK),
        (supervised.predict("pcr", train, TARGET, test, k), LEAK),
        (right - TARGET.mean(), NO_INTERCEPT),
        (supervised.predict_standardised(OTHER[method], TRAIN, TARGET, TEST, k), OTHER_METHOD),
    ]


def check_predictions(method, predict):
    for k in (2, 4):
        right, mistakes = predictions(method, k)
        hint = "Fit every step to the training rows, with `k` components, and only apply it to the test rows."
        expect.array(predict(TRAIN, TARGET, TEST, k), right, within=1e-3, mistakes=mistakes, hint=hint)


def check_r_squared(method, values, predict, facts):
    train = facts["train"]
    test = facts["test"]
    predicted = [predict(train[:, :-1], train[:, -1], test[:, :-1], k) for k in KS]
    expect.array(
        values,
        [supervised.r_squared(test[:, -1], each) for each in predicted],
        within=5e-3,
        mistakes=[
            (facts[method]["training"], ON_TRAINING),
            (facts[method]["swapped"], SWAPPED),
            (facts[OTHER[method]]["right"], OTHER_METHOD),
        ],
        hint="Use the given split, and compare your predictions with `y_test` by `r2_score`.",
    )


def leaner(pcr, pls, margin):
    good = max(*pcr, *pls) - margin
    pcr_needs = min(np.compress(pcr >= good, KS), default=np.inf)
    pls_needs = min(np.compress(pls >= good, KS), default=np.inf)
    if pcr_needs == pls_needs:
        return "tie"
    return "pcr" if pcr_needs < pls_needs else "pls"


@hidden("scatter", points=1.5)
def scatter_of_new_classes(scatter_matrices):
    """`scatter_matrices` is right for classes that you have not seen."""
    within, between = scatter_matrices(CLASSES, LABELS)
    groups = [CLASSES[label == LABELS] for label in np.unique(LABELS)]
    means = np.array([group.mean(axis=0) for group in groups])
    sizes = [len(group) for group in groups]
    expect.array(
        within,
        WITHIN,
        mistakes=[
            (BETWEEN, EXCHANGED),
            (WITHIN + BETWEEN, TOTAL),
            (sum(len(group) * np.cov(group.T) for group in groups), TIMES_ROWS),
            *((sum(np.cov(group.T, ddof=ddof) for group in groups), DIVIDED) for ddof in (0, 1)),
            *((WITHIN / (len(LABELS) - lost), DIVIDED) for lost in (0, 1, len(groups))),
        ],
        problem="`within` is not the scatter within the classes.",
        hint="Go through `np.unique(y)`, as the labels need not count from 0, and centre each class.",
    )
    offsets = means - CLASSES.mean(axis=0)
    expect.array(
        between,
        BETWEEN,
        mistakes=[
            (offsets.T @ offsets, UNWEIGHTED),
            (pca.scatter_matrix(means), UNWEIGHTED),
            (pca.centre(means).T * sizes @ pca.centre(means), MEAN_OF_MEANS),
        ],
        problem="`between` is not the scatter between the classes.",
        hint="Each term is an outer product, `np.outer`. The two should add up to the total scatter.",
    )


@hidden("discriminants", points=1.5)
def directions_for_new_classes(lda_axes):
    """`lda_axes` is right for scatter matrices that you have not seen."""
    inverse = np.linalg.inv(WITHIN)
    every = supervised.discriminants(WITHIN, BETWEEN)

    def leading(values, vectors):
        return vectors[:, np.argsort(-values.real)].real

    slips = [
        (leading(*np.linalg.eigh(BETWEEN)), BETWEEN_ONLY),
        *((leading(*np.linalg.eigh(inverse @ BETWEEN, side)), NOT_SYMMETRIC) for side in "LU"),
        (WITHIN @ every, WRONG_PRODUCT),
        (leading(*np.linalg.eigh(inverse * BETWEEN)), WRONG_PRODUCT),
    ]
    for k in (3, 2):
        axes = lda_axes(WITHIN, BETWEEN, k)
        mistakes = [(slip[:, :k], mistake) for slip, mistake in slips]
        mistakes.append((every[:, :k][:, ::-1], UNSORTED))
        first = axes[:, 0]
        # Past the rank of `between`, any direction is an eigenvector.
        if first @ BETWEEN @ first < 1e-6 * first @ WITHIN @ first:
            mistakes.append((axes, UNSORTED))
        expect.array(
            axes,
            every[:, :k],
            up_to=["sign", "scale"],
            within=1e-3,
            mistakes=mistakes,
            problem="The columns are not the leading discriminant directions.",
            hint="Eigenvectors come back as columns. Sort them by eigenvalue, largest first.",
        )


@hidden("discriminants", points=0.5)
def limit_on_directions(max_directions):
    """`max_directions` is right for few classes and for many."""
    for classes, features in [(10, 64), (2, 7), (12, 4), (5, 5)]:
        expect.number(
            max_directions(classes, features),
            min(classes - 1, features),
            mistakes=[(classes, ONE_PER_CLASS), (classes - 1, NO_FEATURE_LIMIT)],
            hint="How many dimensions can the class centres span, and how many does the space have?",
        )


@hidden("regression", points=1.5)
def pcr_on_new_data(pcr_predict):
    """`pcr_predict` is right for data that you have not seen."""
    check_predictions("pcr", pcr_predict)


@hidden("regression", points=1.5)
def pls_on_new_data(pls_predict):
    """`pls_predict` is right for data that you have not seen."""
    check_predictions("pls", pls_predict)


@hidden("process", points=0.75, follows=["pcr_predict"])
def pcr_on_the_process(r2_pcr, pcr_predict, facts):
    """`r2_pcr` holds the R² of PCR on the test rows."""
    check_r_squared("pcr", r2_pcr, pcr_predict, facts)


@hidden("process", points=0.75, follows=["pls_predict"])
def pls_on_the_process(r2_pls, pls_predict, facts):
    """`r2_pls` holds the R² of PLS on the test rows."""
    check_r_squared("pls", r2_pls, pls_predict, facts)


@hidden("conclusion", points=1, follows=["r2_pcr", "r2_pls"])
def method_with_fewer_components(leaner_method, r2_pcr, r2_pls):
    """`leaner_method` names the method that is good with fewer components."""
    expect.choice(
        leaner_method,
        # Rounding can carry a value across the line, so either side of it is allowed.
        [leaner(r2_pcr, r2_pls, margin) for margin in (0.049, 0.05, 0.051)],
        problem="That is not what your two lists show.",
        hint="Draw a line 0.05 below the highest R², and see which curve reaches it first.",
    )
