"""Model-written answers to stress-variance, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "pandas frame with stress on secondary_y",
        answers={
            "figure": r"""
        import pandas as pd
        rows = {}
        for deg in range(0, 181, 2):
            v = np.array([np.cos(np.deg2rad(deg)), np.sin(np.deg2rad(deg))])
            rows[deg] = {"Variance": projected_variance(tri, v), "Stress": stress((tri @ v)[:, None], tri)}
        table = pd.DataFrame(rows).T.rename_axis("Direction (deg)")
        ax = table.plot(secondary_y="Stress", style=["-", "--"])
        ax.set_ylim(0, 1)
        ax.right_ax.set_ylim(0, 0.7)
        fig_angle = ax.figure
    """
        },
        exhaustive=True,
    ),
    Trial(
        "angle in multiples of pi, LaTeX labels, peaks starred",
        answers={
            "figure": r"""
        deg = np.arange(181)
        th = np.radians(deg)
        units = np.c_[np.cos(th), np.sin(th)]
        va = np.array([projected_variance(tri, v) for v in units])
        st = np.array([stress((tri @ v).reshape(-1, 1), tri) for v in units])
        fig_angle, ax = plt.subplots()
        ax.plot(th / np.pi, va, label=r"$\mathrm{Var}(t)$")
        ax.plot(th / np.pi, st, label=r"stress $S(\theta)$")
        peak = st > st.max() - 1e-9
        ax.plot(th[peak] / np.pi, st[peak], "r*", ms=12)
        ax.set(xlabel=r"$\theta / \pi$ (rad)", ylim=(0, 1))
        ax.legend()
    """
        },
        exhaustive=True,
    ),
    Trial(
        "seaborn relplot with one facet per quantity",
        answers={
            "figure": r"""
  import pandas as pd
  import seaborn as sns
  deg = np.arange(181)
  th = np.radians(deg)
  units = np.c_[np.cos(th), np.sin(th)]
  va = np.array([projected_variance(tri, v) for v in units])
  st = np.array([stress((tri @ v).reshape(-1, 1), tri) for v in units])
  long = pd.DataFrame({"angle (degrees)": deg, "projected variance": va, "stress": st})
  long = long.melt("angle (degrees)", var_name="score")
  grid = sns.relplot(long, x="angle (degrees)", y="value", col="score", hue="score", kind="line", height=3)
  grid.set(ylim=(0, 0.9))
  fig_angle = grid.figure
  """
        },
        exhaustive=True,
    ),
    Trial(
        "half-disc polar plot with shaded stress",
        answers={
            "figure": r"""
        deg = np.arange(181)
        th = np.radians(deg)
        units = np.c_[np.cos(th), np.sin(th)]
        va = np.array([projected_variance(tri, v) for v in units])
        st = np.array([stress((tri @ v).reshape(-1, 1), tri) for v in units])
        fig_angle = plt.figure()
        ax = fig_angle.add_subplot(projection="polar")
        ax.plot(th, va, label="variance kept")
        ax.plot(th, st, color="C3", label="stress")
        ax.fill_between(th, 0, st, color="C3", alpha=0.2)
        ax.set_thetamin(0)
        ax.set_thetamax(180)
        ax.set_rlim(0, 0.9)
        ax.set_xlabel("angle from the x-axis")
        fig_angle.legend(loc="upper right")
    """
        },
        exhaustive=True,
    ),
    Trial(
        "one scatter call per angle, with the triangle in an inset",
        answers={
            "figure": r"""
        fig_angle, ax = plt.subplots()
        for a in np.arange(0, 181, 3):
            v = np.array([np.cos(np.radians(a)), np.sin(np.radians(a))])
            ax.scatter(a, projected_variance(tri, v), c="navy", s=10, label=None if a else "variance")
            ax.scatter(a, stress(tri @ v[:, None], tri), c="orange", s=10, label=None if a else "stress")
        ax.set(xlabel="rotation of the line / deg", ylim=(0, 1.4))
        ax.legend(loc="upper left")
        small = ax.inset_axes([0.72, 0.68, 0.25, 0.28])
        small.fill(*tri.T, color="0.8")
        small.set_aspect("equal")
        small.axis("off")
        fig_angle = ax.get_figure()
    """
        },
        exhaustive=True,
    ),
    Trial(
        "mosaic with a shared supxlabel and stress in percent",
        answers={
            "figure": r"""
        deg = np.arange(181)
        th = np.radians(deg)
        units = np.c_[np.cos(th), np.sin(th)]
        va = np.array([projected_variance(tri, v) for v in units])
        st = np.array([stress((tri @ v).reshape(-1, 1), tri) for v in units])
        fig_angle, axd = plt.subplot_mosaic("S;V", sharex=True, layout="constrained")
        axd["S"].plot(deg, 100 * st, "k")
        axd["S"].set(ylabel="Stress (%)", ylim=(0, 100))
        axd["V"].plot(deg, va, "g")
        axd["V"].set(ylabel="Projected variance", ylim=(0, 1))
        for a in (30, 90, 150):
            for panel in axd.values():
                panel.axvline(a, ls=":", color="0.6")
        fig_angle.supxlabel("θ [°]")
    """
        },
        exhaustive=True,
    ),
    Trial(
        "legend names given in the wrong order",
        answers={
            "figure": r"""
        deg = np.arange(181)
        th = np.radians(deg)
        units = np.c_[np.cos(th), np.sin(th)]
        va = np.array([projected_variance(tri, v) for v in units])
        st = np.array([stress((tri @ v).reshape(-1, 1), tri) for v in units])
        fig_angle = plt.figure()
        plt.plot(deg, np.column_stack([st, va]))
        plt.legend(["Projected variance", "Stress"])
        plt.xlabel("Angle (degrees)")
        plt.ylim(0, 1)
    """
        },
        loses=("figure",),
        hint="The stress is labelled as the variance",
        exhaustive=True,
    ),
    Trial(
        "sweep stops at a quarter turn",
        answers={
            "figure": r"""
        deg = np.arange(181)
        th = np.radians(deg)
        units = np.c_[np.cos(th), np.sin(th)]
        va = np.array([projected_variance(tri, v) for v in units])
        st = np.array([stress((tri @ v).reshape(-1, 1), tri) for v in units])
        fig_angle, (top, low) = plt.subplots(2, sharex=True)
        top.plot(deg[:91], va[:91], ".-")
        low.plot(deg[:91], st[:91], ".-")
        top.set(ylabel="variance", ylim=(0, 1))
        low.set(ylabel="stress", xlabel="angle (deg)", ylim=(0, 1))
    """
        },
        exhaustive=True,
    ),
    Trial(
        "variance as a Rayleigh quotient, stress from full matrices",
        answers={
            "projected_variance": r"""
        def projected_variance(points, direction):
            C = np.atleast_2d(np.cov(points.T))
            return np.einsum("i,ij,j", direction, C, direction) / np.dot(direction, direction)
    """,
            "variances": r"""
        var_x, var_y = np.diag(np.cov(tri.T))
    """,
            "stress": r"""
        def stress(X_reduced, X):
            D, d = (np.linalg.norm(A[:, None] - A[None], axis=-1) for A in (X, X_reduced))
            return np.linalg.norm(D - d, "fro") / np.linalg.norm(D, "fro")
    """,
        },
        exhaustive=True,
    ),
    Trial(
        "standard library statistics and hand-worked stresses",
        answers={
            "projected_variance": r"""
        import math
        import statistics
        def projected_variance(points, direction):
            length = math.hypot(*direction)
            return statistics.pvariance([float(np.dot(p, direction)) / length for p in points])
    """,
            "variances": r"""
        var_x = var_y = 1 / 2
    """,
            "stresses": r"""
        stress_x = 1 / math.sqrt(6)
        stress_y = round(math.sqrt((3 + 2 * (math.sqrt(3) - 1.5) ** 2) / 9), 3)
    """,
        },
        exhaustive=True,
    ),
    Trial(
        "mean square without centring",
        answers={
            "projected_variance": r"""
        def projected_variance(points, direction):
            t = points @ direction / np.linalg.norm(direction)
            return t @ t / len(t)
    """
        },
        loses=("projected_variance",),
        hint="The positions are not centred",
        exhaustive=True,
    ),
    Trial(
        "stress without the root, used consistently",
        answers={
            "stress": r"""
        def stress(X_reduced, X):
            return ((pdist(X) - pdist(X_reduced)) ** 2).sum() / (pdist(X) ** 2).sum()
    """,
            "stresses": r"""
        stress_x, stress_y = [stress(tri[:, [j]], tri) for j in (0, 1)]
    """,
            "better_axis": r"""
        better_axis = "x" if stress_x < stress_y else "y"
    """,
        },
        loses=("stress",),
        hint="The square root is missing from the stress",
        exhaustive=True,
    ),
    Trial(
        "better axis by argmin of an array",
        answers={
            "better_axis": r"""
        better_axis = np.array(["x", "y"])[np.argmin([stress_x, stress_y])]
    """
        },
        exhaustive=True,
    ),
]
