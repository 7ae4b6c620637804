"""Declaring checks.

A public check states an answer's form and returns it in standard form. Checks with points receive only
that standard form, so a notebook that passes the public checks cannot lose a point for form.
"""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Check:
    function: Callable[..., Any]
    question: str
    points: float
    hidden: bool
    """Whether it judges values, for points. Otherwise it is the form of one answer."""
    follows: tuple[str, ...] = ()
    """The earlier answers that its expected value is a function of."""

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.function).parameters)

    @property
    def needs(self) -> list[str]:
        """The parameters that it cannot do without."""
        needed = []
        for parameter in inspect.signature(self.function).parameters.values():
            if parameter.default is parameter.empty and parameter.name not in self.follows:
                needed.append(parameter.name)
        return needed

    @property
    def label(self) -> str:
        first_paragraph = (self.function.__doc__ or "").split("\n\n")[0]
        return " ".join(first_paragraph.split())


@dataclass(frozen=True)
class Truth:
    function: Callable[..., Mapping[str, Any]]


def public(question: str) -> Callable[[Callable[..., Any]], Check]:
    """The form of the answer that the function is named after. That parameter is the raw value.

    >>> @public("conversion")
    ... def X_out(X_out):
    ...     '''`X_out` is a fraction.'''
    ...     return form.fraction(X_out)
    """
    return lambda function: Check(function, question, 0, hidden=False)


def hidden(
    question: str, points: float, follows: Iterable[str] = ()
) -> Callable[[Callable[..., None]], Check]:
    """A check with points. Each parameter names an answer.

    It `follows` the earlier answers that its expected value is worked out from. They are the true ones
    first, and then the student's own. A known mistake that was charged to one of them is not charged again.

    >>> @hidden("conversion", points=2, follows=["k"])
    ... def conversion_after_an_hour(X_out, k):
    ...     '''`X_out` is the conversion after an hour.'''
    ...     expect.number(X_out, 1 - np.exp(-3600 * k))
    """
    names = (follows,) if isinstance(follows, str) else tuple(follows)
    return lambda function: Check(function, question, points, hidden=True, follows=names)


def visible(
    question: str, points: float, follows: Iterable[str] = ()
) -> Callable[[Callable[..., None]], Check]:
    """As `hidden`, but it stands in public.py, and `grader.check` runs it on the student's own answers.

    It is for what gives no answer away, such as whether a figure shows the student's own results.

    >>> @visible("plot", points=1, follows=["rates"])
    ... def plot_shows_rates(fig_rates, rates):
    ...     '''The figure shows your rates.'''
    ...     expect.curve(fig_rates, [300, 320, 340], rates, "`rates` against T")
    """
    return hidden(question, points, follows)


def truth(function: Callable[..., Mapping[str, Any]]) -> Truth:
    """Marks the function of hidden.py that gives the true value of each answer that a check follows.

    Its parameters are as a check's, since a true value may depend on what the student was free to choose.

    >>> @truth
    ... def true_answers(facts):
    ...     return {"k": facts["k"], "rate": lambda c: facts["k"] * c}
    """
    return Truth(function)


def checks_in(namespace: Mapping[str, Any]) -> list[Check]:
    return [value for value in namespace.values() if isinstance(value, Check)]


def visible_checks_of(answer: str, public_checks: Iterable[Check]) -> list[Check]:
    return [check for check in public_checks if check.hidden and check.parameters[0] == answer]


def truth_in(namespace: Mapping[str, Any]) -> Truth | None:
    for value in namespace.values():
        if isinstance(value, Truth):
            return value
    return None
