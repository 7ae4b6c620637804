"""Talking to one child without trusting it: every byte, second and megabyte has a limit."""

import math
import os
import select
import signal
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from autograder import wire
from autograder.course.settings import Limits
from autograder.files import MB
from autograder.run.clock import SAMPLE_SECONDS, Clock
from autograder.run.launcher import Launcher
from autograder.run.meter import Meter, out_of_memory
from autograder.run.protocol import INTERRUPT, OUT_OF_MEMORY

GRACE_SECONDS = 1.0
"""How long an interrupted child may go on before it is killed."""

FitService = Callable[[bytes], tuple[bytes | None, float]]
"""From a child's request to the fitted state, if it can be had, and its cost in CPU seconds."""


@dataclass(frozen=True)
class Cage:
    launcher: Launcher
    limits: Limits
    sandboxed: bool
    secrets: tuple[str, ...]
    user: int | None = None
    deadline: float = math.inf


@dataclass(frozen=True)
class Reply:
    status: str
    """`ok`, `error`, `too-large` or `malformed`."""
    value: Any
    seconds: float
    overran: str
    """How it passed a time limit, if it did."""


class Died(Exception):
    """The child is gone. The message says what its code did, without a subject."""

    def __init__(self, cause: str, timed_out: bool = False) -> None:
        super().__init__(cause)
        self.timed_out = timed_out


class Supervisor:
    def __init__(self, cage: Cage, fits: FitService | None = None) -> None:
        self._cage, self._fits = cage, fits
        settings: dict[str, Any] = {"sandboxed": cage.sandboxed, "secrets": cage.secrets, "user": cage.user}
        settings |= {"limits": cage.limits.model_dump()}
        self._pid, self.scratch, self._channel = cage.launcher.fork(settings)
        self._channel.setblocking(False)
        self.meter = Meter(cage.launcher.pid, self._pid, self.scratch, cage.limits)
        self._exit_code: int | None = None
        self._sampled = time.monotonic()

    def close(self) -> int:
        if self._exit_code is None:
            self._exit_code = 0
            self._channel.close()
            self._exit_code = self._cage.launcher.end(self._pid, self.scratch)
        return self._exit_code

    def ask(self, request: tuple[Any, ...], seconds: float) -> Reply:
        clock = Clock(self.meter, seconds, self._cage.limits.idle_seconds, self._cage.deadline)
        try:
            self._send(request, clock)
            while True:
                match self._receive(clock):
                    case ("fit", bytes(fit)):
                        self._send(self._fitted(fit, clock), clock)
                    case ("ok" | "error" | "too-large" | "malformed" as status, value):
                        return Reply(status, value, clock.used(), clock.overran())
                    case _:
                        raise Died("interfered with the grader")
        except (EOFError, ConnectionError):
            raise Died(self._cause(self.close())) from None
        except Died:
            self.close()
            raise

    def _cause(self, exit_code: int) -> str:
        self._cage.launcher.mishaps += exit_code == -signal.SIGKILL
        if exit_code == OUT_OF_MEMORY:
            return out_of_memory(self._cage.limits)
        return f"crashed Python ({signal.strsignal(-exit_code)})" if exit_code < 0 else "ended Python"

    def _fitted(self, request: bytes, clock: Clock) -> bytes | None:
        if not self._fits or clock.overran():
            return None
        with clock.stopped():
            state, cost = self._fits(request)
        # Charged on a hit as on a miss, so that no grade depends on who came first.
        if state and not clock.charge(cost):
            self._interrupt()
        return state

    def _send(self, value: Any, clock: Clock) -> None:
        unsent = memoryview(wire.frame(wire.encode(value)))
        while unsent:
            self._wait(select.POLLOUT, clock)
            unsent = unsent[self._channel.send(unsent) :]

    def _receive(self, clock: Clock) -> Any:
        (size,) = wire.LENGTH.unpack(self._read(wire.LENGTH.size, clock))
        if size > self._cage.limits.answer_mb * MB:
            raise Died("interfered with the grader")
        try:
            return wire.decode(self._read(size, clock))
        except wire.Malformed:
            return ("malformed", None)

    def _read(self, size: int, clock: Clock) -> bytes:
        data = bytearray()
        while len(data) < size:
            self._wait(select.POLLIN, clock)
            if not (part := self._channel.recv(min(size - len(data), MB))):
                raise EOFError
            data += part
        return bytes(data)

    def _wait(self, event: int, clock: Clock) -> None:
        poller = select.poll()
        poller.register(self._channel, event)
        while True:
            ready = poller.poll(SAMPLE_SECONDS * 1000)
            if time.monotonic() - self._sampled >= SAMPLE_SECONDS:
                self._sample(clock)
            if ready:
                return
            # A process that the child forked may hold the channel open after the child has died.
            if self.meter.child_ended() and not poller.poll(0):
                raise EOFError

    def _sample(self, clock: Clock) -> None:
        self._sampled = time.monotonic()
        if excess := self.meter.excess():
            raise Died(excess)
        clock.tick()
        if overran := clock.overran(GRACE_SECONDS):
            raise Died(overran, timed_out=True)
        if clock.overran():
            self._interrupt()

    def _interrupt(self) -> None:
        os.kill(self._pid, INTERRUPT)
