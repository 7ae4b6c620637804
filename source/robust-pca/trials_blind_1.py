"""Model-written answers to robust-pca, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "errors in percent on log-log axes",
        answers={
            "figure": """
            fig_errors, ax = plt.subplots()
            ax.loglog(percentages, 100 * np.array(errors_robust), "o-", label="Principal component pursuit")
            ax.loglog(percentages, 100 * np.array(errors_pca), "s-", label="Ordinary PCA (3 PCs)")
            ax.axhline(2, ls=":", color="k", label="2% limit")
            ax.set_xticks(percentages, [f"{p}%" for p in percentages])
            ax.minorticks_off()
            ax.set(xlabel="Readings hit by a spike", ylabel="Relative error (%)")
            ax.legend()
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "twin axes with a merged legend",
        answers={
            "figure": """
            fig_errors, left = plt.subplots(layout="tight")
            right = left.twinx()
            lines = left.plot(percentages, errors_pca, "C0o-", label="PCA (left)")
            lines += right.semilogy(percentages, errors_robust, "C3^-", label="RPCA (right)")
            left.set(xlabel="Spikes (%)", ylabel="Relative error, PCA")
            right.set_ylabel("Relative error, RPCA")
            left.legend(handles=lines, loc="upper left")
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "seaborn grouped bars on a log scale",
        answers={
            "figure": r"""
            import seaborn as sns
            fig_errors, ax = plt.subplots()
            sns.barplot(x=percentages * 2, y=[*errors_pca, *errors_robust],
                        hue=["classical"] * 6 + ["robust"] * 6, ax=ax)
            ax.set_yscale("log")
            ax.set_xlabel("$p$ / %")
            ax.set_ylabel(r"$\|\hat{M} - M_0\|_F \,/\, \|M_0\|_F$")
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "logarithm taken by hand",
        answers={
            "figure": r"""
            fig_errors = plt.figure()
            for name, values in {"PCA": errors_pca, "Robust PCA": errors_robust}.items():
                plt.plot(percentages, np.log10(values), marker="o", label=name)
            plt.xlabel("Corrupted entries [%]")
            plt.ylabel(r"$\log_{10}$(relative error)")
            plt.legend(bbox_to_anchor=(0.5, 1.1), loc="upper center", ncols=2, frameon=False)
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "pandas linear and log panels, stacked",
        answers={
            "figure": """
            import pandas as pd
            frame = pd.DataFrame({"rank-3 PCA": errors_pca, "robust (L)": errors_robust}, index=percentages)
            fig_errors, axes = plt.subplots(2, sharex=True, figsize=(6, 6))
            frame.plot(ax=axes[0], style=["o-", "x--"], ylabel="Frobenius error")
            frame.plot(ax=axes[1], style=["o-", "x--"], ylabel="Frobenius error", logy=True, legend=False)
            axes[1].set_xlabel("percent spiked")
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "PCA errors drawn twice under two names",
        answers={
            "figure": """
            fig_errors, ax = plt.subplots()
            ax.semilogy(percentages, errors_pca, "o-", label="PCA")
            ax.semilogy(percentages, errors_pca, "s--", label="Robust PCA")
            ax.set(xlabel="Spiked readings (%)", ylabel="Relative error")
            ax.legend()
        """,
        },
        loses=("figure",),
        hint="No curve shows `errors_robust` against `percentages`",
        exhaustive=True,
    ),
    Trial(
        "axis labels exchanged in a pandas plot",
        answers={
            "figure": """
            import pandas as pd
            frame = pd.DataFrame({"PCA": errors_pca, "Robust PCA": errors_robust}, index=percentages)
            ax = frame.plot(logy=True, marker="o", xlabel="Relative error", ylabel="Percentage of spikes")
            fig_errors = ax.figure
        """,
        },
        loses=("figure",),
        hint="The labels of the two axes are swapped",
        exhaustive=True,
    ),
    Trial(
        "shrinking by clip, kept values only",
        answers={
            "shrinking": """
            def shrink(M, tau):
                return M - np.clip(M, -tau, tau)
            def shrink_rank(M, tau):
                U, s, Vt = np.linalg.svd(M)
                r = int((s > tau).sum())
                return U[:, :r] @ np.diag(s[:r] - tau) @ Vt[:r]
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "scaled dual variable and errors by SVD",
        answers={
            "pursuit": """
            def pursuit_step(M, S, Y, lam, mu):
                target = M + Y / mu
                low = shrink_rank(target - S, mu ** -1)
                sparse = shrink(target - low, lam / mu)
                return low, sparse, mu * (target - low - sparse)
        """,
            "errors": """
            def both(M):
                U, s, Vt = np.linalg.svd(M - M.mean(axis=0), full_matrices=False)
                estimates = U[:, :3] * s[:3] @ Vt[:3] + M.mean(axis=0), robust_pca(M)[0]
                return [float(f"{np.sqrt(((E - clean) ** 2).sum() / (clean ** 2).sum()):.3g}")
                        for E in estimates]
            errors_pca, errors_robust = map(list, zip(*(both(spiked[p]) for p in percentages)))
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "hard thresholding, round 1",
        answers={
            "shrinking": """
            def shrink(M, tau):
                return np.where(np.abs(M) > tau, M, 0.0)
            def shrink_rank(M, tau):
                U, s, Vt = np.linalg.svd(M, full_matrices=False)
                return U @ np.diag(shrink(s, tau)) @ Vt
        """,
        },
        loses=("shrinking",),
        hint="Small values are set to zero, but the others are left as they were",
        exhaustive=True,
    ),
    Trial(
        "errors against the spiked table, conclusion follows",
        answers={
            "errors": """
            errors_pca, errors_robust = [], []
            for p in percentages:
                M = spiked[p]
                pca = PCA(3)
                back = pca.inverse_transform(pca.fit_transform(M))
                errors_pca.append(np.linalg.norm(back - M) / np.linalg.norm(M))
                errors_robust.append(np.linalg.norm(robust_pca(M)[0] - M) / np.linalg.norm(M))
        """,
            "conclusion": """
            most_spikes = 0
        """,
        },
        loses=("errors",),
        hint="The estimates are compared with the spiked spectra",
        exhaustive=True,
    ),
    Trial(
        "conclusion by a boolean mask",
        answers={
            "conclusion": """
            most_spikes = (np.array(percentages) * (np.array(errors_robust) < 0.02)).max()
        """,
        },
        exhaustive=True,
    ),
]
