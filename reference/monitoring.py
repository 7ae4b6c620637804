"""Monitoring a process with PCA, and planting a fault for it to find."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
COMPONENTS = 10
NORMAL_HOURS = 600
RECENT_HOURS = 120
PERCENTILE = 99
RUN = 3
"""So many alarms in a row are a fault."""
DAY = 24
ONSET = 67
SEVERITY = 2.5
"""The SPE that the planted bias would give by itself, in limits."""
MARGIN = 0.05
"""A limit that is off by this share must find the same fault."""


@dataclass(frozen=True)
class Model:
    """Its attributes are named as scikit-learn's are."""

    components_: Array
    explained_variance_: Array


@dataclass(frozen=True)
class Case:
    normal: Array
    recent: Array
    sensor: int
    """The column of `recent` that is biased from `ONSET` on."""


def standardise(X: Array, like: Array) -> Array:
    return (X - like.mean(axis=0)) / like.std(axis=0)


def fit(Z: Array) -> Model:
    _, sizes, directions = np.linalg.svd(Z - Z.mean(axis=0), full_matrices=False)
    return Model(directions[:COMPONENTS], sizes[:COMPONENTS] ** 2 / (len(Z) - 1))


def t_squared(Z: Array, P: Array, variances: Array) -> Array:
    return np.sum(Z @ (P / variances) @ P.T * Z, axis=1)


def squared_errors(Z: Array, P: Array) -> Array:
    return np.square(Z @ (np.eye(len(P)) - P @ P.T))


def statistics(Z: Array, model: Model) -> Array:
    """T² and SPE, as two columns."""
    P = model.components_.T
    return np.column_stack([t_squared(Z, P, model.explained_variance_), squared_errors(Z, P).sum(axis=1)])


def first_run(alarms: NDArray[np.bool_], length: int = RUN) -> int | None:
    """Where the first run of so many alarms begins."""
    for hour in range(len(alarms) - length + 1):
        if alarms[hour : hour + length].all():
            return hour
    return None


def plant_fault(readings: Array) -> Case:
    """The earliest stretch of these complete rows in which a biased sensor makes a clear exercise."""
    length = NORMAL_HOURS + RECENT_HOURS
    logged = _as_logged(readings)
    for start in range(0, len(readings) - length + 1, DAY):
        normal, recent = np.split(logged[start : start + length], [NORMAL_HOURS])
        # A sensor that never moves cannot be standardised.
        if not np.ptp(normal, axis=0).all():
            continue
        case = next(_clear_cases(normal, recent), None)
        if case:
            return case
    raise ValueError(
        f"The process data need {length} complete rows in a row in which every sensor moves, "
        "and the plant runs steadily enough for a planted fault to stand out."
    )


def _clear_cases(normal: Array, recent: Array) -> Iterator[Case]:
    Z_normal = standardise(normal, normal)
    model = fit(Z_normal)
    limits = np.percentile(statistics(Z_normal, model), PERCENTILE, axis=0)
    if not _begins_quietly(statistics(standardise(recent, normal), model) / limits):
        return
    unexplained = 1 - np.sum(model.components_**2, axis=0)
    biases = np.sqrt(SEVERITY * limits[1] / unexplained) * normal.std(axis=0)
    # The legacy generator's stream is frozen across numpy versions.
    for sensor in np.random.RandomState(4).permutation(len(biases)).tolist():
        for sign in (1, -1):
            faulty = recent.copy()
            faulty[ONSET:, sensor] = _as_logged(recent[ONSET:, sensor] + sign * biases[sensor])
            Z = standardise(faulty, normal)
            if _is_timed_clearly(statistics(Z, model) / limits) and _is_traced_clearly(Z, model, sensor):
                yield Case(normal, faulty, sensor)


def _begins_quietly(in_limits: Array) -> bool:
    """Before the onset there is a false alarm, and no run of them."""
    worst = in_limits[:ONSET].max(axis=1)
    return worst.max() > 1 + MARGIN and first_run(worst > 1 - MARGIN) is None


def _is_timed_clearly(in_limits: Array) -> bool:
    """SPE finds the onset, and T² never does."""
    worst = in_limits.max(axis=1)
    onsets = {first_run(worst > 1 - MARGIN), first_run(worst > 1 + MARGIN)}
    return onsets == {ONSET} and first_run(in_limits[:, 0] > 1 - MARGIN) is None


def _is_traced_clearly(Z: Array, model: Model, sensor: int) -> bool:
    """The contributions single the sensor out, and its readings alone do not."""
    last_day = Z[-DAY:]
    contributions = squared_errors(last_day, model.components_.T).mean(axis=0)
    stands_out = contributions[sensor] > 3 * np.delete(contributions, sensor).max()
    return bool(stands_out and np.mean(last_day**2, axis=0).argmax() != sensor)


def _as_logged(readings: Array) -> Array:
    """To five figures, so that extra digits do not mark the biased readings."""
    return np.char.mod("%.5g", readings).astype(float)
