"""Timing one cell or call of a student's."""

import contextlib
import time
from collections.abc import Iterator

from autograder.run.meter import Meter

SAMPLE_SECONDS = 0.1
SLOWEST_MACHINE = 50
"""Wall time per second of limit, for work that neither clock can see."""
SHARE_OF_TIME_LEFT = 0.6
"""Before a deadline, no cell or call may use so much that nothing is left for the others."""


class Clock:
    """CPU time for work and wall time for idling, so that a busy machine changes no grade."""

    def __init__(self, meter: Meter, seconds: float, idle_seconds: float, deadline: float) -> None:
        self._meter, self._limit, self._idle_limit = meter, seconds, idle_seconds
        self._start = self._last_cpu = meter.cpu_seconds()
        self._last_tick = time.monotonic()
        self._idle = self._wall = 0.0
        self._cutoff = self._last_tick + SHARE_OF_TIME_LEFT * (deadline - self._last_tick)

    def used(self) -> float:
        return self._meter.cpu_seconds() - self._start

    def charge(self, seconds: float) -> bool:
        """Whether the limit allows for it. Past the limit, only what a real run would have used counts."""
        left = self._limit - self.used()
        self._start -= min(seconds, left + SAMPLE_SECONDS)
        return seconds <= left

    @contextlib.contextmanager
    def stopped(self) -> Iterator[None]:
        began = time.monotonic()
        yield
        self._last_tick += time.monotonic() - began

    def tick(self) -> None:
        now, cpu = time.monotonic(), self._meter.cpu_seconds()
        # A long gap means that we were held up ourselves, and did not see what the child was doing.
        elapsed = min(now - self._last_tick, 3 * SAMPLE_SECONDS)
        self._wall += elapsed
        if cpu == self._last_cpu and not self._meter.runnable():
            self._idle += elapsed
        self._last_tick, self._last_cpu = now, cpu

    def overran(self, grace: float = 0) -> str:
        if self._idle > self._idle_limit + grace:
            return f"waited for more than {self._idle_limit:g} s"
        longest = SLOWEST_MACHINE * self._limit + self._idle_limit
        if max(self.used() - self._limit, self._wall - longest, time.monotonic() - self._cutoff) > grace:
            return "ran past its time limit"
        return ""
