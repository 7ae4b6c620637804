from autograder.trials import Trial

SLICES = "return [X[start : start + size] for start in range(0, len(X), size)]"
MEAN = "return (count * mean + batch.sum(axis=0)) / (count + len(batch))"
SCATTER = "return scatter + deviations.T @ deviations + weight * np.outer(delta, delta)"
FEED = "model.partial_fit(batch)"
SHARES = "np.sum((full.components_ @ streamed_axes.T) ** 2, axis=1)"
EVERYTHING = ("batches", "summary", "stream", "comparison", "figure", "conclusion")

TRIALS = [
    Trial("the solution"),
    Trial(
        "seaborn's categories, which stand at 0 to 19",
        edits={
            'ax.plot(range(1, 21), shares, "o-")': "import seaborn as sns\n"
            "sns.pointplot(x=range(1, 21), y=shares, ax=ax)"
        },
    ),
    Trial(
        "np.split, and Welford's update row by row",
        edits={SLICES: "return tuple(np.split(X, range(size, len(X), size)))"},
        answers={
            "summary": """
                def update_mean(n, mu, rows):
                    return np.average([mu, rows.mean(0)], axis=0, weights=[n, len(rows)])

                def update_scatter(n, mu, S, rows):
                    for row in rows:
                        n += 1
                        before = row - mu
                        mu += before / n
                        S += np.outer(before, row - mu)
                    return S
            """
        },
    ),
    Trial(
        "gen_batches, and scatter from raw sums",
        edits={
            SLICES: "from sklearn.utils import gen_batches\n"
            "    return [X[s] for s in gen_batches(len(X), size)]",
            SCATTER: "new = update_mean(count, mean, batch)\n"
            "    return scatter + count * np.outer(mean, mean) "
            "+ batch.T @ batch - (count + len(batch)) * np.outer(new, new)",
        },
    ),
    Trial(
        "single precision, and shares by projection",
        edits={
            FEED: "model.partial_fit(batch.astype('float32'))",
            SHARES: "np.array([v @ streamed_axes.T @ streamed_axes @ v for v in full.components_])",
        },
    ),
    Trial(
        "data frames, and bars",
        edits={
            SLICES: "import pandas as pd\n"
            "    return [g for _, g in pd.DataFrame(X).groupby(np.arange(len(X)) // size)]",
            'ax.plot(range(1, 21), shares, "o-")': "ax.bar(range(1, 21), shares)",
        },
    ),
    Trial(
        "the digits fitted in one call, and rounded",
        answers={
            "comparison": """
                ipca = IncrementalPCA(20, batch_size=200).fit(X_mnist)
                exact = np.linalg.eigh(np.cov(X_mnist.T))[1].T[::-1][:20]
                variance_stream, variance_full = 0.890, 0.894
                shares = [round(sum((v @ w) ** 2 for w in ipca.components_), 3) for v in exact]
            """,
            "conclusion": "axes_recovered = len([s for s in shares if s >= 0.9])",
        },
    ),
    Trial(
        "the short batch dropped",
        edits={"range(0, len(X), size)": "range(0, len(X) - size + 1, size)"},
        loses=("batches",),
        hint="short last batch is missing",
    ),
    Trial(
        "array_split",
        edits={SLICES: "return np.array_split(X, -(-len(X) // size))"},
        loses=("batches",),
        hint="evens them out",
    ),
    Trial(
        "a mean of means",
        edits={MEAN: "return (mean + batch.mean(0)) / 2 if count else batch.mean(0)"},
        loses=("summary",),
        hint="equal weight",
    ),
    Trial(
        "scatters simply added",
        edits={" + weight * np.outer(delta, delta)": ""},
        loses=("summary",),
        hint="do not simply add",
    ),
    Trial(
        "an inner product",
        edits={"np.outer(delta, delta)": "delta @ delta.T"},
        loses=("summary",),
        hint="np.outer",
    ),
    Trial(
        "np.cov on a single row",
        edits={"deviations.T @ deviations": "np.cov(batch.T) * (len(batch) - 1)"},
        loses=("summary",),
        hint="batch of one row",
    ),
    Trial(
        "the chapter's loop",
        edits={FEED: f"if len(batch) >= 20:\n            {FEED}"},
        loses=("stream",),
        hint="chapter's loop drops batches",
    ),
    Trial("fit on each batch", edits={FEED: "model.fit(batch)"}, loses=("stream",), hint="starts afresh"),
    Trial(
        "every row in memory",
        edits={FEED: "model = IncrementalPCA(k, batch_size=len(batches[0])).fit(np.vstack(batches))"},
        loses=("stream",),
        hint="every row in memory",
    ),
    Trial(
        "axes compared pair by pair",
        edits={SHARES: "np.sum(full.components_ * streamed_axes, axis=1) ** 2"},
        loses=("comparison",),
        hint="of the same number",
    ),
    Trial(
        "the two variances exchanged",
        edits={
            "variance_stream = streamed_total": "variance_stream = 0.894",
            "variance_full = full.explained_variance_ratio_.sum()": "variance_full = streamed_total",
        },
        loses=("comparison",),
        hint="other of the two fits",
    ),
    Trial(
        "plotted from 0 as in the chapter, and all axes trusted",
        edits={"ax.plot(range(1, 21), ": "ax.plot(", "np.sum(shares >= 0.9)": "20"},
        loses=("figure", "conclusion"),
        hint="counting at 0",
    ),
    Trial(
        "every answer in the wrong form",
        answers={
            "batches": "def make_batches(X, size):\n    yield X",
            "summary": "update_mean = lambda n, m, b: b.mean()\nupdate_scatter = lambda n, m, s, b: b.var(0)",
            "stream": "fit_stream = lambda batches, k: IncrementalPCA(k)",
            "comparison": "variance_stream, variance_full, shares = 89.0, 89.4, np.full(20, 99.0)",
            "figure": "fig_shares = None",
            "conclusion": "axes_recovered = 0.9",
        },
        loses=EVERYTHING,
        hint="should be a list",
    ),
    Trial(
        "guesses and copies",
        answers={
            "batches": "make_batches = lambda X, size: [X]",
            "summary": "update_mean = lambda n, m, b: m\nupdate_scatter = lambda n, m, s, b: s",
            "stream": "fit_stream = lambda batches, k: (np.eye(k, batches[0].shape[1]), 0.89)",
            "comparison": "variance_stream, variance_full, shares = 0.890, 0.894, np.ones(20)",
        },
        loses=EVERYTHING[:4],
        hint="not of the size asked for",
    ),
]
