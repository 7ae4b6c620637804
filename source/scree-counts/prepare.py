import numpy as np
from sklearn.datasets import load_digits

from reference import scree
from reference.process import complete_rows, read_process, write_handout


def prepare(handout, process):
    """For each count that is asked for, the right curve of retained variance and each slip's."""
    data = read_process(process)
    write_handout(data, handout)
    complete, gaps = complete_rows(data.inputs), np.isnan(data.inputs)
    filled = {
        "zero-filled": np.where(gaps, 0, data.inputs),
        "mean-filled": np.where(gaps, np.nanmean(data.inputs, axis=0), data.inputs),
    }
    curves = {
        "k_digits": scree.retained_by_method(load_digits().data),
        "k_process": scree.retained_by_method(complete),
        "k_process_scaled": scree.retained_by_method(scree.standardise(complete)),
    }
    for slip, table in filled.items():
        curves["k_process"][slip] = scree.retained(table)
        curves["k_process_scaled"][slip] = scree.retained(scree.standardise(table))
    curves["k_process_scaled"]["unscaled"] = scree.retained(complete)
    curves["k_process_scaled"]["min-max"] = scree.retained(complete / np.ptp(complete, axis=0).clip(1e-300))
    return {
        "curves": curves,
        "data": {
            "k_digits": load_digits().data,
            "k_process": complete,
            "k_process_scaled": scree.standardise(complete),
        },
    }
