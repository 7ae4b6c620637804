from autograder.trials import Trial

SWEEP = """
angles = np.linspace(0, 180, 37)
units = [np.array([np.cos(a), np.sin(a)]) for a in np.radians(angles)]
variances = [projected_variance(tri, u) for u in units]
stresses = [stress((tri @ u)[:, None], tri) for u in units]
"""
ONE_PANEL = """
fig_angle, ax = plt.subplots()
ax.plot(angles, variances, label="variance")
ax.plot(angles, stresses, label="stress")
ax.set_xlabel("angle")
ax.legend()
"""
VARIANCE = "np.var(points @ unit)"
STRESS = "np.sqrt(np.sum((before - after) ** 2) / np.sum(before**2))"
CHAPTER_STRESS = """
def stress(X_reduced, X):
    reduced, full = pdist(X_reduced), pdist(X)
    return np.sqrt(np.sum((full - reduced) ** 2) / np.sum(full**2))
"""


def figure(name, drawing, change="", **marks):
    return Trial(name, {"figure": f"{SWEEP}{change}\n{drawing}"}, **marks)


RIGHT = [
    figure(
        "a title with a word like variance",
        "fig_angle, (top, bottom) = plt.subplots(2)\ntop.plot(angles, variances)\n"
        "bottom.plot(angles, stresses)\n"
        'top.set_title("The variance is flat")\nbottom.set(title="S varies with the angle", xlabel="angle")',
    ),
    figure("curves rounded to two decimals", ONE_PANEL, "stresses = np.round(stresses, 2)"),
    figure("the function's name reused", ONE_PANEL, "stress = stresses"),
    Trial("sample variance", edits={VARIANCE: "np.var(points @ unit, ddof=1)"}),
    Trial(
        "covariance matrix, other argument names, changed in place",
        {
            "projected_variance": """
            def projected_variance(P, d):
                d /= np.sqrt(d @ d)
                P -= P.mean(axis=0)
                return d @ np.cov(P.T) @ d
            """
        },
    ),
    Trial(
        "plain Python",
        {
            "projected_variance": """
            import math, statistics
            def projected_variance(points, direction):
                size = math.hypot(*direction)
                a, b = direction
                return statistics.pvariance([float(x * a + y * b) / size for x, y in points])
            """,
            "stress": """
            from itertools import combinations
            def stress(low, high):
                pairs = [(math.dist(low[i], low[j]), math.dist(high[i], high[j]))
                         for i, j in combinations(range(len(high)), 2)]
                return math.sqrt(sum((a - b) ** 2 for a, b in pairs) / sum(b * b for _, b in pairs))
            """,
        },
    ),
    Trial(
        "pandas results and full distance matrices in single precision",
        {
            "variances": "import pandas as pd\nspread = pd.DataFrame(tri).var()\n"
            "var_x, var_y = spread[[0]], spread[1]",
            "stress": """
            from sklearn.metrics import pairwise_distances
            def stress(X_reduced, X):
                D, d = (pairwise_distances(a.astype("float32")) for a in (X, X_reduced))
                return np.linalg.norm(D - d) / np.linalg.norm(D)
            """,
        },
    ),
    Trial(
        "typed to three figures",
        {
            "variances": "var_x = var_y = 0.5",
            "stresses": "stress_x, stress_y = 0.408, np.array([0.588])",
            "better_axis": 'better_axis = " X "',
        },
    ),
    figure(
        "radians on twin axes",
        "fig_angle, ax = plt.subplots()\nax.plot(angles, variances)\n"
        'ax.set(xlabel="rad", ylabel="variance")\n'
        'twin = ax.twinx()\ntwin.plot(angles, stresses, "r")\ntwin.set_ylabel("stress")',
        "angles = np.radians(angles)",
    ),
    figure(
        "two panels through pyplot, closed",
        "fig_angle = plt.figure()\n"
        'for n, (name, values) in enumerate([("variance", variances), ("stress", stresses)], 1):\n'
        "    plt.subplot(2, 1, n); plt.scatter(angles, values); plt.title(name)\n"
        'plt.xlabel("angle"); plt.close()',
    ),
    figure(
        "polar axes",
        'fig_angle, ax = plt.subplots(subplot_kw={"projection": "polar"})\n'
        'ax.plot(np.radians(angles), np.c_[variances, stresses], label=["variance", "stress"])\nax.legend()',
    ),
    figure(
        "pandas axes for a figure",
        'import pandas as pd\nfig_angle = pd.DataFrame({"angle": angles, "v": variances, "s": stresses})'
        '.plot(x="angle")',
    ),
    figure(
        "seaborn grid",
        "import pandas as pd, seaborn as sns\n"
        'table = pd.DataFrame({"angle": angles, "v": variances, "s": stresses})\n'
        'fig_angle = sns.relplot(table.melt("angle"), x="angle", y="value", hue="variable", kind="line")',
    ),
    figure(
        "one call per point",
        "fig_angle, ax = plt.subplots()\nfor a, v, s in zip(angles, variances, stresses):\n"
        '    ax.plot(a, v, "bo"); ax.plot(a, s, "rx")\n'
        'ax.set_xlabel("angle"); ax.legend(["variance", "stress"])',
    ),
    figure("variance as a level line", ONE_PANEL.replace("plot(angles, variances", "axhline(var_x")),
    figure("angles as multiples of pi", ONE_PANEL, "angles = angles / 180"),
    Trial("a whole turn, from below zero", edits={"np.linspace(0, 180, 181)": "np.arange(-180, 180, 0.5)"}),
    Trial("one period only", edits={"np.linspace(0, 180, 181)": "np.arange(0, 60, 5)"}),
]


