"""Model-written answers to tsne-perplexity, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "one plot call per digit, numbers at the medians",
        answers={
            "figure": r"""
        fig_perplexity, axes = plt.subplots(1, 3, figsize=(12, 4))
        for ax, p in zip(axes, (100, 30, 5)):
            E = np.asarray(tsne_embeddings[p])
            for d in range(10):
                ax.plot(*E[y_mnist == d].T, ".", ms=2, label=d)
                ax.text(*np.median(E[y_mnist == d], axis=0), str(d), weight="bold")
            ax.set_title(rf"$\mathrm{{Perp}} = {p}$ ($n = 1797$)")
        fig_perplexity.legend(*ax.get_legend_handles_labels(), loc="right", markerscale=5)
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "pandas scatter with a colour bar on each panel",
        answers={
            "figure": r"""
        import pandas as pd
        fig_perplexity, axes = plt.subplots(1, 3, figsize=(13, 4))
        for i, (p, E) in enumerate(tsne_embeddings.items()):
            df = pd.DataFrame(E, columns=["z1", "z2"]).assign(digit=pd.Categorical(y_mnist))
            df.plot.scatter("z1", "z2", c="digit", cmap="tab10", s=4, ax=axes[i])
            axes[i].set_title(f"({'abc'[i]}) perplexity {p}", loc="left")
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "stale variable draws the last map three times",
        answers={
            "figure": r"""
        for p, E in tsne_embeddings.items():
            print(p, E.shape)
        fig_perplexity, axes = plt.subplots(1, 3)
        for ax, p in zip(axes, tsne_embeddings):
            ax.scatter(*E.T, c=y_mnist, s=3, **digit_colours)
            ax.set_title(f"Perplexity {p}")
        """,
        },
        loses=("figure",),
        hint="No panel shows your map for perplexity 5. Plot the very array that you hand in:",
        exhaustive=True,
    ),
    Trial(
        "clearest from a Series",
        answers={
            "clearest": r"""
        import pandas as pd
        clearest_perplexity = pd.Series({p: silhouette_score(E, y_mnist) for p,
                E in tsne_embeddings.items()}).idxmax()
        """,
        },
        exhaustive=True,
    ),
]
