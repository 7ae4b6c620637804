from autograder.trials import Trial

UMAP = "umap.UMAP(n_neighbors=15, min_dist=0.1, random_state=0).fit_transform(X_plant)"
SWEEP = "{pair: phate_map(*pair) for pair in [(5, 40), (5, 2), (60, 40)]}"

TRIALS = [
    Trial("the solution"),
    Trial(
        "loops and scikit-learn",
        answers={
            "operator": """
                from sklearn.metrics import pairwise_distances
                from sklearn.neighbors import NearestNeighbors
                from sklearn.preprocessing import normalize
                def diffusion_operator(data, k, alpha):
                    sigma = NearestNeighbors(n_neighbors=k).fit(data).kneighbors()[0][:, -1]
                    A = np.array([np.exp(-(d / s) ** alpha) for d, s in zip(pairwise_distances(data), sigma)])
                    return normalize(A + A.T, norm="l1")
            """,
            "potential": """
                def potential_distances(P, t):
                    spread = np.eye(len(P))
                    for _ in range(t):
                        spread = spread @ P
                    U = np.log(spread + 1e-7)
                    return [[np.linalg.norm(a - b) for b in U] for a in U]
            """,
        },
    ),
    Trial(
        "no seeds, and a legend for each leg",
        answers={
            "figure": """
                fig_paths, axes = plt.subplots(1, 5)
                for ax, (name, Y) in zip(axes, [("pca", X_pca), ("umap", X_umap), *phate_maps.items()]):
                    for k in range(4):
                        ax.plot(*Y[leg == k].T, "o", label=f"leg {k}")
                    ax.set_title(str(name))
                fig_paths.supxlabel("1"); fig_paths.supylabel("2"); ax.legend()
            """,
            "conclusion": 'most_mixed, most_torn, lower_decay = "pca", "Umap", "Raises it "',
        },
        edits={" random_state=seed,": "", "min_dist=0.1, random_state=0": "min_dist=0.1"},
        exhaustive=True,
    ),
    Trial(
        "the SMACOF solver",
        edits={"phate_map(*pair)": 'phate_map(*pair, mds_solver="smacof")'},
        exhaustive=True,
    ),
    Trial(
        "single precision, another seed, and PCA by SVD",
        edits={
            "phate_map(*pair)": "phate_map(*pair, seed=42).astype('float32')",
            "PCA(n_components=2).fit_transform(X_plant)": "-X_plant @ np.linalg.svd(X_plant)[2][:2].T",
            "[(5, 40), (5, 2), (60, 40)]": "[(60, 40.0), (5, 2.0), (5, 40.0)]",
        },
        exhaustive=True,
    ),
    Trial(
        "the student's own operator, then MDS",
        edits={
            "phate_map(*pair)": "smacof(potential_distances(diffusion_operator(X_plant, *pair), 60))[0]",
            "import umap": "import umap\nfrom sklearn.manifold import smacof",
        },
        exhaustive=True,
    ),
    Trial(
        "UMAP from a random start, and standardised",
        edits={
            UMAP: "(m := umap.UMAP(init='random', random_state=5).fit_transform(X_plant)) / m.std(axis=0)"
        },
        exhaustive=True,
    ),
    Trial(
        "itself as a neighbour",
        edits={"[:, [knn]]": "[:, [knn - 1]]"},
        loses=("operator",),
        hint="counts itself",
        exhaustive=True,
    ),
    Trial(
        "sums along the wrong axis",
        edits={"sum(axis=1, keepdims=True)": "sum(axis=1)"},
        loses=("operator",),
        hint="The columns sum to 1",
        exhaustive=True,
    ),
    Trial(
        "not symmetric",
        edits={"(affinity + affinity.T) / 2": "affinity"},
        loses=("operator",),
        hint="not made symmetric",
        exhaustive=True,
    ),
    Trial(
        "a power of each entry",
        edits={"np.linalg.matrix_power(P, t)": "P**t"},
        loses=("potential",),
        hint="raises each entry",
    ),
    Trial(
        "base ten", edits={"-np.log(": "-np.log10("}, loses=("potential",), hint="base 10", exhaustive=True
    ),
    Trial(
        "settings never passed on",
        edits={"knn=knn, decay=decay, t=t": "t=t"},
        loses=("sweep",),
        hint="another key's settings",
        exhaustive=True,
    ),
    Trial(
        "the chapter's automatic t",
        edits={"t=t,": 't="auto",'},
        loses=("sweep",),
        hint="another number of hops",
    ),
    Trial(
        "UMAP passed off as PHATE",
        edits={"phate_map(*pair)": UMAP},
        loses=("sweep",),
        hint="does not follow the potential distances",
        exhaustive=True,
    ),
    Trial(
        "PCA passed off as UMAP",
        edits={UMAP: "2 * X_pca"},
        loses=("rivals",),
        hint="This is the PCA map",
        exhaustive=True,
    ),
    Trial(
        "PHATE passed off as UMAP",
        edits={UMAP: "phate_maps[5, 2] * 100"},
        loses=("rivals",),
        hint="a PHATE map",
        exhaustive=True,
    ),
    Trial(
        "t-SNE passed off as UMAP",
        edits={
            UMAP: "TSNE(random_state=0).fit_transform(X_plant)",
            "import umap": "import umap\nfrom sklearn.manifold import TSNE",
        },
        loses=("rivals",),
        hint="as in a t-SNE map",
    ),
    Trial(
        "arms made from the labels, and two raw sensors",
        edits={
            UMAP: "np.c_[np.cos(leg * 1.57), np.sin(leg * 1.57)] * np.random.rand(400, 1)",
            "PCA(n_components=2).fit_transform(X_plant)": "X_plant[:, :2]",
        },
        loses=("rivals",),
        hint="are not neighbours in the embedding",
        exhaustive=True,
    ),
    Trial(
        "one map in every panel",
        edits={"points[:, 0], points[:, 1]": "X_pca[:, 0], X_pca[:, 1]"},
        loses=("figure",),
        hint="No panel shows your PHATE map",
        exhaustive=True,
    ),
    Trial(
        "conclusions the wrong way round",
        answers={"conclusion": 'most_mixed, most_torn, lower_decay = "UMAP", "PCA", "lowers it"'},
        loses=("conclusion",),
        hint="what a higher `decay` does",
        exhaustive=True,
    ),
    Trial(
        "slips of form",
        answers={
            "operator": "def diffusion_operator(X, knn, decay): print(X)",
            "potential": "potential_distances = lambda P, t: P[0]",
            "sweep": "phate_maps = {5: X_plant}",
            "rivals": "X_pca, X_umap = X_plant, umap.UMAP()",
            "figure": "fig_paths = plt.figure()",
            "conclusion": 'most_mixed, most_torn, lower_decay = "t-SNE", (5, 40), "up"',
        },
        loses=("operator", "potential", "sweep", "rivals", "figure", "conclusion"),
        hint="has no entry for (5, 40)",
    ),
    Trial(
        "guesses and copies",
        answers={
            "operator": "diffusion_operator = lambda X, knn, decay: np.eye(len(X))",
            "potential": "potential_distances = lambda P, t: cdist(P, P)",
            "sweep": "phate_maps = dict.fromkeys([(5, 40), (5, 2), (60, 40)], np.zeros((400, 2)))",
            "rivals": "X_pca = X_umap = np.ones((400, 2))",
        },
        loses=("operator", "potential", "sweep", "rivals"),
        hint="does not follow the potential distances",
    ),
]
