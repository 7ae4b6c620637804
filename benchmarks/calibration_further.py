"""Right and wrong answers to the further exercises, made with each solution's own functions."""

from collections.abc import Callable, Iterator
from itertools import permutations
from typing import Any
from unittest.mock import patch

import numpy as np
from calibration_study import Study, Threshold
from sklearn.manifold import TSNE

from autograder import expect

SEEDS = range(20)
FEW = range(5)


def metric_study(book: Any, hidden: Any, facts: Any) -> Study:
    measures, distances = hidden.manifolds, hidden.digit_distances(facts)

    def fit(seed: int, steps: int = 100) -> Any:
        return book.MDS(n_init=1, max_iter=steps, random_state=seed).fit_transform(book.X_mnist)

    def stress(points: Any) -> float:
        return measures.stress(measures.distance_matrix(points), distances)

    def unsettled(points: Any) -> float:
        return measures.unsettled(points, measures.distance_matrix(points), distances)

    generator = np.random.default_rng(0)
    right, pca = [book.X_mds, *map(fit, SEEDS[1:])], facts["digits_pca"]
    wrong = {
        "10 steps": (hidden.STOPPED_EARLY, [fit(seed, 10) for seed in FEW]),
        "shuffled rows": (hidden.STOPPED_EARLY, [generator.permutation(right[0])]),
        "pixels over 16": (hidden.OTHER_UNITS, [right[0] / 16]),
        "PCA, enlarged": (hidden.PCA_FOR_MDS, [pca * zoom for zoom in (1, 1.6, 1.7, 1.8)]),
        "PCA, enlarged and jittered": (None, [1.7 * pca + generator.normal(scale=2, size=pca.shape)]),
    }
    thresholds = [
        Threshold("MOST_STRESS", stress, False, ("10 steps", "shuffled rows", "pixels over 16")),
        Threshold("MOST_UNSETTLED", unsettled, False, ("PCA, enlarged", "PCA, enlarged and jittered")),
    ]
    return Study("metric MDS", judged_by(hidden.map_minimises_stress, facts), right, wrong, thresholds)


def non_metric_study(book: Any, hidden: Any, _: Any) -> Study:
    def scaling(**settings: Any) -> Callable[[Any], Any]:
        return lambda table: book.smacof(table, **settings)[0]

    def agreement(function: Any) -> float:
        return max(book.rank_agreement(function(table), table) for table in hidden.PANELS)

    def of_rows(function: Any) -> Callable[[Any], Any]:
        return lambda table: function(hidden.manifolds.distance_matrix(table))

    right = [book.map_from_ranks, *(scaling(metric=False, n_init=1, random_state=seed) for seed in SEEDS)]
    wrong = {
        "metric": (hidden.NOT_BY_RANK, [scaling(n_init=4, random_state=seed) for seed in SEEDS]),
        "rows as features": (hidden.NOT_BY_RANK, [of_rows(function) for function in right[:5]]),
    }
    thresholds = [Threshold("LEAST_AGREEMENT", agreement, True, tuple(wrong))]
    return Study("non-metric MDS", judged_by(hidden.ranks_of_new_panels), right, wrong, thresholds)


def roll_study(book: Any, hidden: Any, facts: Any) -> Study:
    def unroll(points: Any, **settings: Any) -> Any:
        for model in book.unrollers.values():
            model.set_params(**{key: settings[key] for key in settings.keys() & model.get_params()})
        return {name: model.fit_transform(points) for name, model in book.unrollers.items()}

    def sines(maps: Any) -> Iterator[float]:
        for name, points in maps.items():
            ours, theirs = (np.linalg.qr(m - m.mean(axis=0))[0] for m in (facts["maps"][name], points))
            yield np.linalg.norm(theirs - ours @ ours.T @ theirs, 2)

    def judge(maps: Any) -> None:
        for name in maps:
            hidden.check_map(name, maps, facts)

    right = [book.roll_maps, unroll(book.X_roll.astype(np.float32))]
    right += [unroll(book.X_roll, eigen_solver="arpack", random_state=seed) for seed in FEW]
    wrong = {
        "the flat sheet": (hidden.THE_SHEET, [{name: facts["flat"]} for name in right[0]]),
        "default neighbours": (hidden.DEFAULT_NEIGHBOURS, [dict([m]) for m in facts["default_maps"].items()]),
        "swapped keys": (hidden.OTHER_METHOD, [{a: right[0][b]} for a, b in permutations(right[0], 2)]),
    }
    thresholds = [Threshold("SAME_MAP", lambda maps: max(sines(maps)), False, tuple(wrong))]
    return Study("the rolled sheet", judge, right, wrong, thresholds)


