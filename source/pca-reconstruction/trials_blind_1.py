"""Model-written answers to pca-reconstruction, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "pandas series on a base-2 axis with the noise floor",
        answers={
            "figure": r"""
            import pandas as pd
            curve = pd.Series(denoising_errors, index=pd.Index(ks, name="Principal axes retained"))
            ax = curve.plot(style="s--", ylabel=r"$\langle(\hat{x}-x_{clean})^2\rangle$")
            ax.set_xscale("log", base=2)
            ax.set_xticks(ks, [str(k) for k in ks])
            ax.axhline(np.mean((X_noisy - X_mnist) ** 2), color="grey", ls=":", label="no filter")
            ax.legend(["PCA filter", "no filter"])
            fig_denoising = ax.figure
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "curve below a row of sample digits",
        answers={
            "figure": """
            fig_denoising = plt.figure(figsize=(9, 5))
            grid = fig_denoising.add_gridspec(2, len(ks), height_ratios=[1, 3])
            for i, k in enumerate(ks):
                small = fig_denoising.add_subplot(grid[0, i])
                small.imshow(reconstruct(X_noisy, k)[3].reshape(8, 8), cmap="binary")
                small.set_title(f"k={k}")
                small.axis("off")
            ax = fig_denoising.add_subplot(grid[1, :])
            ax.plot(ks, denoising_errors, "ko-")
            ax.set(xlabel="k", ylabel="MSE per pixel")
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "falling and rising branches drawn separately",
        answers={
            "figure": """
            i = int(np.argmin(denoising_errors))
            plt.figure()
            plt.plot(ks[:i + 1], denoising_errors[:i + 1], "o-", label="signal lost")
            plt.plot(ks[i:], denoising_errors[i:], "o-", label="noise let in")
            plt.axvspan(10, 20, alpha=0.1, color="green")
            plt.annotate("best", (ks[i], denoising_errors[i]), (20, 11), arrowprops={"arrowstyle": "->"})
            plt.xlabel("# of PCs")
            plt.ylabel("Error vs. clean digits (grey level$^2$)")
            plt.legend()
            fig_denoising = plt.gcf()
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "seaborn pointplot with categorical k",
        answers={
            "figure": """
            import pandas as pd
            import seaborn as sns
            frame = pd.DataFrame({"components k": ks, "mean squared error": denoising_errors})
            fig_denoising = sns.catplot(frame, x="components k", y="mean squared error", kind="point").figure
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "stems with a secondary percent axis",
        answers={
            "figure": """
            fig_denoising, ax = plt.subplots(layout="constrained")
            ax.stem(ks, denoising_errors, basefmt=" ")
            top = ax.secondary_xaxis("top", functions=(lambda k: k / 0.64, lambda p: p * 0.64))
            top.set_xlabel("Share of the 64 dimensions (%)")
            ax.set_xlabel("Number of components")
            ax.set_ylabel("Denoising error")
            for k, e in zip(ks, denoising_errors):
                ax.text(k, e + 0.3, f"{e:.1f}", ha="center")
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "plotted against list position but called k",
        answers={
            "figure": """
            fig_denoising, ax = plt.subplots()
            ax.plot(denoising_errors, "D-", color="teal")
            ax.fill_between(range(len(ks)), denoising_errors, alpha=0.2)
            ax.set(xlabel="Number of components k", ylabel="MSE")
        """,
        },
        loses=("figure",),
        hint="The horizontal axis starts counting at 0. Given one list, matplotlib numbers its",
        exhaustive=True,
    ),
    Trial(
        "errors sorted before plotting",
        answers={
            "figure": """
            import seaborn as sns
            fig_denoising, ax = plt.subplots()
            sns.lineplot(x=ks, y=sorted(denoising_errors, reverse=True), marker="o", ax=ax)
            ax.set(xlabel="$k$", ylabel="Mean squared error")
        """,
        },
        loses=("figure",),
        hint="No curve shows `denoising_errors` against `ks`",
        exhaustive=True,
    ),
    Trial(
        "covariance eigenvectors and a trace norm",
        answers={
            "reconstruction": """
            def reconstruct(X, k):
                mean = np.mean(X, axis=0)
                values, vectors = np.linalg.eigh(np.cov(X, rowvar=False))
                V = vectors[:, np.argsort(-values)[:k]]
                return np.einsum("ij,jk,lk->il", X - mean, V, V, optimize=True) + mean
            error_10 = round(float(np.square(reconstruct(X_mnist, 10) - X_mnist).mean()), 2)
        """,
            "low-rank": """
            def frobenius(M):
                return np.trace(M.T @ M) ** 0.5
            def best_rank_k(X, k):
                U, s, Wt = np.linalg.svd(X, full_matrices=False)
                return sum(s[i] * np.outer(U[:, i], Wt[i]) for i in range(k))
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "groupby average and rounded errors",
        answers={
            "average": """
            import pandas as pd
            from sklearn.decomposition import PCA
            model = PCA(10, svd_solver="full").fit(X_mnist)
            centres = pd.DataFrame(model.transform(X_mnist)).groupby(y_mnist).mean()
            average_eight = (centres.loc[8].to_numpy() @ model.components_ + model.mean_).round(3).tolist()
        """,
            "denoising": """
            from sklearn.metrics import mean_squared_error
            denoising_errors = [float(f"{mean_squared_error(X_mnist, reconstruct(X_noisy, k)):.3g}")
                                for k in ks]
        """,
            "conclusion": """
            best_k = min(zip(denoising_errors, ks))[1]
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "scored against the noisy images, best k follows",
        answers={
            "denoising": """
            denoising_errors = []
            for k in ks:
                denoising_errors.append(((reconstruct(X_noisy, k) - X_noisy) ** 2).mean())
        """,
            "conclusion": """
            best_k = 64
        """,
        },
        loses=("denoising",),
        hint="The reconstructions are compared with the noisy images",
        exhaustive=True,
    ),
    Trial(
        "components fitted to the eights alone, round 1",
        answers={
            "average": """
            eights = X_mnist[y_mnist == 8]
            average_eight = reconstruct(eights, 10).mean(axis=0)
        """,
        },
        loses=("average",),
        hint="This is the plain average of the eights, with nothing lost to the reduction",
        exhaustive=True,
    ),
    Trial(
        "zeroed singular values and scipy",
        answers={
            "low-rank": """
            import math
            import scipy.linalg
            def frobenius(M):
                return math.sqrt(math.fsum(float(v) ** 2 for row in M for v in row))
            def best_rank_k(X, k):
                U, s, Wt = scipy.linalg.svd(X)
                s[k:] = 0
                return U @ scipy.linalg.diagsvd(s, *X.shape) @ Wt
        """,
        },
        exhaustive=True,
    ),
]
