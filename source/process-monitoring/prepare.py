import pandas as pd

from reference.monitoring import plant_fault
from reference.process import complete_rows, read_process


def prepare(handout, process):
    data = read_process(process)
    case = plant_fault(complete_rows(data.inputs))
    tables = {"normal": case.normal, "recent": case.recent}
    (handout / "data").mkdir(exist_ok=True)
    (handout / "data/origin.txt").write_text(data.origin + "\n", encoding="utf-8")
    for name, readings in tables.items():
        table = pd.DataFrame(readings, columns=data.names)
        table.to_csv(handout / f"data/{name}.csv", index=False, lineterminator="\n")
    return tables | {"given": {"sensors": data.names}}