def plant_umap(book: Any, seed: int) -> Any:
    return book.umap.UMAP(random_state=seed).fit_transform(book.X_plant)


def sweep_study(book: Any, hidden: Any, _: Any) -> Study:
    """An answer is one map under one key."""
    pairs = list(book.phate_maps)
    runs = [{"seed": seed} for seed in SEEDS] + [{"mds_solver": "smacof"}]
    right = [{pair: book.phate_map(*pair, **run)} for run in runs for pair in pairs]
    rivals = [book.X_pca, *(plant_umap(book, seed) for seed in SEEDS)]
    wrong = {
        "another key's map": (
            None,
            [{key: m[own]} for m in right for own in m for key in pairs if key != own],
        ),
        "automatic t": (None, [{pair: book.phate_map(*pair, t="auto")} for pair in pairs]),
        "PCA or UMAP": (None, [{pair: points} for points in rivals for pair in pairs]),
    }

    def unsettled(maps: Any) -> float:
        return max(hidden.unsettled(points, pair) for pair, points in maps.items())

    thresholds = [Threshold("MOST_UNSETTLED", unsettled, False, tuple(wrong))]
    return Study("PHATE", judged_by(hidden.maps_match_settings), right, wrong, thresholds)


def rival_study(book: Any, hidden: Any, _: Any) -> Study:
    generator = np.random.default_rng(0)
    arms = np.column_stack([np.cos(book.leg * np.pi / 2), np.sin(book.leg * np.pi / 2)])
    wrong = {
        "PCA": (hidden.PCA_FOR_UMAP, [book.X_pca]),
        "arms from the labels": (None, [arms * generator.random((len(arms), 1)) for _ in FEW]),
        "t-SNE": (
            hidden.TOO_EVEN,
            [
                TSNE(perplexity=perplexity, init=start, random_state=0).fit_transform(book.X_plant)
                for perplexity in (5, 15, 30, 50, 100)
                for start in ("pca", "random")
            ],
        ),
    }

    def judge(points: Any) -> None:
        hidden.umap_map.function(points)
        # The usual conclusions are always accepted, so they must be the ones that right maps lead to.
        maps = (book.phate_maps, book.X_pca, points)
        for score, usual in ((book.mixing, "PCA"), (book.widest_gap, "UMAP")):
            expect.that(hidden.worst(score, None, *maps) == [usual], f"{usual} is not clearly worst.", "")

    right = [plant_umap(book, seed) for seed in SEEDS]
    poor = ("PCA", "arms from the labels")
    thresholds = [
        Threshold("LEAST_KEPT", lambda m: expect.neighbours_kept(m, hidden.NEAR, 20), True, poor),
        Threshold("MOST_EVEN", hidden.evenness, False, ("t-SNE",)),
    ]
    return Study("UMAP of the plant", judge, right, wrong, thresholds)


def networks(book: Any, size: int, designs: list[dict[str, Any]], seeds: range = FEW) -> Iterator[Any]:
    for design in designs:
        for seed in seeds:
            book.torch.manual_seed(seed)
            yield book.train(size, **design)


def designs(book: Any) -> list[dict[str, Any]]:
    return [{}, {"activation": book.nn.Tanh}, {"width": 48}, {"width": 256, "epochs": 120, "rate": 0.003}]


def lookup(facts: Any) -> Callable[[Any, Any], Any]:
    """The image of the whole data set that is nearest to each row, once `view` is applied to the data set."""
    every = np.vstack([facts[part] for part in ("train", "validation", "unseen")])
    return lambda rows, view: every[
        ((view(every) ** 2).sum(axis=1) - 2 * rows @ view(every).T).argmin(axis=1)
    ]


