"""Shows that each threshold of the t-SNE and UMAP checks lies between the right answers and the wrong ones.

    python benchmarks/calibration.py

The thresholds and measures are read from the exercises' own hidden.py. The checks are then run on every
answer. It fails if a threshold is outside its gap, or if an answer gets the wrong verdict or hint.
"""

import runpy
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations, permutations
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
from calibration_fits import LABELS, TEST, TRAIN, TSNE_RUNS, UMAP_RUNS, X, tsne, umap, umap_split
from sklearn.decomposition import PCA
from threadpoolctl import threadpool_limits

from autograder import expect
from autograder.expect import embeddings

ROOT = Path(__file__).resolve().parents[1]
PERPLEXITIES = (5, 30, 100)
SETTINGS = ((5, 0.01), (15, 0.1), (50, 0.5))
FEW_UMAP_RUNS = [run for run in UMAP_RUNS if run["random_state"] in (42, 0, 11, 14, 22)]
Answer = Any
"""Three maps; or a training map, its test points, and the map of all the images with the same seed."""


@dataclass(frozen=True)
class Threshold:
    name: str
    measure: Callable[[Answer], float]
    right_is_above: bool
    stops: tuple[str, ...]
    """The kinds of wrong answer that it is there for."""


@dataclass(frozen=True)
class Study:
    title: str
    hidden: Any
    judge: Callable[[Answer], None]
    right: list[Answer]
    wrong: dict[str, tuple[expect.Mistake | None, list[Answer]]]
    thresholds: list[Threshold]


def load(slug: str) -> tuple[Any, Any]:
    folder = ROOT / "source" / slug
    facts = runpy.run_path(str(folder / "prepare.py"))["prepare"]()
    return SimpleNamespace(**runpy.run_path(str(folder / "hidden.py"))), facts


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


def tsne_study() -> Study:
    hidden, facts = load("tsne-perplexity")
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
    return Study("tsne-perplexity", hidden, judge, right, wrong, thresholds)


def umap_study() -> Study:
    hidden, facts = load("umap-params")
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
    return Study("umap-params, three maps", hidden, judge, right, wrong, thresholds)


def split_study() -> Study:
    hidden, facts = load("umap-params")
    generator, images = np.random.default_rng(0), facts["train"]

    def splits(route: str, runs: list[dict[str, Any]] = FEW_UMAP_RUNS) -> list[Answer]:
        return [(*umap_split(**run, route=route), *umap_maps(run, SETTINGS[1:2])) for run in runs]

    def cut(points: Any, whole: Any) -> Answer:
        return points[TRAIN], points[TEST], whole

    def judge(answer: Answer) -> None:
        hidden.training_map.function(answer[0], facts, {SETTINGS[1]: answer[2]})
        hidden.new_images_on_the_same_map.function(*answer[:2], facts)

    right = splits("transform", UMAP_RUNS)
    wrong = {
        "blobs": (embeddings.ONLY_CLASSES, [cut(blobs(LABELS, generator), a[2]) for a in right[:5]]),
        "PCA": (hidden.JUST_PCA, [cut(PCA(2).fit(X[TRAIN]).transform(X), right[0][2])]),
        "shuffled test rows": (embeddings.UNRELATED, [(a, generator.permutation(b), c) for a, b, c in right]),
        "refitted": (hidden.REFITTED, splits("refitted")),
        "supervised": (hidden.SUPERVISED, splits("supervised")),
        "fitted on all": (hidden.LEAK, splits("fitted on all") + [cut(a[2], a[2]) for a in right]),
    }
    strays = ("blobs", "PCA", "shuffled test rows", "refitted")
    thresholds = [
        Threshold("KEEPS", lambda a: least_kept(a[:1], images), True, ("blobs", "PCA")),
        Threshold("PURITY", lambda a: hidden.purity(a[:1], images), False, ("supervised",)),
        Threshold("SAME_LAYOUT", lambda a: least_difference([(a[0], a[2][TRAIN])]), True, ("fitted on all",)),
        Threshold("LANDS_NEAR", lambda a: hidden.lands_near(a[1], a[0], facts["twins"]), True, strays),
    ]
    return Study("umap-params, new points", hidden, judge, right, wrong, thresholds)


def gaps(study: Study) -> Iterator[str]:
    """Prints a row for each threshold, and yields the faults."""
    print("| Threshold | Worst right | Value | Best wrong | Which is |\n|---|---|---|---|---|")
    for threshold in study.thresholds:
        worst, best = (min, max) if threshold.right_is_above else (max, min)
        right = worst(map(threshold.measure, study.right))
        wrong, kind = best((threshold.measure(a), k) for k in threshold.stops for a in study.wrong[k][1])
        value = getattr(study.hidden, threshold.name)
        print(f"| `{threshold.name}` | {right:.3f} | {value:g} | {wrong:.3f} | {kind} |")
        if not (wrong < value < right if threshold.right_is_above else right < value < wrong):
            yield f"{threshold.name} is outside its gap"


def verdicts(study: Study) -> Iterator[str]:
    def problem(answer: Answer) -> str:
        try:
            study.judge(answer)
        except expect.Wrong as failure:
            return failure.problem
        return ""

    yield from (f"a right answer is refused: {found}" for found in map(problem, study.right) if found)
    for kind, (mistake, answers) in study.wrong.items():
        for found in map(problem, answers):
            if not found or (mistake and found != mistake.problem):
                yield f"'{kind}' gets: {found or 'full marks'}"


def silhouettes(study: Study) -> Iterator[str]:
    """The perplexities that are always accepted must be the ones that right answers lead to."""
    scores = np.array([[study.hidden.silhouette(points, LABELS) for points in maps] for maps in study.right])
    for perplexity, behind in zip(PERPLEXITIES, scores.max(axis=1) - scores.T):
        print(
            f"Perplexity {perplexity} trails the best silhouette by {behind.min():.3f} to {behind.max():.3f}."
        )
        if perplexity in study.hidden.CLEAREST and behind.max() > study.hidden.CLOSE_SECOND:
            yield f"perplexity {perplexity} is not always close to the best"


def main() -> None:
    faults = []
    for make in (tsne_study, umap_study, split_study):
        study = make()
        wrong = sum(len(answers) for _, answers in study.wrong.values())
        print(f"\n{study.title}: {len(study.right)} right answers and {wrong} wrong ones\n")
        found = [*gaps(study), *verdicts(study), *(silhouettes(study) if make is tsne_study else ())]
        faults += [f"{study.title}: {fault}" for fault in dict.fromkeys(found)]
    if faults:
        sys.exit("\n".join(faults))
    print("\nEvery threshold is inside its gap, and every answer gets its verdict.")


if __name__ == "__main__":
    sys.path.insert(0, str(ROOT))
    with threadpool_limits(1):
        main()
