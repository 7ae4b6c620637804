"""A seeded simulation of the sensors on a three-column distillation train.

Each sensor responds linearly to a few slowly wandering causes, and adds noise of its own. There are no
balances or tray calculations, and no value was measured. `python -m reference.simulation` prints the file.
"""

from datetime import datetime, timedelta

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
HOURS = 1200
START = datetime(2024, 3, 1)

# Name, usual value, size of a usual swing, and the response to each cause.
SENSORS: list[tuple[str, float, float, dict[str, float]]] = [
    ("Primary reflux flow (kg/h)", 9400, 520, {"rate": 0.5, "reflux": 0.9}),
    ("Primary tails flow (kg/h)", 1250, 210, {"rate": 0.4, "purge": 0.9}),
    ("Primary bed 3 feed flow (kg/h)", 2100, 170, {"rate": 0.6, "split": 0.8}),
    ("Primary bed 2 feed flow (kg/h)", 2900, 190, {"rate": 0.6, "split": -0.8}),
    ("Primary feed flow (kg/h)", 5000, 330, {"rate": 1}),
    ("Primary product flow (kg/h)", 3750, 290, {"rate": 0.9, "purge": -0.4}),
    ("Primary base level (%)", 55, 3, {"purge": -0.9, "rate": 0.3}),
    ("Primary drum pressure (bar)", 1.6, 0.04, {"pressure": 0.9, "weather": 0.4}),
    ("Primary drum level (%)", 48, 2.5, {"reflux": -0.9, "weather": -0.3}),
    ("Primary bed 1 pressure drop (mbar)", 11, 0.9, {"rate": 0.6, "reflux": 0.8}),
    ("Primary bed 2 pressure drop (mbar)", 14, 1.1, {"rate": 0.7, "reflux": 0.6, "split": -0.4}),
    ("Primary bed 3 pressure drop (mbar)", 16, 1.3, {"rate": 0.6, "fouling": 0.6, "split": 0.5}),
    ("Primary bed 4 pressure drop (mbar)", 19, 1.6, {"rate": 0.5, "fouling": 0.9}),
    ("Primary base pressure (bar)", 1.72, 0.04, {"pressure": 0.9, "fouling": 0.3, "rate": 0.2}),
    ("Primary head pressure (bar)", 1.65, 0.04, {"pressure": 1, "weather": 0.2}),
    ("Primary tails temperature A (C)", 138, 1.4, {"pressure": 0.7, "purge": -0.5, "heavies": 0.5}),
    ("Primary tails temperature B (C)", 137, 1.4, {"pressure": 0.7, "purge": -0.5, "heavies": 0.5}),
    ("Primary bed 4 temperature (C)", 126, 1.3, {"pressure": 0.7, "heavies": 0.6, "split": 0.3}),
    ("Primary bed 3 temperature (C)", 114, 1.2, {"pressure": 0.6, "split": 0.6, "reflux": -0.4}),
    ("Primary bed 2 temperature (C)", 103, 1.0, {"pressure": 0.6, "reflux": -0.6, "lights": -0.4}),
    ("Primary bed 1 temperature (C)", 96, 0.8, {"pressure": 0.6, "reflux": -0.4, "lights": -0.7}),
    ("Secondary base concentration (wt%)", 6.5, 0.6, {"heavies": 0.9, "boilup": 0.3}),
    ("Secondary feed flow (kg/h)", 1150, 180, {"rate": 0.4, "purge": 0.9}),
    ("Secondary tails flow (kg/h)", 310, 40, {"purge": 0.6, "heavies": 0.6, "boilup": -0.5}),
    ("Secondary tray pressure drop (mbar)", 42, 3, {"boilup": 0.8, "fouling": 0.6}),
    ("Secondary head pressure (bar)", 0.45, 0.015, {"weather": 1}),
    ("Secondary base pressure (bar)", 0.5, 0.015, {"weather": 0.9, "boilup": 0.3, "fouling": 0.2}),
    ("Secondary base temperature (C)", 152, 1.8, {"heavies": 0.7, "boilup": 0.6, "weather": 0.3}),
    ("Secondary tray 3 temperature (C)", 141, 1.7, {"heavies": 0.5, "boilup": 0.8, "weather": 0.3}),
    ("Secondary bed 1 temperature (C)", 108, 1.1, {"weather": 0.9, "boilup": 0.4}),
    ("Secondary bed 2 temperature (C)", 117, 1.3, {"weather": 0.7, "boilup": 0.7}),
    ("Secondary tray 2 temperature (C)", 133, 1.6, {"boilup": 0.9, "weather": 0.4}),
    ("Secondary tray 1 temperature (C)", 125, 1.5, {"boilup": 0.8, "weather": 0.5}),
    ("Secondary tails temperature (C)", 149, 1.9, {"heavies": 0.8, "boilup": 0.5}),
    ("Secondary tails concentration (wt%)", 2.4, 0.3, {"boilup": -0.8, "heavies": -0.4, "purge": 0.4}),
    ("Feed column recycle flow (kg/h)", 860, 90, {"lights": 0.9, "rate": 0.3}),
    ("Feed column flow to primary (kg/h)", 4950, 330, {"rate": 1}),
    ("Feed column pressure drop (mbar)", 65, 4, {"rate": 0.6, "fouling": 0.7, "lights": 0.3}),
    ("Feed column steam flow (kg/h)", 2600, 160, {"rate": 0.7, "fouling": 0.5, "weather": -0.4}),
    ("Feed column tails flow (kg/h)", 5200, 340, {"rate": 1, "lights": -0.2}),
]
CAUSES = sorted({cause for *_, responses in SENSORS for cause in responses})


