"""The worker's handle on its template process."""

import contextlib
import os
import shutil
import signal
import site
import socket
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from autograder import wire
from autograder.course.kit import ONE_THREAD
from autograder.errors import GraderError
from autograder.files import cache_folder

# What locates or tunes Python and its libraries. No other variable reaches a student.
PASSED_ON = ("PYTHONPATH", "PYTHONHOME", "LD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE", "TMPDIR")


class Launcher:
    def __init__(self) -> None:
        self.mishaps = 0
        """How often the template or a child was killed by someone else, as when memory runs out."""
        self._last_words = ""
        self._warmed: set[tuple[Any, ...]] = set()
        self._control, theirs = socket.socketpair()
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "autograder.run.template", str(theirs.fileno())],
                pass_fds=[theirs.fileno()],
                env=_environment(),
                cwd="/",
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                # Whatever kills the batch must leave the template time to clean up.
                start_new_session=True,
            )

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    @contextlib.contextmanager
    def warming(self, modules: tuple[str, ...], code: str) -> Iterator[None]:
        """Have the template import these modules and run this code, alongside the block."""
        if (modules, code) in self._warmed:
            yield
            return
        with ThreadPoolExecutor(1) as thread:
            warmed = thread.submit(self._ask, "warm", list(modules), code)
            yield
            warmed.result()
        self._warmed.add((modules, code))

    def fork(self, cage: dict[str, Any]) -> tuple[int, Path, socket.socket]:
        """A new child's process id, its scratch folder, and our end of a channel to it."""
        ours, theirs = socket.socketpair()
        with theirs:
            pid, scratch = self._ask("fork", cage, descriptor=theirs.fileno())
        return pid, Path(scratch), ours

    def end(self, pid: int, scratch: Path) -> int:
        try:
            return self._ask("end", pid)
        except GraderError:
            # The template is gone, so its clearing up falls to us.
            with contextlib.suppress(ProcessLookupError):
                os.killpg(pid, signal.SIGKILL)
            shutil.rmtree(scratch, ignore_errors=True)
            raise

    def close(self) -> None:
        self._control.close()
        if self._process.stderr and not self._process.stderr.closed:
            self._last_words = self._process.communicate()[1].decode(errors="replace").strip()

    def _ask(self, *request: Any, descriptor: int | None = None) -> Any:
        try:
            wire.send(self._control, request)
            if descriptor is not None:
                socket.send_fds(self._control, [b"."], [descriptor])
            status, reply = wire.receive(self._control)
        except (EOFError, OSError):
            self.close()
            self.mishaps += 1
            cause = self._last_words.rpartition("\n")[2] or f"exit code {self._process.returncode}"
            raise GraderError(f"The template process ended: {cause}") from None
        if status != "ok":
            raise GraderError(f"The grading machine cannot run this exercise: {reply}")
        return reply


def _environment() -> dict[str, str]:
    # Font lists and compiled code go here. Children may read it.
    home = cache_folder() / "home"
    home.mkdir(exist_ok=True)
    return {name: os.environ[name] for name in PASSED_ON if name in os.environ} | {
        **ONE_THREAD,
        "HOME": str(home),
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), "/usr/local/bin", os.defpath]),
        "LANG": "C.UTF-8",
        "PYTHONUTF8": "1",
        "PYTHONHASHSEED": "0",
        "PYTHONUSERBASE": site.getuserbase(),
        "MPLBACKEND": "agg",
        # OpenMP threads do not survive a fork.
        "NUMBA_THREADING_LAYER": "workqueue",
        "JOBLIB_MULTIPROCESSING": "0",
        "PIP_NO_INDEX": "1",
    }
