"""Model-written answers to pca-reconstruction, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "pandas series with the minimum annotated",
        answers={
            "figure": r"""
            import pandas as pd
            s = pd.Series(denoising_errors, index=ks)
            ax = s.plot(style="s--", xlabel="Components kept", ylabel="MSE against clean digits", grid=True)
            ax.annotate(f"best: {s.idxmin()}", (s.idxmin(), s.min()), (30, s.min()),
                    arrowprops={"arrowstyle": "->"})
            fig_denoising = ax.get_figure()
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "seaborn pointplot on categorical k",
        answers={
            "figure": r"""
            import seaborn as sns
            fig_denoising, ax = plt.subplots()
            sns.pointplot(x=ks, y=list(denoising_errors), ax=ax)
            ax.set(xlabel="$k$", ylabel=r"$\langle(\hat X - X)^2\rangle$")
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "base two axis with noise level and a percent scale on top",
        answers={
            "figure": r"""
            fig_denoising, ax = plt.subplots()
            ax.semilogx(ks, denoising_errors, "o-", base=2, label="PCA filter")
            ax.axhline(np.mean((X_noisy - X_mnist) ** 2), ls=":", c="r", label="no filter")
            top = ax.secondary_xaxis("top", functions=(lambda k: k / 0.64, lambda p: p * 0.64))
            top.set_xlabel("% of dimensions")
            ax.set(xlabel="rank of filter", ylabel="error per pixel (grey levels squared)")
            ax.legend()
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "stem plot beside a noisy digit",
        answers={
            "figure": r"""
            fig_denoising, (pic, ax) = plt.subplots(1, 2, width_ratios=[1, 3], figsize=(8, 3))
            pic.imshow(X_noisy[0].reshape(8, 8), cmap="binary")
            pic.axis("off")
            ax.stem(ks, denoising_errors)
            ax.set_xlabel("No. of PCs")
            ax.set_ylabel("MSE")
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "one call per point and figure level labels",
        answers={
            "figure": r"""
            fig_denoising = plt.figure(layout="constrained")
            for k, e in zip(ks, denoising_errors):
                plt.scatter(k, e, color="navy")
                plt.text(k, e + 0.15, f"{e:.1f}")
            fig_denoising.supxlabel("k")
            fig_denoising.supylabel("mean squared error")
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "errors against list position, labelled k",
        answers={
            "figure": r"""
            fig_denoising, ax = plt.subplots()
            ax.plot(denoising_errors, "o-")
            ax.fill_between(range(len(ks)), denoising_errors, alpha=0.2)
            ax.set(xlabel="Number of components k", ylabel="MSE")
        """,
        },
        loses=("figure",),
        hint="The horizontal axis starts counting at 0. Given one list, matplotlib numbers its",
        exhaustive=True,
    ),
    Trial(
        "pandas legend stands in for the y label",
        answers={
            "figure": r"""
            import pandas as pd
            fig_denoising = pd.DataFrame({"k": ks, "e": denoising_errors}).plot(x="k", y="e",
                    marker="o").figure
        """,
        },
        loses=("figure",),
        hint="The vertical axis has no label",
        exhaustive=True,
    ),
    Trial(
        "eigh of covariance, error by norm",
        answers={
            "reconstruction": r"""
            def reconstruct(X, k):
                m = np.mean(X, axis=0)
                V = np.linalg.eigh(np.cov(X, rowvar=False))[1][:, ::-1][:, :k]
                return (X - m) @ (V @ V.T) + m
            error_10 = np.linalg.norm(reconstruct(X_mnist, 10) - X_mnist) ** 2 / X_mnist.size
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "trace norm and sum of outer products",
        answers={
            "low-rank": r"""
            def frobenius(M):
                return float(np.trace(M.T @ M)) ** 0.5
            def best_rank_k(X, k):
                U, s, Wt = np.linalg.svd(X, full_matrices=False)
                return sum((s[i] * np.outer(U[:, i], Wt[i]) for i in range(min(k, len(s)))),
                    np.zeros(X.shape))
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "spectral norm in place of Frobenius",
        answers={
            "low-rank": r"""
            def frobenius(M):
                return np.linalg.norm(M, 2)
            def best_rank_k(X, k):
                U, s, Wt = np.linalg.svd(X, full_matrices=False)
                return U[:, :k] * s[:k] @ Wt[:k]
        """,
        },
        loses=("low-rank",),
        hint="This is the largest singular value",
        exhaustive=True,
    ),
    Trial(
        "average eight by groupby",
        answers={
            "average": r"""
            import pandas as pd
            average_eight = pd.DataFrame(reconstruct(X_mnist, 10)).groupby(y_mnist).mean().loc[8]
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "components fitted to the eights alone, round 2",
        answers={
            "average": r"""
            average_eight = reconstruct(X_mnist[y_mnist == 8], 10).mean(axis=0)
        """,
        },
        loses=("average",),
        hint="This is the plain average of the eights, with nothing lost to the reduction",
        exhaustive=True,
    ),
    Trial(
        "scored against the noisy images, conclusion follows",
        answers={
            "denoising": r"""
            denoising_errors = [np.mean((reconstruct(X_noisy, k) - X_noisy) ** 2) for k in ks]
        """,
            "conclusion": r"""
            best_k = min(zip(denoising_errors, ks))[1]
        """,
        },
        loses=("denoising",),
        hint="The reconstructions are compared with the noisy images",
        exhaustive=True,
    ),
]
