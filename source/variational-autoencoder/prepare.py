import numpy as np

from reference.variational import TIMES, tracer_curves


def prepare(handout):
    train = tracer_curves(300, seed=0)
    validation = tracer_curves(200, seed=1)
    header = ",".join(f"{time:g} min" for time in TIMES)
    (handout / "data").mkdir()
    table = np.vstack([train, validation])
    np.savetxt(handout / "data/tracer-simulated.csv", table, "%.3f", ",", header=header, comments="")
    return {"train": train, "validation": validation, "unseen": tracer_curves(1000, seed=2)}
