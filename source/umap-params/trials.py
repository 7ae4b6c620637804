"""Model-written answers. Those not marked exhaustive reuse the solution's fits, or need none."""

from autograder.trials import Trial

MAPS = "umap_embeddings = {setting: embed(*setting) for setting in settings}"
TRAIN, TEST = "reducer.fit_transform(X_train)", "reducer.transform(X_test)"
GENERATOR = "rng = np.random.default_rng(0)\n"


def each(expression):
    """Replaces each map by an expression in its settings, `n` and `d`."""
    return {MAPS: f"{GENERATOR}umap_embeddings = {{(n, d): {expression} for n, d in settings}}"}


def effects(n_neighbors, min_dist):
    return {"effects": f"n_neighbors_effect, min_dist_effect = {n_neighbors!r}, {min_dist!r}"}


RIGHT = [
    Trial("the solution"),
    Trial("choices in capitals", effects("Global", " LOOSER")),
    Trial(
        "numpy keys, backwards",
        edits={MAPS: "umap_embeddings = {tuple(np.float32(s)): embed(*s) for s in settings[::-1]}"},
    ),
    Trial("mirrored, with the columns exchanged", edits=each("-embed(n, d)[:, ::-1].astype(float)")),
    Trial("each map scaled to one size", edits=each("embed(n, d) / embed(n, d).std()")),
    Trial(
        "the training map by transform",
        edits={TRAIN: "reducer.fit(X_train).transform(X_train)"},
        exhaustive=True,
    ),
    Trial(
        "embedding_, and a list",
        edits={TRAIN: f"{TRAIN}\nX_train_umap = reducer.embedding_", TEST: f"{TEST}.tolist()"},
    ),
    Trial(
        "the chapter's plotting",
        {
            "figure": """
            fig_umap, axes = plt.subplots(1, 3, figsize=(15, 4))
            for ax, letter, key in zip(axes, "abc", umap_embeddings):
                X_umap = umap_embeddings[key]
                sc = ax.scatter(X_umap[:, 0], X_umap[:, 1], c=y_mnist, cmap='tab10', s=5, alpha=0.7)
                fig_umap.colorbar(sc, ax=ax, label='Digit')
                ax.set_title(f"({letter}) {key}")
            plt.tight_layout()
            plt.show()
            """
        },
    ),
    Trial(
        "pyplot, one call per digit",
        {
            "figure": """
            fig_umap = plt.figure()
            for place, ((n, d), points) in enumerate(umap_embeddings.items(), 1):
                plt.subplot(3, 1, place)
                for digit in range(10):
                    plt.scatter(*points[y_mnist == digit].T, s=2, label=digit)
                plt.xlabel(f"k={n}, d={d}")
            plt.legend()
            plt.close()
            """
        },
    ),
    Trial(
        "seaborn on data frames",
        {
            "figure": """
            import pandas as pd
            import seaborn as sns
            umap_embeddings = {s: pd.DataFrame(e, columns=["u", "v"]) for s, e in umap_embeddings.items()}
            fig_umap, axes = plt.subplots(1, 3)
            for ax, (setting, frame) in zip(axes, umap_embeddings.items()):
                sns.scatterplot(frame, x="u", y="v", hue=y_mnist, palette="tab10", legend=False, ax=ax)
                ax.set_title("%d neighbours, min_dist %.2f" % setting)
            """
        },
    ),
    Trial(
        "subfigures",
        {
            "figure": """
            fig_umap = plt.figure()
            for part, (setting, points) in zip(fig_umap.subfigures(1, 3), umap_embeddings.items()):
                part.subplots().scatter(*points.T, c=y_mnist, cmap="Spectral")
                part.suptitle(str(setting))
            """
        },
    ),
    Trial(
        "another seed",
        edits={
            "random_state=42).fit_t": "random_state=2027).fit_t",
            "0.1, random_state=42": "0.1, random_state=2027",
        },
        exhaustive=True,
    ),
    Trial(
        "unseeded",
        edits={", random_state=42).fit_t": ").fit_t", "0.1, random_state=42": "0.1"},
        exhaustive=True,
    ),
    Trial(
        "all the images placed on the training map, then split",
        {
            "new-points": """
            placed = umap.UMAP(random_state=3).fit(X_train).transform(X_mnist)
            X_train_umap, X_test_umap = train_test_split(placed, test_size=0.2, random_state=42)
            """
        },
        exhaustive=True,
    ),
    Trial(
        "a pipeline with PCA first",
        {
            "new-points": """
            from sklearn.decomposition import PCA
            from sklearn.pipeline import make_pipeline
            model = make_pipeline(PCA(30), umap.UMAP(random_state=1)).fit(X_train)
            X_train_umap, X_test_umap = model.transform(X_train), model.transform(X_test)
            """
        },
        exhaustive=True,
    ),
]

