"""What a test cell calls. It runs in the student's kernel, as nbgrader allows nothing else."""

import copy
import signal
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from IPython.display import display

from autograder.course.kit import Kit
from autograder.errors import GraderError
from autograder.expect.calls import Use
from autograder.expect.kernel import Namespace
from autograder.expect.outcomes import Failure, TimedOut, Wrong
from autograder.hosts import read_kit
from autograder.hosts.submission import describe_check
from autograder.judge.checks import first_fault, judge_answers, load_checks
from autograder.records import QuestionResult

_judged: dict[str, QuestionResult] = {}


def score(grader: Path, slug: str, question: str, names: Mapping[str, Any]) -> float:
    """Shows the feedback, and returns the points. The first call judges every question."""
    if question not in _judged:
        kit = read_kit(grader, slug)
        results = judge_answers(kit, load_checks(kit), Kernel(kit, names)).questions
        _judged.update({result.name: result for result in results})
    result = _judged.pop(question)
    if fault := first_fault([result]):
        raise GraderError(fault)
    feedback = "\n".join([result.title, *(describe_check(check) for check in result.checks if check.hidden)])
    display({"text/plain": feedback}, raw=True, metadata={"dimred_score": result.score})
    return float(result.score)


class Kernel:
    """A `Source` whose values are all read before any function is called, since a call could change one."""

    def __init__(self, kit: Kit, names: Mapping[str, Any]) -> None:
        self._namespace = Namespace(names, kit.exercise.answers)
        self._seconds = kit.limits.call_seconds
        self._values = {name: self._read(name) for name in kit.exercise.answers}
        self._endless: set[str] = set()

    def _read(self, name: str) -> Any:
        try:
            return copy.deepcopy(self._namespace.value(name))
        except Failure as failure:
            return failure
        except Exception:
            return Wrong(
                f"`{name}` is too large or too tangled to read.", "Hand in just what the task asks for."
            )

    def value(self, name: str) -> Any:
        if isinstance(self._values[name], Failure):
            raise self._values[name]
        return self._values[name]

    def use(self, use: Use) -> Any:
        if use.name not in self._endless:
            signal.signal(signal.SIGPROF, signal.default_int_handler)
            signal.setitimer(signal.ITIMER_PROF, self._seconds)
            try:
                return self._namespace.use(use)
            except KeyboardInterrupt:
                self._endless.add(use.name)
            finally:
                signal.setitimer(signal.ITIMER_PROF, 0)
        raise TimedOut(f"`{use.title}` ran past its time limit.", "Look for a loop that never ends.")
