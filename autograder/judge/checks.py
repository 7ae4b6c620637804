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
from autograder.expect.checks import Answers, Check, Source
from autograder.expect.outcomes import Failure
from autograder.judge.patches import otter_tests
from autograder.records import CheckResult, Outcome, QuestionResult

CHECK_SECONDS = 120


@dataclass(frozen=True)
class Judged:
    questions: tuple[QuestionResult, ...]
    choices: set[str]
    """The answers that are a choice among a few options."""

    @property
    def score(self) -> float:
        return sum(question.score for question in self.questions)

    @property
    def is_flawless(self) -> bool:
        return all(question.score == question.points for question in self.questions)


def load_checks(kit: Kit) -> list[Check]:
    return import_checks(kit.code).checks


def judge_answers(kit: Kit, checks: list[Check], source: Source) -> Judged:
    exercise = kit.exercise
    # Public checks run first. Their messages may be shown early, so they must not echo a hidden input.
    ordered = sorted(checks, key=lambda check: check.hidden)
    with provided_by(kit) as provided:
        answers = Answers(checks, source, provided)
        results = _run_cases(exercise.slug, ordered, answers)
    questions = []
    for question in exercise.questions:
        own = tuple(result for check, result in zip(ordered, results) if check.question == question.name)
        questions.append(
            QuestionResult(name=question.name, title=question.title, reading=question.reading, checks=own)
        )
    return Judged(tuple(questions), answers.choices)


def first_fault(questions: Iterable[QuestionResult]) -> str | None:
    """What went wrong in a check of ours, if anything did."""
    for question in questions:
        for check in question.checks:
            if check.outcome is Outcome.GRADER_ERROR:
                return f"The check {check.name} failed: {check.problem}"
    return None


def _run_cases(name: str, checks: list[Check], answers: Answers) -> list[CheckResult]:
    # otter keeps only "passed" or not, so each case also notes its exception here.
    errors: dict[Check, Exception] = {}

    def as_case(check: Check) -> Any:
        def case(env: Answers) -> None:
            try:
                with _time_limit(), np.errstate(all="ignore"):
                    env.run(check)
            except Exception as error:
                errors[check] = error
                raise

        return otter_tests().test_case(check.name, check.points, check.hidden)(case).to_dataclass()

    test_file = otter_tests().ExceptionTestFile(name, "", list(map(as_case, checks)), all_or_nothing=False)
    test_file.run(answers)
    cases = zip(checks, test_file.test_case_results, strict=True)
    return [_result(check, None if case.passed else errors[check]) for check, case in cases]


def _result(check: Check, error: Exception | None) -> CheckResult:
    verdict: dict[str, Any] = {"outcome": Outcome.PASSED}
    if isinstance(error, Failure):
        verdict = {key: getattr(error, key) for key in ("outcome", "problem", "hint", "recognised")}
    elif error:
        verdict = {"outcome": Outcome.GRADER_ERROR, "problem": _fault(error)}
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
