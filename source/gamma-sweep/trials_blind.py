"""Model-written answers to gamma-sweep, from the handout alone."""

from autograder.trials import Trial

CHAPTER = {
    "sweep": """
        kpca_embeddings = {}
        for gamma in [0.1, 1, 10, 100, 1000]:
            pca_ker = KernelPCA(n_components=2, kernel='rbf', gamma=gamma, fit_inverse_transform=True)
            kpca_embeddings[gamma] = pca_ker.fit_transform(X_m)
    """,
    "figure": """
        clrs = np.array(['#003057', '#EAAA00'])
        fig_gamma, axes = plt.subplots(1, 6, figsize=(18, 3))
        axes[0].scatter(X_m[:, 0], X_m[:, 1], c=clrs[y_m])
        axes[0].set_title('Original moons')
        for ax, (gamma, X_plot) in zip(axes[1:], kpca_embeddings.items()):
            ax.scatter(X_plot[:, 0], X_plot[:, 1], c=clrs[y_m])
            ax.set_title(f'Kernel PCA (γ={gamma})')
    """,
    "best": """
        scores = {gamma: linear_accuracy(Z) for gamma, Z in kpca_embeddings.items()}
        best_gamma = max(scores, key=scores.get)
    """,
    "overfit": "overfit_gamma = max(g for g in scores if g > best_gamma and scores[g] < 0.75)",
}

BEGINNER = CHAPTER | {
    "sweep": """
        gammas = [0.5, 2, 5, 15, 50, 200]
        kpca_embeddings = {}
        for g in gammas:
            model = KernelPCA(n_components=2, kernel='rbf', gamma=g)
            model.fit(X_m)
            kpca_embeddings[g] = model.transform(X_m)
    """,
    "figure": """
        fig_gamma = plt.figure(figsize=(12, 8))
        for i in range(len(gammas)):
            plt.subplot(2, 3, i + 1)
            Z = kpca_embeddings[gammas[i]]
            for j in range(100):
                if y_m[j] == 0:
                    plt.plot(Z[j][0], Z[j][1], 'ro')
                else:
                    plt.plot(Z[j][0], Z[j][1], 'bo')
            plt.title('gamma is ' + str(gammas[i]) + '.')
        plt.show()
    """,
}

PANDAS = CHAPTER | {
    "sweep": """
        import pandas as pd
        kpca_embeddings = {
            g: pd.DataFrame(KernelPCA(2, kernel='rbf', gamma=g).fit_transform(X_m), columns=['PC1', 'PC2'])
            for g in np.logspace(-1, 3, 9)
        }
    """,
    "figure": """
        import seaborn as sns
        long = pd.concat(Z.assign(gamma=round(g, 1), moon=y_m) for g, Z in kpca_embeddings.items())
        fig_gamma = sns.relplot(long, x='PC1', y='PC2', hue='moon', style='moon', col='gamma', col_wrap=3,
                                height=2, facet_kws={'sharex': False, 'sharey': False}).figure
    """,
    "best": """
        scores = pd.Series({g: linear_accuracy(Z) for g, Z in kpca_embeddings.items()})
        best_gamma = round(scores.idxmax(), 2)
    """,
    "overfit": "overfit_gamma = scores[(scores.index > scores.idxmax()) & (scores < 0.75)].index[0]",
}

EXPERT = CHAPTER | {
    "sweep": """
        from sklearn.metrics.pairwise import rbf_kernel
        kpca_embeddings = {
            g: KernelPCA(2, kernel='precomputed').fit_transform(rbf_kernel(np.float32(X_m), gamma=float(g)))
            for g in np.float32(10.0 ** np.arange(4, -4, -1))
        }
    """,
    "figure": r"""
        fig_gamma, axes = plt.subplots(3, 3, layout='constrained')
        for ax, (g, Z) in zip(axes.flat, kpca_embeddings.items()):
            for moon in (0, 1):
                ax.scatter(*Z[y_m == moon].T, s=8, label=f'moon {moon}')
            ax.set_title(rf'$\gamma = 10^{{{round(np.log10(g))}}}$, 2 components')
        axes[2, 2].remove()
    """,
}

TRIALS = [
    Trial("blind: the chapter's panels, with the moons first", CHAPTER, exhaustive=True),
    Trial("blind: pyplot, one dot at a time", BEGINNER, exhaustive=True),
    Trial("blind: logspace, rounded in seaborn's titles and in the answer", PANDAS, exhaustive=True),
    Trial("blind: float32 kernels, powers of ten in titles", EXPERT, exhaustive=True),
    Trial(
        "blind: kernel left linear",
        CHAPTER
        | {
            "sweep": CHAPTER["sweep"].replace("kernel='rbf', ", ""),
            "overfit": "overfit_gamma = 1000",
        },
        loses=("sweep",),
        hint="linear PCA",
        exhaustive=True,
    ),
    Trial(
        "blind: standardises the moons first",
        CHAPTER | {"sweep": CHAPTER["sweep"].replace("(X_m)", "(StandardScaler().fit_transform(X_m))")},
        loses=("sweep",),
        hint="standardised first",
        exhaustive=True,
    ),
    Trial(
        "blind: draws the moons in every panel, and calls the smallest gamma overfitted",
        CHAPTER | {"figure": CHAPTER["figure"].replace("X_plot[", "X_m["), "overfit": "overfit_gamma = 0.1"},
        loses=("figure", "overfit"),
        hint="not larger than your best",
        exhaustive=True,
    ),
]
