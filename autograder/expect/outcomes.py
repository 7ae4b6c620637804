"""The ways in which a check can fail a student. But for a failed `assert`, any other exception is ours."""

import contextlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Mistake:
    """A misconception: what was wrong, what to try, and the share of the points that it still earns.

    >>> BASE_TEN = Mistake("The logarithm is to base 10.", "Use `np.log`.", credit=0.5)
    """

    problem: str
    hint: str
    credit: float = 0

    def __post_init__(self) -> None:
        if not 0 <= self.credit < 1:
            raise ValueError("A mistake's credit is a share of the points, from 0 to under 1.")


class Failure(Exception):
    outcome: str
    usable: Any = None
    """The answer in standard form, if other checks can go on with it despite this failure."""
    mistakes: Sequence[Mistake] = ()
    """Each known mistake that explains the answer. The student is told of the first."""
    credit: float = 0

    def __init__(self, problem: str, hint: str = "", recognised: bool = False) -> None:
        super().__init__(problem, hint)
        self.problem = problem
        self.hint = hint
        self.recognised = recognised

    def __str__(self) -> str:
        return f"{self.problem} {self.hint}".strip()


class Wrong(Failure):
    """Raise it where no comparison fits.

    >>> str(expect.Wrong("The column floods.", "Lower the reflux."))
    'The column floods. Lower the reflux.'
    """

    outcome = "wrong"


class BadCall(Wrong):
    """The student's function gave no result of the right form."""


class Raised(BadCall):
    kinds: Sequence[str] = ()
    """The names of the exception's class and of those that it derives from."""


class NotAttempted(Failure):
    outcome = "not-attempted"


class Blocked(Failure):
    outcome = "blocked"


class TimedOut(Failure):
    outcome = "timed-out"


Mistakes = Iterable[tuple[Any, Mistake]]
"""The value that each known mistake leads to."""
Own = Callable[[], Any] | None
"""Works out a second value to accept, or None."""


def that(condition: Any, problem: str, hint: str) -> None:
    """Fail unless the condition holds.

    >>> expect.that(len([20, 8, 3]) > 2, "There is no hidden layer.", "Add a width between the ends.")
    """
    if not condition:
        raise Wrong(problem, hint)


def avoid(mistake: Mistake, *, when: Any) -> None:
    """Fail by naming a known mistake.

    >>> energy = 83.7
    >>> expect.avoid(Mistake("The sign is wrong.", "Does k rise with T?"), when=energy < 0)
    """
    if when:
        raise _named([mistake])


def share(earned: float, problem: str, hint: str) -> None:
    """Give this share of the check's points. Anything under 1 is shown as a failure.

    >>> right = [True, True, True]
    >>> expect.share(np.mean(right), "Some cases are wrong.", "Try an empty list.")
    """
    if not 0 <= earned <= 1:
        raise ValueError(f"A share of the points runs from 0 to 1, and this is {earned}.")
    if earned < 1:
        failure = Wrong(problem, hint)
        failure.credit = float(earned)
        raise failure


def raises(kind: type[Exception], function: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> None:
    """The student's function raises this exception, or one derived from it, for these arguments.

    >>> rate = form.function(answer(lambda T: 1 / T), returns=form.number, example=(300,))
    >>> expect.raises(ZeroDivisionError, rate, T=0)
    """
    hint = f"Test the arguments first, and `raise {kind.__name__}(...)` for those that the task rules out."
    try:
        function(*arguments, **keywords)
    except Raised as raised:
        that(kind.__name__ in raised.kinds, f"It should raise {kind.__name__}. {raised.problem}", hint)
        return
    except BadCall:
        pass
    raise Wrong(f"It returns where it should raise {kind.__name__}.", hint)


def compare(
    matches: Callable[[Any], bool], right: Any, mistakes: Mistakes, problem: str, hint: str, own: Own = None
) -> None:
    """Pass if the right value matches. Otherwise name the first mistake that matches, or the problem.

    >>> stages = 12
    >>> expect.compare(lambda least: stages >= least, 11, [], "There are too few stages.", "Round up.")
    """
    if matches(right):
        return
    with contextlib.suppress(Failure):
        other = own() if own else None
        if other is not None and matches(other):
            return
    made = [mistake for value, mistake in mistakes if matches(value)]
    if made:
        raise _named(made)
    raise Wrong(problem, hint)


def one_passes(tests: Sequence[Callable[[], None]]) -> None:
    """Unless one of them passes, fail as the first does."""
    for test in tests[1:]:
        with contextlib.suppress(Wrong):
            return test()
    return tests[0]()


def _named(mistakes: Sequence[Mistake]) -> Wrong:
    failure = Wrong(mistakes[0].problem, mistakes[0].hint, recognised=True)
    failure.mistakes = mistakes
    failure.credit = mistakes[0].credit
    return failure
