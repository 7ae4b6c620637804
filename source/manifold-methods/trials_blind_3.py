"""Model-written answers to manifold-methods, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "one call per band, full names, one legend",
        answers={
            "figure": r"""
        names = {"spectral": "Spectral embedding", "ltsa": "Local tangent space alignment",
                 "lle": "Locally linear embedding", "isomap": "ISOMAP"}
        fig_roll, axes = plt.subplots(2, 2, figsize=(8, 6))
        for ax, key in zip(axes.flat, names):
            for b in np.unique(band):
                ax.plot(*roll_maps[key][band == b].T, ".", label=f"stripe {b}")
            ax.set_title(names[key])
        fig_roll.supxlabel("Map coordinate 1")
        fig_roll.supylabel("Map coordinate 2")
        fig_roll.legend(*ax.get_legend_handles_labels(), loc="right")
    """
        },
        exhaustive=True,
    ),
    Trial(
        "coloured by width with a bar that says band",
        answers={
            "figure": r"""
        fig_roll, axes = plt.subplots(1, 4, figsize=(12, 3))
        for ax, (key, Y) in zip(axes, roll_maps.items()):
            dots = ax.scatter(*Y.T, c=flat[:, 1], s=5)
            ax.set(title=key, xlabel="dim 1", ylabel="dim 2")
        fig_roll.colorbar(dots, ax=axes, label="band")
    """
        },
        loses=("figure",),
        hint="The points are not coloured by class",
        exhaustive=True,
    ),
    Trial(
        "geodesics by a hand-made Floyd-Warshall",
        answers={
            "geodesic": r"""
        def geodesic_distances(X, n_neighbors):
            D = squareform(pdist(X))
            G = np.full(D.shape, np.inf)
            for i, row in enumerate(D):
                near = np.argsort(row)[:n_neighbors + 1]
                G[i, near] = G[near, i] = row[near]
            for k in range(len(G)):
                G = np.minimum(G, G[:, [k]] + G[[k]])
            return G
    """
        },
        exhaustive=True,
    ),
]
