from autograder.trials import Trial

EVERYTHING = ("model", "loadings", "statistics", "limits", "detection", "figure", "diagnosis")
FIT = "PCA(n_components=10).fit(Z_normal)"
RECENT = "scaler.transform(recent)"
TABLE = "pd.DataFrame(monitor.components_.T, index=sensors, columns=components)"
FIVE = 'list(loadings["PC2"].abs().nlargest(5).index)'
T2 = "np.sum((Z @ P) ** 2 / variances, axis=1)"
ERRORS = "(Z - Z @ P @ P.T) ** 2"
MODEL = "P, variances = monitor.components_.T, monitor.explained_variance_"
CHART = 'pd.DataFrame({"T2": t2_recent, "SPE": spe_recent})'
HOUR = "min(starts, default=None)"
LAST_DAY = "squared_errors(Z_recent[-24:], P).mean(axis=0)"
SENSOR = "contributions.idxmax()"
LIMIT_LINE = 'ax.axhline(limit, color="red", linestyle="--", label="99% limit")'


def right(name, answers=None, edits=None, **marks):
    return Trial(name, answers or {}, edits or {}, follows=(), **marks)


def wrong(name, edits, question, cost, hint, **marks):
    """One mistake, which costs one check."""
    return Trial(name, edits=edits, loses=(question,), score=10 - cost, hint=hint, **marks)


def limits_by(call):
    return {f"np.percentile({name}, 99)": call.format(name) for name in ("t2_normal", "spe_normal")}


RIGHT = [
    right(
        "pandas throughout, with sample deviations",
        {
            "model": "Z_normal, Z_recent = ((X - normal.mean()) / normal.std() for X in (normal, recent))\n"
            "monitor = PCA(10).fit(Z_normal)",
            "detection": "Z = Z_recent.to_numpy()\n"
            'chart = pd.DataFrame({"spe": squared_errors(Z, P).sum(1), "t2": t_squared(Z, P, variances)})\n'
            "alarm = (chart.t2 > t2_limit) | (chart.spe > spe_limit)\n"
            "fault_hour = alarm.rolling(3).sum().eq(3).idxmax() - 2",
            "figure": 'axes = chart.plot(subplots=True, xlabel="t", ylabel="Value")\n'
            "axes[0].axhline(spe_limit), axes[1].axhline(t2_limit)\nfig_chart = axes",
            "diagnosis": "errors = pd.DataFrame(squared_errors(Z, P), columns=sensors)\n"
            "contributions = errors.tail(24).mean().sort_values()\nfaulty_sensor = contributions.index[-1]",
        },
        {"(Z_normal, P": "(Z_normal.to_numpy(), P", FIVE: 'loadings["PC2"].abs().nlargest(5).index'},
    ),
    right(
        "a pipeline, with every convention mixed",
        {
            "model": "from sklearn.pipeline import make_pipeline\n"
            "monitor = make_pipeline(StandardScaler(), PCA(10, whiten=True)).fit(normal)\n"
            "Z_normal, Z_recent = (((X - normal.mean()) / normal.std()).values for X in (normal, recent))"
        },
        {
            MODEL: "P = monitor[-1].components_.T\nvariances = (Z_normal @ P).var(axis=0)",
            TABLE: "pd.DataFrame(-monitor[-1].components_, components, sensors).T.sort_index()",
        },
    ),
    right(
        "rounded, and tags for names",
        edits=limits_by('float(f"{{np.quantile({}, 0.99):.3g}}")')
        | {
            TABLE: f"{TABLE}.round(3)",
            CHART: f"{CHART}.round(2)",
            "index=sensors)": "index=sensors).round(3)",
            SENSOR: f'{SENSOR}.split(":")[0].upper()',
        },
    ),
    right(
        "one logarithmic panel, with alarms in another colour",
        {
            "figure": "fig_chart, ax = plt.subplots()\n"
            'for name, label, limit in [("T2", "Hotelling $T^2$", t2_limit), ("SPE", "Q", spe_limit)]:\n'
            "    over = chart[name] > limit\n"
            "    ax.scatter(chart.index[~over], chart[name][~over], label=label)\n"
            '    ax.scatter(chart.index[over], chart[name][over], color="red")\n'
            "    ax.hlines(limit, 0, 119)\n"
            'ax.axvline(fault_hour)\nax.set(xlabel="Time (h)", ylabel="Statistic", yscale="log")\nax.legend()'
        },
    ),
    right("limits by sorting", edits=limits_by("np.sort({})[594]"), exhaustive=True),
    right(
        "the randomised solver in single precision",
        edits={FIT: 'PCA(10, svd_solver="randomized", random_state=1).fit(Z_normal.astype("float32"))'},
        exhaustive=True,
    ),
    right(
        "loops and lists",
        edits={
            T2: "np.array([t @ np.linalg.inv(np.diag(variances)) @ t for t in Z @ P])",
            ERRORS: "np.array([(P @ (P.T @ z) - z) ** 2 for z in Z])",
            f"pd.Series({LAST_DAY}, index=sensors)": f"dict(zip(sensors, {LAST_DAY}))",
            SENSOR: "max(contributions, key=contributions.get)",
            FIVE: f"np.array({FIVE})",
        },
        exhaustive=True,
    ),
    right(
        "bars on twin axes",
        {
            "figure": "fig_chart, left = plt.subplots()\nright = left.twinx()\n"
            'left.bar(chart.index, chart["T2"]), left.plot([0, 119], [t2_limit] * 2)\n'
            'right.step(chart.index, chart["SPE"]), right.axhline(spe_limit)\n'
            'left.set(xlabel="Sample", ylabel="T²"), right.set(ylabel="Squared prediction error")'
        },
        exhaustive=True,
    ),
    right(
        "logarithms by hand",
        edits={
            "chart[name])": "np.log10(chart[name]))",
            "axhline(limit": "axhline(np.log10(limit)",
            "set_ylabel(name)": 'set_ylabel(f"log10 {name}")',
        },
        exhaustive=True,
    ),
]

