"""The template process: it loads the libraries once, then forks a child for each notebook.

Children inherit its memory, so it never sees a check, a solution or a submission. When its worker
goes away, for whatever reason, it ends every child and removes their files.
"""

import contextlib
import gc
import importlib
import os
import signal
import socket
import subprocess
import sys
import tempfile
import warnings
from typing import Any, NoReturn

from autograder import wire
from autograder.expect.plain import describe_error
from autograder.run import confine, pictures
from autograder.run.child import Child
from autograder.run.shell import start_shell


class Template:
    def __init__(self, control: socket.socket) -> None:
        self.control = control
        self.shell = start_shell()
        self.scratch: dict[int, tempfile.TemporaryDirectory[str]] = {}
        pictures.warm_up()
        self.shell.run("0")

    def serve(self) -> None:
        try:
            while True:
                request, *arguments = wire.receive(self.control)
                try:
                    reply = ("ok", getattr(self, request)(*arguments))
                except Exception as error:
                    reply = ("error", describe_error(error))
                wire.send(self.control, reply)
        except (EOFError, OSError):
            pass
        finally:
            for pid in list(self.scratch):
                self.end(pid)

    def warm(self, modules: list[str], code: str) -> None:
        for module in modules:
            try:
                importlib.import_module(module)
            except ModuleNotFoundError:
                # A dotted name may be a class or function, not a module.
                if "." not in module:
                    raise
        with warnings.catch_warnings(action="ignore"):
            exec(code, {})
        gc.freeze()

    def fork(self, cage: dict[str, Any]) -> tuple[int, str]:
        descriptor = socket.recv_fds(self.control, 1, 1)[1][0]
        with socket.socket(fileno=descriptor) as channel:
            if cage["sandboxed"] and not confine.obstacle():
                confine.readable_paths(cage["secrets"])
            scratch = tempfile.TemporaryDirectory(prefix="dimred-")
            pid = os.fork()
            if not pid:
                self._become_child(channel, os.path.realpath(scratch.name), **cage)
        self.scratch[pid] = scratch
        return pid, scratch.name

    def _become_child(
        self,
        channel: socket.socket,
        scratch: str,
        sandboxed: bool,
        secrets: tuple[str, ...],
        user: int | None,
        limits: dict[str, Any],
    ) -> NoReturn:
        try:
            os.setsid()
            self.control.close()
            channel.set_inheritable(False)
            os.chdir(scratch)
            confine.limit_resources(limits["memory_mb"], limits["disk_mb"])
            if sandboxed:
                confine.confine(scratch, secrets)
            elif user is not None:
                confine.become(user, scratch)
            confine.prctl(confine.PR_SET_PDEATHSIG, signal.SIGKILL)
            os.environ["HOME"] = os.environ["TMPDIR"] = tempfile.tempdir = scratch
            # Compiled code is shared with every student, so a child may read that cache but not add to it.
            if caching := sys.modules.get("numba.core.caching"):
                caching.Cache.save_overload = lambda *_: None
            Child(self.shell, channel, limits["memory_mb"], limits["answer_mb"]).serve()
        finally:
            os._exit(1)

    def end(self, pid: int) -> int:
        """Kill a child and all that it started, and return its exit code."""
        for kill in (os.killpg, os.kill):
            with contextlib.suppress(ProcessLookupError, PermissionError):
                kill(pid, signal.SIGKILL)
        status = os.waitpid(pid, 0)[1]
        with contextlib.suppress(ChildProcessError):
            while True:
                os.waitpid(-pid, 0)
        scratch = self.scratch.pop(pid)
        try:
            scratch.cleanup()
        except (RecursionError, OSError):
            subprocess.run(["rm", "-rf", "--", scratch.name])
        return os.waitstatus_to_exitcode(status)


if __name__ == "__main__":
    # Orphans come to us, so that none escapes being counted or reaped.
    confine.prctl(confine.PR_SET_CHILD_SUBREAPER, 1)
    template = Template(socket.socket(fileno=int(sys.argv[1])))
    # The worker hears why a start failed. From here on all output is discarded, as standard output is.
    os.dup2(sys.stdout.fileno(), sys.stderr.fileno())
    template.serve()
    os._exit(0)
