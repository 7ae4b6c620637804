"""The worker's handles on its template processes."""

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
from autograder.errors import GraderError
from autograder.files import cache_folder
from autograder.machine import ONE_THREAD

# What locates or tunes Python and its libraries. No other variable reaches a student.
PASSED_ON = ("PYTHONPATH", "PYTHONHOME", "LD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE", "TMPDIR")
MOST_TEMPLATES = 5
"""For one library set. Each holds its libraries in memory."""


class TemplateEnded(GraderError):
    """It was killed from outside, as when memory runs out, or could not start."""


class Template:
    """Has one exercise's libraries loaded, and forks a child for each notebook."""

    def __init__(self, pid: int, control: socket.socket) -> None:
        self.pid = pid
        self._control = control
        self.alive = True
        self.children_killed = 0
        """How many were killed by someone else."""

    def fork(self, cage: dict[str, Any]) -> tuple[int, Path, socket.socket]:
        """A new child's process id, its scratch folder, and our end of a channel to it."""
        ours, theirs = socket.socketpair()
        with theirs:
            pid, scratch = self.ask("fork", cage, descriptor=theirs.fileno())
        return pid, Path(scratch), ours

    def end(self, pid: int, scratch: Path) -> int:
        try:
            return self.ask("end", pid)
        except GraderError:
            # The template is gone, so its clearing up falls to us.
            with contextlib.suppress(ProcessLookupError):
                os.killpg(pid, signal.SIGKILL)
            shutil.rmtree(scratch, ignore_errors=True)
            raise

    def ask(self, *request: Any, descriptor: int | None = None) -> Any:
        try:
            wire.send(self._control, request)
            if descriptor is not None:
                socket.send_fds(self._control, [b"."], [descriptor])
            status, reply = wire.receive(self._control)
        except (EOFError, OSError):
            self.close()
            raise TemplateEnded("The template process ended.") from None
        if status != "ok":
            raise GraderError(f"The grading machine cannot run this exercise: {reply}")
        return reply

    def close(self) -> None:
        self.alive = False
        self._control.close()


class Launcher:
    """The first template of one library set, and those that it has forked for exercises."""

    def __init__(self, libraries: Path | None = None) -> None:
        """`libraries` holds versions to take before the installed ones."""
        control, theirs = socket.socketpair()
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "autograder.sandbox", str(theirs.fileno())],
                pass_fds=[theirs.fileno()],
                env=_environment(libraries),
                cwd="/",
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                # Whatever kills the batch must leave the templates time to clean up.
                start_new_session=True,
            )
        self._first = Template(self._process.pid, control)
        self._templates: dict[tuple[tuple[str, ...], str], Template] = {}
        """By what they have loaded, the least recently used first."""

    @property
    def alive(self) -> bool:
        return self._first.alive and self._process.poll() is None

    @contextlib.contextmanager
    def loading(self, modules: tuple[str, ...], code: str) -> Iterator[None]:
        """Make `template` ready alongside the block."""
        if (modules, code) in self._templates:
            yield
            return
        with ThreadPoolExecutor(1) as thread:
            loaded = thread.submit(self.template, modules, code)
            yield
            loaded.result()

    def template(self, modules: tuple[str, ...] = (), code: str = "") -> Template:
        """One that has imported these modules and run this code, and nothing else."""
        template = self._templates.pop((modules, code), None)
        if not template or not template.alive:
            if (
                modules and code
            ):  # The code may compile for a minute, which exercises with the same can share.
                template = self._branch(self.template((), code), modules, "")
            else:
                template = self._branch(self._first, modules, code)
        self._templates[modules, code] = template
        while len(self._templates) > MOST_TEMPLATES:
            self._templates.pop(next(iter(self._templates))).close()
        return template

    def close(self) -> None:
        for template in (*self._templates.values(), self._first):
            template.close()
        self._templates.clear()
        if self._process.stderr and not self._process.stderr.closed:
            self._last_words = self._process.communicate()[1].decode(errors="replace").strip()

    def _branch(self, parent: Template, modules: tuple[str, ...], code: str) -> Template:
        control, theirs = socket.socketpair()
        try:
            with theirs:
                template = Template(parent.ask("branch", descriptor=theirs.fileno()), control)
        except TemplateEnded:
            self.close()
            cause = self._last_words.rpartition("\n")[2] or f"exit code {self._process.returncode}"
            raise TemplateEnded(f"The template process ended: {cause}") from None
        try:
            template.ask("warm", list(modules), code)
        except GraderError:
            template.close()
            raise
        return template


def _environment(libraries: Path | None) -> dict[str, str]:
    # Font lists and compiled code go here. Children may read it.
    home = cache_folder() / "home"
    home.mkdir(exist_ok=True)
    environment = {name: os.environ[name] for name in PASSED_ON if name in os.environ}
    if libraries:
        folders = filter(None, [str(libraries), environment.get("PYTHONPATH")])
        environment["PYTHONPATH"] = os.pathsep.join(folders)
    return environment | {
        **ONE_THREAD,
        "HOME": str(home),
        "USER": "student",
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
