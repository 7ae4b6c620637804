from functools import cache

import numpy as np

from autograder import expect
from autograder.expect import Mistake, hidden, truth
from reference import manifolds, maps, trajectories

# docs/calibration.md gives the margin of each.
MOST_UNSETTLED = 0.04
LEAST_KEPT = 0.85
MOST_EVEN = 0.045

STEPS = 60
OTHER_STEPS = (6, 12, 18, 39, 120)
"""For a hint only. The middle three are what `t="auto"` picks for the three kernels."""
NEARLY_WORST = 0.9
PLANT, LEG = trajectories.simulate_plant()
NEAR = expect.neighbours(PLANT, 10)
SCORES = PLANT @ np.linalg.svd(PLANT, full_matrices=False)[2][:2].T
UNSEEN = np.random.RandomState(7).normal(size=(16, 3)) * np.linspace(0.5, 2, 16)[:, None]

COUNTS_ITSELF = Mistake(
    "Each point counts itself as its own nearest neighbour.", "A sorted row of distances starts with a zero."
)
NOT_SYMMETRIC = Mistake("The affinities were not made symmetric.", "Average them with their transpose first.")
BY_COLUMNS = Mistake(
    "The columns sum to 1, and the rows do not.", "Keep the row sums as a column, with `keepdims=True`."
)
NOT_NORMALISED = Mistake("The rows do not sum to 1.", "Chances must: divide each row by its sum.")
ALWAYS_GAUSSIAN = Mistake("The exponent is always 2.", "Raise the scaled distance to the power `decay`.")
BY_ENTRY = Mistake("`P ** t` raises each entry to a power.", "Taking `t` hops needs a matrix power.")
NO_LOGARITHM = Mistake("The logarithm is missing.", "Compare potentials, not the chances themselves.")
BASE_TEN = Mistake("The logarithm is to base 10.", "Use the natural one, `np.log`.")
OF_COLUMNS = Mistake("It compares columns.", "A tracer's plume is a row.")
ONE_HOP = Mistake("`t` is not used.", "Let the walk take `t` hops before the logarithm.")
PCA_FOR_UMAP = Mistake("This is the PCA map.", "Fit `umap.UMAP` to `X_plant`.")
PHATE_FOR_UMAP = Mistake("This is a PHATE map.", "Fit `umap.UMAP` to `X_plant`.")
TOO_EVEN = Mistake(
    "The points lie as evenly as in a t-SNE map. With these settings UMAP packs them into tight knots.",
    "Fit `umap.UMAP` to `X_plant`, with `min_dist=0.1`.",
)
SHARPER = Mistake(
    "That is what a higher `decay` does.",
    "Beyond the bandwidth the scaled distance is over 1. Work out the affinity at 2 for both exponents.",
)


@truth
def true_answers():
    """Maps differ from seed to seed, so there is no one true set."""
    return {"phate_maps": None, "X_pca": None, "X_umap": None}


@hidden("operator", points=2)
def operator_of_new_points(diffusion_operator):
    """`diffusion_operator` is right for points and settings that you have not seen."""
    for knn, decay in ((3, 3), (6, 10)):
        one_way = trajectories.affinities(UNSEEN, knn, decay)
        right = trajectories.diffusion_operator(UNSEEN, knn, decay)
        expect.array(
            diffusion_operator(UNSEEN, knn, decay),
            right,
            mistakes=[
                (trajectories.diffusion_operator(UNSEEN, knn - 1, decay), COUNTS_ITSELF),
                (trajectories.diffusion_operator(UNSEEN, knn, 2), ALWAYS_GAUSSIAN),
                (trajectories.rows_to_one(one_way), NOT_SYMMETRIC),
                (right.T, BY_COLUMNS),
                ((one_way + one_way.T) / 2, NOT_NORMALISED),
            ],
            hint="Take three points on a line, and compare each of the four steps with a hand calculation.",
        )


@hidden("potential", points=2)
def potentials_of_new_walks(potential_distances):
    """`potential_distances` is right for walks that you have not seen."""
    # Every hop has a fair chance, so that the small constant inside the logarithm decides nothing.
    walk = trajectories.rows_to_one(trajectories.diffusion_operator(UNSEEN, 3, 3) + 0.002)
    for steps in (3, 6):
        right = trajectories.potential_distances(walk, steps)
        expect.array(
            potential_distances(walk, steps),
            right,
            mistakes=[
                (trajectories.potential_distances(walk**steps, 1), BY_ENTRY),
                (manifolds.distance_matrix(np.linalg.matrix_power(walk, steps)), NO_LOGARITHM),
                (right / np.log(10), BASE_TEN),
                (trajectories.potential_distances(walk.T, steps), OF_COLUMNS),
                (trajectories.potential_distances(walk, 1), ONE_HOP),
            ],
            hint="In order: the matrix power, the logarithm, and plain Euclidean distances between rows.",
        )


