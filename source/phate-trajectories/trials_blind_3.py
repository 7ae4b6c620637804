"""Model-written answers to phate-trajectories, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "five maps with the legend in the sixth cell",
        answers={
            "figure": r"""
        views = {f"PHATE ($k$={k}, decay={d}, t=60)": Y for (k, d), Y in phate_maps.items()}
        views["UMAP (15 neighbours, min_dist 0.1)"] = X_umap
        views["PCA (2 components)"] = X_pca
        fig_paths, axes = plt.subplots(2, 3, figsize=(11, 6))
        for ax, (name, Y) in zip(axes.flat, views.items()):
            dots = ax.scatter(*Y.T, c=leg, cmap="Dark2", s=8)
            ax.set(title=name, xlabel="Axis 1", ylabel="Axis 2")
        axes[1, 2].axis("off")
        axes[1, 2].legend(*dots.legend_elements(), title="Leg", loc="center")
    """
        },
        exhaustive=True,
    ),
    Trial(
        "seaborn panels whose PHATE titles give no settings",
        answers={
            "figure": r"""
        import seaborn as sns
        views = [("PCA", X_pca), ("UMAP", X_umap)] + [("PHATE", Y) for Y in phate_maps.values()]
        fig_paths, axes = plt.subplots(1, 5, figsize=(15, 3))
        for ax, (name, Y) in zip(axes, views):
            sns.scatterplot(x=Y[:, 0], y=Y[:, 1], hue=leg, palette="tab10", ax=ax)
            ax.set(title=name, xlabel="dim 1", ylabel="dim 2")
    """
        },
        loses=("figure",),
        hint="No title says which panel shows your PHATE map for (5, 40). Name it in that",
        exhaustive=True,
    ),
    Trial(
        "bandwidth by partition, distances by pdist",
        answers={
            "operator": r"""
        def diffusion_operator(X, knn, decay):
            d = cdist(X, X)
            A = np.exp(-np.power(d / np.partition(d, knn, axis=1)[:, [knn]], decay))
            return np.diag(1 / (A + A.T).sum(1)) @ (A + A.T)
    """,
            "potential": r"""
        from scipy.spatial.distance import pdist, squareform

        def potential_distances(P, t):
            return squareform(pdist(np.log(np.linalg.matrix_power(P, t) + 1e-7)))
    """,
        },
        exhaustive=True,
    ),
]
