from autograder.trials import Trial

BACK = "return (X - mean) @ V @ V.T + mean"
NORM = "return np.sqrt(np.sum(M**2))"
TRUNCATED = "return U[:, :k] @ np.diag(sigma[:k]) @ Wt[:k]"
ERROR = "np.mean((reconstruct(X_mnist, 10) - X_mnist) ** 2)"
EIGHT = "reconstruct(X_mnist, 10)[y_mnist == 8].mean(axis=0)"
DENOISED = "np.mean((reconstruct(X_noisy, k) - X_mnist) ** 2)"
WITH_PCA = {"import numpy as np": "import numpy as np\nfrom sklearn.decomposition import PCA, TruncatedSVD"}
EVERYTHING = ("reconstruction", "low-rank", "average", "denoising", "figure", "conclusion")

TRIALS = [
    Trial("the solution"),
    Trial(
        "scikit-learn throughout",
        edits={
            **WITH_PCA,
            BACK: "model = PCA(k).fit(X)\n    return model.inverse_transform(model.transform(X))",
            TRUNCATED: "model = TruncatedSVD(k).fit(X)\n"
            "    return model.inverse_transform(model.transform(X))",
            NORM: "return np.linalg.norm(M, 'fro')",
        },
    ),
    Trial(
        "averaged among the scores, as an image",
        edits=WITH_PCA,
        answers={
            "average": """
                model = PCA(10, svd_solver="randomized", random_state=1)
                Z = model.fit_transform(X_mnist)
                average_eight = model.inverse_transform([Z[y_mnist == 8].mean(0)]).reshape(8, 8)
            """
        },
    ),
    Trial(
        "eig in single precision, and a row for the eight",
        edits={
            "np.linalg.eigh(np.cov(X.T))[1][:, ::-1][:, :k]": (
                "(lambda w, v: v[:, np.argsort(-w)[:k]])(*np.linalg.eig(np.cov(X.T).astype('float32')))"
            ),
            EIGHT: f"{EIGHT}.reshape(1, -1)",
        },
    ),
    Trial(
        "pandas and seaborn",
        answers={
            "denoising": f"import pandas as pd\ndenoising_errors = pd.Series([{DENOISED} for k in ks], ks)",
            "figure": """
                import seaborn as sns
                fig_denoising = sns.lineplot(pd.DataFrame({"k": ks, "mse": denoising_errors}), x="k", y="mse")
            """,
            "conclusion": "best_k = denoising_errors.idxmin()",
        },
        exhaustive=True,
    ),
    Trial(
        "rounded, with the trace for the norm, on a log axis",
        edits={
            DENOISED: f"float(f'{{{DENOISED}:.3g}}')",
            ERROR: "4.91",
            NORM: "return np.trace(M.T @ M) ** 0.5",
            "ax.plot(ks": "ax.semilogx(ks",
        },
    ),
    Trial(
        "the chapter's reconstruction",
        edits={BACK: "return np.dot(V, np.dot(X, V).T).T"},
        loses=("reconstruction",),
        hint="chapter's reconstruction by hand has this slip",
    ),
    Trial(
        "the mean never added back",
        edits={BACK: "return (X - mean) @ V @ V.T"},
        loses=("reconstruction",),
        hint="never added back",
    ),
    Trial(
        "the last axes kept",
        edits={"[:, ::-1][:, :k]": "[:, :k]"},
        loses=("reconstruction",),
        hint="least variance",
    ),
    Trial(
        "error summed over pixels",
        edits={ERROR: "((reconstruct(X_mnist, 10) - X_mnist) ** 2).sum(1).mean()"},
        loses=("reconstruction",),
        hint="are summed",
    ),
    Trial(
        "the older edition's norm",
        edits={NORM: "return np.sum(M**2)"},
        loses=("low-rank",),
        hint="older edition",
    ),
    Trial(
        "the chapter's best approximation",
        edits={TRUNCATED: "V = np.linalg.eigh(np.cov(X.T))[1][:, -k:]\n    return X @ V @ V.T"},
        loses=("low-rank",),
        hint="only for centred data",
    ),
    Trial(
        "the older edition's eight",
        edits={"[y_mnist == 8]": "[y_mnist == 0]"},
        loses=("average",),
        hint="prints the zeros' scores",
    ),
    Trial(
        "components fitted to the eights alone",
        edits={EIGHT: "reconstruct(X_mnist[y_mnist == 8], 10).mean(axis=0)"},
        loses=("average",),
        hint="plain average",
    ),
    Trial(
        "compared with the noisy images",
        edits={"k) - X_mnist) ** 2) for": "k) - X_noisy) ** 2) for"},
        loses=("denoising",),
        hint="rewards keeping the noise",
    ),
    Trial(
        "plotted against position, and more is better",
        edits={"ax.plot(ks, ": "ax.plot(", "ks[np.argmin(denoising_errors)]": "64"},
        loses=("figure", "conclusion"),
        hint="keeps all the noise",
    ),
    Trial(
        "every answer in the wrong form",
        answers={
            "reconstruction": "reconstruct = lambda X, k: X[:, :k]\nerror_10 = X_mnist.var(axis=0)",
            "low-rank": "frobenius = np.abs\nbest_rank_k = lambda X, k: np.linalg.svd(X)[1]",
            "average": "average_eight = np.zeros(10)",
            "denoising": "denoising_errors = [7.1]",
            "figure": "fig_denoising = plt.figure()",
            "conclusion": "best_k = 3",
        },
        loses=EVERYTHING,
        hint="should be 64",
    ),
    Trial(
        "guesses and copies",
        answers={
            "reconstruction": "reconstruct = lambda X, k: X\nerror_10 = 18.7",
            "low-rank": "frobenius = lambda M: 1\nbest_rank_k = lambda X, k: X",
            "average": "average_eight = X_mnist[y_mnist == 8].mean(axis=0)",
            "denoising": "denoising_errors = [14, 10, 8, 7, 6, 9, 11, 16]",
        },
        loses=EVERYTHING[:4],
        hint="plain average",
    ),
]
