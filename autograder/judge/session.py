"""One notebook from its first cell to its last answer, however often its process dies on the way."""

from dataclasses import dataclass, field
from typing import Any

from autograder import wire
from autograder.course.exercise import STAMP, support_folder
from autograder.course.kit import Kit
from autograder.errors import GraderError
from autograder.expect.calls import Use, raised, standard_kind
from autograder.expect.outcomes import Blocked, Failure, TimedOut, Wrong
from autograder.expect.plain import BLANK, FIGURE, FUNCTION, OBJECT, undefined
from autograder.judge.clock import Budget
from autograder.judge.fit_store import FitStore
from autograder.judge.problems import LOOP_HINT, Kind, Problems, line_of
from autograder.judge.reports import CallError, Survey
from autograder.judge.run import CellDied, LeftOut, Run
from autograder.judge.sections import question_ends
from autograder.judge.supervisor import Cage, Died, Supervisor
from autograder.records import Notebook, Usage
from autograder.sandbox.protocol import Place

PNG = b"\x89PNG\r\n\x1a\n"
START_STUB = b"import otter\ngrader = otter.Notebook()\n"
"""In place of what a handout's first cell unpacks."""
RUNS_OF_FULL_LENGTH = 3
"""All runs of one notebook together get so many times `notebook_seconds`."""
SETUP_SECONDS = 60
CRASHED_TOO_OFTEN = "It was not run, because the notebook had crashed Python too many times."


@dataclass(frozen=True)
class Reading:
    """What an answer's name held at one point of the notebook."""

    value: Any
    """Plain data, or the `Failure` that stands in for it."""
    causes: list[Place] = field(default_factory=list)
    picture: bytes | None = None


@dataclass(frozen=True)
class FailedCall:
    place: Place | None
    kind: Kind
    message: str


