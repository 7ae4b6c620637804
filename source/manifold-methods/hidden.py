import numpy as np

from autograder import expect
from autograder.expect import Mistake, hidden, truth
from reference import manifolds

# docs/calibration.md gives the margin of each.
MOST_UNSETTLED = 0.05
MOST_STRESS = 0.40
LEAST_AGREEMENT = 0.985
SAME_MAP = 0.005

TIE = 0.02
PANELS = [manifolds.panel_scores(seed) for seed in (11, 12, 13, 14)]
# A sparse coil: some links are chosen from one end only, and no long path is straight.
TURNS = np.linspace(0, 9, 40)
COIL = np.column_stack([np.cos(TURNS), np.sin(TURNS), TURNS / 4])
COIL += np.random.RandomState(3).normal(scale=0.08, size=COIL.shape)
CLOUD = np.random.RandomState(4).normal(size=(25, 5))

PCA_FOR_MDS = Mistake("This is the PCA map.", "MDS moves the points until the stress stops falling.")
OTHER_UNITS = Mistake(
    "The map is not in the units of the pixel distances.",
    "Fit metric MDS to `X_mnist` as it is, and rescale neither the pixels nor the map.",
)
STOPPED_EARLY = Mistake(
    "The stress of this map could still fall a good deal.",
    "Let MDS take all 100 steps on `X_mnist`, and keep the rows in their order.",
)
SWAPPED = Mistake(
    "The arguments of `stress` are swapped.",
    "The map comes first. The chapter's stress curve has them the wrong way round too.",
)
NOT_BY_RANK = Mistake(
    "The map follows the scores roughly, but not their order, as happens when they are taken for distances.",
    "Ask for non-metric scaling of the table as dissimilarities, not as rows of features. "
    "If you did, start it from a metric map.",
)
HOPS = Mistake("It counts links in place of adding up their lengths.", "Give each link its distance.")
ONE_WAY = Mistake("Links can be walked only from the end that chose them.", "Make the graph undirected.")
STRAIGHT = Mistake("These are straight-line distances.", "A path may use only links between neighbours.")
COUNTS_ITSELF = Mistake("Each point counts itself as a neighbour.", "Link it to that many other points.")
SQUARED = Mistake("The links have squared lengths.", "Add up the distances themselves.")
DEFAULT_NEIGHBOURS = Mistake("The number of neighbours was left at its default.", "Pass `n_neighbors=12`.")
THE_SHEET = Mistake("This is `flat` itself.", "Fit the method to `X_roll`, and hand in what it returns.")
OTHER_METHOD = Mistake(
    "This is another method's map.", 'Check each key against its model. LTSA needs `method="ltsa"`.'
)
STRETCHED = Mistake(
    "That map is flat, but its two axes are stretched by different amounts.",
    "Recovering both directions is not the same as keeping distances. Compare the stresses.",
)


@truth
def true_answers(facts):
    return {"roll_maps": facts["maps"]}


def digit_distances(facts):
    if "distances" not in facts:
        facts["distances"] = manifolds.distance_matrix(facts["digits"])
    return facts["distances"]


@hidden("metric", points=1.5)
def map_minimises_stress(X_mds, facts):
    """`X_mds` is a map of the digits whose stress has stopped falling."""
    mapped = manifolds.distance_matrix(X_mds)
    distances = digit_distances(facts)
    stress = manifolds.stress(mapped, distances)
    expect.avoid(PCA_FOR_MDS, when=expect.same_layout(X_mds, facts["digits_pca"]))
    if stress > MOST_STRESS:
        expect.avoid(OTHER_UNITS, when=manifolds.rescaled_stress(mapped, distances) < 0.9 * stress)
    unsettled = manifolds.unsettled(X_mds, mapped, distances)
    expect.avoid(STOPPED_EARLY, when=stress > MOST_STRESS or unsettled > MOST_UNSETTLED)


@hidden("metric", points=0.5)
def stress_of_own_map(stress_mds, X_mds, facts):
    """`stress_mds` is the stress of your map."""
    mapped = manifolds.distance_matrix(X_mds)
    distances = digit_distances(facts)
    expect.number(
        stress_mds,
        manifolds.stress(mapped, distances),
        mistakes=[(manifolds.stress(distances, mapped), SWAPPED)],
        problem="It is not the stress of your `X_mds`.",
        hint="Call the given `stress` on your map and `X_mnist`.",
    )


