import itertools
import math
import re

from public import caption, require_wide_sweep

from autograder import expect
from autograder.expect import Mistake, hidden
from reference import moons

NEAR_BEST, OVERFIT_BELOW = 0.03, 0.75

LINEAR = Mistake(
    "Every embedding is that of linear PCA.",
    '`KernelPCA` is linear, and ignores gamma, unless you pass `kernel="rbf"`.',
)
ONE_GAMMA = Mistake(
    "The same embedding is stored under every key.", "Pass the loop's own value to `KernelPCA` as `gamma=`."
)
KEYS_MIXED = Mistake(
    "The embeddings are stored under the wrong keys.", "Store each under the gamma that made it."
)
SCALED = Mistake("The moons were standardised first.", "That changes what gamma means. Use `X_m` as it is.")
UNCENTRED = Mistake("The kernel matrix was not centred.", "Centre its rows and columns, as `KernelPCA` does.")
WIDTH = Mistake(
    "Gamma was used as the kernel's width.", "It multiplies the squared distance, and does not divide it."
)
WRONG_TITLE = Mistake(
    "A panel's title names another gamma than the one it shows.", "Take both from the same item of the dict."
)
LARGEST_IS_BEST = Mistake(
    "The largest gamma is not the best.", "Find the two classes in its panel, and compare the scores."
)
TOO_SMALL = Mistake(
    "That gamma is not larger than your best one.",
    "A wide kernel smooths too much. Overfitting comes from a narrow one: which way does gamma go then?",
)
TITLED_GAMMA = re.compile(r"(?:^(?=\S+$)|(?:gamma|γ)[\s$=:]*)(\d+\.?\d*(?:e[-+]?\d+)?)\$?(?:$|[,;]? )", re.I)


def _kernel(X, gamma):
    return moons.centred(moons.rbf_kernel(X, gamma))


def _fits(embedding, X, gamma):
    return moons.misfit(embedding, _kernel(X, gamma)) <= moons.misfit_limit(gamma)


def _mistakes(embeddings, X):
    """Whether each known mistake explains the whole sweep. Worked out lazily, as each takes many fits."""
    items, first = embeddings.items(), next(iter(embeddings.values()))
    yield all(expect.same_subspace(Z - Z.mean(axis=0), X - X.mean(axis=0)) for _, Z in items), LINEAR
    yield all(expect.same_array(Z, first, up_to=["sign"]) for _, Z in items), ONE_GAMMA
    yield all(_fits(Z, X / X.std(axis=0), gamma) for gamma, Z in items), SCALED
    for width in (lambda g: 1 / g, lambda g: 1 / (2 * g**2)):
        yield all(_fits(Z, X, width(gamma)) for gamma, Z in items), WIDTH
    yield all(any(_fits(Z, X, gamma) for gamma in embeddings) for _, Z in items), KEYS_MIXED
    yield expect.same_subspace(first, moons.embed(moons.rbf_kernel(X, min(embeddings)))), UNCENTRED


@hidden("sweep", points=1)
def sweep_is_wide(kpca_embeddings):
    """The gammas cover the range that is asked for."""
    require_wide_sweep(list(kpca_embeddings))


@hidden("sweep", points=5)
def embeddings_are_kernel_pca(kpca_embeddings, facts):
    """Each embedding is the RBF kernel PCA of the moons for its gamma."""
    for gamma, embedding in kpca_embeddings.items():
        if not _fits(embedding, facts["X"], gamma):
            for made, mistake in _mistakes(kpca_embeddings, facts["X"]):
                expect.avoid(mistake, when=made)
            raise expect.Wrong(
                f"The entry for {gamma:g} is not the first two components of RBF kernel PCA at that gamma.",
                "Check the kernel and its gamma, and that you fit all of `X_m`, with its rows in order.",
            )


def _versions(gamma, embedding, X):
    """The student's own embedding, then the true one in each of its mirror images."""
    yield embedding
    truth = moons.embed(_kernel(X, gamma))
    yield from (truth * signs for signs in itertools.product((1, -1), repeat=2))


def _names_another(panel, gamma, gammas):
    """Only a value in plain figures counts, so that an unusual way to write one is never refused."""
    found = TITLED_GAMMA.search(caption(panel))
    if not found or re.search(r"log|\^|×", caption(panel), re.I):
        return False
    named = [key for key in gammas if math.isclose(key, float(found[1]), rel_tol=1e-3)]
    # A title may round its gamma to what happens to be another key.
    decimals = len(found[1].partition(".")[2])
    return bool(named) and gamma not in named and round(gamma, decimals) != float(found[1])


@hidden("figure", points=2)
def figure_shows_each_embedding(fig_gamma, kpca_embeddings, facts):
    """The figure shows each embedding under its gamma, coloured by class."""
    for gamma, embedding in kpca_embeddings.items():
        versions = ((Z, expect.panels_showing(fig_gamma, Z)) for Z in _versions(gamma, embedding, facts["X"]))
        shown, panels = next((version for version in versions if version[1]), (embedding, []))
        expect.scatter(fig_gamma, shown, facts["y"], what=f"your embedding for gamma {gamma:g}")
        expect.avoid(WRONG_TITLE, when=all(_names_another(panel, gamma, kpca_embeddings) for panel in panels))


def _scores(embeddings, facts):
    """Accuracy by gamma: of the student's own embeddings, then of the true ones."""
    yield {gamma: moons.linear_accuracy(Z, facts["y"]) for gamma, Z in embeddings.items()}
    yield {g: moons.linear_accuracy(moons.embed(_kernel(facts["X"], g)), facts["y"]) for g in embeddings}


def _best(scores):
    return [gamma for gamma, score in scores.items() if score >= max(scores.values()) - NEAR_BEST - 1e-9]


@hidden("best", points=1)
def best_separates_best(best_gamma, kpca_embeddings, facts):
    """`best_gamma` separates the classes as well as any of your gammas."""
    if not any(best_gamma in _best(scores) for scores in _scores(kpca_embeddings, facts)):
        expect.avoid(LARGEST_IS_BEST, when=best_gamma == max(kpca_embeddings))
        raise expect.Wrong(
            "Another of your gammas separates the classes clearly better.",
            "Print `linear_accuracy` for each embedding, and take the key of the highest.",
        )


@hidden("overfit", points=1)
def overfit_is_past_the_best(overfit_gamma, kpca_embeddings, facts):
    """`overfit_gamma` is larger than the best gamma, and separates the classes poorly."""
    for scores in _scores(kpca_embeddings, facts):
        best = min(_best(scores))
        overfit = [gamma for gamma, score in scores.items() if gamma > best and score < OVERFIT_BELOW]
        if overfit_gamma in overfit:
            return
    # A sweep that stops short of overfitting has been charged for that.
    if overfit or overfit_gamma != max(kpca_embeddings):
        expect.avoid(TOO_SMALL, when=overfit_gamma <= best)
        raise expect.Wrong(
            "That gamma still separates the classes fairly well.", "Look for a score under 0.75."
        )
