from autograder.trials import Trial

SHRINK = "return np.sign(M) * np.maximum(np.abs(M) - tau, 0)"
SHRINK_RANK = "return U @ np.diag(shrink(sigma, tau)) @ Vt"
ORDINARY = "return model.inverse_transform(model.fit_transform(M))"
ERROR = "return np.linalg.norm(estimate - clean) / np.linalg.norm(clean)"
EVERYTHING = ("shrinking", "pursuit", "errors", "figure", "conclusion")

TRIALS = [
    Trial("the solution"),
    Trial(
        "seaborn on a logarithmic axis, which rounds the places",
        edits={
            'ax.semilogy(percentages, errors_pca, "o-",': 'import seaborn as sns\nax.set_xscale("symlog")\n'
            "sns.lineplot(x=percentages, y=errors_pca, ax=ax,"
        },
    ),
    Trial(
        "np.where, and only the surviving singular values",
        edits={
            SHRINK: "return np.where(M > tau, M - tau, np.where(M < -tau, M + tau, 0))",
            SHRINK_RANK: "r = (sigma > tau).sum()\n    return U[:, :r] * (sigma[:r] - tau) @ Vt[:r]",
        },
    ),
    Trial(
        "in place, with scipy",
        edits={
            SHRINK: "M -= M.clip(-tau, tau)\n    return M",
            "U, sigma, Vt = np.linalg.svd(M, full_matrices=False)": "from scipy import linalg\n"
            "    U, sigma, Vt = linalg.svd(M)",
            SHRINK_RANK: "return U @ shrink(linalg.diagsvd(sigma, *M.shape), tau) @ Vt",
            "return L, S, Y + mu * (M - L - S)": "Y += mu * (M - L - S)\n    return [L, S, Y]",
        },
    ),
    Trial(
        "single precision, and PCA by hand",
        edits={
            "np.linalg.svd(M, full": "np.linalg.svd(M.astype('float32'), full",
            ORDINARY: "V = np.linalg.svd(M - M.mean(0))[2][:3]\n"
            "    return (M - M.mean(0)) @ V.T @ V + M.mean(0)",
        },
    ),
    Trial(
        "a data frame and its plot",
        answers={
            "figure": """
                import pandas as pd
                table = pd.DataFrame({"PCA": errors_pca, "RPCA": errors_robust}, index=percentages)
                errors_pca, errors_robust = table.PCA, table.RPCA
                fig_errors = table.plot(logy=True, xlabel="spikes", ylabel="error").figure
            """,
            "conclusion": "most_spikes = table.index[table.RPCA < 0.02].max()",
        },
    ),
    Trial(
        "rounded, with a legend named afterwards",
        edits={ERROR: f"return float(f'{{{ERROR[7:]}:.3g}}')"},
        answers={
            "figure": """
                fig_errors = plt.figure()
                plt.plot(percentages, np.transpose([errors_pca, errors_robust]))
                plt.legend(["not robust", "robust"])
                plt.gca().set(xlabel="%", ylabel="error")
            """,
        },
    ),
    Trial(
        "hard thresholding",
        edits={SHRINK: "return M * (abs(M) > tau)"},
        loses=("shrinking",),
        hint="hard thresholding",
    ),
    Trial(
        "signs forgotten",
        edits={SHRINK: "return np.maximum(M - tau, 0)"},
        loses=("shrinking",),
        hint="Negative entries",
    ),
    Trial(
        "entries shrunk for singular values",
        edits={SHRINK_RANK: "return shrink(U @ np.diag(sigma) @ Vt, tau)"},
        loses=("shrinking",),
        hint="Shrink its singular values",
    ),
    Trial("lam as the threshold", edits={"lam / mu)": "lam)"}, loses=("pursuit",), hint="threshold is not"),
    Trial(
        "Y not added up",
        edits={"S, Y + mu * (": "S, mu * ("},
        loses=("pursuit",),
        hint="forgets its old value",
    ),
    Trial(
        "the chapter's reconstruction",
        edits={ORDINARY: "V = model.fit(M).components_\n    return M @ V.T @ V"},
        loses=("errors",),
        hint="chapter's reconstruction by hand",
    ),
    Trial(
        "the older edition's norm",
        edits={ERROR: "return np.sum((estimate - clean) ** 2) / np.sum(clean**2)"},
        loses=("errors",),
        hint="older edition",
    ),
    Trial(
        "relative to the spiked table",
        edits={
            "/ np.linalg.norm(clean)": "/ np.linalg.norm(spiked[p])",
            "relative_error(estimate)": "relative_error(p, estimate)",
            "[relative_error(": "[relative_error(p, ",
        },
        loses=("errors",),
        hint="see the denominator",
        score=8.75,
    ),
    Trial(
        "a listed legend",
        edits={
            ', label="Ordinary PCA"': "",
            ', label="Robust PCA"': "",
            "ax.legend()": "ax.legend(['PCA', 'robust'])",
        },
    ),
    Trial(
        "a listed legend the wrong way round",
        edits={
            ', label="Ordinary PCA"': "",
            ', label="Robust PCA"': "",
            "ax.legend()": "ax.legend(['robust', 'PCA'])",
        },
        loses=("figure",),
        hint="labelled as",
    ),
    Trial("the sparse part kept", edits={"[p])[0]": "[p])[1]"}, loses=("errors",), hint="sparse part"),
    Trial(
        "the legend the wrong way round",
        edits={'errors_pca, "o-"': 'errors_robust, "o-"', 'errors_robust, "s-"': 'errors_pca, "s-"'},
        loses=("figure",),
        hint="labelled as",
    ),
    Trial(
        "the first under the limit",
        answers={"conclusion": "most_spikes = 2"},
        loses=("conclusion",),
        hint="still under",
    ),
    Trial(
        "every answer in the wrong form",
        answers={
            "shrinking": "shrink = lambda M, tau: max(M - tau, 0)\n"
            "shrink_rank = lambda M, tau: np.linalg.svd(M)[1]",
            "pursuit": "pursuit_step = lambda M, S, Y, lam, mu: (M, S)",
            "errors": "errors_pca, errors_robust = [51, 74, 107, 179, 243, 308], 0.004",
            "figure": "fig_errors = plt.plot([1, 2])",
            "conclusion": "most_spikes = 0.2",
        },
        loses=EVERYTHING,
        hint="Give fractions",
    ),
    Trial(
        "guesses and copies",
        answers={
            "shrinking": "shrink = shrink_rank = lambda M, tau: M",
            "pursuit": "pursuit_step = lambda M, S, Y, lam, mu: (M, S, Y)",
            "errors": "errors_pca, errors_robust = np.linspace(0.5, 3, 6), np.geomspace(0.001, 1, 6)",
        },
        loses=EVERYTHING[:3],
        hint="Nothing is shrunk",
    ),
    Trial(
        "the spectral norm",
        edits={ERROR: "return np.linalg.norm(estimate - clean, 2) / np.linalg.norm(clean, 2)"},
        loses=("errors",),
        hint="spectral norm",
        score=8.75,
    ),
]
