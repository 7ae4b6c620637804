"""Running an exercise's checks as otter test cases, and keeping why each one failed."""

import contextlib
import signal
import threading
import traceback
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from autograder.course.checks import import_checks
from autograder.course.kit import Kit
from autograder.course.provided import provided_by
from autograder.errors import GraderError
from autograder.expect.answers import Answers, Source
from autograder.expect.checks import Check, checks_in, truth_in, visible_checks_of
from autograder.expect.following import Marker
from autograder.expect.outcomes import Failure
from autograder.judge.hidden_calls import HiddenCalls
from autograder.judge.patches import otter_tests
from autograder.records import CheckResult, Outcome, QuestionResult

CHECK_SECONDS = 120
Ending = Exception | tuple[str, ...]
"""Why a check failed, or the student's own wrong answers for which it passed."""


@dataclass(frozen=True)
class Judged:
    questions: tuple[QuestionResult, ...]
    choices: set[str]
    """The answers that are a choice among a few options."""
    as_the_student_sees: tuple[CheckResult, ...]
    """For each answer, what `grader.check` says: of its form, and then of its visible checks."""

    @property
    def score(self) -> float:
        return sum(question.score for question in self.questions)

    @property
    def is_flawless(self) -> bool:
        return self.passed == len(self.checks)

    @property
    def checks(self) -> list[CheckResult]:
        return [check for question in self.questions for check in question.checks]

    @property
    def passed(self) -> int:
        return sum(check.outcome is Outcome.PASSED for check in self.checks)


def load_checks(kit: Kit) -> list[Check]:
    return import_checks(kit.code).checks


def judge_answers(kit: Kit, checks: list[Check], source: Source) -> Judged:
    if not __debug__:
        raise GraderError("Python is set to skip `assert`, which checks may use. Unset PYTHONOPTIMIZE.")
    exercise = kit.exercise
    forms = [check for check in checks if not check.hidden]
    with_points = [check for check in checks if check.hidden]
    # An answer is judged before whatever follows from it.
    names = [question.name for question in exercise.questions]
    with_points.sort(key=lambda check: names.index(check.question))
    imported = import_checks(kit.code)
    with provided_by(kit) as provided:
        calls = HiddenCalls(source)
        answers = Answers(checks, calls, provided)
        marker = Marker(answers, truth_in(imported.hidden))
        # These come first. Their messages may be shown early, so they must not echo a hidden input.
        results = _run_cases(exercise.slug, forms, marker, calls, answers)
        seen = _with_visible_checks(forms, results, checks_in(imported.public), answers)
        results += _run_cases(exercise.slug, with_points, marker, calls, answers)
    ordered = [*forms, *with_points]
    questions = []
    for question in exercise.questions:
        own = tuple(result for check, result in zip(ordered, results) if check.question == question.name)
        questions.append(
            QuestionResult(name=question.name, title=question.title, reading=question.reading, checks=own)
        )
    return Judged(tuple(questions), answers.choices, tuple(seen))


def first_fault(questions: Iterable[QuestionResult]) -> str | None:
    """What went wrong in a check of ours, if anything did."""
    for question in questions:
        for check in question.checks:
            if check.outcome is Outcome.GRADER_ERROR:
                return f"The check {check.name} failed: {check.problem}"
    return None


def _with_visible_checks(
    forms: list[Check], results: list[CheckResult], public: list[Check], answers: Answers
) -> list[CheckResult]:
    seen = []
    for form, result in zip(forms, results):
        try:
            if result.outcome is Outcome.PASSED:
                with _time_limit(), np.errstate(all="ignore"):
                    for check in visible_checks_of(form.name, public):
                        answers.run(check)
        except Exception as error:
            result = _result(form, error)
        seen.append(result)
    return seen


def _run_cases(
    name: str, checks: list[Check], marker: Marker, calls: HiddenCalls, answers: Answers
) -> list[CheckResult]:
    # otter keeps only "passed" or not, so each case also notes here how it ended.
    results: dict[Check, CheckResult] = {}

    def as_case(check: Check) -> Any:
        def case(env: Marker) -> None:
            calls.start_check()
            try:
                with _time_limit(), np.errstate(all="ignore"):
                    results[check] = _result(check, env.mark(check))
            except Exception as error:
                told = calls.told_of(error, answers.judged_by(check))
                results[check] = _result(check, error).model_copy(update=told)
                raise

        return otter_tests().test_case(check.name, check.points, check.hidden)(case).to_dataclass()

    test_file = otter_tests().ExceptionTestFile(name, "", list(map(as_case, checks)), all_or_nothing=False)
    test_file.run(marker)
    return [results[check] for check in checks]


def _result(check: Check, ending: Ending) -> CheckResult:
    verdict: dict[str, Any]
    if isinstance(ending, Failure):
        verdict = {
            key: getattr(ending, key) for key in ("outcome", "problem", "hint", "recognised", "credit")
        }
    elif isinstance(ending, Exception):
        verdict = {"outcome": Outcome.GRADER_ERROR, "problem": _fault(ending)}
    else:
        verdict = {"outcome": Outcome.PASSED, "follows": ending}
    return CheckResult(
        name=check.name, label=check.label, hidden=check.hidden, points=check.points, **verdict
    )


def _fault(error: Exception) -> str:
    """The error, and the last line of the course's checks that led to it."""
    frames = traceback.extract_tb(error.__traceback__)
    ours = [frame for frame in frames if Path(frame.filename).name in ("public.py", "hidden.py")]
    place = (ours or frames)[-1]
    return f"{type(error).__name__}: {error} ({Path(place.filename).name}, line {place.lineno})"


@contextlib.contextmanager
def _time_limit() -> Iterator[None]:
    """An endless loop in a check of ours must not stop the batch. Only a main thread can have a timer."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return

    def expire(*_: Any) -> None:
        raise TimeoutError(f"it used over {CHECK_SECONDS} s")

    signal.signal(signal.SIGVTALRM, expire)
    signal.setitimer(signal.ITIMER_VIRTUAL, CHECK_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
