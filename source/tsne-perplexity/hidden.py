"""docs/calibration.md gives the margin on each side of these thresholds."""

from itertools import combinations

import numpy as np

from autograder import expect
from autograder.expect import Mistake, hidden, truth
from reference.maps import silhouette

KEEPS = 0.48
"""The share of each image's ten nearest neighbours that a finished map keeps."""
STEP = 0.12
"""How much less often the very nearest neighbour is kept, from one perplexity to the next."""
SETTLED = 0.42
"""How often the very nearest neighbour is kept, over the three maps. It is the last thing to settle."""
SAME_LAYOUT = 0.05
UNFINISHED_SPREAD = 10
"""Only names a mistake: a map is this small until its clusters have unfolded."""
CLOSE_SECOND = 0.07
CLEAREST = (30, 100)

JUST_PCA = Mistake(
    "This is the PCA map, not a t-SNE map.", "`X_pca_pre` is the input. Hand in what `TSNE` makes of it."
)
UNFINISHED = Mistake(
    "The clusters are still squeezed together, as they are when t-SNE is stopped early.",
    "Its first 250 iterations only gather the clusters. Leave `max_iter` at its default.",
)
REPEATED = Mistake(
    "Two of the entries are one and the same map.",
    "Pass each perplexity on to `TSNE`, and fit afresh inside the loop.",
)
ONE_PERPLEXITY = Mistake(
    "Two of the maps differ no more than runs at the same perplexity do.",
    "Pass each key on as `perplexity=`, and change nothing else between the runs.",
)
SWAPPED = Mistake(
    "The maps are stored under one another's perplexities.",
    "Store each result under the value that it was fitted with, in the same loop.",
)
FRAGMENTED = Mistake(
    "At this perplexity the digits break into many small pieces, and another map scores clearly higher.",
    "Many sharp little islands are not ten clear clusters. Compare the silhouettes: higher is better.",
)


@truth
def true_answers():
    """Maps differ from seed to seed, so there is no one true set."""
    return {"tsne_embeddings": None}


def nearest_kept(maps, facts):
    """A larger perplexity spreads attention wider, so the very nearest neighbour is kept less often."""
    return np.array([expect.neighbours_kept(points, facts["neighbours"][:, :1]) for points in maps])


def spread(points):
    return np.sqrt(points.var(axis=0).sum())


def check_is_tsne(points, facts):
    expect.every_row([points], len(facts["labels"]))
    try:
        expect.embedding(
            points,
            facts["neighbours"],
            keeps=KEEPS,
            classes=facts["labels"],
            mistakes=[(facts["pca"], JUST_PCA)],
            problem="A map keeps fewer of each image's neighbours than t-SNE does.",
            hint="Run `TSNE` on `X_pca_pre` as it is given, for 500 iterations or more.",
        )
    except expect.Wrong as failure:
        expect.avoid(UNFINISHED, when=not failure.recognised and spread(points) < UNFINISHED_SPREAD)
        raise


@hidden("embeddings", points=3)
def maps_keep_neighbours(tsne_embeddings, facts):
    """Each map is a t-SNE map: similar images lie next to each other."""
    for points in tsne_embeddings.values():
        check_is_tsne(points, facts)


@hidden("embeddings", points=4)
def maps_follow_perplexity(tsne_embeddings, facts):
    """Each map has settled, at the perplexity that it is stored under."""
    maps = list(tsne_embeddings.values())
    for points in maps:
        check_is_tsne(points, facts)
    expect.avoid(REPEATED, when=any(expect.same_layout(*two, SAME_LAYOUT) for two in combinations(maps, 2)))
    kept = nearest_kept(maps, facts)
    expect.avoid(ONE_PERPLEXITY, when=np.diff(np.sort(kept)).min() < STEP)
    expect.avoid(SWAPPED, when=np.diff(kept).max() > 0)
    expect.avoid(UNFINISHED, when=kept.mean() < SETTLED)


def clearest_of(maps, labels):
    scores = {key: silhouette(points, labels) for key, points in maps.items() if len(points) == len(labels)}
    return [key for key, score in scores.items() if score >= max(scores.values()) - CLOSE_SECOND]


@hidden("clearest", points=1, follows=["tsne_embeddings"])
def clearest_by_silhouette(clearest_perplexity, facts, tsne_embeddings):
    """`clearest_perplexity` has your best silhouette, or comes close to it."""
    clearest = clearest_of(tsne_embeddings, facts["labels"]) if tsne_embeddings else CLEAREST
    expect.avoid(FRAGMENTED, when=clearest_perplexity not in clearest)
