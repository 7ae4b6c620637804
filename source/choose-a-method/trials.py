from autograder.trials import Trial

PLACE = "{name: models[name].transform(X_new) for name in can_place}"
RETURN = "{name: models[name].inverse_transform(new_maps[name]) for name in can_return}"
CHAPTER_TABLE = """
    table = {
        "supervised": ["LDA"],
        "linear": ["PCA", "LDA"],
        "projectable": ["PCA", "LDA", "kernel PCA", "UMAP"],
        "invertible": ["PCA", "kernel PCA", "UMAP"],
    }
"""

TRIALS = [
    Trial("the solution"),
    Trial(
        "scikit-learn's regression, and sets in lower case",
        answers={
            "misfit": """
                from sklearn.linear_model import LinearRegression
                from sklearn.metrics import r2_score
                def linear_misfit(inputs, outputs):
                    fit = LinearRegression().fit(inputs, outputs).predict(inputs)
                    return 1 - r2_score(outputs, fit, multioutput="variance_weighted")
            """
        },
        edits={
            "table = findings": "table = {k.title(): {n.lower() for n in v} for k, v in findings.items()}"
        },
        exhaustive=True,
    ),
    Trial(
        "trial and error, pandas and another seed",
        answers={
            "new-rows": """
                new_maps, rebuilt = {}, {}
                for name, model in models.items():
                    try:
                        new_maps[name] = model.transform(X_new)
                        rebuilt[name] = model.inverse_transform(new_maps[name]).tolist()
                    except AttributeError:
                        pass
            """,
            "figure": """
                import pandas as pd
                misfits = pd.Series(misfits).round(4)
                fig_misfit = misfits.sort_values().plot.bar(xlabel="method", ylabel="misfit")
            """,
        },
        edits={"make_models(), {}": "make_models(3), {}", "for name in misfits if": "for name in maps if"},
    ),
    Trial("no seeds", edits={"make_models(), {}": "make_models(None), {}"}, exhaustive=True),
    Trial(
        "a logarithmic axis, and the pseudoinverse",
        edits={
            "ax.margins(x=0.15)": 'ax.set_xscale("log")',
            "np.linalg.lstsq(design, Z, rcond=None)[0]": "np.linalg.pinv(design) @ Z",
        },
        exhaustive=True,
    ),
    Trial(
        "percentages in seaborn, and a table typed out",
        answers={
            "figure": """
                import seaborn as sns
                fig_misfit = sns.barplot(x=list(misfits), y=[100 * value for value in misfits.values()])
                fig_misfit.set(xlabel="Method", ylabel="Misfit (%)")
            """,
            "table": CHAPTER_TABLE.replace(
                '"kernel PCA", "UMAP"],\n        "inv',
                '"kernel PCA", "UMAP", "Isomap", "PHATE"],\n        "inv',
            ).replace('["LDA"]', '"LDA"'),
        },
        exhaustive=True,
    ),
    Trial(
        "MDS and t-SNE scaled to one size",
        edits={"maps = fitted": 'maps = fitted | {n: fitted[n] / fitted[n].std() for n in ("MDS", "t-SNE")}'},
    ),
    Trial(
        "no intercept",
        edits={"np.column_stack([X, np.ones(len(X))])": "X"},
        loses=("misfit",),
        hint="no intercept",
        exhaustive=True,
    ),
    Trial(
        "the explained share, used throughout",
        edits={"return np.sum((Z - design": "return 1 - np.sum((Z - design"},
        loses=("misfit",),
        hint="the share that the fit explains",
        exhaustive=True,
    ),
    Trial(
        "the regression's own score",
        answers={
            "misfit": """
                from sklearn.linear_model import LinearRegression
                linear_misfit = lambda X, Z: 1 - LinearRegression().fit(X, Z).score(X, Z)
            """
        },
        loses=("misfit",),
        hint="a share for each column",
        exhaustive=True,
    ),
    Trial(
        "labels for UMAP",
        edits={
            "model.fit_transform(X_train)\n": 'model.fit_transform(X_train, *[y_train][: name == "UMAP"])\n'
        },
        loses=("fit",),
        hint="UMAP uses labels",
    ),
    Trial(
        "PCA passed off as t-SNE",
        edits={"maps = fitted": 'maps = fitted | {"t-SNE": 10 * fitted["PCA"]}'},
        loses=("fit",),
        hint="PCA and t-SNE maps are the same",
        exhaustive=True,
    ),
    Trial(
        "MDS and t-SNE swapped",
        edits={"maps = fitted": 'maps = fitted | {"MDS": fitted["t-SNE"], "t-SNE": fitted["MDS"]}'},
        loses=("fit",),
        hint="The MDS map is not",
    ),
    Trial(
        "a second UMAP run passed off as t-SNE",
        edits={"maps = fitted": 'maps = fitted | {"t-SNE": make_models(1)["UMAP"].fit_transform(X_train)}'},
        loses=("fit",),
        hint="The t-SNE map is not",
        exhaustive=True,
    ),
    Trial(
        "blobs made from the labels",
        edits={
            "maps = fitted": 'maps = fitted | {"MDS": 9 * np.eye(3)[y_train, :2] + np.random.randn(133, 2)}'
        },
        loses=("fit",),
        hint="The MDS map is not",
        exhaustive=True,
    ),
    Trial(
        "misfits with the arguments swapped",
        edits={"linear_misfit(X_train, Z)": "linear_misfit(Z, X_train)"},
        loses=("fit",),
        hint="Pass `X_train` first",
        exhaustive=True,
    ),
    Trial(
        "t-SNE fitted again",
        edits={PLACE: PLACE + ' | {"t-SNE": models["t-SNE"].fit_transform(X_new)}'},
        loses=("new-rows",),
        hint="makes a new map",
        exhaustive=True,
    ),
    Trial(
        "PCA fitted again",
        edits={PLACE: PLACE + ' | {"PCA": models["PCA"].fit_transform(X_new)}'},
        loses=("new-rows",),
        hint="do not fit it again",
        exhaustive=True,
    ),
    Trial(
        "PHATE left out, as in the chapter",
        edits={'if hasattr(model, "transform")': 'if hasattr(model, "transform") and name != "PHATE"'},
        loses=("new-rows",),
        hint="the chapter lists as not projectable",
    ),
    Trial(
        "the new wines handed back",
        edits={RETURN: "dict.fromkeys(can_return, X_new)"},
        loses=("new-rows",),
        hint="closer to `X_new` than two coordinates allow",
        exhaustive=True,
    ),
    Trial(
        "bars under the wrong names",
        edits={"ax.barh(list(misfits),": "ax.barh(sorted(misfits),"},
        loses=("figure",),
        hint="No bar shows your value",
        exhaustive=True,
    ),
    Trial(
        "the chapter's table",
        answers={"table": CHAPTER_TABLE},
        loses=("table",),
        hint="even where the chapter's",
        exhaustive=True,
    ),
    Trial(
        "t-SNE for everything",
        answers={"jobs": 'for_monitoring = for_suppliers = for_archive = for_pathways = "t-SNE"'},
        loses=("jobs",),
        hint="t-SNE is not projectable",
        exhaustive=True,
    ),
    Trial(
        "slips of form",
        answers={
            "misfit": "linear_misfit = lambda X, Z: Z.var(axis=0)",
            "fit": "maps, misfits = make_models(), [0.1]",
            "new-rows": 'new_maps, rebuilt = {"LLE": X_new[:, :2]}, {"PCA": X_train}',
            "figure": "fig_misfit = plt.plot([1, 2])[0].axes\nfig_misfit.set(xlabel='a', ylabel='b')",
            "table": 'table = {"PCA": ["linear"]}',
            "jobs": 'for_monitoring = for_suppliers = for_archive = for_pathways = "autoencoder"',
        },
        loses=("misfit", "fit", "new-rows", "figure", "table", "jobs"),
        hint="The figure has no bars",
    ),
    Trial(
        "guesses and copies",
        answers={
            "misfit": "linear_misfit = lambda X, Z: 0",
            "fit": """
                maps = dict.fromkeys(make_models(), np.zeros((133, 2)))
                misfits = {name: 0 if name in ("PCA", "LDA") else 0.1 for name in maps}
            """,
            "new-rows": """
                new_maps = dict.fromkeys(["PCA", "LDA", "kernel PCA", "UMAP"], np.zeros((45, 2)))
                rebuilt = dict.fromkeys(["PCA", "kernel PCA", "UMAP"], np.zeros((45, 13)))
            """,
            "table": CHAPTER_TABLE,
        },
        loses=("misfit", "fit", "new-rows"),
        hint="is not what that model makes",
    ),
]