class Session:
    def __init__(self, kit: Kit, notebook: Notebook, cage: Cage, fits: FitStore | None) -> None:
        self._kit = kit
        self._notebook = notebook
        self._cage = cage
        self._fits = fits
        self._limits = kit.limits
        self._ends = question_ends(kit.exercise, notebook)
        self._child: Supervisor | None = None
        self._starts_left = 1 + self._limits.restarts
        self._seconds_left = RUNS_OF_FULL_LENGTH * self._limits.notebook_seconds
        self._answer_budget = Budget(self._limits.notebook_seconds)
        self._fatal_cells: LeftOut = {}
        self._lost_functions: dict[tuple[str, bool], Failure] = {}
        self._has_seen_hidden_input = False
        self._usage = dict.fromkeys(("cell_seconds", "call_seconds", "notebook_seconds", "memory_mb"), 0.0)
        self.problems = Problems(notebook)
        self.second_tries: dict[int, str] = {}
        self.survey = Survey()
        self.at_the_end: dict[str, Reading] = {}
        self.at_its_question: dict[str, Reading] = {}
        self.errors_in_calls: dict[str, FailedCall] = {}
        """The first that each function raised, or its first time-out."""

    def run(self) -> None:
        """Every value is fetched before any function is called, since a call could change one."""
        self._running_child()
        self.survey = self._read(self._kit.exercise.answers, self.at_the_end, restart=True)

    def held_another_value(self, name: str) -> bool:
        """Whether the answer had a value at the end of its own question that it no longer has."""
        early = self.at_its_question.get(name)
        if not early or isinstance(early.value, Failure) or BLANK.describes(early.value):
            return False
        if FUNCTION.describes(early.value) or OBJECT.describes(early.value):
            return name in self.survey.changed
        return not _same(early.value, self.at_the_end[name].value)

    def use(self, use: Use, early: bool) -> Any:
        """`early` uses the function or model as it was at the end of its own question."""
        result = self._lost_functions.get((use.name, early))
        if not result:
            self._running_child()
            self._has_seen_hidden_input |= use.is_unseen
            result = self._ask(f"`{use.title}`", ("use", use.request, early), use)
        # One endless loop must not be waited out once for every check.
        if isinstance(result, TimedOut) or self._child is None:
            self._lost_functions[use.name, early] = result
        if isinstance(result, Failure):
            raise result
        return result

    def usage(self) -> Usage:
        fits = (
            {"fits_asked": self._fits.asked, "fits_remembered": self._fits.remembered} if self._fits else {}
        )
        return Usage.model_validate(self._usage | fits)

    def close(self) -> None:
        child = self._child
        self._child = None
        if child:
            child.close()

    def _running_child(self) -> None:
        while self._child is None and self._starts_left:
            self._starts_left -= 1
            if self._seconds_left < 2 * self._limits.notebook_seconds:
                self._starts_left = 0  # There would be no time for a whole run after this one.
            self._child = Supervisor(self._cage, self._fits)
            self._set_up(self._child)
            self._run_cells(self._child)

    def _set_up(self, child: Supervisor) -> None:
        own = {name: code.encode() for name, code in self._notebook.modules.items()}
        given = dict(self._kit.handout)
        stamps = filter(None, (STAMP.match(cell.source) for cell in self._notebook.cells))
        # Its handout may have had an earlier name.
        for slug in (self._kit.exercise.slug, *(stamp[2][:50] for stamp in stamps)):
            given[f"{support_folder(slug)}/start.py"] = START_STUB
        rules = self._fits.rules if self._fits else {}
        try:
            reply = child.ask(("setup", own, given, rules), SETUP_SECONDS)
        except Died as death:
            raise GraderError(f"A child could not be confined or set up: it {death}.") from None
        if reply.status != "ok":
            raise GraderError(f"A child could not be set up: {reply.value}")

    def _run_cells(self, child: Supervisor) -> None:
        budget = Budget(self._limits.notebook_seconds)
        run = Run(child, self._notebook, self._limits, budget)
        # A restart for a function's sake repeats what is known of the cells.
        if not self.at_the_end:
            self.problems = run.problems
            self.second_tries = run.second_tries
        try:
            run.run_cells(self._cells_to_leave_out(), self._read_answers_that_end_at)
        except CellDied as death:
            self._fatal_cells[death.number] = death.kind, death.message
            self.problems.add_cell(death.number, death.kind, death.message)
            self.close()
        except _ReadingDied:
            pass
        else:
            child.meter.memory()
            self._record("notebook_seconds", run.notebook_seconds)
            self._record("memory_mb", child.meter.peak_mb)
        self._record("cell_seconds", run.cell_seconds)
        self._seconds_left -= self._limits.notebook_seconds - budget.left

    def _cells_to_leave_out(self) -> LeftOut:
        left_out = dict(self._fatal_cells)
        # With no restart left, a cell that might be fatal is not worth what has been earned so far.
        if self._fatal_cells and not self._starts_left:
            for number in range(max(self._fatal_cells) + 1, len(self._notebook.cells) + 1):
                left_out[number] = "not-run", CRASHED_TOO_OFTEN
        return left_out

    def _read_answers_that_end_at(self, number: int) -> None:
        for question in self._kit.exercise.questions:
            if self._ends.get(question.name) != number:
                continue
            self._ask("The notebook", ("keep", list(question.answers)))
            unread = tuple(name for name in question.answers if name not in self.at_its_question)
            if unread:
                self._read(unread, self.at_its_question, restart=False)
            if self._child is None:
                raise _ReadingDied

    def _read(self, names: tuple[str, ...], readings: dict[str, Reading], restart: bool) -> Survey:
        request = ("survey", list(names), list(self._kit.exercise.answers))
        survey = Survey.read(self._ask("The notebook", request)) or Survey()
        for name in names:
            if restart:
                self._running_child()
            causes = self.problems.known(survey.causes.get(name, []))
            value: Any
            if name in survey.missing:
                value = undefined(name, survey.missing[name][:80])
            else:
                value = self._ask(f"`{name}`", ("value", name))
            if restart and (name in survey.missing or BLANK.describes(value)):
                value = self.problems.why_absent(name, causes) or value
            readings[name] = Reading(value, causes, self._picture(name, value))
        return survey

    def _picture(self, name: str, value: Any) -> bytes | None:
        if not FIGURE.describes(value):
            return None
        early = self.at_its_question.get(name)
        if early and _same(early.value, value):
            return early.picture
        picture = self._ask("The figure", ("picture", name))
        return picture if isinstance(picture, bytes) and picture.startswith(PNG) else None

    def _ask(self, subject: str, request: tuple[Any, ...], use: Use | None = None) -> Any:
        """The child's reply, or the `Failure` that stands in for it."""
        if self._child is None:
            return Blocked("The notebook crashed Python too many times.", "Fix the cells listed above.")
        if self._answer_budget.left <= 0:
            return TimedOut(f"{subject} was not reached, as other answers had used up the time.", LOOP_HINT)
        try:
            reply = self._child.ask(request, self._limits.call_seconds, self._answer_budget)
        except Died as death:
            self.close()
            if death.timed_out:
                return TimedOut(f"{subject} {death}.", LOOP_HINT)
            return Wrong(f"{subject} {death}.", "Try it in your own notebook, on a small example.")
        self._record("call_seconds", reply.seconds)
        if reply.overran and reply.status == "error" and use:
            return self._stopped(use, reply.overran)
        if reply.overran:
            return TimedOut(f"{subject} {reply.overran}.", LOOP_HINT)
        if reply.status == "ok":
            return reply.value
        if reply.status == "error" and use:
            return self._raised(use, str(reply.value)[:300])
        hint = "Hand in just what the task asks for: numbers, arrays, lists, dicts or a figure."
        if reply.status == "too-large":
            return Wrong(f"{subject} gives more than {self._limits.answer_mb} MB of data.", hint)
        return Wrong(f"{subject} gives something too large or too tangled to read.", hint)

    def _raised(self, use: Use, message: str) -> Failure:
        error = self._last_error(use)
        # From then on, even an error on the public example could spell that input out.
        if self._has_seen_hidden_input:
            message = standard_kind(error.kinds)
        self.errors_in_calls.setdefault(use.name, FailedCall(error.place, "error", message))
        return raised(use, error.kinds, message, self._line_at(error.place))

    def _stopped(self, use: Use, overran: str) -> Failure:
        place = self._last_error(use).place
        stopped = FailedCall(place, "timed-out", f"It {overran}, and was stopped.")
        self.errors_in_calls.setdefault(use.name, stopped)
        line = self._line_at(place)
        where = f" That is in the line `{line}`." if line else ""
        return TimedOut(f"`{use.title}` {overran}.{where}", LOOP_HINT)

    def _last_error(self, use: Use) -> CallError:
        return CallError.read(self._ask(f"`{use.title}`", ("last_error",))) or CallError()

    def _line_at(self, place: Place | None) -> str | None:
        if not place or not 0 < place[0] <= len(self._notebook.cells):
            return None
        return line_of(self._notebook.cells[place[0] - 1].source, place[1])

    def _record(self, measure: str, amount: float) -> None:
        self._usage[measure] = max(self._usage[measure], round(amount, 2))


class _ReadingDied(Exception):
    """Reading an answer ended the child. It is not read at that point again."""


def _same(one: Any, other: Any) -> bool:
    if isinstance(one, Failure) or isinstance(other, Failure):
        return False
    return wire.encode(one) == wire.encode(other)
