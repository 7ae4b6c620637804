"""The student's process: it runs cells, then serves values and calls.

Student code can tamper with anything here. It gains nothing by that, since all it can send is answers.
"""

import contextlib
import os
import signal
import socket
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from autograder import wire
from autograder.expect.artists import figure_of
from autograder.expect.plain import describe_error, plain, similar_name
from autograder.files import MB
from autograder.run import fits
from autograder.run.pictures import draw
from autograder.run.protocol import INTERRUPT, OUT_OF_MEMORY
from autograder.run.shell import Shell, seed_everything


class TimeLimit(BaseException):
    """Not an Exception, so that a student's `except Exception` lets it through."""


class Child:
    def __init__(self, shell: Shell, channel: socket.socket, memory_mb: int, answer_mb: int) -> None:
        self.shell, self.channel = shell, channel
        self.memory, self.largest = memory_mb * MB, answer_mb * MB
        self.pid, self.scratch = os.getpid(), str(Path.cwd())
        self.interruptible = False

    def serve(self) -> None:
        while True:
            request, *arguments = wire.receive(self.channel)
            reply = self._answer(getattr(self, request), arguments)
            if os.getpid() != self.pid:
                return  # A cell forked, and only the original may answer.
            self.channel.sendall(wire.frame(reply))

    def _answer(self, handler: Callable[..., Any], arguments: list[Any]) -> bytes:
        try:
            with self._interruptible(True):
                reply = wire.encode(("ok", handler(*arguments)))
        except BaseException as error:
            return wire.encode(("error", self._describe(error)))
        return reply if len(reply) <= self.largest else wire.encode(("too-large", None))

    @contextlib.contextmanager
    def _interruptible(self, allowed: bool) -> Iterator[None]:
        signal.signal(INTERRUPT, self._interrupt)
        before, self.interruptible = self.interruptible, allowed
        try:
            yield
        finally:
            self.interruptible = before

    def _interrupt(self, *_: Any) -> None:
        if self.interruptible:
            raise TimeLimit

    def _describe(self, error: BaseException) -> str:
        if isinstance(error, MemoryError):
            # If what filled the memory is still held, later cells need a fresh start.
            try:
                bytes(self.memory // 2)
            except MemoryError:
                os._exit(OUT_OF_MEMORY)
        return describe_error(error).replace(self.scratch, ".")

    def _ask_for_fit(self, request: bytes) -> bytes | None:
        if len(request) > self.largest // 2 or os.getpid() != self.pid:
            return None
        with self._interruptible(False):
            wire.send(self.channel, ("fit", request))
            return wire.receive(self.channel)

    def setup(self, modules: dict[str, bytes], given: dict[str, bytes], remember: dict[str, Any]) -> None:
        Path("tests").mkdir()
        for name, content in given.items():
            _create(name, content)
        for name, content in modules.items():
            # A file of the student's whose name is taken, or impossible, is left out.
            with contextlib.suppress(OSError, ValueError):
                if Path(name).resolve().is_relative_to(self.scratch):
                    _create(name, content)
        # Last, so that a student's module never replaces a library.
        sys.path.append(self.scratch)
        fits.remember(remember, self._ask_for_fit)
        seed_everything()

    def cell(self, source: str) -> tuple[str, int | None] | None:
        error, line = self.shell.run(source)
        return None if error is None else (self._describe(error), line)

    def missing(self, names: list[str]) -> dict[str, str]:
        """For each name that holds nothing, the one that may be a misspelling of it."""
        held = self.shell.user_ns
        others = [name for name in held if isinstance(name, str) and name not in names]
        return {name: similar_name(name, others) for name in names if name not in held}

    def value(self, name: str) -> Any:
        return plain(self.shell.user_ns[name])

    def call(self, name: str, arguments: tuple[Any, ...]) -> Any:
        return plain(self.shell.user_ns[name](*arguments))

    def picture(self, name: str) -> bytes | None:
        figure = figure_of(self.shell.user_ns[name])
        return draw(figure) if figure.axes else None

    def fit(self, request: bytes, rules: dict[str, Any]) -> bytes:
        """Asked only of a child that has run no cell."""
        return fits.perform(request, rules)


def _create(name: str, content: bytes) -> None:
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    with Path(name).open("xb") as file:
        file.write(content)
