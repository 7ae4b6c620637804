"""Model-written answers to scree-counts, from the handout alone."""

from autograder.trials import Trial

BEGINNER = {
    "components_needed": """
        def components_needed(X, threshold):
            for k in range(1, X.shape[1] + 1):
                if sum(PCA(n_components=k).fit(X).explained_variance_ratio_) >= threshold:
                    return k
            return X.shape[1]
    """,
    "digits": "k_digits = components_needed(X_mnist, 0.9)",
    "process": "process = process.dropna()\nk_process = components_needed(process.values, 0.9)",
    "scaled": """
        for column in process.columns:
            process[column] = (process[column] - process[column].mean()) / process[column].std()
        k_process_scaled = components_needed(process.values, 0.9)
    """,
    "figure": """
        fig_scree = plt.figure()
        for data in [X_mnist, process]:
            total = 0
            shares = [0]
            for r in PCA().fit(data).explained_variance_ratio_:
                total = total + r * 100
                shares.append(total)
            plt.plot(shares, 'o-')
        plt.plot([0, 64], [90, 90], 'k--')
        plt.legend(['MNIST', 'plant', '90%'])
        plt.xlabel('k')
        plt.ylabel('R(k)')
        plt.show()
    """,
    "more_compressible": """
        if k_digits < k_process_scaled:
            more_compressible = 'digits'
        else:
            more_compressible = 'process'
    """,
}

CHAPTER = BEGINNER | {
    "components_needed": """
        def retained(X):
            eig_vals, eig_vecs = np.linalg.eig(np.cov(X.T))
            eig_vals = eig_vals[np.argsort(eig_vals)[::-1]]
            return np.cumsum(eig_vals) / sum(eig_vals)

        def components_needed(X, threshold):
            return np.argmax(retained(X) >= threshold) + 1
    """,
    "process": "X_dow = np.array(process.dropna())\nk_process = components_needed(X_dow, 0.90)",
    "scaled": """
        X_scaled = (X_dow - X_dow.mean(axis=0)) / X_dow.std(axis=0)
        k_process_scaled = components_needed(X_scaled, 0.90)
    """,
    "figure": """
        fig_scree, ax = plt.subplots()
        for X, name in [(X_mnist, 'Digits'), (X_dow, 'Process (not scaled)'), (X_scaled, 'Process (scaled)')]:
            N = X.shape[1]
            ax.plot(range(1, N + 1), retained(X), label=name)
        ax.axhline(0.90, linestyle='--', label='90% threshold')
        ax.set_xlabel('Number of Principal Components')
        ax.set_ylabel('Cumulative Retained Variance')
        ax.legend()
    """,
}

PANDAS = CHAPTER | {
    "components_needed": """
        def retained(X):
            share = pd.Series(PCA().fit(X).explained_variance_ratio_).cumsum()
            share.index += 1
            return share

        def components_needed(X, threshold):
            return retained(X).ge(threshold).idxmax()
    """,
    "figure": """
        import seaborn as sns
        curves = pd.DataFrame({'digits': retained(X_mnist), 'as logged': retained(X_dow),
                               'z-scored': retained(X_scaled)})
        long = curves.head(25).reset_index(names='k').melt('k', var_name='data', value_name='share')
        fig_scree = sns.catplot(long, x='k', y='share', col='data', kind='bar').refline(y=0.9).figure
    """,
}

EXPERT = CHAPTER | {
    "components_needed": """
        def retained(X):
            X = np.asarray(X, dtype=np.float32)
            power = np.linalg.svd(X - X.mean(0), compute_uv=False) ** 2
            return power.cumsum() / power.sum()

        def components_needed(X, threshold):
            return min(np.searchsorted(retained(X), threshold) + 1, min(X.shape))
    """,
    "scaled": """
        from sklearn.pipeline import make_pipeline
        pipe = make_pipeline(StandardScaler(), PCA(0.9)).fit(X_dow)
        k_process_scaled = pipe[-1].n_components_
    """,
    "figure": """
        from matplotlib.ticker import PercentFormatter
        fig_scree, axes = plt.subplot_mosaic([['Digits', 'Distillation train']], sharey=True)
        sets = [('Digits', X_mnist, 'unscaled'), ('Distillation train', X_dow, 'unscaled'),
                ('Distillation train', pipe[0].transform(X_dow), 'standardised')]
        for name, X, scaling in sets:
            R = retained(X)
            axes[name].stairs(R, np.arange(len(R) + 1) + 0.5, baseline=None, label=scaling)
            axes[name].set(title=name, xscale='log')
            axes[name].yaxis.set_major_formatter(PercentFormatter(1))
            axes[name].legend()
        fig_scree.supxlabel('$k$')
        fig_scree.supylabel('$R(k)$')
    """,
}

TRIALS = [
    Trial("blind: a fit per k, the table overwritten, curves from zero", BEGINNER, exhaustive=True),
    Trial("blind: the chapter's eig", CHAPTER, exhaustive=True),
    Trial("blind: pandas, and seaborn's bars in facets", PANDAS, exhaustive=True),
    Trial("blind: float32 SVD, stairs on a log axis", EXPERT, exhaustive=True),
    Trial(
        "blind: returns the index, not the count",
        CHAPTER | {"components_needed": CHAPTER["components_needed"].replace(" + 1", "")},
        loses=("components_needed",),
        hint="one too low",
        exhaustive=True,
    ),
    Trial(
        "blind: gaps filled with zero",
        CHAPTER | {"process": CHAPTER["process"].replace("dropna()", "fillna(0)")},
        loses=("process",),
        hint="filled with zero",
        exhaustive=True,
    ),
    Trial(
        "blind: the chapter's axis, which starts at zero",
        CHAPTER | {"figure": CHAPTER["figure"].replace("range(1, N + 1)", "range(N)")},
        loses=("figure",),
        hint="start counting at 0",
        exhaustive=True,
    ),
    Trial(
        "blind: the two process curves under each other's names",
        CHAPTER
        | {
            "figure": CHAPTER["figure"]
            .replace("(X_dow,", "(X_scaled,")
            .replace("(X_scaled, 'Process (s", "(X_dow, 'Process (s")
        },
        loses=("figure",),
        hint="labelled as the process data as logged",
        exhaustive=True,
    ),
]