@hidden("non-metric", points=2)
def ranks_of_new_panels(map_from_ranks):
    """`map_from_ranks` keeps the order of scores that you have not seen."""
    agreements = []
    # An unlucky start spoils a table now and then, while metric scaling falls short on all of them.
    for scores in PANELS:
        agreements.append(manifolds.rank_agreement(manifolds.distance_matrix(map_from_ranks(scores)), scores))
        if agreements[-1] >= LEAST_AGREEMENT:
            return
    expect.avoid(NOT_BY_RANK, when=max(agreements) > 0.5)
    raise expect.Wrong(
        "Distances on the map have little to do with the scores.",
        "Use the argument `D`, not `panel`, and return one row for each of its rows, in order.",
    )


@hidden("geodesic", points=2)
def paths_through_new_points(geodesic_distances):
    """`geodesic_distances` is right for points that you have not seen."""
    for points, count in ((COIL, 6), (CLOUD, 8)):
        straight = manifolds.distance_matrix(points)
        links = manifolds.neighbour_links(points, count)
        expect.array(
            geodesic_distances(points, count),
            manifolds.geodesic_distances(points, count),
            mistakes=[
                (straight, STRAIGHT),
                (manifolds.shortest_paths(straight, links), ONE_WAY),
                (manifolds.shortest_paths(np.ones_like(straight), links | links.T), HOPS),
                (manifolds.shortest_paths(np.ones_like(straight), links), HOPS),
                (manifolds.shortest_paths(straight**2, links | links.T), SQUARED),
                (manifolds.geodesic_distances(points, count - 1), COUNTS_ITSELF),
            ],
            hint="Check that both arguments are used, and work out one path among five points by hand.",
        )


def check_map(name, maps, facts):
    def centred(points):
        return points - points.mean(axis=0)

    others = [(centred(points), OTHER_METHOD) for points in facts["maps"].values()]
    expect.subspace(
        centred(maps[name]),
        centred(facts["maps"][name]),
        within=SAME_MAP,
        mistakes=[
            (centred(facts["default_maps"][name]), DEFAULT_NEIGHBOURS),
            (centred(facts["flat"]), THE_SHEET),
            *others,
        ],
        problem=f"The {name!r} map is not what that method makes of the roll.",
        hint="Fit it to `X_roll`, unscaled, with 12 neighbours and its other settings left alone.",
    )


@hidden("unroll", points=0.5)
def isomap_map(roll_maps, facts):
    """The Isomap map is right."""
    check_map("isomap", roll_maps, facts)


@hidden("unroll", points=0.5)
def lle_map(roll_maps, facts):
    """The LLE map is right."""
    check_map("lle", roll_maps, facts)


@hidden("unroll", points=0.5)
def ltsa_map(roll_maps, facts):
    """The LTSA map is right."""
    check_map("ltsa", roll_maps, facts)


@hidden("unroll", points=0.5)
def spectral_map(roll_maps, facts):
    """The spectral map is right."""
    check_map("spectral", roll_maps, facts)


def lowest(score, maps):
    """The keys that score lowest, or nearly."""
    scores = {name: score(points) for name, points in maps.items()}
    return [name for name in scores if scores[name] <= min(scores.values()) + TIE]


@hidden("conclusion", points=0.5, follows=["roll_maps"])
def map_for_a_ruler(true_to_scale, roll_maps, facts):
    """`true_to_scale` follows from the maps."""
    on_sheet = manifolds.distance_matrix(facts["flat"])

    def stress(points):
        return manifolds.rescaled_stress(manifolds.distance_matrix(points), on_sheet)

    expect.choice(
        true_to_scale,
        lowest(stress, roll_maps),
        mistakes=[("ltsa", STRETCHED)],
        problem="Another map keeps the sheet's distances better.",
        hint="Which of the two printed scores is about distances?",
    )


@hidden("conclusion", points=0.5, follows=["roll_maps"])
def map_without_width(loses_width, roll_maps, facts):
    """`loses_width` follows from the maps."""

    def recovered(points):
        return 1 - manifolds.linear_misfit(points, facts["flat"][:, 1:])

    expect.choice(
        loses_width,
        lowest(recovered, roll_maps),
        problem="Another map says less about the position across the sheet.",
        hint="Look for the map in which each band has shrunk to a piece of a curve.",
    )
