from dataclasses import dataclass

import numpy as np

from autograder import expect
from autograder.expect import Mistake, hidden, truth
from reference import variational
from reference.variational import error, mismatch

BETAS = (0.01, 0.1, 1, 10)
LOG_VAR_LIMITS = (-12, 4)
COLLAPSE = 0.05
DRAWS = 10_000

# docs/calibration.md gives the margin of each.
MOST_EXCESS = 0.1
MOST_SAVED = 0.015
MOST_MISMATCH = 0.04

VARIANCE_FOR_SPREAD = Mistake(
    "The noise is multiplied by the variance.",
    "It should be the standard deviation, the square root of that.",
)
LOGARITHM_FOR_SPREAD = Mistake(
    "The noise is multiplied by a logarithm.", "Get the standard deviation from `log_var` with `torch.exp`."
)
OWN_NOISE = Mistake(
    "The same arguments give another result each time.", "Use the argument `noise`, and draw none yourself."
)
NO_NOISE = Mistake(
    "The noise does not reach the codes.",
    "The decoder should get `mu` plus scaled noise, and not `mu` alone.",
)

KL_SIGN = Mistake(
    "The sign of the KL term is wrong.", "It is a penalty: never negative, and added to the loss."
)
KL_AVERAGED = Mistake(
    "It averages over the numbers of the code.", "Sum along each row with `dim=1`, and then average the rows."
)
ROWS_SUMMED = Mistake(
    "It sums over the rows.", "Average over them, so that the size of the batch makes no difference."
)
NO_HALF = Mistake("It is twice too large.", "The formula starts with a half.")
NO_MINUS_ONE = Mistake("It is not 0 for the prior itself.", "Try zeros for both. Is the -1 inside the sum?")
NOT_THE_VARIANCE = Mistake(
    "The variance and the standard deviation are mixed up.",
    "`log_var` is the logarithm of the variance, so its exponential is the variance itself.",
)
TIMES_AVERAGED = Mistake(
    "The squared differences are averaged over the columns, as `mse_loss` does.",
    "Sum along each row. Otherwise the KL term weighs 24 times too much against them.",
)
BETA_MISPLACED = Mistake("`beta` multiplies the reconstruction error.", "It should weigh the KL term alone.")

NOT_TRAINED = Mistake(
    "A network does worse than one that always gives the average curve.",
    "Each step needs `zero_grad`, `backward` and `step`, with an optimiser for that very network.",
)
ONE_NETWORK = Mistake(
    "The entries of `vaes` are one and the same network.", "Make a new `VAE()` and optimiser for each `beta`."
)
CODE_UNUSED = Mistake(
    "Even with the smallest `beta`, the code says nothing about the curve.",
    "Does the error's gradient reach the encoder? `detach`, `torch.normal` and `sample` all cut it off. "
    "If it does, train for longer, and look at the weight of the KL term.",
)
UNDERTRAINED = Mistake(
    "The networks rebuild new curves too poorly.",
    "Train until the error at `beta` = 0.01 is under 0.05, with `zero_grad` in every step.",
)
BETA_UNUSED = Mistake("`beta` makes no difference.", "The loss must add the KL term, times the given `beta`.")
TOO_LIGHT = Mistake(
    "The clouds of codes are too narrow for their `beta`, as when the KL term weighs too little.",
    "Train on `vae_loss` as it stands, with standard normal noise.",
    credit=0.5,
)
TOO_HEAVY = Mistake(
    "The clouds of codes are too wide for their `beta`, as when the KL term weighs too much.",
    "Train on `vae_loss`, not `mse_loss`, with noise from `randn_like`, not `rand_like`. "
    "If you do, train for longer.",
    credit=0.5,
)

ON_TRAINING = Mistake("They were measured on the training curves.", "Use `X_val`.")
WITH_NOISE = Mistake("The curves were rebuilt from noisy codes.", "Decode `mu` itself here.")
WEIGHTED = Mistake("They are multiplied by `beta`.", "List the KL term itself.")

