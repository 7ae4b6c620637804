"""Model-written answers to robust-pca, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "pandas log-log with the limit drawn",
        answers={
            "figure": r"""
            import pandas as pd
            df = pd.DataFrame({"3-component PCA": errors_pca, "RPCA": errors_robust}, index=percentages)
            ax = df.plot(loglog=True, marker="o", xlabel="Spiked entries (%)", ylabel="Relative error")
            ax.axhline(0.02, ls="--", c="k", label="2% limit")
            ax.legend()
            fig_errors = ax.figure
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "fractions across and percent up",
        answers={
            "figure": r"""
            fig_errors, ax = plt.subplots()
            f = np.array(percentages) / 100
            ax.semilogy(f, 100 * np.array(errors_robust), "^-", label="Principal component pursuit")
            ax.semilogy(f, 100 * np.array(errors_pca), "v-", label="Ordinary")
            ax.set(xlabel="Fraction of entries corrupted", ylabel="Relative error (%)")
            ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2)
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "log10 taken by hand",
        answers={
            "figure": r"""
            fig_errors = plt.figure()
            plt.plot(percentages, np.log10(errors_pca), "o-", label="PCA")
            plt.plot(percentages, np.log10(errors_robust), "o-", label="Robust PCA")
            plt.xlabel("% spikes")
            plt.ylabel(r"$\log_{10}$ relative error")
            plt.legend()
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "offset bars on a log scale",
        answers={
            "figure": r"""
            fig_errors, ax = plt.subplots()
            x = np.arange(len(percentages))
            ax.bar(x - 0.2, errors_pca, 0.4, label="classical PCA", log=True)
            ax.bar(x + 0.2, errors_robust, 0.4, label="robust PCA", hatch="//")
            ax.set_xticks(x, [f"{p}%" for p in percentages])
            ax.set(xlabel="Contamination", ylabel=r"$\|\hat L - L\|_F / \|L\|_F$")
            ax.legend()
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "linear and log panels with the gap filled",
        answers={
            "figure": r"""
            fig_errors, axes = plt.subplots(2, 1, sharex=True)
            for ax, scale in zip(axes, ["linear", "log"]):
                ax.plot(percentages, errors_pca, ".-", label="PCA (non-robust)")
                ax.plot(percentages, errors_robust, ".-", label="robust")
                ax.fill_between(percentages, errors_pca, errors_robust, alpha=0.1)
                ax.set(yscale=scale, ylabel="Rel. error")
            axes[1].set_xlabel("p (%)")
            axes[0].legend()
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "series labelled but no legend drawn",
        answers={
            "figure": r"""
            fig_errors, ax = plt.subplots()
            ax.scatter(percentages, errors_pca, label="PCA")
            ax.scatter(percentages, errors_robust, label="Robust PCA")
            ax.set(xlabel="Spikes (%)", ylabel="Relative error", yscale="log")
        """,
        },
        loses=("figure",),
        hint="Nothing says what the colours mean",
        exhaustive=True,
    ),
    Trial(
        "pandas column names swapped",
        answers={
            "figure": r"""
            import pandas as pd
            df = pd.DataFrame(np.c_[errors_pca, errors_robust], percentages, ["Robust PCA", "Ordinary PCA"])
            fig_errors = df.plot(logy=True, xlabel="Spikes (%)", ylabel="Relative error").figure
        """,
        },
        loses=("figure",),
        hint="What shows `errors_pca` is labelled as `errors_robust`",
        exhaustive=True,
    ),
    Trial(
        "shrink by subtracting the clip",
        answers={
            "shrinking": r"""
            from scipy.linalg import diagsvd, svd
            def shrink(M, tau):
                return M - np.clip(M, -tau, tau)
            def shrink_rank(M, tau):
                U, s, Vt = svd(M)
                return U @ diagsvd(shrink(s, tau), *M.shape) @ Vt
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "hard thresholding, round 2",
        answers={
            "shrinking": r"""
            def shrink(M, tau):
                return np.where(np.abs(M) > tau, M, 0)
            def shrink_rank(M, tau):
                U, s, Vt = np.linalg.svd(M, full_matrices=False)
                return U * shrink(s, tau) @ Vt
        """,
        },
        loses=("shrinking",),
        hint="Small values are set to zero, but the others are left as they were",
        exhaustive=True,
    ),
    Trial(
        "step with the shared term factored out",
        answers={
            "pursuit": r"""
            def pursuit_step(M, S, Y, lam, mu):
                target = M + Y / mu
                low = shrink_rank(target - S, mu ** -1.0)
                sparse = shrink(target - low, lam / mu)
                return low, sparse, mu * (target - low - sparse)
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "Y updated with the old S",
        answers={
            "pursuit": r"""
            def pursuit_step(M, S, Y, lam, mu):
                L = shrink_rank(M - S + Y / mu, 1 / mu)
                return L, shrink(M - L + Y / mu, lam / mu), Y + mu * (M - L - S)
        """,
        },
        loses=("pursuit",),
        hint="`Y` is updated with the old `S`",
        exhaustive=True,
    ),
    Trial(
        "errors as ratios of RMS values",
        answers={
            "errors": r"""
            def relative(A):
                return float(np.sqrt(np.mean((A - clean) ** 2) / np.mean(clean ** 2)))
            errors_pca, errors_robust = [], []
            for M in map(spiked.get, percentages):
                model = PCA(3, svd_solver="full")
                errors_pca += [relative(model.fit_transform(M) @ model.components_ + M.mean(0))]
                errors_robust += [relative(robust_pca(M)[0])]
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "most spikes by a mask",
        answers={
            "conclusion": r"""
            most_spikes = np.max(np.array(percentages) * (np.array(errors_robust) < 0.02))
        """,
        },
        exhaustive=True,
    ),
]
