"""Model-written answers to scree-counts, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "wide DataFrame in percent on a log axis",
        answers={
            "figure": """
        full = process.dropna()
        sets = {"8x8 images (MNIST)": X_mnist, "Plant, logged units": full,
                "Plant, z-scores": (full - full.mean()) / full.std()}
        table = pd.DataFrame({n: pd.Series(PCA().fit(X).explained_variance_ratio_).cumsum() * 100
                              for n, X in sets.items()})
        table.index = pd.Index(table.index + 1, name="PCs retained")
        ax = table.plot(logx=True, marker=".", grid=True, ylabel="R(k) [%]")
        ax.axhline(90, color="k", ls=":")
        fig_scree = ax.get_figure()
    """
        },
        exhaustive=True,
    ),
    Trial(
        "Pareto panels, bars with the cumulative line on a twin",
        answers={
            "figure": """
        fig_scree, axs = plt.subplots(1, 2, figsize=(10, 4), layout="constrained")
        data = [X_mnist, StandardScaler().fit_transform(process.dropna())]
        for ax, X, name in zip(axs, data, ["Digits", "Distillation train (standardised)"]):
            r = PCA().fit(X).explained_variance_ratio_[:25]
            k = np.arange(1, 26)
            ax.bar(k, r, color="0.75")
            ax.set(title=name, xlabel="Number of components k", ylabel="Individual share")
            twin = ax.twinx()
            twin.plot(k, r.cumsum(), "r.-")
            twin.hlines(0.9, 1, 25, "k", "dashed")
            twin.set(ylabel="Cumulative share of variance", ylim=(0, 1.02))
    """
        },
        exhaustive=True,
    ),
    Trial(
        "steps from the origin, with drop lines and percent ticks",
        answers={
            "figure": r"""
        from matplotlib.ticker import PercentFormatter
        clean = process.dropna().to_numpy()
        fig_scree, ax = plt.subplots()
        for name, X in [("digits", X_mnist), ("process", clean), ("process / std", clean / clean.std(0))]:
            R = np.r_[0, PCA().fit(X).explained_variance_ratio_.cumsum()]
            line, = ax.step(range(len(R)), R, where="post", label=name)
            k = int(np.argmax(R >= 0.9))
            ax.plot([k, k], [0, R[k]], ":", color=line.get_color())
            ax.annotate(f"k = {k}", (k + 0.4, 0.03 + k / 100), color=line.get_color())
        ax.axhline(0.9, color="grey", lw=0.7)
        ax.yaxis.set_major_formatter(PercentFormatter(1))
        ax.set(xlabel="$k$", ylabel=r"$\sum_{i\leq k}\lambda_i\,/\,\sum_i\lambda_i$", xlim=(0, 40))
        fig_scree.legend(loc="upper center", ncols=3)
    """
        },
        exhaustive=True,
    ),
    Trial(
        "seaborn lineplot with hue and style",
        answers={
            "figure": """
        import seaborn as sns
        ok = process[process.notna().all(axis=1)]
        parts = []
        for source, scaling, X in [("digits", "raw", X_mnist), ("process", "raw", ok),
                                   ("process", "standardised", StandardScaler().fit_transform(ok))]:
            R = PCA(30).fit(X).explained_variance_ratio_.cumsum()
            parts.append(pd.DataFrame({"components": range(1, 31), "variance kept": R,
                                       "data": source, "scaling": scaling}))
        fig_scree, ax = plt.subplots()
        sns.lineplot(pd.concat(parts, ignore_index=True), x="components", y="variance kept",
                     hue="data", style="scaling", ax=ax)
        ax.axhspan(0.9, 1, color="green", alpha=0.08)
    """
        },
        exhaustive=True,
    ),
    Trial(
        "three stacked titled panels, shared labels, two-colour dots",
        answers={
            "figure": """
        rows = process.dropna()
        sets = {"Sensors, autoscaled": rows / rows.std(), "Sensors, as logged": rows,
                "Handwritten digits": X_mnist}
        fig_scree, axs = plt.subplots(3, sharex=True, figsize=(6, 7), layout="constrained")
        for ax, (name, X) in zip(axs, sets.items()):
            R = 100 * PCA().fit(X).explained_variance_ratio_.cumsum()
            k = np.arange(len(R)) + 1
            ax.plot(k, R, color="0.7", zorder=0)
            ax.scatter(k[R < 90], R[R < 90], c="red", s=14)
            ax.scatter(k[R >= 90], R[R >= 90], c="green", s=14)
            ax.set_title(name, loc="left")
        fig_scree.supxlabel("Components kept")
        fig_scree.supylabel("Cumulative variance (%)")
    """
        },
        exhaustive=True,
    ),
    Trial(
        "Series.plot leaves the first component at zero",
        answers={
            "figure": """
        fig_scree, ax = plt.subplots()
        for name, X in {"digits": X_mnist, "process": process.dropna()}.items():
            pd.Series(PCA().fit(X).explained_variance_ratio_, name=name).cumsum().plot(ax=ax, style="o-")
        ax.axhline(0.9, c="k", label="90%")
        ax.legend()
        ax.set(xlabel="Number of components", ylabel="Cumulative share")
    """
        },
        loses=("figure",),
        hint="The curves start counting at 0, as the chapter's do",
        exhaustive=True,
    ),
    Trial(
        "legend list in the wrong order",
        answers={
            "figure": """
        fig_scree = plt.figure()
        for X in (StandardScaler().fit_transform(process.dropna()), X_mnist):
            R = np.cumsum(PCA().fit(X).explained_variance_ratio_)
            plt.semilogx(np.arange(1, R.size + 1), R, "s-", ms=3)
        plt.legend(["Digits", "Process (standardised)"])
        plt.xlabel("k")
        plt.ylabel("R(k)")
    """
        },
        loses=("figure",),
        hint="The curve of the standardised process data is labelled as the digits",
        exhaustive=True,
    ),
    Trial(
        "singular values and a while loop",
        answers={
            "components_needed": """
        def components_needed(X, threshold):
            energy = np.linalg.svd(X - X.mean(axis=0), compute_uv=False) ** 2
            k = 1
            while k < len(energy) and energy[:k].sum() / energy.sum() < threshold:
                k += 1
            return k
    """
        },
        exhaustive=True,
    ),
    Trial(
        "counts by a fractional n_components and a pipeline",
        answers={
            "digits": """
        k_digits = PCA(0.9).fit_transform(X_mnist).shape[1]
    """,
            "process": """
        X_process = process.dropna().to_numpy()
        k_process = PCA(0.9).fit(process.loc[~process.isna().any(axis=1)]).n_components_
    """,
            "scaled": """
        X_scaled = StandardScaler().fit_transform(X_process)
        from sklearn.pipeline import make_pipeline
        k_process_scaled = make_pipeline(StandardScaler(), PCA(0.9)).fit(process.dropna())[-1].n_components_
    """,
        },
        exhaustive=True,
    ),
    Trial(
        "correlation matrix for the scaled count, choice by idxmin",
        answers={
            "scaled": """
        X_scaled = StandardScaler().fit_transform(X_process)
        lam = np.linalg.eigvalsh(process.dropna().corr())[::-1]
        k_process_scaled = np.ceil(np.interp(0.9, lam.cumsum() / 40, np.arange(1, 41)))
    """,
            "more_compressible": """
        more_compressible = pd.Series({"digits": k_digits, "process": k_process_scaled}).idxmin()
    """,
        },
        exhaustive=True,
    ),
    Trial(
        "singular values not squared, used throughout",
        answers={
            "components_needed": """
        def components_needed(X, threshold):
            s = PCA().fit(X).singular_values_
            return int((s.cumsum() / s.sum() < threshold).sum()) + 1
    """,
            "digits": """
        k_digits = components_needed(X_mnist, 0.9)
    """,
            "process": """
        X_process = process.dropna().to_numpy()
        k_process = components_needed(process.dropna().to_numpy(), 0.9)
    """,
            "scaled": """
        X_scaled = StandardScaler().fit_transform(X_process)
        k_process_scaled = components_needed(StandardScaler().fit_transform(process.dropna()), 0.9)
    """,
        },
        loses=("components_needed",),
        hint="Singular values were added up in place of variances",
        exhaustive=True,
    ),
    Trial(
        "rows normalised in place of columns",
        answers={
            "scaled": """
        X_scaled = StandardScaler().fit_transform(X_process)
        from sklearn.preprocessing import normalize
        k_process_scaled = components_needed(normalize(process.dropna()), 0.9)
    """
        },
        loses=("scaled",),
        exhaustive=True,
    ),
    Trial(
        "takes more components to mean more compressible",
        answers={
            "more_compressible": """
        more_compressible = "digits" if k_digits > k_process_scaled else "process"
    """
        },
        loses=("more_compressible",),
        hint="That data set needs more components, not fewer",
        exhaustive=True,
    ),
]
