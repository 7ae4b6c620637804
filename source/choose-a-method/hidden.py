from itertools import combinations

import numpy as np
from public import METHODS, ROUNDING

from autograder import expect
from autograder.expect import Mistake, hidden, truth
from reference import manifolds
from reference.maps import divergence

# docs/calibration.md gives the margin of each.
MOST_UNSETTLED = 0.05
MOST_DIVERGENCE = 0.345
LEAST_KEPT = 0.55
LEAST_MIXING = 0.03
MOST_STRAY = 0.36
LEAST_LOST = 0.15
LEAST_ALIKE = 0.26

SAME_MAP = 0.01
TABLE = {
    "supervised": {"LDA"},
    "linear": {"PCA", "LDA"},
    "projectable": {"PCA", "LDA", "kernel PCA", "Isomap", "UMAP", "PHATE"},
    "invertible": {"PCA", "kernel PCA", "UMAP"},
}
TABLE_HINTS = {
    "supervised": "Accepting labels is not the same as needing them. Which fit failed without?",
    "linear": "A small misfit is not zero: only rounding error counts as linear.",
    "projectable": "Go by the keys of `new_maps`, even where the chapter's table says otherwise.",
    "invertible": "Go by the keys of `rebuilt`. A rough way back counts.",
}

NO_INTERCEPT = Mistake("The fit has no intercept.", "Add a column of ones, or centre both arrays first.")
EXPLAINED = Mistake("It returns the share that the fit explains.", "The misfit is what is left over.")
PER_COLUMN = Mistake(
    "It averages a share for each column, as `LinearRegression.score` does.",
    "Add up the squares over all columns first, and divide once.",
)
ABOUT_ZERO = Mistake("The denominator is not taken about each column's mean.", "Use `Z.mean(axis=0)`.")
GOT_LABELS = Mistake(
    "The UMAP map parts the cultivars more cleanly than the measurements allow.",
    "UMAP uses labels when it is given them. Pass `y_train` only where a fit fails without it.",
)
REFITTED = Mistake(
    "It has an entry for a method that cannot place new rows.",
    "A second `fit_transform` makes a new map, unrelated to the first. Skip models with no `transform`.",
)
FROM_THE_CHAPTER = Mistake(
    "It leaves out a method that the chapter lists as not projectable.",
    "The library has a way to place new rows all the same. Try every fitted model.",
)


@truth
def true_answers():
    """The table needs only to know which misfits are nil, and which methods have an entry."""
    return {
        "linear_misfit": manifolds.linear_misfit,
        "misfits": {name: float(name not in TABLE["linear"]) for name in METHODS},
        "new_maps": TABLE["projectable"],
        "rebuilt": TABLE["invertible"],
    }


@hidden("misfit", points=2.5)
def misfit_of_new_maps(linear_misfit):
    """`linear_misfit` is right for data that you have not seen."""
    for count, columns in ((30, 3), (50, 6)):
        X = np.random.RandomState(count).normal(loc=2, size=(count, columns))
        Z = np.column_stack([X[:, 0] * X[:, 1] + 9, np.sin(2 * X[:, 2]) - 4])
        right = manifolds.linear_misfit(X, Z)
        spread = np.sum((Z - Z.mean(axis=0)) ** 2)
        mistakes = [
            (np.linalg.lstsq(X, Z, rcond=None)[1].sum() / spread, NO_INTERCEPT),
            (1 - right, EXPLAINED),
            (np.mean([manifolds.linear_misfit(X, column) for column in Z.T]), PER_COLUMN),
            (right * spread / np.sum(Z**2), ABOUT_ZERO),
            (right * spread / np.sum((Z - Z.mean()) ** 2), ABOUT_ZERO),
        ]
        expect.number(linear_misfit(X, Z), right, mistakes=mistakes)


def kept(points, facts):
    return expect.neighbours_kept(points, expect.neighbours(facts["train"], 10), among=20)


def mixing(points, facts):
    return 1 - expect.class_purity(points, facts["labels"], 5)


def unsettled(name, points, facts):
    return manifolds.rescaled_unsettled(points, facts["distances"][name])


def is_made_by(name, points, facts):
    """A map that depends on a seed is judged by what its method strives for."""
    if name in facts["maps"]:
        return expect.same_layout(points, facts["maps"][name], SAME_MAP)
    if name in facts["distances"]:
        return unsettled(name, points, facts) <= MOST_UNSETTLED
    if name == "t-SNE":
        return divergence(points, facts["attention"]) <= MOST_DIVERGENCE
    return kept(points, facts) >= LEAST_KEPT


@hidden("fit", points=1.5)
def maps_of_each_method(maps, facts):
    """Each map is its own method's, fitted with labels only if it needs them."""
    for first, second in combinations(maps, 2):
        repeated = Mistake(f"The {first} and {second} maps are the same.", "Store each model's own result.")
        expect.avoid(repeated, when=expect.same_layout(maps[first], maps[second], SAME_MAP))
    for name, points in maps.items():
        expect.that(
            is_made_by(name, points, facts),
            f"The {name} map is not what that model makes of `X_train`.",
            "Fit the model from `make_models` to `X_train` as it is, and store the map under its own name.",
        )
    expect.avoid(GOT_LABELS, when=mixing(maps["UMAP"], facts) < LEAST_MIXING)


