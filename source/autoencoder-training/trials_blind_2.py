"""Model-written answers to autoencoder-training, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "seaborn with digits written at the medians",
        answers={
            "figure": r"""
            import seaborn as sns
            codes = np.asarray(encode_2(X_val))
            fig_latent, ax = plt.subplots()
            sns.scatterplot(x=codes[:, 0], y=codes[:, 1], hue=y_val.astype(str), palette="tab10", s=14,
                    ax=ax)
            for d in range(10):
                ax.text(*np.median(codes[y_val == d], axis=0), str(d), size=16, weight="bold")
            ax.set(xlabel="$h_1$", ylabel="$h_2$")
            sns.move_legend(ax, "upper left", bbox_to_anchor=(1, 1), title="digit")
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "digit shaped markers",
        answers={
            "figure": r"""
            codes = np.asarray(encode_2(X_val))
            fig_latent = plt.figure()
            for d in range(9, -1, -1):
                plt.scatter(*codes[y_val == d].T, marker=f"${d}$", label=d)
            plt.xlabel("Bottleneck unit 0")
            plt.ylabel("Bottleneck unit 1")
            fig_latent.legend(loc="upper center", ncols=5)
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "first two of the eight codes",
        answers={
            "figure": r"""
            codes = np.asarray(encode_8(X_val))
            fig_latent, ax = plt.subplots()
            fig_latent.colorbar(ax.scatter(codes[:, 0], codes[:, 1], c=y_val, cmap="tab10"), label="digit")
            ax.set(xlabel="Code 1", ylabel="Code 2")
        """,
        },
        loses=("figure",),
        hint="No panel shows `encode_2(X_val)`",
        exhaustive=True,
    ),
    Trial(
        "error by einsum",
        answers={
            "error": r"""
            def reconstruction_error(X, X_hat):
                d = np.subtract(X, X_hat, dtype=float)
                return np.einsum("ij,ij->", d, d) / d.size
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "summed over the columns",
        answers={
            "error": r"""
            def reconstruction_error(X, X_hat):
                return ((X - X_hat) ** 2).sum(axis=1).mean()
        """,
        },
        loses=("error",),
        hint="It sums where it should average",
        exhaustive=True,
    ),
]
