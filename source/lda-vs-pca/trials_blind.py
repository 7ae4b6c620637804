"""Model-written answers to lda-vs-pca, from the handout alone."""

from autograder.trials import Trial

CHAPTER = {
    "lda": """
        lda_clf = LinearDiscriminantAnalysis(n_components=9)
        lda_clf.fit(X_tr, y_tr)
        X_tr_lda = lda_clf.transform(X_tr)
        X_te_lda = lda_clf.transform(X_te)
    """,
    "pca": """
        pca9 = PCA(n_components=9)
        X_tr_pca = pca9.fit_transform(X_tr)
        X_te_pca = pca9.transform(X_te)
    """,
    "accuracy": """
        svc_lda = GridSearchCV(SVC(kernel='rbf'), params, cv=3)
        svc_lda.fit(X_tr_lda, y_tr)
        svc_pca = GridSearchCV(SVC(kernel='rbf'), params, cv=3)
        svc_pca.fit(X_tr_pca, y_tr)
        svc_full = GridSearchCV(SVC(kernel='rbf'), params, cv=3)
        svc_full.fit(X_tr, y_tr)
        accuracies = {}
        accuracies['lda'] = round(svc_lda.best_estimator_.score(X_te_lda, y_te), 3)
        accuracies['pca'] = round(svc_pca.best_estimator_.score(X_te_pca, y_te), 3)
        accuracies['raw'] = round(svc_full.best_estimator_.score(X_te, y_te), 3)
    """,
    "figure": """
        fig_accuracy = plt.figure()
        plt.bar(1, accuracies['lda'])
        plt.bar(2, accuracies['pca'])
        plt.bar(3, accuracies['raw'])
        plt.xticks([1, 2, 3], ['SVC on LDA (9 dims)', 'SVC on PCA (9 dims)', 'SVC on raw (64 dims)'])
        plt.ylim(0.9, 1)
        plt.ylabel('score')
        plt.show()
    """,
    "ranking": "ranking = sorted(accuracies, key=accuracies.get, reverse=True)",
}

PANDAS = CHAPTER | {
    "accuracy": """
        import pandas as pd
        from sklearn.metrics import accuracy_score
        routes = {'raw': (X_tr, X_te), 'pca': (X_tr_pca, X_te_pca), 'lda': (X_tr_lda, X_te_lda)}
        rows = []
        for route, (train, test) in routes.items():
            search = GridSearchCV(SVC(), params, cv=3).fit(train, y_tr)
            rows.append({'route': route, 'accuracy': accuracy_score(y_te, search.predict(test))})
        table = pd.DataFrame(rows)
        accuracies = table.set_index('route')['accuracy'].to_dict()
    """,
    "figure": """
        import seaborn as sns
        grid = sns.catplot(table, x='accuracy', y='route', hue='route', kind='bar', height=3, aspect=2)
        for bars in grid.ax.containers:
            grid.ax.bar_label(bars, fmt='%.3f')
        fig_accuracy = grid.figure
    """,
    "ranking": "ranking = table.sort_values('accuracy', ascending=False)['route'].tolist()",
}

EXPERT = {
    "lda": """
        from sklearn.pipeline import make_pipeline
        def project(step):
            pipe = make_pipeline(step).set_output(transform='pandas').fit(X_tr.astype('float32'), y_tr)
            return (pipe.transform(part.astype('float32')) for part in (X_tr, X_te))
        X_tr_lda, X_te_lda = project(LinearDiscriminantAnalysis(n_components=9))
    """,
    "pca": "X_tr_pca, X_te_pca = project(PCA(9, svd_solver='randomized', random_state=1))",
    "accuracy": """
        from collections import OrderedDict
        routes = [('lda', X_tr_lda, X_te_lda), ('pca', X_tr_pca, X_te_pca), ('raw', X_tr, X_te)]
        accuracies = OrderedDict(
            (name, np.float32(GridSearchCV(SVC(), params, cv=3, n_jobs=-1).fit(a, y_tr).score(b, y_te)))
            for name, a, b in routes
        )
    """,
    "figure": """
        fig_accuracy, ax = plt.subplots(layout='constrained')
        share = np.array(list(accuracies.values()))
        error = np.sqrt(share * (1 - share) / len(y_te))
        bars = ax.bar(['LDA', 'PCA', 'All 64 pixels'], 100 * share, yerr=100 * error, capsize=4)
        ax.bar_label(bars, fmt='%.1f%%')
        ax.axhline(10, ls=':', label='chance')
        ax.set_ylabel('Test accuracy (%)')
        ax.legend()
    """,
    "ranking": "ranking = list(np.array(list(accuracies))[np.argsort(-share)])",
}

TRIALS = [
    Trial("blind: the chapter's code, one bar at a time", CHAPTER, exhaustive=True),
    Trial("blind: a table, and seaborn's horizontal bars", PANDAS, exhaustive=True),
    Trial("blind: float32 frames, percentages with error bars", EXPERT, exhaustive=True),
    Trial(
        "blind: PCA refitted to the test images",
        CHAPTER | {"pca": "X_tr_pca = PCA(9).fit_transform(X_tr)\nX_te_pca = PCA(9).fit_transform(X_te)"},
        loses=("pca",),
        hint="fitted again on the test set",
        exhaustive=True,
    ),
    Trial(
        "blind: reports the cross-validation score",
        PANDAS
        | {
            "accuracy": PANDAS["accuracy"].replace(
                "accuracy_score(y_te, search.predict(test))", "search.best_score_"
            )
        },
        loses=("accuracy",),
        hint="cross-validation score",
        exhaustive=True,
    ),
    Trial(
        "blind: LDA fitted to all images, as early in the chapter",
        CHAPTER | {"lda": CHAPTER["lda"].replace("fit(X_tr, y_tr)", "fit(X_mnist, y_mnist)")},
        loses=("lda",),
        hint="fitted on all the images",
        exhaustive=True,
    ),
]
