import numpy as np

from reference.trajectories import simulate_plant


def prepare(handout):
    readings, leg = simulate_plant()
    header = ",".join(["leg", *(f"sensor_{number + 1}" for number in range(readings.shape[1]))])
    (handout / "data").mkdir()
    table = np.column_stack([leg, readings])
    np.savetxt(handout / "data/plant-simulated.csv", table, "%.6g", ",", header=header, comments="")
    return {"given": {"leg": leg}}
