import numpy as np

from reference import supervised
from reference.process import complete_rows, read_process, write_handout

KS = (1, 2, 3, 4, 6, 8, 10, 12)


def prepare(handout, process):
    data = read_process(process)
    write_handout(data, handout, with_impurity=True)
    table = complete_rows(np.column_stack([data.inputs, data.impurity]))
    train, test = np.split(table, [len(table) * 3 // 4])

    def r_squared(method, rows):
        predictions = [
            supervised.predict_standardised(method, train[:, :-1], train[:, -1], rows[:, :-1], k) for k in KS
        ]
        right = np.array([supervised.r_squared(rows[:, -1], predicted) for predicted in predictions])
        return right, np.array([supervised.r_squared(predicted, rows[:, -1]) for predicted in predictions])

    facts = {"train": train, "test": test}
    for method in ("pcr", "pls"):
        right, swapped = r_squared(method, test)
        facts[method] = {"right": right, "swapped": swapped, "training": r_squared(method, train)[0]}
    return facts
