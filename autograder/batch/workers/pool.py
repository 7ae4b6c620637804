"""Workers that start when first needed and then stay warm. A notebook whose worker is lost is tried again."""

import threading
from collections.abc import Generator, Iterable
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing

from autograder.batch.workers.jobs import Job, Workers, long_work_first
from autograder.errors import UserError
from autograder.machine import require_confinement, require_processes
from autograder.records import Options, Result

TRIES = 3


class Pool:
    def __init__(self, options: Options, versions: dict[str, str]) -> None:
        """`versions` are those that a cluster's workers must have."""
        self._options = options
        self._versions = versions
        self._workers: Workers | None = None
        self._starting = threading.Lock()
        self._closed = False

    def width(self) -> int:
        """How many notebooks can run at once. It raises if none can, and the next call starts afresh."""
        with self._starting:
            workers = self._started()
            try:
                return workers.width()
            except UserError:
                self._workers = None
                workers.close()
                raise

    def grade(self, job: Job) -> Result:
        """Call it from as many threads as `width` says."""
        workers = self._workers or self._started_again()
        for _ in range(TRIES):
            try:
                return workers.grade(job)
            except Exception as error:
                loss = type(error).__name__
            workers.width()  # No notebook is to blame if the workers have all gone.
            if loss == "KilledWorker":  # Dask says this only after trying other workers itself.
                break
        detail = f"Its worker was lost each time that it was tried: {loss}"
        return Result.grader_error(job.kit.exercise.slug, detail)

    def close(self) -> None:
        self._closed = True
        if workers := self._workers:
            workers.close()

    def _started_again(self) -> Workers:
        with self._starting:
            return self._started()

    def _started(self) -> Workers:
        if self._closed:
            raise UserError("Grading has been stopped.")
        if not self._workers:
            self._workers = _start(self._options, self._versions)
        return self._workers


def grade_notebooks(jobs: Iterable[Job], options: Options) -> Generator[tuple[Job, Result]]:
    """For notebooks of no gradebook: each job with its result, as they finish. Closing it ends them all."""
    ordered = long_work_first(jobs, lambda job: job.kit)
    if not ordered:
        return
    pool = Pool(options, ordered[0].kit.versions)
    with ThreadPoolExecutor(pool.width()) as threads, closing(pool):
        started = {threads.submit(pool.grade, job): job for job in ordered}
        for future in as_completed(started):
            yield started.pop(future), future.result()


def _start(options: Options, versions: dict[str, str]) -> Workers:
    if options.scheduler:
        from autograder.batch.workers.cluster import Cluster

        return Cluster(options, versions)
    require_processes()
    from autograder.batch.workers.local import LocalWorkers

    if options.sandboxed:
        require_confinement()
    return LocalWorkers(options)
