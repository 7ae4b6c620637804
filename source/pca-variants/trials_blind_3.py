"""Model-written answers to pca-variants, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "pandas grouped bars, round 3",
        answers={
            "figure": r"""
        ax = pd.DataFrame({"PCR": r2_pcr, "PLS": r2_pls}, index=ks).plot.bar(rot=0)
        ax.axhline(0, c="k", lw=0.6)
        ax.set(xlabel="Latent variables", ylabel="Test $R^2$")
        fig_r2 = ax.figure
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "log2 axis, spelled-out names and a band of good models",
        answers={
            "figure": r"""
        fig_r2, ax = plt.subplots()
        best = max(*r2_pcr, *r2_pls)
        ax.axhspan(best - 0.05, best, color="gold", alpha=0.3, label="good")
        ax.semilogx(ks, r2_pls, "s-", base=2, label="Partial least squares")
        ax.semilogx(ks, r2_pcr, "o-", base=2, label="Principal component regression")
        ax.set_xticks(ks, ks)
        ax.set(xlabel="$k$", ylabel="Coefficient of determination")
        ax.legend()
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "seaborn hue and style from a melted table",
        answers={
            "figure": r"""
        import seaborn as sns
        long = pd.DataFrame({"k": ks, "pcr": r2_pcr, "pls": r2_pls}).melt("k", var_name="model",
                value_name="R²")
        fig_r2, ax = plt.subplots()
        sns.lineplot(long, x="k", y="R²", hue="model", style="model", markers=True, ax=ax)
        sns.move_legend(ax, "lower center", ncol=2)
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "dumbbells with a figure legend",
        answers={
            "figure": r"""
        fig_r2, ax = plt.subplots()
        ax.vlines(ks, r2_pcr, r2_pls, color="0.7")
        a = ax.scatter(ks, r2_pcr, zorder=3)
        b = ax.scatter(ks, r2_pls, marker="^", zorder=3)
        fig_r2.legend([a, b], ["PCA + OLS (PCR)", "PLS"], loc="upper center", ncols=2)
        ax.set(xlabel="No. of components", ylabel=r"$R^2_\mathrm{test}$")
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "offset bars at the true counts",
        answers={
            "figure": r"""
        fig_r2 = plt.figure()
        plt.bar(np.array(ks) - 0.2, r2_pcr, 0.4, label="PCR")
        plt.bar(np.array(ks) + 0.2, r2_pls, 0.4, label="PLS", hatch="//")
        plt.xticks(ks)
        plt.xlabel("components")
        plt.ylabel("r2_score on held-out rows")
        plt.legend()
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "plotted against position, not ks",
        answers={
            "figure": r"""
        ax = pd.DataFrame({"PCR": r2_pcr, "PLS": r2_pls}).plot(marker="o")
        ax.set(xlabel="Number of components", ylabel="$R^2$")
        fig_r2 = ax.figure
        """,
        },
        loses=("figure",),
        hint="The horizontal axis starts counting at 0. Given one list, matplotlib numbers its",
        exhaustive=True,
    ),
    Trial(
        "stacked columns named the wrong way round",
        answers={
            "figure": r"""
        fig_r2, ax = plt.subplots()
        ax.plot(ks, np.c_[r2_pls, r2_pcr], "o-", label=["PCR", "PLS"])
        ax.set(xlabel="k", ylabel="Test R2")
        ax.legend()
        """,
        },
        loses=("figure",),
        hint="What shows `r2_pcr` is labelled as `r2_pls`",
        exhaustive=True,
    ),
    Trial(
        "scatter by groupby, axes by Cholesky whitening",
        answers={
            "scatter": r"""
        def scatter_matrices(X, y):
            centres = pd.DataFrame(X).groupby(np.asarray(y)).transform("mean").to_numpy()
            E, B = X - centres, centres - X.mean(0)
            return E.T @ E, B.T @ B
        """,
            "discriminants": r"""
        def lda_axes(within, between, k):
            Li = np.linalg.inv(np.linalg.cholesky(within))
            return -Li.T @ np.linalg.svd(Li @ between @ Li.T)[0][:, :k]
        def max_directions(n_classes, n_features):
            return np.minimum(n_classes - 1, n_features)
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "eigh on the unsymmetric product",
        answers={
            "discriminants": r"""
        def lda_axes(within, between, k):
            return np.linalg.eigh(np.linalg.solve(within, between))[1][:, ::-1][:, :k]
        def max_directions(n_classes, n_features):
            return min(n_classes - 1, n_features)
        """,
        },
        loses=("discriminants",),
        hint="`eigh` was given a matrix that is not symmetric",
        exhaustive=True,
    ),
    Trial(
        "PCR by SVD and PLS by hand-written NIPALS",
        answers={
            "regression": r"""
        def pcr_predict(X_train, y_train, X_test, k):
            m, s = X_train.mean(0), X_train.std(0)
            U, d, Vt = np.linalg.svd((X_train - m) / s, full_matrices=False)
            return (X_test - m) / s @ Vt[:k].T @ (U[:, :k].T @ y_train / d[:k]) + y_train.mean()
        def pls_predict(X_train, y_train, X_test, k):
            m, s = X_train.mean(0), X_train.std(0)
            A, B, out = (X_train - m) / s, (X_test - m) / s, y_train.mean()
            for _ in range(k):
                w = A.T @ (y_train - y_train.mean())
                t, u = A @ w, B @ w
                p = A.T @ t / (t @ t)
                out = out + u * (t @ y_train) / (t @ t)
                A, B = A - np.outer(t, p), B - np.outer(u, p)
            return out
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "r2_score arguments reversed",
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
        "scores from a table, choice by idxmax",
        answers={
            "process": r"""
        scores = pd.DataFrame(
            [[r2_score(y_test, f(X_train, y_train, X_test, k)) for f in (pcr_predict, pls_predict)]
                    for k in ks],
            index=ks, columns=["pcr", "pls"])
        r2_pcr, r2_pls = scores.T.values.tolist()
        """,
            "conclusion": r"""
        good = scores >= scores.values.max() - 0.05
        first = good.idxmax()[good.any()]
        leaner_method = "tie" if (first == first.min()).sum() == 2 else first.idxmin()
        """,
        },
        exhaustive=True,
    ),
]
