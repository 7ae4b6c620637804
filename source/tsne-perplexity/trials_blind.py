"""Model-written answers to tsne-perplexity, from the handout alone."""

from autograder.trials import Trial

BEGINNER = {
    "embeddings": """
        tsne_embeddings = {}
        for p in [5, 30, 100]:
            tsne = TSNE(n_components=2, perplexity=p, learning_rate=200.0, max_iter=1000,
                        init='random', random_state=42)
            tsne_embeddings[p] = tsne.fit_transform(X_pca_pre)
    """,
    "figure": """
        fig_perplexity = plt.figure(figsize=(15, 4))
        n = 1
        for p in tsne_embeddings:
            plt.subplot(1, 3, n)
            for digit in range(10):
                points = tsne_embeddings[p][y_mnist == digit]
                plt.plot(points[:, 0], points[:, 1], '.', label=str(digit))
            plt.title('Plot ' + str(n) + ': perp=' + str(p))
            n = n + 1
        plt.legend()
        plt.show()
    """,
    "clearest": """
        best = -1
        for p in tsne_embeddings:
            s = silhouette_score(tsne_embeddings[p], y_mnist)
            if s > best:
                best = s
                clearest_perplexity = p
    """,
}

SEABORN = BEGINNER | {
    "figure": """
        import pandas as pd
        import seaborn as sns
        long = pd.concat(
            pd.DataFrame(Z, columns=['t1', 't2']).assign(perplexity=p, digit=y_mnist.astype(str))
            for p, Z in tsne_embeddings.items()
        )
        grid = sns.relplot(long, x='t1', y='t2', hue='digit', col='perplexity', s=8)
        fig_perplexity = grid.figure
    """,
    "clearest": """
        scores = pd.Series({p: silhouette_score(Z, y_mnist) for p, Z in tsne_embeddings.items()})
        clearest_perplexity = scores.idxmax()
    """,
}

EXPERT = {
    "embeddings": """
        import pandas as pd
        tsne_embeddings = {
            p: pd.DataFrame(TSNE(perplexity=p, random_state=7).fit(X_pca_pre.astype('float32')).embedding_)
            for p in np.array([100.0, 30.0, 5.0])
        }
    """,
    "figure": """
        scores = {p: silhouette_score(Z, y_mnist) for p, Z in tsne_embeddings.items()}
        fig_perplexity, axes = plt.subplots(2, 2, layout='constrained')
        order = np.random.default_rng(0).permutation(len(y_mnist))
        for ax, (p, Z) in zip(axes.flat, tsne_embeddings.items()):
            dots = ax.scatter(*Z.values[order].T, c=y_mnist[order], s=3, **digit_colours)
            for digit, centre in Z.groupby(y_mnist).median().iterrows():
                ax.annotate(digit, centre)
                ax.scatter(*centre, marker='x', color='k')
            ax.set_title(f'30 PCs, perplexity {p:g} (silhouette {scores[p]:.2f})', loc='left')
        axes[1, 1].axis('off')
        fig_perplexity.colorbar(dots, ax=axes[1, 1])
    """,
    "clearest": "clearest_perplexity = max(scores, key=scores.get)",
}

TRIALS = [
    Trial("blind: pyplot, one line of dots per digit", BEGINNER, exhaustive=True),
    Trial("blind: seaborn facets of a long table", SEABORN, exhaustive=True),
    Trial("blind: default start, frames, shuffled dots and centres", EXPERT, exhaustive=True),
    Trial(
        "blind: the loop never passes its perplexity",
        BEGINNER | {"embeddings": BEGINNER["embeddings"].replace("perplexity=p", "perplexity=30.0")},
        loses=("embeddings",),
        hint="one and the same map",
        exhaustive=True,
    ),
    Trial(
        "blind: plots the last map three times, and takes the lowest score",
        SEABORN
        | {
            "figure": """
                import pandas as pd
                X_tsne = tsne.embedding_
                fig_perplexity, axes = plt.subplots(1, 3)
                for ax, p in zip(axes, tsne_embeddings):
                    ax.scatter(X_tsne[:, 0], X_tsne[:, 1], c=y_mnist, cmap='tab10', s=5)
                    ax.set_title(f'perplexity = {p}')
            """,
            "clearest": SEABORN["clearest"].replace("idxmax", "idxmin"),
        },
        loses=("figure", "clearest"),
        hint="another map scores clearly higher",
        exhaustive=True,
    ),
    Trial(
        "blind: cut to 300 iterations to save time",
        BEGINNER | {"embeddings": BEGINNER["embeddings"].replace("max_iter=1000", "max_iter=300")},
        loses=("embeddings",),
        hint="stopped early",
        exhaustive=True,
    ),
]
