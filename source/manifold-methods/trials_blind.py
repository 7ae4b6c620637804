"""Model-written from the handout alone."""

from autograder.trials import Trial

BEGINNER = {
    "metric": """
        X_mds = MDS(n_components=2, n_init=1, max_iter=100, random_state=0).fit_transform(X_mnist)
        stress_mds = round(stress(X_mds, X_mnist), 4)
    """,
    "non-metric": """
        def map_from_ranks(D):
            start, _ = smacof(D, metric=True, n_init=4, eps=1e-6)
            result, _ = smacof(D, metric=False, init=start, n_init=1, eps=1e-6)
            return result
    """,
    "geodesic": """
        def geodesic_distances(X, n_neighbors):
            D = squareform(pdist(X))
            G = np.full(D.shape, np.inf)
            for i in range(len(X)):
                for j in np.argsort(D[i])[: n_neighbors + 1]:
                    G[i, j] = G[j, i] = D[i, j]
            for k in range(len(X)):
                G = np.minimum(G, G[:, [k]] + G[[k], :])
            return G
    """,
    "unroll": """
        roll_maps = {}
        roll_maps["isomap"] = Isomap(n_neighbors=12).fit_transform(X_roll)
        roll_maps["lle"] = LocallyLinearEmbedding(n_neighbors=12, eigen_solver="dense").fit_transform(X_roll)
        ltsa = LocallyLinearEmbedding(n_neighbors=12, eigen_solver="dense", method="ltsa")
        roll_maps["ltsa"] = ltsa.fit_transform(X_roll)
        roll_maps["spectral"] = SpectralEmbedding(n_neighbors=12).fit_transform(X_roll)
    """,
    "figure": """
        fig_roll = plt.figure()
        for i, key in enumerate(roll_maps):
            plt.subplot(2, 2, i + 1)
            plt.scatter(roll_maps[key][:, 0], roll_maps[key][:, 1], c=band)
            plt.title(key)
            plt.xlabel("1")
            plt.ylabel("2")
        plt.colorbar()
    """,
    "conclusion": """
        true_to_scale = "Isomap"
        loses_width = "spectral"
    """,
}

EXPERT = {
    "metric": """
        import pandas as pd
        import seaborn as sns
        mds = MDS(dissimilarity="precomputed", n_init=1, max_iter=100, random_state=0)
        X_mds = pd.DataFrame(mds.fit_transform(squareform(pdist(X_mnist))))
        stress_mds = stress(X_mds, X_mnist)
    """,
    "non-metric": """
        def map_from_ranks(D):
            from scipy.stats import rankdata
            R = squareform(rankdata(squareform(D, checks=False)))
            start = smacof(R, n_init=4, eps=1e-6, random_state=42)[0]
            return smacof(R, metric=False, init=start, n_init=1, eps=1e-6)[0]
    """,
    "geodesic": """
        def geodesic_distances(X, n_neighbors):
            return Isomap(n_neighbors=n_neighbors).fit(X).dist_matrix_
    """,
    "unroll": """
        from functools import partial
        lle = partial(LocallyLinearEmbedding, eigen_solver="dense")
        methods = dict(spectral=SpectralEmbedding, ltsa=partial(lle, method="ltsa"), lle=lle, isomap=Isomap)
        roll_maps = {
            k: pd.DataFrame(m(n_neighbors=12).fit_transform(X_roll), columns=["u", "v"])
            for k, m in methods.items()
        }
    """,
    "figure": """
        long = pd.concat([Y.assign(method=k, band=band) for k, Y in roll_maps.items()], ignore_index=True)
        free = dict(sharex=False, sharey=False)
        fig_roll = sns.relplot(
            long, x="u", y="v", hue="band", col="method", col_wrap=2, facet_kws=free
        ).figure
    """,
    "conclusion": """
        true_to_scale, loses_width = "isomap", "spectral"
    """,
}

TRIALS = [
    Trial(name="blind: beginner", answers=BEGINNER, exhaustive=True),
    Trial(name="blind: expert", answers=EXPERT, exhaustive=True),
    Trial(
        name="blind: links in one direction only",
        answers=BEGINNER | {"geodesic": BEGINNER["geodesic"].replace("G[i, j] = G[j, i] = ", "G[i, j] = ")},
        loses=("geodesic",),
        hint="only from the end that chose",
        exhaustive=True,
    ),
]
