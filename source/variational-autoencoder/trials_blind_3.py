"""Model-written answers to variational-autoencoder, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "twin axes named by their coloured labels",
        answers={
            "figure": r"""
        fig_trade, left = plt.subplots()
        left.semilogx(BETAS, errors, "o-", c="C0")
        left.set_xlabel(r"$\beta$")
        left.set_ylabel("Reconstruction error", color="C0")
        right = left.twinx()
        right.semilogx(BETAS, divergences, "s-", c="C3")
        right.set_ylabel("KL divergence (nats)", color="C3")
    """
        },
        exhaustive=True,
    ),
    Trial(
        "pandas subplots sharing beta",
        answers={
            "figure": r"""
        import pandas as pd
        frame = pd.DataFrame({"KL term": [float(d) for d in divergences],
                              "Reconstruction": [float(e) for e in errors]},
                             index=pd.Index(BETAS, name="beta"))
        axes = frame.plot(subplots=True, logx=True, marker="o")
        for ax, name in zip(axes, frame):
            ax.set_ylabel(name)
        fig_trade = axes[0].figure
    """
        },
        exhaustive=True,
    ),
    Trial(
        "grouped bars with a collapse line",
        answers={
            "figure": r"""
        fig_trade, ax = plt.subplots()
        at = np.arange(4)
        ax.bar(at - 0.2, [float(e) for e in errors], 0.4, label="squared error")
        ax.bar(at + 0.2, [float(d) for d in divergences], 0.4, label=r"$D_{KL}(q\,\|\,p)$")
        ax.axhline(0.05, c="k", ls="--", label="collapse")
        ax.set_xticks(at, BETAS)
        ax.set(xlabel="Penalty weight β", ylabel="Validation value")
        ax.legend()
    """
        },
        exhaustive=True,
    ),
    Trial(
        "two panels that both draw the errors",
        answers={
            "figure": r"""
        fig_trade, axes = plt.subplots(1, 2, figsize=(8, 3))
        for ax, name in zip(axes, ["Reconstruction error", "KL term"]):
            ax.semilogx(BETAS, errors, "o-")
            ax.set(xlabel="beta", ylabel=name)
    """
        },
        loses=("figure",),
        hint="No curve shows `divergences` against β. Give the plotting call both the",
        exhaustive=True,
    ),
    Trial(
        "penalty by torch distributions, loss by mse_loss",
        answers={
            "kl": r"""
        def kl_term(mu, log_var):
            D = torch.distributions
            return D.kl_divergence(D.Normal(mu, (log_var / 2).exp()), D.Normal(0.0, 1.0)).sum(-1).mean()
    """,
            "loss": r"""
        def vae_loss(X, X_hat, mu, log_var, beta):
            return nn.functional.mse_loss(X_hat, X, reduction="sum") / len(X) + beta * kl_term(mu, log_var)
    """,
        },
        exhaustive=True,
    ),
    Trial(
        "codes by addcmul, prior drawn in numpy",
        answers={
            "codes": r"""
        def reparameterise(mu, log_var, noise):
            return torch.addcmul(mu, log_var.exp().sqrt(), noise)
    """,
            "sampling": r"""
        def generate(n, beta):
            return decode(torch.from_numpy(np.random.standard_normal((n, 2))).float(), beta)
    """,
        },
        exhaustive=True,
    ),
    Trial(
        "uniform codes in place of the prior",
        answers={
            "sampling": r"""
        def generate(n, beta):
            return decode(torch.rand(n, 2), beta)
    """
        },
        loses=("sampling",),
        hint="The codes are uniform from 0 to 1. The prior is normal: `randn`, not `rand`",
        exhaustive=True,
    ),
    Trial(
        "divergences multiplied by beta",
        answers={
            "trade": r"""
        errors, divergences = [], []
        for b in BETAS:
            mu, log_var = encode(X_val, b)
            errors.append(((decode(mu, b) - X_val) ** 2).sum(1).mean().item())
            divergences.append(b * kl_term(mu, log_var).item())
        collapsed = [b for b, d in zip(BETAS, divergences) if d < 0.05]
    """
        },
        loses=("trade",),
        hint="They are multiplied by `beta`",
        exhaustive=True,
    ),
]
