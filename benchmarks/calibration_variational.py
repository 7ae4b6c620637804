"""Right and wrong answers to `variational-autoencoder`, for `calibration.py`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import numpy as np
from calibration_study import Study, Threshold


@dataclass(frozen=True)
class Recipe:
    """How a student trains. The defaults are the handout's."""

    steps: int = 300
    rate: float = 0.02
    batch: int = 300
    optimiser: str = "Adam"
    activation: str = "Tanh"
    warm_up: int = 1
    """The steps over which the KL term's weight rises from 0."""
    weight: Callable[[float], float] = lambda beta: beta
    noise: str = "randn_like"
    """The name of the torch function that draws it."""


HANDOUT = Recipe()
VALID = {
    HANDOUT: 10,
    Recipe(rate=0.01): 3,
    Recipe(rate=0.05): 3,
    Recipe(steps=150): 3,
    Recipe(batch=32, rate=0.01, steps=400): 3,
    Recipe(batch=100): 3,
    Recipe(optimiser="AdamW", warm_up=100): 2,
    Recipe(optimiser="RMSprop", rate=0.003, steps=600): 2,
    Recipe(activation="ReLU"): 3,
    Recipe(rate=0.001, steps=1500): 1,
}
"""With the number of seeds for each."""


def train(book: Any, beta: float, recipe: Recipe) -> Any:
    torch = book.torch
    vae = book.VAE()
    vae.encoder[1] = vae.decoder[1] = getattr(book.nn, recipe.activation)()
    optimiser = getattr(torch.optim, recipe.optimiser)(vae.parameters(), lr=recipe.rate)
    for step in range(1, recipe.steps + 1):
        curves = book.X_train[torch.randperm(len(book.X_train))[: recipe.batch]]
        mu, log_var = vae.encode(curves)
        codes = book.reparameterise(mu, log_var, getattr(torch, recipe.noise)(mu))
        weight = recipe.weight(beta) * min(1, step / recipe.warm_up)
        optimiser.zero_grad()
        book.vae_loss(curves, vae.decode(codes), mu, log_var, weight).backward()
        optimiser.step()
    return vae.requires_grad_(False)


def halves(book: Any, vaes: dict[float, Any]) -> tuple[Any, Any]:
    """`encode` and `decode`, as the checks get them."""

    def encode(curves: Any, beta: float) -> Any:
        parts = vaes[beta].encode(book.torch.tensor(curves).float())
        return [part.double().numpy() for part in parts]

    def decode(codes: Any, beta: float) -> Any:
        return vaes[beta].decode(book.torch.tensor(codes).float()).double().numpy()

    return encode, decode


def networks(book: Any, recipe: Recipe, seeds: int) -> list[Any]:
    """A pair of halves for each of so many seeds."""
    answers = []
    for seed in range(seeds):
        book.torch.manual_seed(seed)
        answers.append(halves(book, {beta: train(book, beta, recipe) for beta in book.BETAS}))
    return answers


def right_networks(book: Any) -> list[Any]:
    """Both studies use the same ones, so they are kept with the solution's names."""
    if not hasattr(book, "right_networks"):
        book.right_networks = []
        for recipe, seeds in VALID.items():
            book.right_networks += networks(book, recipe, seeds)
    return book.right_networks


