"""Model-written from the handout alone."""

from autograder.trials import Trial

BEGINNER = {
    "misfit": """
        from sklearn.linear_model import LinearRegression
        def linear_misfit(X, Z):
            Z_hat = LinearRegression().fit(X, Z).predict(X)
            return np.sum((Z - Z_hat) ** 2) / np.sum((Z - Z.mean(axis=0)) ** 2)
    """,
    "fit": """
        models = make_models()
        maps, misfits = {}, {}
        for name in models:
            try:
                maps[name] = models[name].fit_transform(X_train)
            except:
                maps[name] = models[name].fit_transform(X_train, y_train)
            misfits[name] = linear_misfit(X_train, maps[name])
    """,
    "new-rows": """
        new_maps, rebuilt = {}, {}
        for name in models:
            try:
                new_maps[name] = models[name].transform(X_new)
                rebuilt[name] = models[name].inverse_transform(new_maps[name])
            except Exception as e:
                print(name, e)
    """,
    "figure": """
        fig_misfit = plt.figure()
        for name in misfits:
            plt.bar(name, misfits[name])
        plt.xlabel("method")
        plt.ylabel("misfit")
    """,
    "table": """
        table = {
            "supervised": ["LDA"],
            "linear": ["PCA", "LDA"],
            "projectable": list(new_maps),
            "invertible": list(rebuilt),
        }
    """,
    "jobs": """
        for_monitoring = "PCA"
        for_suppliers = "LDA"
        for_archive = "UMAP"
        for_pathways = "PHATE"
    """,
}

EXPERT = {
    "misfit": """
        import pandas as pd
        from sklearn.metrics import r2_score
        def linear_misfit(X, Z):
            A = np.c_[X, np.ones(len(X))]
            return 1 - r2_score(Z, A @ np.linalg.pinv(A) @ Z, multioutput="variance_weighted")
    """,
    "fit": """
        models = make_models()
        maps = {
            n: m.fit_transform(X_train, y_train) if n == "LDA" else m.fit_transform(X_train)
            for n, m in models.items()
        }
        misfits = pd.Series({n: linear_misfit(X_train, Z) for n, Z in maps.items()}).sort_values()
    """,
    "new-rows": """
        new_maps = {n: m.transform(X_new) for n, m in models.items() if hasattr(m, "transform")}
        rebuilt = {
            n: models[n].inverse_transform(Z)
            for n, Z in new_maps.items()
            if hasattr(models[n], "inverse_transform")
        }
    """,
    "figure": """
        import seaborn as sns
        ax = sns.barplot(x=misfits.values, y=misfits.index, orient="h")
        ax.set(xlabel="Unexplained share", ylabel="Method")
        fig_misfit = ax.figure
    """,
    "table": """
        linear = misfits.index[misfits < 1e-6]
        table = dict(
            supervised={"LDA"}, linear=linear, projectable=new_maps.keys(), invertible=tuple(rebuilt)
        )
    """,
    "jobs": """
        for_monitoring, for_suppliers, for_archive, for_pathways = "pca lda umap phate".split()
    """,
}

TRIALS = [
    Trial(name="blind: beginner", answers=BEGINNER, exhaustive=True),
    Trial(name="blind: expert", answers=EXPERT, exhaustive=True),
    Trial(
        name="blind: fits without an intercept",
        answers=BEGINNER
        | {
            "misfit": BEGINNER["misfit"].replace(
                "LinearRegression().fit", "LinearRegression(fit_intercept=False).fit"
            )
        },
        loses=("misfit",),
        hint="no intercept",
        exhaustive=True,
    ),
]
