"""Spreading notebooks over local processes or a Dask cluster. Both are an `Executor` here."""

import contextlib
from collections import Counter, deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from dataclasses import dataclass

from autograder.course.kit import Kit, version_mismatch
from autograder.machine import require_confinement, require_processes
from autograder.records import Notebook, Options, Result

TRIES = 3
LOOK_SECONDS = 2
Width = Callable[[], int]
"""How many notebooks an executor can run at once just now. It raises if that will never be any again."""


@dataclass(frozen=True)
class Job:
    kit: Kit
    notebook: Notebook


def grade_notebooks(jobs: Iterable[Job], options: Options) -> Generator[tuple[Job, Result]]:
    """Each job with its result, as they finish. Closing the generator ends every process."""
    waiting = deque(_long_work_first(jobs))
    losses: Counter[int] = Counter()
    while waiting:
        # After a worker is lost, the jobs that were under way run alone: only the guilty one fails again.
        suspect = losses[id(waiting[0])] > 0
        share = deque([waiting.popleft()]) if suspect else waiting
        with _executor(share, options) as (executor, width):
            for job, outcome in _run(executor, width, share, options):
                if isinstance(outcome, Result):
                    yield job, outcome
                    continue
                losses[id(job)] += 1
                # Dask says this only after trying other workers itself.
                if losses[id(job)] < TRIES and type(outcome).__name__ != "KilledWorker":
                    waiting.appendleft(job)
                else:
                    detail = f"Its worker was lost each time that it was tried: {type(outcome).__name__}"
                    yield job, Result.grader_error(job.kit.exercise.slug, detail)


def _long_work_first(jobs: Iterable[Job]) -> list[Job]:
    """One notebook of each heavy exercise leads, so that no worker waits for a fit that another has begun."""
    longest = sorted(jobs, key=lambda job: (-job.kit.limits.notebook_seconds, job.kit.exercise.slug))
    lightest = min((job.kit.limits.notebook_seconds for job in longest), default=0)
    leaders: dict[str, Job] = {}
    for job in longest:
        if job.kit.limits.notebook_seconds > lightest:
            leaders.setdefault(job.kit.exercise.slug, job)
    return sorted(longest, key=lambda job: leaders.get(job.kit.exercise.slug) is not job)


def _executor(
    jobs: deque[Job], options: Options
) -> contextlib.AbstractContextManager[tuple[Executor, Width]]:
    if options.scheduler:
        from autograder.workers.cluster import cluster_executor

        return cluster_executor(options.scheduler, jobs[0].kit.versions, options.sandboxed)
    require_processes()
    from autograder.workers.local import local_executor

    if options.sandboxed:
        require_confinement()
    return local_executor(options.jobs, len(jobs))


def _run(
    executor: Executor, width: Width, waiting: deque[Job], options: Options
) -> Iterator[tuple[Job, Result | Exception]]:
    """Keeps a few jobs ahead of the workers, so memory does not grow with the class. Ends on a loss."""
    grade = _grade_on_cluster if options.scheduler else _grade
    running: dict[Future[Result], Job] = {}
    lost: list[tuple[Job, Exception]] = []
    while running or (waiting and not lost):
        ahead = 2 * width()
        while waiting and not lost and len(running) < ahead:
            job = waiting.popleft()
            try:
                running[executor.submit(grade, job, options)] = job
            except RuntimeError as error:
                lost.append((job, error))
        for future in wait(running, LOOK_SECONDS, FIRST_COMPLETED).done:
            job = running.pop(future)
            try:
                result = future.result()
            except Exception as error:
                lost.append((job, error))
            else:
                yield job, result
    if lost:
        width()  # No job is to blame if the cluster itself has gone.
    yield from lost


def _grade(job: Job, options: Options) -> Result:
    from autograder.judge import grade_notebook

    return grade_notebook(job.kit, job.notebook, options)


def _grade_on_cluster(job: Job, options: Options) -> Result:
    from autograder.workers.apart import call_apart

    # A worker may join a cluster after the batch has checked the others.
    if mismatch := version_mismatch(job.kit.versions):
        return Result.grader_error(job.kit.exercise.slug, f"A worker has {mismatch}.")
    return call_apart(_grade, job, options)
