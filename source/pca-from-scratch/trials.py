from autograder.trials import Trial

COVARIANCE = "return deviations.T @ deviations / (len(X) - 1)"
SORTED = "return values[::-1], vectors[:, ::-1]"
PROJECT = "return (X - X.mean(axis=0)) @ axes[:, :k]"
RETAINED = "return np.sum(variances[:k]) / np.sum(variances)"
RANK = "np.linalg.matrix_rank(covariance(X_mnist))"
STRESS = "stress(X_scores[:, :k], X_mnist)"
EVERYTHING = ("covariance", "axes", "projection", "stress", "figure", "conclusion")

TRIALS = [
    Trial("the solution"),
    Trial(
        "np.cov and eig, sorted by hand",
        answers={
            "covariance": "covariance = lambda data: np.cov(data, rowvar=False)",
            "axes": """
                def principal_axes(matrix):
                    w, v = np.linalg.eig(matrix)
                    order = np.argsort(-w)
                    return [w[order], v[:, order]]

                rank = np.sum(np.abs(principal_axes(covariance(X_mnist))[0]) > 1e-10)
            """,
        },
    ),
    Trial(
        "pandas throughout",
        answers={
            "covariance": "import pandas as pd\ndef covariance(X):\n    return pd.DataFrame(X).cov()",
            "stress": "stresses = pd.Series({k: stress(X_scores[:, :k], X_mnist) for k in ks})",
            "figure": "fig_stress = stresses.plot.bar(xlabel='k', ylabel='stress')",
            "conclusion": "k_enough = stresses[stresses < 0.1].index.min()",
        },
    ),
    Trial(
        "dividing by n, in single precision, with signs flipped",
        edits={
            COVARIANCE: "return (deviations.T @ deviations / len(X)).astype('float32')",
            SORTED: "return values[::-1], -vectors[:, ::-1]",
            RANK: "np.linalg.matrix_rank(np.cov(X_mnist.T))",
        },
    ),
    Trial(
        "an SVD, scikit-learn's scores and rounded numbers",
        edits={
            SORTED: "U, s, _ = np.linalg.svd(C)\n    return s, U",
            "project(X_mnist, digit_axes, 20)": "PCA(20).fit_transform(X_mnist)",
            "import numpy as np": "import numpy as np\nfrom sklearn.decomposition import PCA",
            STRESS: f"float(f'{{{STRESS}:.3g}}')",
        },
    ),
    Trial(
        "lists, and a pyplot scatter",
        edits={
            RETAINED: "return (variances / sum(variances)).cumsum()[k - 1]",
            PROJECT: f"return ({PROJECT[7:]}).tolist()",
            "project(X_mnist, digit_axes, 20)": "np.array(project(X_mnist, digit_axes, 20))",
        },
        answers={
            "figure": """
                fig_stress = plt.figure()
                plt.scatter(ks, stresses)
                plt.xlabel("k")
                plt.ylabel("S")
                plt.show()
            """,
            "conclusion": "k_enough = 15.0",
        },
    ),
    Trial(
        "covariance without centring",
        edits={"deviations = X - X.mean(axis=0)": "deviations = X"},
        loses=("covariance",),
        hint="columns are not centred",
    ),
    Trial(
        "eigh left in ascending order",
        edits={SORTED: "return values, vectors"},
        loses=("axes",),
        hint="smallest first",
    ),
    Trial(
        "only the values sorted, and every eigenvalue counted",
        edits={SORTED: "return values[::-1], vectors", RANK: "64"},
        loses=("axes",),
        hint="did not move with them",
    ),
    Trial(
        "rows sorted without the chapter's transpose",
        edits={SORTED: "return values[::-1], vectors[::-1, :]"},
        loses=("axes",),
        hint="transposes first",
    ),
    Trial(
        "the chapter's axes as rows",
        edits={SORTED: "return values[::-1], vectors.T[::-1]", "digit_axes, 20": "digit_axes.T, 20"},
        loses=("axes",),
        hint="The chapter transposes them",
    ),
    Trial(
        "a coarse cut-off for the rank",
        edits={RANK: f"{RANK[:-1]}, tol=0.01)"},
        loses=("axes",),
        hint="small but real",
    ),
    Trial(
        "the chapter's projection, not centred",
        edits={PROJECT: "return X @ axes[:, :k]"},
        loses=("projection",),
        hint="chapter's projection by hand",
    ),
    Trial(
        "one component too many",
        edits={"variances[:k]": "variances[: k + 1]"},
        loses=("projection",),
        hint="one component too many",
    ),
    Trial(
        "the chapter's stress curve",
        edits={STRESS: "stress(X_mnist, X_scores[:, :k])"},
        loses=("stress",),
        hint="chapter's stress curve has this slip",
    ),
    Trial(
        "plotted against position, and the largest k",
        edits={"ax.plot(ks, stresses": "ax.plot(stresses"},
        answers={"conclusion": "k_enough = 20"},
        loses=("figure", "conclusion"),
        hint="A smaller `k`",
    ),
    Trial(
        "every answer in the wrong form",
        answers={
            "covariance": "covariance = np.cov",
            "axes": "principal_axes = np.linalg.eigvalsh\nrank = 0.95",
            "projection": """
                project = lambda X, axes, k: X @ axes
                retained_variance = lambda v, k: 100 * v[:k].sum() / v.sum()
                X_scores = X_mnist
            """,
            "stress": "stresses = 0.54",
            "figure": "fig_stress, ax = plt.subplots()\nax.plot(ks)",
            "conclusion": "k_enough = 3",
        },
        loses=EVERYTHING,
        hint="not a percentage",
    ),
    Trial("stresses to three decimals", {"stress": "stresses = [0.541, 0.3, 0.159, 0.097, 0.062]"}),
    Trial(
        "one mean for the whole table, which also raises the rank",
        edits={"deviations = X - X.mean(axis=0)": "deviations = X - X.mean()"},
        loses=("covariance",),
        hint="column by column",
    ),
    Trial(
        "guesses and copies",
        answers={
            "covariance": "covariance = lambda X: np.eye(X.shape[1])",
            "axes": "principal_axes = lambda C: (np.ones(len(C)), np.eye(len(C)))\nrank = 61",
            "projection": """
                project = lambda X, axes, k: np.zeros((len(X), k))
                retained_variance = lambda variances, k: 0.894
                X_scores = np.zeros((1797, 20))
            """,
            "stress": "stresses = [0.5405, 0.35, 0.2, 0.12, 0.07]",
        },
        loses=EVERYTHING[:4],
        hint="decompose it as it is",
    ),
    Trial(
        "stresses in percent",
        {"conclusion": "k_enough = next(k for k, value in zip(ks, stresses) if value < 10)"},
        {STRESS: f"100 * {STRESS}"},
    ),
    Trial(
        "axis labels swapped",
        edits={'xlabel="Components kept", ylabel="Stress"': 'xlabel="Stress", ylabel="Components kept"'},
        loses=("figure",),
        hint="axes are swapped",
    ),
    Trial(
        "results in the wrong order",
        edits={
            SORTED: "return vectors[:, ::-1], values[::-1]",
            "digit_variances, digit_axes": "digit_axes, _",
        },
        loses=("axes",),
        hint="wrong order",
    ),
]
