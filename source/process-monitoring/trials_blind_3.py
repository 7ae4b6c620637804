"""Model-written answers to process-monitoring, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "pandas subplots on log scales, round 3",
        answers={
            "figure": r"""
        fig_chart, axes = plt.subplots(2, sharex=True)
        chart.plot(subplots=True, ax=axes, logy=True, legend=False, xlabel="Hour")
        for ax, name, lim in zip(axes, ["Hotelling $T^2$", "$Q$ (SPE)"], [t2_limit, spe_limit]):
            ax.hlines(lim, 0, 119, colors="r", linestyles="dashed")
            ax.set_ylabel(name)
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "SPE on top, alarms marked and fault shaded",
        answers={
            "figure": r"""
        fig, axes = plt.subplots(2, sharex=True)
        for ax, col, lim in zip(axes, ["SPE", "T2"], [spe_limit, t2_limit]):
            y = chart[col]
            ax.plot(y, c="0.4")
            ax.plot(y[y > lim], "rx")
            ax.plot(chart.index, np.full(120, lim), "r--")
            ax.axhline(y.iloc[:24].mean(), c="g", lw=0.5)
            ax.axvspan(fault_hour, 119, alpha=0.1)
            ax.annotate(f"UCL = {lim:.1f}", (0, lim), va="bottom")
            ax.set_ylabel(col)
        fig.supxlabel("t / h")
        fig_chart = fig
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "bars coloured by alarm with a second axis in days",
        answers={
            "figure": r"""
        fig_chart, axes = plt.subplots(2, sharex=True)
        for ax, (col, lim) in zip(axes, {"T2": t2_limit, "SPE": spe_limit}.items()):
            ax.bar(chart.index, chart[col], width=1, color=np.where(chart[col] > lim, "red", "steelblue"))
            ax.axhline(lim, c="k")
            ax.set_ylabel(col + " [-]")
        axes[0].secondary_xaxis("top", functions=(lambda h: h / 24, lambda d: d * 24)).set_xlabel("Day")
        axes[1].set_xlabel("Hour")
        fig_chart.tight_layout()
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "seaborn dots with a rolling mean",
        answers={
            "figure": r"""
        import seaborn as sns
        fig_chart, axes = plt.subplots(2, sharex=True)
        d = chart.rename_axis("hour").reset_index()
        for ax, col, lim in zip(axes, ["T2", "SPE"], [t2_limit, spe_limit]):
            sns.scatterplot(d, x="hour", y=col, hue=(d[col] > lim).rename("alarm"), ax=ax)
            ax.plot(d["hour"], d[col].rolling(6).mean(), c="0.5")
            ax.axline((0, lim), slope=0, c="r")
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "one line per day",
        answers={
            "figure": r"""
        fig_chart, axes = plt.subplots(2, sharex=True)
        for day, part in chart.groupby(chart.index // 24):
            axes[0].plot(part.index, part["T2"], ".-", label=f"day {day + 1}")
            axes[1].plot(part.index, part["SPE"], ".-")
        axes[0].axhline(t2_limit, c="k", ls=":")
        axes[1].axhline(spe_limit, c="k", ls=":")
        axes[0].set_ylabel("T²")
        axes[1].set(ylabel="Squared prediction error", xlabel="Time (h)")
        axes[0].legend(ncols=5, fontsize=7)
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "both limits land on the last panel",
        answers={
            "figure": r"""
        fig_chart, axes = plt.subplots(2, sharex=True)
        for ax, col, lim in zip(axes, ["T2", "SPE"], [t2_limit, spe_limit]):
            ax.plot(chart[col])
            plt.axhline(lim, c="r")
            ax.set(xlabel="Hour", ylabel=col)
        """,
        },
        loses=("figure",),
        hint="No line marks the limit of T². Use `ax.axhline`, in that curve's own panel",
        exhaustive=True,
    ),
    Trial(
        "limits from the recent hours in the figure",
        answers={
            "figure": r"""
        fig_chart, axes = plt.subplots(2, sharex=True)
        for ax, col in zip(axes, ["T2", "SPE"]):
            ax.step(chart.index, chart[col], where="mid")
            ax.axhline(chart[col].quantile(0.99), c="r", label="99% limit")
            ax.set(xlabel="Hour", ylabel=col)
            ax.legend()
        """,
        },
        loses=("figure",),
        hint="No line marks the limit of T². Use `ax.axhline`, in that curve's own panel",
        exhaustive=True,
    ),
    Trial(
        "einsum and a residual projector, round 3",
        answers={
            "statistics": r"""
        def t_squared(Z, P, variances):
            return np.einsum("ij,jk,ik->i", Z, (P / variances) @ P.T, Z)
        def squared_errors(Z, P):
            return np.square(Z @ (np.eye(len(P)) - P @ P.T))
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "run of alarms found in a string, sensors by nlargest",
        answers={
            "detection": r"""
        Zr, Pm = np.asarray(Z_recent), loadings.to_numpy()
        lam = (np.asarray(Z_normal) @ Pm).var(axis=0, ddof=1)
        chart = pd.DataFrame({"SPE": squared_errors(Zr, Pm).sum(1),
                "T2": t_squared(Zr, Pm, lam)})[["T2", "SPE"]]
        where = "".join("A" if t > t2_limit or q > spe_limit else "." for t, q in chart.values).find("AAA")
        fault_hour = None if where < 0 else where
        """,
            "diagnosis": r"""
        contributions = pd.DataFrame(squared_errors(Zr, Pm), columns=sensors).tail(24).mean().nlargest(40)
        faulty_sensor = contributions.index[0]
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "rolling window reports the third hour, round 3",
        answers={
            "detection": r"""
        Zr, Pm = np.asarray(Z_recent), loadings.to_numpy()
        lam = (np.asarray(Z_normal) @ Pm).var(axis=0, ddof=1)
        chart = pd.DataFrame({"T2": t_squared(Zr, Pm, lam), "SPE": squared_errors(Zr, Pm).sum(1)})
        fault_hour = int(chart.gt([t2_limit, spe_limit]).any(axis=1).rolling(3).sum().eq(3).idxmax())
        """,
        },
        loses=("detection",),
        hint="That is the last of the three hours",
        exhaustive=True,
    ),
    Trial(
        "percentile given as 0.99",
        answers={
            "limits": r"""
        P, variances = monitor.components_.T, monitor.explained_variance_
        Zn, Pm = np.asarray(Z_normal), loadings.to_numpy()
        t2_limit = np.percentile(t_squared(Zn, Pm, (Zn @ Pm).var(axis=0, ddof=1)), 0.99)
        spe_limit = np.percentile(squared_errors(Zn, Pm).sum(1), 0.99)
        """,
        },
        loses=("limits",),
        hint="That is the 0.99th percentile",
        exhaustive=True,
    ),
    Trial(
        "pandas standardising with the sample deviation",
        answers={
            "model": r"""
        Z_normal, Z_recent = (t.sub(normal.mean()).div(normal.std()).to_numpy() for t in (normal, recent))
        monitor = PCA(10, svd_solver="arpack", random_state=1).fit(Z_normal)
        """,
            "loadings": r"""
        loadings = pd.DataFrame(dict(zip(components, monitor.components_)), index=sensors)
        pc2_sensors = sorted(sensors, key=lambda s: loadings.at[s, "PC2"] ** 2)[-5:]
        """,
        },
        exhaustive=True,
    ),
]
