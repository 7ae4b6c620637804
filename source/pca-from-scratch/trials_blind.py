"""Model-written from the handout alone."""

from autograder.trials import Trial

BEGINNER = {
    "covariance": """
        def covariance(X):
            X = np.array(X, dtype=float)
            for j in range(X.shape[1]):
                X[:, j] -= X[:, j].mean()
            return np.dot(X.T, X) / (len(X) - 1)
    """,
    "axes": """
        def principal_axes(C):
            values, vectors = np.linalg.eig(C)
            order = np.argsort(values)[::-1]
            return values[order], vectors[:, order]
        variances, axes = principal_axes(covariance(X_mnist))
        rank = 0
        for v in variances:
            if v > 1e-10:
                rank += 1
    """,
    "projection": """
        def project(X, axes, k):
            return np.dot(X - X.mean(axis=0), axes[:, :k])
        def retained_variance(variances, k):
            return sum(variances[:k]) / sum(variances)
        X_scores = project(X_mnist, axes, 20)
    """,
    "stress": """
        stresses = []
        for k in ks:
            stresses.append(stress(X_scores[:, :k], X_mnist))
    """,
    "figure": """
        fig_stress = plt.figure()
        plt.plot(ks, stresses, "o-")
        plt.xlabel("k")
        plt.ylabel("stress")
        plt.show()
    """,
    "conclusion": """
        k_enough = 20
        for i in range(4, -1, -1):
            if stresses[i] < 0.1:
                k_enough = ks[i]
    """,
}

EXPERT = {
    "covariance": """
        import pandas as pd
        covariance = lambda X: pd.DataFrame(X).cov()
    """,
    "axes": """
        def principal_axes(C):
            U, s, _ = np.linalg.svd(C, hermitian=True)
            return s, -U
        rank = np.linalg.matrix_rank(covariance(X_mnist))
    """,
    "projection": """
        def project(X, axes, k):
            return pd.DataFrame(X).pipe(lambda d: d - d.mean()) @ axes[:, :k]
        def retained_variance(variances, k):
            return pd.Series(variances).cumsum().iloc[k - 1] / np.sum(variances)
        X_scores = project(X_mnist, principal_axes(covariance(X_mnist))[1], 20)
    """,
    "stress": """
        stresses = pd.Series({k: stress(X_scores.iloc[:, :k], X_mnist) for k in ks})
    """,
    "figure": """
        ax = stresses.plot.bar(xlabel="Components", ylabel="Stress", logy=True)
        ax.axhline(0.1, ls="--")
        fig_stress = ax.figure
    """,
    "conclusion": """
        k_enough = stresses.lt(0.1).idxmax()
    """,
}

TRIALS = [
    Trial(name="blind: beginner", answers=BEGINNER, exhaustive=True),
    Trial(name="blind: expert", answers=EXPERT, exhaustive=True),
    Trial(
        name="blind: takes rows as eigenvectors",
        answers=BEGINNER | {"axes": BEGINNER["axes"].replace("vectors[:, order]", "vectors[order]")},
        loses=("axes",),
        hint="rows of the eigenvector matrix",
        exhaustive=True,
    ),
]
