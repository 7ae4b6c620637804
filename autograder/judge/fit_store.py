"""Remembered fits, as the worker sees them: opaque bytes on disk, shared by every worker on a machine."""

import contextlib
import os
import struct
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

from filelock import FileLock

from autograder.course import ENGINE
from autograder.files import MB, cache_folder, digest, read_cached, write_cached
from autograder.judge.clock import Budget
from autograder.judge.supervisor import Cage, Died, Supervisor

STORE_MB = 2048
STATE_MB = 128
LEAST_COST = 0.01
"""Of a fit that fails: about what starting its process takes."""
COST = struct.Struct("<d")


class FitStore:
    def __init__(self, cage: Cage, rules: dict[str, Any], toolchain: str) -> None:
        # A fitted state can be far larger than any answer: MDS keeps every pairwise distance.
        self._cage = replace(cage, limits=cage.limits.model_copy(update={"answer_mb": STATE_MB}))
        self.rules = rules
        self._salt = digest(repr(rules), toolchain, (ENGINE / "sandbox" / "fits.py").read_bytes())
        self._folder = cache_folder() / "fits"
        self.asked = self.remembered = 0

    def __call__(self, request: bytes) -> tuple[bytes | None, float]:
        """The fitted state and its cost. Without a state, the student's process meets the same failure."""
        key = digest(self._salt, request)
        path = self._folder / key
        self.asked += 1
        # Whoever asks second waits for the first. A fixed set of lock files keeps the folder bounded.
        with FileLock(cache_folder() / "locks" / key[:3], poll_interval=0.02):
            if stored := read_cached(path):
                _mark_used(path)
                self.remembered += 1
                return stored[COST.size :], COST.unpack_from(stored)[0]
            state, cost = self._fit(request)
            if state:
                write_cached(path, COST.pack(cost) + state)
                _mark_used(path)
                self._evict()
        return state, cost

    def _fit(self, request: bytes) -> tuple[bytes | None, float]:
        budget = Budget(self._cage.limits.notebook_seconds)
        with contextlib.closing(Supervisor(self._cage)) as clean, contextlib.suppress(Died):
            reply = clean.ask(("fit", request, self.rules), self._cage.limits.cell_seconds, budget)
            if reply.status == "ok" and not reply.overran:
                return reply.value, reply.seconds
        return None, max(LEAST_COST, self._cage.limits.notebook_seconds - budget.left)

    def _evict(self) -> None:
        room = STORE_MB * MB
        with contextlib.suppress(OSError):  # Another worker may be doing the same.
            for entry in sorted(os.scandir(self._folder), key=lambda entry: -entry.stat().st_mtime_ns):
                room -= entry.stat().st_size
                if room < 0:
                    os.unlink(entry)  # noqa: PTH108


def _mark_used(path: Path) -> None:
    """By our own clock, since the kernel stamps files too coarsely to order them."""
    now = time.time_ns()
    with contextlib.suppress(OSError):
        os.utime(path, ns=(now, now))
