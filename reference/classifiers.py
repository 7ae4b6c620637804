"""Projections of the digits as input to a classifier, and what the tuned classifier then scores."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Labels = NDArray[np.int64]
COMPONENTS = 9
C_VALUES, GAMMAS = np.logspace(-1, 1, 8), np.logspace(-4, -1, 8)


def principal(fitted_on: Array, points: Array) -> Array:
    """The points on the leading principal axes of `fitted_on`."""
    mean = fitted_on.mean(axis=0)
    axes = np.linalg.svd(fitted_on - mean, full_matrices=False)[2]
    return (points - mean) @ axes[:COMPONENTS].T


def discriminant(fitted_on: Array, labels: Labels, points: Array) -> Array:
    """The points on the discriminant axes of `fitted_on`, in units of the spread within a class."""
    centroids = np.array([fitted_on[labels == label].mean(axis=0) for label in range(labels.max() + 1)])
    _, spreads, axes = np.linalg.svd(fitted_on - centroids[labels], full_matrices=False)
    varies = spreads > 1e-8 * spreads[0]
    sphering = axes[varies].T / spreads[varies] * np.sqrt(len(labels))
    return principal(centroids[labels] @ sphering, points @ sphering)


def standardised(fitted_on: Array, points: Array) -> Array:
    spread = fitted_on.std(axis=0)
    return (points - fitted_on.mean(axis=0)) / np.where(spread > 0, spread, 1)


def is_projection(points: Array, data: Array) -> bool:
    """Whether each column is a different linear function of the data."""
    points, data = standardised(points, points), standardised(data, data)
    unexplained = points - data @ np.linalg.lstsq(data, points, rcond=1e-9)[0]
    return bool(np.linalg.matrix_rank(points) == points.shape[1] and np.abs(unexplained).max() < 0.05)


def svc_scores(points: Array, labels: Labels, training: int) -> dict[str, float]:
    """What a three-fold grid search over an RBF classifier scores. The first rows are for training.

    It does the sums of `GridSearchCV(SVC(), ...)` in a fraction of the time, by working out each kernel once.
    """
    # Only the rare notebook with a projection of its own makes the judge import these.
    from scipy.spatial.distance import cdist
    from sklearn.model_selection import StratifiedKFold
    from sklearn.svm import SVC

    train, test = np.split(np.arange(len(points)), [training])
    squared = cdist(points, points, "sqeuclidean")

    def scores(gamma: Any, C_values: Any, fit: Any, score: Any) -> list[float]:
        own, across = (np.exp(-gamma * squared[np.ix_(rows, fit)]) for rows in (fit, score))
        models = (SVC(C=C, kernel="precomputed").fit(own, labels[fit]) for C in C_values)
        return [float(np.mean(model.predict(across) == labels[score])) for model in models]

    def search(rows: Any) -> tuple[Any, Any, float]:
        """The best gamma and C by cross-validation on these rows, and their score."""
        folds = [(rows[fit], rows[held]) for fit, held in StratifiedKFold(3).split(rows, labels[rows])]
        grid = np.mean([[scores(gamma, C_VALUES, *fold) for gamma in GAMMAS] for fold in folds], axis=0).T
        row, column = np.unravel_index(grid.argmax(), grid.shape)
        return GAMMAS[column], C_VALUES[row], float(grid.max())

    (gamma, C, validated), (peeking_gamma, peeking_C, _) = search(train), search(test)
    default_gamma = 1 / max(points.shape[1] * float(points[train].var()), 1e-100)
    return {
        "test": scores(gamma, [C], train, test)[0],
        "training": scores(gamma, [C], train, train)[0],
        "cross-validation": validated,
        "untuned": scores(default_gamma, [1], train, test)[0],
        "tuned on test": scores(peeking_gamma, [peeking_C], train, test)[0],
    }
