"""Model-written answers to umap-params, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "seaborn panels with two-line titles",
        answers={
            "figure": r"""
        import seaborn as sns
        fig_umap, axes = plt.subplots(1, 3, figsize=(12, 4))
        for ax, ((n, d), E) in zip(axes, umap_embeddings.items()):
            sns.scatterplot(x=E[:, 0], y=E[:, 1], hue=y_mnist.astype(str), s=6, ax=ax, legend=n == 50)
            ax.set_title(f"minimum distance {d:.2f}\n{n} neighbours")
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "explicit colours, centroid stars and a shared bar",
        answers={
            "figure": r"""
        from matplotlib.cm import ScalarMappable
        fig_umap, axes = plt.subplots(1, 3, figsize=(12, 4), layout="constrained")
        for ax, (n, d) in zip(axes, sorted(umap_embeddings)):
            E = umap_embeddings[n, d]
            ax.scatter(*E.T, color=plt.cm.tab10(y_mnist), s=3)
            ax.scatter(*np.array([E[y_mnist == c].mean(0) for c in range(10)]).T, c="k", marker="*")
            ax.set_title(rf"$k={n},\ d_{{\min}}={d}$")
            ax.axis("off")
        bar = ScalarMappable(plt.Normalize(-0.5, 9.5), "tab10")
        fig_umap.colorbar(bar, ax=axes, location="bottom", shrink=0.4, ticks=range(10), label="Digit")
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "coloured by row number, round 3",
        answers={
            "figure": r"""
        fig_umap, axes = plt.subplots(1, 3, figsize=(12, 4))
        for ax, (key, E) in zip(axes, umap_embeddings.items()):
            ax.scatter(*E.T, c=np.arange(len(y_mnist)), cmap="tab10", s=4)
            ax.set_title("n_neighbors=%d, min_dist=%g" % key)
        """,
        },
        loses=("figure",),
        hint="The points are not coloured by class",
        exhaustive=True,
    ),
    Trial(
        "effects of the two settings exchanged",
        answers={
            "effects": r"""
        n_neighbors_effect, min_dist_effect = "looser", "global"
        """,
        },
        loses=("effects",),
        hint="That describes how a given network is laid out, but `n_neighbors` decides the",
        exhaustive=True,
    ),
]
