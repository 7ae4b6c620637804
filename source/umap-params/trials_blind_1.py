"""Model-written answers to umap-params, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "seaborn with digit names, settings over two lines",
        answers={
            "figure": r"""
        import seaborn as sns
        words = np.array("zero one two three four five six seven eight nine".split())
        fig_umap, axes = plt.subplots(1, 3, figsize=(14, 4.5))
        for ax, ((n, d), Z) in zip(axes, umap_embeddings.items()):
            sns.scatterplot(x=Z[:, 0], y=Z[:, 1], hue=words[y_mnist], hue_order=words, s=8, linewidth=0,
                            ax=ax, legend=ax is axes[-1])
            ax.set_title(f"minimum distance {d:.2f}\n{n} neighbours")
        sns.move_legend(axes[-1], "upper left", bbox_to_anchor=(1, 1))
        sns.despine(fig_umap)
    """
        },
        exhaustive=True,
    ),
    Trial(
        "LaTeX symbols, no axes, dedicated colour bar axes",
        answers={
            "figure": r"""
        fig_umap, axes = plt.subplots(1, 3, figsize=(13, 4))
        for ax, key in zip(axes, sorted(umap_embeddings, reverse=True)):
            ax.scatter(*umap_embeddings[key].T, c=plt.cm.tab10(y_mnist), s=3, rasterized=True)
            ax.set_title(r"$n_\mathrm{neighbors}=%d,\ d_{\min}=%g$" % key)
            ax.axis("off")
        scale = plt.cm.ScalarMappable(plt.Normalize(-0.5, 9.5), "tab10")
        fig_umap.colorbar(scale, cax=fig_umap.add_axes([0.92, 0.1, 0.01, 0.8]), ticks=range(10))
    """
        },
        exhaustive=True,
    ),
    Trial(
        "groupby per digit, with convex hulls",
        answers={
            "figure": """
        import pandas as pd
        from scipy.spatial import ConvexHull
        fig_umap, axes = plt.subplots(1, 3, figsize=(14, 4.5))
        for ax, (key, Z) in zip(axes, umap_embeddings.items()):
            for d, part in pd.DataFrame(Z, columns=["u1", "u2"]).groupby(y_mnist):
                part.plot(x="u1", y="u2", style=".", ms=3, color=f"C{d}", label=str(d), ax=ax, legend=False)
                ax.fill(*part.values[ConvexHull(part.values).vertices].T, color=f"C{d}", alpha=0.07)
            ax.set_title(f"(n_neighbors, min_dist) = {key}")
        axes[0].legend(ncols=2, fontsize=7)
    """
        },
        exhaustive=True,
    ),
    Trial(
        "pyplot state on a dark ground, with a grey halo layer",
        answers={
            "figure": """
        with plt.style.context("dark_background"):
            fig_umap, axes = plt.subplots(1, 3, figsize=(14, 4), sharex=True, sharey=True)
            for i, (n, d) in enumerate(umap_embeddings):
                plt.sca(axes[i])
                x, y = umap_embeddings[n, d].T
                plt.scatter(x, y, color="0.3", s=40)
                plt.scatter(x, y, c=y_mnist, cmap="Spectral", s=3)
                plt.title(f"{'ABC'[i]}) k={n} | min_dist={d}")
            plt.colorbar(ax=axes, boundaries=np.arange(11) - 0.5, ticks=range(10))
            plt.suptitle("UMAP of 1797 digits, seed 42")
    """
        },
        exhaustive=True,
    ),
    Trial(
        "example images pinned on the clusters",
        answers={
            "figure": """
        from matplotlib.offsetbox import AnnotationBbox, OffsetImage
        fig_umap, axes = plt.subplots(1, 3, figsize=(15, 5))
        for ax, ((n, d), Z) in zip(axes, umap_embeddings.items()):
            dots = ax.scatter(Z[:, 0], Z[:, 1], c=y_mnist, s=10, alpha=0.6, **digit_colours)
            for i in range(10):
                image = OffsetImage(X_mnist[i].reshape(8, 8), cmap="gray_r", zoom=1.5)
                ax.add_artist(AnnotationBbox(image, Z[i], xybox=(18, 18), boxcoords="offset points", pad=0))
            ax.set_title(f"n_neighbors = {n}", loc="left")
            ax.set_title(f"min_dist = {d}", loc="right")
        fig_umap.legend(*dots.legend_elements(), title="Digit", loc="center right")
    """
        },
        exhaustive=True,
    ),
    Trial(
        "coloured by row number",
        answers={
            "figure": """
        fig_umap, axes = plt.subplots(1, 3, figsize=(13, 4))
        for ax, ((n, d), Z) in zip(axes, umap_embeddings.items()):
            dots = ax.scatter(*Z.T, c=range(len(y_mnist)), cmap="tab10", s=5)
            ax.set_title(f"n_neighbors={n}, min_dist={d}")
        fig_umap.colorbar(dots, ax=axes, label="Digit")
    """
        },
        loses=("figure",),
        hint="The points are not coloured by class",
        exhaustive=True,
    ),
    Trial(
        "titles number the maps and give no settings",
        answers={
            "figure": """
        fig_umap, axes = plt.subplots(1, 3, figsize=(13, 4))
        for i, Z in enumerate(umap_embeddings.values()):
            for d in range(10):
                axes[i].plot(*Z[y_mnist == d].T, "o", ms=2, label=f"digit {d}")
            axes[i].set(title=f"UMAP setting {i + 1}", xlabel="UMAP 1", ylabel="UMAP 2")
        axes[2].legend(bbox_to_anchor=(1, 1))
    """
        },
        loses=("figure",),
        hint="A map is drawn under the title of another",
        exhaustive=True,
    ),
    Trial(
        "embedding_ attribute, test images placed in two batches",
        answers={
            "new-points": """
        mapper = umap.UMAP(n_neighbors=15, min_dist=0.1, random_state=2024).fit(X_train)
        X_train_umap = mapper.embedding_.astype(float)
        X_test_umap = np.vstack([mapper.transform(part) for part in np.array_split(X_test, 2)])
    """
        },
        exhaustive=True,
    ),
    Trial(
        "effects unpacked from a dict",
        answers={
            "effects": """
        seen = dict(n_neighbors="global", min_dist="looser")
        n_neighbors_effect, min_dist_effect = seen.values()
    """
        },
        exhaustive=True,
    ),
    Trial(
        "min_dist thought to pack tighter",
        answers={
            "effects": """
        n_neighbors_effect, min_dist_effect = "global", "tighter"
    """
        },
        loses=("effects",),
        hint="'tighter' does not describe what raising `min_dist` does",
        exhaustive=True,
    ),
]