ONE_CURVE = Mistake("All the curves are the same.", "Draw a code of its own for each.")
FROM_POSTERIOR = Mistake(
    "The codes come from encoding measured curves, so these are reconstructions.",
    "Draw the codes from the prior. New curves need neither the encoder nor any data.",
)
UNIFORM_CODES = Mistake("The codes are uniform from 0 to 1.", "The prior is normal: `randn`, not `rand`.")
OTHER_NETWORK = Mistake("The curves come from another `beta`'s network.", "Pass `beta` on to `decode`.")


def normal(seed, *shape):
    return np.random.RandomState(seed).normal(size=shape)


def errors_on(curves, encode, decode, loss=variational.loss):
    values = []
    for beta in BETAS:
        mu, log_var = encode(curves, beta)
        values.append(loss(curves, decode(mu, beta), mu, log_var, 0))
    return np.array(values)


def divergences_on(curves, encode, kl_term=variational.kl_term):
    return np.array([kl_term(*encode(curves, beta)) for beta in BETAS])


@truth
def true_answers(facts, encode=None, decode=None):
    answers = {
        "reparameterise": variational.reparameterise,
        "kl_term": variational.kl_term,
        "vae_loss": variational.loss,
        # What trained networks usually give, for a notebook that has none.
        "errors": np.array([0.02, 0.03, 0.6, 1.4]),
        "divergences": np.array([5, 2.5, 0.35, 0]),
    }
    if encode and decode:
        answers["errors"] = errors_on(facts["validation"], encode, decode)
        answers["divergences"] = divergences_on(facts["validation"], encode)
    return answers


@hidden("codes", points=1)
def codes_of_new_tensors(reparameterise):
    """`reparameterise` is right for tensors that you have not seen."""
    for shape in ((7, 2), (4, 5)):
        mu, log_var, noise = normal(1, 3, *shape)
        codes = reparameterise(mu, log_var, noise)
        expect.avoid(OWN_NOISE, when=not expect.same_array(codes, reparameterise(mu, log_var, noise)))
        mistakes = [
            (mu + np.exp(log_var) * noise, VARIANCE_FOR_SPREAD),
            (mu + log_var * noise, LOGARITHM_FOR_SPREAD),
            (mu + log_var / 2 * noise, LOGARITHM_FOR_SPREAD),
            (mu, NO_NOISE),
            (mu + np.exp(log_var / 2), NO_NOISE),
        ]
        expect.array(codes, variational.reparameterise(mu, log_var, noise), mistakes=mistakes)


def summed_over_rows(value):
    """How a sum over the rows shows in training depends on the batches, so all its symptoms are paid for."""
    return [(value, each) for each in (ROWS_SUMMED, TOO_LIGHT, TOO_HEAVY, BETA_UNUSED, CODE_UNUSED)]


@hidden("kl", points=1.5)
def kl_of_new_tensors(kl_term):
    """`kl_term` is right for tensors that you have not seen."""
    for rows, columns in ((7, 3), (4, 2)):
        mu, log_var = normal(2, 2, rows, columns)
        right = variational.kl_term(mu, log_var)
        variances = np.exp(log_var)
        mistakes = [
            (-right, KL_SIGN),
            (right / columns, KL_AVERAGED),
            (right * rows / columns, KL_AVERAGED),
            *summed_over_rows(right * rows),
            (2 * right, NO_HALF),
            (right + columns / 2, NO_MINUS_ONE),
            (right + (columns - 1) / 2, NO_MINUS_ONE),
            (variational.kl_term(mu, 2 * log_var), NOT_THE_VARIANCE),
            (right + np.sum(variances**2 - variances) / (2 * rows), NOT_THE_VARIANCE),
            (right + np.sum(variances**0.5 - variances) / (2 * rows), NOT_THE_VARIANCE),
        ]
        expect.number(kl_term(mu, log_var), right, mistakes=mistakes)


@hidden("loss", points=1, follows=["kl_term"])
def loss_of_new_tensors(vae_loss, kl_term):
    """`vae_loss` is right for tensors that you have not seen."""
    for rows, beta in ((7, 0.3), (5, 4)):
        X, X_hat = normal(3, 2, rows, 24) / 3
        mu, log_var = normal(4, 2, rows, 2)
        misfit = error(X, X_hat)
        kl = kl_term(mu, log_var)
        mistakes = [
            (misfit - beta * kl, KL_SIGN),
            (misfit / 24 + beta * kl, TIMES_AVERAGED),
            *summed_over_rows(rows * misfit + beta * kl),
            (rows * (misfit + beta * kl), ROWS_SUMMED),
            (misfit + kl, BETA_UNUSED),
            (misfit, BETA_UNUSED),
            (beta * misfit + kl, BETA_MISPLACED),
            (beta * (misfit + kl), BETA_MISPLACED),
        ]
        expect.number(vae_loss(X, X_hat, mu, log_var, beta), misfit + beta * kl, mistakes=mistakes)


