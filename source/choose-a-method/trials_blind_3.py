"""Model-written answers to choose-a-method, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "sorted horizontal pandas bars with values, round 3",
        answers={
            "figure": r"""
        import pandas as pd
        fig_misfit, ax = plt.subplots()
        pd.Series(misfits, dtype=float).sort_values().plot.barh(ax=ax)
        ax.bar_label(ax.containers[0], fmt="%.2g")
        ax.set(xlabel="Share of variance not linear in X", ylabel="Technique")
    """
        },
        exhaustive=True,
    ),
    Trial(
        "bars sorted but their names not",
        answers={
            "figure": r"""
        fig_misfit, ax = plt.subplots()
        ax.bar(list(misfits), sorted(misfits.values(), reverse=True), hatch="//")
        ax.set(xlabel="Method", ylabel="Linear misfit")
    """
        },
        loses=("figure",),
        hint="No bar shows your value for kernel PCA. What shows kernel PCA is labelled as",
        exhaustive=True,
    ),
    Trial(
        "misfit as a variance-weighted R squared",
        answers={
            "misfit": r"""
        from sklearn.linear_model import LinearRegression
        from sklearn.metrics import r2_score

        def linear_misfit(X, Z):
            return 1 - r2_score(Z, LinearRegression().fit(X, Z).predict(X), multioutput="variance_weighted")
    """
        },
        exhaustive=True,
    ),
]
