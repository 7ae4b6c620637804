"""Model-written answers to manifold-methods, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "seaborn facets",
        answers={
            "figure": r"""
            import pandas as pd
            import seaborn as sns
            df = pd.concat([pd.DataFrame({"dim 1": Y[:, 0], "dim 2": Y[:, 1], "band": band, "method": key})
                            for key, Y in roll_maps.items()], ignore_index=True)
            g = sns.relplot(df, x="dim 1", y="dim 2", hue="band", col="method", col_wrap=2, height=2.5,
                            palette="tab10", facet_kws={"sharex": False, "sharey": False})
            fig_roll = g.figure
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "full names, shared labels and a flat colour bar",
        answers={
            "figure": r"""
            names = {"spectral": "Laplacian eigenmaps (spectral)", "ltsa": "Local tangent space alignment",
                     "lle": "Locally linear embedding", "isomap": "ISOMAP"}
            fig_roll, axes = plt.subplot_mosaic([["spectral", "ltsa"], ["lle", "isomap"]],
                    layout="constrained")
            for key, ax in axes.items():
                dots = ax.scatter(*roll_maps[key].T, c=band, s=5, cmap="turbo")
                ax.set_title(names[key], loc="left")
            fig_roll.supxlabel("Coordinate 1")
            fig_roll.supylabel("Coordinate 2")
            fig_roll.colorbar(dots, ax=list(axes.values()), orientation="horizontal", label="stripe")
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "every panel shows Isomap",
        answers={
            "figure": r"""
            fig_roll, axes = plt.subplots(1, 4, figsize=(12, 3))
            for ax, key in zip(axes, roll_maps):
                dots = ax.scatter(*roll_maps["isomap"].T, c=band, s=5)
                ax.set(title=key, xlabel="z1", ylabel="z2")
            axes[-1].legend(*dots.legend_elements(), title="band")
        """,
        },
        loses=("figure",),
        hint="No panel shows your LLE map",
        exhaustive=True,
    ),
    Trial(
        "links from argsort, Dijkstra",
        answers={
            "geodesic": r"""
            from scipy.sparse.csgraph import dijkstra
            def geodesic_distances(X, n_neighbors):
                D = squareform(pdist(X))
                G = np.zeros_like(D)
                for i, near in enumerate(np.argsort(D, axis=1)[:, 1:n_neighbors + 1]):
                    G[i, near] = G[near, i] = D[i, near]
                return dijkstra(G)
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "counts hops",
        answers={
            "geodesic": r"""
            def geodesic_distances(X, n_neighbors):
                return shortest_path(kneighbors_graph(X, n_neighbors), directed=False)
        """,
        },
        loses=("geodesic",),
        hint="It counts links in place of adding up their lengths",
        exhaustive=True,
    ),
]
