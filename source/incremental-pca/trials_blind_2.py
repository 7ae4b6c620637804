"""Model-written answers to incremental-pca, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "bars coloured by threshold",
        answers={
            "figure": r"""
            fig_shares, ax = plt.subplots()
            n, s = np.arange(1, 21), np.asarray(shares)
            ax.bar(n[s >= 0.9], s[s >= 0.9], color="g", label="kept")
            ax.bar(n[s < 0.9], s[s < 0.9], color="r", label="lost")
            ax.axhline(0.9, c="k", ls="--")
            ax.set(xlabel="Axis of full PCA", ylabel="Share in streamed subspace", xticks=n)
            ax.legend()
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "pandas bars named PC1 to PC20 in percent",
        answers={
            "figure": r"""
            import pandas as pd
            fig_shares, ax = plt.subplots()
            pd.Series(100 * np.asarray(shares), index=[f"PC{i}" for i in range(1, 21)]).plot.bar(ax=ax)
            ax.set(xlabel="Principal axis", ylabel="Share retained (%)")
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "steps with an inset of the first fifteen",
        answers={
            "figure": r"""
            fig_shares, ax = plt.subplots()
            ax.step(range(1, 21), shares, where="mid", marker=".")
            ax.set(xlabel="$i$", ylabel=r"$\sum_j (v_i \cdot w_j)^2$")
            inset = ax.inset_axes([0.15, 0.15, 0.45, 0.4])
            inset.plot(range(1, 16), shares[:15], ".-")
            inset.set_title("zoom", fontsize=8)
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "lollipops with a colour bar",
        answers={
            "figure": r"""
            fig_shares = plt.figure()
            plt.vlines(range(1, 21), 0, shares, color="0.7")
            plt.scatter(range(1, 21), shares, c=shares, cmap="RdYlGn", zorder=3)
            plt.colorbar(label="share")
            plt.xlabel("component no.")
            plt.ylabel("overlap [-]")
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "seaborn relplot with variance on a twin axis",
        answers={
            "figure": r"""
            import seaborn as sns
            g = sns.relplot(x=np.arange(1, 21), y=np.asarray(shares), kind="line", marker="o")
            g.set_axis_labels("Axis number", "Share")
            twin = g.ax.twinx()
            twin.bar(range(1, 21), PCA(20).fit(X_mnist).explained_variance_ratio_, alpha=0.2, color="grey")
            twin.set_ylabel("Explained variance ratio")
            fig_shares = g.figure
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "running total plotted instead of shares",
        answers={
            "figure": r"""
            fig_shares, ax = plt.subplots()
            ax.stem(range(1, 21), np.cumsum(shares))
            ax.set(xlabel="Axis number", ylabel="Share")
        """,
        },
        loses=("figure",),
        hint="No curve shows `shares` against the numbers 1 to 20. Give the plotting call both",
        exhaustive=True,
    ),
    Trial(
        "bars with the labels swapped",
        answers={
            "figure": r"""
            fig_shares, ax = plt.subplots()
            ax.bar(range(1, 21), shares)
            ax.set(xlabel="Share in the streamed subspace", ylabel="Axis number")
        """,
        },
        loses=("figure",),
        hint="The labels of the two axes are swapped",
        exhaustive=True,
    ),
    Trial(
        "split at indices",
        answers={
            "batches": r"""
            def make_batches(X, size):
                return np.split(X, np.arange(size, len(X), size))
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "array_split evens out the batches",
        answers={
            "batches": r"""
            def make_batches(X, size):
                return np.array_split(X, int(np.ceil(len(X) / size)))
        """,
        },
        loses=("batches",),
        hint="Every row is there, but the batches are not of the size asked for",
        exhaustive=True,
    ),
    Trial(
        "Welford one row at a time",
        answers={
            "summary": r"""
            def update_mean(count, mean, batch):
                return (count * mean + np.sum(batch, axis=0)) / (count + len(batch))
            def update_scatter(count, mean, scatter, batch):
                for row in batch:
                    count += 1
                    d = row - mean
                    mean = mean + d / count
                    scatter = scatter + np.outer(d, row - mean)
                return scatter
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "np.cov fails on a single row",
        answers={
            "summary": r"""
            def update_mean(count, mean, batch):
                return mean + len(batch) / (count + len(batch)) * (batch.mean(0) - mean)
            def update_scatter(count, mean, scatter, batch):
                m, d = len(batch), batch.mean(0) - mean
                return scatter + (m - 1) * np.cov(batch.T) + count * m / (count + m) * np.outer(d, d)
        """,
        },
        loses=("summary",),
        hint="It fails on a batch of one row",
        exhaustive=True,
    ),
    Trial(
        "shares from a projector, count by filter",
        answers={
            "comparison": r"""
            W, variance_stream = fit_stream(make_batches(X_mnist, 200), 20)
            full = PCA(20, svd_solver="full").fit(X_mnist)
            variance_full = np.cumsum(full.explained_variance_ratio_)[-1]
            shares = [float(v @ (W.T @ W) @ v) for v in full.components_]
        """,
            "conclusion": r"""
            axes_recovered = len([s for s in shares if s >= 0.9])
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "stream folded with reduce",
        answers={
            "stream": r"""
            from functools import reduce
            def fit_stream(batches, k):
                model = reduce(lambda m, b: m.partial_fit(b), batches, IncrementalPCA(k))
                return model.components_.copy(), float(sum(model.explained_variance_ratio_))
        """,
        },
        exhaustive=True,
    ),
]
