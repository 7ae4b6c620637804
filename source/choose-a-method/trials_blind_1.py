"""Model-written answers to choose-a-method, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "sorted horizontal pandas bars with values",
        answers={
            "figure": """
            import pandas as pd
            fig_misfit, ax = plt.subplots(layout="tight")
            pd.Series(misfits).sort_values().plot.barh(ax=ax, color="slateblue")
            ax.bar_label(ax.containers[0], fmt="%.2g", padding=2)
            ax.set(xlabel=r"$1 - R^2$ of a linear fit", ylabel="Technique")
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "seaborn bars in percent, coloured by linearity",
        answers={
            "figure": """
            import pandas as pd
            import seaborn as sns
            frame = pd.DataFrame({"Algorithm": list(misfits),
                                  "Variance left unexplained (%)": [100 * m for m in misfits.values()],
                                  "kind": ["linear" if m < 1e-6 else "nonlinear" for m in misfits.values()]})
            fig_misfit, ax = plt.subplots(figsize=(8, 4))
            sns.barplot(frame, x="Algorithm", y="Variance left unexplained (%)", hue="kind", ax=ax)
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "heights sorted but names not",
        answers={
            "figure": """
            fig_misfit, ax = plt.subplots(figsize=(8, 4))
            ax.bar(range(8), sorted(misfits.values(), reverse=True), tick_label=list(misfits))
            ax.set(xlabel="Method", ylabel="Linear misfit")
        """,
        },
        loses=("figure",),
        hint="No bar shows your value for kernel PCA. What shows kernel PCA is labelled as",
        exhaustive=True,
    ),
    Trial(
        "misfit from variance-weighted R2",
        answers={
            "misfit": """
            from sklearn.linear_model import LinearRegression
            from sklearn.metrics import r2_score
            def linear_misfit(X, Z):
                fitted = LinearRegression().fit(X, Z).predict(X)
                return 1 - r2_score(Z, fitted, multioutput="variance_weighted")
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "kernel PCA for the million spectra",
        answers={
            "jobs": """
            for_monitoring, for_suppliers = "PCA", "LDA"
            for_archive, for_pathways = "kernel PCA", "PHATE"
        """,
        },
        loses=("jobs",),
        hint="Another method suits this job better",
        exhaustive=True,
    ),
    Trial(
        "misfit by QR with a column of ones",
        answers={
            "misfit": """
            def linear_misfit(X, Z):
                Q, _ = np.linalg.qr(np.c_[np.ones(len(X)), X])
                return float(np.linalg.norm(Z - Q @ (Q.T @ Z)) ** 2 / (len(Z) * np.var(Z, axis=0).sum()))
        """,
        },
        exhaustive=True,
    ),
]
