"""Follow-through: one mistake costs points once.

A check that `follows` earlier answers is tried with the true ones, and then with the student's own.
"""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np

from .answers import Answers
from .calls import Use
from .checks import Check, Truth
from .outcomes import BadCall, Failure, Mistake, Wrong
from .tensors import TENSOR


class Marker:
    """Runs one notebook's checks in order, and remembers which answers were wrong."""

    def __init__(self, answers: Answers, truth: Truth | None) -> None:
        self._answers = answers
        self._truth = truth
        self._wrong: dict[str, set[Mistake]] = {}
        """For each answer that is not the true one, the known mistakes that explain it."""

    def mark(self, check: Check) -> tuple[str, ...]:
        """Raises the check's failure, or returns the student's own wrong answers for which it holds."""
        true = self._true_answers(check)
        failure = self._failure(check, true)
        if failure is None:
            return ()
        try:
            followed = self._follow_through(check, true, failure)
        except Wrong as final:
            self._note_wrong(check, final)
            raise
        if followed:
            self._note_wrong(check, failure)
        return followed

    def _note_wrong(self, check: Check, failure: Wrong) -> None:
        for name in self._answers.judged_by(check):
            self._wrong.setdefault(name, set()).update(failure.mistakes)

    def _follow_through(self, check: Check, true: dict[str, Any], failure: Wrong) -> tuple[str, ...]:
        own = self._own_answers(list(true))
        if own:
            own_failure = self._failure_with_own(check, true | own)
            if own_failure is None:
                return self._relied_on(check, true, own)
            if isinstance(own_failure, Wrong) and _says_more(own_failure, failure):
                failure = own_failure
        for name in check.follows:
            if self._wrong.get(name, set()).intersection(failure.mistakes):
                return (name,)
        raise failure

    def _relied_on(self, check: Check, true: dict[str, Any], own: dict[str, Any]) -> tuple[str, ...]:
        """An answer may differ from ours and still be right, and then so is what follows from it."""
        wrong = [name for name in own if name in self._wrong]
        # The latest are put back first, so that the student is pointed to the root.
        for name in wrong[::-1]:
            without = {other: value for other, value in own.items() if other != name}
            if without and self._failure_with_own(check, true | without) is None:
                own = without
        return tuple(name for name in wrong if name in own)

    def _failure(self, check: Check, earlier: dict[str, Any]) -> Wrong | None:
        try:
            self._answers.run(check, earlier)
        except Wrong as failure:
            return failure
        return None

    def _failure_with_own(self, check: Check, earlier: dict[str, Any]) -> Failure | None:
        try:
            return self._failure(check, earlier)
        except Failure as failure:
            return failure

    def _own_answers(self, names: list[str]) -> dict[str, Any]:
        """Nothing follows from a function that does no work."""
        usable = self._answers.usable(names)
        return {name: usable[name] for name in usable if not does_no_work(self._answers.calls[name])}

    def _true_answers(self, check: Check) -> dict[str, Any]:
        names = [name for name in check.follows if name in check.parameters]
        for name in names:
            if name not in self._all_true:
                raise LookupError(f"{check.name} follows {name}, so the @truth function must give its value")
        return {name: self._all_true[name] for name in names}

    @cached_property
    def _all_true(self) -> Mapping[str, Any]:
        if self._truth is None:
            return {}
        return self._answers.give_to(self._truth.function)


def does_no_work(calls: list[tuple[Use, Any]]) -> bool:
    """Whether a function gave one result whatever its input, or only gave back its input or blank arrays."""
    if len(calls) < 2:
        return False
    first_result = calls[0][1]
    if all(_same(result, first_result) for _, result in calls):
        return True
    return all(_adds_nothing(result, use) for use, result in calls)


def _says_more(own: Wrong, true: Wrong) -> bool:
    """The student can see their own results, so those make the better message where they can be had."""
    if isinstance(own, BadCall):
        return False
    return (own.credit, own.recognised) >= (true.credit, true.recognised)


def _adds_nothing(result: Any, use: Use) -> bool:
    if isinstance(result, (tuple, list)):
        return all(_adds_nothing(part, use) for part in result)
    if not isinstance(result, np.ndarray) or result.size < 2:
        return False
    if (result == result.flat[0]).all():
        return True
    return any(_same(result, argument) for argument in use.arguments or ())


def _same(one: Any, other: Any) -> bool:
    if isinstance(one, (tuple, list)) and isinstance(other, (tuple, list)):
        return len(one) == len(other) and all(map(_same, one, other))
    if TENSOR.describes(other):
        return _same(one, other.data)
    numeric = (int, float, np.ndarray, np.generic)
    return isinstance(one, numeric) and isinstance(other, numeric) and np.array_equal(one, other)
