"""The form of each answer. Students get this file."""

import numpy as np

from autograder import expect
from autograder.expect import Name, form, public, visible

BETAS = (0.01, 0.1, 1, 10)
CODES = np.linspace(-1, 1, 3 * 2).reshape(3, 2)
CURVES = np.linspace(0, 1, 3 * 24).reshape(3, 24)

BETA = Name("β", "β", "beta", "weight")
LOSS = Name("the losses", "loss", "error", "KL", "divergence")
ERROR = Name("`errors`", "error", "recon*", "MSE", "SSE")
KL = Name("`divergences`", "KL", "KLD", "divergence", "Kullback", "penalty")


def as_tensors(*arguments):
    return tuple(expect.tensor(each) if isinstance(each, np.ndarray) else each for each in arguments)


def on_tensors(function, shape, *example):
    """The function gets a tensor for each array. `shape` gives its result's shape from the first argument."""

    def result_shape(first, *_):
        return shape(first.data)

    checked = form.array_function(function, result_shape, as_tensors(*example))
    return lambda *arguments: checked(*as_tensors(*arguments))


@public("codes")
def reparameterise(reparameterise):
    """`reparameterise(mu, log_var, noise)` returns a tensor of their shape."""
    return on_tensors(reparameterise, np.shape, CODES, -CODES, CODES / 2)


@public("kl")
def kl_term(kl_term):
    """`kl_term(mu, log_var)` returns one number."""
    return on_tensors(kl_term, lambda mu: (), CODES, -CODES)


@public("loss")
def vae_loss(vae_loss):
    """`vae_loss(X, X_hat, mu, log_var, beta)` returns one number."""
    return on_tensors(vae_loss, lambda X: (), CURVES, CURVES / 2, CODES, -CODES, 0.1)


@public("training")
def vaes(vaes):
    """`vaes` has an entry for each of `BETAS`."""
    return form.mapping(vaes, BETAS)


@public("training")
def encode(encode, vaes):
    """Each network turns curves into `mu` and `log_var`."""
    for beta in vaes:
        checked = on_tensors(encode, lambda X: [(len(X), 2), (len(X), 2)], CURVES, beta)
    return checked


@public("training")
def decode(decode, vaes):
    """Each network turns codes into curves."""
    for beta in vaes:
        checked = on_tensors(decode, lambda z: (len(z), 24), CODES, beta)
    return checked


@public("trade")
def errors(errors):
    """`errors` is a list of four numbers."""
    return form.array(errors, (4,))


@public("trade")
def divergences(divergences):
    """`divergences` is a list of four numbers."""
    return form.array(divergences, (4,))


@public("trade")
def collapsed(collapsed):
    """`collapsed` lists values from `BETAS`."""
    return form.choices(collapsed, BETAS)


@public("figure")
def fig_trade(fig_trade):
    """`fig_trade` has labelled axes."""
    return form.figure(fig_trade)


@visible("figure", points=1, follows=["errors", "divergences"])
def figure_shows_both_losses(fig_trade, errors, divergences):
    """The figure shows both of your lists against β."""
    expect.curves(fig_trade, BETAS, {ERROR: errors, KL: divergences}, across=BETA, up=LOSS)


@public("sampling")
def generate(generate):
    """`generate(n, beta)` returns `n` curves, even if that is more than the data hold."""
    return form.array_function(generate, lambda n, beta: (n, 24), example=(600, 0.1))
