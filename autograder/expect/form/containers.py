"""Lists and dicts, whose items still need a form."""

import contextlib
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from ..embeddings import every_row
from ..outcomes import Wrong, that
from ..plain import SERIES
from ..values import Array
from .numbers import array
from .values import describe, is_option, refusal, without_labels


def sequence(value: Any, what: str = "It") -> list[Any]:
    """A list, tuple, array or Series.

    >>> form.sequence(("a", "b"))
    ['a', 'b']
    """
    value = without_labels(value)
    if isinstance(value, (list, tuple)) or (isinstance(value, np.ndarray) and value.ndim):
        return list(value)
    raise refusal(value, what, "a list")


def mapping(value: Any, keys: Iterable[Any] | None = None, what: str = "It") -> dict[Any, Any]:
    """A dict or Series. Given `keys`, it has those, in any type or letter case; others are dropped.

    >>> form.mapping({"PCA": 0.97, "spare": 0}, ["pca"])
    {'pca': 0.97}
    """
    entries = _entries(value, what)
    if keys is None:
        return entries
    own_keys = ", ".join(map(describe, list(entries)[:8])) or "none"
    found = {}
    for key in keys:
        matches = [item for own_key, item in entries.items() if is_option(own_key, key)]
        that(matches, f"{what} has no entry for {key!r}.", f"Check the keys. It has: {own_keys}.")
        found[key] = matches[-1]
    return found


def embeddings(value: Any, keys: Iterable[Any], rows: int) -> dict[Any, Array]:
    """Two columns under each key. A hidden check must charge for a subsample, with `every_row`.

    >>> form.embeddings({30: np.eye(2)}, [30], rows=2)[30].shape
    (2, 2)
    """
    maps = {}
    for key, points in mapping(value, keys).items():
        maps[key] = array(points, (None, 2), f"The entry for {key}")
    with still_usable(maps):
        every_row(maps.values(), rows)
    return maps


@contextlib.contextmanager
def still_usable(value: Any) -> Iterator[None]:
    """A failure inside is reported, yet other checks still get `value`. A hidden check must charge for it.

    >>> gammas = [0.1, 1, 10, 100, 1000]
    >>> with form.still_usable(gammas):
    ...     expect.that(len(gammas) >= 5, "There are too few.", "Use at least five.")
    """
    try:
        yield
    except Wrong as failure:
        failure.usable = value
        raise


def _entries(value: Any, what: str) -> dict[Any, Any]:
    if isinstance(value, dict):
        return dict(value)
    if SERIES.describes(value):
        with contextlib.suppress(TypeError, ValueError, LookupError):
            labels = value.data[0]
            if isinstance(labels, np.ndarray):
                labels = labels.tolist()
            return dict(zip(labels, without_labels(value)))
    raise refusal(value, what, "a dict")
