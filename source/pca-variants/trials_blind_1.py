"""Model-written answers to pca-variants, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "grouped pandas bars",
        answers={
            "figure": """
            frame = pd.DataFrame({"PCR": r2_pcr, "PLS": r2_pls}, index=ks)
            ax = frame.plot.bar(rot=0, xlabel="Latent variables",
                                ylabel="Coefficient of determination (test)")
            ax.axhline(0, color="k", lw=0.8)
            fig_r2 = ax.get_figure()
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "relplot from a long table with full names",
        answers={
            "figure": """
            import seaborn as sns
            wide = pd.DataFrame({"k": ks, "Partial least squares": r2_pls,
                                 "Principal component regr.": r2_pcr})
            long = wide.melt("k", var_name="Soft sensor", value_name="$R^2$")
            fig_r2 = sns.relplot(long, x="k", y="$R^2$", hue="Soft sensor", style="Soft sensor",
                                 kind="line", markers=True, height=4).figure
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "two panels with shared labels and a figure legend",
        answers={
            "figure": """
            fig_r2, axes = plt.subplots(1, 2, sharey=True, figsize=(8, 3.5), layout="constrained")
            axes[0].plot(ks, r2_pcr, "o-", color="C0", label="PCR")
            axes[1].plot(ks, r2_pls, "s-", color="C3", label="PLS")
            fig_r2.supxlabel("Number of components")
            fig_r2.supylabel("Test $R^2$")
            fig_r2.legend(loc="outside upper center", ncols=2)
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "proxy legend, shaded gap and a good band",
        answers={
            "figure": """
            from matplotlib.lines import Line2D
            fig_r2, ax = plt.subplots()
            best = max(*r2_pcr, *r2_pls)
            ax.axhspan(best - 0.05, best, color="gold", alpha=0.3)
            ax.fill_between(ks, r2_pcr, r2_pls, color="0.92")
            for values, colour in ((r2_pcr, "purple"), (r2_pls, "green")):
                ax.plot(ks, values, color=colour)
                ax.scatter(ks, values, color=colour)
            ax.legend([Line2D([], [], color="green"), Line2D([], [], color="purple")], ["PLS", "PCA + OLS"])
            ax.set(xlabel="$k$", ylabel=r"$1 - SS_{res}/SS_{tot}$")
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "one plot call for a matrix, ticks in percent",
        answers={
            "figure": """
            from matplotlib.ticker import PercentFormatter
            fig_r2 = plt.figure()
            plt.plot(ks, np.column_stack([r2_pcr, r2_pls]), marker="x")
            plt.gca().yaxis.set_major_formatter(PercentFormatter(1))
            plt.legend(["r2_pcr", "r2_pls"], loc="center right")
            plt.xlabel("scores used")
            plt.ylabel("R² on held-out rows")
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "legend names in the wrong order",
        answers={
            "figure": """
            fig_r2, ax = plt.subplots()
            ax.plot(ks, r2_pls, "o-", ks, r2_pcr, "s--")
            ax.legend(["PCR", "PLS"])
            ax.set(xlabel="Components", ylabel="$R^2$")
        """,
        },
        loses=("figure",),
        hint="What shows `r2_pcr` is labelled as `r2_pls`",
        exhaustive=True,
    ),
    Trial(
        "pandas lines with the legend switched off",
        answers={
            "figure": """
            frame = pd.DataFrame({"PCR": r2_pcr, "PLS": r2_pls}, index=ks)
            fig_r2 = frame.plot(marker="o", legend=False, xlabel="k", ylabel="Test R2", grid=True).figure
        """,
        },
        loses=("figure",),
        hint="Nothing says what the colours mean",
        exhaustive=True,
    ),
    Trial(
        "groupby scatter and Cholesky whitening",
        answers={
            "scatter": """
            def scatter_matrices(X, y):
                centres = pd.DataFrame(X).groupby(np.asarray(y)).transform("mean").to_numpy()
                inside, across = X - centres, centres - X.mean(axis=0)
                return inside.T @ inside, across.T @ across
        """,
            "discriminants": """
            def lda_axes(within, between, k):
                root = np.linalg.inv(np.linalg.cholesky(within))
                _, vectors = np.linalg.eigh(root @ between @ root.T)
                return -100 * (root.T @ vectors)[:, ::-1][:, :k]
            def max_directions(n_classes, n_features):
                return np.minimum(n_features, n_classes - 1)
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "PCR by hand and PLS behind a scaler",
        answers={
            "regression": """
            def pcr_predict(X_train, y_train, X_test, k):
                mean, sd = X_train.mean(axis=0), X_train.std(axis=0, ddof=1)
                U, s, Vt = np.linalg.svd((X_train - mean) / sd, full_matrices=False)
                slope = Vt[:k].T @ (U[:, :k].T @ (y_train - y_train.mean()) / s[:k])
                return (X_test - mean) / sd @ slope + y_train.mean()
            def pls_predict(X_train, y_train, X_test, k):
                model = make_pipeline(StandardScaler(), PLSRegression(k, scale=False))
                return model.fit(X_train, y_train).predict(X_test).reshape(-1)
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "test rows standardised by themselves",
        answers={
            "regression": """
            def pcr_predict(X_train, y_train, X_test, k):
                scaler, pca = StandardScaler(), PCA(k)
                line = LinearRegression().fit(pca.fit_transform(scaler.fit_transform(X_train)), y_train)
                return line.predict(pca.transform(scaler.fit_transform(X_test)))
            def pls_predict(X_train, y_train, X_test, k):
                return PLSRegression(k).fit(X_train, y_train).predict(X_test).ravel()
        """,
            "conclusion": """
            good = max(r2_pcr + r2_pls) - 0.05
            a, b = (min([k for k, r in zip(ks, rs) if r >= good], default=99) for rs in (r2_pcr, r2_pls))
            leaner_method = "tie" if a == b else "pcr" if a < b else "pls"
        """,
        },
        loses=("regression",),
        hint="The test rows are standardised by their own means and spreads",
        exhaustive=True,
    ),
    Trial(
        "directions not capped by the features",
        answers={
            "discriminants": """
            def lda_axes(within, between, k):
                values, vectors = np.linalg.eig(np.linalg.solve(within, between))
                return vectors[:, np.argsort(values.real)[::-1][:k]].real
            def max_directions(n_classes, n_features):
                return n_classes - 1
        """,
        },
        loses=("discriminants",),
        hint="It can give more directions than there are features",
        exhaustive=True,
    ),
    Trial(
        "scores read from a rounded table",
        answers={
            "process": """
            scores = pd.DataFrame({
                f.__name__: [r2_score(y_test, f(X_train, y_train, X_test, k)) for k in ks]
                for f in (pcr_predict, pls_predict)
            }, index=ks).round(3)
            r2_pcr, r2_pls = scores["pcr_predict"].tolist(), scores["pls_predict"].tolist()
        """,
        },
        exhaustive=True,
    ),
]
