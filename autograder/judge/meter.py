"""Sampling what a child and all of its descendants use. The kernel's own limits are per process."""

import contextlib
import math
import os
import stat
import sys
from collections.abc import Iterator
from pathlib import Path

import psutil

from autograder.course.settings import Limits
from autograder.files import MB

MOST_FILES = 10_000
GONE = (psutil.Error, OSError)
BUSY = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)


class DiskWatch:
    """The least room that the disk with the scratch folders was seen to have."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self.least_free = math.inf

    def look(self) -> None:
        status = os.statvfs(self._folder)
        out_of_files = status.f_files and not status.f_favail
        self.least_free = min(self.least_free, 0 if out_of_files else status.f_bavail * status.f_frsize)


class Meter:
    def __init__(self, template_pid: int, pid: int, scratch: Path, limits: Limits) -> None:
        self._template = psutil.Process(template_pid)
        self._child = psutil.Process(pid)
        self._scratch = scratch
        self._limits = limits
        self._group = [self._child]
        self._seconds = 0.0
        self._inherited = self._template.memory_info().rss
        self.peak_mb = 0.0

    def cpu_seconds(self) -> float:
        seconds = 0.0
        for process in self._group:
            with contextlib.suppress(*GONE):
                seconds += sum(process.cpu_times()[:4])
        self._seconds = max(self._seconds, seconds)
        return self._seconds

    def runnable(self) -> bool:
        """Whether anything is on a core or waiting for one, which on a busy machine is not idling."""
        for process in self._group:
            with contextlib.suppress(*GONE):
                if any(thread.status() in BUSY for thread in _threads(process)):
                    return True
        return False

    def child_ended(self) -> bool:
        try:
            return self._child.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    def excess(self) -> str | None:
        """What the notebook now has too much of, if anything."""
        self._group = [self._child, *self._descendants()]
        if len(self._group) > self._limits.processes:
            return f"started more than {self._limits.processes} processes"
        if self.memory() - self._inherited > self._limits.memory_mb * MB:
            return out_of_memory(self._limits)
        if self._over_quota():
            return f"wrote more than {self._limits.disk_mb} MB or {MOST_FILES:,} files"
        return None

    def memory(self) -> int:
        total = 0
        for process in self._group:
            with contextlib.suppress(*GONE):
                # A forked process shares most of its pages, which must not count twice.
                total += process.memory_info().rss if process is self._child else _own_memory(process)
        self.peak_mb = max(self.peak_mb, total / MB)
        return total

    def _descendants(self) -> Iterator[psutil.Process]:
        for process in self._template.children(recursive=True):
            with contextlib.suppress(*GONE):
                if process != self._child and os.getpgid(process.pid) == self._child.pid:
                    yield process

    def _over_quota(self) -> bool:
        used = 0
        try:
            for count, status in enumerate(self._files()):
                used += status.st_blocks * 512
                if count > MOST_FILES or used > self._limits.disk_mb * MB:
                    return True
        except OSError:
            return True  # A folder that cannot be measured could hide any amount.
        return False

    def _files(self) -> Iterator[os.stat_result]:
        folders = [str(self._scratch)]
        while folders:
            with (
                contextlib.suppress(FileNotFoundError, NotADirectoryError),
                os.scandir(folders.pop()) as found,
            ):
                for entry in found:
                    yield entry.stat(follow_symlinks=False)
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(entry.path)
        # Files that are open but have no name take space too.
        for process in self._group:
            with contextlib.suppress(OSError):
                for link in Path(f"/proc/{process.pid}/fd").iterdir():
                    status = link.stat()
                    if stat.S_ISREG(status.st_mode) and not status.st_nlink:
                        yield status


def out_of_memory(limits: Limits) -> str:
    return f"used more than {limits.memory_mb} MB of memory"


def _threads(process: psutil.Process) -> list[psutil.Process]:
    """Linux has a status for each, and that of the process is only its first thread's."""
    if sys.platform != "linux" or process.num_threads() == 1:
        return [process]
    return [psutil.Process(thread.id) for thread in process.threads()]


def _own_memory(process: psutil.Process) -> int:
    try:
        memory = process.memory_full_info()
    except psutil.AccessDenied:
        return process.memory_info().rss
    return getattr(memory, "pss", memory.uss)
