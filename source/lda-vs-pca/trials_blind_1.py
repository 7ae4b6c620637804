"""Model-written answers to lda-vs-pca, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "sorted horizontal pandas bars in percent",
        answers={
            "figure": """
        import pandas as pd
        fig_accuracy, ax = plt.subplots(figsize=(6, 2.5))
        s = pd.Series(accuracies).rename({"lda": "LDA (9)", "pca": "PCA (9)", "raw": "Raw pixels (64)"})
        (100 * s).sort_values().plot.barh(ax=ax, color="slategrey")
        ax.bar_label(ax.containers[0], fmt="%.1f%%", label_type="center", color="w")
        ax.set_xlabel("Test images classified correctly (%)")
    """
        },
        exhaustive=True,
    ),
    Trial(
        "bars named only by the legend",
        answers={
            "figure": """
        fig_accuracy, ax = plt.subplots()
        for i, (key, hatch) in enumerate(zip(["raw", "lda", "pca"], ["//", "..", "xx"])):
            ax.bar_label(ax.bar(0.3 * i, accuracies[key], 0.25, hatch=hatch, label=key.upper()), fmt="%.3f")
        ax.set(xticks=[], ylabel="Hold-out accuracy", ylim=(0, 1.25))
        ax.legend(ncols=3, loc="upper center")
    """
        },
        exhaustive=True,
    ),
    Trial(
        "error bars, and a second axis that counts images",
        answers={
            "figure": r"""
        acc = np.array([accuracies[k] for k in ("pca", "lda", "raw")])
        n = len(y_te)
        fig_accuracy, ax = plt.subplots()
        ax.bar(["PCA\n+ SVC", "LDA\n+ SVC", "raw\n+ SVC"], acc, yerr=1.96 * np.sqrt(acc * (1 - acc) / n),
               capsize=6, color="wheat", edgecolor="k")
        ax.axhline(acc[2], ls="--", color="r", label="no reduction")
        ax.set(ylim=(0.9, 1.005), ylabel=r"Accuracy, $n_\mathrm{correct}/n_\mathrm{test}$")
        ax.secondary_yaxis("right", functions=(lambda a: a * n, lambda c: c / n)).set_ylabel("Images right")
        ax.legend()
    """
        },
        exhaustive=True,
    ),
    Trial(
        "seaborn bars at full scale and zoomed",
        answers={
            "figure": """
        import seaborn as sns
        fig_accuracy, axs = plt.subplots(1, 2, figsize=(9, 4), layout="constrained")
        for ax in axs:
            sns.barplot(x=list(accuracies), y=list(accuracies.values()), hue=list(accuracies), ax=ax)
            for bars in ax.containers:
                ax.bar_label(bars, fmt="%.4f")
        axs[0].set_title("Full scale")
        axs[1].set(title="Zoom", ylim=(0.93, 1))
        fig_accuracy.supylabel("Test accuracy")
    """
        },
        exhaustive=True,
    ),
    Trial(
        "bars drawn over grey 100% tracks",
        answers={
            "figure": """
        from matplotlib.ticker import PercentFormatter
        fig_accuracy, ax = plt.subplots(figsize=(7, 2.5))
        ax.barh(range(3), 1, color="0.9")
        bars = ax.barh(range(3), [accuracies[k] for k in ("lda", "pca", "raw")], color="seagreen")
        ax.bar_label(bars, fmt="{:.1%}", padding=-45, color="white")
        ax.set_yticks(range(3), ["LDA", "PCA", "Raw"])
        ax.invert_yaxis()
        ax.xaxis.set_major_formatter(PercentFormatter(1))
        ax.set_xlabel("Accuracy on unseen digits")
    """
        },
        exhaustive=True,
    ),
    Trial(
        "heights sorted but names not",
        answers={
            "figure": """
        fig_accuracy, ax = plt.subplots()
        b = plt.barh(range(3), sorted(accuracies.values(), reverse=True), tick_label=["LDA", "PCA", "raw"])
        plt.bar_label(b, fmt="%.3f")
        plt.xlabel("Accuracy")
    """
        },
        loses=("figure",),
        hint="No bar shows your value for LDA. What shows LDA is labelled as the raw pixels",
        exhaustive=True,
    ),
    Trial(
        "one-row frame, accuracy axis unlabelled",
        answers={
            "figure": """
        import pandas as pd
        fig_accuracy, ax = plt.subplots()
        pd.DataFrame([accuracies], index=["SVC"]).plot.bar(ax=ax, rot=0, xlabel="Route")
    """
        },
        loses=("figure",),
        hint="The accuracy axis has no label",
        exhaustive=True,
    ),
    Trial(
        "PCA by SVD with the training mean, as DataFrames",
        answers={
            "pca": """
        import pandas as pd
        mu = X_tr.mean(axis=0)
        Vt = np.linalg.svd(X_tr - mu, full_matrices=False)[2]
        X_tr_pca, X_te_pca = (pd.DataFrame((X - mu) @ Vt[:9].T).add_prefix("PC") for X in (X_tr, X_te))
    """
        },
        exhaustive=True,
    ),
    Trial(
        "LDA after dropping the constant pixels",
        answers={
            "lda": """
        live = X_tr.std(axis=0) > 0
        lda = LinearDiscriminantAnalysis(n_components=9).fit(X_tr[:, live], y_tr)
        X_tr_lda, X_te_lda = map(lda.transform, (X_tr[:, live], X_te[:, live]))
    """
        },
        exhaustive=True,
    ),
    Trial(
        "PCA fitted on train and test stacked",
        answers={
            "pca": """
        both = PCA(n_components=9).fit_transform(np.vstack([X_tr, X_te]))
        X_tr_pca, X_te_pca = np.split(both, [len(X_tr)])
    """
        },
        loses=("pca",),
        hint="The projection was fitted on all the images, so the test set helped to choose",
        exhaustive=True,
    ),
    Trial(
        "accuracy from the confusion matrix, rounded",
        answers={
            "accuracy": """
        from sklearn.metrics import confusion_matrix
        accuracies = {}
        for key, a, b in [("raw", X_tr, X_te), ("pca", X_tr_pca, X_te_pca), ("lda", X_tr_lda, X_te_lda)]:
            cm = confusion_matrix(y_te, GridSearchCV(SVC(), params, cv=3).fit(a, y_tr).predict(b))
            accuracies[key] = np.round(cm.trace() / cm.sum(), 3)
    """,
            "ranking": """
        ranking = list(np.array(list(accuracies))[np.argsort([-a for a in accuracies.values()])])
    """,
        },
        exhaustive=True,
    ),
    Trial(
        "ranking sorts the items by name",
        answers={
            "ranking": """
        ranking = [key for key, value in sorted(accuracies.items())]
    """
        },
        loses=("ranking",),
        hint="The ranking runs from worst to best",
        exhaustive=True,
    ),
]