def variance_slip(name, code, hint):
    return Trial(name, edits={VARIANCE: code}, loses=("projected_variance",), hint=hint)


def stress_slip(name, code, hint):
    return Trial(name, edits={STRESS: code}, loses=("stress",), hint=hint)


WRONG = [
    variance_slip("direction not normalised", "np.var(points @ direction)", "direction's length"),
    variance_slip("squared length", "np.var(points @ unit / np.linalg.norm(direction))", "squared length"),
    variance_slip("standard deviation", "np.std(points @ unit)", "standard deviation"),
    variance_slip("not centred", "np.mean((points @ unit) ** 2)", "not centred"),
    variance_slip("sum of squares", f"len(points) * {VARIANCE}", "summed"),
    variance_slip("variance of tri whatever the points", "np.var(tri @ unit)", "not `tri`"),
    stress_slip("reduced distances below", STRESS.replace("before**2", "after**2"), "reduced distances"),
    stress_slip("no root", STRESS.removeprefix("np.sqrt"), "square root"),
    stress_slip(
        "squared distances",
        "np.linalg.norm(before**2 - after**2) / np.linalg.norm(before**2)",
        "squared distances",
    ),
    stress_slip("no denominator", "np.linalg.norm(before - after)", "no denominator"),
    Trial(
        "arguments swapped throughout, as in the chapter",
        {"stresses": "stress_x, stress_y = stress(tri, tri[:, :1]), stress(tri, tri[:, 1:])"},
        {"stress((tri @ v).reshape(-1, 1), tri)": "stress(tri, (tri @ v).reshape(-1, 1))"},
        loses=("stresses",),
        hint="the chapter's stress curve",
    ),
    Trial(
        "x and y swapped, and a conclusion to match",
        {"stresses": "stress_y, stress_x = 0.408, 0.588", "better_axis": 'better_axis = "y"'},
        loses=("stresses",),
        hint="swapped",
    ),
    Trial(
        "deviations by hand",
        {"variances": "var_x, var_y = tri.std(axis=0)"},
        loses=("variances",),
        hint="standard deviation",
    ),
    Trial(
        "higher stress is better",
        {"better_axis": 'better_axis = "y"'},
        loses=("better_axis",),
        hint="higher stress",
    ),
    figure(
        "degrees into cos",
        ONE_PANEL,
        "stresses = [stress((tri @ [np.cos(a), np.sin(a)])[:, None], tri) for a in angles]",
        loses=("figure",),
        hint="np.radians",
    ),
    figure(
        "sine first",
        ONE_PANEL,
        "stresses = [stress((tri @ u[::-1])[:, None], tri) for u in units]",
        loses=("figure",),
        hint="from the y-axis",
    ),
    figure(
        "a cosine made up to look right",
        ONE_PANEL,
        "stresses = 0.498 - 0.0897 * np.cos(np.radians(6 * angles))",
        loses=("figure",),
        hint="No curve shows the stress",
    ),
    figure(
        "deviation in the figure only",
        ONE_PANEL,
        "variances = np.sqrt(variances)",
        loses=("figure",),
        hint="standard deviation",
    ),
    figure(
        "names swapped",
        ONE_PANEL,
        "variances, stresses = stresses, variances",
        loses=("figure",),
        hint="labelled as the variance",
    ),
    figure("no legend", ONE_PANEL.replace("ax.legend()", ""), loses=("figure",), hint="which curve is which"),
    figure("stress alone", ONE_PANEL + "ax.lines[0].remove()", loses=("figure",), hint="only one curve"),
    figure(
        "degrees on polar axes",
        ONE_PANEL.replace("subplots()", 'subplots(subplot_kw={"polar": True})'),
        loses=("figure",),
        hint="take radians",
    ),
    Trial(
        "constant functions, and numbers to match",
        edits={VARIANCE: "0.3", STRESS: "0.4"},
        loses=("projected_variance", "variances", "stress", "stresses", "figure"),
        hint="does not return the stress",
    ),
    Trial(
        "the function's name reused in its own question",
        {"stress": f"{CHAPTER_STRESS}measure = stress\nstress = stress(tri[:, :1], tri)"},
        {"[stress(": "[measure(", "_x = stress(": "_x = measure(", "_y = stress(": "_y = measure("},
        loses=("stress",),
        hint="reused its name",
    ),
    Trial(
        "variances of rows",
        {"variances": "var_x, var_y = tri[0].var(), tri[1].var()"},
        loses=("variances",),
        hint="two rows",
    ),
    Trial(
        "every form wrong",
        {
            "projected_variance": "def projected_variance(points, direction):\n    print(np.var(points))",
            "variances": "var_x = var_y = tri.var(axis=0)",
            "stress": "def stress(X_reduced, X):\n    return pdist(X) - pdist(X_reduced)",
            "stresses": "stress_x, stress_y = 40.8, 58.8",
            "better_axis": 'better_axis = "x-axis"',
            "figure": "fig_angle = plt.show()",
        },
        loses=("projected_variance", "variances", "stress", "stresses", "better_axis", "figure"),
        hint="not a percentage",
    ),
    Trial(
        "guesses and copies",
        {
            "projected_variance": "def projected_variance(points, direction):\n    return 1",
            "variances": "var_x = var_y = 1",
            "stress": CHAPTER_STRESS,
            "stresses": "stress_x, stress_y = 0.3477, 0.5405",
            "figure": "",
        },
        loses=("projected_variance", "variances", "stresses", "figure"),
        hint="not the stresses",
    ),
    figure(
        "radians labelled as degrees",
        ONE_PANEL.replace('"angle"', '"Angle (degrees)"'),
        "angles = np.radians(angles)",
        loses=("figure",),
        hint="is in radians, not in degrees",
    ),
    figure(
        "axis labels swapped",
        ONE_PANEL + 'ax.set(xlabel="Variance and stress", ylabel="Angle")',
        loses=("figure",),
        hint="axes are swapped",
    ),
    Trial(
        "the triangle in place of the argument",
        edits={"pdist(X), pdist(X_reduced)": "pdist(tri), pdist(X_reduced)"},
        loses=("stress",),
        hint="The line `before, after = pdist(tri), pdist(X_reduced)` uses `tri`",
    ),
    Trial(
        "numbers as text", {"variances": 'var_x = var_y = f"{0.5:.3f}"'}, loses=("variances",), hint="is text"
    ),
    Trial(
        "no root, and all that follows from it",
        edits={STRESS: STRESS.removeprefix("np.sqrt")},
        loses=("stress",),
        hint="square root",
        follows=("stresses", "figure"),
    ),
]
TRIALS = RIGHT + WRONG
