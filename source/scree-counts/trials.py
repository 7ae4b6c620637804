from autograder.trials import Trial

SHARES = "np.cumsum(PCA().fit(X).explained_variance_ratio_)"
PLOTTED = "np.cumsum(PCA().fit(data).explained_variance_ratio_)"
COUNT = "int(np.argmax(retained >= threshold)) + 1"
COUNTS = "np.arange(1, len(shares) + 1)"
CURVES = """
ratios = {"digits": PCA().fit(X_mnist).explained_variance_ratio_,
          "process": PCA().fit(X_scaled).explained_variance_ratio_}
table = pd.DataFrame({name: pd.Series(r.cumsum(), range(1, len(r) + 1)) for name, r in ratios.items()})
table = table.rename_axis("k")
long = table.head(25).reset_index().melt("k")
"""


def function(name, body, **marks):
    code = "def components_needed(A, share):\n    " + body.replace("; ", "\n    ")
    return Trial(name, {"components_needed": code}, **marks)


def figure(name, drawing, **marks):
    return Trial(name, {"figure": CURVES + drawing}, **marks)


def everywhere(name, shares, hint):
    """The same wrong curve in the function and in the figure."""
    edits = {SHARES: shares, PLOTTED: shares.replace("X", "data")}
    return Trial(name, edits=edits, loses=("components_needed",), hint=hint)


def running(sizes):
    return f"(lambda s: s.cumsum() / s.sum())({sizes})"


RIGHT = [
    Trial("a label with both words", edits={"Process, standardised": "Raw process data, standardised"}),
    Trial("rounded to two decimals", edits={PLOTTED: f"{PLOTTED}.round(2)"}),
    figure(
        "bars in two colours, past the threshold and short of it",
        "fig_scree, axes = plt.subplots(1, 2)\nfor ax, name in zip(axes, table):\n"
        "    for part in (table[name][table[name] < 0.9], table[name][table[name] >= 0.9]):\n"
        "        ax.bar(part.index, part)\n"
        '    ax.set(title=name, xlabel="k", ylabel="share")',
    ),
    function("threshold given to PCA", "return PCA(n_components=share).fit(A).n_components_"),
    function(
        "covariance with a complex solver",
        "import scipy.linalg; w = np.sort(scipy.linalg.eigvals(np.cov(A.T)).real)[::-1]; "
        "return np.searchsorted(w.cumsum() / w.sum(), share) + 1",
    ),
    function(
        "SVD in single precision, as a float",
        'A = A.astype("float32"); s = np.linalg.svd(A - A.mean(0), compute_uv=False) ** 2; '
        "return float((s.cumsum() < share * s.sum()).sum() + 1)",
    ),
    function(
        "pandas, as an array of one",
        "w = pd.Series(np.linalg.eigvalsh(pd.DataFrame(A).cov())[::-1]); "
        "return np.flatnonzero(w.cumsum() / w.sum() >= share)[:1] + 1",
    ),
    Trial(
        "sample deviation, and a pipeline",
        {
            "process": "X_process = process[process.notna().all(axis=1)]\n"
            "k_process = PCA(0.9).fit_transform(X_process).shape[1]",
            "scaled": "X_scaled = (X_process - X_process.mean()) / X_process.std()\n"
            "from sklearn.pipeline import make_pipeline\n"
            "k_process_scaled = make_pipeline(StandardScaler(), PCA(0.9)).fit(X_process)[-1].n_components_",
        },
    ),
    Trial("a capital letter", {"more_compressible": 'more_compressible = "Process "'}),
    Trial("percentages", edits={PLOTTED: f"100 * {PLOTTED}"}),
    Trial("starting from nothing at zero", edits={f"{COUNTS}, shares": "np.r_[0, shares]"}),
    Trial(
        "twenty components from the randomised solver",
        edits={"PCA().fit(data)": 'PCA(20, svd_solver="randomized", random_state=3).fit(data)'},
    ),
    figure("pandas lines", 'fig_scree = table.plot(ylabel="share", marker=".", logx=True).figure'),
    figure("pandas grouped bars", 'fig_scree = table.head(12).plot.bar(ylabel="share")'),
    figure(
        "seaborn lines",
        'import seaborn as sns\nfig_scree = sns.lineplot(long, x="k", y="value", hue="variable")',
    ),
    figure(
        "seaborn categories in a grid",
        "import seaborn as sns\n"
        'fig_scree = sns.catplot(long, x="k", y="value", col="variable", kind="point")',
    ),
    figure(
        "bars and steps in titled panels",
        "fig_scree, axes = plt.subplots(1, 2)\nfor ax, (name, r) in zip(axes, ratios.items()):\n"
        "    k = np.arange(len(r)) + 1\n    ax.bar(k, r); ax.step(k, r.cumsum()); ax.set_title(name)\n"
        'fig_scree.supxlabel("k"); fig_scree.supylabel("share"); plt.close()',
    ),
    figure(
        "filled areas alone",
        "for name, r in ratios.items():\n"
        "    plt.fill_between(np.arange(len(r)) + 1, r.cumsum(), alpha=0.4, label=name)\n"
        'plt.xlabel("k"); plt.ylabel("share"); plt.legend(); fig_scree = plt.gcf()',
    ),
    figure("pandas areas, stacked", 'fig_scree = table.plot.area(ylabel="share")'),
    figure(
        "components named on the axis",
        "for name in table:\n"
        '    plt.plot([f"PC{k}" for k in range(1, 11)], table[name].head(10), label=name)\n'
        'plt.xlabel("component"); plt.ylabel("share"); plt.legend(); fig_scree = plt.gcf()',
    ),
]

