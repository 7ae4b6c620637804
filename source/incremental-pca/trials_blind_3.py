"""Model-written answers to incremental-pca, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "horizontal bars, first axis on top",
        answers={
            "figure": r"""
        fig_shares, ax = plt.subplots()
        ax.barh(range(1, 21), shares, color=["C0" if s >= 0.9 else "C3" for s in shares])
        ax.invert_yaxis()
        ax.axvline(0.9, c="k", ls="--")
        ax.set(ylabel="Full-PCA axis number", xlabel="Share in the streamed subspace", yticks=range(1, 21))
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "pandas bars named PC1 to PC20 in percent, round 3",
        answers={
            "figure": r"""
        import pandas as pd
        fig_shares, ax = plt.subplots()
        pd.Series(100 * np.asarray(shares), [f"PC{i}" for i in range(1, 21)]).plot.bar(ax=ax, rot=60)
        ax.bar_label(ax.containers[0], fmt="%.0f", fontsize=7)
        ax.set(xlabel="Principal axis", ylabel="Share recovered (%)")
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "stems split into kept and lost",
        answers={
            "figure": r"""
        s, n = np.asarray(shares), np.arange(1, 21)
        fig_shares = plt.figure()
        for mask, c, name in [(s >= 0.9, "g", "kept"), (s < 0.9, "r", "lost")]:
            if mask.any():
                plt.stem(n[mask], s[mask], linefmt=c + "-", markerfmt=c + "o", basefmt=" ", label=name)
        plt.xlabel("$i$")
        plt.ylabel(r"$\sum_j (v_i \cdot w_j)^2$")
        plt.legend()
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "shares above, log of the loss below",
        answers={
            "figure": r"""
        s, n = np.asarray(shares), np.arange(1, 21)
        fig_shares, (a, b) = plt.subplots(2, sharex=True)
        a.scatter(n, s, c=s, cmap="RdYlGn", edgecolors="k")
        a.set_ylabel("share")
        b.semilogy(n, 1 - s, "k.-")
        b.set(ylabel="1 - share", xlabel="axis number", xticks=n)
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "stairs with a zoomed inset",
        answers={
            "figure": r"""
        fig_shares, ax = plt.subplots()
        ax.stairs(shares, np.arange(0.5, 21), fill=True, alpha=0.5)
        ax.set(xlabel="Axis of full PCA", ylabel="Fraction kept by the stream", xticks=range(1, 21))
        zoom = ax.inset_axes([0.15, 0.15, 0.4, 0.35])
        zoom.plot(range(1, 11), np.asarray(shares)[:10], "o-")
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "seaborn bars numbered 0 to 19",
        answers={
            "figure": r"""
        import seaborn as sns
        fig_shares, ax = plt.subplots()
        sns.barplot(x=np.arange(20), y=np.asarray(shares), ax=ax)
        ax.set(xlabel="Axis number", ylabel="Share")
        """,
        },
        loses=("figure",),
        hint="The horizontal axis starts counting at 0. Given one list, matplotlib numbers its",
        exhaustive=True,
    ),
    Trial(
        "title and legend but no axis labels",
        answers={
            "figure": r"""
        fig_shares, ax = plt.subplots()
        ax.plot(range(1, 21), shares, "D--", label="batch size 200")
        ax.axhline(0.9, c="r", label="cut-off")
        ax.set_title("Which axes survive?")
        ax.legend()
        """,
        },
        loses=("figure",),
        hint="The horizontal axis has no label",
        exhaustive=True,
    ),
    Trial(
        "split at indices, scatter by raw moments",
        answers={
            "batches": r"""
        def make_batches(X, size):
            return np.split(X, range(size, len(X), size))
        """,
            "summary": r"""
        def update_mean(count, mean, batch):
            return (count * mean + batch.sum(0)) / (count + len(batch))
        def update_scatter(count, mean, scatter, batch):
            centre = update_mean(count, mean, batch)
            d, B = mean - centre, batch - centre
            return scatter + count * np.outer(d, d) + np.einsum("ij,ik->jk", B, B)
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "Welford updates one row at a time",
        answers={
            "summary": r"""
        def update_mean(count, mean, batch):
            for i, row in enumerate(batch, count + 1):
                mean = mean + (row - mean) / i
            return mean
        def update_scatter(count, mean, scatter, batch):
            for i, row in enumerate(batch, count + 1):
                d = row - mean
                mean = mean + d / i
                scatter = scatter + np.outer(d, row - mean)
            return scatter
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "inner product where the outer belongs, round 3",
        answers={
            "summary": r"""
        def update_mean(count, mean, batch):
            return mean + len(batch) / (count + len(batch)) * (batch.mean(0) - mean)
        def update_scatter(count, mean, scatter, batch):
            m, d, B = len(batch), batch.mean(0) - mean, batch - batch.mean(0)
            return scatter + B.T @ B + count * m / (count + m) * (d @ d.T)
        """,
        },
        loses=("summary",),
        hint="The last term is not an outer product",
        exhaustive=True,
    ),
    Trial(
        "reduce over batches, shares from a projector as a tuple",
        answers={
            "stream": r"""
        from functools import reduce
        def fit_stream(batches, k):
            model = reduce(lambda m, b: m.partial_fit(b), batches, IncrementalPCA(k))
            return model.components_, sum(model.explained_variance_ratio_.tolist())
        """,
            "comparison": r"""
        W, variance_stream = fit_stream(make_batches(X_mnist, 200), 20)
        everything = PCA(svd_solver="full").fit(X_mnist)
        variance_full = everything.explained_variance_ratio_.cumsum()[19]
        shares = tuple(v @ W.T @ W @ v for v in everything.components_[:20])
        """,
            "conclusion": "axes_recovered = sum(share >= 0.9 for share in shares)",
        },
        exhaustive=True,
    ),
    Trial(
        "shares summed over the wrong side",
        answers={
            "comparison": r"""
        W, variance_stream = fit_stream(make_batches(X_mnist, 200), 20)
        whole = PCA(20, svd_solver="full").fit(X_mnist)
        variance_full = whole.explained_variance_ratio_.sum()
        shares = ((whole.components_ @ W.T) ** 2).sum(axis=0)
        """,
            "conclusion": r"""
        axes_recovered = np.count_nonzero(shares >= 0.9)
        """,
        },
        loses=("comparison",),
        hint="These are the shares of the streamed axes in the full subspace",
        exhaustive=True,
    ),
]
