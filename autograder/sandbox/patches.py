"""Every change that we make to another library for a student's notebook. One whose target is gone fails."""

import builtins
import concurrent.futures
import getpass
import importlib.abc
import importlib.machinery
import multiprocessing
import pdb
import random
import sys
from collections.abc import Callable
from multiprocessing.context import BaseContext
from types import ModuleType
from typing import Any
from unittest.mock import MagicMock

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
from matplotlib.text import Text

from autograder.sandbox.processes import ON_THREADS

STAND_INS = ("otter", "nbgrader_marks", "google.colab")
"""These, and every module in them, accept any call and do nothing."""
SEED = 0


def nothing(*_: Any, **__: Any) -> None:
    pass


def patch_template(show: Callable[..., None]) -> None:
    """Nothing may wait for a person, or need what only the student's machine has."""
    _replace(builtins, "input", lambda *_: "")
    _replace(getpass, "getpass", lambda *_, **__: "")
    _replace(sys, "breakpointhook", nothing)
    _replace(pdb.Pdb, "set_trace", nothing)
    _replace(plt, "show", show)
    _replace(matplotlib, "use", nothing)
    # LaTeX changes how text looks, and never what a figure shows.
    matplotlib.rcParams.validate["text.usetex"] = lambda _: False
    set_usetex = Text.set_usetex
    _replace(Text, "set_usetex", lambda text, _: set_usetex(text, False))
    # Processes that share anything need shared memory, through which one student could reach the next.
    for name, stand_in in ON_THREADS.items():
        _replace(multiprocessing, name, stand_in)
        for context in _with_subclasses(BaseContext):
            setattr(context, name, staticmethod(stand_in))
    _replace(concurrent.futures, "ProcessPoolExecutor", concurrent.futures.ThreadPoolExecutor)
    sys.modules.setdefault("google", MagicMock(__path__=[]))
    sys.meta_path.insert(0, _StandIns())


def patch_child() -> None:
    # Compiled code is shared with every student, so a child may read that cache but not add to it.
    _when_imported("numba.core.caching", lambda caching: _replace(caching.Cache, "save_overload", nothing))
    # It would refuse a folder of another machine before `open` could make it.
    _when_imported("pandas.io.common", lambda common: _replace(common, "check_parent_directory", nothing))


def seed_everything() -> None:
    """Unseeded work stays valid, and gets the same numbers each time that it is graded."""
    seeds = random.Random(SEED)
    seed = random.Random.seed

    def seed_repeatably(generator: random.Random, a: Any = None, version: int = 2) -> None:
        seed(generator, seeds.getrandbits(64) if a is None else a, version)

    _replace(random.Random, "seed", seed_repeatably)
    _replace(random, "seed", vars(random)["_inst"].seed)
    random.seed(SEED)
    np.random.seed(SEED)
    _replace(np.random.bit_generator, "randbits", random.Random(SEED).getrandbits)
    _when_imported("torch", lambda torch: torch.manual_seed(SEED))


def _replace(owner: Any, name: str, value: Any) -> None:
    getattr(owner, name)
    setattr(owner, name, value)


def _with_subclasses(cls: type) -> list[type]:
    return [cls, *cls.__subclasses__()]


def _when_imported(name: str, action: Callable[[Any], object]) -> None:
    if name in sys.modules:
        action(sys.modules[name])
    else:
        sys.meta_path.insert(0, _AfterImport(name, action))


class _AfterImport(importlib.abc.MetaPathFinder):
    def __init__(self, name: str, action: Callable[[Any], object]) -> None:
        self._name = name
        self._action = action

    def find_spec(self, name: str, path: Any, target: Any = None) -> Any:
        spec: Any = importlib.machinery.PathFinder.find_spec(name, path) if name == self._name else None
        if spec and spec.loader:
            execute = spec.loader.exec_module

            def execute_then_act(module: ModuleType) -> None:
                execute(module)
                self._action(module)

            spec.loader.exec_module = execute_then_act
        return spec


class _StandIns(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    def find_spec(self, name: str, path: Any, target: Any = None) -> Any:
        if any(name == ours or name.startswith(f"{ours}.") for ours in STAND_INS):
            return importlib.machinery.ModuleSpec(name, self, is_package=True)
        return None

    def create_module(self, spec: Any) -> Any:
        return MagicMock(__path__=[])

    def exec_module(self, module: ModuleType) -> None:
        pass
