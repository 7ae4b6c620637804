"""The student's process: it runs cells, then serves values and calls.

Student code can tamper with anything here. It gains nothing by that, since all it can send is answers.
"""

import contextlib
import copy
import os
import signal
import socket
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from autograder import wire
from autograder.expect.calls import kinds_of, perform
from autograder.expect.figures.artists import figure_of
from autograder.expect.plain import describe_error, plain, similar_name
from autograder.sandbox import fits, paths
from autograder.sandbox.blame import with_globals_used
from autograder.sandbox.cells import Cells, TimeLimit
from autograder.sandbox.patches import seed_everything
from autograder.sandbox.pictures import draw
from autograder.sandbox.protocol import INTERRUPT, MB, OUT_OF_MEMORY
from autograder.sandbox.shell import Shell
from autograder.sandbox.tracebacks import with_cell_numbers

MOST_PATHS = 5


class Child:
    """Each public method but `serve` is a request that the judge can make."""

    def __init__(self, shell: Shell, channel: socket.socket, memory_mb: int, answer_mb: int) -> None:
        self._channel = channel
        self._names: dict[str, Any] = shell.user_ns
        self._cells = Cells(shell, self._describe)
        self._memory = memory_mb * MB
        self._largest = answer_mb * MB
        self._pid = os.getpid()
        self._scratch = str(Path.cwd())
        self._interruptible = False
        self._kept: dict[str, dict[str, Any]] = {}
        """For a function or model: every name as it was at the end of its question."""
        self._last_error: dict[str, Any] = {}

    def serve(self) -> None:
        while True:
            request, *arguments = wire.receive(self._channel)
            reply = self._answer(getattr(self, request), arguments)
            if os.getpid() != self._pid:
                return  # A cell forked, and only the original may answer.
            self._channel.sendall(wire.frame(reply))

    def setup(self, modules: dict[str, bytes], given: dict[str, bytes], remember: dict[str, Any]) -> None:
        Path("tests").mkdir()  # The first handouts' first cell looks for it.
        for name, content in given.items():
            _create(name, content)
        for name, content in modules.items():
            # A file of the student's whose name is taken, or impossible, is left out.
            with contextlib.suppress(OSError, ValueError):
                if self._is_in_scratch(name):
                    _create(name, content)
        # Last, so that a student's module never replaces a library.
        sys.path.append(self._scratch)
        self._paths = paths.begin(self._scratch, [name for name in given if not name.startswith(".")])
        fits.remember(remember, self._ask_for_fit)
        seed_everything()

    def cell(self, number: int, source: str) -> dict[str, Any]:
        return self._cells.start(number, source)

    def go_on(self) -> dict[str, Any]:
        return self._cells.go_on()

    def give_up(self, line: int) -> dict[str, Any]:
        return self._cells.give_up(line)

    def leave_out(self, number: int, source: str) -> None:
        self._cells.leave_out(number, source)

    def survey(self, names: list[str], every_answer: list[str]) -> dict[str, Any]:
        """What is known of these answers without their values."""
        others = [name for name in self._names if isinstance(name, str) and name not in every_answer]
        return {
            "missing": {name: similar_name(name, others) for name in names if name not in self._names},
            "causes": {name: sorted(self._cells.blame.causes_of([name])) for name in names},
            "changed": [name for name in names if self._has_changed(name)],
            "paths": list(self._paths.redirected.items())[:MOST_PATHS],
        }

    def keep(self, names: list[str]) -> None:
        """So that these functions and models can later be used as they are now."""
        for name in names:
            value = self._names.get(name)
            if callable(value) or hasattr(type(value), "fit"):
                self._kept[name] = self._names.copy()
            # A later `fit` changes a model in place.
            if hasattr(type(value), "fit"):
                with contextlib.suppress(Exception):
                    self._kept[name][name] = copy.deepcopy(value)

    def value(self, name: str) -> Any:
        return plain(self._names[name])

    def use(self, request: tuple[Any, ...], as_kept: bool) -> Any:
        now = self._names.copy()
        if as_kept:
            self._set_names(self._kept[request[0]])
        try:
            return perform(self._names, request)
        except BaseException as error:
            self._last_error = {"place": self._cells.deepest_place(error), "kinds": kinds_of(error)}
            raise
        finally:
            if as_kept:
                self._set_names(now)

    def last_error(self) -> dict[str, Any]:
        return self._last_error

    def picture(self, name: str) -> bytes | None:
        figure = figure_of(self._names[name])
        return draw(figure) if figure.axes else None

    def fit(self, request: bytes, rules: dict[str, Any]) -> bytes:
        """Asked only of a child that has run no cell."""
        return fits.perform(request, rules)

    def _answer(self, handler: Callable[..., Any], arguments: list[Any]) -> bytes:
        try:
            with self._interruptions(True):
                reply = wire.encode(("ok", handler(*arguments)))
        except BaseException as error:
            return wire.encode(("error", self._describe(error)))
        return reply if len(reply) <= self._largest else wire.encode(("too-large", None))

    @contextlib.contextmanager
    def _interruptions(self, allowed: bool) -> Iterator[None]:
        signal.signal(INTERRUPT, self._interrupt)
        before = self._interruptible
        self._interruptible = allowed
        try:
            yield
        finally:
            self._interruptible = before

    def _interrupt(self, *_: Any) -> None:
        if self._interruptible:
            raise TimeLimit

    def _describe(self, error: BaseException) -> str:
        if isinstance(error, MemoryError):
            # If what filled the memory is still held, later cells need a fresh start.
            try:
                bytes(self._memory // 2)
            except MemoryError:
                os._exit(OUT_OF_MEMORY)
        try:
            return with_cell_numbers(describe_error(error)).replace(self._scratch, ".")
        except Exception:  # Its own `__str__` fails.
            return type(error).__name__

    def _ask_for_fit(self, request: bytes) -> bytes | None:
        if len(request) > self._largest // 2 or os.getpid() != self._pid:
            return None
        with self._interruptions(False):
            wire.send(self._channel, ("fit", request))
            return wire.receive(self._channel)

    def _has_changed(self, name: str) -> bool:
        """Whether a kept function, or a name that it uses, has been given another value since."""
        kept = self._kept.get(name)
        if kept is None:
            return False
        if kept[name] is not self._names.get(name):
            return True
        return any(
            kept.get(used) is not self._names.get(used) for used in with_globals_used([name], self._names)
        )

    def _set_names(self, names: dict[str, Any]) -> None:
        self._names.clear()
        self._names.update(names)

    def _is_in_scratch(self, name: str) -> bool:
        return Path(name).resolve().is_relative_to(self._scratch)


def _create(name: str, content: bytes) -> None:
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    with Path(name).open("xb") as file:
        file.write(content)
