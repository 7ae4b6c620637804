"""Model-written from the handout alone."""

from autograder.trials import Trial

BEGINNER = {
    "reconstruction": """
        from sklearn.decomposition import PCA
        def reconstruct(X, k):
            pca = PCA(n_components=k)
            return pca.inverse_transform(pca.fit_transform(X))
        error_10 = np.mean((reconstruct(X_mnist, 10) - X_mnist) ** 2)
    """,
    "low-rank": """
        def frobenius(M):
            total = 0
            for row in M:
                for x in row:
                    total += x * x
            return total**0.5
        def best_rank_k(X, k):
            U, s, Wt = np.linalg.svd(X, full_matrices=False)
            s[k:] = 0
            return U @ np.diag(s) @ Wt
    """,
    "average": """
        pca = PCA(10).fit(X_mnist)
        average_eight = pca.inverse_transform([pca.transform(X_mnist[y_mnist == 8]).mean(axis=0)])
    """,
    "denoising": """
        denoising_errors = []
        for k in ks:
            denoising_errors.append(np.mean((reconstruct(X_noisy, k) - X_mnist) ** 2))
            show_images(reconstruct(X_noisy, k)[:8])
    """,
    "figure": """
        plt.scatter(ks, denoising_errors)
        plt.xlabel("k")
        plt.ylabel("MSE")
        fig_denoising = plt.gcf()
        plt.show()
    """,
    "conclusion": """
        best_k = ks[denoising_errors.index(min(denoising_errors))]
    """,
}

EXPERT = {
    "reconstruction": """
        import pandas as pd
        import seaborn as sns
        from scipy import linalg
        def reconstruct(X, k):
            return best_rank_k(X - X.mean(0), k) + X.mean(0)
        def best_rank_k(X, k):
            W = linalg.svd(X, full_matrices=False)[2][:k]
            return X @ W.T @ W
        error_10 = np.square(reconstruct(X_mnist, 10) - X_mnist).mean()
    """,
    "low-rank": """
        frobenius = linalg.norm
    """,
    "average": """
        average_eight = reconstruct(X_mnist, 10)[y_mnist == 8].mean(0).reshape(8, 8)
    """,
    "denoising": """
        df = pd.DataFrame({"k": ks, "mse": [np.square(reconstruct(X_noisy, k) - X_mnist).mean() for k in ks]})
        denoising_errors = df.mse
    """,
    "figure": """
        fig_denoising = sns.catplot(df, x="k", y="mse", kind="point")
    """,
    "conclusion": """
        best_k = df.loc[df.mse.idxmin()].k
    """,
}

TRIALS = [
    Trial(name="blind: beginner", answers=BEGINNER, exhaustive=True),
    Trial(name="blind: expert", answers=EXPERT, exhaustive=True),
    Trial(
        name="blind: scores against the noisy images",
        answers=BEGINNER
        | {"denoising": BEGINNER["denoising"].replace("k) - X_mnist) ** 2))", "k) - X_noisy) ** 2))")},
        loses=("denoising",),
        hint="compared with the noisy",
        exhaustive=True,
    ),
]
