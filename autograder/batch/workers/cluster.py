"""Workers of a Dask cluster. Each job carries its kit, so they need no shared folder."""

import logging
import time
from concurrent.futures import wait
from typing import Any

from autograder.batch.workers.apart import call_apart
from autograder.batch.workers.jobs import Job, grade_here
from autograder.course.kit import version_mismatch
from autograder.errors import UserError
from autograder.machine import obstacle
from autograder.records import Options, Result

WORKER_WAIT_SECONDS = 600
RESTART_SECONDS = 15
"""How long to wait for a worker to come back when the last has gone."""
LOOK_SECONDS = 2
GO_ON = "Finished work is saved: start it again, then run the same command."


class Cluster:
    def __init__(self, options: Options, versions: dict[str, str]) -> None:
        self._options = options
        self._name = f"The scheduler at {options.scheduler}"
        self._client = _connect(str(options.scheduler))
        try:
            self._check_workers(versions)
        except BaseException:
            self.close()
            raise
        self._executor = self._client.get_executor(pure=False)
        self._without_workers_since: float | None = None
        self._end: str | None = None
        """Why it can grade no more."""

    def width(self) -> int:
        """Asked again and again, since the workers of a queued job join one by one, and any may die."""
        threads = self._threads()
        if threads is None:
            self._end = self._end or "has gone"
        elif threads:
            self._without_workers_since = None
        elif self._without_workers_since is None:
            self._without_workers_since = time.monotonic()
        elif time.monotonic() - self._without_workers_since > RESTART_SECONDS:
            self._end = "has lost its last worker"
        if self._end:
            raise UserError(f"{self._name} {self._end}. {GO_ON}")
        return threads or 1

    def grade(self, job: Job) -> Result:
        future = self._executor.submit(_grade_on_worker, job, self._options)
        while not wait([future], LOOK_SECONDS).done:
            self.width()
        return future.result()

    def close(self) -> None:
        self._client.close()

    def _threads(self) -> int | None:
        try:
            return sum(self._client.nthreads().values()) if self._client.status == "running" else None
        # The last, once the client has dropped its scheduler.
        except (OSError, RuntimeError, AttributeError):
            return None

    def _check_workers(self, versions: dict[str, str]) -> None:
        try:
            self._client.wait_for_workers(1, timeout=WORKER_WAIT_SECONDS)
        except TimeoutError:
            raise UserError(f"{self._name} has no workers.") from None
        objections = self._client.run(_objection, versions, self._options.sandboxed, on_error="return")
        for worker, objection in objections.items():
            if objection:
                name = self._client.scheduler_info(n_workers=-1)["workers"][worker]["name"]
                raise UserError(f"Worker {name} cannot grade: {objection}. Mend it or stop it.")


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise UserError("--scheduler needs Dask: install dimred-homework with its `cluster` extra.") from None
    for handler in logging.getLogger("distributed").handlers:
        handler.setLevel(logging.CRITICAL)  # It logs tracebacks that we explain.
    try:
        return Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise UserError(f"No Dask scheduler answers at {address}: {error}".splitlines()[0]) from None


def _objection(versions: dict[str, str], sandboxed: bool) -> str | None:
    if mismatch := version_mismatch(versions):
        return f"it has {mismatch}"
    if sandboxed and obstacle():
        return f"it cannot confine student code, as {obstacle()}"
    return None


def _grade_on_worker(job: Job, options: Options) -> Result:
    # A worker may join a cluster after the others were checked.
    if mismatch := version_mismatch(job.kit.versions):
        return Result.grader_error(job.kit.exercise.slug, f"A worker has {mismatch}.")
    return call_apart(grade_here, job, options)
