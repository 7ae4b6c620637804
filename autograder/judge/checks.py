"""Running an exercise's checks as otter test cases, and keeping why each one failed."""

import contextlib
import importlib
import importlib.util
import signal
import sys
import threading
import traceback
import types
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from autograder import wire
from autograder.course.exercise import Exercise
from autograder.course.kit import Kit
from autograder.errors import GraderError
from autograder.expect.checks import Answers, Check, Source, checks_in
from autograder.expect.outcomes import Failure
from autograder.files import digest, digest_files, write_files
from autograder.records import CheckResult, Outcome, QuestionResult

CHECK_SECONDS = 120
_loaded: dict[str, tuple[list[Check], Any]] = {}
_loading = threading.Lock()


def load_checks(kit: Kit) -> tuple[list[Check], Any]:
    """The kit's checks and facts, imported once per process with a `reference` package of their own."""
    key = digest(digest_files(kit.code), kit.facts)
    with _loading:
        if key not in _loaded:
            _loaded[key] = _import_checks(kit), wire.decode(kit.facts) if kit.facts else None
    return _loaded[key]


def _import_checks(kit: Kit) -> list[Check]:
    def take_course_modules() -> dict[str, Any]:
        names = [name for name in sys.modules if name.split(".")[0] in ("reference", "public", "hidden")]
        return {name: sys.modules.pop(name) for name in names}

    others = take_course_modules()
    with TemporaryDirectory() as folder:
        write_files(Path(folder), kit.code)
        sys.path.insert(0, folder)
        try:
            namespaces = [vars(importlib.import_module(name)) for name in ("public", "hidden")]
        except Exception as error:
            raise GraderError(f"The checks cannot be loaded: {_fault(error)}") from None
        finally:
            sys.path.remove(folder)
            take_course_modules()
            sys.modules.update(others)
    return list(dict.fromkeys(check for namespace in namespaces for check in checks_in(namespace)))


@cache
def _otter() -> Any:
    """otter's test runner, without the two seconds that its package spends importing exporters."""
    spec: Any = importlib.util.find_spec("otter")
    package = sys.modules["otter_test_files"] = types.ModuleType("otter_test_files")
    package.__path__ = [str(Path(spec.origin).parent / "test_files")]
    return importlib.import_module("otter_test_files.exception_test")


def judge_answers(
    exercise: Exercise, checks: list[Check], facts: Any, source: Source
) -> tuple[QuestionResult, ...]:
    # Public checks run first. Their messages may be shown early, so they must not echo a hidden input.
    ordered = sorted(checks, key=lambda check: check.hidden)
    results = _run_cases(exercise.slug, ordered, Answers(checks, source, facts))
    return tuple(
        QuestionResult(
            name=question.name,
            title=question.title,
            reading=question.reading,
            checks=tuple(
                result for check, result in zip(ordered, results) if check.question == question.name
            ),
        )
        for question in exercise.questions
    )


def first_fault(questions: Iterable[QuestionResult]) -> str:
    """What went wrong in a check of ours, if anything did."""
    checks = (check for question in questions for check in question.checks)
    faulty = (check for check in checks if check.outcome is Outcome.GRADER_ERROR)
    return next((f"The check {check.name} failed: {check.problem}" for check in faulty), "")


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

        return _otter().test_case(check.name, check.points, check.hidden)(case).to_dataclass()

    test_file = _otter().ExceptionTestFile(name, "", list(map(as_case, checks)), all_or_nothing=False)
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
