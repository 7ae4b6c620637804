"""Right and wrong answers to the chapter's t-SNE and UMAP exercises, for `calibration.py`."""

from collections.abc import Iterable
from itertools import combinations, permutations
from typing import Any

import numpy as np
from calibration_fits import LABELS, TEST, TRAIN, TSNE_RUNS, UMAP_RUNS, X, tsne, umap, umap_split
from calibration_study import Answer, Study, Threshold
from sklearn.decomposition import PCA

from autograder import expect
from autograder.expect import embeddings

PERPLEXITIES = (5, 30, 100)
SETTINGS = ((5, 0.01), (15, 0.1), (50, 0.5))
FEW_UMAP_RUNS = [run for run in UMAP_RUNS if run["random_state"] in (42, 0, 11, 14, 22)]


def tsne_maps(run: dict[str, Any]) -> Answer:
    return [tsne(**run, perplexity=perplexity) for perplexity in PERPLEXITIES]


def umap_maps(run: dict[str, Any], settings: Iterable[tuple[int, float]] = SETTINGS) -> Answer:
    return [umap(**run, n_neighbors=n_neighbors, min_dist=min_dist) for n_neighbors, min_dist in settings]


def blobs(labels: Any, generator: Any) -> Any:
    return generator.normal(size=(10, 2))[labels] * 40 + generator.normal(size=(len(labels), 2))


def made_up(right: list[Answer], pca: Any, hidden: Any) -> dict[str, Any]:
    """Wrong answers that need no fit of their own."""
    generator = np.random.default_rng(0)

    def jittered(points: Any, share: float) -> Any:
        return points + generator.normal(size=points.shape) * share * points.std()

    turn = np.array([[0.6, -0.8], [0.8, 0.6]])
    singles = [points for maps in right[::7] for points in maps]
    return {
        "noise": (embeddings.UNRELATED, [generator.normal(size=(3, *pca.shape)) for _ in range(5)]),
        "shuffled rows": (embeddings.UNRELATED, [generator.permutation(m, axis=1) for m in right[:5]]),
        "blobs": (embeddings.ONLY_CLASSES, [[blobs(LABELS, generator) for _ in range(3)] for _ in range(5)]),
        "PCA": (hidden.JUST_PCA, [[pca, pca * 2, jittered(pca, 0.01)]]),
        "a subsample, repeated": (None, [[np.resize(m[:900], m.shape) for m in right[0]]]),
        "one map, moved": (hidden.REPEATED, [[m, m * 3, m @ turn + 5] for m in singles]),
        "one map, jittered": (None, [[m, jittered(m, 0.01), jittered(m, 0.02)] for m in singles]),
        "one setting, three seeds": (
            None,
            [[maps[at] for maps in right[n : n + 3]] for at in range(3) for n in range(len(right) - 2)],
        ),
        "swapped keys": (hidden.SWAPPED, [order for m in right[::7] for order in list(permutations(m))[1:]]),
    }


def least_kept(maps: Iterable[Any], images: Any) -> float:
    return min(expect.neighbours_kept(points, images["neighbours"]) for points in maps)


def least_difference(pairs: Iterable[tuple[Any, Any]]) -> float:
    return min(embeddings.layout_difference(*pair) for pair in pairs)


NOT_MAPS = ("noise", "shuffled rows", "blobs", "PCA", "a subsample, repeated")
REPEATS = ("one map, moved", "one map, jittered")
NO_TREND = ("one setting, three seeds", "swapped keys")


def tsne_study(_: Any, hidden: Any, facts: Any) -> Study:
    right = [tsne_maps(run) for run in TSNE_RUNS]
    wrong = made_up(right, facts["pca"], hidden) | {
        "250 iterations": (hidden.UNFINISHED, [tsne_maps(TSNE_RUNS[n] | {"max_iter": 250}) for n in (0, 7)]),
        "300 iterations": (
            hidden.UNFINISHED,
            [tsne_maps(TSNE_RUNS[n] | {"max_iter": 300}) for n in (0, 1, 7, 9)],
        ),
        "UMAP": (None, [umap_maps(run) for run in FEW_UMAP_RUNS]),
    }

    def judge(maps: Answer) -> None:
        for check in (hidden.maps_keep_neighbours, hidden.maps_follow_perplexity):
            check.function(dict(zip(PERPLEXITIES, maps)), facts)

    thresholds = [
        Threshold("KEEPS", lambda m: least_kept(m, facts), True, (*NOT_MAPS, "250 iterations", "UMAP")),
        Threshold("SAME_LAYOUT", lambda m: least_difference(combinations(m, 2)), True, REPEATS),
        Threshold("STEP", lambda m: -np.diff(hidden.nearest_kept(m, facts)).max(), True, NO_TREND),
        Threshold("SETTLED", lambda m: hidden.nearest_kept(m, facts).mean(), True, ("300 iterations",)),
    ]
    return Study("three maps", judge, right, wrong, thresholds)


