from autograder.trials import Trial

AXES = "return scipy.linalg.eigh(between, within)[1][:, ::-1][:, :k]"
PIPELINE = "make_pipeline(StandardScaler(), PCA(n_components=k), LinearRegression())"
PCR = "return model.fit(X_train, y_train).predict(X_test)"
PLS = "return PLSRegression(n_components=k).fit(X_train, y_train).predict(X_test)"
CLASS_BY_CLASS = """
    def scatter_matrices(data, labels):
        Sw = Sb = 0
        for c in set(labels):
            rows = data[labels == c]
            d = (rows.mean(0) - data.mean(0))[:, None]
            Sw = Sw + np.cov(rows.T) * (len(rows) - 1)
            Sb = Sb + len(rows) * d @ d.T
        return [Sw, Sb]
"""
EVERYTHING = ("scatter", "discriminants", "regression", "process", "figure", "conclusion")

TRIALS = [
    Trial("the solution"),
    Trial(
        "filled steps",
        edits={
            'plot(ks, r2_pcr, "o-",': 'fill_between(ks, r2_pcr, step="mid",',
            'plot(ks, r2_pls, "s-",': 'fill_between(ks, r2_pls, step="mid", alpha=0.3,',
        },
    ),
    Trial(
        "class by class, with eig",
        answers={"scatter": CLASS_BY_CLASS},
        edits={
            AXES: "w, v = np.linalg.eig(np.linalg.inv(within) @ between)\n"
            "    return v[:, np.argsort(-abs(w))[:k]]"
        },
    ),
    Trial(
        "groupby, and a pandas plot",
        answers={
            "scatter": """
                def scatter_matrices(X, y):
                    table = pd.DataFrame(X)
                    within = (table - table.groupby(y).transform("mean")).cov() * (len(X) - 1)
                    return within, table.cov() * (len(X) - 1) - within
            """,
            "figure": "fig_r2 = pd.DataFrame({'PCR': r2_pcr, 'PLS': r2_pls}, ks)"
            ".plot.bar(xlabel='k', ylabel='R2')",
            "conclusion": "leaner_method = 'PLS'",
        },
    ),
    Trial(
        "both regressions in numpy",
        answers={
            "regression": """
                def regress(pick, A, y, B, k):
                    A, B = ((T - A.mean(0)) / A.std(0, ddof=1) for T in (A, B))
                    W = pick(A, y - y.mean(), k)
                    return B @ W @ np.linalg.lstsq(A @ W, y - y.mean(), rcond=None)[0] + y.mean()

                def nipals(A, y, k):
                    weights = []
                    for _ in range(k):
                        weights.append(A.T @ y / np.linalg.norm(A.T @ y))
                        t = A @ weights[-1]
                        A = A - np.outer(t, t @ A) / (t @ t)
                    return np.transpose(weights)

                pcr_predict = lambda *a: regress(lambda A, y, k: np.linalg.eigh(A.T @ A)[1][:, -k:], *a)
                pls_predict = lambda *a: regress(nipals, *a)
            """
        },
    ),
    Trial(
        "a scaler before PLS, columns for predictions, and whitened scores",
        edits={
            PLS: "model = make_pipeline(StandardScaler(), PLSRegression(k, scale=False))\n"
            "    return model.fit(X_train, y_train[:, None]).predict(X_test)",
            "PCA(n_components=k)": "PCA(k, whiten=True)",
        },
    ),
    Trial(
        "rounded, in two panels",
        edits={"[r2_score(": "[np.round(r2_score(", "k)) for k in ks]": "k)), 3) for k in ks]"},
        answers={
            "figure": """
                fig_r2, panels = plt.subplots(1, 2)
                for ax, name, r2 in zip(panels, ["principal components", "partial"], [r2_pcr, r2_pls]):
                    ax.scatter(ks, r2, label=name)
                    ax.set(xlabel="k", ylabel="R2")
                    ax.legend()
            """
        },
    ),
    Trial(
        "classes not weighted",
        answers={"scatter": CLASS_BY_CLASS.replace("len(rows) * d", "d")},
        loses=("scatter",),
        hint="counts equally",
    ),
    Trial(
        "covariances summed",
        answers={"scatter": CLASS_BY_CLASS.replace(" * (len(rows) - 1)", "")},
        loses=("scatter",),
        hint="no division",
    ),
    Trial(
        "eigh on the product",
        edits={"scipy.linalg.eigh(between, within)": "np.linalg.eigh(np.linalg.inv(within) @ between)"},
        loses=("discriminants",),
        hint="not symmetric",
    ),
    Trial("the worst directions", edits={"[:, ::-1]": ""}, loses=("discriminants",), hint="best first"),
    Trial(
        "the chapter's limit alone",
        edits={"min(n_classes - 1, n_features)": "n_classes - 1"},
        loses=("discriminants",),
        hint="chapter's limit",
    ),
    Trial(
        "PCR in raw units",
        edits={"make_pipeline(StandardScaler(), ": "make_pipeline("},
        loses=("regression",),
        hint="not standardised",
    ),
    Trial(
        "PCA fitted to every row",
        edits={
            PCR: "model[:2].fit(np.vstack([X_train, X_test]))\n"
            "    model[2].fit(model[:2].transform(X_train), y_train)\n"
            "    return model.predict(X_test)"
        },
        loses=("regression",),
        hint="test rows helped",
    ),
    Trial(
        "test rows scaled afresh",
        edits={
            PLS: "scale = StandardScaler().fit_transform\n"
            "    return PLSRegression(k).fit(scale(X_train), y_train).predict(scale(X_test))"
        },
        loses=("regression",),
        hint="their own means",
    ),
    Trial(
        "scored on the training rows",
        edits={"r2_score(y_test, ": "r2_score(y_train, ", "X_test, k)) for": "X_train, k)) for"},
        loses=("process",),
        hint="on the training rows",
    ),
    Trial(
        "the legend the wrong way round, and believed",
        edits={'"o-", label="PCR"': '"o-", label="PLS"', '"s-", label="PLS"': '"s-", label="PCR"'},
        answers={"conclusion": "leaner_method = 'pcr'"},
        loses=("figure", "conclusion"),
        hint="labelled as",
    ),
    Trial(
        "every answer in the wrong form",
        answers={
            "scatter": "scatter_matrices = lambda X, y: np.cov(X.T)",
            "discriminants": "lda_axes = lambda W, B, k: W[:k]\nmax_directions = lambda c, d: 'C - 1'",
            "regression": "pcr_predict = lambda A, y, B, k: y\n"
            "pls_predict = lambda A, y, B, k: PLSRegression(k)",
            "process": "r2_pcr, r2_pls = [0.9], [90] * 8",
            "figure": "fig_r2, ax = plt.subplots()\nax.plot(ks)\nax.set(xlabel='k', ylabel='R2')",
            "conclusion": "leaner_method = 'lda'",
        },
        loses=EVERYTHING,
        hint="not as a percentage",
    ),
    Trial(
        "guesses and copies",
        answers={
            "scatter": "scatter_matrices = lambda X, y: (np.eye(X.shape[1]),) * 2",
            "discriminants": "lda_axes = lambda W, B, k: np.eye(len(W), k)\nmax_directions = lambda c, d: 9",
            "regression": "pcr_predict = pls_predict = lambda A, y, B, k: np.full(len(B), y.mean())",
            "process": "r2_pcr, r2_pls = np.linspace(0.1, 0.9, 8), np.linspace(0.6, 0.95, 8)",
        },
        loses=EVERYTHING[:4],
        hint="np.unique(y)",
    ),
    Trial(
        "covariances times the number of rows",
        {"scatter": CLASS_BY_CLASS.replace("(len(rows) - 1)", "len(rows)")},
        loses=("scatter",),
        hint="multiplied by its number of rows",
    ),
]
