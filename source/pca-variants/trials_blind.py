"""Model-written from the handout alone."""

from autograder.trials import Trial

BEGINNER = {
    "scatter": """
        def scatter_matrices(X, y):
            d = X.shape[1]
            within, between = np.zeros((d, d)), np.zeros((d, d))
            for c in set(y):
                rows = X[y == c]
                for row in rows:
                    within += np.outer(row - rows.mean(0), row - rows.mean(0))
                between += len(rows) * np.outer(rows.mean(0) - X.mean(0), rows.mean(0) - X.mean(0))
            return within, between
    """,
    "discriminants": """
        def lda_axes(within, between, k):
            values, vectors = np.linalg.eig(np.linalg.inv(within) @ between)
            return vectors[:, np.argsort(values)[::-1][:k]]
        def max_directions(n_classes, n_features):
            return min(n_classes - 1, n_features)
    """,
    "regression": """
        def pcr_predict(X_train, y_train, X_test, k):
            mean, sd = X_train.mean(0), X_train.std(0, ddof=1)
            pca = PCA(k)
            model = LinearRegression().fit(pca.fit_transform((X_train - mean) / sd), y_train)
            return model.predict(pca.transform((X_test - mean) / sd))
        def pls_predict(X_train, y_train, X_test, k):
            return PLSRegression(k).fit(X_train, y_train.reshape(-1, 1)).predict(X_test)
    """,
    "process": """
        r2_pcr, r2_pls = [], []
        for k in ks:
            r2_pcr.append(r2_score(y_test, pcr_predict(X_train, y_train, X_test, k)))
            r2_pls.append(r2_score(y_test, pls_predict(X_train, y_train, X_test, k)))
    """,
    "figure": """
        fig_r2 = plt.figure()
        plt.plot(ks, r2_pcr)
        plt.plot(ks, r2_pls)
        plt.legend(["PCR", "PLS"])
        plt.xlabel("k")
        plt.ylabel("R2")
    """,
    "conclusion": """
        good = max(r2_pcr + r2_pls) - 0.05
        a = min([k for k, r in zip(ks, r2_pcr) if r >= good] + [99])
        b = min([k for k, r in zip(ks, r2_pls) if r >= good] + [99])
        leaner_method = "PCR" if a < b else "PLS" if b < a else "tie"
    """,
}

EXPERT = {
    "scatter": """
        def scatter_matrices(X, y):
            centres = pd.DataFrame(X).groupby(y).transform("mean")
            W, B = X - centres, centres - X.mean(0)
            return W.T @ W, B.T @ B
    """,
    "discriminants": """
        def lda_axes(within, between, k):
            return -100 * scipy.linalg.eigh(between, within)[1][:, ::-1][:, :k]
        max_directions = lambda n_classes, n_features: np.minimum(n_classes - 1, n_features)
    """,
    "regression": """
        def pcr_predict(X_train, y_train, X_test, k):
            model = make_pipeline(StandardScaler(), PCA(k, whiten=True), LinearRegression())
            return pd.Series(model.fit(X_train, y_train).predict(X_test))
        def pls_predict(X_train, y_train, X_test, k):
            model = make_pipeline(StandardScaler(), PLSRegression(k, scale=False))
            return model.fit(X_train, y_train).predict(X_test).tolist()
    """,
    "process": """
        score = lambda f: {k: r2_score(y_test, f(X_train, y_train, X_test, k)) for k in ks}
        df = pd.DataFrame({"pcr": score(pcr_predict), "pls": score(pls_predict)})
        r2_pcr, r2_pls = df.pcr, df.pls
    """,
    "figure": """
        import seaborn as sns
        long = df.rename_axis("k").reset_index().melt("k", var_name="method", value_name="R2")
        fig_r2 = sns.barplot(long, x="k", y="R2", hue="method").figure
    """,
    "conclusion": """
        first = df.ge(df.max().max() - 0.05).apply(lambda good: good.idxmax() if good.any() else np.inf)
        leaner_method = "tie" if first.nunique() == 1 else first.idxmin()
    """,
}

TRIALS = [
    Trial(name="blind: beginner", answers=BEGINNER, exhaustive=True),
    Trial(name="blind: expert", answers=EXPERT, exhaustive=True),
    Trial(
        name="blind: scales the test rows by their own statistics",
        answers=BEGINNER
        | {
            "regression": BEGINNER["regression"].replace(
                "(X_test - mean) / sd", "StandardScaler().fit_transform(X_test)"
            )
        },
        loses=("regression",),
        hint="their own means",
        exhaustive=True,
    ),
]
