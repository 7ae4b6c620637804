"""Robust PCA by principal component pursuit (Candès, Li, Ma and Wright, 2011), and spectra to try it on."""

from collections.abc import Callable, Sequence

import numpy as np

from reference.pca import Array

Shrink = Callable[[Array, float], Array]
Step = Callable[[Array, Array, Array, float, float], Sequence[Array]]
ROUNDS = 40


def shrink(M: Array, tau: float) -> Array:
    return M - np.clip(M, -tau, tau)


def shrink_rank(M: Array, tau: float, shrink: Shrink = shrink) -> Array:
    left, sizes, right = np.linalg.svd(M, full_matrices=False)
    return left * shrink(sizes, tau) @ right


def step(
    M: Array,
    S: Array,
    Y: Array,
    lam: float,
    mu: float,
    shrink: Shrink = shrink,
    shrink_rank: Shrink = shrink_rank,
) -> tuple[Array, Array, Array]:
    L = shrink_rank(M - S + Y / mu, 1 / mu)
    S = shrink(M - L + Y / mu, lam / mu)
    return L, S, Y + mu * (M - L - S)


def low_rank_part(M: Array, step: Step = step) -> Array:
    lam, mu = max(M.shape) ** -0.5, 0.25 / np.abs(M).mean()
    S = Y = np.zeros_like(M)
    for _ in range(ROUNDS):
        L, S, Y = step(M, S, Y, lam, mu)
    return L


def relative_error(estimate: Array, truth: Array) -> float:
    return float(np.linalg.norm(estimate - truth) / np.linalg.norm(truth))


def simulate_spectra(percentages: Sequence[int]) -> tuple[Array, list[Array]]:
    """Mixtures of three species, and noisy copies with each of these percentages of their readings spiked."""
    random = np.random.RandomState(3)
    bands = np.exp(-(((np.linspace(0, 1, 40) - np.array([[0.2], [0.5], [0.8]])) / 0.2) ** 2))
    clean = random.uniform(0, 1, (60, 3)) @ bands
    noisy = clean + random.normal(0, 0.005, clean.shape)
    spikes, luck = random.uniform(2, 5, clean.shape), random.uniform(0, 100, clean.shape)
    return clean.round(4), [(noisy + spikes * (luck < share)).round(4) for share in percentages]
