"""Model-written answers to choose-a-method, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "sorted horizontal pandas bars with values, round 2",
        answers={
            "figure": r"""
            import pandas as pd
            fig_misfit, ax = plt.subplots()
            pd.Series(misfits).sort_values().plot.barh(ax=ax)
            ax.bar_label(ax.containers[0], fmt="%.2g")
            ax.set(xlabel="Variance left by a linear fit", ylabel="Method")
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "seaborn bars in percent, one hue each",
        answers={
            "figure": r"""
            import seaborn as sns
            fig_misfit, ax = plt.subplots()
            sns.barplot(x=list(misfits), y=[100 * v for v in misfits.values()], hue=list(misfits), ax=ax)
            ax.tick_params(axis="x", rotation=45)
            ax.set(xlabel="Technique", ylabel="Linear misfit (%)")
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "heights sorted but names not, round 2",
        answers={
            "figure": r"""
            fig_misfit, ax = plt.subplots()
            ax.bar(list(misfits), sorted(misfits.values(), reverse=True))
            ax.set(xlabel="Method", ylabel="Linear misfit")
        """,
        },
        loses=("figure",),
        hint="No bar shows your value for kernel PCA. What shows kernel PCA is labelled as",
        exhaustive=True,
    ),
    Trial(
        "misfit as variance weighted R squared",
        answers={
            "misfit": r"""
            from sklearn.linear_model import LinearRegression
            from sklearn.metrics import r2_score
            def linear_misfit(X, Z):
                return 1 - r2_score(Z, LinearRegression().fit(X, Z).predict(X),
                    multioutput="variance_weighted")
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "kernel PCA for the archive",
        answers={
            "jobs": r"""
            for_monitoring, for_suppliers, for_archive, for_pathways = "PCA", "LDA", "kernel PCA", "PHATE"
        """,
        },
        loses=("jobs",),
        hint="Another method suits this job better",
        exhaustive=True,
    ),
]
