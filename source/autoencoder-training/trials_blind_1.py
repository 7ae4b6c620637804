"""Model-written answers to autoencoder-training, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "digits as their own markers",
        answers={
            "figure": """
            codes = encode_2(X_val)
            fig_latent, ax = plt.subplots(layout="tight")
            for digit in range(10):
                ax.plot(*codes[y_val == digit].T, ls="", marker=f"${digit}$", ms=7, label=str(digit))
            ax.set(xlabel="Bottleneck neuron 1", ylabel="Bottleneck neuron 2")
            ax.legend(title="Digit", bbox_to_anchor=(1, 1), loc="upper left")
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "beside PCA with one discrete colour bar",
        answers={
            "figure": """
            from matplotlib.colors import BoundaryNorm
            fig_latent, axes = plt.subplots(1, 2, figsize=(10, 4), layout="constrained")
            style = {"c": y_val, "cmap": "tab10", "norm": BoundaryNorm(np.arange(11) - 0.5, 10), "s": 12}
            axes[0].scatter(*PCA(2).fit(X_train).transform(X_val).T, **style)
            axes[0].set(title="PCA", xlabel="PC1", ylabel="PC2")
            codes = encode_2(X_val)
            dots = axes[1].scatter(*codes.T, **style)
            axes[1].set(title="Autoencoder", xlabel="$z_1$", ylabel="$z_2$")
            for digit in range(10):
                axes[1].text(*np.median(codes[y_val == digit], axis=0), str(digit), weight="bold", size=14)
            fig_latent.colorbar(dots, ax=axes, ticks=range(10), label="true digit")
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "two columns of the eight-number code",
        answers={
            "figure": """
            import seaborn as sns
            codes = encode_8(X_val)
            fig_latent, ax = plt.subplots()
            sns.scatterplot(x=codes[:, 0], y=codes[:, 1], hue=y_val, palette="tab10", ax=ax)
            ax.set(xlabel="Latent 1", ylabel="Latent 2")
        """,
        },
        loses=("figure",),
        hint="No panel shows `encode_2(X_val)`",
        exhaustive=True,
    ),
    Trial(
        "torch's own loss as the yardstick",
        answers={
            "error": """
            def reconstruction_error(X, X_hat):
                a, b = (torch.tensor(np.array(rows, dtype=float)) for rows in (X, X_hat))
                return nn.functional.mse_loss(b, a).item()
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "ranking with the highest error first",
        answers={
            "comparison": """
            errors = {}
            for k, encode, decode in ((2, encode_2, decode_2), (8, encode_8, decode_8)):
                pca = PCA(k).fit(X_train)
                errors[f"pca-{k}"] = reconstruction_error(X_val, pca.inverse_transform(pca.transform(X_val)))
                errors[f"ae-{k}"] = reconstruction_error(X_val, decode(encode(X_val)))
            ranking = sorted(errors, key=errors.get, reverse=True)
        """,
        },
        loses=("comparison",),
        hint="The ranking starts with the highest error",
        exhaustive=True,
    ),
    Trial(
        "GELU denoiser with a one-cycle schedule",
        answers={
            "denoising": """
            cleaner = nn.Sequential(nn.Linear(64, 128), nn.GELU(), nn.Linear(128, 16),
                                    nn.Linear(16, 128), nn.GELU(), nn.Linear(128, 64), nn.Sigmoid())
            optimiser = torch.optim.AdamW(cleaner.parameters())
            schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.01, total_steps=150 * 11)
            target = torch.tensor(X_train, dtype=torch.float32)
            for epoch in range(150):
                damaged = torch.tensor(add_noise(X_train), dtype=torch.float32)
                for rows in torch.randperm(1100).split(100):
                    optimiser.zero_grad()
                    nn.functional.mse_loss(cleaner(damaged[rows]), target[rows]).backward()
                    optimiser.step()
                    schedule.step()
            denoise = on_arrays(cleaner)
        """,
        },
        exhaustive=True,
    ),
]
