from autograder.trials import Trial

GAMMAS = "(0.1, 1, 10, 100, 1000)"
FIT = 'KernelPCA(n_components=2, kernel="rbf", gamma=gamma).fit_transform(X_m)'
TITLE = 'f"γ = {gamma:g}"'
CHOICES = {"best": "best_gamma = 10", "overfit": "overfit_gamma = 1000"}
BY_HAND = """
from scipy.spatial.distance import cdist
H = np.eye(100) - 1 / 100
kpca_embeddings = {}
for g in [0.1, 1, 10, 100, 1000]:
    K = np.exp(-g * cdist(X_m, X_m, "sqeuclidean"))
    kpca_embeddings[g] = np.linalg.eigh(H @ K @ H)[1][:, [-1, -2]]
"""


def panels(name, body, after="", **marks):
    start = "fig_gamma, axes = plt.subplots(2, 3)\n"
    start += "for ax, (g, Z) in zip(axes.flat, kpca_embeddings.items()):\n    "
    return Trial(name, {"figure": start + body.replace("; ", "\n    ") + "\n" + after}, **marks)


def fit(name, code, hint, answers=CHOICES, follows=None):
    return Trial(name, answers, {FIT: code}, loses=("sweep",), hint=hint, follows=follows)


RIGHT = [
    Trial("the narrowest range allowed", edits={GAMMAS: "np.geomspace(0.5, 200, 5)"}),
    Trial("eight decades, largest first", edits={GAMMAS: "np.logspace(5, -3, 9)"}),
    Trial(
        "half decades, with a key typed to three figures",
        {"best": "best_gamma = 10", "overfit": "overfit_gamma = 316"},
        {GAMMAS: "np.logspace(-1, 3, 9, dtype='float32')", TITLE: 'f"gamma={gamma:.1f}"'},
    ),
    Trial("arpack", edits={"gamma=gamma)": 'gamma=gamma, eigen_solver="arpack", random_state=5)'}),
    Trial(
        "randomised solver", edits={"gamma=gamma)": 'gamma=gamma, eigen_solver="randomized", random_state=1)'}
    ),
    Trial(
        "single precision, fit then transform",
        edits={".fit_transform(X_m)": ".fit(X_m.astype('f')).transform(X_m)"},
    ),
    Trial("unit eigenvectors by hand", {"sweep": BY_HAND}),
    Trial(
        "text keys and lists, drawn from a second fit",
        {
            "sweep": f"kpca_embeddings = {{str(gamma): (-{FIT}).round(5).tolist() for gamma in {GAMMAS}}}",
            "figure": f"fig_gamma = plt.figure()\nfor n, gamma in enumerate({GAMMAS}, 1):\n"
            f"    plt.subplot(1, 5, n); plt.scatter(*{FIT}.T, c=y_m); plt.title(gamma)",
            "best": 'best_gamma = "10"',
            "overfit": "overfit_gamma = np.array([100.0])",
        },
    ),
    Trial(
        "data frames and pandas plots",
        {
            "sweep": "import pandas as pd\n"
            f"kpca_embeddings = {{gamma: pd.DataFrame({FIT}) for gamma in {GAMMAS}}}",
            "figure": "_, fig_gamma = plt.subplots(5)\n"
            "for ax, (g, Z) in zip(fig_gamma, kpca_embeddings.items()):\n"
            '    Z.plot.scatter(0, 1, c=y_m, cmap="viridis", ax=ax, title=f"gamma {g}")',
        },
    ),
    panels(
        "one plot per class, and a spare panel",
        'for k in (0, 1): ax.plot(*Z[y_m == k].T, ".", label=f"class {k}"); ax.set_title(f"gamma={g:.0e}")',
        'axes[0, 0].legend()\naxes[1, 2].scatter(*X_m.T, c=y_m)\nplt.close("all")',
    ),
    panels(
        "seaborn, titled with powers of ten",
        "import seaborn as sns; sns.scatterplot(x=Z[:, 0], y=Z[:, 1], hue=y_m, style=y_m, ax=ax); "
        r'ax.set_title(rf"$\gamma = 10^{{{np.log10(g):.0f}}}$")',
    ),
    panels(
        "named colours, and gamma as a note",
        'ax.scatter(*Z.T, c=np.array(["red", "blue"])[y_m], alpha=0.5); ax.annotate(f"gamma: {g}", (0, 0))',
    ),
    panels(
        "titled with the logarithm", 'ax.scatter(*Z.T, c=y_m); ax.set_title(f"log gamma = {np.log10(g):g}")'
    ),
    panels("numbered titles", 'ax.scatter(*Z.T, c=y_m); ax.set_title(f"1 of the runs, at {g:,}")'),
    Trial(
        "a near tie for best",
        {"best": "best_gamma = 20", "overfit": "overfit_gamma = 200"},
        {GAMMAS: "(0.2, 2, 10, 20, 200)"},
    ),
]

