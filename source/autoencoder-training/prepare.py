import numpy as np
from sklearn.datasets import load_digits

from reference.autoencoders import TRAIN, split_digits


def prepare(handout):
    facts = split_digits(*load_digits(return_X_y=True))
    header = ",".join(["digit", *(f"pixel_{number}" for number in range(64))])
    table = np.column_stack([facts["labels"], 16 * np.vstack([facts["train"], facts["validation"]])])
    (handout / "data").mkdir()
    np.savetxt(handout / "data/digits.csv", table, "%d", ",", header=header, comments="")
    return facts | {"given": {"X_val": facts["validation"], "y_val": facts["labels"][TRAIN:]}}