WRONG = [
    wrong("recent on its own scale", {RECENT: "scaler.fit_transform(recent)"}, "model", 1, "its own means"),
    wrong(
        "a model of the raw readings",
        {FIT: "PCA(10).fit(normal.to_numpy())"},
        "model",
        0.75,
        "not standardised",
    ),
    wrong(
        "stretched loadings, used from then on",
        {
            TABLE: f"{TABLE} * np.sqrt(monitor.explained_variance_)",
            MODEL: "P, variances = loadings.to_numpy(), monitor.explained_variance_",
        },
        "loadings",
        0.75,
        "length 1",
    ),
    wrong(
        "the third component", {FIVE: FIVE.replace('["PC2"]', ".iloc[:, 2]")}, "loadings", 0.5, "position 1"
    ),
    wrong("scores not weighted", {T2: "np.sum((Z @ P) ** 2, axis=1)"}, "statistics", 1.25, "not divided"),
    wrong("errors not squared", {ERRORS: "np.abs(Z - Z @ P @ P.T)"}, "statistics", 1.25, "square is missing"),
    wrong("0.99 for 99, twice", limits_by("np.percentile({}, 0.99)"), "limits", 0.5, "0.99th"),
    wrong("the SPE as a mean, twice", {"P).sum(axis=1)": "P).mean(axis=1)"}, "limits", 0.5, "their sum"),
    wrong("the first alarm", {HOUR: "alarms.argmax()"}, "detection", 0.75, "does not last"),
    wrong("no limits drawn", {LIMIT_LINE: "pass"}, "figure", 1, "No line marks the limit"),
    Trial(
        "guesses and copies",
        {
            "model": "Z_normal, Z_recent = normal, recent\nmonitor = PCA(10).fit(recent)",
            "loadings": "loadings = pd.DataFrame(0.1, sensors, components)\npc2_sensors = sensors[:5]",
            "statistics": "t_squared = lambda Z, P, v: np.ones(len(Z))\nsquared_errors = lambda Z, P: Z",
            "limits": "t2_limit, spe_limit = 23.2, 5",
            "detection": 'chart = pd.DataFrame({"T2": np.ones(120), "SPE": 1})\nfault_hour = None',
            "figure": "fig_chart = ...",
            "diagnosis": "contributions = pd.Series(1, sensors)\nfaulty_sensor = sensors[0]",
        },
        loses=EVERYTHING,
        score=0,
        hint="not standardised",
    ),
]

