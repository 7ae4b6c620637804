"""Simulated tracer curves, and the formulas of a variational autoencoder."""

import math

import numpy as np

from reference.manifolds import Array

TIMES = np.linspace(0.5, 12, 24)
ROUNDING = 1e-4


def tanks_in_series(mean_time: float, tanks: float) -> Array:
    """The distribution of residence times, at `TIMES`."""
    rate = tanks / mean_time
    return rate**tanks * TIMES ** (tanks - 1) * np.exp(-rate * TIMES) / math.gamma(tanks)


def tracer_curves(count: int, seed: int) -> Array:
    """Outlet concentrations after a pulse, as measured. Vessels differ in just two numbers."""
    generator = np.random.RandomState(seed)
    mean_times = generator.uniform(3, 7, count)
    tanks = np.exp(generator.uniform(np.log(2), np.log(12), count))
    curves = 5 * np.array([tanks_in_series(*vessel) for vessel in zip(mean_times, tanks)])
    return np.round(curves + generator.normal(scale=0.01, size=curves.shape), 3)


def reparameterise(mu: Array, log_var: Array, noise: Array) -> Array:
    return mu + np.sqrt(np.exp(log_var)) * noise


def kl_term(mu: Array, log_var: Array) -> float:
    """The cross-entropy with the standard normal less the entropy, per row."""
    cross_entropy = (np.log(2 * np.pi) + mu**2 + np.exp(log_var)) / 2
    entropy = (np.log(2 * np.pi * np.e) + log_var) / 2
    return float(np.sum(cross_entropy - entropy) / len(mu))


def error(curves: Array, rebuilt: Array) -> float:
    """The squared distance, per row."""
    return float(np.sum((curves - rebuilt) ** 2) / len(curves))


def loss(curves: Array, rebuilt: Array, mu: Array, log_var: Array, beta: float) -> float:
    return error(curves, rebuilt) + beta * kl_term(mu, log_var)


def mismatch(one: Array, other: Array) -> float:
    """The Kolmogorov-Smirnov distance between two sets of rows, in the column where it is largest.

    Values within `ROUNDING` count as equal, since a collapsed decoder's output varies by little else.
    """
    gaps = []
    for first, second in zip(np.sort(one.T), np.sort(other.T)):
        gaps += [_lead(first, second), _lead(second, first)]
    return max(gaps)


def _lead(first: Array, second: Array) -> float:
    """The most by which the distribution function of one sorted sample is above that of the other."""
    own_shares = np.arange(1, len(first) + 1) / len(first)
    other_shares = np.searchsorted(second, first + ROUNDING, side="right") / len(second)
    return float(np.max(own_shares - other_shares))
