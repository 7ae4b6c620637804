"""Model-written answers to incremental-pca, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "bars coloured by threshold in two calls",
        answers={
            "figure": r"""
            number, kept = np.arange(1, 21), np.asarray(shares) >= 0.9
            fig_shares, ax = plt.subplots()
            ax.bar(number[kept], np.asarray(shares)[kept], color="seagreen", label="recovered")
            ax.bar(number[~kept], np.asarray(shares)[~kept], color="firebrick", hatch="//", label="lost")
            ax.hlines(0.9, 0.5, 20.5, "k", "dashed")
            ax.set(xticks=number, xlabel="Full-PCA axis", ylabel=r"$\sum_j (v \cdot w_j)^2$")
            ax.legend(loc="lower left")
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "pandas bars named PC1 to PC20",
        answers={
            "figure": """
            import pandas as pd
            series = pd.Series(shares, index=[f"PC{i}" for i in range(1, 21)])
            fig_shares, ax = plt.subplots(layout="tight")
            series.plot.bar(ax=ax, rot=60, xlabel="Principal component",
                            ylabel="Overlap with streamed subspace")
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "percent with a zoomed inset",
        answers={
            "figure": """
            percent = 100 * np.array(shares)
            fig_shares, ax = plt.subplots()
            ax.plot(range(1, 21), percent, "o-")
            ax.set(xlabel="Axis number", ylabel="Share kept (%)", ylim=(0, 105), xticks=range(1, 21))
            zoom = ax.inset_axes([0.12, 0.12, 0.55, 0.5])
            zoom.plot(range(1, 19), percent[:18], ".-")
            zoom.set_title("first 18, enlarged", fontsize=8)
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "steps with explained variance on a twin axis",
        answers={
            "figure": """
            fig_shares, left = plt.subplots()
            left.step(np.arange(1, 21), shares, where="mid", marker="o")
            left.set_xlabel("$i$ (rank of the axis in full PCA)")
            left.set_ylabel("share in the stream's span", color="C0")
            right = left.twinx()
            right.bar(np.arange(1, 21), PCA(20).fit(X_mnist).explained_variance_ratio_,
                      color="C1", alpha=0.3)
            right.set_ylabel("explained variance ratio", color="C1")
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "lollipops drawn one at a time",
        answers={
            "figure": """
            fig_shares = plt.figure(figsize=(7, 3.5))
            for n, s in enumerate(shares, start=1):
                plt.vlines(n, 0, s, color="lightgrey")
                plt.scatter(n, s, color=plt.cm.RdYlGn(s), edgecolor="k", zorder=3)
            plt.xticks(range(1, 21))
            fig_shares.supxlabel("Component no.", y=-0.03)
            fig_shares.supylabel("Share [-]")
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "running mean plotted in place of the shares",
        answers={
            "figure": """
            import pandas as pd
            fig_shares, ax = plt.subplots()
            pd.Series(shares, index=range(1, 21)).expanding().mean().plot(ax=ax, marker="o")
            ax.set(xlabel="Axis number", ylabel="Share")
        """,
        },
        loses=("figure",),
        hint="No curve shows `shares` against the numbers 1 to 20. Give the plotting call both",
        exhaustive=True,
    ),
    Trial(
        "seaborn bars with a title but no axis labels",
        answers={
            "figure": """
            import seaborn as sns
            fig_shares, ax = plt.subplots()
            sns.barplot(x=list(range(1, 21)), y=list(shares), color="steelblue", ax=ax)
            ax.set_title("Which axes survive?")
        """,
        },
        loses=("figure",),
        hint="The horizontal axis has no label",
        exhaustive=True,
    ),
    Trial(
        "np.split and row-by-row Welford",
        answers={
            "batches": """
            def make_batches(X, size):
                return np.split(X, np.arange(size, len(X), size))
        """,
            "summary": """
            def update_mean(count, mean, batch):
                return (count * mean + batch.sum(axis=0)) / (count + len(batch))
            def update_scatter(count, mean, scatter, batch):
                for row in batch:
                    count = count + 1
                    step = row - mean
                    mean = mean + step / count
                    scatter = scatter + np.outer(step, row - mean)
                return scatter
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "reduce over batches and a projector",
        answers={
            "stream": """
            from functools import reduce
            def fit_stream(batches, k):
                model = reduce(lambda m, b: m.partial_fit(b), batches, IncrementalPCA(n_components=k))
                return model.components_.copy(), float(np.cumsum(model.explained_variance_ratio_)[-1])
        """,
            "comparison": """
            W, variance_stream = fit_stream(make_batches(X_mnist, 200), 20)
            full = PCA().fit(X_mnist)
            variance_full = full.explained_variance_[:20].sum() / X_mnist.var(axis=0, ddof=1).sum()
            shares = [round(float(v @ W.T @ W @ v), 3) for v in full.components_[:20]]
        """,
            "conclusion": """
            axes_recovered = np.count_nonzero(np.array(shares) >= 0.9)
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "inner product where the outer belongs",
        answers={
            "summary": """
            def update_mean(count, mean, batch):
                return mean + len(batch) / (count + len(batch)) * (batch.mean(axis=0) - mean)
            def update_scatter(count, mean, scatter, batch):
                m, delta = len(batch), batch.mean(axis=0) - mean
                centred = batch - batch.mean(axis=0)
                return scatter + centred.T @ centred + count * m / (count + m) * (delta @ delta.T)
        """,
        },
        loses=("summary",),
        hint="The last term is not an outer product",
        exhaustive=True,
    ),
    Trial(
        "each axis compared only with its namesake",
        answers={
            "comparison": """
            W, variance_stream = fit_stream(make_batches(X_mnist, 200), 20)
            full = PCA(20).fit(X_mnist)
            variance_full = sum(full.explained_variance_ratio_)
            shares = np.array([np.dot(v, w) ** 2 for v, w in zip(full.components_, W)])
        """,
            "conclusion": """
            axes_recovered = sum(1 for s in shares if s >= 0.9)
        """,
        },
        loses=("comparison",),
        hint="Each axis is compared only with the streamed axis of the same number",
        exhaustive=True,
    ),
    Trial(
        "while loop that copies its batches",
        answers={
            "batches": """
            def make_batches(X, size):
                out, rest = [], np.array(X)
                while len(rest):
                    out.append(rest[:size].copy())
                    rest = rest[size:]
                return out
        """,
        },
        exhaustive=True,
    ),
]
