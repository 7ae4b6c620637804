"""Model-written answers to robust-pca, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "melted table through seaborn",
        answers={
            "figure": r"""
        import pandas as pd
        import seaborn as sns
        long = pd.DataFrame({"Spiked entries (%)": percentages, "PCA": errors_pca, "PCP": errors_robust})
        long = long.melt(
            "Spiked entries (%)", var_name="Method", value_name="Relative error")
        fig_errors, ax = plt.subplots()
        sns.lineplot(long, x="Spiked entries (%)", y="Relative error", hue="Method",
                     style="Method", markers=True)
        ax.set_yscale("log")
    """
        },
        exhaustive=True,
    ),
    Trial(
        "grouped pandas bars on a log axis",
        answers={
            "figure": r"""
        import pandas as pd
        frame = pd.DataFrame({"Robust": errors_robust, "Ordinary": errors_pca},
                             index=[f"{p}%" for p in percentages])
        fig_errors = frame.plot.bar(
            logy=True, xlabel="Share of spikes", ylabel="Frobenius error", rot=0).figure
    """
        },
        exhaustive=True,
    ),
    Trial(
        "fractions across, percent up, legend on the figure",
        answers={
            "figure": r"""
        fig_errors, ax = plt.subplots()
        lines = ax.loglog(np.array(percentages) / 100, 100 * np.c_[errors_pca, errors_robust], "o-")
        ax.axhline(2, ls=":", c="k")
        ax.set(xlabel="Fraction of entries spiked", ylabel="Relative error (%)")
        fig_errors.legend(lines, ["3-component PCA", "$L$ from robust PCA"], loc="upper center", ncols=2)
    """
        },
        exhaustive=True,
    ),
    Trial(
        "linear and logarithmic views",
        answers={
            "figure": r"""
        fig_errors, axes = plt.subplots(2, 1, sharex=True)
        for ax, scale in zip(axes, ["linear", "log"]):
            ax.plot(percentages, errors_pca, "s--", label="SVD baseline")
            ax.plot(percentages, errors_robust, "o-", label="RPCA")
            ax.fill_between(percentages, errors_pca, errors_robust, alpha=0.1)
            ax.set(yscale=scale, ylabel="rel. error")
        axes[1].set_xlabel("p / %")
        axes[0].legend()
    """
        },
        exhaustive=True,
    ),
    Trial(
        "logarithms taken by hand, with proxy handles",
        answers={
            "figure": r"""
        from matplotlib.patches import Patch
        fig_errors = plt.figure()
        for values, colour in ((errors_pca, "purple"), (errors_robust, "olive")):
            plt.scatter(percentages, np.log10(values), color=colour)
            plt.plot(percentages, np.log10(values), color=colour, lw=0.5)
        plt.legend(handles=[Patch(color="purple", label="Plain PCA"),
                            Patch(color="olive", label="Robust PCA")])
        plt.xlabel("Corruption (%)")
        plt.ylabel(r"$\log_{10}$ relative error")
    """
        },
        exhaustive=True,
    ),
    Trial(
        "legend names given in the wrong order",
        answers={
            "figure": r"""
        fig_errors = plt.figure()
        plt.semilogy(percentages, errors_robust, "o-", percentages, errors_pca, "s-")
        plt.legend(["Ordinary PCA", "Robust PCA"])
        plt.xlabel("Spikes (%)")
        plt.ylabel("Relative error")
    """
        },
        loses=("figure",),
        hint="What shows `errors_pca` is labelled as `errors_robust`",
        exhaustive=True,
    ),
    Trial(
        "labelled series but the legend never drawn",
        answers={
            "figure": r"""
        fig_errors, ax = plt.subplots()
        ax.errorbar(percentages, errors_pca, fmt="o-", label="PCA")
        ax.errorbar(percentages, errors_robust, fmt="s-", label="Robust PCA")
        ax.set(xlabel="Spikes (%)", ylabel="Relative error", yscale="log")
    """
        },
        loses=("figure",),
        hint="Nothing says what the colours mean",
        exhaustive=True,
    ),
    Trial(
        "shrink by subtracting the clipped part",
        answers={
            "shrinking": r"""
        def shrink(M, tau):
            return M - np.clip(M, -tau, tau)

        def shrink_rank(M, tau):
            U, s, Vt = np.linalg.svd(M)
            return sum(max(v - tau, 0) * np.outer(U[:, i], Vt[i]) for i, v in enumerate(s))
    """
        },
        exhaustive=True,
    ),
    Trial(
        "hard thresholding, round 3",
        answers={
            "shrinking": r"""
        def shrink(M, tau):
            return np.where(np.abs(M) > tau, M, 0.0)

        def shrink_rank(M, tau):
            U, s, Vt = np.linalg.svd(M, full_matrices=False)
            return U * shrink(s, tau) @ Vt
    """
        },
        loses=("shrinking",),
        hint="Small values are set to zero, but the others are left as they were",
        exhaustive=True,
    ),
    Trial(
        "scaled dual form",
        answers={
            "pursuit": r"""
        def pursuit_step(M, S, Y, lam, mu):
            target = M + Y / mu
            L = shrink_rank(target - S, 1 / mu)
            S = shrink(target - L, lam / mu)
            return L, S, mu * (target - L - S)
    """
        },
        exhaustive=True,
    ),
    Trial(
        "dual update uses the old S",
        answers={
            "pursuit": r"""
        def pursuit_step(M, S, Y, lam, mu):
            L = shrink_rank(M - S + Y / mu, 1 / mu)
            return L, shrink(M - L + Y / mu, lam / mu), Y + mu * (M - L - S)
    """
        },
        loses=("pursuit",),
        hint="`Y` is updated with the old `S`",
        exhaustive=True,
    ),
    Trial(
        "PCA by hand and a masked maximum",
        answers={
            "errors": r"""
        errors_pca, errors_robust = [], []
        for M in spiked.values():
            V = np.linalg.svd(M - M.mean(0), full_matrices=False)[2][:3]
            for found, estimate in ((errors_pca, (M - M.mean(0)) @ V.T @ V + M.mean(0)),
                                    (errors_robust, robust_pca(M)[0])):
                found.append(np.sqrt(np.sum((estimate - clean) ** 2) / np.sum(clean ** 2)))
    """,
            "conclusion": r"""
        most_spikes = np.max(np.array(percentages) * (np.array(errors_robust) < 0.02))
    """,
        },
        exhaustive=True,
    ),
]
