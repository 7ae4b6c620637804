"""Model-written answers to pca-from-scratch, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "stem plot with a threshold and value labels",
        answers={
            "figure": r"""
        fig_stress, ax = plt.subplots()
        ax.stem(ks, stresses, basefmt=" ")
        ax.axhline(0.1, c="r", ls="--", label="target")
        for k, s in zip(ks, stresses):
            ax.annotate(f"{s:.3f}", (k, s), xytext=(4, 4), textcoords="offset points")
        ax.set(xlabel="$k$", ylabel="$S(k)$", xticks=ks)
    """
        },
        exhaustive=True,
    ),
    Trial(
        "pandas bars with k as categories",
        answers={
            "figure": r"""
        import pandas as pd
        ax = pd.Series(stresses, index=ks).plot.bar(rot=0, xlabel="Axes kept", ylabel="Stress")
        ax.bar_label(ax.containers[0], fmt="%.3f")
        fig_stress = ax.figure
    """
        },
        exhaustive=True,
    ),
    Trial(
        "retained variance on the main axis, stress on the twin",
        answers={
            "figure": r"""
        lam = principal_axes(covariance(X_mnist))[0]
        fig_stress, left = plt.subplots()
        left.bar(ks, [retained_variance(lam, k) for k in ks], color="0.85", width=2)
        left.set(xlabel="Number of principal components", ylabel="Variance retained")
        right = left.twinx()
        right.plot(ks, stresses, "rD-")
        right.set_ylabel("Stress", color="r")
    """
        },
        exhaustive=True,
    ),
    Trial(
        "log-log in percent with a top axis of compression",
        answers={
            "figure": r"""
        fig_stress = plt.figure(layout="constrained")
        plt.loglog(ks, 100 * np.array(stresses), "s--")
        plt.xlabel("Dimensions after PCA")
        plt.ylabel("Relative distance error (%)")
        top = plt.gca().secondary_xaxis("top", functions=(lambda k: k / 64, lambda f: f * 64))
        top.set_xlabel("Fraction of the 64 features")
    """
        },
        exhaustive=True,
    ),
    Trial(
        "seaborn points coloured by verdict over a grey line",
        answers={
            "figure": r"""
  import seaborn as sns
  fig_stress, ax = plt.subplots()
  for i in range(len(ks) - 1):
      ax.plot(ks[i:i + 2], stresses[i:i + 2], color="0.7", zorder=0)
  sns.scatterplot(x=ks, y=stresses, hue=["ok" if s < 0.1 else "too high" for s in stresses], s=90, ax=ax)
  ax.axhspan(0, 0.1, color="green", alpha=0.1)
  ax.set(xlabel="scores used, k", ylabel="Kruskal stress [-]")
  sns.despine()
  """
        },
        exhaustive=True,
    ),
    Trial(
        "series plotted against its default index",
        answers={
            "figure": r"""
        import pandas as pd
        fig_stress, ax = plt.subplots()
        pd.Series(stresses).plot(ax=ax, marker="o", xlabel="Number of components", ylabel="Stress")
    """
        },
        loses=("figure",),
        hint="The horizontal axis starts counting at 0. Given one list, matplotlib numbers its",
        exhaustive=True,
    ),
    Trial(
        "title and legend but no vertical label",
        answers={
            "figure": r"""
        fig_stress, ax = plt.subplots()
        ax.fill_between(ks, stresses, alpha=0.2)
        ax.plot(ks, stresses, "o-", label="digits")
        ax.set(title="PCA results", xlabel="components")
        ax.legend()
    """
        },
        loses=("figure",),
        hint="The vertical axis has no label",
        exhaustive=True,
    ),
    Trial(
        "outer products, SVD axes and a Fortran-order projection",
        answers={
            "covariance": r"""
        def covariance(X):
            mean = np.mean(X, axis=0)
            return sum(np.outer(row - mean, row - mean) for row in np.asarray(X)) / (len(X) - 1)
    """,
            "axes": r"""
        def principal_axes(C):
            U, s, _ = np.linalg.svd(C, hermitian=True)
            return s, -U
        rank = np.count_nonzero(principal_axes(covariance(X_mnist))[0] > 1e-9)
    """,
            "projection": r"""
        def project(X, axes, k):
            return (axes[:, :k].T @ (X - X.mean(0)).T).T
        def retained_variance(variances, k):
            return 1 - np.sum(variances[k:]) / np.sum(variances)
        X_scores = project(X_mnist, principal_axes(covariance(X_mnist))[1], 20)
    """,
        },
        exhaustive=True,
    ),
    Trial(
        "eigenvectors flipped on both axes, later steps consistent",
        answers={
            "axes": r"""
        def principal_axes(C):
            w, V = np.linalg.eigh(C)
            return np.flip(w), np.flip(V)
        rank = np.linalg.matrix_rank(covariance(X_mnist))
    """,
            "projection": r"""
        def project(X, axes, k):
            return (X - X.mean(0)) @ axes[:, :k]
        def retained_variance(variances, k):
            return sum(variances[:k]) / sum(variances)
        X_scores = project(X_mnist, principal_axes(covariance(X_mnist))[1], 20)
    """,
            "stress": r"""
        stresses = [stress(X_scores[:, :k], X_mnist) for k in ks]
    """,
            "conclusion": r"""
        k_enough = next((k for k, s in zip(ks, stresses) if s < 0.1), ks[-1])
    """,
        },
        loses=("axes",),
        hint="The rows of the eigenvector matrix were reordered, which scrambles every vector",
        exhaustive=True,
    ),
    Trial(
        "rounded stresses and a masked choice",
        answers={
            "stress": r"""
        stresses = list(map(lambda k: round(float(stress(X_scores[:, :k], X_mnist)), 3), ks))
    """,
            "conclusion": r"""
        k_enough = np.array(ks)[np.array(stresses) < 0.1].min(initial=20)
    """,
        },
        exhaustive=True,
    ),
    Trial(
        "stress measured against the 20 scores",
        answers={
            "stress": r"""
        stresses = [stress(X_scores[:, :k], X_scores) for k in ks]
    """,
            "conclusion": r"""
        k_enough = min(k for k, s in zip(ks, stresses) if s < 0.1)
    """,
        },
        loses=("stress",),
        exhaustive=True,
    ),
    Trial(
        "covariance from raw moments",
        answers={
            "covariance": r"""
        def covariance(X):
            X = np.array(X, dtype=float)
            n, m = len(X), X.mean(axis=0)
            return (X.T @ X - n * np.outer(m, m)) / (n - 1)
    """
        },
        exhaustive=True,
    ),
]