def clearest_study(_: Any, hidden: Any, facts: Any) -> Study:
    """An answer is a perplexity, and the maps that it was chosen from."""
    runs = [dict(zip(PERPLEXITIES, tsne_maps(run))) for run in TSNE_RUNS]

    def behind(answer: Answer) -> float:
        scores = {key: hidden.silhouette(points, LABELS) for key, points in answer[1].items()}
        return max(scores.values()) - scores[answer[0]]

    def judge(answer: Answer) -> None:
        # As the engine does: by the usual maps, and then by the student's own.
        if answer[0] not in hidden.CLEAREST:
            hidden.clearest_by_silhouette.function(answer[0], facts, answer[1])

    right = [(perplexity, maps) for maps in runs for perplexity in hidden.CLEAREST]
    wrong = {"perplexity 5": (hidden.FRAGMENTED, [(5, maps) for maps in runs])}
    return Study(
        "the clearest", judge, right, wrong, [Threshold("CLOSE_SECOND", behind, False, tuple(wrong))]
    )


def umap_study(_: Any, hidden: Any, facts: Any) -> Study:
    right, images = [umap_maps(run) for run in UMAP_RUNS], facts["all"]
    one_n_neighbors = [umap_maps(run, [(15, d) for _, d in SETTINGS]) for run in FEW_UMAP_RUNS]
    one_min_dist = [umap_maps(run, [(n, 0.1) for n, _ in SETTINGS]) for run in FEW_UMAP_RUNS]
    wrong = made_up(right, images["pca"], hidden) | {
        "t-SNE": (hidden.TSNE, [tsne_maps(run) for run in TSNE_RUNS]),
        "supervised": (hidden.SUPERVISED, [umap_maps(run | {"supervised": True}) for run in FEW_UMAP_RUNS]),
        "n_neighbors not passed": (hidden.ONE_N_NEIGHBORS, one_n_neighbors),
        "min_dist not passed": (hidden.ONE_MIN_DIST, one_min_dist),
    }

    def judge(maps: Answer) -> None:
        for check in (hidden.maps_keep_neighbours, hidden.maps_follow_settings):
            check.function(dict(zip(SETTINGS, maps)), facts)

    def step(maps: Answer) -> float:
        return -np.diff(hidden.closest_kept(maps, facts, 3)).max()

    thresholds = [
        Threshold("KEEPS", lambda m: least_kept(m, images), True, NOT_MAPS),
        Threshold("TSNE_KEEPS", lambda m: hidden.closest_kept(m, facts, 1).max(), False, ("t-SNE",)),
        Threshold("PURITY", lambda m: hidden.purity(m, images), False, ("supervised",)),
        Threshold("SAME_LAYOUT", lambda m: least_difference(combinations(m, 2)), True, REPEATS),
        Threshold("STEP", step, True, (*NO_TREND, "n_neighbors not passed")),
        Threshold("LOOSENING", hidden.loosening, True, ("min_dist not passed",)),
    ]
    return Study("three maps", judge, right, wrong, thresholds)


def split_study(_: Any, hidden: Any, facts: Any) -> Study:
    """An answer is a training map and its test points."""
    generator, images = np.random.default_rng(0), facts["train"]

    def splits(route: str, runs: list[dict[str, Any]] = FEW_UMAP_RUNS) -> list[Answer]:
        return [umap_split(**run, route=route) for run in runs]

    def cut(points: Any) -> Answer:
        return points[TRAIN], points[TEST]

    def judge(answer: Answer) -> None:
        hidden.training_map.function(answer[0], facts)
        hidden.new_images_on_the_same_map.function(*answer, facts)

    right = splits("transform", UMAP_RUNS) + splits("transform both")
    wrong = {
        "blobs": (embeddings.ONLY_CLASSES, [cut(blobs(LABELS, generator)) for _ in range(5)]),
        "PCA": (hidden.JUST_PCA, [cut(PCA(2).fit(X[TRAIN]).transform(X))]),
        "shuffled test rows": (embeddings.UNRELATED, [(a, generator.permutation(b)) for a, b in right]),
        "refitted": (hidden.REFITTED, splits("refitted")),
        "supervised": (hidden.SUPERVISED, splits("supervised")),
        "fitted on all": (hidden.LEAK, splits("fitted on all")),
        "cut from a map of all": (hidden.LEAK, [cut(m) for run in UMAP_RUNS for m in umap_maps(run)]),
    }
    leaks = ("fitted on all", "cut from a map of all")
    strays = ("blobs", "PCA", "shuffled test rows", "refitted")
    thresholds = [
        Threshold("KEEPS", lambda a: least_kept(a[:1], images), True, ("blobs", "PCA")),
        Threshold("PURITY", lambda a: hidden.purity(a[:1], images), False, ("supervised",)),
        Threshold("IMPRINT", lambda a: hidden.imprint_of_test_images(a[0], facts), False, leaks),
        Threshold("LANDS_NEAR", lambda a: hidden.lands_near(a[1], a[0], facts["twins"]), True, strays),
    ]
    return Study("new points", judge, right, wrong, thresholds)


STUDIES = {"tsne-perplexity": (tsne_study, clearest_study), "umap-params": (umap_study, split_study)}
