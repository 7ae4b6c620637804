"""Model-written answers. Those not marked exhaustive reuse the solution's searches, or need none."""

from autograder.trials import Trial

ACCURACIES = "accuracies = {name: tuned_accuracy(*features) for name, features in routes.items()}"
SCORE = "search.score(test, y_te)"
ROUTES = 'routes = dict.fromkeys(["lda", "pca", "raw"])\n'


def typed(lda=0.965, pca=0.974, raw=0.990):
    """What the searches give, for trials whose own features would need new ones."""
    return f"{ROUTES}accuracies = {{'lda': {lda}, 'pca': {pca}, 'raw': {raw}}}"


RIGHT = [
    Trial("the solution"),
    Trial(
        "the chapter's style",
        {
            "accuracy": """
            routes, accuracies = ["lda", "pca", "raw"], {}
            for key, a, b in [("raw", X_tr, X_te), ("lda", X_tr_lda, X_te_lda), ("pca", X_tr_pca, X_te_pca)]:
                svc = GridSearchCV(SVC(kernel='rbf'), params, cv=3)
                svc.fit(a, y_tr)
                accuracies[key] = svc.best_estimator_.score(b, y_te)
            """,
            "figure": """
            plt.figure()
            plt.bar(accuracies.keys(), accuracies.values())
            plt.ylim(0.9, 1)
            plt.ylabel("accuracy")
            fig_accuracy = plt.gcf()
            plt.show()
            """,
            "ranking": "ranking = ('Raw', 'PCA ', 'LDA')",
        },
        exhaustive=True,
    ),
    Trial(
        "a pandas series throughout",
        {
            "figure": """
            import pandas as pd
            accuracies = pd.Series(accuracies).sort_values(ascending=False)
            fig_accuracy = accuracies.plot.bar(ylabel="Test accuracy").figure
            """,
            "ranking": "ranking = accuracies.index",
        },
    ),
    Trial(
        "seaborn bars in per cent",
        {
            "figure": """
            import seaborn as sns
            names = ["LDA + SVC", "PCA + SVC", "SVC (no PCA or LDA)"]
            fig_accuracy, ax = plt.subplots()
            sns.barplot(x=names, y=[100 * value for value in accuracies.values()], hue=names, ax=ax)
            ax.set_ylabel("Accuracy, %")
            plt.close(fig_accuracy)
            """
        },
    ),
    Trial(
        "one call per bar, named by a legend",
        {
            "figure": """
            fig_accuracy, ax = plt.subplots()
            for place, (name, value) in enumerate(accuracies.items()):
                ax.bar(place, value, label=name.upper())
            ax.set(xticks=[], ylabel="Accuracy")
            ax.legend()
            """
        },
    ),
    Trial("rounded accuracies", edits={SCORE: "round(float(np.mean(search.predict(test) == y_te)), 3)"}),
    Trial("one test image away", {"accuracy": typed(pca=701 / 719, lda=693 / 719)}),
    Trial(
        "PCA from the covariance matrix, not centred",
        {
            "pca": """
            axes = np.linalg.eigh(np.cov(X_tr.T))[1][:, -9:]
            X_tr_pca, X_te_pca = X_tr @ axes, X_te @ axes
            """,
            "accuracy": typed(),
        },
        exhaustive=True,
    ),
    Trial(
        "a randomised solver in single precision",
        {
            "pca": """
            pca = PCA(9, svd_solver="randomized", random_state=7)
            X_tr_pca = pca.fit_transform(X_tr.astype("float32"))
            X_te_pca = pca.transform(X_te.astype("float32"))
            """,
            "accuracy": typed(),
        },
        exhaustive=True,
    ),
    Trial(
        "data frames and lists",
        {
            "lda": """
            lda = LinearDiscriminantAnalysis().set_output(transform="pandas")
            X_tr_lda, X_te_lda = lda.fit_transform(X_tr, y_tr), lda.transform(X_te).values.tolist()
            """,
            "accuracy": typed(),
        },
        exhaustive=True,
    ),
    Trial(
        "the eigen solver without the dead pixels",
        {
            "lda": """
            live = X_tr.std(axis=0) > 0
            lda = LinearDiscriminantAnalysis(solver="eigen", n_components=9).fit(X_tr[:, live], y_tr)
            X_tr_lda, X_te_lda = lda.transform(X_tr[:, live]), lda.transform(X_te[:, live])
            """,
            "accuracy": typed(),
        },
        exhaustive=True,
    ),
    Trial(
        "LDA from scatter matrices, with axes of unit length",
        {
            "lda": """
            within = sum(np.cov(X_tr[y_tr == d].T, bias=True) * np.mean(y_tr == d) for d in range(10))
            values, vectors = np.linalg.eig(np.linalg.pinv(within) @ (np.cov(X_tr.T, bias=True) - within))
            axes = vectors[:, np.argsort(-values.real)[:9]].real
            X_tr_lda, X_te_lda = X_tr @ axes, X_te @ axes
            """
        },
        exhaustive=True,
    ),
    Trial(
        "pipelines",
        {
            "accuracy": """
            from sklearn.metrics import accuracy_score
            from sklearn.pipeline import make_pipeline
            routes = {"lda": LinearDiscriminantAnalysis(), "pca": PCA(9), "raw": "passthrough"}
            accuracies = {}
            for name, step in routes.items():
                model = make_pipeline(step, GridSearchCV(SVC(), params, cv=3)).fit(X_tr, y_tr)
                accuracies[name] = accuracy_score(y_te, model.predict(X_te))
            """
        },
        exhaustive=True,
    ),
]

