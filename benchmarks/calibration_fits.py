"""The t-SNE and UMAP fits that `calibration_chapter.py` measures. Each is done once and kept under build/."""

import warnings
from collections.abc import Callable
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE
from sklearn.model_selection import train_test_split

from autograder.files import digest

Settings = dict[str, Any]
FOLDER = Path(__file__).resolve().parents[1] / "build" / "calibration"
LIBRARIES = [version(name) for name in ("numpy", "scikit-learn", "umap-learn")]

X, LABELS = load_digits(return_X_y=True)
TRAIN, TEST = train_test_split(np.arange(len(X)), test_size=0.2, random_state=42)

CHAPTER: Settings = {"data": "pca", "init": "random", "learning_rate": 200.0}
TSNE_STYLES: list[tuple[Settings, list[int]]] = [
    (CHAPTER, [42, 0, 1, 2, 3, 4, 5]),
    ({"data": "pca"}, [6, 7]),
    ({"data": "raw"}, [8, 9]),
    (CHAPTER | {"data": "raw"}, [10, 11, 12]),
    (CHAPTER | {"learning_rate": "auto"}, [13, 14]),
    (CHAPTER | {"init": "pca"}, [15]),
    (CHAPTER | {"learning_rate": 1000.0}, [16]),
    (CHAPTER | {"max_iter": 500}, [17]),
    ({"data": "pca", "max_iter": 500}, [18]),
    (CHAPTER | {"max_iter": 2000}, [19]),
    # The older edition's call.
    (CHAPTER | {"data": "raw", "method": "exact"}, [20]),
    # The handout promises that 500 iterations will do.
    (CHAPTER | {"max_iter": 500}, [42, 21, 22, 23]),
    ({"data": "raw", "max_iter": 500}, [24]),
    (CHAPTER | {"learning_rate": "auto", "max_iter": 500}, [25, 26]),
]
UMAP_STYLES: list[tuple[Settings, list[int]]] = [
    ({"data": "raw"}, [42, *range(11)]),
    ({"data": "pca"}, [11, 12, 13]),
    ({"data": "raw", "init": "random"}, [14, 15, 16]),
    ({"data": "raw", "n_epochs": 200}, [17, 18]),
    ({"data": "raw", "n_epochs": 1000}, [19]),
    # What umap-learn says will become its default.
    ({"data": "raw", "compatibility_layout": False}, [20, 21, 22]),
]
TSNE_RUNS = [style | {"random_state": seed} for style, seeds in TSNE_STYLES for seed in seeds]
UMAP_RUNS = [style | {"random_state": seed} for style, seeds in UMAP_STYLES for seed in seeds]


def tsne(**settings: Any) -> Any:
    return _kept(_tsne, settings)


def umap(**settings: Any) -> Any:
    return _kept(_umap, settings)


def umap_split(**settings: Any) -> tuple[Any, Any]:
    """The training and test images. `route` says what is fitted, and what is only transformed."""
    both = _kept(_umap_split, settings)
    return both[: len(TRAIN)], both[len(TRAIN) :]


def _kept(fit: Callable[..., Any], settings: Settings) -> Any:
    path = FOLDER / f"{digest(repr((fit.__name__, sorted(settings.items()), LIBRARIES)))[:20]}.npy"
    if not path.exists():
        FOLDER.mkdir(parents=True, exist_ok=True)
        np.save(partial := path.with_suffix(".partial.npy"), fit(**settings))
        partial.replace(path)
    return np.load(path).astype(float)


@cache
def _input(data: str) -> Any:
    return {"raw": X, "pca": PCA(n_components=30).fit_transform(X)}[data]


def _tsne(data: str, **settings: Any) -> Any:
    return TSNE(**settings).fit_transform(_input(data))


def _reducer(settings: Settings) -> Any:
    # Importing UMAP compiles it, which a run from kept fits can skip.
    from umap.umap_ import UMAP

    warnings.filterwarnings("ignore", message="compatibility_layout")
    return UMAP(n_jobs=1, **settings)


def _umap(data: str, supervised: bool = False, **settings: Any) -> Any:
    return _reducer(settings).fit_transform(_input(data), LABELS if supervised else None)


def _umap_split(data: str, route: str, **settings: Any) -> Any:
    train, test, reducer = _input(data)[TRAIN], _input(data)[TEST], _reducer(settings)
    if route == "fitted on all":
        reducer.fit(_input(data))
        return np.vstack([reducer.transform(train), reducer.transform(test)])
    if route == "transform both":
        # Given just the rows that it was fitted to, UMAP would hand back its map.
        return reducer.fit(train).transform(np.vstack([train, test]))
    placed = reducer.fit_transform(train, LABELS[TRAIN] if route == "supervised" else None)
    return np.vstack(
        [placed, reducer.fit_transform(test) if route == "refitted" else reducer.transform(test)]
    )