@dataclass(frozen=True)
class Fit:
    """How one network does on new curves."""

    error: float
    """From noisy codes, as in training."""
    excess: float
    """How far that is above what the KL term accounts for."""
    saved_by_narrowing: float
    """The share of the loss that halving the codes' variances would save. At a minimum it is negative."""
    saved_by_widening: float

    @property
    def saved(self):
        return max(self.saved_by_narrowing, self.saved_by_widening)


def kl_weight(vae_loss, beta):
    """What the loss charges for a KL term of 1, over what it charges for an error of 1."""
    curve = np.zeros((1, 24))
    code = np.zeros((1, 2))
    base = vae_loss(curve, curve, code, code, beta)
    for_kl = vae_loss(curve, curve, code + 1, code, beta) - base
    for_error = vae_loss(curve, curve + 24**-0.5, code, code, beta) - base
    return for_kl / max(for_error, 1e-9)


def fit_of(beta, encode, decode, curves, reparameterise=variational.reparameterise, loss=variational.loss):
    mu, log_var = encode(curves, beta)
    noise = normal(5, *mu.shape)
    errors = []
    losses = []
    for factor in (1, 0.5, 2):
        changed = np.clip(log_var + np.log(factor), *LOG_VAR_LIMITS)
        rebuilt = decode(reparameterise(mu, changed, noise), beta)
        errors.append(error(curves, rebuilt))
        losses.append(loss(curves, rebuilt, mu, changed, beta))
    of_average_curve = curves.var(axis=0).sum()
    weight = kl_weight(loss, beta)
    # A loss that does not charge for the KL term has no minimum to be near.
    if weight <= 0:
        return Fit(errors[0], errors[0] - of_average_curve, 0, 0)
    # At the minimum, the noise costs about half the weight for each number of the code. This allows double.
    excess = errors[0] - min(2 * weight, of_average_curve)
    narrowing, widening = (losses[0] - np.array(losses[1:])) / max(abs(losses[0]), 1e-9)
    return Fit(errors[0], excess, narrowing, widening)


def name_the_cause(fits, encode, decode, curves):
    """For networks that have failed. These rules choose the hint, and pass nobody."""
    from_means = errors_on(curves, encode, decode)
    divergences = divergences_on(curves, encode)
    _, log_var = encode(curves, BETAS[0])
    expect.avoid(ONE_NETWORK, when=np.ptp(from_means) == 0)
    expect.avoid(NOT_TRAINED, when=from_means.min() > 1.1 * curves.var(axis=0).sum())
    expect.avoid(CODE_UNUSED, when=divergences[0] < COLLAPSE)
    expect.avoid(NO_NOISE, when=np.abs(log_var).mean() < 0.3 and from_means[0] < fits[0].error / 2)
    expect.avoid(BETA_UNUSED, when=divergences[-1] > divergences[0] / 2)
    # Once training has done its work, it is `beta` that sets the error.
    expect.avoid(UNDERTRAINED, when=fits[0].excess > MOST_EXCESS and fits[1].error < 2 * fits[0].error)
    worst = max(fits, key=lambda fit: fit.saved)
    expect.avoid(TOO_LIGHT, when=worst.saved_by_widening > MOST_SAVED)
    expect.avoid(TOO_HEAVY, when=worst.saved_by_narrowing > MOST_SAVED)
    expect.avoid(UNDERTRAINED, when=True)


@hidden("training", points=2.5, follows=["reparameterise", "kl_term", "vae_loss"])
def networks_minimise_their_losses(encode, decode, reparameterise, vae_loss, facts):
    """On curves that you have not seen, each network is near the minimum of the loss with its own β."""
    fits = [fit_of(beta, encode, decode, facts["unseen"], reparameterise, vae_loss) for beta in BETAS]
    if not all(fit.excess <= MOST_EXCESS and fit.saved <= MOST_SAVED for fit in fits):
        name_the_cause(fits, encode, decode, facts["unseen"])


