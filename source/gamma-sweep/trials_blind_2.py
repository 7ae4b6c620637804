"""Model-written answers to gamma-sweep, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "seaborn relplot with wrapped facets",
        answers={
            "figure": r"""
        import pandas as pd
        import seaborn as sns
        long = pd.concat(
            [pd.DataFrame({"KPC1": e[:, 0], "KPC2": e[:, 1], "moon": y_m, "gamma": g})
             for g, e in kpca_embeddings.items()], ignore_index=True)
        grid = sns.relplot(long, x="KPC1", y="KPC2", hue="moon", style="moon", col="gamma", col_wrap=3,
                           height=2.2, facet_kws={"sharex": False, "sharey": False})
        fig_gamma = grid.figure
    """
        },
        exhaustive=True,
    ),
    Trial(
        "decision regions behind the points, reach and score in the title",
        answers={
            "figure": r"""
        n = len(kpca_embeddings)
        fig_gamma = plt.figure(figsize=(11, 3 * -(-n // 3)), layout="constrained")
        for i, (g, e) in enumerate(kpca_embeddings.items(), 1):
            ax = fig_gamma.add_subplot(-(-n // 3), 3, i)
            scaler = StandardScaler().fit(e)
            model = LogisticRegression().fit(scaler.transform(e), y_m)
            xx, yy = np.meshgrid(*[np.linspace(c.min() - 0.05, c.max() + 0.05, 30) for c in e.T])
            zz = model.predict(scaler.transform(np.c_[xx.ravel(), yy.ravel()])).reshape(xx.shape)
            ax.contourf(xx, yy, zz, alpha=0.15, cmap="bwr")
            ax.scatter(*e.T, c=y_m, cmap="bwr", edgecolors="k")
            ax.set_title(rf"$\gamma$ = {g:g}, reach {g ** -0.5:.2f}, accuracy {linear_accuracy(e):.0%}")
        fig_gamma.supxlabel("first component")
        fig_gamma.supylabel("second component")
    """
        },
        exhaustive=True,
    ),
    Trial(
        "powers of ten in left-hand titles, markers by plot",
        answers={
            "sweep": r"""
        kpca_embeddings = {
            10.0 ** p: KernelPCA(2, kernel="rbf", gamma=10.0 ** p).fit_transform(X_m) for p in range(-2, 4)
        }
    """,
            "figure": r"""
        fig_gamma, axes = plt.subplots(2, 3, figsize=(10, 6), layout="tight")
        for ax, (g, e) in zip(axes.flat, kpca_embeddings.items()):
            ax.plot(*e[y_m == 0].T, "o", mfc="none", color="teal", label="upper moon")
            ax.plot(*e[y_m == 1].T, "+", color="crimson", label="lower moon")
            ax.set_title(r"$\gamma = 10^{%d}$" % round(np.log10(g)), loc="left")
            ax.set(xlabel="PC 1", ylabel="PC 2")
        axes[0, 0].legend()
    """,
            "best": r"""
        best_gamma = max(kpca_embeddings, key=lambda g: linear_accuracy(kpca_embeddings[g]))
    """,
            "overfit": r"""
        overfit_gamma = max(kpca_embeddings)
    """,
        },
        exhaustive=True,
    ),
    Trial(
        "original moons first, accuracy curve last, gammas descending",
        answers={
            "figure": r"""
        keys = sorted(kpca_embeddings, reverse=True)
        fig_gamma, axes = plt.subplots(-(-(len(keys) + 2) // 4), 4, figsize=(13, 8), layout="constrained")
        axes = axes.ravel()
        axes[0].scatter(*X_m.T, c=y_m)
        axes[0].set_title("Original data")
        for ax, g in zip(axes[1:], keys):
            ax.scatter(*kpca_embeddings[g].T, c=y_m)
            ax.set(title=f"RBF, gamma={g:.2e}", xlabel="KPC 1", ylabel="KPC 2")
        axes[len(keys) + 1].semilogx(keys, [linear_accuracy(kpca_embeddings[g]) for g in keys], "o-")
        axes[len(keys) + 1].set(xlabel="gamma", ylabel="accuracy")
        for ax in axes[len(keys) + 2:]:
            ax.set_visible(False)
    """
        },
        exhaustive=True,
    ),
    Trial(
        "pandas scatter with a colour bar each and class centroids",
        answers={
            "figure": r"""
        import pandas as pd
        n = len(kpca_embeddings)
        fig_gamma, axes = plt.subplots(n, 1, figsize=(5, 2.5 * n), layout="constrained")
        for i, (ax, (g, e)) in enumerate(zip(axes, kpca_embeddings.items())):
            df = pd.DataFrame(e, columns=["z1", "z2"]).assign(label=y_m)
            df.plot.scatter("z1", "z2", c="label", cmap="winter", ax=ax, title=f"({i + 1}) γ: {g:g}")
            ax.scatter(*df.groupby("label").mean().to_numpy().T, marker="X", c="r", s=90)
            ax.axhline(0, c="0.8", zorder=0)
    """
        },
        exhaustive=True,
    ),
    Trial(
        "every panel shows the last embedding",
        answers={
            "figure": r"""
        for g, emb in kpca_embeddings.items():
            score = linear_accuracy(emb)
        n = len(kpca_embeddings)
        fig_gamma = plt.figure(figsize=(3 * n, 3))
        for i, g in enumerate(kpca_embeddings):
            plt.subplot(1, n, i + 1)
            plt.scatter(emb[:, 0], emb[:, 1], c=np.where(y_m, "red", "blue"))
            plt.title(f"gamma = {g}")
    """
        },
        loses=("figure",),
        hint="No panel shows your embedding for gamma 0.1. Plot the very array that you hand",
        exhaustive=True,
    ),
    Trial(
        "coloured by the first component, not by class",
        answers={
            "figure": r"""
        n = len(kpca_embeddings)
        fig_gamma, axes = plt.subplots(1, n, figsize=(3 * n, 3))
        for ax, (g, e) in zip(axes, kpca_embeddings.items()):
            ax.scatter(*e.T, c=e[:, 0], cmap="coolwarm")
            ax.set(title=f"γ = {g}", xlabel="PC1", ylabel="PC2")
    """
        },
        loses=("figure",),
        hint="The points are not coloured by class",
        exhaustive=True,
    ),
    Trial(
        "one estimator reset over a descending geomspace",
        answers={
            "sweep": r"""
        model = KernelPCA(n_components=2, kernel="rbf", eigen_solver="dense")
        kpca_embeddings = {}
        for g in np.geomspace(400, 0.25, 9):
            kpca_embeddings[g] = model.set_params(gamma=g).fit(X_m).transform(X_m)
    """,
            "best": r"""
        best_gamma = max(kpca_embeddings, key=lambda g: linear_accuracy(kpca_embeddings[g]))
    """,
            "overfit": r"""
        overfit_gamma = max(kpca_embeddings)
    """,
        },
        exhaustive=True,
    ),
    Trial(
        "best by sorting, overfit as the first failing key",
        answers={
            "best": r"""
        best_gamma = sorted(kpca_embeddings, key=lambda g: (linear_accuracy(kpca_embeddings[g]), g))[-1]
    """,
            "overfit": r"""
  overfit_gamma = np.float64(next(
      g for g in sorted(kpca_embeddings) if g > best_gamma and linear_accuracy(kpca_embeddings[g]) < 0.75
  ))
  """,
        },
        exhaustive=True,
    ),
    Trial(
        "a jump of thirty between two gammas",
        answers={
            "sweep": r"""
        kpca_embeddings = {
            g: KernelPCA(2, kernel="rbf", gamma=g).fit_transform(X_m) for g in (0.1, 0.5, 15, 50, 100, 500)
        }
    """,
            "best": r"""
        best_gamma = max(kpca_embeddings, key=lambda g: linear_accuracy(kpca_embeddings[g]))
    """,
            "overfit": r"""
        overfit_gamma = max(kpca_embeddings)
    """,
        },
        loses=("sweep",),
        hint="From 0.5 to 15 is more than tenfold",
        exhaustive=True,
    ),
    Trial(
        "best accuracy given in place of its gamma",
        answers={
            "sweep": r"""
        kpca_embeddings = {
            g: KernelPCA(2, kernel="rbf", gamma=g).fit_transform(X_m) for g in (0.3, 2, 15, 60, 300)
        }
    """,
            "best": r"""
        best_gamma = max(linear_accuracy(e) for e in kpca_embeddings.values())
    """,
            "overfit": r"""
        overfit_gamma = 300
    """,
        },
        loses=("best",),
        hint="1 is not one of your keys",
        exhaustive=True,
    ),
    Trial(
        "five components fitted, the first two kept",
        answers={
            "sweep": r"""
        kpca_embeddings = dict(
            (g, KernelPCA(5, kernel="rbf", gamma=g).fit_transform(X_m)[:, :2]) for g in (0.5, 5, 15, 50, 200)
        )
    """,
            "best": r"""
        best_gamma = max(kpca_embeddings, key=lambda g: linear_accuracy(kpca_embeddings[g]))
    """,
            "overfit": r"""
        overfit_gamma = max(kpca_embeddings)
    """,
        },
        exhaustive=True,
    ),
]
