"""Model-written answers to stress-variance, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "pandas secondary axis, angle as index",
        answers={
            "figure": r"""
        import pandas as pd
        rows = {}
        for deg in range(0, 181, 3):
            v = np.array([np.cos(np.radians(deg)), np.sin(np.radians(deg))])
            rows[deg] = (projected_variance(tri, v), stress((tri @ v)[:, None], tri))
        df = pd.DataFrame.from_dict(rows, orient="index", columns=["variance", "stress"])
        ax = df.rename_axis("angle from x-axis (deg)").plot(secondary_y="stress")
        ax.set_ylim(0, 1)
        ax.right_ax.set_ylim(0, 0.6)
        fig_angle = ax.figure
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "angle in multiples of pi, stress in percent, peaks marked",
        answers={
            "figure": r"""
        u = np.linspace(0, 1, 121)
        vs = np.c_[np.cos(np.pi * u), np.sin(np.pi * u)]
        S = np.array([100 * stress(tri @ v[:, None], tri) for v in vs])
        fig_angle, (a, b) = plt.subplots(2, sharex=True)
        a.plot(u, S, "C3")
        a.plot(u[[20, 60, 100]], S[[20, 60, 100]], "kv")
        a.set(ylabel="Stress (%)", ylim=(0, 60))
        b.plot(u, [projected_variance(tri, v) for v in vs])
        b.set(ylabel=r"Variance $\sigma_t^2$", ylim=(0, 1), xlabel=r"$\theta / \pi$")
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "seaborn facets from a long table",
        answers={
            "figure": r"""
        import pandas as pd
        import seaborn as sns
        rows = []
        for d in np.arange(0, 121, 2.5):
            v = np.array([np.cos(np.deg2rad(d)), np.sin(np.deg2rad(d))])
            rows += [(d, "variance", projected_variance(tri, v)),
                    (d, "stress", stress(tri @ v[:, None], tri))]
        long = pd.DataFrame(rows, columns=["Angle [deg]", "quantity", "value"])
        g = sns.relplot(long, x="Angle [deg]", y="value", hue="quantity", col="quantity",
                kind="line", height=3)
        g.set(ylim=(0, 0.9))
        fig_angle = g.figure
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "one scatter call per angle, with proxy legend",
        answers={
            "figure": r"""
        from matplotlib.lines import Line2D
        fig, ax = plt.subplots()
        for d in range(0, 181, 5):
            v = np.array([np.cos(d * np.pi / 180), np.sin(d * np.pi / 180)])
            ax.scatter(d, projected_variance(tri, v), color="navy")
            ax.scatter(d, stress((tri @ v).reshape(-1, 1), tri), color="orange")
        ax.legend([Line2D([], [], marker="o", ls="", color=c) for c in ("navy", "orange")],
                ["Var", "Stress"])
        ax.set_xlabel("direction (°)")
        ax.set_ylim(0, 0.9)
        fig_angle = fig
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "minus 90 to 90 with an inset of the triangle",
        answers={
            "figure": r"""
        deg = np.linspace(-90, 90, 181)
        T = tri @ np.array([np.cos(np.radians(deg)), np.sin(np.radians(deg))])
        fig_angle, ax = plt.subplots()
        ax.plot(deg, T.var(axis=0, ddof=1), label="sample variance")
        ax.plot(deg, [stress(t[:, None], tri) for t in T.T], label="stress $S$")
        for d in (-90, -30, 30, 90):
            ax.axvline(d, color="0.8", ls=":")
        ax.set(xlabel=r"$\theta$ (degrees)", ylim=(0, 1.3))
        ax.legend(loc="upper left")
        small = ax.inset_axes([0.75, 0.72, 0.22, 0.25])
        small.fill(*tri.T, color="0.7")
        small.axis("off")
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "degrees handed to cos and sin",
        answers={
            "figure": r"""
        deg = np.arange(0, 181, 5)
        vs = [np.array([np.cos(d), np.sin(d)]) for d in deg]
        fig_angle, ax = plt.subplots()
        ax.step(deg, [projected_variance(tri, v) for v in vs], label="variance")
        ax.plot(deg, [stress(tri @ v[:, None], tri) for v in vs], ".-", label="stress")
        ax.set(xlabel="angle (degrees)", ylim=(0, 1))
        ax.legend()
        """,
        },
        loses=("figure",),
        hint="The angles went into `cos` and `sin` as degrees",
        exhaustive=True,
    ),
    Trial(
        "legend list in the wrong order",
        answers={
            "figure": r"""
        th = np.linspace(0, np.pi, 91)
        vs = np.c_[np.cos(th), np.sin(th)]
        fig_angle = plt.figure()
        plt.plot(th, [[stress(tri @ v[:, None], tri), projected_variance(tri, v)] for v in vs])
        plt.legend(["variance", "stress"])
        plt.xlabel("angle / rad")
        plt.ylim(0, 1)
        """,
        },
        loses=("figure",),
        hint="The stress is labelled as the variance",
        exhaustive=True,
    ),
    Trial(
        "variance as a Rayleigh quotient, stress from full matrices, round 3",
        answers={
            "projected_variance": r"""
        def projected_variance(points, direction):
            C = np.atleast_2d(np.cov(points, rowvar=False))
            return direction @ C @ direction / (direction @ direction)
        """,
            "stress": r"""
        def stress(X_reduced, X):
            D, E = (np.linalg.norm(A[:, None] - A[None], axis=2) for A in (X, X_reduced))
            return np.linalg.norm(D - E) / np.linalg.norm(D)
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "mean square without centring, round 3",
        answers={
            "projected_variance": r"""
        def projected_variance(points, direction):
            return np.mean((points @ direction) ** 2) / np.sum(direction**2)
        """,
        },
        loses=("projected_variance",),
        hint="The positions are not centred",
        exhaustive=True,
    ),
    Trial(
        "stress without the root, used consistently, round 3",
        answers={
            "stress": r"""
        def stress(X_reduced, X):
            return np.sum((pdist(X) - pdist(X_reduced)) ** 2) / np.sum(pdist(X) ** 2)
        """,
            "stresses": r"""
        stress_x, stress_y = (stress(tri[:, [j]], tri) for j in (0, 1))
        """,
        },
        loses=("stress",),
        hint="The square root is missing from the stress",
        exhaustive=True,
    ),
    Trial(
        "hand arithmetic for the triangle",
        answers={
            "variances": r"""
        from fractions import Fraction
        var_x = var_y = float(Fraction(3, 4))
        """,
            "stresses": r"""
        stress_x = (1 / 6) ** 0.5
        stress_y = ((3 + 2 * (3**0.5 - 1.5) ** 2) / 9) ** 0.5
        """,
            "better_axis": r"""
        better_axis = np.array(["x", "y"])[np.argmin([stress_x, stress_y])]
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "takes the higher stress as better",
        answers={
            "better_axis": r"""
        better_axis = "x" if stress_x > stress_y else "y"
        """,
        },
        loses=("better_axis",),
        hint="That axis has the higher stress",
        exhaustive=True,
    ),
]
