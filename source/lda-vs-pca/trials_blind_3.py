"""Model-written answers to lda-vs-pca, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "sorted horizontal pandas bars in percent, round 3",
        answers={
            "figure": r"""
        import pandas as pd
        fig_accuracy, ax = plt.subplots()
        (pd.Series(accuracies).sort_values() * 100).rename(str.upper).plot.barh(ax=ax)
        ax.bar_label(ax.containers[0], fmt="%.1f%%")
        ax.set(xlabel="Test images classified correctly (%)", xlim=(90, 101))
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "bars named by a legend only",
        answers={
            "figure": r"""
        fig_accuracy, ax = plt.subplots()
        for i, (key, name) in enumerate([("raw", "Raw pixels"), ("pca", "PCA (9)"), ("lda", "LDA (9)")]):
            ax.bar_label(ax.bar(i, accuracies[key], label=name), fmt="%.3f")
        ax.set(xticks=[], ylabel="Accuracy", ylim=(0, 1.3))
        ax.legend(ncols=3)
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "error bars, baseline and a count axis",
        answers={
            "figure": r"""
        fig_accuracy, ax = plt.subplots()
        p, n = np.array([accuracies[k] for k in ("lda", "pca", "raw")]), len(y_te)
        ax.bar(["LDA\n9 features", "PCA\n9 features", "No reduction\n(raw)"], p,
                yerr=np.sqrt(p * (1 - p) / n))
        ax.axhline(p[2], ls=":", c="k")
        ax.set(ylabel="Test accuracy", ylim=(0.9, 1))
        ax.secondary_yaxis("right", functions=(lambda a: a * n, lambda c: c / n)).set_ylabel("Images right")
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "seaborn bars with hue",
        answers={
            "figure": r"""
        import seaborn as sns
        fig_accuracy, ax = plt.subplots()
        names = [k + " + SVC" for k in accuracies]
        sns.barplot(x=names, y=list(accuracies.values()), hue=names, palette="Set2", ax=ax)
        ax.set_ylabel(r"accuracy $N_\mathrm{correct}/N$")
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "values sorted but names not",
        answers={
            "figure": r"""
        fig_accuracy, ax = plt.subplots()
        ax.bar_label(ax.bar(["LDA", "PCA", "raw"], sorted(accuracies.values(), reverse=True)), fmt="%.3f")
        ax.set_ylabel("Accuracy")
        """,
        },
        loses=("figure",),
        hint="No bar shows your value for LDA. What shows LDA is labelled as the raw pixels",
        exhaustive=True,
    ),
    Trial(
        "projections by matrix products",
        answers={
            "lda": r"""
        lda_fit = LinearDiscriminantAnalysis(n_components=9).fit(X_tr, y_tr)
        X_tr_lda, X_te_lda = ((A - lda_fit.xbar_) @ lda_fit.scalings_[:, :9] for A in (X_tr, X_te))
        """,
            "pca": r"""
        V = np.linalg.svd(X_tr - X_tr.mean(0), full_matrices=False)[2][:9].T
        X_tr_pca, X_te_pca = ((A - X_tr.mean(0)) @ V for A in (X_tr, X_te))
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "ranking sorted by name",
        answers={
            "ranking": r"""
        ranking = sorted(accuracies)
        """,
        },
        loses=("ranking",),
        hint="The ranking runs from worst to best",
        exhaustive=True,
    ),
    Trial(
        "ranking from a Counter",
        answers={
            "ranking": r"""
        from collections import Counter
        ranking = [name for name, _ in Counter(accuracies).most_common()]
        """,
        },
        exhaustive=True,
    ),
]
