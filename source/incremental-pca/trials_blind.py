"""Model-written from the handout alone."""

from autograder.trials import Trial

BEGINNER = {
    "batches": """
        def make_batches(X, size):
            batches = []
            while len(X) > 0:
                batches.append(X[:size])
                X = X[size:]
            return batches
    """,
    "summary": """
        def update_mean(count, mean, batch):
            for row in batch:
                count += 1
                mean += (row - mean) / count
            return mean
        def update_scatter(count, mean, scatter, batch):
            m = len(batch)
            centre = batch.mean(axis=0)
            for row in batch:
                scatter += np.outer(row - centre, row - centre)
            return scatter + count * m / (count + m) * np.outer(centre - mean, centre - mean)
    """,
    "stream": """
        def fit_stream(batches, k):
            model = IncrementalPCA(n_components=k)
            for batch in batches:
                model.partial_fit(batch)
            return model.components_, sum(model.explained_variance_ratio_)
    """,
    "comparison": """
        W, variance_stream = fit_stream(make_batches(X_mnist, 200), 20)
        pca = PCA(20).fit(X_mnist)
        variance_full = sum(pca.explained_variance_ratio_)
        shares = []
        for v in pca.components_:
            shares.append(sum(np.dot(v, w) ** 2 for w in W))
    """,
    "figure": """
        fig_shares = plt.figure()
        plt.bar(range(1, 21), shares)
        plt.xlabel("axis")
        plt.ylabel("share")
    """,
    "conclusion": """
        axes_recovered = len([s for s in shares if s >= 0.9])
    """,
}

EXPERT = {
    "batches": """
        def make_batches(X, size):
            return np.split(X, range(size, len(X), size))
    """,
    "summary": """
        def update_mean(count, mean, batch):
            return np.average([mean, batch.mean(0)], axis=0, weights=[count, len(batch)])
        def update_scatter(count, mean, scatter, batch):
            return scatter + np.einsum("ij,ik->jk", batch - mean, batch - update_mean(count, mean, batch))
    """,
    "stream": """
        from functools import reduce
        def fit_stream(batches, k):
            model = reduce(IncrementalPCA.partial_fit, batches, IncrementalPCA(k))
            return [model.components_, model.explained_variance_ratio_.sum()]
    """,
    "comparison": """
        import pandas as pd
        W, variance_stream = fit_stream(make_batches(X_mnist, 200), 20)
        full = PCA(20, svd_solver="randomized", random_state=7).fit(X_mnist)
        variance_full = full.explained_variance_ratio_.sum()
        shares = pd.Series(np.square(full.components_ @ W.T).sum(1), index=range(1, 21))
    """,
    "figure": """
        fig_shares, ax = plt.subplots()
        ax.stem(shares.index, shares, bottom=0.9)
        fig_shares.supxlabel("Axis")
        fig_shares.supylabel("Share kept")
    """,
    "conclusion": """
        axes_recovered = shares.ge(0.9).sum()
    """,
}

TRIALS = [
    Trial(name="blind: beginner", answers=BEGINNER, exhaustive=True),
    Trial(name="blind: expert", answers=EXPERT, exhaustive=True),
    Trial(
        name="blind: forgets to square the dot products",
        answers=BEGINNER
        | {"comparison": BEGINNER["comparison"].replace("np.dot(v, w) ** 2", "np.dot(v, w)")},
        loses=("comparison",),
        hint="square them",
        exhaustive=True,
    ),
]
