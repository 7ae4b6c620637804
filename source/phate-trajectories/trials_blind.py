"""Model-written from the handout alone."""

from autograder.trials import Trial

BEGINNER = {
    "operator": """
        def diffusion_operator(X, knn, decay):
            d = cdist(X, X)
            A = np.zeros(d.shape)
            for i in range(len(X)):
                A[i] = np.exp(-((d[i] / sorted(d[i])[knn]) ** decay))
            K = (A + A.T) / 2
            for i in range(len(X)):
                K[i] = K[i] / sum(K[i])
            return K
    """,
    "potential": """
        def potential_distances(P, t):
            Q = np.eye(len(P))
            for _ in range(t):
                Q = Q @ P
            U = -np.log(Q + 1e-7)
            return cdist(U, U)
    """,
    "sweep": """
        phate_maps = {}
        for knn, decay in [(5, 40), (5, 2), (60, 40)]:
            phate_maps[knn, decay] = phate.PHATE(
                knn=knn, decay=decay, t=60, random_state=0, verbose=0
            ).fit_transform(X_plant)
    """,
    "rivals": """
        X_pca = PCA(2).fit_transform(X_plant)
        X_umap = umap.UMAP(n_neighbors=15, min_dist=0.1, random_state=0).fit_transform(X_plant)
    """,
    "figure": """
        fig_paths = plt.figure()
        for i, (name, Y) in enumerate([("PCA", X_pca), ("UMAP", X_umap)] + list(phate_maps.items())):
            plt.subplot(2, 3, i + 1)
            for n in range(4):
                plt.scatter(Y[leg == n, 0], Y[leg == n, 1], label=n)
            plt.title(name if i < 2 else "PHATE " + str(name))
            plt.xlabel("x")
            plt.ylabel("y")
        plt.legend()
    """,
    "conclusion": """
        most_mixed = "PCA"
        most_torn = "UMAP"
        lower_decay = "raises it"
    """,
}

EXPERT = {
    "operator": """
        from sklearn.metrics import pairwise_distances
        from sklearn.preprocessing import normalize
        def diffusion_operator(X, knn, decay):
            d = pairwise_distances(X)
            A = np.exp(-np.power(d / np.partition(d, knn)[:, [knn]], decay))
            return normalize(A + A.T, "l1")
    """,
    "potential": """
        def potential_distances(P, t):
            return pairwise_distances(np.log(np.linalg.matrix_power(P, t) + 1e-7))
    """,
    "sweep": """
        model = phate.PHATE(t=60, random_state=0, verbose=0)
        settings = [(60, 40), (5, 2), (5, 40)]
        phate_maps = {(k, d): model.set_params(knn=k, decay=d).fit_transform(X_plant) for k, d in settings}
    """,
    "rivals": """
        U, s, _ = np.linalg.svd(X_plant - X_plant.mean(0), full_matrices=False)
        X_pca = (U * s)[:, :2]
        X_umap = umap.UMAP(random_state=0).fit(X_plant).embedding_
    """,
    "figure": """
        panels = {"PCA": X_pca, "UMAP": X_umap} | {
            f"PHATE knn={k}, decay={d}": Y for (k, d), Y in phate_maps.items()
        }
        fig_paths, axs = plt.subplots(2, 3, layout="constrained")
        for ax, (name, Y) in zip(axs.flat, panels.items()):
            dots = ax.scatter(*Y.T, c=leg, cmap="Set1")
            ax.set(title=name, xlabel="Map 1", ylabel="Map 2", xticks=[], yticks=[])
        axs[1, 2].axis("off")
        axs[1, 2].legend(*dots.legend_elements(), title="Leg")
    """,
    "conclusion": """
        three = {"PCA": X_pca, "UMAP": X_umap, "PHATE": phate_maps[5, 40]}
        most_mixed = max(three, key=lambda k: mixing(three[k]))
        most_torn = max(three, key=lambda k: widest_gap(three[k]))
        lower_decay = "Raises it"
    """,
}

TRIALS = [
    Trial(name="blind: beginner", answers=BEGINNER, exhaustive=True),
    Trial(name="blind: expert", answers=EXPERT, exhaustive=True),
    Trial(
        name="blind: counts a row as its own neighbour",
        answers=BEGINNER | {"operator": BEGINNER["operator"].replace("[knn])", "[knn - 1])")},
        loses=("operator",),
        hint="counts itself",
        exhaustive=True,
    ),
]
