"""Model-written answers to kernel-pca, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "seaborn joint plot with marginals",
        answers={
            "figure": r"""
        import seaborn as sns
        joint = sns.jointplot(x=Z_m[:, 0], y=Z_m[:, 1], hue=y_m, height=4)
        joint.set_axis_labels("Kernel PC 1", "Kernel PC 2")
        fig_scores = joint.figure
    """
        },
        exhaustive=True,
    ),
    Trial(
        "original moons in an inset",
        answers={
            "figure": r"""
        fig_scores, ax = plt.subplots()
        ax.scatter(*Z_m.T, c=y_m, cmap="PiYG", edgecolor="k")
        ax.axvline(0, ls=":")
        ax.set(xlabel=r"$\sqrt{\lambda_1}\,u_1$", ylabel=r"$\sqrt{\lambda_2}\,u_2$")
        inset = ax.inset_axes([0.08, 0.7, 0.2, 0.2])
        inset.scatter(*X_m.T, c=y_m, cmap="PiYG", s=3)
        inset.set(xticks=[], yticks=[], title="input")
    """
        },
        exhaustive=True,
    ),
    Trial(
        "one call per point",
        answers={
            "figure": r"""
        plt.figure()
        for (a, b), label in zip(Z_m, y_m):
            plt.plot(a, b, "o", color=f"C{label}")
        plt.xlabel("first score")
        plt.ylabel("second score")
        fig_scores = plt.gcf()
    """
        },
        exhaustive=True,
    ),
    Trial(
        "pandas categories with class centroids",
        answers={
            "figure": r"""
        import pandas as pd
        frame = pd.DataFrame(Z_m, columns=["z1", "z2"]).assign(moon=pd.Categorical(y_m))
        ax = frame.plot.scatter("z1", "z2", c="moon", cmap="coolwarm")
        centres = frame.groupby("moon", observed=True).mean()
        ax.scatter(centres.z1, centres.z2, marker="*", s=200, c="k")
        fig_scores = ax.figure
    """
        },
        exhaustive=True,
    ),
    Trial(
        "before and after, side by side",
        answers={
            "figure": r"""
        fig_scores, panels = plt.subplot_mosaic("AB", figsize=(8, 3))
        for key, data, word in (("A", X_m, "Feature"), ("B", Z_m, "Component")):
            for c in (1, 0):
                panels[key].scatter(*data[y_m == c].T, marker="x+"[c], label=f"moon {c}")
            panels[key].set(xlabel=f"{word} 1", ylabel=f"{word} 2")
        panels["B"].legend()
    """
        },
        exhaustive=True,
    ),
    Trial(
        "seaborn scatter of the input under component labels",
        answers={
            "figure": r"""
        import seaborn as sns
        fig_scores, ax = plt.subplots()
        sns.scatterplot(x=X_m[:, 0], y=X_m[:, 1], hue=y_m, style=y_m, ax=ax)
        ax.set(xlabel="KPC 1", ylabel="KPC 2")
    """
        },
        loses=("figure",),
        hint="No panel shows `Z_m`",
        exhaustive=True,
    ),
    Trial(
        "colour bar of row number in place of class",
        answers={
            "figure": r"""
        fig_scores, ax = plt.subplots()
        fig_scores.colorbar(ax.scatter(*Z_m.T, c=range(len(y_m))), label="y_m")
        ax.set(xlabel="KPC 1", ylabel="KPC 2")
    """
        },
        loses=("figure",),
        hint="The points are not coloured by class",
        exhaustive=True,
    ),
    Trial(
        "broadcasting, centring matrix and SVD",
        answers={
            "kernel": r"""
        def kernel_matrix(X, gamma):
            return np.exp(-gamma * ((X[:, None] - X[None]) ** 2).sum(-1))

        def centre_kernel(K):
            H = np.eye(len(K)) - 1 / len(K)
            return H @ K @ H
    """,
            "scores": r"""
        def kernel_scores(K_centred, k):
            U, s, _ = np.linalg.svd(K_centred)
            return -U[:, :k] * np.sqrt(s[:k])

        Z_m = kernel_scores(centre_kernel(kernel_matrix(X_m, 10)), 2)
    """,
        },
        exhaustive=True,
    ),
    Trial(
        "distance not squared, round 3",
        answers={
            "kernel": r"""
        def kernel_matrix(X, gamma):
            return np.exp(-gamma * cdist(X, X))

        def centre_kernel(K):
            return K - K.mean(0) - K.mean(1)[:, None] + K.mean()
    """
        },
        loses=("kernel",),
        hint="The distances are not squared",
        exhaustive=True,
    ),
    Trial(
        "pre-image by kernel ridge",
        answers={
            "preimage": r"""
        from sklearn.kernel_ridge import KernelRidge

        def preimage(K_Z, X, alpha):
            return KernelRidge(alpha=alpha, kernel="precomputed").fit(K_Z, X).predict(K_Z)

        preimage_errors = [np.mean((preimage(kernel_matrix(Z_m, 10), X_m, a) - X_m) ** 2) for a in alphas]
    """
        },
        exhaustive=True,
    ),
    Trial(
        "pre-image from the kernel of the original points",
        answers={
            "preimage": r"""
        def preimage(K_Z, X, alpha):
            return K_Z @ np.linalg.solve(K_Z + alpha * np.eye(len(X)), X)

        preimage_errors = [np.mean((preimage(kernel_matrix(X_m, 10), X_m, a) - X_m) ** 2) for a in alphas]
    """
        },
        loses=("preimage",),
        hint="`K_Z` is built from the original points",
        exhaustive=True,
    ),
    Trial(
        "scipy eigh subset, verdict computed",
        answers={
            "scores": r"""
        from scipy.linalg import eigh

        def kernel_scores(K_centred, k):
            n = len(K_centred)
            w, u = eigh(K_centred, subset_by_index=[n - k, n - 1])
            return np.fliplr(u @ np.diag(np.sqrt(np.abs(w))))

        Z_m = kernel_scores(centre_kernel(kernel_matrix(X_m, 10)), 2)
    """,
            "conclusion": r"""
        first, *_, last = preimage_errors
        smallest_alpha_is = "exact" if last < 1e-6 else "closer" if last < first else "no closer"
    """,
        },
        exhaustive=True,
    ),
]
