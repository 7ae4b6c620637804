"""Model-written answers to pca-variants, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "pandas grouped bars",
        answers={
            "figure": r"""
            import pandas as pd
            ax = pd.DataFrame({"PCR": r2_pcr, "PLS": r2_pls}, index=ks).plot.bar(rot=0)
            ax.set(xlabel="Latent variables", ylabel="$R^2$ (test)")
            fig_r2 = ax.figure
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "seaborn long form with the good band shaded",
        answers={
            "figure": r"""
            import seaborn as sns
            df = pd.DataFrame({"k": ks, "PLS": r2_pls, "PCR": r2_pcr}).melt("k", var_name="Model",
                    value_name="Test R²")
            fig_r2, ax = plt.subplots()
            sns.lineplot(df, x="k", y="Test R²", hue="Model", style="Model", markers=True, ax=ax)
            ax.axhspan(df["Test R²"].max() - 0.05, df["Test R²"].max(), alpha=0.2)
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "two panels with shared labels and a figure legend, round 2",
        answers={
            "figure": r"""
            fig_r2, (a, b) = plt.subplots(1, 2, sharey=True, figsize=(8, 3.5))
            a.plot(ks, r2_pcr, "bo-", label="Principal component regression")
            b.plot(ks, r2_pls, "rs-", label="Partial least squares")
            fig_r2.supxlabel("Number of components")
            fig_r2.supylabel("Coefficient of determination")
            fig_r2.legend(loc="upper center", ncols=2)
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "one call for both in percent, legend from a list",
        answers={
            "figure": r"""
            fig_r2 = plt.figure()
            plt.plot(ks, 100 * np.c_[r2_pcr, r2_pls], marker="d")
            plt.legend(["PCA + OLS", "PLS"])
            plt.axhline(0, color="k", lw=0.5)
            plt.xlabel("k")
            plt.ylabel("Test variance explained, $R^2$ (%)")
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "dumbbells with proxy legend handles",
        answers={
            "figure": r"""
            from matplotlib.patches import Patch
            fig_r2, ax = plt.subplots()
            for k, a, b in zip(ks, r2_pcr, r2_pls):
                ax.plot([k, k], [a, b], color="0.8", zorder=0)
            ax.scatter(ks, r2_pcr, color="purple")
            ax.scatter(ks, r2_pls, color="orange")
            ax.legend(handles=[Patch(color="purple", label="PCR"), Patch(color="orange", label="PLS")])
            ax.set(xlabel="Scores used", ylabel="r2_score")
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "legend list in the wrong order",
        answers={
            "figure": r"""
            fig_r2, ax = plt.subplots()
            ax.plot(ks, r2_pcr, "o-", ks, r2_pls, "s-")
            ax.legend(["PLS", "PCR"])
            ax.set(xlabel="Components", ylabel="Test $R^2$")
        """,
        },
        loses=("figure",),
        hint="What shows `r2_pcr` is labelled as `r2_pls`",
        exhaustive=True,
    ),
    Trial(
        "PCR drawn twice",
        answers={
            "figure": r"""
            fig_r2, ax = plt.subplots()
            for name, style in [("PCR", "o-"), ("PLS", "x--")]:
                ax.errorbar(ks, r2_pcr, fmt=style, label=name)
            ax.set(xlabel="Components", ylabel="Test $R^2$")
            ax.legend()
        """,
        },
        loses=("figure",),
        hint="No curve shows `r2_pls` against `ks`",
        exhaustive=True,
    ),
    Trial(
        "between as total minus within",
        answers={
            "scatter": r"""
            def scatter_matrices(X, y):
                R = X - pd.DataFrame(X).groupby(np.asarray(y)).transform("mean").to_numpy()
                C = X - X.mean(0)
                return R.T @ R, C.T @ C - R.T @ R
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "between not weighted by class size",
        answers={
            "scatter": r"""
            def scatter_matrices(X, y):
                groups = [X[y == c] for c in np.unique(y)]
                D = np.array([g.mean(0) for g in groups]) - X.mean(0)
                return sum((g - g.mean(0)).T @ (g - g.mean(0)) for g in groups), D.T @ D
        """,
        },
        loses=("scatter",),
        hint="Every class counts equally in `between`",
        exhaustive=True,
    ),
    Trial(
        "Cholesky whitening",
        answers={
            "discriminants": r"""
            def lda_axes(within, between, k):
                A = np.linalg.inv(np.linalg.cholesky(within))
                return A.T @ np.linalg.svd(A @ between @ A.T)[0][:, :k]
            def max_directions(n_classes, n_features):
                return n_features if n_features < n_classes else n_classes - 1
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "PCR by hand with sample standard deviations",
        answers={
            "regression": r"""
            def pcr_predict(X_train, y_train, X_test, k):
                m, s = X_train.mean(0), X_train.std(0, ddof=1)
                U, d, Vt = np.linalg.svd((X_train - m) / s, full_matrices=False)
                return (X_test - m) / s @ Vt[:k].T @ (U[:, :k].T @ y_train / d[:k]) + np.mean(y_train)
            def pls_predict(X_train, y_train, X_test, k):
                model = make_pipeline(StandardScaler(), PLSRegression(k, scale=False))
                return model.fit(X_train, y_train).predict(X_test).ravel()
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "r2_score arguments reversed, conclusion follows",
        answers={
            "process": r"""
            r2_pcr = [r2_score(pcr_predict(X_train, y_train, X_test, k), y_test) for k in ks]
            r2_pls = [r2_score(pls_predict(X_train, y_train, X_test, k), y_test) for k in ks]
        """,
            "conclusion": r"""
            bar = max(r2_pcr + r2_pls) - 0.05
            a, b = (min([k for k, r in zip(ks, rs) if r >= bar], default=99) for rs in (r2_pcr, r2_pls))
            leaner_method = "tie" if a == b else "pcr" if a < b else "pls"
        """,
        },
        loses=("process",),
        hint="The arguments of `r2_score` are in the wrong order",
        exhaustive=True,
    ),
    Trial(
        "R squared by its formula, as tuples turned to lists",
        answers={
            "process": r"""
            def held_out(f, k):
                return 1 - np.mean((f(X_train, y_train, X_test, k).ravel() - y_test) ** 2) / y_test.var()
            r2_pcr, r2_pls = map(list, zip(*[(held_out(pcr_predict, k), held_out(pls_predict,
                    k)) for k in ks]))
        """,
        },
        exhaustive=True,
    ),
]
