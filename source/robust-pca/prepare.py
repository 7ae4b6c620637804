import numpy as np

from reference import pca, robust

PERCENTAGES = (2, 5, 10, 20, 30, 40)


def prepare(handout):
    clean, spiked = robust.simulate_spectra(PERCENTAGES)
    (handout / "data").mkdir()
    for name, table in zip(["clean", *(f"spiked-{share}" for share in PERCENTAGES)], [clean, *spiked]):
        np.savetxt(handout / f"data/{name}.csv", table, fmt="%.4f", delimiter=",")
    return {
        "clean": clean,
        "spiked": spiked,
        "ordinary": [pca.reconstruct(M, 3) for M in spiked],
        "without_mean": [pca.reconstruct_without_mean(M, 3) for M in spiked],
        "robust": [robust.low_rank_part(M) for M in spiked],
    }