RARER = [
    (
        "DataFrames whose labels do not match",
        {
            "squared_errors(Z_normal": "squared_errors(pd.DataFrame(Z_normal, columns=sensors)",
            "squared_errors(Z_recent, P)": "squared_errors(pd.DataFrame(Z_recent, columns=sensors), P)",
        },
        "limits",
        0.5,
        "by label",
    ),
    (
        "shares for variances, twice",
        {"explained_variance_": "explained_variance_ratio_"},
        "limits",
        0.5,
        "ratio",
    ),
    (
        "raw readings in every call",
        {
            "(Z_normal, P": "(normal.values, P",
            "(Z_recent, P": "(recent.values, P",
            "Z_recent[": "recent.values[",
        },
        "limits",
        0.5,
        "raw readings",
    ),
    ("scaled by all the hours", {".fit(normal)": ".fit(pd.concat([normal, recent]))"}, "model", 1, "helped"),
    (
        "scaled by the range",
        {"scaler = StandardScaler()": "from sklearn.preprocessing import MinMaxScaler as M\nscaler = M()"},
        "model",
        1,
        "their range",
    ),
    ("fitted to the recent hours", {FIT: "PCA(10).fit(Z_recent)"}, "model", 0.75, "learnt as normal"),
    (
        "reshaped loadings, never used again",
        {TABLE: TABLE.replace(".T", ".reshape(40, 10)")},
        "loadings",
        0.75,
        "scrambles",
    ),
    ("the most negative", {".abs().nlargest(5)": ".nsmallest(5)"}, "loadings", 0.5, "absolute values"),
    ("variances squared", {T2: "np.sum((Z @ P / variances) ** 2, 1)"}, "statistics", 1.25, "wrong power"),
    ("variances relearnt", {T2: "np.sum((Z @ P) ** 2 / (Z @ P).var(0), 1)"}, "statistics", 1.25, "faulty"),
    ("the rebuilt readings", {ERRORS: "(Z @ P @ P.T) ** 2"}, "statistics", 1.25, "rebuilt readings"),
    ("95% limits", limits_by("np.percentile({}, 95)"), "limits", 0.5, "another percentile"),
    ("three sigma", limits_by("{0}.mean() + 3 * {0}.std()"), "limits", 0.5, "three standard deviations"),
    (
        "a limit from the recent hours",
        {"np.percentile(spe_normal": "np.percentile(squared_errors(Z_recent, P).sum(1)"},
        "limits",
        0.5,
        "raise its own limit",
    ),
    (
        "columns exchanged",
        {"chart = pd": "t2_recent, spe_recent = spe_recent, t2_recent\nchart = pd"},
        "detection",
        0.75,
        "changed places",
    ),
    ("the end of the run", {HOUR: f"{HOUR} + 2"}, "detection", 0.75, "last of the three"),
    ("both at once", {"t2_limit) | (": "t2_limit) & ("}, "detection", 0.75, "Either one"),
    (
        "limits exchanged in the figure",
        {"[t2_limit, spe_limit])": "[spe_limit, t2_limit])"},
        "figure",
        1,
        "No line",
    ),
    (
        "panels under each other's names",
        {"set_ylabel(name)": 'set_ylabel({"T2": "SPE", "SPE": "$T^2$"}[name])'},
        "figure",
        1,
        "is labelled as",
    ),
    ("every hour", {"Z_recent[-24:]": "Z_recent"}, "diagnosis", 0.5, "last 24"),
    ("the largest readings", {LAST_DAY: "(Z_recent[-24:] ** 2).mean(0)"}, "diagnosis", 0.5, "good reason"),
    ("one sensor along", {SENSOR: "sensors[contributions.argmax() - 1]"}, "diagnosis", 0.5, "idxmax"),
]

MALFORMED = [
    Trial(
        "every answer in the wrong form",
        {
            "model": "Z_normal, Z_recent = normal.T, recent.head()\nmonitor = PCA(8).fit(normal)",
            "loadings": "loadings = pd.DataFrame(monitor.components_)\npc2_sensors = [28, 27, 30, 32, 31]",
            "statistics": "t_squared = lambda Z, P, v: Z @ P / v\nsquared_errors = lambda Z, P: Z.sum(1)",
            "limits": 't2_limit, spe_limit = "22.1", np.ones(600)',
            "detection": "chart = np.ones((120, 2))\nfault_hour = [60, 61, 62]",
            "figure": "fig_chart = plt.figure()",
            "diagnosis": "contributions = pd.Series(np.arange(40))\nfaulty_sensor = 3",
        },
        loses=EVERYTHING,
        score=0,
        hint="not the name of a sensor",
        exhaustive=True,
    ),
    wrong(
        "a table with no labels, and right after it",
        {
            "loadings = pd.DataFrame(": "loadings = monitor.components_.T\ntable = pd.DataFrame(",
            "list(loadings": "list(table",
        },
        "loadings",
        0.75,
        "should be a pandas DataFrame",
        exhaustive=True,
    ),
]

TRIALS = [*RIGHT, *WRONG, *MALFORMED, *(wrong(*each, exhaustive=True) for each in RARER)]
