"""Model-written answers to phate-trajectories, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "grid whose sixth cell holds the legend",
        answers={
            "figure": r"""
            panels = {"PCA (2 components)": X_pca, "UMAP (n_neighbors=15, min_dist=0.1)": X_umap}
            panels.update({rf"PHATE $k$={k}, $\alpha$={d}, $t$=60": Y for (k, d), Y in phate_maps.items()})
            fig_paths, axes = plt.subplots(2, 3, figsize=(12, 6), layout="constrained")
            for ax, (name, Y) in zip(axes.flat, panels.items()):
                for g in np.unique(leg):
                    ax.plot(*Y[leg == g].T, ".", label=f"leg {g}")
                ax.set(title=name, xlabel="map x", ylabel="map y")
            axes[1, 2].axis("off")
            axes[1, 2].legend(*axes[0, 0].get_legend_handles_labels(), loc="center")
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "subfigures for PHATE and its rivals",
        answers={
            "figure": r"""
            fig_paths = plt.figure(figsize=(11, 6), layout="constrained")
            top, bottom = fig_paths.subfigures(2, 1)
            rows = [(top, [(f"PHATE (knn, decay) = {key}", Y) for key, Y in phate_maps.items()]),
                    (bottom, [("UMAP, 15 neighbours, min_dist 0.1", X_umap), ("PCA, first two scores",
                    X_pca)])]
            for part, items in rows:
                for ax, (name, Y) in zip(part.subplots(1, len(items)), items):
                    dots = ax.scatter(Y[:, 0], Y[:, 1], c=leg, s=8)
                    ax.set(title=name, xlabel="Dim 1", ylabel="Dim 2")
                part.colorbar(dots, ax=ax, label="leg")
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "zip over four axes drops a map",
        answers={
            "figure": r"""
            panels = {"PCA": X_pca, "UMAP n_neighbors=15, min_dist=0.1": X_umap}
            panels.update({f"PHATE knn={k}, decay={d}": Y for (k, d), Y in phate_maps.items()})
            fig_paths, axes = plt.subplots(2, 2, layout="constrained")
            for ax, (name, Y) in zip(axes.flat, panels.items()):
                dots = ax.scatter(*Y.T, c=leg, s=8)
                ax.set(title=name, xlabel="Dim 1", ylabel="Dim 2")
            fig_paths.colorbar(dots, ax=axes, label="leg")
        """,
        },
        loses=("figure",),
        hint="It has 4 of 5 panels",
        exhaustive=True,
    ),
    Trial(
        "bandwidth by partition",
        answers={
            "operator": r"""
            def diffusion_operator(X, knn, decay):
                d = cdist(X, X)
                A = np.exp(-np.power(d / np.partition(d, knn, axis=1)[:, [knn]], decay))
                return np.diag(1 / (A + A.T).sum(1)) @ (A + A.T)
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "entrywise power",
        answers={
            "potential": r"""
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
