"""Model-written answers to umap-params, from the handout alone."""

from autograder.trials import Trial

CHAPTER = {
    "embeddings": """
        umap_embeddings = {}
        for n, d in [(5, 0.01), (15, 0.1), (50, 0.5)]:
            reducer = umap.UMAP(n_components=2, n_neighbors=n, min_dist=d, random_state=42)
            umap_embeddings[(n, d)] = reducer.fit_transform(X_mnist)
    """,
    "figure": """
        fig_umap, axes = plt.subplots(1, 3, figsize=(15, 4))
        for ax, key in zip(axes, umap_embeddings):
            X_plot = umap_embeddings[key]
            sc = ax.scatter(X_plot[:, 0], X_plot[:, 1], c=y_mnist, cmap='tab10', s=5, alpha=0.7)
            fig_umap.colorbar(sc, ax=ax, label='Digit')
            ax.set_title(str(key))
        plt.tight_layout()
    """,
    "effects": "n_neighbors_effect = 'global'\nmin_dist_effect = 'looser'",
    "new-points": """
        reducer_proj = umap.UMAP(n_components=2, n_neighbors=15, min_dist=0.1, random_state=42)
        X_train_umap = reducer_proj.fit_transform(X_train)
        X_test_umap = reducer_proj.transform(X_test)
    """,
}

PANDAS = CHAPTER | {
    "figure": """
        import pandas as pd
        fig_umap, axes = plt.subplots(3, 1, figsize=(5, 12))
        for ax, ((n, d), Z) in zip(axes, umap_embeddings.items()):
            frame = pd.DataFrame(Z, columns=['u1', 'u2']).assign(digit=pd.Categorical(y_mnist))
            frame.plot.scatter('u1', 'u2', c='digit', cmap='tab10', s=4, ax=ax,
                               title=f'min_dist={d:.2f},n_neighbors={n}')
    """,
    "effects": "n_neighbors_effect = 'Global'\nmin_dist_effect = 'Looser'",
    "new-points": """
        model = umap.UMAP(n_neighbors=15, min_dist=0.1, random_state=42).fit(X_train)
        X_train_umap = pd.DataFrame(model.transform(X_train), columns=['u1', 'u2'])
        X_test_umap = pd.DataFrame(model.transform(X_test), columns=['u1', 'u2'])
    """,
}

EXPERT = CHAPTER | {
    "embeddings": """
        from sklearn.base import clone
        base = umap.UMAP(random_state=42)
        umap_embeddings = {
            (n, d): clone(base).set_params(n_neighbors=n, min_dist=d).fit(np.float32(X_mnist)).embedding_
            for n, d in zip(np.array([50, 15, 5]), np.array([0.5, 0.1, 0.01]))
        }
    """,
    "figure": """
        fig_umap = plt.figure(figsize=(12, 4))
        for part, ((n, d), Z) in zip(fig_umap.subfigures(1, 3), umap_embeddings.items()):
            ax = part.subplots()
            ax.scatter(*Z.T, color=plt.cm.tab10(y_mnist), s=2, rasterized=True)
            ax.set_axis_off()
            part.suptitle(rf'$k={n}$, $d_{{min}}={d}$')
    """,
    "new-points": """
        from sklearn.pipeline import make_pipeline
        pipe = make_pipeline(umap.UMAP(random_state=2024))
        X_train_umap = pipe.fit_transform(X_train)
        X_test_umap = pipe.transform(X_test)
    """,
}

TRIALS = [
    Trial("blind: the chapter's code, with keys as titles", CHAPTER, exhaustive=True),
    Trial("blind: pandas scatter plots and frames", PANDAS, exhaustive=True),
    Trial("blind: clones, subfigures and another seed", EXPERT, exhaustive=True),
    Trial(
        "blind: min_dist left at its default in the loop",
        CHAPTER | {"embeddings": CHAPTER["embeddings"].replace("min_dist=d, ", "")},
        loses=("embeddings",),
        hint="does not follow the keys",
        exhaustive=True,
    ),
    Trial(
        "blind: one map of all images, split afterwards",
        CHAPTER
        | {
            "new-points": """
                X_train_umap, X_test_umap = train_test_split(
                    umap_embeddings[(15, 0.1)], test_size=0.2, random_state=42)
            """
        },
        loses=("new-points",),
        hint="fitted to all the images",
        exhaustive=True,
    ),
    Trial(
        "blind: uncoloured maps, and min_dist read backwards",
        CHAPTER
        | {
            "figure": CHAPTER["figure"].replace("c=y_mnist, cmap='tab10', ", ""),
            "effects": "n_neighbors_effect = 'global'\nmin_dist_effect = 'tighter'",
        },
        loses=("figure", "effects"),
        hint="not coloured by class",
        exhaustive=True,
    ),
]
