"""Grading the course's own notebooks, each against what is expected of it."""

import contextlib
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from pathlib import Path

from autograder.course import Course
from autograder.course.kit import Kit
from autograder.files import cache_folder, digest, read_cached, write_cached
from autograder.machine import obstacle, require_processes
from autograder.records import Notebook, Options, Result
from autograder.workers import Job, grade_notebooks


@dataclass(frozen=True)
class Case:
    kit: Kit
    notebook: Notebook
    faults: Callable[[Result], list[str]]
    """Each way in which a result is not the expected one."""


def own_options(course: Course, jobs: int | None = None) -> Options:
    """The course's own notebooks may run where nothing can be confined."""
    return Options(jobs=jobs, sandboxed=not obstacle(), secrets=(course.root,))


def grade_cases(
    cases: Sequence[Case], options: Options, use_cache: bool = True
) -> Generator[tuple[Result, list[str]]]:
    """Each case's result and faults, in order. One that was faultless with this very kit is not run again."""
    results = {}
    numbers = {}
    jobs = []
    for number, case in enumerate(cases):
        if use_cache and (proof := _stored_proof(case)):
            results[number] = proof
        else:
            jobs.append(Job(case.kit, case.notebook))
            numbers[id(jobs[-1])] = number
    grade = _grade_here if options.jobs == 1 else grade_notebooks
    with contextlib.closing(grade(jobs, options)) as graded:
        for number, case in enumerate(cases):
            while number not in results:
                job, result = next(graded)
                results[numbers[id(job)]] = result
                _store_proof(cases[numbers[id(job)]], result)
            result = results.pop(number)
            yield result, case.faults(result)


def get_ready(jobs: int | None) -> None:
    """Start what `grade_cases` will need, so that it loads while the notebooks are built."""
    require_processes()
    if jobs == 1:
        from autograder.judge import start_early  # It needs what Windows lacks.

        start_early()


def _grade_here(jobs: list[Job], options: Options) -> Generator[tuple[Job, Result]]:
    """One worker would only add the time that it takes to start."""
    from autograder.judge import grade_notebook

    for job in jobs:
        yield job, grade_notebook(job.kit, job.notebook, options)


def _proof_path(case: Case) -> Path:
    return cache_folder() / "proofs" / digest(case.kit.fingerprint, case.notebook.digest)


def _stored_proof(case: Case) -> Result | None:
    stored = read_cached(_proof_path(case))
    if stored is None:
        return None
    result = Result.model_validate_json(stored)
    return None if case.faults(result) else result


def _store_proof(case: Case, result: Result) -> None:
    if not case.faults(result):
        # Pictures are most of a result's size, and prove nothing.
        write_cached(_proof_path(case), result.model_dump_json(exclude={"figures"}).encode())
