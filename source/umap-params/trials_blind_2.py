"""Model-written answers to umap-params, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "tuple titles explained by the suptitle, numerals at the medians",
        answers={
            "figure": r"""
        fig_umap, axes = plt.subplots(1, 3, figsize=(13, 4.5), layout="constrained")
        for ax, (key, e) in zip(axes, umap_embeddings.items()):
            dots = ax.scatter(*e.T, c=y_mnist, s=4, **digit_colours)
            for d in range(10):
                ax.text(*np.median(e[y_mnist == d], axis=0), str(d), weight="bold")
            ax.set(title=str(key), xticks=[], yticks=[])
        fig_umap.suptitle("UMAP at (n_neighbors, min_dist)")
        fig_umap.colorbar(dots, ax=axes, orientation="horizontal", ticks=range(10), shrink=0.4)
    """
        },
        exhaustive=True,
    ),
    Trial(
        "pandas groups, min_dist first in LaTeX titles",
        answers={
            "figure": r"""
        import pandas as pd
        fig_umap, axes = plt.subplots(1, 3, figsize=(13, 4))
        for ax, ((k, d), e) in zip(axes, umap_embeddings.items()):
            for digit, part in pd.DataFrame(e, columns=["u1", "u2"]).groupby(y_mnist):
                part.plot.scatter("u1", "u2", ax=ax, s=4, color=f"C{digit}", label=str(digit))
            ax.set_title(rf"$d_{{\min}} = {d:.2f}$" + "\n" + f"{k} neighbours")
        axes[-1].legend(bbox_to_anchor=(1, 1), markerscale=3)
    """
        },
        exhaustive=True,
    ),
    Trial(
        "coloured by row number, round 2",
        answers={
            "figure": r"""
        fig_umap, axes = plt.subplots(1, 3, figsize=(13, 4))
        for ax, ((k, d), e) in zip(axes, umap_embeddings.items()):
            dots = ax.scatter(*e.T, c=range(len(y_mnist)), cmap="tab10", s=4)
            ax.set_title(f"n_neighbors={k}, min_dist={d}")
    """
        },
        loses=("figure",),
        hint="The points are not coloured by class",
        exhaustive=True,
    ),
    Trial(
        "effects unpacked from a dict, round 2",
        answers={
            "effects": r"""
        n_neighbors_effect, min_dist_effect = {"n_neighbors": "global", "min_dist": "looser"}.values()
    """
        },
        exhaustive=True,
    ),
]
