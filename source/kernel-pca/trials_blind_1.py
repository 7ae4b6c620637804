"""Model-written answers to kernel-pca, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "jointplot with marginal densities",
        answers={
            "figure": """
            import pandas as pd
            import seaborn as sns
            frame = pd.DataFrame(Z_m, columns=["kPC 1", "kPC 2"])
            frame["moon"] = np.where(y_m, "lower", "upper")
            fig_scores = sns.jointplot(frame, x="kPC 1", y="kPC 2", hue="moon", height=5).figure
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "before and after with marker-only lines",
        answers={
            "figure": r"""
            fig_scores, (before, after) = plt.subplots(1, 2, figsize=(9, 4), layout="constrained")
            for c, style in enumerate(["r^", "bo"]):
                before.plot(*X_m[y_m == c].T, style)
                after.plot(*Z_m[y_m == c].T, style, mfc="none", label=f"regime {c}")
            before.set(xlabel="$x_1$", ylabel="$x_2$", title="Input")
            after.set(xlabel=r"$\sqrt{\lambda_1}\,u_1$", ylabel=r"$\sqrt{\lambda_2}\,u_2$",
                      title=r"$\gamma=10$")
            after.axvline(0, color="k", lw=0.5)
            after.legend()
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "pandas scatter with a categorical colour bar",
        answers={
            "figure": """
            import pandas as pd
            frame = pd.DataFrame({"first score": Z_m[:, 0], "second score": Z_m[:, 1]})
            frame["class"] = pd.Categorical(y_m)
            fig_scores = frame.plot.scatter("first score", "second score", c="class", cmap="coolwarm").figure
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "point by point with centroids",
        answers={
            "figure": """
            fig_scores = plt.figure()
            for (a, b), c in zip(Z_m, y_m):
                plt.scatter(a, b, color="darkorange" if c else "navy", s=18)
            for c in (0, 1):
                centre = Z_m[y_m == c].mean(axis=0)
                plt.plot(*centre, "kX", ms=12)
                plt.annotate(f"centre of moon {c}", centre, xytext=(-35, 10), textcoords="offset points")
            plt.xlabel("$Z_1$")
            plt.ylabel("$Z_2$")
            plt.axis("equal")
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "over a classifier's shaded regions",
        answers={
            "figure": """
            from sklearn.linear_model import LogisticRegression
            rule = LogisticRegression().fit(Z_m, y_m)
            gx, gy = np.meshgrid(np.linspace(-0.7, 0.7, 60), np.linspace(-0.7, 0.7, 60))
            fig_scores, ax = plt.subplots()
            ax.contourf(gx, gy, rule.predict(np.c_[gx.ravel(), gy.ravel()]).reshape(gx.shape), alpha=0.12)
            dots = ax.scatter(*Z_m.T, c=y_m, edgecolors="k")
            ax.legend(*dots.legend_elements(), title="y_m")
            ax.set(xlabel="Kernel component 1", ylabel="Kernel component 2")
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "coloured by the first score, not the moon",
        answers={
            "figure": """
            fig_scores, ax = plt.subplots()
            dots = ax.scatter(Z_m[:, 0], Z_m[:, 1], c=Z_m[:, 0], cmap="turbo")
            fig_scores.colorbar(dots)
            ax.set(xlabel="KPC1", ylabel="KPC2")
        """,
        },
        loses=("figure",),
        hint="The points are not coloured by class",
        exhaustive=True,
    ),
    Trial(
        "seaborn plot of the original moons",
        answers={
            "figure": """
            import seaborn as sns
            fig_scores, ax = plt.subplots()
            sns.scatterplot(x=X_m[:, 0], y=X_m[:, 1], hue=y_m, style=y_m, ax=ax)
            ax.set(xlabel="Component 1", ylabel="Component 2", title="Kernel PCA")
        """,
        },
        loses=("figure",),
        hint="No panel shows `Z_m`",
        exhaustive=True,
    ),
    Trial(
        "centring matrix and scores by SVD",
        answers={
            "kernel": """
            def kernel_matrix(X, gamma):
                return np.exp(-gamma * ((X[:, None, :] - X[None, :, :]) ** 2).sum(axis=-1))
            def centre_kernel(K):
                H = np.eye(len(K)) - 1 / len(K)
                return H @ K @ H
        """,
            "scores": """
            def kernel_scores(K_centred, k):
                U, s, _ = np.linalg.svd(K_centred)
                return -U[:, :k] @ np.diag(s[:k] ** 0.5)
            Z_m = kernel_scores(centre_kernel(kernel_matrix(X_m, 10)), 2)
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "KernelRidge for the way back",
        answers={
            "preimage": """
            from sklearn.kernel_ridge import KernelRidge
            def preimage(K_Z, X, alpha):
                return KernelRidge(alpha=alpha, kernel="precomputed").fit(K_Z, X).predict(K_Z)
            K_Z = kernel_matrix(Z_m, 10)
            preimage_errors = [float(f"{np.mean((preimage(K_Z, X_m, a) - X_m) ** 2):.3g}") for a in alphas]
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "distance left unsquared",
        answers={
            "kernel": """
            def kernel_matrix(X, gamma):
                return np.exp(-gamma * cdist(X, X))
            def centre_kernel(K):
                return K - K.mean(axis=0, keepdims=True) - K.mean(axis=1, keepdims=True) + K.mean()
        """,
        },
        loses=("kernel",),
        hint="The distances are not squared",
        exhaustive=True,
    ),
    Trial(
        "kernel of the inputs used for the way back",
        answers={
            "preimage": """
            def preimage(K_Z, X, alpha):
                return K_Z @ np.linalg.inv(K_Z + alpha * np.identity(len(X))) @ X
            K_Z = kernel_matrix(X_m, 10)
            preimage_errors = [np.mean((preimage(K_Z, X_m, a) - X_m) ** 2) for a in alphas]
        """,
            "conclusion": """
            if preimage_errors[-1] < 1e-6:
                smallest_alpha_is = "exact"
            else:
                smallest_alpha_is = "closer" if preimage_errors[-1] < preimage_errors[0] else "no closer"
        """,
        },
        loses=("preimage",),
        hint="`K_Z` is built from the original points",
        exhaustive=True,
    ),
    Trial(
        "only the top eigenpairs, by projection",
        answers={
            "scores": """
            import scipy.linalg
            def kernel_scores(K_centred, k):
                n = len(K_centred)
                values, vectors = scipy.linalg.eigh(K_centred, subset_by_index=[n - k, n - 1])
                return np.fliplr(K_centred @ vectors / np.sqrt(values))
            Z_m = kernel_scores(centre_kernel(kernel_matrix(X_m, gamma=10)), k=2)
        """,
        },
        exhaustive=True,
    ),
]
