"""Images for training and testing autoencoders, and the PCA that they have to beat."""

import numpy as np

from reference.manifolds import Array

TRAIN, GIVEN = 1100, 1400
NOISE = 0.4


def split_digits(pixels: Array, labels: Array) -> dict[str, Array]:
    """Students get the first two parts. A blend, of two unseen images of one digit, is in no data set."""
    order = np.random.RandomState(0).permutation(len(pixels))
    images, labels = pixels[order] / 16, labels[order]
    by_digit = GIVEN + np.argsort(labels[GIVEN:], kind="stable")
    first, second = by_digit[:-1], by_digit[1:]
    return {
        "train": images[:TRAIN],
        "validation": images[TRAIN:GIVEN],
        "labels": labels[:GIVEN],
        "unseen": images[GIVEN:],
        "blends": ((images[first] + images[second]) / 2)[labels[first] == labels[second]],
    }


def error(images: Array, rebuilt: Array) -> float:
    return float(np.mean((images - rebuilt) ** 2))


def pca_rebuilt(fitted_on: Array, images: Array, size: int) -> Array:
    mean = fitted_on.mean(axis=0)
    axes = np.linalg.eigh(np.cov(fitted_on.T))[1][:, -size:]
    return mean + (images - mean) @ axes @ axes.T


def pca_error(fitted_on: Array, images: Array, size: int) -> float:
    return error(images, pca_rebuilt(fitted_on, images, size))


def with_noise(images: Array, scale: float = NOISE, seed: int = 1) -> Array:
    return np.clip(images + np.random.RandomState(seed).normal(scale=scale, size=images.shape), 0, 1)
