"""Model-written answers to process-monitoring, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "pandas subplots on log scales",
        answers={
            "figure": r"""
        fig_chart, axes = plt.subplots(2, sharex=True)
        chart[["T2", "SPE"]].plot(subplots=True, ax=axes, logy=True, legend=False)
        for ax, name, limit in zip(axes, ["Hotelling's T²", "Q (SPE)"], [t2_limit, spe_limit]):
            ax.plot([0, 119], [limit, limit], "k--")
            ax.set(ylabel=name, xlabel="Time / h")
    """
        },
        exhaustive=True,
    ),
    Trial(
        "bars coloured by alarm, SPE on top",
        answers={
            "figure": r"""
        fig_chart, axes = plt.subplots(2, sharex=True)
        for ax, col, limit in [(axes[0], "SPE", spe_limit), (axes[1], "T2", t2_limit)]:
            ax.bar(chart.index, chart[col], color=np.where(chart[col] > limit, "red", "grey"), width=1)
            ax.hlines(limit, -1, 120, color="k")
            ax.set_ylabel(col)
        fig_chart.supxlabel("Hour of the recent record")
    """
        },
        exhaustive=True,
    ),
    Trial(
        "seaborn with a rolling mean and the fault shaded",
        answers={
            "figure": r"""
        import seaborn as sns
        fig_chart, axes = plt.subplots(2, sharex=True)
        for ax, col, limit in zip(axes, ["T2", "SPE"], [t2_limit, spe_limit]):
            sns.scatterplot(x=chart.index, y=chart[col], hue=chart[col] > limit, legend=False, ax=ax)
            ax.plot(chart[col].rolling(6).mean(), c="k", lw=0.8, label="6 h mean")
            ax.axline((0, limit), slope=0, color="r", label="99% limit")
            ax.axvspan(fault_hour, 119, color="gold", alpha=0.15)
        axes[0].legend(ncols=2)
        axes[1].set_xlabel("hour")
    """
        },
        exhaustive=True,
    ),
    Trial(
        "steps split at the fault, with days on a top axis",
        answers={
            "figure": r"""
        fig_chart, axes = plt.subplots(2, sharex=True, layout="constrained")
        names = {"T2": r"$T^2$", "SPE": r"$\sum_j (z_j-\hat z_j)^2$"}
        for ax, (col, name), limit in zip(axes, names.items(), [t2_limit, spe_limit]):
            for part, colour in [(chart.iloc[:fault_hour], "C0"), (chart.iloc[fault_hour:], "C3")]:
                ax.step(part.index, part[col], where="mid", color=colour)
            ax.plot(chart.index, np.full(120, limit), "k:")
            ax.text(0, limit, f"UCL = {limit:.1f}", va="bottom")
            ax.set_ylabel(name)
        axes[1].set_xlabel("$t$ (h)")
        axes[0].secondary_xaxis("top", functions=(lambda h: h / 24, lambda d: d * 24)).set_xlabel("day")
    """
        },
        exhaustive=True,
    ),
    Trial(
        "warning and mean lines beside the limit, excess filled",
        answers={
            "figure": r"""
        fig_chart, axes = plt.subplots(2, sharex=True)
        for ax, col, limit in zip(axes, ["T2", "SPE"], [t2_limit, spe_limit]):
            plt.sca(ax)
            plt.plot(chart[col], ".-", lw=0.6)
            plt.axhline(chart[col].iloc[:24].mean(), c="g", label="first-day mean")
            plt.axhline(0.8 * limit, c="orange", ls=":", label="warning")
            plt.axhline(limit, c="r", label="control limit")
            plt.fill_between(chart.index, limit, chart[col], where=chart[col] > limit, color="r", alpha=0.3)
            plt.ylabel(f"{col} statistic")
        plt.xlabel("Hours since the start")
        plt.legend()
    """
        },
        exhaustive=True,
    ),
    Trial(
        "limits from the recent hours drawn",
        answers={
            "figure": r"""
        fig_chart, axes = plt.subplots(2, sharex=True)
        for ax, col in zip(axes, ["T2", "SPE"]):
            chart[col].plot(ax=ax, xlabel="Hour", ylabel=col)
            ax.axhline(chart[col].quantile(0.99), color="r", label="limit")
    """
        },
        loses=("figure",),
        hint="No line marks the limit of T². Use `ax.axhline`, in that curve's own panel",
        exhaustive=True,
    ),
    Trial(
        "limits drawn as vertical lines",
        answers={
            "figure": r"""
        fig_chart, axes = plt.subplots(2, sharex=True)
        for ax, col, limit in zip(axes, ["T2", "SPE"], [t2_limit, spe_limit]):
            ax.semilogy(chart[col])
            ax.axvline(limit, color="r", ls="--")
            ax.set(xlabel="Hour", ylabel=col)
    """
        },
        loses=("figure",),
        hint="No line marks the limit of T². Use `ax.axhline`, in that curve's own panel",
        exhaustive=True,
    ),
    Trial(
        "einsum and a residual projector",
        answers={
            "statistics": r"""
        def t_squared(Z, P, variances):
            return np.einsum("ij,jk,ik->i", Z, P @ np.diag(1 / variances) @ P.T, Z)
        def squared_errors(Z, P):
            return np.square(Z @ (np.eye(len(P)) - P @ P.T))
    """
        },
        exhaustive=True,
    ),
    Trial(
        "fault hour by a string search, loadings by nlargest",
        answers={
            "loadings": r"""
        pca = monitor[-1] if hasattr(monitor, "steps") else monitor
        loadings = pd.DataFrame(dict(zip(components, -pca.components_)), index=sensors)
        pc2_sensors = sorted(loadings["PC2"].pow(2).nlargest(5).index)
    """,
            "detection": r"""
        P, Zr = loadings.to_numpy(), np.asarray(Z_recent)
        lam = (np.asarray(Z_normal) @ P).var(axis=0, ddof=1)
        chart = pd.DataFrame({"T2": t_squared(Zr, P, lam), "SPE": squared_errors(Zr, P).sum(axis=1)})
        flags = "".join("A" if a else "." for a in (chart > [t2_limit, spe_limit]).any(axis=1))
        fault_hour = flags.find("AAA") if "AAA" in flags else None
    """,
        },
        exhaustive=True,
    ),
    Trial(
        "rolling window reports the third hour",
        answers={
            "detection": r"""
        P, Zr = loadings.to_numpy(), np.asarray(Z_recent)
        lam = (np.asarray(Z_normal) @ P).var(axis=0, ddof=1)
        chart = pd.DataFrame({"T2": t_squared(Zr, P, lam), "SPE": squared_errors(Zr, P).sum(axis=1)})
        alarm = (chart["T2"] > t2_limit) | (chart["SPE"] > spe_limit)
        fault_hour = int((alarm.rolling(3).sum() == 3).idxmax())
    """
        },
        loses=("detection",),
        hint="That is the last of the three hours",
        exhaustive=True,
    ),
    Trial(
        "contributions summed, not averaged",
        answers={
            "diagnosis": r"""
        errors = squared_errors(np.asarray(Z_recent), loadings.to_numpy())
        contributions = pd.DataFrame(errors, columns=sensors).tail(24).sum()
        faulty_sensor = contributions.idxmax()
    """
        },
        loses=("diagnosis",),
        hint="The contributions are summed over the hours",
        exhaustive=True,
    ),
    Trial(
        "sorted contributions from a groupby on days",
        answers={
            "diagnosis": r"""
        errors = pd.DataFrame(squared_errors(np.asarray(Z_recent), loadings.to_numpy()), columns=sensors)
        contributions = errors.groupby(errors.index // 24).mean().iloc[-1].sort_values(ascending=False)
        faulty_sensor = contributions.index[0]
    """
        },
        exhaustive=True,
    ),
]
