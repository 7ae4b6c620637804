"""Kernel PCA with an RBF kernel, and how well a straight line separates two classes."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def rbf_kernel(X: Array, gamma: float) -> Array:
    return np.exp(-gamma * ((X[:, None] - X) ** 2).sum(axis=2))


def centred(kernel: Array) -> Array:
    return kernel - kernel.mean(axis=0) - kernel.mean(axis=1)[:, None] + kernel.mean()


def embed(kernel: Array) -> Array:
    """The two leading components."""
    values, vectors = np.linalg.eigh(kernel)
    return vectors[:, :-3:-1] * np.sqrt(values[:-3:-1].clip(0))


def misfit(embedding: Array, kernel: Array) -> float:
    """How far the columns are from spanning two leading eigenvectors, as a share of the second eigenvalue.

    Where eigenvalues nearly tie, solvers return quite different vectors, and all of them have a small misfit.
    """
    basis, sizes, _ = np.linalg.svd(embedding - embedding.mean(axis=0), full_matrices=False)
    second = np.linalg.eigvalsh(kernel)[-2]
    if sizes[1] <= 1e-6 * sizes[0] or second <= 0:
        return np.inf
    inside = basis.T @ kernel @ basis
    residual = np.linalg.norm(kernel @ basis - basis @ inside, 2)
    return float(max(residual, second - np.linalg.eigvalsh(inside)[0]) / second)


def misfit_limit(gamma: float) -> float:
    """Above any solver's misfit, and below that of a halved gamma. Past 1,000 dozens of eigenvalues tie."""
    return 0.03 if gamma <= 1000 else 0.15


def linear_accuracy(embedding: Array, labels: NDArray[np.int64]) -> float:
    """Training accuracy of logistic regression on standardised columns, with a unit ridge penalty."""
    spread = embedding.std(axis=0)
    scaled = (embedding - embedding.mean(axis=0)) / np.where(spread > 0, spread, 1)
    design = np.column_stack([scaled, np.ones(len(scaled))])
    penalty, weights = np.diag([1.0, 1.0, 0.0]), np.zeros(3)
    for _ in range(12):
        chance = (1 + np.tanh(design @ weights / 2)) / 2
        curvature = (design.T * chance * (1 - chance)) @ design + penalty
        weights -= np.linalg.solve(curvature, design.T @ (chance - labels) + penalty @ weights)
    return float(np.mean((design @ weights > 0) == labels))
