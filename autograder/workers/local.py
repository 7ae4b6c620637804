"""Worker processes on this machine, which end when the batch does, however it ends."""

import contextlib
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from multiprocessing import Pipe
from multiprocessing.connection import Connection

import loky

from autograder.machine import ONE_THREAD


@contextlib.contextmanager
def local_executor(jobs: int | None, notebooks: int) -> Iterator[tuple[Executor, Callable[[], int]]]:
    width = min(jobs or loky.cpu_count(), notebooks)
    lifeline, held = Pipe(duplex=False)
    executor = loky.ProcessPoolExecutor(
        width, initializer=_start_worker, initargs=(lifeline,), env=ONE_THREAD
    )
    try:
        yield executor, lambda: width
    finally:
        held.close()
        executor.shutdown()
        lifeline.close()


def _start_worker(lifeline: Connection) -> None:
    def end_with_the_batch() -> None:
        lifeline.poll(None)
        os._exit(0)

    # Ctrl-C is for the coordinator to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_the_batch, daemon=True).start()