WRONG = [
    Trial(
        "counts from zero throughout, as the chapter does",
        edits={COUNT: "np.argmax(retained >= threshold)", COUNTS: "range(len(shares))"},
        loses=("components_needed",),
        hint="one too low",
    ),
    Trial("one too many", edits={COUNT: f"{COUNT} + 1"}, loses=("components_needed",), hint="one too high"),
    everywhere("not centred", running("np.linalg.svd(X, compute_uv=False) ** 2"), "not centred"),
    everywhere("singular values", running("PCA().fit(X).singular_values_"), "Singular values"),
    everywhere("smallest first", running("np.linalg.eigvalsh(np.cov(X.T))"), "smallest components"),
    everywhere("column variances", running("np.sort(X.var(axis=0))[::-1]"), "its diagonal"),
    everywhere(
        "always standardises", SHARES.replace("(X)", "(StandardScaler().fit_transform(X))"), "their own units"
    ),
    Trial(
        "fixed threshold",
        edits={">= threshold": ">= 0.9"},
        loses=("components_needed",),
        hint="ignores `threshold`",
    ),
    Trial(
        "all three read off the chapter's kind of plot",
        edits={", 0.9)  # SOLUTION": ", 0.9) - 1  # SOLUTION"},
        loses=("digits",),
        hint="the chapter's scree plots",
    ),
    Trial(
        "standardised digits",
        {"digits": "k_digits = components_needed(StandardScaler().fit_transform(X_mnist), 0.9)"},
        loses=("digits",),
        hint="were standardised",
    ),
    Trial(
        "ninety-five percent",
        edits={", 0.9)  # SOLUTION": ", 0.95)  # SOLUTION"},
        loses=("digits",),
        hint="for 95%",
    ),
    Trial(
        "gaps filled with zero", edits={"dropna()": "fillna(0)"}, loses=("process",), hint="filled with zero"
    ),
    Trial(
        "scaled by range, which shows only in the curve",
        edits={"StandardScaler().fit_transform(X_process)": "X_process / np.ptp(X_process, axis=0)"},
        loses=("scaled",),
        score=9,
        hint="by their range",
    ),
    Trial(
        "gaps filled with the mean, which shows only in the curves",
        edits={"dropna()": "fillna(process.mean())"},
        loses=("process",),
        score=9,
        hint="were filled in",
    ),
    Trial(
        "gaps filled with a marker, in the counts and the curves",
        edits={
            "dropna()": "fillna(-999)",
            "StandardScaler().fit_transform(X_process)": "StandardScaler().fit_transform(process.dropna())",
            '("Process, standardised", X_scaled, "--"),': "",
        },
        loses=("process",),
        hint="Drop",
    ),
    Trial(
        "scaled by the largest value, in the count and the only process curve",
        edits={
            "StandardScaler().fit_transform(X_process)": "X_process / X_process.max(axis=0)",
            '("Process, as logged", X_process, ":"),': "",
        },
        loses=("scaled",),
        hint="The count is",
    ),
    Trial(
        "never standardised",
        edits={"StandardScaler().fit_transform(X_process)": "X_process"},
        loses=("scaled",),
        hint="not standardised",
    ),
    Trial(
        "a wrong count, and a conclusion to match",
        edits={"components_needed(X_scaled, 0.9)": "30"},
        loses=("scaled",),
        hint="not each row",
    ),
    Trial(
        "more components is more compressible",
        {"more_compressible": 'more_compressible = "digits"'},
        loses=("more_compressible",),
        hint="more components, not fewer",
    ),
    Trial(
        "only the plot counts from zero", edits={f"{COUNTS}, ": ""}, loses=("figure",), hint="counting at 0"
    ),
    Trial(
        "shares not added up",
        edits={PLOTTED: PLOTTED.removeprefix("np.cumsum")},
        loses=("figure",),
        hint="np.cumsum",
    ),
    Trial(
        "curves made up to look right",
        edits={PLOTTED: "1 - 0.1 ** (np.arange(1, 41) / components_needed(data, 0.9))"},
        loses=("figure",),
        hint="No curve shows",
    ),
    figure(
        "names swapped",
        'fig_scree = table.set_axis(["process", "digits"], axis=1).plot(ylabel="share")',
        loses=("figure",),
        hint="labelled as the process",
    ),
    figure(
        "filled areas under each other's names",
        'plt.stackplot(table.index[:30], table.head(30).T, labels=["process", "digits"])\n'
        'plt.xlabel("k"); plt.ylabel("share"); plt.legend(); fig_scree = plt.gcf()',
        loses=("figure",),
        hint="labelled as the process",
    ),
    figure(
        "digits alone",
        'fig_scree = table[["digits"]].plot(ylabel="share")',
        loses=("figure",),
        hint="fewer than two",
    ),
    figure(
        "no legend",
        'fig_scree = table.plot(ylabel="share", legend=False)',
        loses=("figure",),
        hint="which curve",
    ),
    Trial(
        "every form wrong",
        {
            "components_needed": f"def components_needed(X, threshold):\n    return {SHARES}",
            "digits": "k_digits = 0.9032",
            "process": 'k_process = "three"',
            "scaled": "k_process_scaled = [8, 9]",
            "figure": "fig_scree = plt.figure()",
            "more_compressible": 'more_compressible = "dow"',
        },
        loses=("components_needed", "digits", "process", "scaled", "figure", "more_compressible"),
        hint="not a whole number",
    ),
    Trial(
        "guesses and copies",
        {
            "components_needed": "def components_needed(X, threshold):\n    return 20",
            "process": "k_process = 20",
            "scaled": "k_process_scaled = 20",
            "figure": "",
            "more_compressible": 'more_compressible = "process"',
        },
        loses=("components_needed", "digits", "process", "scaled", "figure"),
        hint="one too low",
    ),
    Trial(
        "one too low in the function, and so in each count",
        edits={COUNT: "int(np.argmax(retained >= threshold))"},
        loses=("components_needed",),
        hint="one too low",
        follows=("digits", "process", "scaled"),
    ),
]
TRIALS = RIGHT + WRONG