@hidden("fit", points=0.5, follows=["linear_misfit"])
def misfits_of_own_maps(misfits, maps, linear_misfit, facts):
    """`misfits` holds the misfit of each of your maps."""
    expect.that(len(set(misfits.values())) > 1, "All eight misfits are equal.", "Measure each map in turn.")
    for name, points in maps.items():
        expect.number(
            misfits[name],
            linear_misfit(facts["train"], points),
            within=5e-4,
            problem=f"The {name} entry is not the misfit of your {name} map.",
            hint="Pass `X_train` first, and the map second.",
        )


def stray(points, new_points, facts):
    """How far new wines land from their most similar old ones, against the size of the map."""
    nearest = np.linalg.norm(facts["new"][:, None] - facts["train"], axis=2).argmin(axis=1)
    return np.linalg.norm(new_points - points[nearest], axis=1).mean() / np.sqrt(points.var(axis=0).sum())


def is_placed(name, points, new_points, facts):
    if name in facts["maps"] and is_made_by(name, points, facts):
        exact = np.vstack([facts["maps"][name], facts["new_maps"][name]])
        return expect.same_layout(np.vstack([points, new_points]), exact, SAME_MAP)
    return stray(points, new_points, facts) <= MOST_STRAY


@hidden("new-rows", points=1.5)
def new_rows_on_old_maps(new_maps, maps, facts):
    """`new_maps` places the new wines on your maps, for just the methods that can."""
    missing = TABLE["projectable"] - set(new_maps)
    expect.avoid(REFITTED, when=set(new_maps) - TABLE["projectable"])
    expect.avoid(FROM_THE_CHAPTER, when="PHATE" in missing)
    expect.that(not missing, "A method that can place new rows is missing.", "Try all eight fitted models.")
    for name, new_points in new_maps.items():
        elsewhere = Mistake(
            f"The new wines are not where your fitted {name} model puts them.",
            "Call `transform` on the model that made the map, and do not fit it again.",
        )
        expect.avoid(elsewhere, when=not is_placed(name, maps[name], new_points, facts))


def alike(wines, facts):
    """Correlation with the true wines. Older UMAP's squared error is no better than the average wine's."""
    theirs = np.ravel(wines - wines.mean(axis=0))
    true = np.ravel(facts["new"] - facts["new"].mean(axis=0))
    return theirs @ true / (np.linalg.norm(theirs) * np.linalg.norm(true) + 1e-12)


def is_recovered(name, wines, new_maps, facts):
    """From the true positions the result is known. From any others, a fair round trip will do."""
    is_known = name in facts["rebuilt"] and name in new_maps
    if is_known and expect.same_layout(new_maps[name], facts["new_maps"][name], SAME_MAP):
        return expect.same_array(wines, facts["rebuilt"][name], within=1e-3)
    return alike(wines, facts) >= LEAST_ALIKE


@hidden("new-rows", points=1)
def round_trips(rebuilt, new_maps, facts):
    """`rebuilt` holds what comes back from the map, for just the methods that can return."""
    expect.that(
        TABLE["invertible"] & set(new_maps) <= set(rebuilt) <= TABLE["invertible"],
        "Its keys are not the methods that can turn positions back into measurements.",
        "Try `inverse_transform` on every model that placed the new wines. A rough result counts.",
    )
    for name, wines in rebuilt.items():
        lost = np.mean((wines - facts["new"]) ** 2)
        perfect = Mistake(
            f"The {name} entry is closer to `X_new` than two coordinates allow.",
            "Hand in what `inverse_transform` returns.",
        )
        expect.avoid(perfect, when=lost < LEAST_LOST)
        expect.that(
            is_recovered(name, wines, new_maps, facts),
            f"The {name} entry is not what that model recovers.",
            "Pass its entry of `new_maps` to the same fitted model's `inverse_transform`.",
        )


@hidden("table", points=1, follows=["misfits", "new_maps", "rebuilt"])
def table_follows_experiments(table, misfits, new_maps, rebuilt):
    """`table` follows from your experiments."""
    found = {
        "supervised": TABLE["supervised"],
        "linear": {name for name, value in misfits.items() if value < ROUNDING},
        "projectable": set(new_maps),
        "invertible": set(rebuilt),
    }
    for key, names in table.items():
        differs = Mistake(f"The {key!r} list is not what the experiments show.", TABLE_HINTS[key])
        # Each list is its own answer, so one may be the true one and the next the student's own.
        expect.avoid(differs, when=names not in (TABLE[key], found[key]))


def check_job(chosen, best, needs, hint):
    for need in needs:
        lacks = Mistake(f"{chosen} is not {need}, and this job needs that.", "Go through your table.")
        expect.avoid(lacks, when=chosen not in TABLE[need])
    expect.choice(chosen, [best], problem="Another method suits this job better.", hint=hint)


@hidden("jobs", points=0.25)
def method_for_monitoring(for_monitoring):
    """`for_monitoring` suits its job."""
    check_job(for_monitoring, "PCA", ["linear", "invertible"], "There are no labels.")


@hidden("jobs", points=0.25)
def method_for_suppliers(for_suppliers):
    """`for_suppliers` suits its job."""
    check_job(for_suppliers, "LDA", ["linear", "supervised"], "The labels should choose the directions.")


@hidden("jobs", points=0.25)
def method_for_archive(for_archive):
    """`for_archive` suits its job."""
    hint = "The clusters are curved, and a kernel matrix is a table of all pairs."
    check_job(for_archive, "UMAP", ["projectable", "invertible"], hint)


@hidden("jobs", points=0.25)
def method_for_pathways(for_pathways):
    """`for_pathways` suits its job."""
    check_job(for_pathways, "PHATE", [], "Which one averages out noise, and keeps continuous paths whole?")
