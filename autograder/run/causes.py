"""Saying what stopped a cell, and tracing a missing answer back to that cell."""

import re

from autograder.course.bindings import attempts, binds
from autograder.expect.outcomes import Blocked, Failure, TimedOut
from autograder.records import CellProblem, Notebook
from autograder.run.supervisor import Reply

LOOP_HINT = "Look for a loop that never ends, or for work that is repeated needlessly."


def cell_problem(number: int, source: str, reply: Reply) -> CellProblem | None:
    if reply.overran:
        # No line is given: where a loop happens to be stopped differs from run to run.
        return CellProblem(cell=number, kind="timed-out", message=f"It {reply.overran}, and was stopped.")
    lines = source.splitlines()
    match reply.value:
        case None:
            return None
        case (str(message), int(line)) if 0 < line <= len(lines):
            text = lines[line - 1].strip()[:200]
            return CellProblem(cell=number, kind="error", message=message[:300], line=line, source_line=text)
        case (str(message), _) | str(message):
            return CellProblem(cell=number, kind="error", message=message[:300])
    return CellProblem(cell=number, kind="error", message="It ended in a way that could not be read.")


def why_absent(name: str, notebook: Notebook, problems: dict[int, CellProblem]) -> Failure | None:
    """Why a name that the student wrote code for has no value. A cell of the wrong type joins `problems`."""
    for number, cell in enumerate(notebook.cells, 1):
        if not attempts(cell.source, name):
            continue
        if cell.kind != "code":
            message = f"It gives `{name}` a value, but it is a {cell.kind.title()} cell, so it was not run."
            problems[number] = CellProblem(cell=number, kind="not-run", message=message)
            return Blocked(
                f"`{name}` is in cell {number}, which was not run.", "Change the cell's type to Code."
            )
        if number in problems:
            cause = _first_cause(problems[number], notebook, problems)
            if cause.kind == "timed-out":
                return TimedOut(f"`{name}` has no value, as cell {cause.cell} timed out.", LOOP_HINT)
            hint = "Fix that cell, then restart the kernel and run all cells."
            return Blocked(f"`{name}` has no value, as cell {cause.cell} failed.", hint)
    return None


def _first_cause(problem: CellProblem, notebook: Notebook, problems: dict[int, CellProblem]) -> CellProblem:
    """Follow a NameError back to the failed cell that should have defined the name."""
    if unknown := re.match(r"NameError: name '(\w+)'", problem.message):
        for number in sorted(problems, reverse=True):
            if number < problem.cell and binds(notebook.cells[number - 1].source, unknown[1]):
                return _first_cause(problems[number], notebook, problems)
    return problem
