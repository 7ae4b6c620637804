"""Model-written answers to phate-trajectories, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "legend in the sixth panel, shared labels",
        answers={
            "figure": r"""
            panels = {"PCA, 2 components": X_pca, "UMAP (n_neighbors=15, min_dist=0.1)": X_umap}
            panels.update({rf"PHATE, $k={k}$, decay $\alpha={d}$": Y for (k, d), Y in phate_maps.items()})
            fig_paths, axes = plt.subplots(2, 3, figsize=(12, 7), layout="constrained")
            for ax, (title, Y) in zip(axes.flat, panels.items()):
                for i, name in enumerate(["start-up", "to grade A", "to grade B", "to grade C"]):
                    ax.plot(*Y[leg == i].T, ".", label=name)
                ax.set_title(title)
            axes[1, 2].axis("off")
            axes[1, 2].legend(*axes[0, 0].get_legend_handles_labels(), loc="center")
            fig_paths.supxlabel("First map coordinate")
            fig_paths.supylabel("Second map coordinate")
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "subfigures with a legend on the lower one",
        answers={
            "figure": """
            fig_paths = plt.figure(figsize=(12, 7), layout="constrained")
            top, bottom = fig_paths.subfigures(2, 1)
            for ax, ((k, d), Y) in zip(top.subplots(1, 3), phate_maps.items()):
                dots = ax.scatter(*Y.T, c=leg, cmap="Set1", vmax=8, s=8)
                ax.set(title=f"PHATE knn={k} decay={d} t=60", xlabel="PHATE1", ylabel="PHATE2")
            rivals = [("PCA", "PC", X_pca), ("UMAP, 15 neighbours, min_dist 0.1", "UMAP", X_umap)]
            for ax, (title, prefix, Y) in zip(bottom.subplots(1, 2), rivals):
                ax.scatter(*Y.T, c=leg, cmap="Set1", vmax=8, s=8)
                ax.set(title=title, xlabel=prefix + "1", ylabel=prefix + "2", xticks=[], yticks=[])
            bottom.legend(*dots.legend_elements(), title="leg", loc="outside right center")
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "only the three PHATE maps",
        answers={
            "figure": """
            import seaborn as sns
            fig_paths, axes = plt.subplots(1, 3, figsize=(12, 4), layout="tight")
            for ax, ((k, d), Y) in zip(axes, phate_maps.items()):
                sns.scatterplot(x=Y[:, 0], y=Y[:, 1], hue=leg, palette="deep", ax=ax)
                ax.set(title=f"PHATE, knn={k}, decay={d}", xlabel="PHATE 1", ylabel="PHATE 2")
        """,
        },
        loses=("figure",),
        hint="It has 3 of 5 panels",
        exhaustive=True,
    ),
    Trial(
        "neighbour search and repeated hops",
        answers={
            "operator": """
            from sklearn.neighbors import NearestNeighbors
            from sklearn.preprocessing import normalize
            def diffusion_operator(X, knn, decay):
                sigma = NearestNeighbors(n_neighbors=knn).fit(X).kneighbors()[0][:, -1]
                A = np.array([np.exp(-(row / s) ** decay) for row, s in zip(cdist(X, X), sigma)])
                return normalize(0.5 * (A + A.T), norm="l1")
        """,
            "potential": """
            from scipy.spatial.distance import pdist, squareform
            def potential_distances(P, t):
                spread = np.eye(len(P))
                for _ in range(t):
                    spread = spread @ P
                return squareform(pdist(np.log(spread + 1e-7)))
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "entrywise power of P",
        answers={
            "potential": """
            def potential_distances(P, t):
                U = -np.log(P ** t + 1e-7)
                return cdist(U, U)
        """,
        },
        loses=("potential",),
        hint="`P ** t` raises each entry to a power",
        exhaustive=True,
    ),
]
