"""Model-written answers to tsne-perplexity, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "seaborn hue with one figure legend and silhouettes in the titles",
        answers={
            "figure": r"""
        import seaborn as sns
        fig_perplexity, axes = plt.subplots(1, 3, figsize=(13, 4))
        for ax, p in zip(axes, (100, 30, 5)):
            e = tsne_embeddings[p]
            sns.scatterplot(x=e[:, 0], y=e[:, 1], hue=y_mnist, palette="tab10", s=8, ax=ax, legend=p == 5)
            ax.set_title(f"Perp. {p} (silhouette {silhouette_score(e, y_mnist):.2f})")
        fig_perplexity.legend(*axes[2].get_legend_handles_labels(), title="digit", loc="right")
        axes[2].get_legend().remove()
    """
        },
        exhaustive=True,
    ),
    Trial(
        "each digit drawn with its own numeral as a marker",
        answers={
            "figure": r"""
        fig_perplexity, axes = plt.subplots(1, 3, figsize=(13, 4), sharex=True, sharey=True)
        for ax, (p, e) in zip(axes, tsne_embeddings.items()):
            for d in range(10):
                ax.plot(*e[y_mnist == d].T, ls="", marker=f"${d}$", ms=4, color=f"C{d}")
            ax.set_title(rf"$\mathrm{{perplexity}} = {p}$")
            ax.tick_params(labelleft=True)
    """
        },
        exhaustive=True,
    ),
    Trial(
        "titles sorted as strings, so they name the wrong maps",
        answers={
            "figure": r"""
        fig_perplexity, axes = plt.subplots(1, 3, figsize=(13, 4))
        for ax, p, title in zip(axes, sorted(tsne_embeddings), sorted(map(str, tsne_embeddings))):
            dots = ax.scatter(*tsne_embeddings[p].T, c=y_mnist, s=5, **digit_colours)
            ax.set_title("perplexity " + title)
        fig_perplexity.colorbar(dots, ax=axes)
    """
        },
        loses=("figure",),
        hint="A map is drawn under the title of another",
        exhaustive=True,
    ),
    Trial(
        "clearest by a pandas idxmax",
        answers={
            "clearest": r"""
        import pandas as pd
        scores = pd.Series({p: silhouette_score(e, y_mnist) for p, e in tsne_embeddings.items()})
        clearest_perplexity = scores.idxmax()
    """
        },
        exhaustive=True,
    ),
]
