"""Model-written answers to scree-counts, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "pandas frame of unequal lengths, percent formatter",
        answers={
            "figure": r"""
        from matplotlib.ticker import PercentFormatter
        full = process.dropna()
        tables = {"Digits": X_mnist, "Plant, as logged": full,
                  "Plant, standardised": (full - full.mean()) / full.std()}
        curves = {n: PCA().fit(t).explained_variance_ratio_.cumsum() for n, t in tables.items()}
        table = pd.DataFrame({n: pd.Series(r, index=range(1, len(r) + 1)) for n, r in curves.items()})
        ax = table.plot(grid=True, xlabel="PCs retained", ylabel="Variance kept")
        ax.yaxis.set_major_formatter(PercentFormatter(1))
        ax.hlines(0.9, 1, 64, "k", "dotted")
        fig_scree = ax.figure
    """
        },
        exhaustive=True,
    ),
    Trial(
        "Pareto panels: bars and a cumulative twin axis",
        answers={
            "figure": r"""
        full = process.dropna()
        tables = {"Digits": X_mnist, "Plant, as logged": full,
                  "Plant, standardised": (full - full.mean()) / full.std()}
        curves = {n: PCA().fit(t).explained_variance_ratio_.cumsum() for n, t in tables.items()}
        fig_scree, axes = plt.subplots(1, 3, figsize=(13, 4), layout="constrained")
        for ax, (name, r) in zip(axes, curves.items()):
            k = np.arange(1, 26)
            ax.bar(k, np.diff(r[:25], prepend=0) * 100, color="0.8")
            ax.set(title=name, xlabel="Number of components", ylabel="Individual share (%)")
            twin = ax.twinx()
            twin.plot(k, r[:25] * 100, "r.-")
            twin.axhline(90, ls="--")
            twin.set(ylabel="Cumulative share (%)", ylim=(0, 102))
    """
        },
        exhaustive=True,
    ),
    Trial(
        "steps on a base-2 axis with drop lines",
        answers={
            "figure": r"""
        full = process.dropna()
        tables = {"Digits": X_mnist, "Plant, as logged": full,
                  "Plant, standardised": (full - full.mean()) / full.std()}
        curves = {n: PCA().fit(t).explained_variance_ratio_.cumsum() for n, t in tables.items()}
        fig_scree = plt.figure()
        for name, r in curves.items():
            (line,) = plt.step(np.arange(len(r)) + 1, r, where="post", label=name)
            k90 = np.searchsorted(r, 0.9) + 1
            plt.plot([k90, k90], [0, r[k90 - 1]], ":", color=line.get_color())
            plt.annotate(f"k = {k90}", (k90, 0.05))
        plt.xscale("log", base=2)
        plt.axhspan(0.9, 1, alpha=0.1, color="g")
        plt.xlabel("$k$")
        plt.ylabel(r"$\sum_{i\leq k}\lambda_i / \sum_i \lambda_i$")
        plt.legend(loc="center right")
    """
        },
        exhaustive=True,
    ),
    Trial(
        "seaborn pointplot of the first 25 components",
        answers={
            "figure": r"""
        import seaborn as sns
        full = process.dropna()
        tables = {"Digits": X_mnist, "Plant, as logged": full,
                  "Plant, standardised": (full - full.mean()) / full.std()}
        curves = {n: PCA().fit(t).explained_variance_ratio_.cumsum() for n, t in tables.items()}
        long = pd.DataFrame(
            [(n, k, r[k - 1]) for n, r in curves.items() for k in range(1, 26)],
            columns=["data set", "components kept", "cumulative share of variance"],
        )
        fig_scree, ax = plt.subplots(figsize=(9, 4))
        sns.pointplot(long, x="components kept", y="cumulative share of variance", hue="data set", ax=ax)
        ax.axhline(0.9, color="grey")
    """
        },
        exhaustive=True,
    ),
    Trial(
        "curves from the origin, with a zoomed inset",
        answers={
            "figure": r"""
        full = process.dropna()
        tables = {"Digits": X_mnist, "Plant, as logged": full,
                  "Plant, standardised": (full - full.mean()) / full.std()}
        curves = {n: PCA().fit(t).explained_variance_ratio_.cumsum() for n, t in tables.items()}
        fig_scree, ax = plt.subplots()
        zoom = ax.inset_axes([0.5, 0.3, 0.45, 0.35], xlim=(1, 25), ylim=(85, 95))
        for name, r in curves.items():
            for a in (ax, zoom):
                a.plot(np.r_[0, 100 * r], marker=".", label=name)
        zoom.axhline(90, c="k", lw=0.5)
        ax.indicate_inset_zoom(zoom)
        ax.set(xlabel="Dimensions kept", ylabel="R(k) / %")
        ax.legend(loc="lower right", fontsize=8)
    """
        },
        exhaustive=True,
    ),
    Trial(
        "legend by a list, with the data sets swapped",
        answers={
            "figure": r"""
        full = process.dropna()
        tables = {"Digits": X_mnist, "Plant, as logged": full,
                  "Plant, standardised": (full - full.mean()) / full.std()}
        curves = {n: PCA().fit(t).explained_variance_ratio_.cumsum() for n, t in tables.items()}
        fig_scree, ax = plt.subplots()
        for r in (curves["Plant, standardised"], curves["Digits"]):
            ax.plot(range(1, 41), r[:40], "o-", ms=3)
        ax.legend(["Digits", "Process (standardised)"])
        ax.set(xlabel="k", ylabel="Cumulative variance")
    """
        },
        loses=("figure",),
        hint="The curve of the standardised process data is labelled as the digits",
        exhaustive=True,
    ),
    Trial(
        "pandas default index puts the first share at zero",
        answers={
            "figure": r"""
        full = process.dropna()
        tables = {"Digits": X_mnist, "Plant, as logged": full,
                  "Plant, standardised": (full - full.mean()) / full.std()}
        curves = {n: PCA().fit(t).explained_variance_ratio_.cumsum() for n, t in tables.items()}
        fig_scree, ax = plt.subplots()
        for name, r in curves.items():
            pd.Series(r, name=name).plot(ax=ax, legend=True, marker="x")
        ax.axhline(0.9, c="k")
        ax.set(xlabel="Number of components k", ylabel="R(k)")
    """
        },
        loses=("figure",),
        hint="The curves start counting at 0, as the chapter's do",
        exhaustive=True,
    ),
    Trial(
        "count by a while loop over singular values",
        answers={
            "components_needed": r"""
        def components_needed(X, threshold):
            power = np.linalg.svd(X - X.mean(0), compute_uv=False) ** 2
            k = 1
            while k < len(power) and power[:k].sum() / power.sum() < threshold:
                k += 1
            return k
    """,
            "digits": r"""
        k_digits = PCA(0.9, svd_solver="full").fit_transform(X_mnist).shape[1]
    """,
        },
        exhaustive=True,
    ),
    Trial(
        "scaled count from the correlation matrix",
        answers={
            "scaled": r"""
        spectrum = np.linalg.eigvalsh(process.dropna().corr())[::-1]
        k_process_scaled = 1 + (spectrum.cumsum() < 0.9 * 40).sum()
    """,
            "figure": r"""
        full = process.dropna()
        tables = {"Digits": X_mnist, "Plant, as logged": full,
                  "Plant, standardised": (full - full.mean()) / full.std()}
        curves = {n: PCA().fit(t).explained_variance_ratio_.cumsum() for n, t in tables.items()}
        fig_scree, ax = plt.subplots()
        for name, r in curves.items():
            ax.plot(range(1, len(r) + 1), r, label=name)
        ax.set(xlabel="Components", ylabel="Cumulative share of variance")
        ax.legend()
    """,
        },
        exhaustive=True,
    ),
    Trial(
        "gaps filled with zero throughout",
        answers={
            "process": r"""
        filled = process.fillna(0).to_numpy()
        k_process = components_needed(filled, 0.9)
    """,
            "scaled": r"""
        k_process_scaled = components_needed(StandardScaler().fit_transform(filled), 0.9)
    """,
            "figure": r"""
        curves = {}
        for name, data in [("Digits", X_mnist), ("Process", filled),
                           ("Process, standardised", StandardScaler().fit_transform(filled))]:
            curves[name] = PCA().fit(data).explained_variance_ratio_.cumsum()
        fig_scree, ax = plt.subplots()
        for name, r in curves.items():
            ax.plot(range(1, len(r) + 1), r, label=name)
        ax.set(xlabel="Components", ylabel="Cumulative share of variance")
        ax.legend()
    """,
        },
        loses=("process",),
        hint="The gaps were filled with zero",
        exhaustive=True,
    ),
    Trial(
        "singular values not squared, then used for the digits",
        answers={
            "components_needed": r"""
        def components_needed(X, threshold):
            s = np.linalg.svd(X - X.mean(0), compute_uv=False)
            return int(np.argmax(s.cumsum() / s.sum() >= threshold)) + 1
    """,
            "digits": r"""
        k_digits = components_needed(X_mnist, 0.9)
    """,
        },
        loses=("components_needed",),
        hint="Singular values were added up in place of variances",
        exhaustive=True,
    ),
    Trial(
        "choice by the smaller fraction of columns",
        answers={
            "more_compressible": r"""
        fractions = pd.Series({"digits": k_digits / 64, "process": k_process_scaled / 40})
        more_compressible = fractions.idxmin()
    """
        },
        exhaustive=True,
    ),
]
