"""Model-written answers. Those not marked exhaustive reuse the solution's fits, or need none."""

from autograder.trials import Trial

MAPS = "tsne_embeddings = {perplexity: embed(perplexity) for perplexity in (5, 30, 100)}"
SETTINGS = 'init="random", learning_rate=200.0, random_state=42'
GENERATOR = "rng = np.random.default_rng(0)\n"


def each(expression):
    """Replaces each map by an expression in its perplexity, `p`."""
    return {MAPS: f"{GENERATOR}tsne_embeddings = {{p: {expression} for p in (5, 30, 100)}}"}


RIGHT = [
    Trial(
        "the older edition's n_iter",
        {"clearest": "clearest_perplexity = 30"},
        {"random_state=42)": "random_state=42, n_iter=1000)"},
        exhaustive=True,
    ),
    Trial("the solution"),
    Trial("100 is clearest", {"clearest": "clearest_perplexity = np.float64(100)"}),
    Trial(
        "float keys, backwards, and one more",
        edits={MAPS: "tsne_embeddings = {float(p): embed(p) for p in (100, 30, 5)} | {50: embed(30)}"},
    ),
    Trial(
        "text keys and lists",
        {
            "figure": """
            fig_perplexity, axes = plt.subplots(3, 1)
            for ax, key in zip(axes, tsne_embeddings):
                ax.scatter(*zip(*tsne_embeddings[key]), c=y_mnist)
                ax.set_ylabel("perp=" + key)
            """
        },
        {MAPS: "tsne_embeddings = {str(p): embed(p).tolist() for p in (5, 30, 100)}"},
    ),
    Trial("mirrored, with the columns exchanged", edits=each("-embed(p)[:, ::-1].astype(float)")),
    Trial("each map scaled to one size", edits=each("embed(p) / embed(p).std()")),
    Trial(
        "the chapter's plotting, with pyplot",
        {
            "figure": """
            plt.figure(figsize=(15, 4))
            for i, p in enumerate([5, 30, 100]):
                plt.subplot(1, 3, i + 1)
                X_tsne = tsne_embeddings[p]
                plt.scatter(X_tsne[:, 0], X_tsne[:, 1], c=y_mnist, cmap='tab10', s=5, alpha=0.7)
                plt.colorbar(label='Digit')
                plt.title(f't-SNE on 30 components, perplexity = {p:.1f}')
            fig_perplexity = plt.gcf()
            plt.show()
            """
        },
    ),
    Trial(
        "one call per digit, with a legend",
        {
            "figure": """
            fig_perplexity, axes = plt.subplots(2, 2)
            for ax, (p, points) in zip(axes.flat, tsne_embeddings.items()):
                for digit in range(10):
                    ax.plot(*points[y_mnist == digit].T, ".", label=digit)
                ax.text(0, 1, f"$p={p}$", transform=ax.transAxes)
                ax.axis("off")
            axes[0, 0].legend()
            plt.close(fig_perplexity)
            """
        },
    ),
    Trial(
        "a seaborn grid",
        {
            "figure": """
            import pandas as pd
            import seaborn as sns
            table = pd.concat(
                pd.DataFrame(points, columns=["a", "b"]).assign(perplexity=p, digit=y_mnist.astype(str))
                for p, points in tsne_embeddings.items()
            )
            fig_perplexity = sns.relplot(table, x="a", y="b", hue="digit", col="perplexity", height=3)
            """
        },
    ),
    Trial(
        "data frames, drawn by pandas",
        {
            "figure": """
            import pandas as pd
            tsne_embeddings = {p: pd.DataFrame(e, columns=["u", "v"]) for p, e in tsne_embeddings.items()}
            fig_perplexity, axes = plt.subplots(1, 3)
            for ax, (p, frame) in zip(axes, tsne_embeddings.items()):
                frame.plot.scatter("u", "v", c=y_mnist, colormap="viridis", title=str(p), ax=ax)
            """
        },
    ),
    Trial(
        "PCA in a fourth panel",
        edits={
            "plt.subplots(1, 3,": "plt.subplots(1, 4,",
            "axes[0].set_ylabel": "axes[3].scatter(*X_pca_pre.T[:2], c=y_mnist)\naxes[0].set_ylabel",
        },
    ),
    Trial("scikit-learn's defaults, unseeded", edits={f", {SETTINGS}": ""}, exhaustive=True),
    Trial("500 iterations", edits={"random_state=42)": "random_state=42, max_iter=500)"}, exhaustive=True),
    Trial(
        "the pixels, and another seed",
        edits={"random_state=42)": "random_state=2027)", "transform(X_pca_pre)": "transform(X_mnist)"},
        exhaustive=True,
    ),
]

