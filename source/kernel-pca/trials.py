from autograder.trials import Trial

KERNEL = 'return np.exp(-gamma * cdist(X, X, "sqeuclidean"))'
CENTRE = "return K - K.mean(axis=0) - K.mean(axis=1, keepdims=True) + K.mean()"
SCORES = "return vectors[:, leading] * np.sqrt(values[leading])"
MOONS = "kernel_scores(centre_kernel(kernel_matrix(X_m, 10)), 2)"
BACK = "return K_Z @ np.linalg.solve(K_Z + alpha * np.eye(len(K_Z)), X)"
WITH_SKLEARN = {
    "import numpy as np": """import numpy as np
from sklearn.decomposition import KernelPCA
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.preprocessing import KernelCenterer"""
}
EVERYTHING = ("kernel", "scores", "figure", "preimage", "conclusion")

TRIALS = [
    Trial("the solution"),
    Trial(
        "scikit-learn's parts",
        edits={
            **WITH_SKLEARN,
            KERNEL: "return rbf_kernel(X, gamma=gamma)",
            CENTRE: "return KernelCenterer().fit_transform(K)",
            SCORES: "return KernelPCA(k, kernel='precomputed').fit_transform(K_centred)",
            BACK: "return KernelRidge(alpha=alpha, kernel='precomputed').fit(K_Z, X).predict(K_Z)",
        },
    ),
    Trial(
        "KernelPCA and inverse_transform on the moons",
        edits={
            **WITH_SKLEARN,
            MOONS: "KernelPCA(2, kernel='rbf', gamma=10).fit_transform(X_m)",
            "[preimage(kernel_matrix(Z_m, 10), X_m, alpha) for alpha in alphas]": (
                "[(m := KernelPCA(2, kernel='rbf', gamma=10, alpha=a, fit_inverse_transform=True))"
                ".inverse_transform(m.fit_transform(X_m)) for a in alphas]"
            ),
        },
    ),
    Trial(
        "loops, a centring matrix, eig and inv",
        edits={
            KERNEL: "return np.array([[np.exp(-gamma * sum((a - b) ** 2)) for a in X] for b in X])",
            CENTRE: "H = np.eye(len(K)) - 1 / len(K)\n    return H @ K @ H",
            "np.linalg.eigh(K_centred)": "np.linalg.eig(K_centred)",
            SCORES: "return (K_centred @ vectors[:, leading] / np.sqrt(values[leading])).real",
            BACK: "return K_Z @ np.linalg.inv(K_Z + alpha * np.identity(len(X))) @ X",
        },
    ),
    Trial(
        "single precision, with signs flipped",
        edits={KERNEL: f"{KERNEL}.astype('float32')", SCORES: SCORES.replace("return ", "return -")},
    ),
    Trial(
        "a sparse solver, and one plot for each moon",
        edits={
            "values, vectors = np.linalg.eigh(K_centred)": "from scipy.sparse.linalg import eigsh\n"
            "    values, vectors = eigsh(K_centred, k)"
        },
        answers={
            "figure": """
                for moon in (0, 1):
                    plt.plot(*Z_m[y_m == moon].T, "o", label=moon)
                plt.xlabel("1")
                plt.ylabel("2")
                fig_scores = plt.gcf()
                plt.close()
            """,
            "conclusion": "smallest_alpha_is = ' Closer '",
        },
    ),
    Trial("distances not squared", edits={', "sqeuclidean"': ""}, loses=("kernel",), hint="not squared"),
    Trial(
        "centred like a table",
        edits={CENTRE: "return K - K.mean(axis=0)"},
        loses=("kernel",),
        hint="Only the rows",
    ),
    Trial("no keepdims", edits={", keepdims=True": ""}, loses=("kernel",), hint="same direction"),
    Trial(
        "bare eigenvectors",
        edits={SCORES: "return vectors[:, leading]"},
        loses=("scores",),
        hint="lengths are not",
    ),
    Trial(
        "the last two columns of eigh",
        edits={"np.argsort(values)[::-1][:k]": "np.argsort(values)[-k:]"},
        loses=("scores",),
        hint="smallest first",
    ),
    Trial(
        "the chapter's uncentred kernel matrix",
        edits={MOONS: "kernel_scores(kernel_matrix(X_m, 10), 2)"},
        loses=("scores",),
        hint="was not centred",
    ),
    Trial(
        "alpha on every entry", edits={" * np.eye(len(K_Z))": ""}, loses=("preimage",), hint="diagonal only"
    ),
    Trial(
        "the way back built from the original points",
        edits={"[preimage(kernel_matrix(Z_m, 10)": "[preimage(kernel_matrix(X_m, 10)"},
        loses=("preimage",),
        hint="only the scores",
    ),
    Trial(
        "one colour", edits={'c=y_m, cmap="coolwarm", ': ""}, loses=("figure",), hint="not coloured by class"
    ),
    Trial(
        "the older edition's verdict",
        answers={"conclusion": "smallest_alpha_is = 'exact'"},
        loses=("conclusion",),
        hint="older edition",
    ),
    Trial(
        "every answer in the wrong form",
        answers={
            "kernel": "kernel_matrix = lambda X, gamma: X.T @ X\ncentre_kernel = np.mean",
            "scores": "kernel_scores = lambda K, k: K[:k]\nZ_m = X_m.T",
            "figure": "fig_scores = plt.show()",
            "preimage": "preimage = lambda K, X, alpha: K\npreimage_errors = 0.05",
            "conclusion": "smallest_alpha_is = 0.001",
        },
        loses=EVERYTHING,
        hint="look swapped",
    ),
    Trial(
        "guesses and copies",
        answers={
            "kernel": "kernel_matrix = lambda X, gamma: np.eye(len(X))\ncentre_kernel = lambda K: K",
            "scores": "kernel_scores = lambda K, k: K[:, :k]\nZ_m = X_m",
            "preimage": "preimage = lambda K, X, alpha: X\npreimage_errors = [0.1, 0.05, 0.01, 0.005]",
        },
        loses=("kernel", "scores", "preimage"),
        hint="gives back `X` itself",
    ),
]
