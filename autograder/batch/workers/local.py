"""Worker processes on this machine, which end when their owner does, however it ends."""

import os
import signal
import threading
from dataclasses import dataclass, field
from multiprocessing import Pipe
from multiprocessing.connection import Connection

import loky

from autograder.batch.workers.jobs import Job, grade_here
from autograder.errors import UserError
from autograder.machine import ONE_THREAD
from autograder.records import Options, Result


@dataclass(eq=False)
class _Worker:
    executor: loky.ProcessPoolExecutor
    """Of one process, so that its loss touches no other notebook."""
    exercises: set[str] = field(default_factory=set)
    """Those whose libraries it has loaded."""
    busy: bool = False


class LocalWorkers:
    def __init__(self, options: Options) -> None:
        self._options = options
        self._width = options.jobs or loky.cpu_count()
        self._lifeline, self._held = Pipe(duplex=False)
        self._workers: list[_Worker] = []
        self._lock = threading.Lock()

    def width(self) -> int:
        if self._held.closed:
            raise UserError("Grading has been stopped.")
        return self._width

    def grade(self, job: Job) -> Result:
        worker = self._take(job.kit.exercise.slug)
        try:
            with self._lock:
                future = worker.executor.submit(grade_here, job, self._options)
            result = future.result()
        except Exception:
            with self._lock:
                self._workers.remove(worker)
            worker.executor.shutdown(kill_workers=True)
            raise
        worker.busy = False
        return result

    def close(self) -> None:
        with self._lock:
            self._held.close()
            workers = list(self._workers)
        for worker in workers:
            worker.executor.shutdown()
        self._lifeline.close()

    def _take(self, slug: str) -> _Worker:
        """One that is warm for the exercise, or else any that is idle, or else a new one."""
        with self._lock:
            self.width()
            idle = [worker for worker in self._workers if not worker.busy]
            warm = [worker for worker in idle if slug in worker.exercises]
            candidates = warm or idle
            worker = candidates[0] if candidates else self._new_worker()
            worker.busy = True
            worker.exercises.add(slug)
            return worker

    def _new_worker(self) -> _Worker:
        executor = loky.ProcessPoolExecutor(
            1, initializer=_start_worker, initargs=(self._lifeline, self._options.niceness), env=ONE_THREAD
        )
        self._workers.append(_Worker(executor))
        return self._workers[-1]


def _start_worker(lifeline: Connection, niceness: int) -> None:
    def end_with_the_owner() -> None:
        lifeline.poll(None)
        os._exit(0)

    os.nice(niceness)
    # Ctrl-C is for the coordinator to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_the_owner, daemon=True).start()