WRONG = [
    Trial(
        "guesses and copies",
        {"embeddings": "", "figure": "", "new-points": "X_train_umap = ..."},
        loses=("embeddings", "figure", "new-points"),
    ),
    Trial("noise", edits=each("rng.normal(size=(1797, 2))"), loses=("embeddings",), hint="than chance"),
    Trial(
        "zeros",
        {"new-points": "X_train_umap, X_test_umap = np.zeros((1437, 2)), np.full((360, 2), 1e99)"},
        each("np.zeros((1797, 2))"),
        loses=("embeddings", "new-points"),
        hint="than chance",
    ),
    Trial(
        "shuffled rows", edits=each("rng.permutation(embed(n, d))"), loses=("embeddings",), hint="shuffling"
    ),
    Trial(
        "PCA",
        edits=each("np.linalg.svd(X_mnist - X_mnist.mean(0), full_matrices=False)[0][:, :2] * n"),
        loses=("embeddings",),
        hint="the PCA map",
    ),
    Trial(
        "blobs made from the labels",
        edits=each("rng.normal(size=(10, 2))[y_mnist] * 20 + rng.normal(size=(1797, 2)) * d"),
        loses=("embeddings",),
        hint="placed at random",
    ),
    Trial(
        "a subsample",
        edits={MAPS: "y_mnist = y_mnist[::3]\numap_embeddings = {s: embed(*s)[::3] for s in settings}"},
        loses=("embeddings",),
        hint="not a subsample",
    ),
    Trial("defaults for every key", edits=each("embed(15, 0.1)"), loses=("embeddings",), hint="its defaults"),
    Trial(
        "one map, jittered to imitate the trend",
        edits=each("(m := embed(5, 0.01)) * n + rng.normal(size=m.shape) * m.std(axis=0) * n * d / 50"),
        loses=("embeddings",),
        hint="the same map",
    ),
    Trial(
        "swapped keys",
        edits={MAPS: "umap_embeddings = dict(zip(settings, [embed(*s) for s in settings[::-1]]))"},
        loses=("embeddings",),
        hint="one another's",
    ),
    Trial(
        "defaults under three seeds",
        edits=each("umap.UMAP(random_state=n).fit_transform(X_mnist)"),
        loses=("embeddings",),
        hint="same `n_neighbors`",
        exhaustive=True,
    ),
    Trial(
        "min_dist not passed on",
        edits=each("embed(n, 0.1)"),
        loses=("embeddings",),
        hint="`min_dist` does not follow",
        exhaustive=True,
    ),
    Trial(
        "labels passed to every fit",
        edits={
            "fit_transform(X_mnist)": "fit_transform(X_mnist, y_mnist)",
            TRAIN: "reducer.fit_transform(X_train, y_train)",
        },
        loses=("embeddings",),
        hint="labels went into the fit",
        exhaustive=True,
    ),
    Trial(
        "labels passed for the training map",
        edits={TRAIN: "reducer.fit_transform(X_train, y=y_train)"},
        loses=("new-points",),
        hint="labels went into the fit",
    ),
    Trial(
        "the test set fitted afresh",
        edits={TEST: "reducer.fit_transform(X_test)"},
        loses=("new-points",),
        hint="a map of their own",
    ),
    Trial(
        "the map of all the images, split",
        {
            "new-points": """
            whole = umap_embeddings[15, 0.1]
            X_train_umap, X_test_umap = train_test_split(whole, test_size=0.2, random_state=42)
            """
        },
        loses=("new-points",),
        hint="not new to it",
        exhaustive=True,
    ),
    Trial(
        "a new map of both parts together, split",
        {
            "new-points": """
            whole = umap.UMAP(random_state=7).fit_transform(np.vstack([X_train, X_test]))
            X_train_umap, X_test_umap = whole[:1437], whole[1437:]
            """
        },
        loses=("new-points",),
        hint="not new to it",
        exhaustive=True,
    ),
    Trial(
        "fitted to all the images with another seed, and both parts transformed",
        edits={TRAIN: "reducer.set_params(random_state=7).fit(X_mnist).transform(X_train)"},
        loses=("new-points",),
        hint="not new to it",
        exhaustive=True,
    ),
    Trial(
        "test images put at their digit's centre",
        edits={TEST: "np.array([np.median(X_train_umap[y_train == digit], axis=0) for digit in y_test])"},
        loses=("new-points",),
        hint="placed at random",
    ),
    Trial(
        "training and test maps exchanged",
        edits={TEST: f"{TEST}\nX_train_umap, X_test_umap = X_test_umap, X_train_umap"},
        loses=("new-points",),
        hint="should be 1437 x 2",
    ),
    Trial(
        "keyed by n_neighbors alone",
        edits={
            "{setting: embed(*setting) for setting in settings}": "{n: embed(n, d) for n, d in settings}",
            "umap_embeddings.items()": "zip(settings, umap_embeddings.values())",
        },
        loses=("embeddings", "figure"),
        hint="no entry for (5, 0.01)",
    ),
    Trial("effects exchanged", effects("looser", "global"), loses=("effects",), hint="decides the network"),
    Trial("effects backwards", effects("local", "tighter"), loses=("effects",), hint="what raising `n_n"),
    Trial("effects in prose", effects("more global", 0.5), loses=("effects",), hint="Use one of"),
    Trial(
        "coloured by position",
        edits={"*points.T, c=y_mnist": "*points.T, c=points[:, 0]"},
        loses=("figure",),
        hint="not coloured by class",
    ),
    Trial(
        "one panel", edits={"zip(axes, umap": "zip([axes[0]] * 3, umap"}, loses=("figure",), hint="1 of its 3"
    ),
]
TRIALS = RIGHT + WRONG
