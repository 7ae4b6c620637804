"""Model-written answers to pca-from-scratch, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "log-log with plain ticks and a target line",
        answers={
            "figure": r"""
        fig_stress, ax = plt.subplots()
        ax.loglog(ks, stresses, "D--", base=2)
        ax.set_xticks(ks, ks)
        ax.axhline(0.1, color="r", label="target")
        ax.set(xlabel=r"$k$", ylabel=r"$\Vert d-\hat d\Vert\,/\,\Vert d\Vert$ (stress)")
        ax.legend()
    """
        },
        exhaustive=True,
    ),
    Trial(
        "stress in percent, retained variance on a twin",
        answers={
            "figure": """
        lam = principal_axes(covariance(X_mnist))[0]
        fig_stress, left = plt.subplots()
        left.bar(ks, [100 * retained_variance(lam, k) for k in ks], color="0.85", width=1.5)
        left.set(xlabel="Dimensions kept", ylabel="Variance retained (%)")
        right = left.twinx()
        right.plot(ks, 100 * np.array(stresses), "ro-")
        right.set_ylabel("Stress (%)", color="r")
    """
        },
        exhaustive=True,
    ),
    Trial(
        "stem plot with values and a shaded band",
        answers={
            "figure": """
        plt.figure()
        plt.stem(ks, stresses, basefmt=" ")
        for k, s in zip(ks, stresses):
            plt.annotate(f"{s:.3f}", (k, s), xytext=(5, 5), textcoords="offset points")
        plt.axhspan(0, 0.1, alpha=0.15, color="g")
        plt.xlabel("No. of PCs")
        plt.ylabel("Kruskal stress [-]")
        fig_stress = plt.gcf()
    """
        },
        exhaustive=True,
    ),
    Trial(
        "seaborn pointplot on a categorical axis",
        answers={
            "figure": """
        import pandas as pd
        import seaborn as sns
        df = pd.DataFrame({"principal axes kept": ks, "stress": stresses})
        fig_stress = sns.catplot(df, x="principal axes kept", y="stress", kind="point", height=4).figure
    """
        },
        exhaustive=True,
    ),
    Trial(
        "Series with a zoomed inset of the tail",
        answers={
            "figure": """
        import pandas as pd
        s = pd.Series(stresses, index=ks)
        fig_stress, ax = plt.subplots()
        s.plot(ax=ax, marker="o", xlabel="Size of the reduced space", ylabel="Relative distance error")
        zoom = ax.inset_axes([0.55, 0.5, 0.4, 0.4])
        s.iloc[-3:].plot(ax=zoom, marker="o")
        zoom.axhline(0.1, ls=":", c="k")
        ax.indicate_inset_zoom(zoom)
    """
        },
        exhaustive=True,
    ),
    Trial(
        "regplot points with an exponential trend",
        answers={
            "figure": """
        import seaborn as sns
        fig_stress, ax = plt.subplots()
        fine = np.linspace(2, 20, 100)
        ax.plot(fine, np.exp(np.polyval(np.polyfit(ks, np.log(stresses), 1), fine)), "k:", label="trend")
        sns.regplot(x=ks, y=stresses, fit_reg=False, ax=ax, label="computed")
        ax.set(xlabel="Components, k", ylabel="Stress, S")
        ax.legend()
    """
        },
        exhaustive=True,
    ),
    Trial(
        "area plot against position, labelled as k",
        answers={
            "figure": """
        import pandas as pd
        ax = pd.Series(stresses).plot.area(alpha=0.4)
        ax.set(xlabel="Number of components k", ylabel="Stress")
        fig_stress = ax.figure
    """
        },
        loses=("figure",),
        hint="The horizontal axis starts counting at 0. Given one list, matplotlib numbers its",
        exhaustive=True,
    ),
    Trial(
        "covariance from outer products, axes by SVD",
        answers={
            "covariance": """
        def covariance(X):
            mean = sum(X) / len(X)
            return sum(np.outer(row - mean, row - mean) for row in X) / (len(X) - 1)
    """,
            "axes": """
        def principal_axes(C):
            U, s, _ = np.linalg.svd(C)
            return [s, -U]


        rank = np.count_nonzero(principal_axes(covariance(X_mnist))[0] > 1e-10)
    """,
        },
        exhaustive=True,
    ),
    Trial(
        "named tuple from scipy, rank from the live pixels",
        answers={
            "axes": """
        from collections import namedtuple
        from scipy.linalg import eigh
        Axes = namedtuple("Axes", "variances axes")


        def principal_axes(C):
            w, V = eigh(-C)
            return Axes(np.clip(-w, 0, None), V)


        rank = np.linalg.matrix_rank(X_mnist[:, X_mnist.std(axis=0) > 0])
    """
        },
        exhaustive=True,
    ),
    Trial(
        "scores centred after projecting, stresses rounded",
        answers={
            "projection": """
        def project(X, axes, k):
            T = np.column_stack([X @ axes[:, j] for j in range(k)])
            return T - T.mean(axis=0)


        def retained_variance(variances, k):
            return 1 - sum(variances[k:]) / sum(variances)


        X_scores = project(X_mnist, principal_axes(covariance(X_mnist))[1], 20)
    """,
            "stress": """
        stresses = [round(float(stress(X_scores[:, :k], X_mnist)), 3) for k in ks]
    """,
            "conclusion": """
        k_enough = np.min(np.array(ks)[np.array(stresses) < 0.1], initial=max(ks))
    """,
        },
        exhaustive=True,
    ),
    Trial(
        "np.flip turns both directions of the eigenvectors",
        answers={
            "axes": """
        def principal_axes(C):
            w, V = np.linalg.eigh(C)
            return np.flip(w), np.flip(V)


        rank = np.linalg.matrix_rank(covariance(X_mnist))
    """
        },
        loses=("axes",),
        hint="The rows of the eigenvector matrix were reordered, which scrambles every vector",
        exhaustive=True,
    ),
    Trial(
        "stress against the 20 scores, conclusion follows",
        answers={
            "stress": """
        stresses = [stress(X_scores[:, :k], X_scores) for k in ks]
    """,
            "conclusion": """
        k_enough = min([k for k, s in zip(ks, stresses) if s < 0.1], default=ks[-1])
    """,
        },
        loses=("stress",),
        exhaustive=True,
    ),
    Trial(
        "conclusion takes the least stress",
        answers={
            "conclusion": """
        k_enough = min((s, k) for s, k in zip(stresses, ks) if s < 0.1)[1]
    """
        },
        loses=("conclusion",),
        hint="A smaller `k` is already under the limit",
        exhaustive=True,
    ),
]
