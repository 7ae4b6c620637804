"""Model-written answers to kernel-pca, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "seaborn jointplot",
        answers={
            "figure": r"""
            import seaborn as sns
            g = sns.jointplot(x=Z_m[:, 0], y=Z_m[:, 1], hue=y_m, height=4)
            g.set_axis_labels("kPC 1", "kPC 2")
            fig_scores = g.figure
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "before and after panels",
        answers={
            "figure": r"""
            fig_scores, (a, b) = plt.subplots(1, 2, figsize=(8, 3))
            a.scatter(*X_m.T, c=y_m, cmap="bwr")
            a.set(xlabel="$x_1$", ylabel="$x_2$", title="Input")
            b.scatter(*Z_m.T, c=y_m, cmap="bwr")
            b.set(xlabel=r"$\sqrt{\lambda_1}u_1$", ylabel=r"$\sqrt{\lambda_2}u_2$", title=r"$\gamma=10$")
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "hollow markers with centroids and a divider",
        answers={
            "figure": r"""
            fig_scores, ax = plt.subplots()
            for c, colour in enumerate(["teal", "crimson"]):
                ax.scatter(*Z_m[y_m == c].T, facecolors="none", edgecolors=colour, label=f"moon {c}")
                ax.plot(*Z_m[y_m == c].mean(0), "kX")
            ax.axvline(0, ls=":", c="grey")
            ax.set(xlabel="First score", ylabel="Second score", aspect="equal")
            ax.legend()
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "one plot call per point",
        answers={
            "figure": r"""
            plt.figure()
            for (a, b), c in zip(Z_m, y_m):
                plt.plot(a, b, "o", color=f"C{c}")
            plt.xlabel("z1")
            plt.ylabel("z2")
            fig_scores = plt.gcf()
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "pandas categorical colours, second component across",
        answers={
            "figure": r"""
            import pandas as pd
            df = pd.DataFrame(Z_m, columns=["Component 1", "Component 2"]).assign(moon=pd.Categorical(y_m))
            fig_scores, ax = plt.subplots()
            df.plot.scatter("Component 2", "Component 1", c="moon", cmap="coolwarm", ax=ax)
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "coloured by the sample number",
        answers={
            "figure": r"""
            fig_scores, ax = plt.subplots()
            fig_scores.colorbar(ax.scatter(*Z_m.T, c=np.arange(len(y_m))), label="y_m")
            ax.set(xlabel="KPC1", ylabel="KPC2")
        """,
        },
        loses=("figure",),
        hint="The points are not coloured by class",
        exhaustive=True,
    ),
    Trial(
        "seaborn plot of the raw moons",
        answers={
            "figure": r"""
            import seaborn as sns
            fig_scores, ax = plt.subplots()
            sns.scatterplot(x=X_m[:, 0], y=X_m[:, 1], hue=y_m, style=y_m, ax=ax)
            ax.set(xlabel="Kernel PC 1", ylabel="Kernel PC 2")
        """,
        },
        loses=("figure",),
        hint="No panel shows `Z_m`",
        exhaustive=True,
    ),
    Trial(
        "broadcasting and a centring matrix",
        answers={
            "kernel": r"""
            def kernel_matrix(X, gamma):
                return np.exp(-gamma * ((X[:, None] - X[None]) ** 2).sum(-1))
            def centre_kernel(K):
                H = np.eye(len(K)) - 1 / len(K)
                return H @ K @ H
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "distance not squared",
        answers={
            "kernel": r"""
            def kernel_matrix(X, gamma):
                return np.exp(-gamma * cdist(X, X))
            def centre_kernel(K):
                return K - K.mean(0) - K.mean(1)[:, None] + K.mean()
        """,
        },
        loses=("kernel",),
        hint="The distances are not squared",
        exhaustive=True,
    ),
    Trial(
        "scores by SVD with flipped signs",
        answers={
            "scores": r"""
            def kernel_scores(K_centred, k):
                U, s, _ = np.linalg.svd(K_centred)
                return -U[:, :k] @ np.diag(s[:k] ** 0.5)
            Z_m = kernel_scores(centre_kernel(kernel_matrix(X_m, 10)), 2)
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "scaled by eigenvalue, not its root",
        answers={
            "scores": r"""
            def kernel_scores(K_centred, k):
                w, U = np.linalg.eigh(K_centred)
                return (U * w)[:, ::-1][:, :k]
            Z_m = kernel_scores(centre_kernel(kernel_matrix(X_m, 10)), 2)
        """,
        },
        loses=("scores",),
        hint="The directions are right, but their lengths are not",
        exhaustive=True,
    ),
    Trial(
        "preimage by KernelRidge",
        answers={
            "preimage": r"""
            from sklearn.kernel_ridge import KernelRidge
            def preimage(K_Z, X, alpha):
                return KernelRidge(alpha=alpha, kernel="precomputed").fit(K_Z, X).predict(K_Z)
            preimage_errors = [np.square(preimage(kernel_matrix(Z_m, 10), X_m,
                    a) - X_m).mean() for a in alphas]
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "conclusion computed from the errors",
        answers={
            "conclusion": r"""
            first, *_, last = preimage_errors
            smallest_alpha_is = "exact" if last < 1e-6 else "closer" if last < first else "no closer"
        """,
        },
        exhaustive=True,
    ),
]
