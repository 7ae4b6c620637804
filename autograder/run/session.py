"""One notebook from its first cell to its last answer, however often its process dies on the way."""

import shutil
from typing import Any

from autograder.course.kit import Kit
from autograder.errors import GraderError
from autograder.expect.kernel import raised
from autograder.expect.outcomes import Blocked, Failure, TimedOut, Wrong
from autograder.expect.plain import BLANK, FIGURE, undefined
from autograder.files import MB
from autograder.records import CellProblem, Notebook, Usage
from autograder.run import causes
from autograder.run.causes import LOOP_HINT
from autograder.run.fit_store import FitStore
from autograder.run.supervisor import Cage, Died, Supervisor

PNG = b"\x89PNG\r\n\x1a\n"


class Session:
    """A `Source` of answers for the checks."""

    def __init__(self, kit: Kit, notebook: Notebook, cage: Cage, fits: FitStore | None) -> None:
        self._kit, self._notebook, self._cage, self._fits = kit, notebook, cage, fits
        self._limits = kit.limits
        self._child: Supervisor | None = None
        self._starts = 0
        self._fatal_cells: dict[int, CellProblem] = {}
        self._answers: dict[str, Any] = {}
        self._lost_functions: dict[str, Failure] = {}
        self._usage = dict.fromkeys(("cell_seconds", "call_seconds", "notebook_seconds", "memory_mb"), 0.0)
        self.problems: dict[int, CellProblem] = {}
        self.figures: dict[str, bytes] = {}

    def run(self) -> None:
        """Every value is fetched before any function is called, since a call could change one."""
        names = self._kit.exercise.answers
        missing = self._try("The notebook", ("missing", list(names)))
        for name in names:
            if isinstance(missing, dict) and name in missing:
                self._answers[name] = self._why_absent(name) or undefined(name, str(missing[name])[:80])
                continue
            value = self._try(f"`{name}`", ("value", name))
            unfilled = BLANK.describes(value) or isinstance(value, Blocked)
            self._answers[name] = (unfilled and self._why_absent(name)) or value
        for name, value in self._answers.items():
            picture = FIGURE.describes(value) and self._try("The figure", ("picture", name))
            if isinstance(picture, bytes) and picture.startswith(PNG):
                self.figures[name] = picture

    def value(self, name: str) -> Any:
        if isinstance(self._answers[name], Failure):
            raise self._answers[name]
        return self._answers[name]

    def call(self, name: str, arguments: tuple[Any, ...]) -> Any:
        result = self._lost_functions.get(name) or self._try(f"`{name}`", ("call", name, arguments))
        # One endless loop must not be waited out once for every check.
        if isinstance(result, TimedOut) or self._child is None:
            self._lost_functions[name] = result
        if isinstance(result, Failure):
            raise result
        return result

    def usage(self) -> Usage:
        asked, remembered = (self._fits.asked, self._fits.remembered) if self._fits else (0, 0)
        return Usage(**self._usage, fits_asked=asked, fits_remembered=remembered)

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            child.close()

    def _try(self, subject: str, request: tuple[Any, ...]) -> Any:
        """The child's reply, or the `Failure` that stands in for it."""
        child = self._running_child()
        if child is None:
            return Blocked("The notebook crashed Python too many times.", "Fix the cells listed above.")
        try:
            reply = child.ask(request, self._limits.call_seconds)
        except Died as death:
            self.close()
            if death.timed_out:
                return TimedOut(f"{subject} {death}.", LOOP_HINT)
            return Wrong(f"{subject} {death}.", "Try it in your own notebook, on a small example.")
        self._record("call_seconds", reply.seconds)
        if reply.overran:
            return TimedOut(f"{subject} {reply.overran}.", LOOP_HINT)
        if reply.status == "ok":
            return reply.value
        if reply.status == "error" and request[0] == "call":
            return raised(request[1], str(reply.value)[:300])
        hint = "Hand in just what the task asks for: numbers, arrays, lists, dicts or a figure."
        if reply.status == "too-large":
            return Wrong(f"{subject} gives more than {self._limits.answer_mb} MB of data.", hint)
        return Wrong(f"{subject} gives something too large or too tangled to read.", hint)

    def _running_child(self) -> Supervisor | None:
        while self._child is None and self._starts <= self._limits.restarts:
            self._starts += 1
            self._child = Supervisor(self._cage, self._fits)
            self._set_up(self._child)
            self._run_cells(self._child)
        return self._child

    def _set_up(self, child: Supervisor) -> None:
        own = {name: code.encode() for name, code in self._notebook.modules.items()}
        rules = self._fits.rules if self._fits else {}
        try:
            reply = child.ask(("setup", own, self._kit.handout, rules), 60)
        except Died as death:
            raise GraderError(f"A child could not be confined or set up: it {death}.") from None
        if reply.status != "ok":
            raise GraderError(f"A child could not be set up: {reply.value}")

    def _run_cells(self, child: Supervisor) -> None:
        self.problems = dict(self._fatal_cells)
        spent = 0.0
        # With no restart left, a cell that might be fatal is not worth what has been earned so far.
        last_chance = self._fatal_cells and self._starts > self._limits.restarts
        for number, cell in enumerate(self._notebook.cells, 1):
            if cell.kind != "code" or number in self._fatal_cells or not cell.source.strip():
                continue
            if last_chance and number > max(self._fatal_cells):
                message = "It was not run, because the notebook had crashed Python too many times."
                self.problems[number] = CellProblem(cell=number, kind="not-run", message=message)
                continue
            left = self._limits.notebook_seconds - spent
            if left <= 0:
                message = "It was not run, because the notebook had used up its time."
                self.problems[number] = CellProblem(cell=number, kind="timed-out", message=message)
                continue
            try:
                reply = child.ask(("cell", cell.source), min(self._limits.cell_seconds, left))
            except Died as death:
                kind: Any = "timed-out" if death.timed_out else "crashed"
                message = f"It {death}, so the notebook was run again without it."
                self._fatal_cells[number] = CellProblem(cell=number, kind=kind, message=message)
                self.problems |= self._fatal_cells
                self.close()
                return
            spent += reply.seconds
            self._record("cell_seconds", reply.seconds)
            if problem := causes.cell_problem(number, cell.source, reply):
                self.problems[number] = problem
                if "No space left" in problem.message and shutil.disk_usage(child.scratch).free < 16 * MB:
                    raise GraderError("The disk that holds temporary files is full.")
        child.meter.memory()
        self._record("notebook_seconds", spent)
        self._record("memory_mb", child.meter.peak_mb)

    def _record(self, measure: str, amount: float) -> None:
        self._usage[measure] = max(self._usage[measure], round(amount, 2))

    def _why_absent(self, name: str) -> Failure | None:
        return causes.why_absent(name, self._notebook, self.problems)
