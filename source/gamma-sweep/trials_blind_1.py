"""Model-written answers to gamma-sweep, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "seaborn facets with free axes",
        answers={
            "figure": """
        import pandas as pd
        import seaborn as sns
        long = pd.concat([pd.DataFrame(Z, columns=["KPC 1", "KPC 2"]).assign(moon=y_m, gamma=g)
                          for g, Z in kpca_embeddings.items()], ignore_index=True)
        fig_gamma = sns.relplot(long, x="KPC 1", y="KPC 2", hue="moon", col="gamma", col_wrap=4,
                                height=2.4, facet_kws=dict(sharex=False, sharey=False)).figure
    """
        },
        exhaustive=True,
    ),
    Trial(
        "points over shaded decision regions",
        answers={
            "figure": r"""
        from sklearn.pipeline import make_pipeline
        n = len(kpca_embeddings)
        fig_gamma = plt.figure(figsize=(12, 3 * -(-n // 4)), layout="constrained")
        for i, (g, Z) in enumerate(kpca_embeddings.items(), 1):
            ax = fig_gamma.add_subplot(-(-n // 4), 4, i)
            model = make_pipeline(StandardScaler(), LogisticRegression()).fit(Z, y_m)
            a, b = np.meshgrid(*np.linspace(Z.min(0) - 0.05, Z.max(0) + 0.05, 50).T)
            side = model.predict(np.c_[a.ravel(), b.ravel()]).reshape(a.shape)
            ax.contourf(a, b, side, cmap="bwr", alpha=0.15)
            ax.scatter(*Z.T, c=y_m, cmap="bwr", edgecolors="k", s=20)
            ax.set_title(rf"({chr(96 + i)}) $\gamma={g:g}$, accuracy {linear_accuracy(Z):.0%}")
        fig_gamma.supxlabel("First kernel component")
        fig_gamma.supylabel("Second kernel component")
    """
        },
        exhaustive=True,
    ),
    Trial(
        "plot markers, with the moons and a score curve as extra panels",
        answers={
            "figure": """
        gs = sorted(kpca_embeddings, reverse=True)
        fig_gamma, axs = plt.subplots(-(-(len(gs) + 2) // 3), 3, figsize=(10, 8), layout="tight")
        axs = axs.ravel()
        axs[0].scatter(*X_m.T, c=y_m, s=10)
        axs[0].set_title("Original data")
        for ax, g in zip(axs[1:], gs):
            Z = kpca_embeddings[g]
            ax.plot(*Z[y_m == 0].T, "m+", label="upper moon")
            ax.plot(*Z[y_m == 1].T, "go", mfc="none", label="lower moon")
            ax.set(title=f"RBF, γ: {g:g}", xlabel="$z_1$", ylabel="$z_2$")
        axs[1].legend()
        axs[len(gs) + 1].semilogx(gs, [linear_accuracy(kpca_embeddings[g]) for g in gs], "ko-")
        axs[len(gs) + 1].set(xlabel="gamma", ylabel="linear accuracy")
        for ax in axs[len(gs) + 2:]:
            ax.remove()
    """
        },
        exhaustive=True,
    ),
    Trial(
        "powers of ten in LaTeX titles, one colour bar",
        answers={
            "sweep": """
        kpca_embeddings = {10.0 ** p: KernelPCA(2, kernel="rbf", gamma=10.0 ** p).fit_transform(X_m)
                           for p in range(-2, 4)}
    """,
            "figure": r"""
        fig_gamma, axs = plt.subplots(2, 3, figsize=(10, 6), layout="constrained")
        for ax, (g, Z) in zip(axs.T.flat, kpca_embeddings.items()):
            dots = ax.scatter(Z[:, 0], Z[:, 1], c=y_m, cmap=plt.get_cmap("cividis", 2))
            ax.axhline(0, color="0.8", zorder=0)
            ax.axvline(0, color="0.8", zorder=0)
            ax.set(title=rf"$\gamma = 10^{{{round(np.log10(g))}}}$", xlabel="PC1", ylabel="PC2")
        fig_gamma.colorbar(dots, ax=axs, ticks=[0, 1], label="Class")
    """,
        },
        exhaustive=True,
    ),
    Trial(
        "pandas scatter, titles give the reach too",
        answers={
            "figure": """
        import pandas as pd
        n = len(kpca_embeddings)
        fig_gamma, axs = plt.subplots(2, (n + 1) // 2, figsize=(14, 6), layout="constrained")
        for ax, g in zip(axs.flat, kpca_embeddings):
            df = pd.DataFrame(kpca_embeddings[g], columns=["component 1", "component 2"])
            df.plot.scatter("component 1", "component 2", color=np.where(y_m, "orange", "navy"), ax=ax,
                            title=f"reach {g ** -0.5:.2f} (gamma {g:.1e})")
        for ax in axs.flat[n:]:
            ax.set_visible(False)
    """
        },
        exhaustive=True,
    ),
    Trial(
        "titles ascending while the panels descend",
        answers={
            "figure": """
        gs = sorted(kpca_embeddings)
        fig_gamma = plt.figure(figsize=(12, 6), layout="constrained")
        for i in range(len(gs)):
            plt.subplot(2, (len(gs) + 1) // 2, i + 1)
            Z = kpca_embeddings[gs[-1 - i]]
            plt.scatter(Z[:, 0], Z[:, 1], c=y_m, cmap="Set1")
            plt.title(f"gamma = {gs[i]:g}")
            plt.xlabel("PC 1")
            plt.ylabel("PC 2")
    """
        },
        loses=("figure",),
        hint="A map is drawn under the title of another",
        exhaustive=True,
    ),
    Trial(
        "coloured by the sign of the first component",
        answers={
            "figure": """
        import seaborn as sns
        fig_gamma, axs = plt.subplots(1, len(kpca_embeddings), figsize=(18, 3), layout="constrained")
        for ax, (g, Z) in zip(axs, kpca_embeddings.items()):
            sns.scatterplot(x=Z[:, 0], y=Z[:, 1], hue=Z[:, 0] > 0, ax=ax, legend=False)
            ax.set(title=f"γ = {g:g}", xlabel="KPC1", ylabel="KPC2")
    """
        },
        loses=("figure",),
        hint="The points are not coloured by class",
        exhaustive=True,
    ),
    Trial(
        "descending powers of two, fit then transform",
        answers={
            "sweep": """
        from collections import OrderedDict
        kpca_embeddings = OrderedDict()
        for g in 2.0 ** np.arange(8, -3, -2):
            model = KernelPCA(n_components=2, kernel="rbf", gamma=g, eigen_solver="dense").fit(X_m)
            kpca_embeddings[g] = model.transform(X_m)
    """
        },
        exhaustive=True,
    ),
    Trial(
        "precomputed kernel at the limits of the range",
        answers={
            "sweep": """
        sq = ((X_m[:, None] - X_m) ** 2).sum(-1)
        kpca_embeddings = {g: KernelPCA(2, kernel="precomputed").fit_transform(np.exp(-g * sq))
                           for g in (0.5, 5, 15, 20, 200)}
    """,
            "best": "best_gamma = 15.0",
            "overfit": "overfit_gamma = np.int64(200)",
        },
        exhaustive=True,
    ),
    Trial(
        "best and overfit read from a Series",
        answers={
            "best": """
        import pandas as pd
        scores = pd.Series({g: linear_accuracy(Z) for g, Z in kpca_embeddings.items()}).sort_index()
        best_gamma = scores.idxmax()
    """,
            "overfit": """
        overfit_gamma = scores[(scores.index > best_gamma) & (scores < 0.75)].index[0]
    """,
        },
        exhaustive=True,
    ),
    Trial(
        "moons standardised before the kernel",
        answers={
            "sweep": """
        from sklearn.pipeline import make_pipeline
        kpca_embeddings = {
            g: make_pipeline(StandardScaler(), KernelPCA(2, kernel="rbf", gamma=g)).fit_transform(X_m)
            for g in [0.1, 0.5, 2, 6, 30, 100, 500]}
    """
        },
        loses=("sweep",),
        hint="The moons were standardised first",
        exhaustive=True,
    ),
    Trial(
        "overfit is the smallest gamma",
        answers={
            "overfit": """
        overfit_gamma = sorted(kpca_embeddings)[0]
    """
        },
        loses=("overfit",),
        hint="That gamma is not larger than your best one",
        exhaustive=True,
    ),
]
