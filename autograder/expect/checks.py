"""Declaring checks, and handing them the answers that their parameters name.

A public check states an answer's form and returns it in standard form. Hidden checks receive only
that standard form, so a notebook that passes the public checks cannot lose a point for form.
"""

import inspect
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, Protocol

from .outcomes import Blocked, Failure, NotAttempted, Wrong
from .plain import BLANK, FUNCTION, Function

_IS_CHOICE = ContextVar("is_choice", default=False)


@dataclass(frozen=True)
class Check:
    function: Callable[..., Any]
    question: str
    points: float
    hidden: bool

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def needs(self) -> list[str]:
        """The parameters that it cannot do without."""
        parameters = inspect.signature(self.function).parameters.values()
        return [each.name for each in parameters if each.default is each.empty]

    @property
    def label(self) -> str:
        return " ".join((self.function.__doc__ or "").split("\n\n")[0].split())


def public(question: str) -> Callable[[Callable[..., Any]], Check]:
    """The form of the answer that the function is named after. That parameter is the raw value."""
    return lambda function: Check(function, question, 0, hidden=False)


def hidden(question: str, points: float) -> Callable[[Callable[..., None]], Check]:
    return lambda function: Check(function, question, points, hidden=True)


def checks_in(namespace: Mapping[str, Any]) -> list[Check]:
    return [value for value in namespace.values() if isinstance(value, Check)]


def note_choice() -> None:
    """Say that the answer whose form is being checked is one of a few options, and so could be guessed."""
    _IS_CHOICE.set(True)


class Source(Protocol):
    """A notebook that has run. Both methods return plain data or raise a `Failure`."""

    def value(self, name: str) -> Any: ...

    def call(self, name: str, arguments: tuple[Any, ...]) -> Any: ...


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
        self.choices: set[str] = set()
        """The answers that are in good form, and are a choice among a few options."""

    def run(self, check: Check) -> None:
        if check.hidden:
            check.function(**self._arguments(check))
        else:
            self._standard(check.name)

    def _standard(self, name: str) -> Any:
        if name not in self._values and name not in self._failures:
            check = self._forms[name]
            try:
                arguments = self._arguments(check)
                _IS_CHOICE.set(False)
                self._values[name] = check.function(**arguments)
                if _IS_CHOICE.get():
                    self.choices.add(name)
            except Failure as failure:
                self._failures[name] = failure
        if name in self._failures:
            raise self._failures[name]
        return self._values[name]

    def _arguments(self, check: Check) -> dict[str, Any]:
        arguments = {}
        for name, parameter in inspect.signature(check.function).parameters.items():
            if name == check.name and not check.hidden:
                arguments[name] = self._raw(name)
                continue
            try:
                arguments[name] = self._standard(name)
            except Failure as failure:
                if failure.usable is not None:
                    arguments[name] = failure.usable
                # A parameter with a default is an answer that the check can do without.
                elif parameter.default is parameter.empty:
                    raise self._passed_on(failure, name, check) from None
        return arguments

    def _passed_on(self, failure: Failure, name: str, check: Check) -> Failure:
        elsewhere = self._forms[name].question != check.question
        if isinstance(failure, Wrong) or (elsewhere and isinstance(failure, NotAttempted)):
            return Blocked(f"This needs `{name}` first. {failure.problem}", failure.hint)
        return failure

    def _raw(self, name: str) -> Any:
        value = self._source.value(name)
        if BLANK.describes(value):
            raise NotAttempted(f"`{name}` has not been filled in.", "Replace the `...` with your own code.")
        if FUNCTION.describes(value):
            return Function(name, self._source.call)
        return value
