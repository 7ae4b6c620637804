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
from autograder.judge.clock import SAMPLE_SECONDS, Budget, Clock
from autograder.judge.launcher import Template
from autograder.judge.meter import DiskWatch, Meter, out_of_memory
from autograder.sandbox.protocol import INTERRUPT, OUT_OF_MEMORY

ABI_VARIABLE = "DIMRED_LANDLOCK_ABI"
"""Lowers Landlock to what an older kernel has, to try the protections as they would be there."""
GRACE_SECONDS = 1.0
"""How long an interrupted child may go on before it is killed."""

FitService = Callable[[bytes], tuple[bytes | None, float]]
"""From a child's request to the fitted state, if it can be had, and its cost in CPU seconds."""


@dataclass(frozen=True)
class Cage:
    template: Template
    limits: Limits
    sandboxed: bool
    secrets: tuple[str, ...]
    disk: DiskWatch
    user: int | None = None
    deadline: float = math.inf


@dataclass(frozen=True)
class Reply:
    status: str
    """`ok`, `error`, `too-large` or `malformed`."""
    value: Any
    seconds: float
    overran: str | None
    """How it passed a time limit, if it did."""


class Died(Exception):
    """The child is gone. The message says what its code did, without a subject."""

    def __init__(self, cause: str, timed_out: bool = False) -> None:
        super().__init__(cause)
        self.timed_out = timed_out


class Supervisor:
    def __init__(self, cage: Cage, fits: FitService | None = None) -> None:
        self._cage = cage
        self._fits = fits
        settings = {
            "sandboxed": cage.sandboxed,
            "secrets": cage.secrets,
            "user": cage.user,
            "landlock_abi": int(os.environ.get(ABI_VARIABLE) or 0) or None,
            "limits": cage.limits.model_dump(),
        }
        self._pid, self.scratch, self._channel = cage.template.fork(settings)
        self._channel.setblocking(False)
        self.meter = Meter(cage.template.pid, self._pid, self.scratch, cage.limits)
        self._exit_code: int | None = None
        self._sampled = time.monotonic()
        self._since_sample = 0.0

    def close(self) -> int:
        if self._exit_code is None:
            self._exit_code = 0
            self._channel.close()
            self._exit_code = self._cage.template.end(self._pid, self.scratch)
        return self._exit_code

    def ask(self, request: tuple[Any, ...], seconds: float, budget: Budget | None = None) -> Reply:
        """`budget` is charged for the work and the waiting, however the request ends."""
        clock = Clock(
            self.meter, seconds, self._cage.limits.idle_seconds, budget or Budget(), self._cage.deadline
        )
        # The phase goes on from the last request, so that many short ones are sampled too.
        self._sampled = time.monotonic() - self._since_sample
        try:
            self._send(request, clock)
            while True:
                match self._receive(clock):
                    case ("fit", bytes(fit)):
                        self._send(self._fitted(fit, clock), clock)
                    case ("ok" | "error" | "too-large" | "malformed" as status, value):
                        self._cage.disk.look()
                        return Reply(status, value, clock.used(), clock.overran())
                    case _:
                        raise Died("interfered with the grader")
        except (EOFError, ConnectionError):
            self._cage.disk.look()
            raise Died(self._cause(self.close())) from None
        except Died:
            self.close()
            raise
        finally:
            self._since_sample = time.monotonic() - self._sampled
            clock.settle()

    def _cause(self, exit_code: int) -> str:
        self._cage.template.children_killed += exit_code == -signal.SIGKILL
        if exit_code == OUT_OF_MEMORY:
            return out_of_memory(self._cage.limits)
        return f"crashed Python ({signal.strsignal(-exit_code)})" if exit_code < 0 else "ended Python"

    def _fitted(self, request: bytes, clock: Clock) -> bytes | None:
        if not self._fits or clock.overran():
            return None
        began = time.monotonic()
        state, cost = self._fits(request)
        self._sampled += time.monotonic() - began
        # Charged on a hit as on a miss, so that no grade depends on who came first, and on a failure too.
        if not clock.charge(cost):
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
            until_sample = self._sampled + SAMPLE_SECONDS - time.monotonic()
            ready = poller.poll(max(0, math.ceil(until_sample * 1000)))
            if time.monotonic() - self._sampled >= SAMPLE_SECONDS:
                self._sample(clock)
            if ready:
                return
            # A process that the child forked may hold the channel open after the child has died.
            if self.meter.child_ended() and not poller.poll(0):
                raise EOFError

    def _sample(self, clock: Clock) -> None:
        elapsed = time.monotonic() - self._sampled
        self._sampled += elapsed
        self._cage.disk.look()
        if excess := self.meter.excess():
            raise Died(excess)
        clock.tick(elapsed, self._has_replied)
        if overran := clock.overran(GRACE_SECONDS):
            raise Died(overran, timed_out=True)
        if clock.overran():
            self._interrupt()

    def _has_replied(self) -> bool:
        """A child that waits for us is not idling."""
        return bool(select.select([self._channel], [], [], 0)[0])

    def _interrupt(self) -> None:
        os.kill(self._pid, INTERRUPT)
