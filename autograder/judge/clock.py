"""Timing student code: CPU time for work and wall time for waiting, so a busy machine changes no grade."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass

from autograder.errors import GraderError
from autograder.judge.meter import Meter

SAMPLE_SECONDS = 0.1
SLOWEST_MACHINE = 50
"""Wall time per second of limit, past which the machine is at fault and not the notebook."""
SHARE_OF_TIME_LEFT = 0.6
"""Before a deadline, no cell or call may use so much that nothing is left for the others."""


@dataclass
class Budget:
    """Seconds of work and waiting that many cells or calls share."""

    left: float = math.inf


class Clock:
    """For one cell or call."""

    def __init__(
        self, meter: Meter, seconds: float, idle_seconds: float, budget: Budget, deadline: float
    ) -> None:
        self._meter = meter
        self._limit = seconds
        self._idle_limit = idle_seconds
        self._budget = budget
        self._start = self._last_cpu = meter.cpu_seconds()
        now = time.monotonic()
        self._cutoff = now + SHARE_OF_TIME_LEFT * (deadline - now)
        self._wall = 0.0
        self.idle = 0.0

    def used(self) -> float:
        return self._meter.cpu_seconds() - self._start

    def charge(self, seconds: float) -> bool:
        """Whether the limits allow for it. Past them, only what a real run would have used counts."""
        left = min(self._limit, self._budget.left - self.idle) - self.used()
        self._start -= min(seconds, left + SAMPLE_SECONDS)
        return seconds <= left

    def tick(self, elapsed: float, has_replied: Callable[[], bool]) -> None:
        """Take one sample, which stands for the time since the last."""
        cpu = self._meter.cpu_seconds()
        # A long gap means that we were held up ourselves, and did not see what the child was doing.
        elapsed = min(elapsed, 3 * SAMPLE_SECONDS)
        self._wall += elapsed
        if not self._meter.runnable() and not has_replied():
            self.idle += max(0, elapsed - (cpu - self._last_cpu))
        self._last_cpu = cpu
        if self._wall > SLOWEST_MACHINE * (self._limit + 1) + self._idle_limit:
            raise GraderError("This machine is too busy: a notebook got almost no time on a core.")

    def overran(self, grace: float = 0) -> str | None:
        if self.idle > self._idle_limit + grace:
            return f"waited for more than {self._idle_limit:g} s"
        used = self.used()
        if used > self._limit + grace or time.monotonic() > self._cutoff + grace:
            return "ran past its time limit"
        if used + self.idle > self._budget.left + grace:
            return "ran past the notebook's time limit"
        return None

    def settle(self) -> None:
        self._budget.left -= self.used() + self.idle
