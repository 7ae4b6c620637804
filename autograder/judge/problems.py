"""The statements of a notebook that failed, in words for its student."""

from collections.abc import Iterable
from typing import Literal

from autograder.course.bindings import first_attempt
from autograder.expect.outcomes import Blocked, Failure, TimedOut
from autograder.judge.reports import Failed
from autograder.judge.sections import heading_above
from autograder.records import CellProblem, Notebook
from autograder.sandbox.protocol import Place

LOOP_HINT = "Look for a loop that never ends, or for work that is repeated needlessly."
FIX_HINT = "Fix that first, then restart the kernel and run all cells."
WHOLE_CELL = 0
"""In place of a statement's line."""
Kind = Literal["error", "timed-out", "crashed", "not-run"]


class Problems:
    def __init__(self, notebook: Notebook) -> None:
        self._notebook = notebook
        self._by_place: dict[Place, CellProblem] = {}

    def __getitem__(self, place: Place) -> CellProblem:
        return self._by_place[place]

    def add_cell(self, number: int, kind: Kind, message: str) -> None:
        self._by_place[number, WHOLE_CELL] = CellProblem(
            cell=number, kind=kind, message=message, witness=number
        )

    def add_statement(self, number: int, failed: Failed, overran: str | None) -> None:
        if failed.timed_out:
            # The statement's own line is given: where a loop happens to be stopped differs from run to run.
            message = f"It {overran or 'ran past its time limit'}, and was stopped."
            problem = self._at((number, failed.statement), "timed-out", message, number)
        else:
            problem = self._at(failed.place, "error", failed.message, number)
        self._by_place.setdefault((number, failed.statement), problem)

    def add_call(self, place: Place, message: str, witness: int | None) -> Place:
        """An error inside a function that a public check called. Returns what it is kept under."""
        key = (place[0], -place[1])
        self._by_place[key] = self._at(place, "error", message, witness)
        return key

    def forget_cell(self, number: int) -> None:
        self._by_place = {place: each for place, each in self._by_place.items() if place[0] != number}

    def known(self, places: Iterable[Place]) -> list[Place]:
        return sorted(place for place in places if place in self._by_place)

    def why_absent(self, name: str, causes: list[Place]) -> Failure | None:
        """Why an answer that has code has no value. A cell of the wrong type joins `causes`."""
        if causes:
            cause = self._by_place[causes[0]]
            if cause.kind == "timed-out":
                return TimedOut(f"`{name}` has no value, as cell {cause.cell} timed out.", LOOP_HINT)
            return Blocked(f"`{name}` has no value, as cell {cause.cell} failed.", FIX_HINT)
        not_run = {number: cell for number, cell in enumerate(self._notebook.cells, 1) if cell.kind != "code"}
        index = first_attempt([cell.source for cell in not_run.values()], name)
        if index is None:
            return None
        number, cell = list(not_run.items())[index]
        message = f"It gives `{name}` a value, but it is a {cell.kind.title()} cell, so it was not run."
        self._by_place[number, WHOLE_CELL] = CellProblem(cell=number, kind="not-run", message=message)
        causes.append((number, WHOLE_CELL))
        return Blocked(f"`{name}` is in cell {number}, which was not run.", "Change the cell's type to Code.")

    def listed(self, costly: set[Place]) -> tuple[CellProblem, ...]:
        """Those that cost points, and then the first of each other cell."""
        listed = []
        for place in sorted(costly, key=lambda place: (place[0], abs(place[1]))):
            listed.append(self._by_place[place].model_copy(update={"cost_points": True}))
        cells = {cell for cell, _ in costly}
        for (cell, line), problem in sorted(self._by_place.items()):
            if cell not in cells and line >= 0:
                cells.add(cell)
                listed.append(problem)
        # One error inside a function can come up in several cells.
        distinct = {(each.cell, each.line, each.message): each for each in reversed(listed)}
        return tuple(
            self._with_heading(each)
            for each in listed
            if distinct[each.cell, each.line, each.message] is each
        )

    def _at(self, place: Place, kind: Kind, message: str, witness: int | None) -> CellProblem:
        number = min(max(place[0], 1), len(self._notebook.cells))
        lines = self._notebook.cells[number - 1].source.split("\n")
        problem = CellProblem(cell=number, kind=kind, message=message[:300], witness=witness)
        if not 0 < place[1] <= len(lines):
            return problem
        return problem.model_copy(update={"line": place[1], "source_line": lines[place[1] - 1].strip()[:200]})

    def _with_heading(self, problem: CellProblem) -> CellProblem:
        return problem.model_copy(update={"heading": heading_above(problem.cell, self._notebook)})
