from autograder.trials import Trial

CODE = "mu + torch.exp(log_var / 2) * noise"
KL = "0.5 * (mu**2 + log_var.exp() - 1 - log_var).sum(dim=1).mean()"
ERROR = "((X - X_hat) ** 2).sum(dim=1).mean()"
DRAW = "reparameterise(mu, log_var, torch.randn_like(mu))"
STEP_LOSS = "vae_loss(X_train, vae.decode(z), mu, log_var, beta)"
SAMPLE = "return decode(torch.randn(n, 2), beta)"

BEGINNER = {
    "codes": """
        def reparameterise(mu, log_var, noise):
            variance = torch.exp(log_var)
            return mu + torch.sqrt(variance) * noise
    """,
    "kl": """
        def kl_term(mu, log_var):
            return -0.5 * torch.sum(1 + log_var - mu.pow(2) - log_var.exp()) / mu.shape[0]
    """,
    "loss": """
        def vae_loss(X, X_hat, mu, log_var, beta):
            return nn.MSELoss(reduction="sum")(X_hat, X) / len(X) + beta * kl_term(mu, log_var)
    """,
    "training": """
        torch.manual_seed(42)
        vaes = {}
        for b in BETAS:
            model = VAE()
            opt = torch.optim.Adam(model.parameters(), lr=0.01)
            for epoch in range(70):
                for rows in torch.randperm(300).split(64):
                    opt.zero_grad()
                    m, v = model.encode(X_train[rows])
                    X_hat = model.decode(reparameterise(m, v, torch.randn(len(rows), 2)))
                    vae_loss(X_train[rows], X_hat, m, v, b).backward()
                    opt.step()
            vaes[b] = model
    """,
    "trade": """
        errors, divergences = [], []
        for b in BETAS:
            m, v = encode(X_val, b)
            errors.append(vae_loss(X_val, decode(m, b), m, v, 0))
            divergences.append(kl_term(m, v))
        collapsed = [10]
    """,
    "figure": r"""
        fig_trade, (left, right) = plt.subplots(1, 2)
        left.loglog(BETAS, errors, "o-")
        right.loglog(BETAS, divergences, "o-")
        left.set(xlabel="beta", ylabel="reconstruction error")
        right.set(xlabel="beta", ylabel="KL divergence")
    """,
    "sampling": """
        def generate(n, beta):
            z = torch.tensor(np.random.default_rng(1).normal(size=(n, 2))).float()
            return vaes[beta].decode(z)
    """,
}

EXPERT = {
    "kl": """
        from torch.distributions import Normal, kl_divergence
        def kl_term(mu, log_var):
            return kl_divergence(Normal(mu, (log_var / 2).exp()), Normal(0, 1)).sum(-1).mean()
    """,
    "training": """
        def fit(beta):
            vae = VAE()
            vae.encoder[1] = vae.decoder[1] = nn.SiLU()
            opt = torch.optim.AdamW(vae.parameters())
            schedule = torch.optim.lr_scheduler.OneCycleLR(opt, 0.05, total_steps=300)
            for step in range(300):
                mu, log_var = vae.encode(X_train)
                z = Normal(mu, (log_var / 2).exp()).rsample()
                opt.zero_grad()
                vae_loss(X_train, vae.decode(z), mu, log_var, beta * min(1, step / 50)).backward()
                nn.utils.clip_grad_norm_(vae.parameters(), 1)
                opt.step()
                schedule.step()
            return vae
        vaes = {float(beta): fit(beta) for beta in reversed(BETAS)}
    """,
    "trade": """
        import pandas as pd
        table = pd.DataFrame(index=BETAS, columns=["error", "kl"], dtype=float)
        for beta in BETAS:
            mu, log_var = encode(X_val, beta)
            error = (decode(mu, beta) - X_val).square().sum() / len(X_val)
            table.loc[beta] = float(error), float(kl_term(mu, log_var))
        errors, divergences = table.error.round(3), table.kl.round(3)
        collapsed = table.index[table.kl < 0.05]
    """,
    "figure": r"""
        fig_trade, ax = plt.subplots()
        ax.plot(np.log10(BETAS), errors)
        ax.set(xlabel=r"$\log_{10} \beta$", ylabel="Distortion")
        twin = ax.twinx()
        twin.plot(np.log10(BETAS), divergences, "r")
        twin.set_ylabel(r"Rate, $D_{KL}$ (nats)")
    """,
    "sampling": """
        def generate(n, beta):
            return decode(Normal(0.0, 1.0).sample((n, 2)), beta).numpy()
    """,
}


def slip(name, edits, question, hint, **more):
    """One mistake, which costs points in one question."""
    return Trial(name, edits=edits, loses=(question,), hint=hint, exhaustive=True, **more)


