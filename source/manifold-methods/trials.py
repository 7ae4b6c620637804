from autograder.trials import Trial

FIT = "MDS(n_components=2, n_init=1, max_iter=100, random_state=0).fit_transform(X_mnist)"
SMACOF = "smacof(D, metric=False, init=start, n_init=1, eps=1e-6)"
LINKS = 'kneighbors_graph(X, n_neighbors, mode="distance")'
MAPS = "{name: model.fit_transform(X_roll) for name, model in unrollers.items()}"

TRIALS = [
    Trial("the solution"),
    Trial(
        "numpy by hand",
        answers={
            "non-metric": """
                from sklearn.isotonic import IsotonicRegression
                def map_from_ranks(table):
                    n, scores = len(table), squareform(table, checks=False)
                    centring = np.eye(n) - 1 / n
                    Y = np.linalg.eigh(-centring @ table**2 @ centring)[1][:, -2:]
                    for _ in range(150):
                        d = pdist(Y)
                        target = IsotonicRegression().fit_transform(scores, d)
                        pull = squareform(target / np.linalg.norm(target) / d)
                        Y = (np.diag(pull.sum(1)) - pull) @ Y / n
                    return Y.tolist()
            """,
            "geodesic": """
                def geodesic_distances(points, k):
                    d = squareform(pdist(points))
                    G = np.full(d.shape, np.inf)
                    for i, row in enumerate(d):
                        for j in np.argsort(row)[: k + 1]:
                            G[i, j] = G[j, i] = row[j]
                    for m in range(len(G)):
                        G = np.minimum(G, G[:, m, None] + G[m])
                    return G.astype(np.float32)
            """,
        },
    ),
    Trial(
        "the MDS and Isomap classes, and a rounded stress",
        answers={
            "non-metric": """
                def map_from_ranks(D):
                    start = MDS(dissimilarity="precomputed", n_init=4).fit_transform(D)
                    model = MDS(metric=False, dissimilarity="precomputed", n_init=1, eps=1e-6)
                    return model.fit_transform(D, init=start)
            """,
            "geodesic": "geodesic_distances = lambda X, k: Isomap(n_neighbors=k).fit(X).dist_matrix_",
        },
        edits={"stress(X_mds, X_mnist)": "round(stress(X_mds, X_mnist), 3)"},
        exhaustive=True,
    ),
    Trial(
        "one start from the metric map, other solvers, and pandas",
        edits={
            "smacof(D, n_init=4, random_state=0)": "smacof(D, n_init=1)",
            "n_neighbors=12, random_state=0)": "n_neighbors=12, random_state=5)",
            'eigen_solver="dense")': "random_state=1)",
            MAPS: "{k.upper(): pd.DataFrame(m.fit_transform(X_roll)) for k, m in unrollers.items()}",
            "import numpy as np": "import numpy as np, pandas as pd",
            "points[:, 0], points[:, 1]": "points[0], points[1]",
            '"isomap"  #': '" Isomap"  #',
        },
        exhaustive=True,
    ),
    Trial(
        "single precision, and one call for each band",
        answers={
            "figure": """
                fig_roll = plt.figure()
                for place, key in enumerate(roll_maps, 1):
                    plt.subplot(1, 4, place)
                    for b in range(6):
                        plt.plot(*roll_maps[key][band == b].T, ".", label=f"band {b}")
                    plt.title(key); plt.xlabel("first"); plt.ylabel("second")
                plt.legend()
                plt.close()
            """
        },
        edits={"model.fit_transform(X_roll)": "-model.fit_transform(X_roll).astype('float32')"},
        exhaustive=True,
    ),
    Trial(
        "the chapter's unseeded MDS",
        edits={", max_iter=100, random_state=0": ", max_iter=100"},
        exhaustive=True,
    ),
    Trial(
        "MDS through smacof, started from PCA",
        edits={
            FIT: "smacof(squareform(pdist(X_mnist)), init=PCA(2).fit_transform(X_mnist), max_iter=100)[0]",
            "import numpy as np": "import numpy as np\nfrom sklearn.decomposition import PCA",
        },
        exhaustive=True,
    ),
    Trial(
        "PCA enlarged to pass for MDS",
        edits={
            FIT: "1.7 * PCA(2).fit_transform(X_mnist)",
            "import numpy as np": "import numpy as np\nfrom sklearn.decomposition import PCA",
        },
        loses=("metric",),
        hint="This is the PCA map",
    ),
    Trial(
        "pixels divided by 16",
        edits={FIT: f"{FIT} / 16"},
        loses=("metric",),
        hint="not in the units",
        exhaustive=True,
    ),
    Trial(
        "five steps of MDS",
        edits={"max_iter=100, r": "max_iter=5, r"},
        loses=("metric",),
        hint="could still fall",
        exhaustive=True,
    ),
    Trial(
        "the chapter's swapped arguments",
        edits={"stress(X_mds, X_mnist)": "stress(X_mnist, X_mds)"},
        loses=("metric",),
        hint="are swapped",
        exhaustive=True,
    ),
    Trial(
        "the raw stress",
        edits={"stress(X_mds, X_mnist)": "np.sum((pdist(X_mds) - pdist(X_mnist)) ** 2)"},
        loses=("metric",),
        hint="has not been normalised",
        exhaustive=True,
    ),
    Trial(
        "metric scaling of scores",
        edits={"metric=False, ": ""},
        loses=("non-metric",),
        hint="not their order",
    ),
    Trial(
        "the table taken as features",
        edits={SMACOF: "smacof(squareform(pdist(D)), metric=False, init=start, n_init=1)"},
        loses=("non-metric",),
        hint="not as rows of features",
        exhaustive=True,
    ),
    Trial(
        "links of length one",
        edits={', mode="distance"': ""},
        loses=("geodesic",),
        hint="counts links",
        exhaustive=True,
    ),
    Trial(
        "one-way links",
        edits={", directed=False": ""},
        loses=("geodesic",),
        hint="only from the end",
        exhaustive=True,
    ),
    Trial(
        "itself as a neighbour",
        edits={'mode="distance"': 'mode="distance", include_self=True'},
        loses=("geodesic",),
        hint="counts itself",
        exhaustive=True,
    ),
    Trial(
        "straight lines",
        edits={LINKS: "squareform(pdist(X))"},
        loses=("geodesic",),
        hint="straight-line",
        exhaustive=True,
    ),
    Trial(
        "LTSA never asked for", edits={' method="ltsa", e': " e"}, loses=("unroll",), hint="another method's"
    ),
    Trial(
        "default neighbours",
        edits={"(n_neighbors=12, ": "(", "(n_neighbors=12)": "()"},
        loses=("unroll",),
        hint="left at its default",
        exhaustive=True,
    ),
    Trial(
        "the flat sheet passed off",
        edits={MAPS: MAPS + ' | {"isomap": flat, "ltsa": flat / flat.std(0)}'},
        loses=("unroll",),
        hint="`flat` itself",
        exhaustive=True,
    ),
    Trial(
        "coloured by height",
        edits={"points[:, 1], c=band": "points[:, 1], c=flat[:, 1]"},
        loses=("figure",),
        hint="not coloured by class",
        exhaustive=True,
    ),
    Trial(
        "flat taken for true to scale",
        answers={"conclusion": 'true_to_scale, loses_width = "ltsa", "lle"'},
        loses=("conclusion",),
        hint="stretched by different amounts",
        exhaustive=True,
    ),
    Trial(
        "slips of form",
        answers={
            "metric": "X_mds, stress_mds = X_mnist[:500, :2], [0.3, 0.5]",
            "non-metric": "map_from_ranks = lambda D: smacof(D, metric=False, n_init=1)",
            "geodesic": "geodesic_distances = lambda X, k: pdist(X)",
            "unroll": 'roll_maps = {"isomap": flat}',
            "figure": "fig_roll = plt.figure()",
            "conclusion": 'true_to_scale, loses_width = "mds", 3',
        },
        loses=("metric", "non-metric", "geodesic", "unroll", "figure", "conclusion"),
        hint="has no entry for 'lle'",
    ),
    Trial(
        "guesses and copies",
        answers={
            "metric": "stress_mds = 0.3477",
            "non-metric": "map_from_ranks = lambda D: D[:, :2]",
            "geodesic": "geodesic_distances = lambda X, k: squareform(pdist(X))",
            "unroll": 'roll_maps = dict.fromkeys(["isomap", "lle", "ltsa", "spectral"], flat)',
        },
        loses=("metric", "non-metric", "geodesic", "unroll"),
        hint="`flat` itself",
    ),
]