WRONG = [
    fit("kernel left linear", FIT.replace(' kernel="rbf",', ""), 'kernel="rbf"'),
    fit("the chapter's gamma for every key", FIT.replace("=gamma", "=10"), "same embedding"),
    fit("gamma never passed", FIT.replace(", gamma=gamma", ""), "same embedding"),
    fit("keys reversed", FIT.replace("=gamma", "=100 / gamma"), "wrong keys"),
    fit("gamma as a width", FIT.replace("=gamma", "=1 / (2 * gamma**2)"), "kernel's width"),
    fit(
        "standardised first",
        FIT.replace("(X_m)", "(StandardScaler().fit_transform(X_m))"),
        "standardised first",
        follows=("figure",),
    ),
    fit("gamma halved", FIT.replace("=gamma", "=gamma / 2"), "at that gamma"),
    fit("polynomial kernel", FIT.replace("rbf", "poly"), "Check the kernel"),
    fit("rows shuffled", f"np.random.default_rng(0).permutation({FIT})", "rows in order"),
    fit("second and third components", FIT.replace("=2", "=3") + "[:, 1:]", "first two components"),
    fit(
        "blobs made from the labels",
        "np.random.default_rng(0).normal(y_m[:, None], 0.2 + abs(np.log10(gamma) - 1), (100, 2))",
        "at that gamma",
    ),
    Trial(
        "kernel not centred",
        {"sweep": BY_HAND.replace("H @ K @ H", "K"), **CHOICES},
        loses=("sweep",),
        hint="not centred",
    ),
    Trial(
        "too narrow a range",
        {"overfit": "overfit_gamma = 20"},
        {GAMMAS: "(1, 2, 5, 10, 20)"},
        loses=("sweep",),
        hint="too narrow",
    ),
    Trial(
        "a hundredfold gap", edits={GAMMAS: "(0.01, 0.1, 10, 100, 1000)"}, loses=("sweep",), hint="tenfold"
    ),
    Trial("four gammas", edits={GAMMAS: "(0.5, 5, 50, 500)"}, loses=("sweep",), hint="at least five"),
    Trial(
        "largest is best",
        CHOICES | {"best": "best_gamma = 1000"},
        loses=("best",),
        hint="largest gamma is not",
    ),
    Trial("smallest is best", CHOICES | {"best": "best_gamma = 0.1"}, loses=("best",), hint="clearly better"),
    Trial("small gamma overfits", {"overfit": "overfit_gamma = 1"}, loses=("overfit",), hint="not larger"),
    Trial(
        "overfit too early",
        {"overfit": "overfit_gamma = 50"},
        {GAMMAS: "(0.1, 1, 10, 50, 500)"},
        loses=("overfit",),
        hint="fairly well",
    ),
    Trial(
        "keys that were not tried",
        {"best": "best_gamma = 15", "overfit": "overfit_gamma = 500"},
        loses=("best", "overfit"),
        hint="not one of your keys",
    ),
    panels(
        "one colour", "ax.scatter(*Z.T); ax.set_title(g)", loses=("figure",), hint="not coloured by class"
    ),
    panels(
        "the moons in every panel",
        "ax.scatter(*X_m.T, c=y_m); ax.set_title(g)",
        loses=("figure",),
        hint="No panel shows",
    ),
    panels("no titles", "ax.scatter(*Z.T, c=y_m)", loses=("figure",), hint="No title says"),
    panels(
        "one title for all",
        'ax.scatter(*Z.T, c=y_m); ax.set_title("gamma = 10")',
        loses=("figure",),
        hint="title of another",
    ),
    Trial(
        "every component kept",
        CHOICES,
        {"n_components=2, ": ""},
        loses=("sweep", "figure", "best", "overfit"),
        hint="should be 100 x 2",
    ),
    Trial(
        "guesses and copies",
        {"sweep": f"kpca_embeddings = dict.fromkeys({GAMMAS}, np.zeros((100, 2)))", "figure": "", **CHOICES},
        loses=("sweep", "figure"),
        hint="same embedding",
    ),
    Trial(
        "panels numbered in place of their gamma",
        edits={TITLE: 'f"Plot {list(kpca_embeddings).index(gamma) + 1}"'},
        loses=("figure",),
        hint="No title says",
    ),
    Trial("the axes for a title", edits={TITLE: '"PC1 vs PC2"'}, loses=("figure",), hint="No title says"),
    Trial(
        "pyplot in a loop over axes",
        edits={"ax.scatter(Z": "plt.scatter(Z"},
        loses=("figure",),
        hint="last panel",
    ),
]
TRIALS = RIGHT + WRONG
