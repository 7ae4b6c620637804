"""Handing checks the answers that their parameters name."""

import traceback
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, Protocol, TypeVar

from .calls import Handle, Use
from .checks import Check
from .outcomes import Blocked, Failure, NotAttempted, Wrong
from .plain import BLANK, FUNCTION, OBJECT
from .remarks import listening

T = TypeVar("T")
TESTING_HELPERS = ("numpy.testing", "pandas._testing", "pandas._libs.testing")
REREAD = "Reread the task, and try your code on a small example."


class Source(Protocol):
    """A notebook that has run. Both methods return plain data or raise a `Failure`."""

    def value(self, name: str) -> Any: ...

    def use(self, use: Use) -> Any: ...


class Answers:
    """A notebook's answers in standard form, each worked out when a check first asks for it."""

    def __init__(
        self, checks: list[Check], source: Source, provided: Mapping[str, Any] | None = None
    ) -> None:
        self._forms = {check.name: check for check in checks if not check.hidden}
        self._source = source
        # An answer may itself be named `given`.
        self._values = {name: value for name, value in (provided or {}).items() if name not in self._forms}
        self._failures: dict[str, Failure] = {}
        self._handles: dict[str, Handle] = {}
        self._inputs_are_unseen = False
        self.calls: dict[str, list[tuple[Use, Any]]] = defaultdict(list)
        """Each use so far of each of the student's functions, with its result."""
        self.choices: set[str] = set()
        """The answers that checks can use, and are a choice among a few options."""

    def run(self, check: Check, earlier: Mapping[str, Any] | None = None) -> None:
        """`earlier` stands in for some of the student's own answers."""
        if check.hidden:
            self._apply(check, self._arguments(check, earlier or {}))
        else:
            self._standard(check.name)

    def give_to(self, function: Callable[..., T]) -> T:
        """Call a function that is no check with the values that its parameters name."""
        return function(**self._arguments(Check(function, "", 0, hidden=True), {}))

    def usable(self, names: list[str]) -> dict[str, Any]:
        """Those of these answers that are in a form that checks can work with."""
        values = {}
        for name in names:
            try:
                values[name] = self._standard(name)
            except Failure as failure:
                if failure.usable is not None:
                    values[name] = failure.usable
        return values

    def judged_by(self, check: Check) -> list[str]:
        """The answers that the check gives its points for."""
        needed = [name for name in check.needs if name in self._forms]
        return [name for name in needed if self._forms[name].question == check.question]

    def _standard(self, name: str) -> Any:
        if name not in self._values and name not in self._failures:
            try:
                self._values[name] = self._put_in_form(self._forms[name])
            except Failure as failure:
                self._failures[name] = failure
        if name in self._failures:
            raise self._failures[name]
        return self._values[name]

    def _put_in_form(self, check: Check) -> Any:
        arguments = self._arguments(check, {})
        with listening() as remarks:
            try:
                value = self._apply(check, arguments)
            except Failure as failure:
                if remarks.is_choice and failure.usable is not None:
                    self.choices.add(check.name)
                raise
        if remarks.is_choice:
            self.choices.add(check.name)
        return value

    def _apply(self, check: Check, arguments: dict[str, Any]) -> Any:
        self._inputs_are_unseen = check.hidden
        try:
            return check.function(**arguments)
        except AssertionError as error:
            raise _as_wrong(error, check) from None
        except Wrong as failure:
            self._point_to_outside_data(failure, check)
            raise

    def _point_to_outside_data(self, failure: Wrong, check: Check) -> None:
        handles = [self._handles[name] for name in self.judged_by(check) if name in self._handles]
        for handle in handles:
            if handle.outside_data and not failure.recognised:
                name, line = handle.outside_data
                place = f"The line `{line}`" if line else "It"
                advice = f"{place} uses `{name}`, which is not an argument of `{handle.name}`."
                failure.hint = f"{advice} Does it mean one of them? {failure.hint}"
                return

    def _arguments(self, check: Check, earlier: Mapping[str, Any]) -> dict[str, Any]:
        arguments = {}
        for name in check.parameters:
            if name in earlier:
                arguments[name] = earlier[name]
            elif name == check.name and not check.hidden:
                arguments[name] = self._raw(name)
            elif usable := self.usable([name]):
                arguments.update(usable)
            # A parameter with a default is an answer that the check can do without.
            elif name in check.needs or name in check.follows:
                raise self._passed_on(name, check)
        return arguments

    def _passed_on(self, name: str, check: Check) -> Failure:
        failure = self._failures[name]
        elsewhere = self._forms[name].question != check.question
        if isinstance(failure, Wrong) or (elsewhere and isinstance(failure, NotAttempted)):
            return Blocked(f"This needs `{name}` first. {failure.problem}", failure.hint)
        return failure

    def _raw(self, name: str) -> Any:
        value = self._source.value(name)
        if BLANK.describes(value):
            raise NotAttempted(f"`{name}` has not been filled in.", "Replace the `...` with your own code.")
        if FUNCTION.describes(value) or OBJECT.describes(value):
            self._handles[name] = Handle(name, value, self._use)
            return self._handles[name]
        return value

    def _use(self, use: Use) -> Any:
        result = self._source.use(replace(use, is_unseen=self._inputs_are_unseen))
        self.calls[use.name].append((use, result))
        return result


def _as_wrong(error: AssertionError, check: Check) -> Exception:
    """An `assert` of the check's own judges the student. One in a library or in `reference` is our fault."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    module = frames[-1].f_globals.get("__name__", "")
    if module in (check.function.__module__, "public"):
        return Wrong(str(error) or "The answer is not right.", REREAD)
    # Their messages print the expected values.
    if module.startswith(TESTING_HELPERS):
        return Wrong("The values are not right.", REREAD)
    return error