@hidden("trade", points=0.5, follows=["vae_loss"])
def errors_of_own_networks(errors, encode, decode, vae_loss, facts):
    """`errors` holds the reconstruction errors of your own networks."""
    curves = facts["validation"]
    right = errors_on(curves, encode, decode, vae_loss)
    mistakes = [
        (errors_on(facts["train"], encode, decode, vae_loss), ON_TRAINING),
        (right / 24, TIMES_AVERAGED),
        (right * len(curves), ROWS_SUMMED),
    ]
    if not any(expect.same_array(errors, values) for values in [right, *(pair[0] for pair in mistakes)]):
        noisy = [fit_of(beta, encode, decode, curves).error for beta in BETAS]
        expect.avoid(WITH_NOISE, when=np.allclose(errors, noisy, rtol=0.3))
    problem = "These are not the errors of your networks on `X_val`."
    hint = "Work them out in the notebook, since a network comes out a little differently in each run."
    expect.array(errors, right, mistakes=mistakes, problem=problem, hint=hint)


@hidden("trade", points=0.5, follows=["kl_term"])
def divergences_of_own_networks(divergences, encode, kl_term, facts):
    """`divergences` holds the KL terms of your own networks."""
    right = divergences_on(facts["validation"], encode, kl_term)
    expect.array(
        divergences,
        right,
        mistakes=[(divergences_on(facts["train"], encode, kl_term), ON_TRAINING), (right * BETAS, WEIGHTED)],
        problem="These are not the KL terms of your networks on `X_val`.",
        hint="Work them out in the notebook, since a network comes out a little differently in each run.",
    )


@hidden("trade", points=0.5, follows=["divergences"])
def collapsed_by_own_divergences(collapsed, divergences):
    """`collapsed` follows from the KL terms."""
    right = {beta for beta, divergence in zip(BETAS, divergences) if divergence < COLLAPSE}
    problem = "These are not the values of `beta` whose KL term is under 0.05."
    expect.that(set(collapsed) == right, problem, "Go through `BETAS` and `divergences` side by side.")


def from_prior(decode, beta):
    return decode(normal(6, 2 * DRAWS, 2), beta)


def known_samples(beta, encode, decode, facts):
    """The curves that each known mistake leads to."""
    samples = [(decode(np.random.RandomState(7).uniform(size=(DRAWS, 2)), beta), UNIFORM_CODES)]
    for curves in (facts["train"], facts["validation"]):
        mu, log_var = encode(np.resize(curves, (DRAWS, 24)), beta)
        codes = variational.reparameterise(mu, np.clip(log_var, *LOG_VAR_LIMITS), normal(8, DRAWS, 2))
        samples += [(decode(mu, beta), FROM_POSTERIOR), (decode(codes, beta), FROM_POSTERIOR)]
    samples += [(from_prior(decode, other), OTHER_NETWORK) for other in BETAS if other != beta]
    return samples


def check_samples(curves, beta, encode, decode, facts):
    right = from_prior(decode, beta)
    if mismatch(curves, right) <= MOST_MISMATCH:
        return
    expect.avoid(ONE_CURVE, when=np.ptp(curves, axis=0).max() < variational.ROUNDING)
    expect.compare(
        lambda sample: mismatch(curves, sample) <= MOST_MISMATCH,
        right,
        known_samples(beta, encode, decode, facts),
        "The curves are not distributed as your decoder's are, for codes from the prior.",
        "Draw each number of each code separately, with mean 0 and variance 1, and only decode them.",
    )


@hidden("sampling", points=1.5)
def curves_come_from_the_prior(generate, encode, decode, facts):
    """`generate` gives what your decoders make of codes from the prior."""
    samples = {beta: generate(DRAWS, beta) for beta in BETAS}
    expect.avoid(ONE_CURVE, when=not any(np.ptp(curves, axis=0).any() for curves in samples.values()))
    for beta, curves in samples.items():
        check_samples(curves, beta, encode, decode, facts)