def training_study(book: Any, hidden: Any, facts: Any) -> Study:
    """An answer is `encode` and `decode`."""
    trained = partial(networks, book)
    formulas = hidden.variational

    @cache
    def fits(answer: Any) -> list[Any]:
        return [hidden.fit_of(beta, *answer, facts["unseen"]) for beta in book.BETAS]

    def judge(answer: Any) -> None:
        hidden.networks_minimise_their_losses.function(*answer, formulas.reparameterise, formulas.loss, facts)
        # The handout's line for a collapse must not be one that chance can cross.
        divergences = hidden.divergences_on(facts["validation"], answer[0])
        hidden.collapsed_by_own_divergences.function([10], divergences)

    wrong = {
        "no steps": (hidden.NOT_TRAINED, trained(Recipe(steps=0), 3)),
        "30 steps": (hidden.UNDERTRAINED, trained(Recipe(steps=30), 5)),
        "Adam's default rate": (hidden.UNDERTRAINED, trained(Recipe(rate=0.001), 2)),
        "no noise": (hidden.NO_NOISE, trained(Recipe(noise="zeros_like"), 2)),
        "uniform noise": (hidden.TOO_HEAVY, trained(Recipe(noise="rand_like"), 2)),
        "no KL term": (hidden.BETA_UNUSED, trained(Recipe(weight=lambda beta: 0), 2)),
        "one weight": (hidden.BETA_UNUSED, trained(Recipe(weight=lambda beta: 1), 2)),
        "half the weight": (hidden.TOO_LIGHT, trained(Recipe(weight=lambda beta: beta / 2), 4)),
        "twice the weight": (hidden.TOO_HEAVY, trained(Recipe(weight=lambda beta: 2 * beta), 4)),
        "mse_loss": (hidden.TOO_HEAVY, trained(Recipe(weight=lambda beta: 24 * beta), 2)),
    }
    poor = (
        "no steps",
        "30 steps",
        "Adam's default rate",
        "no noise",
        "uniform noise",
        "one weight",
        "mse_loss",
    )
    unbalanced = ("no KL term", "half the weight", "twice the weight")
    thresholds = [
        Threshold("MOST_EXCESS", lambda answer: max(fit.excess for fit in fits(answer)), False, poor),
        Threshold("MOST_SAVED", lambda answer: max(fit.saved for fit in fits(answer)), False, unbalanced),
    ]
    return Study("training", judge, right_networks(book), wrong, thresholds)


def sampling_study(book: Any, hidden: Any, facts: Any) -> Study:
    """An answer is `generate`, `encode` and `decode`."""
    generator = np.random.default_rng(0)

    def normal(n: int, *_: Any) -> Any:
        return generator.normal(size=(n, 2))

    def posterior(part: str, noise: float) -> Callable[..., Any]:
        def draw(n: int, beta: float, encode: Any) -> Any:
            mu, log_var = encode(generator.choice(facts[part], n), beta)
            return hidden.variational.reparameterise(mu, log_var, noise * normal(n))

        return draw

    def answers(draw: Callable[..., Any], every: int = 1) -> list[Any]:
        def answer(encode: Any, decode: Any) -> Any:
            codes = {beta: draw(hidden.DRAWS, beta, encode) for beta in book.BETAS}
            return lambda n, beta: decode(codes[beta], beta), encode, decode

        return [answer(*pair) for pair in right_networks(book)[::every]]

    def mismatch(answer: Any) -> float:
        generate, _, decode = answer
        pairs = [(generate(hidden.DRAWS, beta), hidden.from_prior(decode, beta)) for beta in book.BETAS]
        return max(hidden.mismatch(*pair) for pair in pairs)

    def judge(answer: Any) -> None:
        hidden.curves_come_from_the_prior.function(*answer, facts)

    wrong = {
        "the posterior": (hidden.FROM_POSTERIOR, answers(posterior("train", noise=1))),
        "the posterior of `X_val`": (hidden.FROM_POSTERIOR, answers(posterior("validation", noise=1), 4)),
        "the posterior's means": (hidden.FROM_POSTERIOR, answers(posterior("train", noise=0), 8)),
        "uniform codes": (hidden.UNIFORM_CODES, answers(lambda n, *_: generator.random((n, 2)), 8)),
        "one code": (hidden.ONE_CURVE, answers(lambda n, *_: np.zeros((n, 2)), 8)),
        "one draw for both numbers": (None, answers(lambda n, *_: normal(n)[:, [0, 0]], 8)),
        "half the variance": (None, answers(lambda n, *_: normal(n) * 0.5**0.5, 8)),
    }
    thresholds = [Threshold("MOST_MISMATCH", mismatch, False, tuple(wrong))]
    return Study("sampling", judge, answers(normal), wrong, thresholds)


STUDIES = {"variational-autoencoder": (training_study, sampling_study)}