WRONG = [
    Trial(
        "guesses and copies",
        {"embeddings": "", "figure": "", "clearest": "clearest_perplexity = 30"},
        loses=("embeddings", "figure"),
    ),
    Trial("noise", edits=each("rng.normal(size=(1797, 2))"), loses=("embeddings",), hint="than chance"),
    Trial("zeros", edits=each("np.zeros((1797, 2))"), loses=("embeddings",), hint="than chance"),
    Trial("shuffled rows", edits=each("rng.permutation(embed(p))"), loses=("embeddings",), hint="shuffling"),
    Trial("PCA", edits=each("X_pca_pre[:, :2] * p"), loses=("embeddings",), hint="the PCA map"),
    Trial(
        "blobs made from the labels",
        edits=each("rng.normal(size=(10, 2))[y_mnist] * 40 + rng.normal(size=(1797, 2))"),
        loses=("embeddings",),
        hint="placed at random",
    ),
    Trial("perplexity never passed on", edits=each("embed(30)"), loses=("embeddings",), hint="the same map"),
    Trial(
        "one map, turned and rescaled",
        edits=each("embed(30) @ np.array([[np.cos(p), np.sin(p)], [-np.sin(p), np.cos(p)]]) / p"),
        loses=("embeddings",),
        hint="the same map",
    ),
    Trial(
        "one map, jittered to imitate the trend",
        edits=each("embed(5) + rng.normal(size=(1797, 2)) * {5: 0, 30: 0.3, 100: 0.6}[p]"),
        loses=("embeddings",),
        hint="the same map",
    ),
    Trial(
        "5 and 100 swapped",
        edits=each("embed({5: 100, 30: 30, 100: 5}[p])"),
        loses=("embeddings",),
        hint="one another's",
    ),
    Trial(
        "5 and 30 swapped, and the choice follows",
        edits=each("embed({5: 30, 30: 5, 100: 100}[p])"),
        loses=("embeddings",),
        hint="one another's",
    ),
    Trial(
        "one perplexity, three seeds",
        edits={"perplexity=perplexity,": "perplexity=30,", "random_state=42)": "random_state=perplexity)"},
        loses=("embeddings",),
        hint="same perplexity",
        exhaustive=True,
    ),
    Trial(
        "250 iterations",
        edits={"random_state=42)": "random_state=42, max_iter=250)"},
        loses=("embeddings",),
        hint="stopped early",
        exhaustive=True,
    ),
    Trial(
        "300 iterations",
        edits={"random_state=42)": "random_state=42, max_iter=300)"},
        loses=("embeddings",),
        hint="stopped early",
        exhaustive=True,
    ),
    Trial(
        "a subsample",
        edits={MAPS: "y_mnist = y_mnist[:500]\ntsne_embeddings = {p: embed(p)[:500] for p in (5, 30, 100)}"},
        loses=("embeddings",),
        hint="not a subsample",
    ),
    Trial(
        "50 in place of 100",
        edits={"(5, 30, 100)}": "(5, 30, 100)}\ntsne_embeddings[50] = tsne_embeddings.pop(100)"},
        loses=("embeddings", "figure"),
        hint="no entry for 100",
    ),
    Trial("5 is clearest", {"clearest": "clearest_perplexity = 5"}, loses=("clearest",), hint="small pieces"),
    Trial(
        "the score in place of the perplexity",
        edits={"max(silhouettes, key=silhouettes.get)": "max(silhouettes.values())"},
        loses=("clearest",),
        hint="Use one of 5, 30, 100",
    ),
    Trial(
        "one colour",
        edits={"*points.T, c=y_mnist": "*points.T, c=0 * y_mnist"},
        loses=("figure",),
        hint="not coloured by class",
    ),
    Trial(
        "one map in every panel",
        edits={"*points.T, c=": "*tsne_embeddings[5].T, c="},
        loses=("figure",),
        hint="No panel shows",
    ),
    Trial(
        "titles in the wrong order",
        edits={"tsne_embeddings.items()):": "zip((100, 30, 5), tsne_embeddings.values())):"},
        loses=("figure",),
        hint="title of another",
    ),
    Trial("no titles", edits={'title=f"Perplexity {perplexity}", ': ""}, loses=("figure",), hint="No title"),
]
TRIALS = RIGHT + WRONG
