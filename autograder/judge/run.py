"""One run of a notebook's cells, in one child."""

from collections.abc import Callable
from typing import Any

from autograder.course.settings import Limits
from autograder.judge.clock import Budget
from autograder.judge.problems import Kind, Problems
from autograder.judge.reports import CellReport
from autograder.judge.supervisor import Died, Supervisor
from autograder.records import Notebook

LeftOut = dict[int, tuple[Kind, str]]
"""Cells that are not to be run, each with why."""
OUT_OF_TIME: tuple[Kind, str] = ("timed-out", "It was not run, because the notebook had used up its time.")
BOOKKEEPING_SECONDS = 5
TRIES_PER_CELL = 4


class CellDied(Exception):
    def __init__(self, number: int, death: Died) -> None:
        self.number = number
        self.kind: Kind = "timed-out" if death.timed_out else "crashed"
        self.message = f"It {death}, so the notebook was run again without it."


class Run:
    def __init__(self, child: Supervisor, notebook: Notebook, limits: Limits, budget: Budget) -> None:
        self._child = child
        self._notebook = notebook
        self._limits = limits
        self._budget = budget
        self._tries: dict[int, int] = {}
        self.problems = Problems(notebook)
        self.second_tries: dict[int, str] = {}
        """The cells that worked on another try, each with the name that it had lacked."""
        self.cell_seconds = 0.0
        self.notebook_seconds = 0.0

    def run_cells(self, left_out: LeftOut, after_cell: Callable[[int], None]) -> None:
        for number, cell in enumerate(self._notebook.cells, 1):
            if cell.kind == "code" and cell.source.strip():
                if number in left_out:
                    self._leave_out(number, *left_out[number])
                elif self._budget.left <= 0:
                    self._leave_out(number, *OUT_OF_TIME)
                else:
                    self._run_and_try_again(number)
            after_cell(number)

    def _run_and_try_again(self, number: int) -> None:
        ready = self._run_cell(number)
        while self._budget.left > 0:
            waiting = [(cell, name) for cell, name in ready if 0 < self._tries.get(cell, 0) < TRIES_PER_CELL]
            if not waiting:
                return
            cell, name = waiting[0]
            self.problems.forget_cell(cell)
            self.second_tries.setdefault(cell, name[:80])
            ready = self._run_cell(cell)

    def _run_cell(self, number: int) -> list[tuple[int, str]]:
        """Returns the cells that are ready for another try."""
        self._tries[number] = self._tries.get(number, 0) + 1
        report = self._ask(number, ("cell", number, self._notebook.cells[number - 1].source))
        # After one statement has passed the time limit, the rest of the cell gets the limit once more.
        if report.unfinished and self._budget.left > 0:
            report = self._ask(number, ("go_on",))
        if report.unfinished and report.failures:
            report = self._ask(number, ("give_up", report.failures[-1].statement), Budget())
        return report.ready

    def _ask(self, number: int, request: tuple[Any, ...], budget: Budget | None = None) -> CellReport:
        try:
            reply = self._child.ask(request, self._limits.cell_seconds, budget or self._budget)
        except Died as death:
            raise CellDied(number, death) from None
        self.cell_seconds = max(self.cell_seconds, reply.seconds)
        self.notebook_seconds += reply.seconds
        report = CellReport.read(reply.value) if reply.status == "ok" else None
        if report is None:
            if reply.overran:
                self._leave_out(number, "timed-out", f"It {reply.overran}, and was stopped.")
            else:
                self._leave_out(number, "error", f"It could not be run to its end. {reply.value}"[:300])
            return CellReport()
        for failed in report.failures:
            self.problems.add_statement(number, failed, reply.overran)
        return report

    def _leave_out(self, number: int, kind: Kind, message: str) -> None:
        self.problems.add_cell(number, kind, message)
        try:
            self._child.ask(
                ("leave_out", number, self._notebook.cells[number - 1].source), BOOKKEEPING_SECONDS
            )
        except Died as death:
            raise CellDied(number, death) from None
