"""Model-written answers to pca-reconstruction, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "pandas series with a dashed line for the noisy input",
        answers={
            "figure": r"""
        import pandas as pd
        ax = pd.Series(denoising_errors, index=pd.Index(ks, name="components kept")).plot(
            style="s-", label="PCA")
        ax.axhline(np.mean((X_noisy - X_mnist) ** 2), ls="--", c="grey", label="no filter")
        ax.set_ylabel("MSE vs. clean")
        ax.legend()
        fig_denoising = ax.figure
    """
        },
        exhaustive=True,
    ),
    Trial(
        "stem plot on a base-2 axis",
        answers={
            "figure": r"""
        fig_denoising, ax = plt.subplots()
        ax.stem(ks, denoising_errors, basefmt=" ")
        ax.set_xscale("log", base=2)
        ax.set(xlabel="$k$", ylabel=r"$\langle(\hat{X}-X)^2\rangle$")
    """
        },
        exhaustive=True,
    ),
    Trial(
        "curve above a row of filtered digits",
        answers={
            "figure": r"""
        from sklearn.decomposition import PCA
        fig_denoising = plt.figure(figsize=(9, 5))
        grid = fig_denoising.add_gridspec(2, len(ks), height_ratios=[3, 1], hspace=0.6)
        for i, k in enumerate(ks):
            model = PCA(k).fit(X_noisy)
            small = fig_denoising.add_subplot(grid[1, i])
            small.imshow(model.inverse_transform(model.transform(X_noisy[:1])).reshape(8, 8), cmap="binary")
            small.set_title(f"k={k}")
            small.axis("off")
        ax = fig_denoising.add_subplot(grid[0, :])
        ax.plot(ks, denoising_errors, "k.-")
        ax.set(xlabel="Number of PCs", ylabel="Error per pixel")
    """
        },
        exhaustive=True,
    ),
    Trial(
        "seaborn point plot with categorical ks",
        answers={
            "figure": r"""
        import seaborn as sns
        fig_denoising = plt.figure()
        sns.pointplot(x=ks, y=list(denoising_errors))
        plt.xlabel("k")
        plt.ylabel("mean squared error")
    """
        },
        exhaustive=True,
    ),
    Trial(
        "falling and rising branches drawn separately, round 3",
        answers={
            "figure": r"""
        low = int(np.argmin(denoising_errors))
        plt.figure()
        plt.plot(ks[:low + 1], denoising_errors[:low + 1], "bo-", label="losing signal")
        plt.plot(ks[low:], denoising_errors[low:], "ro-", label="keeping noise")
        plt.annotate("best", (ks[low], denoising_errors[low]), (20, 12), arrowprops={"arrowstyle": "->"})
        plt.xlabel("Rank")
        plt.ylabel("Denoising MSE")
        plt.legend()
        fig_denoising = plt.gcf()
    """
        },
        exhaustive=True,
    ),
    Trial(
        "filled curve against list position with no k on the ticks",
        answers={
            "figure": r"""
        fig_denoising, ax = plt.subplots()
        ax.plot(denoising_errors, "o-")
        ax.fill_between(range(len(ks)), denoising_errors, alpha=0.2)
        ax.set(xlabel="k", ylabel="MSE")
    """
        },
        loses=("figure",),
        hint="The horizontal axis starts counting at 0. Given one list, matplotlib numbers its",
        exhaustive=True,
    ),
    Trial(
        "labelled bars with the axis labels exchanged",
        answers={
            "figure": r"""
        fig_denoising, ax = plt.subplots()
        ax.bar_label(ax.bar(ks, denoising_errors, width=2), fmt="%.1f")
        ax.set(xlabel="Mean squared error", ylabel="Number of components k")
    """
        },
        loses=("figure",),
        hint="The labels of the two axes are swapped",
        exhaustive=True,
    ),
    Trial(
        "projector matrix, and eigenvectors of the Gram matrix",
        answers={
            "reconstruction": r"""
        def reconstruct(X, k):
            mean = np.mean(X, axis=0)
            V = np.linalg.eigh(np.cov(X, rowvar=False))[1][:, ::-1][:, :k]
            return (X - mean) @ (V @ V.T) + mean

        error_10 = np.linalg.norm(reconstruct(X_mnist, 10) - X_mnist) ** 2 / X_mnist.size
    """,
            "low-rank": r"""
        def frobenius(M):
            return np.einsum("ij,ij->", M, M) ** 0.5

        def best_rank_k(X, k):
            W = np.linalg.eigh(X.T @ X)[1][:, ::-1][:, :k]
            return X @ W @ W.T
    """,
        },
        exhaustive=True,
    ),
    Trial(
        "spectral norm in place of Frobenius, round 3",
        answers={
            "low-rank": r"""
        def frobenius(M):
            return np.linalg.norm(M, 2)

        def best_rank_k(X, k):
            U, s, Wt = np.linalg.svd(X, full_matrices=False)
            return U[:, :k] * s[:k] @ Wt[:k]
    """
        },
        loses=("low-rank",),
        hint="This is the largest singular value",
        exhaustive=True,
    ),
    Trial(
        "average eight by groupby after going back",
        answers={
            "average": r"""
        import pandas as pd
        average_eight = pd.DataFrame(reconstruct(X_mnist, 10)).groupby(y_mnist).mean().loc[8].to_numpy()
    """,
            "conclusion": r"""
        best_k = sorted(zip(denoising_errors, ks))[0][1]
    """,
        },
        exhaustive=True,
    ),
    Trial(
        "components fitted to the eights alone, round 3",
        answers={
            "average": r"""
        average_eight = reconstruct(X_mnist[y_mnist == 8], 10).mean(axis=0)
    """
        },
        loses=("average",),
        hint="This is the plain average of the eights, with nothing lost to the reduction",
        exhaustive=True,
    ),
    Trial(
        "errors from one SVD, as a list of floats",
        answers={
            "denoising": r"""
        centre = X_noisy.mean(0)
        U, s, Wt = np.linalg.svd(X_noisy - centre, full_matrices=False)
        denoising_errors = [float(np.square((U[:, :k] * s[:k]) @ Wt[:k] + centre - X_mnist).mean())
                            for k in ks]
    """
        },
        exhaustive=True,
    ),
]
