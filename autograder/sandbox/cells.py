"""Running cells statement by statement, so that one that fails costs only what depends on it."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from autograder.sandbox.blame import Blame, Causes
from autograder.sandbox.protocol import Place
from autograder.sandbox.shell import Shell
from autograder.sandbox.statements import Statement, names_assigned, split
from autograder.sandbox.tracebacks import Step, Tracebacks

MOST_FAILURES = 50
"""For one cell. Any more are not reported."""
MOST_STEPS = 20
"""Of one traceback, from its outermost."""


class TimeLimit(BaseException):
    """Not an Exception, so that a student's `except Exception` lets it through."""


@dataclass
class Cell:
    number: int
    file_name: str
    left: deque[Statement]
    names_before: dict[str, Any]
    later_names: dict[str, tuple[Any, Causes | None]] = field(default_factory=dict)
    """On another try: what the cells below have set since, to be put back afterwards."""
    lacked: set[str] = field(default_factory=set)


class Cells:
    def __init__(self, shell: Shell, describe: Callable[[BaseException], str]) -> None:
        self._shell = shell
        self._describe = describe
        self._names: dict[str, Any] = shell.user_ns
        self.blame = Blame(self._names)
        self._tracebacks = Tracebacks()
        self._set_in: dict[str, int] = {}
        """The cell that last set each name."""
        self._waiting: dict[int, Cell] = {}
        """Cells that lacked a name."""
        self._cell: Cell | None = None

    def start(self, number: int, source: str) -> dict[str, Any]:
        first_try = self._waiting.pop(number, None)
        later_names = self._go_back_to(first_try) if first_try else {}
        file_name = self._shell.file_name_for(number, source)
        self._cell = Cell(number, file_name, deque(), self._names.copy(), later_names)
        self._cell.left += split(source, self._shell.transform_cell)
        self._tracebacks.add_cell(number, file_name, self._cell.left)
        return self.go_on()

    def go_on(self) -> dict[str, Any]:
        """Run the rest of the cell, up to a statement that passes the time limit."""
        cell = self._cell
        assert cell
        failures: list[dict[str, Any]] = []
        while cell.left:
            statement = cell.left.popleft()
            error, causes = self._run(cell, statement)
            if error is None:
                continue
            if len(failures) < MOST_FAILURES or isinstance(error, TimeLimit):
                failures.append(self._failure(cell, statement, error, causes))
            if isinstance(error, TimeLimit) and cell.left:
                return {"failures": failures, "unfinished": True}
        return {"failures": failures, "ready": self._finish(cell)}

    def give_up(self, line: int) -> dict[str, Any]:
        """Leave the rest of the cell unrun, because of the statement at this line."""
        cell = self._cell
        assert cell
        for statement in cell.left:
            self._pass_on(statement, frozenset([(cell.number, line)]), failed=True)
        return {"ready": self._finish(cell)}

    def leave_out(self, number: int, source: str) -> None:
        """For a cell that is not run at all. Even parsing it may be what ended the last process."""
        self.blame.add(names_assigned(f"\n{source}"), frozenset([(number, 0)]))

    def deepest_place(self, error: BaseException) -> Place | None:
        """The last line of the student's own cells that the error came through, or the loop it stopped."""
        steps = self._steps(error)
        return (steps[-1].cell, steps[-1].line) if steps else None

    def _run(self, cell: Cell, statement: Statement) -> tuple[BaseException | None, Causes]:
        error: BaseException | None = statement.error
        inherited: Causes = frozenset()
        if statement.node:
            try:
                inherited = self.blame.inherited_by(statement.node)
                self._shell.execute(statement.node, cell.file_name, is_last=not cell.left)
            except BaseException as raised:
                error = raised
        causes = inherited
        if error is not None and not inherited:
            causes = frozenset([(cell.number, statement.line)])
        self._pass_on(statement, causes, failed=error is not None)
        if error is not None:
            functions = {step.function for step in self._tracebacks.steps(error)}
            self.blame.add(functions & self._names.keys(), causes)
        if type(error) is NameError and error.name:
            cell.lacked.add(error.name)
        return error, causes

    def _pass_on(self, statement: Statement, causes: Causes, failed: bool) -> None:
        if statement.node:
            self.blame.after(statement.node, causes, failed)
        else:
            self.blame.add(names_assigned(statement.text), causes)

    def _failure(
        self, cell: Cell, statement: Statement, error: BaseException, causes: Causes
    ) -> dict[str, Any]:
        steps = self._steps(error)
        if isinstance(error, SyntaxError) and not steps:
            line = error.lineno or statement.line
            message = f"{type(error).__name__}: {error.msg}"
        else:
            line = statement.line
            message = self._describe(error)
        timed_out = isinstance(error, TimeLimit)
        return {
            "statement": statement.line,
            "steps": [tuple(step) for step in steps[:MOST_STEPS]] or [(cell.number, line, "<module>")],
            "module_line": None if timed_out else self._tracebacks.module_line(error),
            "message": message,
            "timed_out": timed_out,
            "follows": (cell.number, statement.line) not in causes,
        }

    def _steps(self, error: BaseException) -> list[Step]:
        if isinstance(error, TimeLimit):
            return self._tracebacks.steps_to_loop(error)
        return self._tracebacks.steps(error)

    def _go_back_to(self, first_try: Cell) -> dict[str, tuple[Any, Causes | None]]:
        """Let a cell see what it saw the first time, and whatever has been defined since."""
        later_names = {}
        for name, number in self._set_in.items():
            if number > first_try.number and name in self._names:
                later_names[name] = self._names[name], self.blame.by_name.get(name)
            if number >= first_try.number and name in first_try.names_before:
                self._names[name] = first_try.names_before[name]
        return later_names

    def _finish(self, cell: Cell) -> list[tuple[int, str]]:
        """Returns each cell that lacked a name which now exists, with that name."""
        self._shell.close_figures()
        for name, value in self._names.items():
            is_new = name not in cell.names_before or cell.names_before[name] is not value
            if is_new and name not in cell.later_names:
                self._set_in[name] = cell.number
        for name, (value, causes) in cell.later_names.items():
            self._names[name] = value
            self.blame.by_name.pop(name, None)
            if causes:
                self.blame.add([name], causes)
        if cell.lacked:
            self._waiting[cell.number] = cell
        self._cell = None
        ready = []
        for number, waiting in sorted(self._waiting.items()):
            if found := sorted(waiting.lacked & self._names.keys()):
                ready.append((number, found[0]))
        return ready