def bottleneck_study(book: Any, hidden: Any, facts: Any) -> Study:
    """An answer is an encoder, a decoder and the size of the code."""
    unseen, nearest = facts["unseen"], lookup(facts)

    def trained(*options: Any) -> list[Any]:
        return [(*map(book.on_arrays, net), k) for k in (2, 8) for net in networks(book, k, *options)]

    def error(answer: Any, images: Any = unseen) -> float:
        return hidden.error(images, answer[1](answer[0](images)))

    def skipping(encode: Any, decode: Any, size: int) -> Any:
        kept = []
        return lambda X: kept.append(X) or encode(X), lambda Z: (decode(Z) + kept[-1]) / 2, size

    right, pcas = trained(designs(book)), [book.PCA(k).fit(facts["train"]) for k in (2, 8)]
    linear = [(pca.transform, pca.inverse_transform, pca.n_components) for pca in pcas]
    wrong = {
        "PCA": (hidden.ONLY_PCA, linear),
        "undertrained": (hidden.UNDERTRAINED, trained([{"width": 32, "epochs": 25, "rate": 0.001}])),
        "half skips the code": (hidden.BYPASS, [skipping(*answer) for answer in right[::5]]),
        "looked up": (None, [(e, lambda Z, e=e: nearest(Z, e), k) for e, _, k in linear]),
    }

    def of_pca(answer: Any) -> float:
        return error(answer) / hidden.pca_error(facts["train"], unseen, answer[2])

    def passed(answer: Any) -> float:
        return hidden.passed_through(*answer[:2], unseen)

    thresholds = [
        Threshold("MOST_OF_PCA", of_pca, False, ("PCA", "undertrained")),
        Threshold("MOST_PASSED_THROUGH", passed, False, ("half skips the code",)),
        Threshold(
            "MOST_ON_BLENDS", lambda a: error(a, facts["blends"]) / (error(a) + 1e-4), False, ("looked up",)
        ),
    ]
    return Study("bottlenecks", lambda a: hidden.check_autoencoder(*a, facts), right, wrong, thresholds)


def held_out_study(book: Any, hidden: Any, facts: Any) -> Study:
    """An answer is the two halves of a network with a code of 8. The weakest overfit least."""
    dropout = {"activation": lambda: book.nn.Sequential(book.nn.ReLU(), book.nn.Dropout(0.2))}
    strong = [*designs(book), dropout, {"epochs": 20}]
    weak = [{"width": 16}, {"width": 24}, {"epochs": 12}, {"activation": book.nn.Identity}]

    def trained(parts: list[str], options: list[dict[str, Any]], seeds: range) -> list[Any]:
        with patch.dict(book.train.__globals__, X_train=np.vstack([facts[part] for part in parts])):
            return [tuple(map(book.on_arrays, net)) for net in networks(book, 8, options, seeds)]

    def beats_pca(answer: Any) -> bool:
        to_beat = hidden.MOST_OF_PCA * hidden.pca_error(facts["train"], facts["unseen"], 8)
        return hidden.error(facts["unseen"], answer[1](answer[0](facts["unseen"]))) <= to_beat

    def judge(answer: Any) -> None:
        hidden.eight_numbers_beat_pca.function(*answer, facts)

    # The two thresholds act together, so each is measured where the other gives no excuse.
    def overfit(answer: Any) -> float:
        lead, overfit = hidden.lead_and_overfit(*answer, facts)
        return overfit if lead > hidden.CLEAR_LEAD else np.inf

    def lead(answer: Any) -> float:
        lead, overfit = hidden.lead_and_overfit(*answer, facts)
        return lead if overfit < hidden.LEAST_OVERFIT else 0

    right = [*trained(["train"], strong, FEW), *filter(beats_pca, trained(["train"], weak, SEEDS))]
    wrong = {
        "`X_val` too": (hidden.SAW_VALIDATION, trained(["train", "validation"], strong, range(3))),
        # The widest of these know the unseen images by heart, and are told so.
        "all the digits": (None, trained(["train", "validation", "unseen"], strong, range(3))),
    }
    thresholds = [
        Threshold("LEAST_OVERFIT", overfit, True, tuple(wrong)),
        Threshold("CLEAR_LEAD", lead, False, tuple(wrong)),
    ]
    return Study("held-out images", judge, right, wrong, thresholds)


def denoising_study(book: Any, hidden: Any, facts: Any) -> Study:
    def trained(corrupt: Any, *changes: dict[str, Any]) -> list[Any]:
        return [
            book.on_arrays(net) for net in networks(book, 16, [c | {"corrupt": corrupt} for c in changes])
        ]

    def left(denoise: Any, part: str = "unseen") -> float:
        return hidden.noise_left(denoise, facts[part])

    once, nearest = book.add_noise(facts["train"]), lookup(facts)
    pcas = [book.PCA(size).fit(facts["train"]) for size in (8, 12, 16)]
    wrong = {
        "never shown noise": (hidden.NOT_DENOISING, trained(None, {})),
        "one draw of noise": (hidden.NOT_DENOISING, trained(lambda _: once, {})),
        "PCA": (hidden.NOT_DENOISING, [lambda X, p=p: p.inverse_transform(p.transform(X)) for p in pcas]),
        "looked up": (hidden.LOOKED_UP, [lambda X: nearest(X, np.asarray)]),
    }
    thresholds = [
        Threshold("MOST_NOISE_LEFT", left, False, ("never shown noise", "one draw of noise", "PCA")),
        Threshold("MOST_ON_BLENDS", lambda f: left(f, "blends") / left(f), False, ("looked up",)),
    ]
    right = trained(book.add_noise, *designs(book))
    return Study("denoising", judged_by(hidden.cleans_new_images, facts), right, wrong, thresholds)


