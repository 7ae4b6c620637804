"""Remembered fits, as the worker sees them: opaque bytes on disk, shared by every worker on a machine."""

import contextlib
import os
import struct
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

from filelock import FileLock

from autograder.files import MB, cache_folder, digest, write_file
from autograder.run.supervisor import Cage, Died, Supervisor

STORE_MB, STATE_MB = 2048, 128
COST = struct.Struct("<d")


class FitStore:
    def __init__(self, cage: Cage, rules: dict[str, Any], toolchain: str) -> None:
        # A fitted state can be far larger than any answer: MDS keeps every pairwise distance.
        self._cage = replace(cage, limits=cage.limits.model_copy(update={"answer_mb": STATE_MB}))
        self.rules = rules
        self._salt = digest(repr(rules), toolchain, Path(__file__).with_name("fits.py").read_bytes())
        self._folder = cache_folder() / "fits"
        self.asked = self.remembered = 0

    def __call__(self, request: bytes) -> tuple[bytes | None, float]:
        key = digest(self._salt, request)
        path = self._folder / key
        self.asked += 1
        # Whoever asks second waits for the first. A fixed set of lock files keeps the folder bounded.
        with FileLock(cache_folder() / "locks" / key[:3], poll_interval=0.02):
            try:
                stored = path.read_bytes()
                _mark_used(path)
                self.remembered += 1
            except FileNotFoundError:
                stored = self._fit(request)
                # A full cache disk costs speed, never a grade.
                with contextlib.suppress(OSError):
                    if stored:
                        write_file(path, stored)
                        _mark_used(path)
                        self._evict()
        return (stored[COST.size :], COST.unpack_from(stored)[0]) if stored else (None, 0)

    def _fit(self, request: bytes) -> bytes:
        """Nothing where the fit fails: the student's own process then meets the same failure."""
        with contextlib.closing(Supervisor(self._cage)) as clean, contextlib.suppress(Died):
            reply = clean.ask(("fit", request, self.rules), self._cage.limits.cell_seconds)
            if reply.status == "ok" and not reply.overran:
                return COST.pack(reply.seconds) + reply.value
        return b""

    def _evict(self) -> None:
        room = STORE_MB * MB
        for entry in sorted(os.scandir(self._folder), key=lambda entry: -entry.stat().st_mtime_ns):
            room -= entry.stat().st_size
            if room < 0:
                os.unlink(entry)  # noqa: PTH108


def _mark_used(path: Path) -> None:
    """By our own clock, since the kernel stamps files too coarsely to order them."""
    now = time.time_ns()
    os.utime(path, ns=(now, now))
