"""Model-written answers to gamma-sweep, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "seaborn facets from a long table",
        answers={
            "figure": r"""
        import pandas as pd
        import seaborn as sns
        long = pd.concat(
            [pd.DataFrame({"KPC1": Z[:, 0], "KPC2": Z[:, 1], "moon": y_m, "gamma": g})
             for g, Z in kpca_embeddings.items()], ignore_index=True)
        facets = sns.relplot(long, x="KPC1", y="KPC2", hue="moon", col="gamma", col_wrap=3, height=2.2,
                             facet_kws={"sharex": False, "sharey": False})
        fig_gamma = facets.figure
    """
        },
        exhaustive=True,
    ),
    Trial(
        "markers by plot, largest gamma first, accuracy in the title",
        answers={
            "figure": r"""
        fig_gamma, axes = plt.subplots(len(kpca_embeddings), 1, figsize=(4, 2 * len(kpca_embeddings)))
        for ax, g in zip(axes, sorted(kpca_embeddings, reverse=True)):
            Z = kpca_embeddings[g]
            ax.plot(*Z[y_m == 0].T, "r^", *Z[y_m == 1].T, "bo", ms=3)
            ax.set_title(rf"accuracy {linear_accuracy(Z):.0%} at $\gamma={g:g}$")
        fig_gamma.supxlabel("Component 1")
        fig_gamma.supylabel("Component 2")
    """
        },
        exhaustive=True,
    ),
    Trial(
        "original moons and an accuracy curve as extra panels",
        answers={
            "figure": r"""
        n = len(kpca_embeddings) + 2
        fig_gamma = plt.figure(figsize=(12, 3 * (n // 4 + 1)))
        plt.subplot(n // 4 + 1, 4, 1)
        plt.scatter(*X_m.T, c=y_m)
        plt.title("Raw data")
        for i, (g, Z) in enumerate(kpca_embeddings.items(), 2):
            plt.subplot(n // 4 + 1, 4, i)
            plt.scatter(Z[:, 0], Z[:, 1], c=np.where(y_m, "teal", "orange"))
            plt.title(f"RBF, gamma: {g:g}", loc="left")
        plt.subplot(n // 4 + 1, 4, n)
        plt.semilogx(list(kpca_embeddings), [linear_accuracy(Z) for Z in kpca_embeddings.values()])
        plt.xlabel("gamma")
        plt.ylabel("accuracy")
    """
        },
        exhaustive=True,
    ),
    Trial(
        "own powers of ten with exponents in the titles",
        answers={
            "sweep": r"""
        kpca_embeddings = {10.0 ** e: KernelPCA(2, kernel="rbf", gamma=10.0 ** e).fit_transform(X_m)
                           for e in range(-1, 4)}
    """,
            "figure": r"""
        fig_gamma, axes = plt.subplots(2, 3, figsize=(9, 6), layout="constrained")
        for ax, (g, Z) in zip(axes.flat, kpca_embeddings.items()):
            ax.scatter(*Z.T, c=y_m, cmap="bwr", s=10)
            ax.set(title=rf"$\gamma = 10^{{{round(np.log10(g))}}}$", xlabel="PC 1", ylabel="PC 2")
        axes[1, 2].remove()
    """,
        },
        exhaustive=True,
    ),
    Trial(
        "hollow markers over shaded decision regions",
        answers={
            "figure": r"""
        from sklearn.pipeline import make_pipeline
        fig_gamma, axes = plt.subplots(1, len(kpca_embeddings), figsize=(3 * len(kpca_embeddings), 3))
        for ax, (g, Z) in zip(axes, kpca_embeddings.items()):
            model = make_pipeline(StandardScaler(), LogisticRegression()).fit(Z, y_m)
            u, v = np.meshgrid(*np.linspace(Z.min(0), Z.max(0), 30).T)
            ax.contourf(u, v, model.predict(np.c_[u.ravel(), v.ravel()]).reshape(u.shape), alpha=0.15)
            for c, colour in enumerate(["navy", "crimson"]):
                ax.scatter(*Z[y_m == c].T, facecolors="none", edgecolors=colour)
            ax.set(title=f"γ = {g:g}", xlabel="$z_1$", ylabel="$z_2$")
    """
        },
        exhaustive=True,
    ),
    Trial(
        "coloured by the first component, not by class, round 3",
        answers={
            "figure": r"""
        fig_gamma, axes = plt.subplots(1, len(kpca_embeddings), figsize=(16, 3))
        for ax, (g, Z) in zip(axes, kpca_embeddings.items()):
            ax.scatter(*Z.T, c=Z[:, 0], cmap="coolwarm")
            ax.set(title=f"gamma = {g:g}", xlabel="PC1", ylabel="PC2")
    """
        },
        loses=("figure",),
        hint="The points are not coloured by class",
        exhaustive=True,
    ),
    Trial(
        "titles run opposite to the panels",
        answers={
            "figure": r"""
        gs = sorted(kpca_embeddings)
        fig_gamma, axes = plt.subplots(1, len(gs), figsize=(16, 3))
        for ax, g, name in zip(axes, gs, gs[::-1]):
            ax.scatter(*kpca_embeddings[g].T, c=y_m, marker="x")
            ax.set(title=f"gamma = {name:g}", xlabel="PC1", ylabel="PC2")
    """
        },
        loses=("figure",),
        hint="A map is drawn under the title of another",
        exhaustive=True,
    ),
    Trial(
        "geomspace keys, fit then transform, best by idxmax",
        answers={
            "sweep": r"""
        kpca_embeddings = {}
        for g in np.geomspace(0.2, 800, 9):
            model = KernelPCA(2, kernel="rbf", gamma=g, eigen_solver="dense").fit(X_m)
            kpca_embeddings[g] = model.transform(X_m)
    """,
            "best": r"""
        import pandas as pd
        scores = {g: linear_accuracy(Z) for g, Z in kpca_embeddings.items()}
        best_gamma = pd.Series(scores).idxmax()
    """,
        },
        exhaustive=True,
    ),
    Trial(
        "precomputed kernel in descending order",
        answers={
            "sweep": r"""
        from sklearn.metrics.pairwise import rbf_kernel
        kpca_embeddings = {g: KernelPCA(2, kernel="precomputed").fit_transform(rbf_kernel(X_m, gamma=g))
                           for g in (1000, 300, 60, 15, 3, 0.5)}
    """
        },
        exhaustive=True,
    ),
    Trial(
        "moons standardised before the sweep",
        answers={
            "sweep": r"""
        scaled_moons = StandardScaler().fit_transform(X_m)
        kpca_embeddings = {g: KernelPCA(2, kernel="rbf", gamma=g).fit_transform(scaled_moons)
                           for g in (0.1, 1, 5, 15, 100, 500)}
    """
        },
        loses=("sweep",),
        hint="The moons were standardised first",
        exhaustive=True,
    ),
    Trial(
        "smallest gamma called overfit",
        answers={
            "overfit": r"""
        overfit_gamma = min(kpca_embeddings)
    """
        },
        loses=("overfit",),
        hint="That gamma is not larger than your best one",
        exhaustive=True,
    ),
    Trial(
        "first failing gamma past the best",
        answers={
            "overfit": r"""
        overfit_gamma = next(g for g in sorted(kpca_embeddings)
                             if g > best_gamma and linear_accuracy(kpca_embeddings[g]) < 0.75)
    """
        },
        exhaustive=True,
    ),
]
