from public import require_wide_sweep

from autograder import expect
from autograder.expect import Mistake, hidden, truth
from reference import moons

NEAR_BEST = 0.03
OVERFIT_BELOW = 0.75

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
LARGEST_IS_BEST = Mistake(
    "The largest gamma is not the best.", "Find the two classes in its panel, and compare the scores."
)
TOO_SMALL = Mistake(
    "That gamma is not larger than your best one.",
    "A wide kernel smooths too much. Overfitting comes from a narrow one: which way does gamma go then?",
)


@truth
def true_answers(facts, kpca_embeddings):
    """The true embeddings are those for the gammas that the student chose."""
    return {"kpca_embeddings": {gamma: moons.embed(kernel(facts["X"], gamma)) for gamma in kpca_embeddings}}


def kernel(X, gamma):
    return moons.centred(moons.rbf_kernel(X, gamma))


def fits(embedding, X, gamma):
    return moons.misfit(embedding, kernel(X, gamma)) <= moons.misfit_limit(gamma)


def avoid_known_mistakes(embeddings, X):
    """Each has to explain the whole sweep."""
    first = embeddings[min(embeddings)]

    def each(holds):
        return all(holds(gamma, Z) for gamma, Z in embeddings.items())

    centred = X - X.mean(axis=0)
    expect.avoid(LINEAR, when=each(lambda _, Z: expect.same_subspace(Z - Z.mean(axis=0), centred)))
    expect.avoid(ONE_GAMMA, when=each(lambda _, Z: expect.same_array(Z, first, up_to=["sign"])))
    expect.avoid(SCALED, when=each(lambda gamma, Z: fits(Z, X / X.std(axis=0), gamma)))
    expect.avoid(WIDTH, when=each(lambda gamma, Z: fits(Z, X, 1 / gamma)))
    expect.avoid(WIDTH, when=each(lambda gamma, Z: fits(Z, X, 1 / (2 * gamma**2))))
    expect.avoid(KEYS_MIXED, when=each(lambda _, Z: any(fits(Z, X, other) for other in embeddings)))
    uncentred = moons.embed(moons.rbf_kernel(X, min(embeddings)))
    expect.avoid(UNCENTRED, when=expect.same_subspace(first, uncentred))


@hidden("sweep", points=1)
def sweep_is_wide(kpca_embeddings):
    """The gammas cover the range that is asked for."""
    require_wide_sweep(list(kpca_embeddings))


@hidden("sweep", points=5)
def embeddings_are_kernel_pca(kpca_embeddings, facts):
    """Each embedding is the RBF kernel PCA of the moons for its gamma."""
    for gamma, embedding in kpca_embeddings.items():
        if not fits(embedding, facts["X"], gamma):
            avoid_known_mistakes(kpca_embeddings, facts["X"])
            raise expect.Wrong(
                f"The entry for {gamma:g} is not the first two components of RBF kernel PCA at that gamma.",
                "Check the kernel and its gamma, and that you fit all of `X_m`, with its rows in order.",
            )


def scores_of(embeddings, facts):
    return {gamma: moons.linear_accuracy(Z, facts["y"]) for gamma, Z in embeddings.items()}


def best_of(scores):
    return [gamma for gamma, score in scores.items() if score >= max(scores.values()) - NEAR_BEST - 1e-9]


@hidden("best", points=1, follows=["kpca_embeddings"])
def best_separates_best(best_gamma, kpca_embeddings, facts):
    """`best_gamma` separates the classes as well as any of your gammas."""
    expect.choice(
        best_gamma,
        best_of(scores_of(kpca_embeddings, facts)),
        mistakes=[(max(kpca_embeddings), LARGEST_IS_BEST)],
        problem="Another of your gammas separates the classes clearly better.",
        hint="Print `linear_accuracy` for each embedding, and take the key of the highest.",
    )


@hidden("overfit", points=1, follows=["kpca_embeddings"])
def overfit_is_past_the_best(overfit_gamma, kpca_embeddings, facts):
    """`overfit_gamma` is larger than the best gamma, and separates the classes poorly."""
    scores = scores_of(kpca_embeddings, facts)
    best = min(best_of(scores))
    overfit = [gamma for gamma, score in scores.items() if gamma > best and score < OVERFIT_BELOW]
    expect.choice(
        overfit_gamma,
        # In a sweep that stops short of overfitting, the largest comes closest.
        overfit or [max(scores)],
        mistakes=[(gamma, TOO_SMALL) for gamma in scores if gamma <= best],
        problem="That gamma still separates the classes fairly well.",
        hint="Look for a score under 0.75.",
    )