TRIALS = [
    Trial("small batches, lists of tensors and two panels", answers=BEGINNER),
    Trial("torch.distributions, a schedule, pandas and twin axes", answers=EXPERT, exhaustive=True),
    Trial(
        "gradient descent with momentum, and the loss drawn too",
        edits={
            "Adam(vae.parameters(), lr=rate)": "SGD(vae.parameters(), lr=0.02 / max(1, beta), momentum=0.95)",
            "steps=300": "steps=500",
            "ax.legend()": 'ax.plot(BETAS, np.multiply(BETAS, divergences) + errors, label="Total")\n'
            "ax.legend()",
        },
        exhaustive=True,
    ),
    Trial(
        "the variance for the standard deviation, and a mean for a sum",
        edits={"torch.exp(log_var / 2)": "torch.exp(log_var)", ".sum(dim=1).mean()": ".mean()"},
        loses=("codes", "kl", "loss"),
        hint="multiplied by the variance",
        follows=("training", "trade", "figure"),
    ),
    slip("the variance as the spread", {"log_var / 2)": "log_var)"}, "codes", "multiplied by the variance"),
    slip("the logarithm as the spread", {CODE: "mu + log_var * noise"}, "codes", "by a logarithm"),
    slip("the noise left out", {CODE: "mu"}, "codes", "does not reach the codes", follows=("training",)),
    slip(
        "noise of its own",
        {CODE: "mu + (log_var / 2).exp() * torch.randn_like(mu)"},
        "codes",
        "draw none yourself",
        follows=(),
    ),
    slip("the sign of the KL term", {KL: f"-{KL}"}, "kl", "The sign of the KL term is wrong"),
    slip("KL averaged over the code", {KL: KL.replace(".sum(dim=1)", "")}, "kl", "numbers of the code"),
    slip("KL summed over the rows", {KL: KL.replace("(dim=1).mean()", "()")}, "kl", "sums over the rows"),
    slip("the variance squared", {"log_var.exp() - 1": "log_var.exp() ** 2 - 1"}, "kl", "are mixed up"),
    slip("a KL slip that has no name", {"- 1 - log_var": "- 1 + log_var"}, "kl", None),
    slip("mse_loss in the loss", {ERROR: "nn.functional.mse_loss(X_hat, X)"}, "loss", "over the columns"),
    slip("the error summed over the rows", {ERROR: "((X - X_hat) ** 2).sum()"}, "loss", "sums over the rows"),
    slip("the KL term subtracted", {"+ beta * kl_term": "- beta * kl_term"}, "loss", "added to the loss"),
    slip("beta left out of the loss", {"+ beta * kl_term": "+ kl_term"}, "loss", "makes no difference"),
    slip("trained without noise", {DRAW: "mu"}, "training", "does not reach the codes"),
    slip(
        "a draw that has no gradient",
        {DRAW: "torch.normal(mu, (log_var / 2).exp())"},
        "training",
        "gradient reach the encoder",
    ),
    slip(
        "trained on mse_loss",
        {STEP_LOSS: "nn.functional.mse_loss(vae.decode(z), X_train) + beta * kl_term(mu, log_var)"},
        "training",
        "weighs too much",
        score=8.75,
    ),
    slip("thirty steps", {"steps=300": "steps=30"}, "training", "rebuild new curves too poorly"),
    slip(
        "one network, trained four times over",
        {"def train(beta, ": "def train(beta, vae=VAE(), ", "    vae = VAE()\n": ""},
        "training",
        "one and the same network",
    ),
    slip(
        "measured on the training curves",
        {"encode(X_val, beta)": "encode(X_train, beta)", "(X_val - decode": "(X_train - decode"},
        "trade",
        "on the training curves",
    ),
    slip("measured with noise", {"decode(mu, beta)": f"decode({DRAW}, beta)"}, "trade", "Decode `mu` itself"),
    slip(
        "the labels swapped",
        {'errors, "o-"': 'divergences, "o-"', 'divergences, "s-"': 'errors, "s-"'},
        "figure",
        "is labelled as",
    ),
    slip(
        "sampled from the posterior",
        {
            SAMPLE: "mu, log_var = encode(X_train[torch.randint(300, (n,))], beta)\n"
            f"    return decode({DRAW}, beta)"
        },
        "sampling",
        "these are reconstructions",
    ),
    slip("uniform codes", {"torch.randn(n, 2)": "torch.rand(n, 2)"}, "sampling", "`randn`, not `rand`"),
    Trial(
        "slips of form",
        answers={
            "codes": "reparameterise = lambda mu, log_var, noise: mu.T",
            "kl": "kl_term = lambda mu, log_var: (mu**2 + log_var.exp() - 1 - log_var).sum(1) / 2",
            "training": "vaes = [VAE() for beta in BETAS]",
            "trade": "errors, divergences, collapsed = [0.1], {}, [5]",
            "figure": "fig_trade = plt.figure()",
        },
        loses=("codes", "kl", "loss", "training", "trade", "figure", "sampling"),
        hint="It was given a tensor of shape (3, 2)",
    ),
    Trial(
        "guesses and copies",
        answers={
            "codes": "reparameterise = lambda mu, log_var, noise: noise",
            "kl": "kl_term = lambda mu, log_var: 0",
            "loss": "vae_loss = lambda X, X_hat, mu, log_var, beta: 0",
            "training": "vaes = {beta: VAE() for beta in BETAS}",
            "trade": "errors, divergences, collapsed = [0.02, 0.1, 0.5, 1], [5, 2, 1, 0.1], [1, 10]",
            "figure": "fig_trade, ax = plt.subplots()\nax.plot(BETAS, BETAS)\nax.set(xlabel='x', ylabel='y')",
            "sampling": "generate = lambda n, beta: X_train[torch.randint(300, (n,))]",
        },
        loses=("codes", "kl", "loss", "training", "trade", "figure", "sampling"),
        hint="always gives the average curve",
    ),
]
