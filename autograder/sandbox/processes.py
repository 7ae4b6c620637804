"""What `multiprocessing` offers, made of threads."""

import os
import queue
import threading
from multiprocessing import dummy
from multiprocessing.pool import ThreadPool
from typing import Any, Self


class Process(threading.Thread):
    @property
    def pid(self) -> int:
        return os.getpid()

    @property
    def exitcode(self) -> int | None:
        return None if self.is_alive() else 0

    def close(self) -> None:
        pass

    terminate = kill = close


class Queue(queue.Queue[Any]):
    def close(self) -> None:
        pass

    join_thread = cancel_join_thread = close


class Value:
    def __init__(self, kind: Any, value: Any = 0, lock: Any = True) -> None:
        self.value = value
        self._lock = threading.RLock()

    def get_lock(self) -> Any:
        return self._lock


def array(kind: Any, size_or_values: Any, lock: Any = True) -> list[Any]:
    return [0] * size_or_values if isinstance(size_or_values, int) else list(size_or_values)


class Manager:
    dict = dict
    list = list
    Namespace = dummy.Namespace

    def __enter__(self) -> Self:
        return self

    def shutdown(self, *_: Any) -> None:
        pass

    __exit__ = shutdown

    def __getattr__(self, name: str) -> Any:
        if name not in ON_THREADS:
            raise AttributeError(name)
        return ON_THREADS[name]


LOCKS = ("Lock", "RLock", "Condition", "Semaphore", "BoundedSemaphore", "Event", "Barrier")
ON_THREADS: dict[str, Any] = {
    "Process": Process,
    "Pool": ThreadPool,
    "Manager": Manager,
    "Value": Value,
    "Array": array,
    "Pipe": dummy.Pipe,
    **dict.fromkeys(("Queue", "JoinableQueue"), Queue),
    **{name: getattr(threading, name) for name in LOCKS},
}
