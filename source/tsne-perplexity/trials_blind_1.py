"""Model-written answers to tsne-perplexity, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "a plot call per digit, with numerals at the medians",
        answers={
            "figure": """
        fig_perplexity, axes = plt.subplots(1, 3, figsize=(14, 4.5))
        for ax, p in zip(axes, (100, 30, 5)):
            Z = tsne_embeddings[p]
            for d in range(10):
                ax.plot(*Z[y_mnist == d].T, ".", ms=3, label=str(d))
                ax.text(*np.median(Z[y_mnist == d], axis=0), d, weight="bold", fontsize=14)
            ax.set_title(f"t-SNE of 30 PCs, perp. {p}")
        fig_perplexity.legend(*ax.get_legend_handles_labels(), ncols=10, loc="lower center", markerscale=4)
    """
        },
        exhaustive=True,
    ),
    Trial(
        "FacetGrid on a common scale",
        answers={
            "figure": """
        import pandas as pd
        import seaborn as sns
        long = pd.concat([pd.DataFrame({"t1": Z[:, 0], "t2": Z[:, 1], "digit": y_mnist, "Perplexity": p})
                          for p, Z in tsne_embeddings.items()], ignore_index=True)
        grid = sns.FacetGrid(long, col="Perplexity", hue="digit", palette="husl", height=4)
        grid.map(plt.scatter, "t1", "t2", s=5).add_legend()
        fig_perplexity = grid.figure
    """
        },
        exhaustive=True,
    ),
    Trial(
        "digits as their own markers, score in the title",
        answers={
            "figure": r"""
        fig_perplexity, axes = plt.subplots(1, 3, figsize=(15, 5))
        for ax, (p, Z) in zip(axes, tsne_embeddings.items()):
            for d in np.unique(y_mnist):
                ax.scatter(*Z[y_mnist == d].T, marker=f"${d}$", s=22, color=plt.cm.tab10(d), lw=0.3)
            ax.set_title(rf"$\mathrm{{Perplexity}} = {p}$" + f"\ns = {silhouette_score(Z, y_mnist):.2f}")
            ax.set_aspect("equal", "datalim")
    """
        },
        exhaustive=True,
    ),
    Trial(
        "zoomed insets on the ones, centroids starred",
        answers={
            "figure": """
        fig_perplexity, axes = plt.subplots(1, 3, figsize=(15, 5), layout="constrained")
        for ax, p in zip(axes, sorted(tsne_embeddings)):
            Z = tsne_embeddings[p]
            dots = ax.scatter(*Z.T, c=y_mnist, s=4, **digit_colours)
            ax.scatter(*np.array([Z[y_mnist == d].mean(0) for d in range(10)]).T, c="k", marker="*")
            ax.set_title(f"perplexity: {p:.1f}", loc="left")
            ax.margins(0.25)
            zoom = ax.inset_axes([0.78, 0.78, 0.2, 0.2])
            zoom.scatter(*Z[y_mnist == 1].T, c="C1", s=2)
            zoom.set_xlabel("digit 1 alone", fontsize=8)
        fig_perplexity.colorbar(dots, ax=axes, orientation="horizontal", ticks=range(10), shrink=0.4)
    """
        },
        exhaustive=True,
    ),
    Trial(
        "pandas categorical colours, a colour bar each",
        answers={
            "figure": """
        import pandas as pd
        fig_perplexity, axes = plt.subplots(1, 3, figsize=(16, 4), layout="constrained")
        for i, (p, Z) in enumerate(tsne_embeddings.items()):
            df = pd.DataFrame(Z, columns=["dim 1", "dim 2"]).assign(digit=pd.Categorical(y_mnist))
            df.sample(frac=1, random_state=0).plot.scatter(
                "dim 1", "dim 2", c="digit", cmap="Paired", s=6, ax=axes[i],
                title=f"Run {i + 1}: perplexity {p}")
    """
        },
        exhaustive=True,
    ),
    Trial(
        "stale loop variable draws the last map three times",
        answers={
            "figure": """
        for p, Z in tsne_embeddings.items():
            print(p, Z.shape)
        fig_perplexity, axes = plt.subplots(1, 3, figsize=(13, 4))
        for ax, p in zip(axes, tsne_embeddings):
            for d in range(10):
                ax.scatter(Z[y_mnist == d, 0], Z[y_mnist == d, 1], s=5, label=d)
            ax.set_title(f"Perplexity {p}")
        ax.legend(bbox_to_anchor=(1, 1))
    """
        },
        loses=("figure",),
        hint="No panel shows your map for perplexity 5. Plot the very array that you hand in:",
        exhaustive=True,
    ),
    Trial(
        "coloured by k-means cluster, called digit",
        answers={
            "figure": """
        from sklearn.cluster import KMeans
        groups = KMeans(10, n_init=1, random_state=0).fit_predict(X_pca_pre[:, :2])
        fig_perplexity, axes = plt.subplots(1, 3, figsize=(13, 4))
        for ax, (p, Z) in zip(axes, tsne_embeddings.items()):
            dots = ax.scatter(*Z.T, c=groups, s=5, **digit_colours)
            ax.set_title(f"perplexity = {p}")
        ax.legend(*dots.legend_elements(), title="Digit", bbox_to_anchor=(1, 1))
    """
        },
        loses=("figure",),
        hint="The points are not coloured by class",
        exhaustive=True,
    ),
    Trial(
        "one estimator reused, float keys, 500 iterations",
        answers={
            "embeddings": """
        model = TSNE(max_iter=500, random_state=7)
        tsne_embeddings = {}
        for p in np.array([100.0, 30.0, 5.0]):
            tsne_embeddings[p] = model.set_params(perplexity=p).fit(X_pca_pre).embedding_.copy()
    """,
            "clearest": """
        clearest_perplexity = max(tsne_embeddings,
                                  key=lambda p: silhouette_score(tsne_embeddings[p], y_mnist))
    """,
        },
        exhaustive=True,
    ),
    Trial(
        "clearest by the mean of silhouette_samples",
        answers={
            "clearest": """
        from sklearn.metrics import silhouette_samples
        scores = np.array([(p, silhouette_samples(Z, y_mnist).mean()) for p, Z in tsne_embeddings.items()])
        clearest_perplexity = scores[scores[:, 1].argmax(), 0]
    """
        },
        exhaustive=True,
    ),
    Trial(
        "clearest holds the score and not the perplexity",
        answers={
            "clearest": """
        clearest_perplexity = max(silhouette_score(Z, y_mnist) for Z in tsne_embeddings.values())
    """
        },
        loses=("clearest",),
        hint="It is 0.5528731942176819. Use one of 5, 30, 100",
        exhaustive=True,
    ),
]
