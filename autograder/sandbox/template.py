"""Template processes, which load libraries once and then fork.

The first loads what every notebook needs. It forks one for each exercise, which loads that exercise's
libraries and forks a child for each notebook. Children inherit their memory, so no template ever sees a
check, a solution or a submission. When its worker goes away, for whatever reason, a template ends its
children and their files.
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
from autograder.sandbox import confine, pictures
from autograder.sandbox.child import Child
from autograder.sandbox.patches import patch_child
from autograder.sandbox.shell import start_shell
from autograder.sandbox.statements import split


class Template:
    def __init__(self, control: socket.socket) -> None:
        self.control = control
        self.shell = start_shell()
        self.scratch: dict[int, tempfile.TemporaryDirectory[str]] = {}
        pictures.warm_up()
        split("%time 0", self.shell.transform_cell)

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

    def branch(self) -> int:
        """Fork a template for one exercise, so that nothing that it loads can reach another's notebooks."""
        with contextlib.suppress(ChildProcessError):
            while os.waitpid(-1, os.WNOHANG)[0]:  # Branches that have ended
                pass
        with self._receive_socket() as control:
            pid = os.fork()
            if not pid:
                self.control.close()
                self.control = control
                self.live()
        return pid

    def live(self) -> NoReturn:
        try:
            # Orphans come to us, so that none escapes being counted or reaped.
            confine.prctl(confine.PR_SET_CHILD_SUBREAPER, 1)
            self.serve()
        finally:
            os._exit(0)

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
        with self._receive_socket() as channel:
            if cage["sandboxed"]:
                confine.prepare(cage["secrets"])
            scratch = tempfile.TemporaryDirectory(prefix="dimred-")
            pid = os.fork()
            if not pid:
                self._become_child(channel, os.path.realpath(scratch.name), **cage)
        self.scratch[pid] = scratch
        return pid, scratch.name

    def _receive_socket(self) -> socket.socket:
        _, descriptors, _, _ = socket.recv_fds(self.control, 1, 1)
        return socket.socket(fileno=descriptors[0])

    def _become_child(
        self,
        channel: socket.socket,
        scratch: str,
        sandboxed: bool,
        secrets: tuple[str, ...],
        user: int | None,
        landlock_abi: int | None,
        limits: dict[str, Any],
    ) -> NoReturn:
        try:
            confine.start_own_session()
            self.control.close()
            channel.set_inheritable(False)
            os.chdir(scratch)
            confine.limit_resources(limits["memory_mb"], limits["disk_mb"])
            if sandboxed:
                confine.confine(scratch, secrets, landlock_abi)
            elif user is not None:
                confine.become(user, scratch)
            confine.prctl(confine.PR_SET_PDEATHSIG, signal.SIGKILL)
            os.environ["HOME"] = os.environ["TMPDIR"] = tempfile.tempdir = scratch
            patch_child()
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


def main(descriptor: int) -> NoReturn:
    template = Template(socket.socket(fileno=descriptor))
    gc.freeze()
    # The worker hears why a start failed. From here on all output is discarded, as standard output is.
    os.dup2(sys.stdout.fileno(), sys.stderr.fileno())
    template.live()
