"""Making a notebook's paths work though they are another machine's. This is help, and no part of confinement.

A path that ends in a file of the handout finds the course's copy. What is written elsewhere lands in scratch,
and is found there again.
"""

import builtins
import contextlib
import io
import os
import sys
from collections.abc import Callable, Iterable
from typing import Any

ELSEWHERE = ".elsewhere"
SYSTEM = ("/dev", "/proc", "/sys", "/usr", "/etc", "/lib", "/lib64", "/bin", "/sbin")
WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT
_real_stat = os.stat
_real_mkdir = os.mkdir


class Paths:
    def __init__(self, scratch: str, handout: Iterable[str]) -> None:
        self._scratch = scratch
        libraries = [sys.prefix, sys.base_prefix, *sys.path]
        self._ours = [folder for folder in (*SYSTEM, *libraries) if folder and folder != scratch]
        self._handout = set(handout)
        for name in handout:
            while name := os.path.dirname(name):
                self._handout.add(name)
        self.redirected: dict[str, str] = {}
        """The handout's file that each path of another machine was taken for, when it was opened."""

    def for_reading(self, path: str, opening: bool = False) -> str:
        place = self._place(path)
        if place is None:
            return path
        if _exists(place):
            return path if self._is_in_scratch(path) else place
        name = self._handout_file(path)
        if name is None:
            return path
        if opening:
            self.redirected[path] = name
        return os.path.join(self._scratch, name)

    def for_writing(self, path: str) -> str:
        place = self._place(path)
        if place is None:
            return path
        _make_folder(os.path.dirname(place))  # It was there on the student's machine.
        return path if self._is_in_scratch(path) else place

    def for_entering(self, path: str) -> str:
        """A folder of another machine is where the notebook lay, which is where it lies now."""
        found = self.for_reading(path)
        return found if self._is_in_scratch(found) and _exists(found) else "."

    def _place(self, path: str) -> str | None:
        """Where the path is kept in scratch. None for what belongs to the system or to a library."""
        whole = os.path.abspath(path)
        if _is_within(whole, self._scratch):
            return whole
        if any(_is_within(whole, folder) for folder in self._ours):
            return None
        return os.path.join(self._scratch, ELSEWHERE) + whole

    def _is_in_scratch(self, path: str) -> bool:
        return _is_within(os.path.abspath(path), self._scratch)

    def _handout_file(self, path: str) -> str | None:
        """The one whose own path ends in the most of this one, in any letter case and with either slash."""
        parts = path.replace("\\", "/").rstrip("/").casefold().split("/")
        for start in range(len(parts)):
            ending = "/" + "/".join(parts[start:])
            found = [name for name in self._handout if f"/{name}".casefold().endswith(ending)]
            if found:
                return found[0] if len(found) == 1 else None
        return None


_paths: Paths | None = None


def begin(scratch: str, handout: Iterable[str]) -> Paths:
    global _paths
    _paths = Paths(scratch, list(handout))
    return _paths


def intercept() -> None:
    """Stand before each function that Python reaches files through. Until `begin`, nothing changes."""
    builtins.open = io.open = _Redirected(io.open, _opened)
    rules: dict[str, tuple[Rule, ...]] = {
        "open": (_opened_by_flags,),
        "chdir": (_entered,),
        **dict.fromkeys(("stat", "lstat", "access", "listdir", "scandir"), (_read,)),
        **dict.fromkeys(("mkdir", "remove", "unlink", "rmdir"), (_written,)),
        **dict.fromkeys(("rename", "replace"), (_read, _written)),
    }
    for name, own_rules in rules.items():
        original = getattr(os, name)
        redirected = _Redirected(original, *own_rules)
        setattr(os, name, redirected)
        # `shutil` looks in these for what a function can do.
        for able in (os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks):
            if original in able:
                able.add(redirected)


Rule = Callable[[Paths, str, Any], str]
"""From a path, and the mode or flags that came with it, to the path to use."""


class _Redirected:
    """A class, because a function that is stored in another class would turn into its method."""

    def __init__(self, original: Callable[..., Any], *rules: Rule) -> None:
        self._original = original
        self._rules = rules
        self.__name__ = original.__name__

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        relative_to_descriptor = any(keywords[name] is not None for name in keywords if "dir_fd" in name)
        if _paths is None or relative_to_descriptor:
            return self._original(*arguments, **keywords)
        if not arguments and "file" in keywords:
            arguments = (keywords.pop("file"),)
        mode = arguments[1] if arguments[1:] else keywords.get("mode", keywords.get("flags"))
        changed = list(arguments)
        for index, (rule, path) in enumerate(zip(self._rules, arguments)):
            if isinstance(path, str | os.PathLike):
                given = os.fsdecode(path)
                found = rule(_paths, given, mode)
                changed[index] = path if found == given else found
        return self._original(*changed, **keywords)


def _opened(paths: Paths, path: str, mode: str | None) -> str:
    if set(mode or "r") & set("wax"):
        return paths.for_writing(path)
    return paths.for_reading(path, opening=True)


def _opened_by_flags(paths: Paths, path: str, flags: int) -> str:
    return paths.for_writing(path) if flags & WRITING else paths.for_reading(path, opening=True)


def _read(paths: Paths, path: str, _: Any) -> str:
    return paths.for_reading(path)


def _written(paths: Paths, path: str, _: Any) -> str:
    return paths.for_writing(path)


def _entered(paths: Paths, path: str, _: Any) -> str:
    return paths.for_entering(path)


def _is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(f"{folder}/")


def _exists(path: str) -> bool:
    try:
        _real_stat(path)
    except (OSError, ValueError):
        return False
    return True


def _make_folder(folder: str) -> None:
    missing = []
    while not _exists(folder):
        missing.append(folder)
        folder = os.path.dirname(folder)
    with contextlib.suppress(OSError, ValueError):  # The write itself then says what is wrong.
        for folder in reversed(missing):
            _real_mkdir(folder)
