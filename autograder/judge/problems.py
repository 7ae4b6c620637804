"""The statements of a notebook that failed, in words for its student."""

import itertools
from collections.abc import Collection, Iterable, Mapping
from typing import Literal

from autograder.course.bindings import first_attempt
from autograder.expect.outcomes import Blocked, Failure, TimedOut
from autograder.judge.reports import Failed
from autograder.judge.sections import heading_above
from autograder.records import CellProblem, CodeLine, Notebook
from autograder.sandbox.protocol import Place
from autograder.sandbox.tracebacks import Step

LOOP_HINT = "Look for a loop that never ends, or for work that is repeated needlessly."
FIX_HINT = "Fix that first, then restart the kernel and run all cells."
WHOLE_CELL = 0
"""In place of a statement's line."""
Kind = Literal["error", "timed-out", "crashed", "not-run"]


class Problems:
    def __init__(self, notebook: Notebook) -> None:
        self._notebook = notebook
        self._by_place: dict[Place, CellProblem] = {}
        self._statements: dict[Place, Failed] = {}

    def __getitem__(self, place: Place) -> CellProblem:
        return self._by_place[place]

    def add_cell(self, number: int, kind: Kind, message: str) -> None:
        self._by_place[number, WHOLE_CELL] = CellProblem(
            cell=number, kind=kind, message=message, witness=number
        )

    def add_statement(self, number: int, failed: Failed, overran: str | None) -> None:
        place = number, failed.statement
        if place in self._by_place:
            return
        self._statements[place] = failed
        if failed.timed_out:
            message = f"It {overran or 'ran past its time limit'}, and was stopped."
            problem = CellProblem(cell=number, kind="timed-out", message=message, witness=number)
        else:
            problem = CellProblem(cell=number, kind="error", message=failed.message[:300], witness=number)
        self._by_place[place] = self._blaming(problem, failed, failed.steps[-1])

    def add_call(self, place: Place, kind: Kind, message: str, witness: int | None) -> Place:
        """A failure inside a function that a public check called. Returns what it is kept under."""
        key = (place[0], -place[1])
        problem = CellProblem(cell=place[0], kind=kind, message=message[:300], witness=witness)
        self._by_place[key] = self._at(problem, place)
        return key

    def forget_cell(self, number: int) -> None:
        self._by_place = {place: each for place, each in self._by_place.items() if place[0] != number}
        self._statements = {place: each for place, each in self._statements.items() if place[0] != number}

    def look_for_callers(self, given_code: Collection[str], right_functions: Collection[str]) -> None:
        """An error inside a function that is the handout's, or is right, is its caller's fault."""
        for place, failed in self._statements.items():
            if failed.timed_out:
                continue
            own = [step for step in failed.steps[1:] if self._code_line(step).source not in given_code]
            steps = [failed.steps[0], *own]
            problem = self._blaming(self._by_place[place], failed, steps[-1])
            for caller, called in itertools.pairwise(steps):
                if called.function in right_functions:
                    in_caller = self._blaming(problem, failed, caller)
                    problem = problem.model_copy(update={"in_caller": in_caller})
                    break
            self._by_place[place] = problem

    def known(self, places: Iterable[Place]) -> list[Place]:
        return sorted(place for place in places if place in self._by_place)

    def why_absent(self, name: str, causes: list[Place]) -> Failure | None:
        """Why an answer that has code has no value. A cell of the wrong type joins `causes`."""
        if causes:
            number = causes[0][0]
            cause = self._by_place[causes[0]]
            where = (
                f" inside a function (cell {cause.cell}, line {cause.line})" if cause.cell != number else ""
            )
            if cause.kind == "timed-out":
                return TimedOut(f"`{name}` has no value, as cell {number} timed out{where}.", LOOP_HINT)
            return Blocked(f"`{name}` has no value, as cell {number} failed{where}.", FIX_HINT)
        not_run = {number: cell for number, cell in enumerate(self._notebook.cells, 1) if cell.kind != "code"}
        index = first_attempt([cell.source for cell in not_run.values()], name)
        if index is None:
            return None
        number, cell = list(not_run.items())[index]
        message = f"It gives `{name}` a value, but it is a {cell.kind.title()} cell, so it was not run."
        self._by_place[number, WHOLE_CELL] = CellProblem(cell=number, kind="not-run", message=message)
        causes.append((number, WHOLE_CELL))
        return Blocked(f"`{name}` is in cell {number}, which was not run.", "Change the cell's type to Code.")

    def listed(self, costly: Mapping[Place, Collection[str]]) -> tuple[CellProblem, ...]:
        """Those that cost points, which come with their questions, and then the first of each other cell."""
        # One error inside a function can come up in several cells.
        distinct: dict[tuple[int, int | None, str], CellProblem] = {}
        for place in sorted(costly, key=lambda place: (place[0], abs(place[1]))):
            problem = self._by_place[place]
            first = distinct.get(_identity(problem), problem)
            questions = tuple(dict.fromkeys((*first.questions, *costly[place])))
            distinct[_identity(problem)] = first.model_copy(
                update={"cost_points": True, "questions": questions}
            )
        cells = {cell for cell, _ in costly}
        for place, problem in sorted(self._by_place.items()):
            is_echo = bool(distinct) and self._follows_another(place)
            if place[0] not in cells and not is_echo:
                cells.add(place[0])
                distinct.setdefault(_identity(problem), problem)
        return tuple(map(self._with_heading, distinct.values()))

    def _follows_another(self, place: Place) -> bool:
        return place in self._statements and self._statements[place].follows

    def _blaming(self, problem: CellProblem, failed: Failed, step: Step) -> CellProblem:
        """The problem at one step of its traceback, with the two ends where they are other lines."""
        line = self._code_line(step)
        first = self._code_line(failed.steps[0])
        last = self._module_line(failed) or self._code_line(failed.steps[-1])
        ends = {"called_from": None if first == line else first, "raised_at": None if last == line else last}
        return self._at(problem, (step.cell, step.line)).model_copy(update=ends)

    def _at(self, problem: CellProblem, place: Place) -> CellProblem:
        number = self._in_notebook(place[0])
        source = line_of(self._notebook.cells[number - 1].source, place[1])
        line = None if source is None else place[1]
        return problem.model_copy(update={"cell": number, "line": line, "source_line": source or ""})

    def _code_line(self, step: Step) -> CodeLine:
        number = self._in_notebook(step.cell)
        source = line_of(self._notebook.cells[number - 1].source, step.line)
        return CodeLine(place=f"cell {number}, line {step.line}", source=source or "")

    def _module_line(self, failed: Failed) -> CodeLine | None:
        if not failed.module_line or failed.module_line[0] not in self._notebook.modules:
            return None
        name, line = failed.module_line
        source = line_of(self._notebook.modules[name], line)
        return CodeLine(place=f"{name}, line {line}", source=source) if source else None

    def _in_notebook(self, number: int) -> int:
        """A cell's number is the child's word, and so may be anything."""
        return min(max(number, 1), len(self._notebook.cells))

    def _with_heading(self, problem: CellProblem) -> CellProblem:
        heading = heading_above(problem.cell, self._notebook)
        in_caller = self._with_heading(problem.in_caller) if problem.in_caller else None
        return problem.model_copy(update={"heading": heading, "in_caller": in_caller})


def _identity(problem: CellProblem) -> tuple[int, int | None, str]:
    return problem.cell, problem.line, problem.message


def line_of(source: str, line: int) -> str | None:
    lines = source.split("\n")
    return lines[line - 1].strip()[:200] if 0 < line <= len(lines) else None
