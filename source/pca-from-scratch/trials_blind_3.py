"""Model-written answers to pca-from-scratch, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "stress in percent with a shaded target",
        answers={
            "figure": r"""
        fig_stress, ax = plt.subplots()
        ax.plot(ks, 100 * np.array(stresses), "D-")
        ax.axhspan(0, 10, color="green", alpha=0.15)
        ax.set(xlabel="Dimensions retained", ylabel="Stress (%)", xticks=ks)
    """
        },
        exhaustive=True,
    ),
    Trial(
        "retained variance on a twin axis",
        answers={
            "figure": r"""
        spectrum = principal_axes(covariance(X_mnist))[0]
        fig_stress, left = plt.subplots()
        left.bar(ks, [retained_variance(spectrum, k) for k in ks], color="lightgrey")
        left.set(xlabel="k", ylabel="Variance kept")
        right = left.twinx()
        right.loglog(ks, stresses, "ro-")
        right.set_xscale("linear")
        right.set_ylabel("Stress")
    """
        },
        exhaustive=True,
    ),
    Trial(
        "pandas bars coloured by the threshold",
        answers={
            "figure": r"""
        import pandas as pd
        fig_stress, ax = plt.subplots()
        pd.Series(stresses, ks).plot.bar(ax=ax, rot=0, color=["g" if s < 0.1 else "r" for s in stresses],
                                         xlabel="number of scores", ylabel="relative distance error")
        ax.axhline(0.1, c="k")
    """
        },
        exhaustive=True,
    ),
    Trial(
        "points on a smooth curve with figure-level labels",
        answers={
            "figure": r"""
        from scipy.interpolate import PchipInterpolator
        fine = np.linspace(ks[0], ks[-1], 100)
        fig_stress, ax = plt.subplots()
        ax.plot(fine, PchipInterpolator(ks, stresses)(fine), c="grey")
        for k, s in zip(ks, stresses):
            ax.scatter(k, s)
            ax.text(k, s + 0.01, f"{s:.3f}")
        fig_stress.supxlabel("Principal components, $k$")
        fig_stress.supylabel(r"$\|d-\hat d\|\,/\,\|d\|$")
    """
        },
        exhaustive=True,
    ),
    Trial(
        "step plot on a bare Figure",
        answers={
            "figure": r"""
        from matplotlib.figure import Figure
        fig_stress = Figure()
        ax = fig_stress.add_axes([0.15, 0.15, 0.8, 0.7])
        ax.step(ks, stresses, "o-", where="post")
        ax.secondary_xaxis("top", functions=(lambda k: k / 0.64, lambda p: p * 0.64)).set_xlabel("% of 64")
        ax.set(xlabel="PCs", ylabel="stress [-]")
    """
        },
        exhaustive=True,
    ),
    Trial(
        "pandas line with a legend and no vertical label",
        answers={
            "figure": r"""
        import pandas as pd
        fig_stress = pd.DataFrame({"k": ks, "y": stresses}).plot(x="k", y="y", marker="o", grid=True).figure
    """
        },
        loses=("figure",),
        hint="The vertical axis has no label",
        exhaustive=True,
    ),
    Trial(
        "stresses sorted upwards before plotting",
        answers={
            "figure": r"""
        import seaborn as sns
        fig_stress, ax = plt.subplots()
        sns.lineplot(x=ks, y=sorted(stresses), marker="o", ax=ax)
        ax.set(xlabel="k", ylabel="Stress")
    """
        },
        loses=("figure",),
        hint="No curve shows `stresses` against `ks`",
        exhaustive=True,
    ),
    Trial(
        "pandas covariance, axes by SVD",
        answers={
            "covariance": r"""
        import pandas as pd

        def covariance(X):
            return pd.DataFrame(X).cov().to_numpy()
    """,
            "axes": r"""
        def principal_axes(C):
            U, s, _ = np.linalg.svd(C)
            return s, U

        rank = np.sum(principal_axes(covariance(X_mnist))[0] > 1e-10)
    """,
        },
        exhaustive=True,
    ),
    Trial(
        "flip reverses the rows of the eigenvectors too",
        answers={
            "axes": r"""
        def principal_axes(C):
            w, v = np.linalg.eigh(C)
            return np.flip(w), np.flip(v)

        rank = np.linalg.matrix_rank(covariance(X_mnist))
    """
        },
        loses=("axes",),
        hint="The rows of the eigenvector matrix were reordered, which scrambles every vector",
        exhaustive=True,
    ),
    Trial(
        "centring after projecting, variance by what is dropped",
        answers={
            "projection": r"""
        def project(X, axes, k):
            Z = np.einsum("np,pk->nk", X, axes[:, :k])
            return Z - Z.mean(axis=0)

        def retained_variance(variances, k):
            return 1 - sum(variances[k:]) / sum(variances)

        X_scores = project(X_mnist, principal_axes(covariance(X_mnist))[1], 20)
    """
        },
        exhaustive=True,
    ),
    Trial(
        "stress arguments exchanged",
        answers={
            "stress": r"""
        stresses = [stress(X_mnist, X_scores[:, :k]) for k in ks]
    """
        },
        loses=("stress",),
        hint="The arguments of `stress` are in the wrong order",
        exhaustive=True,
    ),
    Trial(
        "k by searchsorted",
        answers={
            "conclusion": r"""
        k_enough = np.array(ks)[min(np.searchsorted(-np.array(stresses), -0.1, side="right"), len(ks) - 1)]
    """
        },
        exhaustive=True,
    ),
]