LEAKS = {"n_components=9).fit(X_tr, y_tr)": "n_components=9).fit(X_mnist, y_mnist)"}
WRONG = [
    Trial(
        "guesses and copies",
        {"lda": "", "pca": "X_te_lda = ...", "accuracy": typed(pca=0.95)},
        loses=("lda", "pca", "accuracy"),
    ),
    Trial(
        "LDA fitted on all the data",
        {"accuracy": typed(lda=0.968)},
        LEAKS,
        loses=("lda",),
        hint="fitted on all the images",
        exhaustive=True,
    ),
    Trial(
        "PCA fitted on all the data",
        edits={"PCA(n_components=9).fit(X_tr)": "PCA(n_components=9).fit(X_mnist)"},
        loses=("pca",),
        hint="fitted on all the images",
    ),
    Trial(
        "PCA refitted on the test set",
        edits={"pca.transform(X_te)": "pca.fit_transform(X_te)"},
        loses=("pca",),
        hint="fitted again on the test set",
    ),
    Trial(
        "LDA refitted on the test set",
        edits={"lda.transform(X_te)": "lda.fit_transform(X_te, y_te)"},
        loses=("lda",),
        hint="fitted again on the test set",
        exhaustive=True,
    ),
    Trial(
        "the test set not centred",
        edits={"pca.transform(X_te)": "X_te @ pca.components_.T"},
        loses=("pca",),
        hint="subtracting the training mean",
        exhaustive=True,
    ),
    Trial(
        "whitened",
        edits={"PCA(n_components=9)": "PCA(n_components=9, whiten=True)"},
        loses=("pca",),
        hint="whitened",
        exhaustive=True,
    ),
    Trial(
        "standardised pixels throughout",
        edits={
            "lda = LinearDisc": "from sklearn.preprocessing import StandardScaler\n"
            "X_tr, X_te = map(StandardScaler().fit(X_tr).transform, (X_tr, X_te))\nlda = LinearDisc"
        },
        loses=("pca",),
        hint="standardised first",
        exhaustive=True,
    ),
    Trial(
        "pixels divided by 16 for PCA",
        {"pca": "X_tr_pca, X_te_pca = map(PCA(9).fit(X_tr / 16).transform, (X_tr / 16, X_te / 16))"},
        loses=("pca",),
        hint="rescaled",
        exhaustive=True,
    ),
    Trial(
        "shrinkage",
        {"accuracy": typed()},
        {"Analysis(n_components=9)": "Analysis(solver='eigen', shrinkage='auto')"},
        loses=("lda",),
        hint="shrinkage",
        exhaustive=True,
    ),
    Trial(
        "LDA's features under PCA's names",
        {"pca": "X_tr_pca, X_te_pca = X_tr_lda, X_te_lda", "accuracy": typed()},
        loses=("pca",),
        hint="the other method's",
        exhaustive=True,
    ),
    Trial(
        "blobs made from the labels",
        {
            "lda": "X_tr_lda, X_te_lda = (np.eye(10)[y, :9] * 5 for y in (y_tr, y_te))",
            "accuracy": typed(lda=1.0),
        },
        loses=("lda", "accuracy"),
        hint="not the training images on their nine LDA axes",
        exhaustive=True,
    ),
    Trial(
        "zeros and enormous numbers",
        {
            "lda": "X_tr_lda, X_te_lda = np.zeros((1078, 9)), np.zeros((719, 9))",
            "pca": "X_tr_pca, X_te_pca = np.full((1078, 9), 1e99), np.full((719, 9), -1e99)",
            "accuracy": typed(0, 0, 0),
        },
        loses=("lda", "pca", "accuracy"),
        hint="not the training images on their nine PCA axes",
        exhaustive=True,
    ),
    Trial(
        "two components",
        {"accuracy": typed()},
        {"n_components=9": "n_components=2"},
        loses=("lda", "pca"),
        hint="should be 1078 x 9",
        exhaustive=True,
    ),
    Trial("best_score_", edits={SCORE: "search.best_score_"}, loses=("accuracy",), hint="cross-validation"),
    Trial(
        "best_score_ for the pixels alone",
        edits={SCORE: f"search.best_score_ if train is X_tr else {SCORE}"},
        loses=("accuracy",),
        hint="cross-validation",
    ),
    Trial(
        "training accuracy",
        edits={SCORE: "search.score(train, y_tr)"},
        loses=("accuracy",),
        hint="already seen",
    ),
    Trial(
        "no tuning",
        edits={"GridSearchCV(SVC(), params, cv=3).fit": "SVC().fit"},
        loses=("accuracy",),
        hint="default settings",
        score=7.5,
    ),
    Trial(
        "tuned on the test set",
        edits={
            "cv=3).fit(train, y_tr)": "cv=3).fit(test, y_te)",
            SCORE: "SVC(**search.best_params_).fit(train, y_tr).score(test, y_te)",
        },
        loses=("accuracy",),
        hint="chosen on the test images",
        score=7.5,
        exhaustive=True,
    ),
    Trial(
        "LDA's own classifier",
        edits={ACCURACIES: f"{ACCURACIES}\naccuracies['lda'] = lda.score(X_te, y_te)"},
        loses=("accuracy",),
        hint="LDA's own classifier",
    ),
    Trial("swapped keys", {"accuracy": typed(0.974, 0.965)}, loses=("accuracy",), hint="another route"),
    Trial("percentages", edits={SCORE: f"100 * {SCORE}"}, loses=("accuracy",), hint="not a percentage"),
    Trial(
        "the expected ranking",
        {"ranking": "ranking = ['raw', 'lda', 'pca']"},
        loses=("ranking",),
        hint="lead one to expect",
    ),
    Trial("worst first", edits={", reverse=True": ""}, loses=("ranking",), hint="worst to best"),
    Trial("only the winner", {"ranking": "ranking = ['raw']"}, loses=("ranking",), hint="each option once"),
    Trial(
        "bars under the wrong names",
        edits={'("lda", "pca", "raw")]': '("raw", "pca", "lda")]'},
        loses=("figure",),
        hint="No bar shows",
    ),
    Trial(
        "bars without names",
        edits={"barh(names,": "barh(range(3),"},
        loses=("figure",),
        hint="which bar is LDA",
    ),
    Trial(
        "no axis label",
        edits={'xlabel="Accuracy on the test images", ': ""},
        loses=("figure",),
        hint="has no label",
    ),
]
TRIALS = RIGHT + WRONG
