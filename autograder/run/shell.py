"""An IPython shell that treats cells as Jupyter would, but never waits and never shows anything."""

import builtins
import concurrent.futures
import getpass
import multiprocessing.pool
import pdb
import random
import re
import subprocess
import sys
import threading
import traceback
from multiprocessing.context import BaseContext
from typing import Any
from unittest.mock import MagicMock

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

INSTALLERS = ("pip", "pip3", "conda", "mamba", "micromamba", "uv", "apt", "apt-get")
INSTALLS = re.compile(rf"\b(?:{'|'.join(INSTALLERS)})\b.*\b(?:install|uninstall|update|add)\b")
INERT_MAGICS = (*INSTALLERS, "load_ext", "reload_ext", "autoreload", "config", "debug", "pdb", "gui")
STAND_INS = (
    "otter",
    "nbgrader_marks",
    "google.colab",
    "google.colab.drive",
    "google.colab.files",
    "google.colab.output",
)
SEED = 0


def _nothing(*_: Any, **__: Any) -> None:
    pass


class Shell(InteractiveShell):
    keeps_figures = False
    """Jupyter's default backend closes figures after each cell; the interactive ones do not."""

    showtraceback = showsyntaxerror = showindentationerror = show_usage_error = _nothing

    def run_line_magic(self, magic_name: str, line: str, _stack_depth: int = 1) -> Any:
        if magic_name == "matplotlib":
            self.keeps_figures = "inline" not in line
        elif magic_name not in INERT_MAGICS and self.find_line_magic(magic_name):
            return super().run_line_magic(magic_name, line, _stack_depth + 1)
        return None

    def system(self, command: str) -> None:
        if not INSTALLS.search(command):
            self.user_ns["_exit_code"] = subprocess.call(self.var_expand(command, depth=1), shell=True)

    def close_figures(self, *_: Any, **__: Any) -> None:
        if not self.keeps_figures:
            plt.close("all")

    def run(self, source: str) -> tuple[BaseException | None, int | None]:
        """What stopped the cell, if anything, and at which of its lines."""
        result = self.run_cell(source, store_history=False)
        self.close_figures()
        error = result.error_before_exec or result.error_in_exec
        if error is None:
            return None, None
        if result.error_before_exec:
            line = getattr(error, "lineno", None)
        else:
            frames = traceback.walk_tb(error.__traceback__)
            own = [
                (frame.f_code.co_filename, line) for frame, line in frames if frame.f_globals is self.user_ns
            ]
            line = next((line for name, line in reversed(own) if name == own[0][0]), None)
        # IPython drops blank lines from the top of a cell before it counts.
        skipped = source[: len(source) - len(source.lstrip())].count("\n")
        return error, line and line + skipped


def start_shell() -> Shell:
    """Called once, in the template, so that every child inherits the shell ready made."""
    shell = Shell.instance(config=Config({"HistoryManager": {"enabled": False}}))
    shell.display_formatter.format = lambda *_, **__: ({}, {})
    shell.user_ns.update(exit=sys.exit, quit=sys.exit)
    replacements: list[tuple[Any, str, Any]] = [
        (builtins, "input", lambda *_: ""),
        (getpass, "getpass", lambda *_, **__: ""),
        (sys, "breakpointhook", _nothing),
        (pdb.Pdb, "set_trace", _nothing),
        (plt, "show", lambda *_, **__: shell.close_figures()),
        (matplotlib, "use", _nothing),
        # Process pools need shared memory, through which one student could reach the next.
        (multiprocessing, "Pool", multiprocessing.pool.ThreadPool),
        (BaseContext, "Pool", multiprocessing.pool.ThreadPool),
        (BaseContext, "Lock", threading.Lock),
        (concurrent.futures, "ProcessPoolExecutor", concurrent.futures.ThreadPoolExecutor),
    ]
    for owner, name, replacement in replacements:
        setattr(owner, name, replacement)
    sys.modules.update({name: MagicMock() for name in STAND_INS})
    sys.modules.setdefault("google", MagicMock(__path__=[]))
    return shell


def seed_everything() -> None:
    """Unseeded work stays valid, and gets the same numbers each time that it is graded."""
    random.seed(SEED)
    np.random.seed(SEED)
    vars(np.random.bit_generator)["randbits"] = random.Random(SEED).getrandbits
    if "torch" in sys.modules:
        sys.modules["torch"].manual_seed(SEED)
