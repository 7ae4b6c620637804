"""Model-written answers to lda-vs-pca, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "sorted horizontal pandas bars in percent, round 2",
        answers={
            "figure": r"""
        import pandas as pd
        fig_accuracy, ax = plt.subplots()
        (100 * pd.Series(accuracies)).rename(str.upper).sort_values().plot.barh(ax=ax)
        ax.bar_label(ax.containers[0], fmt="%.1f%%", label_type="center")
        ax.set_xlabel("Test images classified correctly (%)")
    """
        },
        exhaustive=True,
    ),
    Trial(
        "bars named by a legend alone, with binomial error bars",
        answers={
            "figure": r"""
  fig_accuracy, ax = plt.subplots()
  for i, (key, name) in enumerate({"raw": "Raw pixels", "pca": "PCA (9)", "lda": "LDA (9)"}.items()):
      p = accuracies[key]
      ax.bar_label(ax.bar(i, p, yerr=np.sqrt(p * (1 - p) / len(y_te)), capsize=6, label=name), fmt="%.3f")
  ax.set(xticks=[], ylabel="Test accuracy", ylim=(0.9, 1.03))
  ax.legend(ncols=3)
  """
        },
        exhaustive=True,
    ),
    Trial(
        "seaborn bars with long names and a baseline",
        answers={
            "figure": r"""
        import seaborn as sns
        fig_accuracy, ax = plt.subplots()
        names = ["LDA + SVC\n(9 features)", "PCA + SVC\n(9 features)", "raw, no PCA\n(64 features)"]
        sns.barplot(x=names, y=[accuracies[k] for k in ("lda", "pca", "raw")], hue=names, ax=ax)
        ax.axhline(0.1, ls=":", c="k")
        ax.text(2.5, 0.1, "chance")
        ax.set_ylabel(r"$\mathrm{Acc}_{\mathrm{test}}$")
    """
        },
        exhaustive=True,
    ),
    Trial(
        "errors stacked on top of the accuracies",
        answers={
            "figure": r"""
        fig_accuracy, ax = plt.subplots()
        good = np.array(list(accuracies.values()))
        ax.bar_label(ax.bar(list(accuracies), good, label="correct"), fmt="%.3f", label_type="center")
        ax.bar(list(accuracies), 1 - good, bottom=good, color="r", label="misclassified")
        ax.set_ylabel("Accuracy (fraction of the test set)")
        ax.legend(loc="lower right")
    """
        },
        exhaustive=True,
    ),
    Trial(
        "heights sorted but names left in place",
        answers={
            "figure": r"""
        fig_accuracy, ax = plt.subplots()
        bars = ax.bar(range(3), sorted(accuracies.values(), reverse=True), tick_label=["LDA", "PCA", "raw"])
        ax.bar_label(bars, fmt="%.3f")
        ax.set_ylabel("Accuracy")
    """
        },
        loses=("figure",),
        hint="No bar shows your value for LDA. What shows LDA is labelled as the raw pixels",
        exhaustive=True,
    ),
    Trial(
        "pie chart in place of bars",
        answers={
            "figure": r"""
        fig_accuracy, ax = plt.subplots()
        ax.pie(list(accuracies.values()), labels=[f"{k.upper()} {v:.3f}" for k, v in accuracies.items()])
        ax.set_ylabel("Accuracy")
    """
        },
        loses=("figure",),
        hint="The figure is empty of lines, markers and bars",
        exhaustive=True,
    ),
    Trial(
        "ranking by argsort of the negatives",
        answers={
            "ranking": r"""
        ranking = list(np.array(list(accuracies))[np.argsort([-v for v in accuracies.values()])])
    """
        },
        exhaustive=True,
    ),
    Trial(
        "ranking sorts the names, not the scores, upwards",
        answers={
            "ranking": r"""
        ranking = sorted(accuracies)
    """
        },
        loses=("ranking",),
        hint="The ranking runs from worst to best",
        exhaustive=True,
    ),
]