def wine_study(book: Any, hidden: Any, facts: Any) -> Study:
    """An answer is `maps`, `new_maps` and `rebuilt`."""
    by_chance = [name for name in book.maps if name not in facts["maps"]]
    placed = [name for name in by_chance if name in book.new_maps]

    def run(seed: int) -> Any:
        models = book.make_models(seed)
        # From its default start, t-SNE hardly depends on the seed.
        models["t-SNE"].set_params(init="random" if seed % 2 else "pca")
        maps = book.maps | {name: models[name].fit_transform(book.X_train) for name in by_chance}
        new = book.new_maps | {name: models[name].transform(book.X_new) for name in placed}
        return maps, new, book.rebuilt | {"UMAP": models["UMAP"].inverse_transform(new["UMAP"])}

    def changed(part: int, values: list[Any]) -> list[Any]:
        return [[d | {"UMAP": v} if n == part else d for n, d in enumerate(a)] for a, v in zip(right, values)]

    def rekeyed(answer: Any, name: str, other: str) -> Any:
        return answer[0] | {name: answer[0][other], other: answer[0][name]}, *answer[1:]

    def unsettled(answer: Any) -> float:
        return max(hidden.unsettled(name, answer[0][name], facts) for name in facts["distances"])

    def divergence(answer: Any) -> float:
        return hidden.divergence(answer[0]["t-SNE"], facts["attention"])

    def fits(*data: Any) -> list[Any]:
        return [book.make_models(seed + 50)["UMAP"].fit_transform(*data) for seed in SEEDS]

    def judge(answer: Any) -> None:
        hidden.maps_of_each_method.function(answer[0], facts)
        hidden.new_rows_on_old_maps.function(answer[1], answer[0], facts)
        hidden.round_trips.function(answer[2], answer[1], facts)

    def stray(answer: Any) -> float:
        return max(hidden.stray(answer[0][name], answer[1][name], facts) for name in placed)

    def lost(answer: Any) -> float:
        return np.mean((answer[2]["UMAP"] - book.X_new) ** 2)

    generator = np.random.default_rng(0)
    right, blobs = [run(seed) for seed in SEEDS], 9 * np.eye(3)[book.y_train, :2]
    wrong = {
        "blobs": (None, changed(0, [blobs + generator.normal(size=blobs.shape) for _ in SEEDS])),
        **{
            f"another map as {name}": (
                None,
                [rekeyed(a, name, o) for a in right for o in by_chance if o != name],
            )
            for name in by_chance
        },
        "given labels": (hidden.GOT_LABELS, changed(0, fits(book.X_train, book.y_train))),
        "fitted again": (None, changed(1, fits(book.X_new))),
        "the wines handed back": (None, changed(2, [book.X_new])),
        "the average wine": (None, changed(2, [0 * book.X_new])),
        "shuffled": (None, changed(2, [generator.permutation(answer[2]["UMAP"]) for answer in right])),
    }
    thresholds = [
        Threshold("MOST_UNSETTLED", unsettled, False, ("another map as MDS", "another map as PHATE")),
        Threshold("MOST_DIVERGENCE", divergence, False, ("another map as t-SNE",)),
        Threshold("LEAST_KEPT", lambda a: hidden.kept(a[0]["UMAP"], facts), True, ("blobs",)),
        Threshold("LEAST_MIXING", lambda a: hidden.mixing(a[0]["UMAP"], facts), True, ("given labels",)),
        Threshold("MOST_STRAY", stray, False, ("fitted again",)),
        Threshold("LEAST_LOST", lost, True, ("the wines handed back",)),
        Threshold(
            "LEAST_ALIKE", lambda a: hidden.alike(a[2]["UMAP"], facts), True, ("the average wine", "shuffled")
        ),
    ]
    return Study("maps of the wines", judge, right, wrong, thresholds)


def judged_by(check: Any, *facts: Any) -> Callable[[Any], None]:
    return lambda answer: check.function(answer, *facts)


STUDIES = {
    "manifold-methods": (metric_study, non_metric_study, roll_study),
    "phate-trajectories": (sweep_study, rival_study),
    "autoencoder-training": (bottleneck_study, held_out_study, denoising_study),
    "choose-a-method": (wine_study,),
}
