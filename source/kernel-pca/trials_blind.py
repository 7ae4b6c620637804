"""Model-written from the handout alone."""

from autograder.trials import Trial

BEGINNER = {
    "kernel": """
        def kernel_matrix(X, gamma):
            K = np.zeros((len(X), len(X)))
            for i in range(len(X)):
                for j in range(len(X)):
                    K[i, j] = np.exp(-gamma * np.linalg.norm(X[i] - X[j]) ** 2)
            return K
        def centre_kernel(K):
            ones = np.ones(K.shape) / len(K)
            return K - ones @ K - K @ ones + ones @ K @ ones
    """,
    "scores": """
        def kernel_scores(K_centred, k):
            values, vectors = np.linalg.eig(K_centred)
            order = np.argsort(-values)
            return np.array([np.sqrt(values[j]) * vectors[:, j] for j in order[:k]]).T
        Z_m = kernel_scores(centre_kernel(kernel_matrix(X_m, 10)), 2)
    """,
    "figure": """
        fig_scores = plt.figure()
        plt.plot(Z_m[y_m == 0, 0], Z_m[y_m == 0, 1], "ro")
        plt.plot(Z_m[y_m == 1, 0], Z_m[y_m == 1, 1], "bo")
        plt.xlabel("PC1")
        plt.ylabel("PC2")
    """,
    "preimage": """
        def preimage(K_Z, X, alpha):
            return K_Z @ np.linalg.inv(K_Z + alpha * np.eye(len(X))) @ X
        preimage_errors = []
        for a in alphas:
            preimage_errors.append(np.mean((preimage(kernel_matrix(Z_m, 10), X_m, a) - X_m) ** 2))
    """,
    "conclusion": """
        smallest_alpha_is = "Closer"
    """,
}

EXPERT = {
    "kernel": """
        from sklearn.metrics.pairwise import rbf_kernel
        from sklearn.preprocessing import KernelCenterer
        kernel_matrix = lambda X, gamma: rbf_kernel(X, gamma=gamma)
        centre_kernel = KernelCenterer().fit_transform
    """,
    "scores": """
        from scipy.sparse.linalg import eigsh
        def kernel_scores(K_centred, k):
            w, u = eigsh(K_centred, k, which="LA")
            return (u * np.sqrt(w))[:, ::-1]
        Z_m = kernel_scores(centre_kernel(kernel_matrix(X_m, 10)), 2)
    """,
    "figure": """
        import seaborn as sns
        grid = sns.jointplot(x=Z_m[:, 0], y=Z_m[:, 1], hue=y_m)
        grid.set_axis_labels("$z_1$", "$z_2$")
        fig_scores = grid.figure
    """,
    "preimage": """
        from sklearn.kernel_ridge import KernelRidge
        def preimage(K_Z, X, alpha):
            return KernelRidge(alpha=alpha, kernel="precomputed").fit(K_Z, X).predict(K_Z)
        preimage_errors = tuple(
            np.square(preimage(kernel_matrix(Z_m, 10), X_m, a) - X_m).mean() for a in alphas
        )
    """,
    "conclusion": """
        smallest_alpha_is = "closer" if preimage_errors[-1] < preimage_errors[0] else "no closer"
    """,
}

TRIALS = [
    Trial(name="blind: beginner", answers=BEGINNER, exhaustive=True),
    Trial(name="blind: expert", answers=EXPERT, exhaustive=True),
    Trial(
        name="blind: does not square the distance",
        answers=BEGINNER | {"kernel": BEGINNER["kernel"].replace("X[j]) ** 2)", "X[j]))")},
        loses=("kernel",),
        hint="not squared",
        exhaustive=True,
    ),
]
