"""The form of each answer. Students get this file."""

import contextlib
import math

from autograder import expect
from autograder.expect import Name, form, public, that, visible

ROUNDING = 1 + 1e-6


@public("sweep")
def kpca_embeddings(kpca_embeddings):
    """`kpca_embeddings` maps a wide range of gammas to 100 x 2 arrays."""
    items = form.mapping(kpca_embeddings)
    hint = "Use from 5 to 60 gammas, each as its own key."
    that(2 < len(items) <= 60, f"It has {len(items)} entries.", hint)
    by_gamma = {one_gamma(key, "A key"): value for key, value in items.items()}
    embeddings = {}
    for gamma in sorted(by_gamma):
        embeddings[gamma] = form.array(by_gamma[gamma], (100, 2), f"The entry for {gamma:g}")
    with form.still_usable(embeddings):
        require_wide_sweep(list(embeddings))
    return embeddings


def require_wide_sweep(gammas):
    that(len(gammas) >= 5, f"It has only {len(gammas)} gammas.", "Use at least five.")
    that(
        gammas[0] <= 0.5 * ROUNDING and gammas[-1] * ROUNDING >= 200,
        f"The range from {gammas[0]:g} to {gammas[-1]:g} is too narrow.",
        "Go from 0.5 or less to 200 or more.",
    )
    for low, high in zip(gammas, gammas[1:]):
        # 0.316 and 3.162 are a tenfold step, rounded.
        that(
            high <= 10.05 * low,
            f"From {low:g} to {high:g} is more than tenfold.",
            "Add a gamma between them.",
        )


@public("figure")
def fig_gamma(fig_gamma, kpca_embeddings=None):
    """`fig_gamma` has a panel for each gamma."""
    return form.figure(fig_gamma, panels=len(kpca_embeddings or [0]), labelled=False)


@visible("figure", points=2, follows=["kpca_embeddings"])
def figure_shows_each_embedding(fig_gamma, kpca_embeddings, given):
    """The figure shows each embedding under its gamma, coloured by class."""
    maps = {Name(f"your embedding for gamma {gamma:g}", gamma): Z for gamma, Z in kpca_embeddings.items()}
    expect.maps(fig_gamma, maps, given["moon"], upright=True)


@public("best")
def best_gamma(best_gamma, kpca_embeddings):
    """`best_gamma` is one of your keys."""
    return one_key(best_gamma, kpca_embeddings)


@public("overfit")
def overfit_gamma(overfit_gamma, kpca_embeddings):
    """`overfit_gamma` is one of your keys."""
    return one_key(overfit_gamma, kpca_embeddings)


def one_gamma(value, what):
    if isinstance(value, str):
        with contextlib.suppress(ValueError):
            value = float(value)
    return form.number(value, what, low=1e-12)


def one_key(value, embeddings):
    """The nearest key, since one such as 17.7828 may be typed as 17.8."""
    gamma = one_gamma(value, "It")
    key = min(embeddings, key=lambda key: abs(key - gamma))
    keys = ", ".join(f"{key:g}" for key in embeddings)
    that(math.isclose(key, gamma, rel_tol=5e-3), f"{gamma:g} is not one of your keys.", f"Use one of {keys}.")
    return form.choice(key, embeddings)