@cache
def potentials(pair, steps):
    return trajectories.potential_distances(trajectories.diffusion_operator(PLANT, *pair), steps)


def unsettled(points, pair, steps=STEPS):
    return manifolds.rescaled_unsettled(points, potentials(pair, steps))


@hidden("sweep", points=2)
def maps_match_settings(phate_maps):
    """Each map is PHATE's, with the settings of its key."""
    for pair, points in phate_maps.items():
        if unsettled(points, pair) <= MOST_UNSETTLED:
            continue
        other_pair = Mistake(
            f"The {pair} map was made with another key's settings.",
            "Pass both `knn` and `decay` to each fit.",
        )
        other_steps = Mistake(
            f"The {pair} map was made with another number of hops.",
            "Pass `t=60`. The chapter leaves `t` to the library, which picks another for each kernel.",
        )
        expect.avoid(other_pair, when=any(unsettled(points, key) <= MOST_UNSETTLED for key in phate_maps))
        expect.avoid(other_steps, when=any(unsettled(points, pair, t) <= MOST_UNSETTLED for t in OTHER_STEPS))
        raise expect.Wrong(
            f"The {pair} map does not follow the potential distances of those settings.",
            "Fit PHATE to `X_plant` as it is, with that `knn` and `decay`, and `t=60`.",
        )


@hidden("rivals", points=0.5)
def pca_map(X_pca):
    """`X_pca` holds the first two principal component scores."""
    expect.subspace(
        X_pca - X_pca.mean(axis=0),
        SCORES,
        problem="The columns do not span the right directions.",
        hint="Fit PCA to all 30 sensors, without `leg`.",
    )


def evenness(points):
    return maps.evenness(points, expect.neighbours(points, 30))


@hidden("rivals", points=1)
def umap_map(X_umap):
    """`X_umap` is a UMAP map, and keeps the snapshots' neighbourhoods."""
    expect.embedding(X_umap, NEAR, keeps=LEAST_KEPT, among=20, mistakes=[(SCORES, PCA_FOR_UMAP)])
    expect.avoid(
        PHATE_FOR_UMAP, when=any(unsettled(X_umap, (5, decay)) <= MOST_UNSETTLED for decay in (40, 2))
    )
    expect.avoid(TOO_EVEN, when=evenness(X_umap) > MOST_EVEN)


def worst(score, usually, phate_maps, X_pca, X_umap):
    """The methods that score worst on these maps. Without all three, the one that usually does."""
    if phate_maps is None or X_pca is None or X_umap is None:
        return [usually]
    scores = {"PCA": score(X_pca), "UMAP": score(X_umap), "PHATE": score(phate_maps[5, 40])}
    return [name for name in scores if scores[name] >= NEARLY_WORST * max(scores.values())]


def mixing(points):
    return 1 - expect.class_purity(points, LEG, 5)


@hidden("conclusion", points=0.5, follows=["phate_maps", "X_pca", "X_umap"])
def map_that_mixes(most_mixed, phate_maps, X_pca, X_umap):
    """`most_mixed` follows from the maps."""
    expect.choice(
        most_mixed,
        worst(mixing, "PCA", phate_maps, X_pca, X_umap),
        problem="Another map confuses the legs more.",
        hint="Higher mixing is worse. In which panel do the colours lie on top of each other?",
    )


@hidden("conclusion", points=0.5, follows=["phate_maps", "X_pca", "X_umap"])
def map_that_tears(most_torn, phate_maps, X_pca, X_umap):
    """`most_torn` follows from the maps."""
    expect.choice(
        most_torn,
        worst(trajectories.widest_gap, "UMAP", phate_maps, X_pca, X_umap),
        problem="Another map opens a wider gap.",
        hint="A blurred path is not a torn one. In which panel has a leg come away from the branch point?",
    )


@hidden("conclusion", points=0.5)
def effect_of_decay(lower_decay):
    """`lower_decay` says what the exponent does."""
    expect.choice(
        lower_decay,
        ["raises it"],
        mistakes=[("lowers it", SHARPER)],
        problem="The exponent does change that chance.",
        hint="Work out the affinity at twice the bandwidth for both exponents.",
    )
