"""Reading a traceback for the lines that are the notebook's own."""

import ast
import re
import traceback
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from autograder.sandbox.statements import Statement

CELL_FILE = re.compile(r"<ipython-input-(\d+)[-\w]*>?")
Loop = ast.While | ast.For | ast.AsyncFor


class Step(NamedTuple):
    """One line of a cell that an error came through."""

    cell: int
    line: int
    function: str


def with_cell_numbers(message: str) -> str:
    """In place of IPython's names for the cells, which no student has seen."""
    return CELL_FILE.sub(r"cell \1", message)


class Tracebacks:
    def __init__(self) -> None:
        self._folder = Path.cwd()
        self._numbers: dict[str, int] = {}
        """Of the cell behind each file name."""
        self._statements: dict[int, list[ast.stmt]] = {}

    def add_cell(self, number: int, file_name: str, statements: Iterable[Statement]) -> None:
        self._numbers[file_name] = number
        self._statements[number] = [each.node for each in statements if each.node]

    def steps(self, error: BaseException) -> list[Step]:
        """The outermost first."""
        steps = []
        for frame, line in traceback.walk_tb(error.__traceback__):
            if number := self._numbers.get(frame.f_code.co_filename):
                steps.append(Step(number, line or 1, frame.f_code.co_name))
        return steps

    def steps_to_loop(self, interruption: BaseException) -> list[Step]:
        """They end at the head of the loop that was stopped, as the line within it varies by run."""
        steps = self.steps(interruption)
        running: list[tuple[int, Loop]] = []
        for step in dict.fromkeys(steps):
            running += ((steps.index(step), loop) for loop in self._loops_around(step))
        if not running:
            return steps
        # A `while` is likelier than a `for` never to end, and a function's loop than the one that calls it.
        depth, loop = min(running, key=lambda each: (not isinstance(each[1], ast.While), each[0] == 0))
        return [*steps[:depth], steps[depth]._replace(line=loop.lineno)]

    def module_line(self, error: BaseException) -> tuple[str, int] | None:
        """The last line that it came through in a file beside the notebook, unless a cell's came after."""
        found = None
        for frame, line in traceback.walk_tb(error.__traceback__):
            path = Path(frame.f_code.co_filename)
            if frame.f_code.co_filename in self._numbers:
                found = None
            elif path.is_relative_to(self._folder):
                found = path.relative_to(self._folder).as_posix(), line or 1
        return found

    def _loops_around(self, step: Step) -> list[Loop]:
        """The outermost first."""
        loops = []
        for statement in self._statements[step.cell]:
            for node in ast.walk(statement):
                if isinstance(node, Loop) and node.lineno <= step.line <= (node.end_lineno or node.lineno):
                    loops.append(node)
        return loops