def simulate(seed: int = 7) -> str:
    """The CSV text: a date, 40 inputs, then five other columns with the impurity third."""
    # The legacy generator's stream is frozen across numpy versions.
    random = np.random.RandomState(seed)
    causes = _causes(random)
    inputs = np.column_stack(
        [
            usual + swing * (sum(gain * causes[cause] for cause, gain in gains.items()) + _noise(random))
            for _, usual, swing, gains in SENSORS
        ]
    )
    # The light ends set the impurity, yet move few sensors, so the leading principal components miss them.
    impurity = 3.2 + 0.5 * causes["lights"] - 0.2 * causes["reflux"] + 0.5 * _noise(random)
    others = {
        "Reactor outlet impurity (wt%)": 5.5 + 0.6 * (causes["lights"] + _noise(random)),
        "Primary composition change (wt%)": 2.3 + 0.2 * (causes["reflux"] + _noise(random)),
        "y:Impurity": impurity,
        "Primary reflux over feed": inputs[:, 0] / inputs[:, 4],
        "Primary product over reflux": inputs[:, 5] / inputs[:, 0],
    }
    cells = np.char.mod("%.5g", np.column_stack([inputs, *others.values()]))
    _add_gaps(cells, random)
    names = [f"x{number}:{name}" for number, (name, *_) in enumerate(SENSORS, 1)]
    rows = [[f"{START + timedelta(hours=hour):%Y-%m-%d %H:%M}", *row] for hour, row in enumerate(cells)]
    return "".join(",".join(row) + "\n" for row in [["Date (simulated)", *names, *others], *rows])


def _noise(random: np.random.RandomState) -> Array:
    return random.normal(0, 0.2, HOURS)


def _causes(random: np.random.RandomState) -> dict[str, Array]:
    hours = np.arange(HOURS)
    memory = 0.9 ** hours[:100]
    causes = {name: np.convolve(random.normal(size=HOURS + 99), memory, "valid") for name in CAUSES}
    causes["weather"] += 2 * np.sin(2 * np.pi * hours / 24)
    causes["fouling"] += 20 * hours / HOURS
    return {name: (values - values.mean()) / values.std() for name, values in causes.items()}


def _add_gaps(cells: NDArray[np.str_], random: np.random.RandomState) -> None:
    """Two outages of the logger, scattered dropouts, and a flow meter that reports `!` when it faults."""
    inputs = cells[:, : len(SENSORS)]
    inputs[random.random_sample(inputs.shape) < 0.0006] = ""
    inputs[310:318] = inputs[905:911] = ""
    inputs[640:676, 36] = "!"


if __name__ == "__main__":
    print(simulate(), end="")
