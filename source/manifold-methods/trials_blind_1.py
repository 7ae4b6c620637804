"""Model-written answers to manifold-methods, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "seaborn facets with free axes",
        answers={
            "figure": """
            import pandas as pd
            import seaborn as sns
            long = pd.concat([pd.DataFrame({"dim 1": Y[:, 0], "dim 2": Y[:, 1], "band": band, "method": key})
                              for key, Y in roll_maps.items()], ignore_index=True)
            fig_roll = sns.relplot(long, x="dim 1", y="dim 2", hue="band", col="method", col_wrap=2, s=12,
                                   palette="tab10", height=3,
                                   facet_kws={"sharex": False, "sharey": False}).figure
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "mosaic with the true sheet and spelled-out names",
        answers={
            "figure": """
            names = {"spectral": "Laplacian eigenmaps (spectral)", "ltsa": "Local tangent space alignment",
                     "lle": "Locally linear embedding", "isomap": "ISOMAP"}
            fig_roll, axes = plt.subplot_mosaic([["true", "true"], ["spectral", "ltsa"], ["lle", "isomap"]],
                                                figsize=(9, 8), layout="constrained")
            for key, Y in {"true": flat, **roll_maps}.items():
                dots = axes[key].scatter(*Y.T, c=band, s=6, cmap=plt.get_cmap("Spectral", 6),
                                         vmin=-0.5, vmax=5.5)
                axes[key].set_title(names.get(key, "The sheet itself"), loc="left")
                axes[key].set(xlabel="$y_1$", ylabel="$y_2$")
            fig_roll.colorbar(dots, ax=list(axes.values()), location="bottom", label="stripe", shrink=0.5)
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "titles in another order than the maps",
        answers={
            "figure": """
            fig_roll, axes = plt.subplots(2, 2, figsize=(8, 6), layout="constrained")
            for ax, key, title in zip(axes.flat, ["isomap", "lle", "ltsa", "spectral"],
                                      ["Spectral", "LTSA", "LLE", "Isomap"]):
                dots = ax.scatter(*roll_maps[key].T, c=band, s=6)
                ax.set(title=title, xlabel="Coordinate 1", ylabel="Coordinate 2")
            fig_roll.colorbar(dots, ax=axes, label="band")
        """,
        },
        loses=("figure",),
        hint="A map is drawn under the title of another",
        exhaustive=True,
    ),
    Trial(
        "Floyd-Warshall by hand",
        answers={
            "geodesic": """
            def geodesic_distances(X, n_neighbors):
                D = squareform(pdist(X))
                G = np.full(D.shape, np.inf)
                for i, row in enumerate(D):
                    near = np.argsort(row)[:n_neighbors + 1]
                    G[i, near] = G[near, i] = row[near]
                for k in range(len(G)):
                    G = np.minimum(G, G[:, [k]] + G[[k], :])
                return G
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "hops counted in place of lengths",
        answers={
            "geodesic": """
            def geodesic_distances(X, n_neighbors):
                return shortest_path(kneighbors_graph(X, n_neighbors), method="D", directed=False)
        """,
        },
        loses=("geodesic",),
        hint="It counts links in place of adding up their lengths",
        exhaustive=True,
    ),
    Trial(
        "geodesics read from Isomap",
        answers={
            "geodesic": """
            def geodesic_distances(X, n_neighbors):
                return Isomap(n_neighbors=n_neighbors, n_components=1).fit(X).dist_matrix_
        """,
        },
        exhaustive=True,
    ),
]
