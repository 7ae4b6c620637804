"""Model-written answers to scree-counts, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "wide pandas frame in percent on a log count axis",
        answers={
            "figure": r"""
        full = process.dropna()
        sets = {"Digits": X_mnist, "Plant, raw": full, "Plant, z-scored": (full - full.mean()) / full.std()}
        df = pd.DataFrame({n: pd.Series(PCA().fit(A).explained_variance_ratio_.cumsum()) for n,
                A in sets.items()})
        df.index += 1
        ax = (100 * df).plot(logx=True, marker=".", xlabel="$k$", ylabel="$R(k)$ [%]", grid=True)
        ax.axhspan(90, 100, color="green", alpha=0.1)
        fig_scree = ax.get_figure()
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "Pareto panels with bars and a twin cumulative line",
        answers={
            "figure": r"""
        fig_scree, axs = plt.subplots(1, 2, figsize=(10, 4), layout="constrained")
        Zp = StandardScaler().fit_transform(process.dropna())
        for ax, name, A in zip(axs, ["Handwritten digits", "Process (standardised)"], [X_mnist, Zp]):
            r = PCA().fit(A).explained_variance_ratio_[:30]
            ax.bar(range(1, 31), r, color="0.75")
            ax.set(title=name, xlabel="Number of components", ylabel="Individual share")
            tw = ax.twinx()
            tw.plot(range(1, 31), r.cumsum(), "r.-")
            tw.axhline(0.9, ls="--", c="k")
            tw.set(ylabel="Cumulative share", ylim=(0, 1))
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "steps from the origin with drop lines",
        answers={
            "figure": r"""
        fig, ax = plt.subplots()
        P = process.dropna().values
        for name, A in [("MNIST", X_mnist), ("process as logged", P), ("process scaled", P / P.std(0))]:
            R = np.r_[0, PCA().fit(A).explained_variance_ratio_.cumsum()]
            k = components_needed(A, 0.9)
            (line,) = ax.step(np.arange(len(R)), R, where="post", label=f"{name}: {k} PCs")
            ax.vlines(k, 0, R[k], colors=line.get_color(), linestyles=":")
        ax.plot([0, 64], [0.9, 0.9], "k--")
        ax.set(xlabel="PCs kept", ylabel="Variance retained")
        fig.legend(loc="center right")
        fig_scree = fig
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "seaborn point plot with categorical counts",
        answers={
            "figure": r"""
        import seaborn as sns
        parts = []
        for name, A in {"digits": X_mnist,
                "process": StandardScaler().fit_transform(process.dropna())}.items():
            R = PCA().fit(A).explained_variance_ratio_.cumsum()[:25]
            parts.append(pd.DataFrame({"components": range(1, 26), "cumulative variance": R, "data": name}))
        fig_scree, ax = plt.subplots(figsize=(9, 4))
        sns.pointplot(pd.concat(parts, ignore_index=True), x="components", y="cumulative variance",
                hue="data",
                      errorbar=None, ax=ax)
        ax.axhline(0.9, color="grey")
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "three titled panels with figure-wide labels",
        answers={
            "figure": r"""
        from matplotlib.ticker import PercentFormatter
        P = process.dropna().to_numpy()
        fig_scree, axs = plt.subplots(3, sharex=True, sharey=True, layout="constrained")
        for ax, t, A in zip(axs, ["Process, unscaled", "Process, scaled", "Digits"],
                [P, P / P.std(0), X_mnist]):
            s = np.linalg.svd(A - A.mean(0), compute_uv=False) ** 2
            k = np.arange(len(s)) + 1
            ax.fill_between(k, s.cumsum() / s.sum(), alpha=0.2)
            ax.plot(k, s.cumsum() / s.sum())
            ax.set_title(t, loc="left")
            ax.yaxis.set_major_formatter(PercentFormatter(1))
        fig_scree.supxlabel("Components, k")
        fig_scree.supylabel("Cumulative explained variance")
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "pandas default index starts the curves at zero",
        answers={
            "figure": r"""
        fig_scree, ax = plt.subplots()
        for name, A in [("digits", X_mnist), ("process", StandardScaler().fit_transform(process.dropna()))]:
            pd.Series(PCA().fit(A).explained_variance_ratio_).cumsum().plot(ax=ax, label=name, style="o-")
        ax.set(xlabel="Number of components k", ylabel="R(k)")
        ax.legend()
        """,
        },
        loses=("figure",),
        hint="The curves start counting at 0, as the chapter's do",
        exhaustive=True,
    ),
    Trial(
        "singular values summed without squaring",
        answers={
            "figure": r"""
        fig_scree = plt.figure()
        for name, A in [("digits", X_mnist), ("process", StandardScaler().fit_transform(process.dropna()))]:
            s = PCA().fit(A).singular_values_
            plt.scatter(np.arange(1, s.size + 1), s.cumsum() / s.sum(), label=name, s=12)
        plt.xlabel("k")
        plt.ylabel("Cumulative variance share")
        plt.legend()
        """,
        },
        loses=("figure",),
        hint="Singular values were added up in place of variances",
        exhaustive=True,
    ),
    Trial(
        "counts by a loop over Gram eigenvalues",
        answers={
            "components_needed": r"""
        def components_needed(X, threshold):
            A = X - X.mean(axis=0)
            lam = np.linalg.eigvalsh(A.T @ A)[::-1].clip(0)
            for k in range(1, len(lam) + 1):
                if lam[:k].sum() >= (threshold - 1e-12) * lam.sum():
                    return k
            return len(lam)
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "digit count read off a fractional PCA",
        answers={
            "digits": r"""
        k_digits = PCA(0.9, svd_solver="full").fit_transform(X_mnist).shape[1]
        """,
            "more_compressible": r"""
        more_compressible = min([(k_digits, "digits"), (k_process_scaled, "process")])[1]
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "index returned instead of count, carried forward",
        answers={
            "components_needed": r"""
        def components_needed(X, threshold):
            return int((PCA().fit(X).explained_variance_ratio_.cumsum() < threshold).sum())
        """,
            "digits": r"""
        k_digits = components_needed(X_mnist, 0.9)
        """,
        },
        loses=("components_needed",),
        hint="The count is one too low",
        exhaustive=True,
    ),
    Trial(
        "digits standardised against instructions",
        answers={
            "digits": r"""
        k_digits = components_needed(StandardScaler().fit_transform(X_mnist), 0.9)
        """,
        },
        loses=("digits",),
        hint="The columns were standardised",
        exhaustive=True,
    ),
    Trial(
        "scaled count from the correlation matrix, round 3",
        answers={
            "scaled": r"""
        corr_share = np.linalg.eigvalsh(process[process.notna().all(axis=1)].corr())[::-1].cumsum() / 40
        k_process_scaled = np.searchsorted(corr_share, 0.9) + 1
        """,
            "figure": r"""
        fig_scree, ax = plt.subplots()
        ax.plot(range(1, 41), corr_share, label="process (correlation matrix)")
        ax.plot(range(1, 65), PCA().fit(X_mnist).explained_variance_ratio_.cumsum(), label="digits")
        ax.set(xlabel="k", ylabel="R(k)")
        ax.legend()
        """,
        },
        exhaustive=True,
    ),
]
