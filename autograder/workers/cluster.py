"""Workers of a Dask cluster. Each job carries its kit, so they need no shared folder."""

import contextlib
import logging
from collections.abc import Callable, Iterator
from concurrent.futures import Executor

from autograder.course.kit import version_mismatch
from autograder.errors import UserError
from autograder.run.confine import obstacle

WORKER_WAIT_SECONDS = 600


@contextlib.contextmanager
def cluster_executor(
    address: str, versions: dict[str, str], sandboxed: bool
) -> Iterator[tuple[Executor, Callable[[], int]]]:
    try:
        from distributed import Client
    except ImportError:
        raise UserError("--scheduler needs Dask: install dimred-homework with its `cluster` extra.") from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # It logs tracebacks that we explain.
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
        # Asked again and again, since the workers of a queued job join one by one.
        yield client.get_executor(pure=False), lambda: sum(client.nthreads().values()) or 1


def _objection(versions: dict[str, str], sandboxed: bool) -> str:
    if mismatch := version_mismatch(versions):
        return f"it has {mismatch}"
    return f"it cannot confine student code, as {obstacle()}" if sandboxed and obstacle() else ""
