"""docs/calibration.md gives the margin on each side of these thresholds."""

from itertools import combinations

import numpy as np

from autograder import expect
from autograder.expect import Mistake, hidden
from reference.maps import evenness, imprint, lands_near

KEEPS = 0.3
"""The share of each image's ten nearest neighbours that a UMAP map keeps."""
TSNE_KEEPS = 0.42
"""Only t-SNE keeps the very nearest neighbour this often."""
PURITY = 0.99
"""Some digits look like others, so only a fit that saw the labels sorts them better than this."""
STEP = 0.025
"""How many fewer of the three nearest neighbours are kept, from one `n_neighbors` to the next."""
LOOSENING = 1.95
"""How many times more evenly the points lie at the largest `min_dist` than at the smallest."""
IMPRINT = 1.15
"""Test images that take part in a fit draw their neighbours together, and that shows in the training map."""
LANDS_NEAR = 0.7
SAME_LAYOUT = 0.1

JUST_PCA = Mistake("This is the PCA map, not a UMAP map.", "Hand in what `umap.UMAP` makes of the images.")
TSNE = Mistake("This looks like a t-SNE map, not a UMAP map.", "Make each map with `umap.UMAP`.")
SUPERVISED = Mistake(
    "The digits are sorted more cleanly than the images allow, so the labels went into the fit.",
    "Pass only the images to `fit` or `fit_transform`. Keep the labels for the colours.",
)
REPEATED = Mistake(
    "Two of the entries are one and the same map.",
    "Pass both settings on to `UMAP`, or it uses its defaults for every key.",
)
ONE_N_NEIGHBORS = Mistake(
    "Two of the maps differ no more than fits with the same `n_neighbors` do.",
    "Pass both parts of each key on to `UMAP`, by name.",
)
ONE_MIN_DIST = Mistake(
    "`n_neighbors` changes from map to map, but `min_dist` does not follow the keys.",
    "Pass the second part of each key on to `UMAP` as `min_dist=`.",
)
SWAPPED = Mistake(
    "The maps are stored under one another's settings.",
    "Fit and store each map in the same turn of one loop.",
)
REFITTED = Mistake(
    "The test images have a map of their own, whose coordinates mean nothing on the training map.",
    "Fit once, on the training images. For the test images call `transform`, not `fit_transform`.",
)
LEAK = Mistake(
    "The map was fitted to all the images, so the test images were not new to it.",
    "Make a new `UMAP`, and fit it to `X_train` alone.",
)
NOT_THE_LINKS = Mistake(
    "That describes how a given network is laid out, but `n_neighbors` decides the network itself.",
    "Hold `min_dist` fixed, and compare a small `n_neighbors` with a large one.",
)
NOT_THE_LAYOUT = Mistake(
    "That describes a change in which points are linked, and `min_dist` has no part in the links.",
    "Hold `n_neighbors` fixed, and compare a small `min_dist` with a large one.",
)


def backwards(setting, option):
    return Mistake(
        f"{option!r} does not describe what raising `{setting}` does.",
        "Fit a small value and a large one, with the other setting fixed, and compare them in that order.",
    )


def closest_kept(maps, facts, count):
    """The more neighbours are linked, the less the closest few stand out, and the fewer of them are kept."""
    closest = facts["all"]["neighbours"][:, :count]
    return np.array([expect.neighbours_kept(points, closest) for points in maps])


def loosening(maps):
    first = evenness(maps[0], expect.neighbours(maps[0], 30))
    last = evenness(maps[-1], expect.neighbours(maps[-1], 30))
    return last / max(first, 1e-9)


def purity(maps, images):
    return max((expect.class_purity(points, images["labels"]) for points in maps), default=0)


def imprint_of_test_images(points, facts):
    return imprint(expect.neighbours(points, 20), *facts["tie_changes"])


def check_keeps_neighbours(points, images):
    mistakes = [(images["pca"], JUST_PCA)]
    expect.embedding(points, images["neighbours"], keeps=KEEPS, classes=images["labels"], mistakes=mistakes)


@hidden("embeddings", points=2)
def maps_keep_neighbours(umap_embeddings, facts):
    """Each map is a UMAP map of the images alone: similar images lie next to each other."""
    maps = list(umap_embeddings.values())
    expect.every_row(maps, len(facts["all"]["labels"]))
    for points in maps:
        check_keeps_neighbours(points, facts["all"])
    expect.avoid(TSNE, when=closest_kept(maps, facts, 1).max() > TSNE_KEEPS)
    expect.avoid(SUPERVISED, when=purity(maps, facts["all"]) > PURITY)


@hidden("embeddings", points=2.5)
def maps_follow_settings(umap_embeddings, facts):
    """Each map was made with the settings that it is stored under."""
    maps = list(umap_embeddings.values())
    expect.every_row(maps, len(facts["all"]["labels"]))
    kept = closest_kept(maps, facts, 3)
    repeated = any(expect.same_layout(*two, SAME_LAYOUT) for two in combinations(maps, 2))
    if not repeated and np.diff(kept).max() <= -STEP and loosening(maps) >= LOOSENING:
        return
    # Something is wrong. Name the deepest cause.
    for points in maps:
        check_keeps_neighbours(points, facts["all"])
    expect.avoid(TSNE, when=closest_kept(maps, facts, 1).max() > TSNE_KEEPS)
    expect.avoid(REPEATED, when=repeated)
    expect.avoid(ONE_N_NEIGHBORS, when=np.diff(np.sort(kept)).min() < STEP)
    expect.avoid(SWAPPED, when=np.diff(kept).max() > 0)
    expect.avoid(ONE_MIN_DIST, when=True)


@hidden("effects", points=0.75)
def effect_of_n_neighbors(n_neighbors_effect):
    """`n_neighbors_effect` says what a larger `n_neighbors` does."""
    expect.avoid(NOT_THE_LINKS, when=n_neighbors_effect in ("tighter", "looser"))
    expect.avoid(backwards("n_neighbors", n_neighbors_effect), when=n_neighbors_effect != "global")


@hidden("effects", points=0.75)
def effect_of_min_dist(min_dist_effect):
    """`min_dist_effect` says what a larger `min_dist` does."""
    expect.avoid(NOT_THE_LAYOUT, when=min_dist_effect in ("local", "global"))
    expect.avoid(backwards("min_dist", min_dist_effect), when=min_dist_effect != "looser")


@hidden("new-points", points=1, follows=["umap_embeddings"])
def training_map(X_train_umap, facts):
    """`X_train_umap` is a UMAP map of the training images alone."""
    check_keeps_neighbours(X_train_umap, facts["train"])
    expect.avoid(LEAK, when=imprint_of_test_images(X_train_umap, facts) > IMPRINT)
    expect.avoid(SUPERVISED, when=purity([X_train_umap], facts["train"]) > PURITY)


@hidden("new-points", points=1.5)
def new_images_on_the_same_map(X_train_umap, X_test_umap, facts):
    """Each test image lands beside the training image that it is most like."""
    if lands_near(X_test_umap, X_train_umap, facts["twins"]) >= LANDS_NEAR:
        return
    check_keeps_neighbours(X_train_umap, facts["train"])
    check_keeps_neighbours(X_test_umap, facts["test"])
    expect.avoid(REFITTED, when=True)
