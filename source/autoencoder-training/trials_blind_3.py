"""Model-written answers to autoencoder-training, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "digits as markers with a legend",
        answers={
            "figure": r"""
        codes = np.asarray(encode_2(X_val))
        fig_latent, ax = plt.subplots()
        for d in range(10):
            ax.scatter(*codes[y_val == d].T, marker=f"${d}$", label=str(d))
            ax.annotate(str(d), np.median(codes[y_val == d], axis=0), fontsize=18, weight="bold")
        ax.set(xlabel="$h_1$", ylabel="$h_2$")
        ax.legend(ncols=2, bbox_to_anchor=(1, 1), title="Digit")
    """
        },
        exhaustive=True,
    ),
    Trial(
        "first two numbers of the eight-number code",
        answers={
            "figure": r"""
        import pandas as pd
        frame = pd.DataFrame(np.asarray(encode_8(X_val))[:, :2], columns=["Code 1", "Code 2"])
        frame["digit"] = y_val
        fig_latent = frame.plot.scatter("Code 1", "Code 2", c="digit", cmap="tab10").figure
    """
        },
        loses=("figure",),
        hint="No panel shows `encode_2(X_val)`",
        exhaustive=True,
    ),
    Trial(
        "error as a dot product",
        answers={
            "error": r"""
        def reconstruction_error(X, X_hat):
            gap = np.ravel(X - X_hat)
            return float(gap @ gap / gap.size)
    """
        },
        exhaustive=True,
    ),
]
