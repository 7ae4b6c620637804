"""Model-written answers to stress-variance, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "pandas secondary_y, peaks shaded",
        answers={
            "figure": """
        import pandas as pd
        rows = {}
        for deg in range(0, 181, 2):
            u = np.array([np.cos(np.radians(deg)), np.sin(np.radians(deg))])
            rows[deg] = (projected_variance(tri, u), stress((tri @ u)[:, None], tri))
        table = pd.DataFrame(rows, index=["Variance kept", "Stress"]).T
        fig_angle, ax = plt.subplots()
        table.plot(ax=ax, secondary_y="Stress", style=["--", "-"])
        for peak in (30, 90, 150):
            ax.axvspan(peak - 3, peak + 3, color="gold", alpha=0.3)
        ax.set_xlabel("Direction of the line (deg from x)")
        ax.set_ylim(0, 1)
        ax.right_ax.set_ylim(0, 0.7)
    """
        },
        exhaustive=True,
    ),
    Trial(
        "two half-disc polar panels",
        answers={
            "figure": r"""
        th = np.linspace(0, np.pi, 145)
        us = np.c_[np.cos(th), np.sin(th)]
        curves = {"Projected variance": [projected_variance(tri, u) for u in us],
                  "Stress": [stress(tri @ u[:, None], tri) for u in us]}
        fig_angle, axs = plt.subplots(1, 2, subplot_kw={"projection": "polar"}, figsize=(10, 4))
        for ax, (name, r), col in zip(axs, curves.items(), ["teal", "crimson"]):
            ax.plot(th, r, color=col, label=name)
            ax.fill_between(th, 0, r, color=col, alpha=0.15)
            ax.set_thetalim(0, np.pi)
            ax.set_rlim(0, 0.8)
            ax.set_xlabel(r"$\theta$")
            ax.legend(loc="upper right")
    """
        },
        exhaustive=True,
    ),
    Trial(
        "radians with pi ticks and an inset of the triangle",
        answers={
            "figure": r"""
        th = np.linspace(0, np.pi, 181)
        t = tri @ np.array([np.cos(th), np.sin(th)])
        s = np.array([stress(t[:, [i]], tri) for i in range(len(th))])
        fig_angle, ax = plt.subplots(figsize=(7, 5))
        handles = ax.plot(th, np.c_[t.var(axis=0, ddof=1), s])
        ax.legend(handles, [r"variance $s_t^2$", r"stress $S(\theta)$"], loc="upper left")
        ax.set_xticks(np.arange(5) * np.pi / 4, ["0", r"$\pi/4$", r"$\pi/2$", r"$3\pi/4$", r"$\pi$"])
        ax.set(xlabel=r"$\theta$ / rad", ylim=(0, 1))
        ax.secondary_xaxis("top", functions=(np.degrees, np.radians)).set_xlabel("degrees")
        small = ax.inset_axes([0.4, 0.05, 0.2, 0.25])
        small.plot(*tri[[0, 1, 2, 0]].T, "ko-")
        small.set(xticks=[], yticks=[], aspect="equal")
    """
        },
        exhaustive=True,
    ),
    Trial(
        "seaborn relplot with a row for each measure",
        answers={
            "figure": """
        import pandas as pd
        import seaborn as sns
        records = []
        for a in np.arange(0, 181, 3):
            u = np.array([np.cos(a * np.pi / 180), np.sin(a * np.pi / 180)])
            records.append((a, "variance", projected_variance(tri, u)))
            records.append((a, "stress", stress((tri @ u).reshape(-1, 1), tri)))
        long = pd.DataFrame(records, columns=["angle (°)", "measure", "value"])
        grid = sns.relplot(long, x="angle (°)", y="value", hue="measure", row="measure", kind="line",
                           height=2.3, aspect=2.6)
        grid.set(ylim=(0, 0.8))
        fig_angle = grid.figure
    """
        },
        exhaustive=True,
    ),
    Trial(
        "one marker per call inside the loop",
        answers={
            "figure": """
        fig_angle = plt.figure()
        for a in range(0, 181, 3):
            u = np.array([np.cos(np.deg2rad(a)), np.sin(np.deg2rad(a))])
            plt.plot(a, projected_variance(tri, u), "b.")
            plt.plot(a, stress((tri @ u).reshape(3, 1), tri), "r^", ms=4)
        plt.legend(["variance", "stress"])
        plt.xlabel("theta [deg]")
        plt.axis([-2, 182, 0, 0.8])
    """
        },
        exhaustive=True,
    ),
    Trial(
        "twin axes whose labels are on the wrong curves",
        answers={
            "figure": """
        deg = np.arange(181)
        us = np.c_[np.cos(np.radians(deg)), np.sin(np.radians(deg))]
        fig_angle, left = plt.subplots()
        right = left.twinx()
        left.plot(deg, [stress(tri @ u[:, None], tri) for u in us], color="C0")
        right.plot(deg, [projected_variance(tri, u) for u in us], color="C3")
        left.set_ylabel("Projected variance", color="C0")
        right.set_ylabel("Stress", color="C3")
        left.set(xlabel="Angle (degrees)", ylim=(0, 0.8))
        right.set_ylim(0, 1)
    """
        },
        loses=("figure",),
        hint="The stress is labelled as the variance",
        exhaustive=True,
    ),
    Trial(
        "mosaic, degrees fed to cos and sin",
        answers={
            "figure": """
        deg = np.arange(0, 181, 5)
        us = np.c_[np.cos(deg), np.sin(deg)]
        fig_angle, p = plt.subplot_mosaic("v;s", sharex=True)
        p["v"].plot(deg, [projected_variance(tri, u) for u in us], "o-")
        p["s"].plot(deg, [stress(tri @ u[:, None], tri) for u in us], "o-")
        p["v"].set(ylabel="Variance", ylim=(0, 1))
        p["s"].set(ylabel="Stress", ylim=(0, 1))
        fig_angle.supxlabel("Angle (degrees)")
    """
        },
        loses=("figure",),
        hint="The angles went into `cos` and `sin` as degrees",
        exhaustive=True,
    ),
    Trial(
        "variance as a Rayleigh quotient, given as fractions",
        answers={
            "projected_variance": """
        def projected_variance(points, direction):
            C = np.atleast_2d(np.cov(points, rowvar=False))
            return (direction @ C @ direction) / (direction @ direction)
    """,
            "variances": """
        from fractions import Fraction
        var_x = var_y = Fraction(3, 4)
    """,
        },
        exhaustive=True,
    ),
    Trial(
        "stress by itertools and math.dist",
        answers={
            "stress": """
        import itertools
        import math
        def stress(X_reduced, X):
            pairs = [(math.dist(X[i], X[j]), math.dist(X_reduced[i], X_reduced[j]))
                     for i, j in itertools.combinations(range(len(X)), 2)]
            return math.sqrt(math.fsum((a - b) ** 2 for a, b in pairs) / math.fsum(a * a for a, _ in pairs))
    """
        },
        exhaustive=True,
    ),
    Trial(
        "stress from full distance matrices, values rounded",
        answers={
            "stress": """
        def stress(X_reduced, X):
            D, E = (np.linalg.norm(A[:, None] - A[None], axis=-1) for A in (X, X_reduced))
            return np.linalg.norm(D - E, "fro") / np.linalg.norm(D, "fro")
    """,
            "stresses": """
        stress_x, stress_y = np.round([stress(c[:, None], tri) for c in tri.T], 3)
    """,
            "better_axis": """
        better_axis = np.array(["x", "y"])[np.argmin([stress_x, stress_y])]
    """,
        },
        exhaustive=True,
    ),
    Trial(
        "mean square of the positions, not centred",
        answers={
            "projected_variance": """
        def projected_variance(points, direction):
            t = np.einsum("ij,j->i", points, direction) / np.sqrt(np.sum(direction ** 2))
            return t @ t / t.size
    """
        },
        loses=("projected_variance",),
        hint="The positions are not centred",
        exhaustive=True,
    ),
    Trial(
        "stress scaled by the reduced distances, carried on",
        answers={
            "stress": """
        def stress(X_reduced, X):
            d, e = pdist(X), pdist(X_reduced)
            return (((d - e) ** 2).sum() / (e ** 2).sum()) ** 0.5
    """,
            "stresses": """
        stress_x = stress(tri[:, [0]], tri)
        stress_y = stress(tri[:, [1]], tri)
    """,
        },
        loses=("stress",),
        hint="The stress is divided by the reduced distances, not the original ones",
        exhaustive=True,
    ),
    Trial(
        "stresses worked by hand in closed form",
        answers={
            "stresses": """
        stress_x = 6 ** -0.5
        stress_y = ((3 + 2 * (3 ** 0.5 - 1.5) ** 2) / 9) ** 0.5
    """
        },
        exhaustive=True,
    ),
]
