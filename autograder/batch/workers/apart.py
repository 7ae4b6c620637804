"""Calling a function in a lasting process of this thread's own.

A Dask worker runs jobs in threads, where no timer can stop a check, and where a crash would take the worker.
Its processes are daemons, from which `multiprocessing` refuses to start any.
"""

import os
import subprocess
import sys
import threading
from collections.abc import Callable
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from autograder.machine import ONE_THREAD

T = TypeVar("T")
_this_thread = threading.local()


def call_apart(function: Callable[..., T], *arguments: Any) -> T:
    """Raises ConnectionError or EOFError if the process dies. The next call starts another."""
    if not hasattr(_this_thread, "process") or _this_thread.process.poll() is not None:
        _start()
    try:
        _this_thread.connection.send((function, arguments))
        return _this_thread.connection.recv()
    except (EOFError, ConnectionError):
        _this_thread.process.wait()
        raise


def _start() -> None:
    ours, theirs = Pipe()
    with theirs:
        command = [sys.executable, "-P", "-m", __name__, str(theirs.fileno())]
        _this_thread.process = subprocess.Popen(
            command, pass_fds=[theirs.fileno()], env=os.environ | ONE_THREAD
        )
    _this_thread.connection = ours


def _serve(connection: Connection) -> None:
    """Until the worker has gone."""
    try:
        while True:
            function, arguments = connection.recv()
            connection.send(function(*arguments))
    except (EOFError, ConnectionError):
        pass


if __name__ == "__main__":
    _serve(Connection(int(sys.argv[1])))
