"""Reading the process data: the simulated CSV file, or the Dow workbook."""

import csv
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
INPUTS = [f"x{number}" for number in range(1, 41)]


@dataclass(frozen=True)
class Process:
    names: list[str]
    """The headings of the inputs, `x1:...` to `x40:...`."""
    inputs: Array
    """One row per hour, with NaN for each gap."""
    impurity: Array
    origin: str
    """A sentence for the handout, which says whether the data are simulated."""


def read_process(path: Path) -> Process:
    rows = iter(_rows(path))
    heading = next((row for row in rows if "x1" in map(_tag, row)), [])
    tags = [_tag(cell) for cell in heading]
    for tag in (*INPUTS, "y"):
        if tags.count(tag) != 1:
            raise ValueError(f"{path.name} needs one column headed {tag}:..., and has {tags.count(tag)}.")
    columns = [tags.index(tag) for tag in (*INPUTS, "y")]
    filled = [row for row in rows if any(row) and (0 in columns or not _is_label(row[0]))]
    if not filled or any(len(row) <= max(columns) or any(row[len(heading) :]) for row in filled):
        raise ValueError(f"{path.name} needs rows of data, each with one cell for each heading.")
    table = np.array([[_number(row[column], path) for column in columns] for row in filled])
    simulated = "simulated" in " ".join(heading).lower()
    return Process(
        names=[heading[column] for column in columns[:-1]],
        inputs=table[:, :-1],
        impurity=table[:, -1],
        origin="These data are simulated: no real plant was measured."
        if simulated
        else f"These data are plant measurements from {path.name}. Do not share them outside the course.",
    )


def write_handout(process: Process, handout: Path, *, with_impurity: bool = False) -> None:
    """Write `data/process.csv`, with gaps as empty cells, and `data/origin.txt`."""
    names, table = process.names, process.inputs
    if with_impurity:
        names, table = [*names, "y:Impurity"], np.column_stack([table, process.impurity])
    (handout / "data").mkdir(exist_ok=True)
    (handout / "data/origin.txt").write_text(process.origin + "\n", encoding="utf-8")
    with (handout / "data/process.csv").open("w", encoding="utf-8", newline="") as file:
        cells = np.where(np.isnan(table), None, table).tolist()  # type: ignore[call-overload]
        csv.writer(file, lineterminator="\n").writerows([names, *cells])


def complete_rows(table: Array) -> Array:
    return table[~np.isnan(table).any(axis=1)]


def _rows(path: Path) -> list[list[str]]:
    rows: Any
    if path.suffix.lower() == ".xlsx":
        import openpyxl

        rows = openpyxl.load_workbook(path, data_only=True).worksheets[0].values
    else:
        text = path.read_text(encoding="utf-8-sig")
        separator = max(";\t,", key=lambda mark: len(re.findall(rf'{mark}[" ]*x\d+\b', text, re.I)))
        # Where semicolons part the cells, commas are decimal marks.
        rows = csv.reader(
            (text.replace(",", ".") if separator == ";" else text).splitlines(), delimiter=separator
        )
    return [["" if cell is None else str(cell).strip() for cell in row] for row in rows]


def _is_label(cell: str) -> bool:
    """A word where the date belongs marks a row of units or totals."""
    return bool(cell) and not re.search(r"\d", cell)


def _tag(heading: str) -> str:
    return heading.partition(":")[0].strip().lower()


def _number(cell: str, path: Path) -> float:
    """A cell with no digit, such as `!` or `Bad`, is a gap."""
    try:
        return float(cell) if re.search(r"\d", cell) and not cell.startswith("#") else np.nan
    except ValueError:
        raise ValueError(f"{path.name} holds {cell!r}, which is not a plain number such as 1234.5.") from None
