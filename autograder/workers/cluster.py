"""Workers of a Dask cluster. Each job carries its kit, so they need no shared folder."""

import contextlib
import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from typing import Any

from autograder.course.kit import version_mismatch
from autograder.errors import UserError
from autograder.machine import obstacle

WORKER_WAIT_SECONDS = 600
RESTART_SECONDS = 15
"""How long to wait for a worker to come back when the last has gone."""
GO_ON = "Finished work is saved: start it again, then run the same command."


@contextlib.contextmanager
def cluster_executor(
    address: str, versions: dict[str, str], sandboxed: bool
) -> Iterator[tuple[Executor, Callable[[], int]]]:
    try:
        from distributed import Client
    except ImportError:
        raise UserError("--scheduler needs Dask: install dimred-homework with its `cluster` extra.") from None
    for handler in logging.getLogger("distributed").handlers:
        handler.setLevel(logging.CRITICAL)  # It logs tracebacks that we explain.
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise UserError(f"No Dask scheduler answers at {address}: {error}".splitlines()[0]) from None
    with client:
        try:
            client.wait_for_workers(1, timeout=WORKER_WAIT_SECONDS)
        except TimeoutError:
            raise UserError(f"The scheduler at {address} has no workers.") from None
        objections = client.run(_objection, versions, sandboxed, on_error="return")
        for worker, objection in objections.items():
            if objection:
                name = client.scheduler_info(n_workers=-1)["workers"][worker]["name"]
                raise UserError(f"Worker {name} cannot grade: {objection}. Mend it or stop it.")
        yield client.get_executor(pure=False), _Width(client, address)


class _Width:
    """Asked again and again, since the workers of a queued job join one by one, and any may die."""

    def __init__(self, client: Any, address: str) -> None:
        self._client = client
        self._address = address
        self._had_workers = time.monotonic()

    def __call__(self) -> int:
        try:
            threads = sum(self._client.nthreads().values()) if self._client.status == "running" else None
        # The last, once the client has dropped its scheduler.
        except (OSError, RuntimeError, AttributeError):
            threads = None
        if threads is None:
            raise UserError(f"The scheduler at {self._address} has gone. {GO_ON}")
        if threads:
            self._had_workers = time.monotonic()
        elif time.monotonic() - self._had_workers > RESTART_SECONDS:
            raise UserError(f"The scheduler at {self._address} has lost its last worker. {GO_ON}")
        return threads or 1


def _objection(versions: dict[str, str], sandboxed: bool) -> str:
    if mismatch := version_mismatch(versions):
        return f"it has {mismatch}"
    return f"it cannot confine student code, as {obstacle()}" if sandboxed and obstacle() else ""
