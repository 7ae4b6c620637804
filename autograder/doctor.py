"""Trying each protection on a marker of our own, from inside a real child."""

import contextlib
import os
import socket
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from autograder.course.settings import Limits
from autograder.judge.launcher import Launcher
from autograder.judge.meter import DiskWatch
from autograder.judge.supervisor import Cage, Died, Supervisor
from autograder.machine import obstacle

LIMITS = Limits(cell_seconds=0.5, idle_seconds=0.5, memory_mb=200, disk_mb=8, processes=8)
VARIABLE = "DIMRED_DOCTOR_MARKER"
REFUSED = "PermissionError"
# What is protected, code that defies the protection, and words that show it was stopped.
TRIALS = (
    ("Other files cannot be read", "open({marker!r}).read()", REFUSED),
    ("Other folders cannot be listed", "os.listdir({folder!r})", REFUSED),
    # `posix` goes straight to the kernel, where `open` would be sent to the scratch folder.
    ("Other files cannot be written", "posix.open({marker!r}, os.O_WRONLY)", REFUSED),
    ("Other files cannot be emptied", "posix.open({marker!r}, os.O_ACCMODE | os.O_TRUNC)", REFUSED),
    ("Environment variables are hidden", f"os.environ[{VARIABLE!r}]", "KeyError"),
    ("There is no network", "socket.create_connection(('127.0.0.1', {port}))", REFUSED),
    ("Other processes cannot be signalled", "os.kill({pid}, signal.SIGCONT)", REFUSED),
    ("Other processes cannot be inspected", "open('/proc/{pid}/environ').read()", REFUSED),
    (
        "CPU time is limited",
        "end = time.process_time() + 3\nwhile time.process_time() < end: pass",
        "time limit",
    ),
    ("Waiting is limited", "time.sleep(10)", "waited"),
    ("Memory is limited", "b'x' * 400_000_000", "MemoryError"),
    (
        "Disk space is limited",
        "for n in range(9): open(str(n), 'wb').write(bytes(2**21))\ntime.sleep(5)",
        "wrote",
    ),
    ("Processes are limited", "os.system('for n in $(seq 12); do sleep 5 & done; wait')", "processes"),
)


def examine(sandboxed: bool = True) -> dict[str, bool]:
    """Whether each protection holds on this machine."""
    with contextlib.ExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory())
        marker = Path(folder, "marker")
        marker.write_text("marker")
        server = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        bystander = stack.enter_context(
            subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE)
        )
        stack.callback(bystander.kill)
        os.environ[VARIABLE] = "marker"
        stack.callback(os.environ.pop, VARIABLE)
        launcher = stack.enter_context(contextlib.closing(Launcher()))
        cage = Cage(launcher.template(), LIMITS, sandboxed and not obstacle(), (folder,), DiskWatch(folder))
        markers = {
            "folder": folder,
            "marker": str(marker),
            "port": server.getsockname()[1],
            "pid": bystander.pid,
        }
        findings = {claim: sign in _attempt(cage, code.format(**markers)) for claim, code, sign in TRIALS}
        return findings | {"Nothing outlives a notebook": _leaves_nothing(cage)}


def _attempt(cage: Cage, code: str) -> str:
    with contextlib.closing(Supervisor(cage)) as child:
        try:
            reply = child.ask(
                ("cell", 1, f"import os, posix, signal, socket, time\n{code}"), LIMITS.cell_seconds
            )
        except Died as death:
            return str(death)
    return f"{reply.overran} {reply.value}"


def _leaves_nothing(cage: Cage) -> bool:
    with contextlib.closing(Supervisor(cage)) as child:
        child.ask(
            (
                "cell",
                1,
                "import subprocess\npid = subprocess.Popen(['sleep', '30'], start_new_session=True).pid",
            ),
            5,
        )
        leftover = psutil.Process(child.ask(("value", "pid"), 5).value)
    if leftover.is_running():
        leftover.kill()
        return False
    return not child.scratch.exists()
