"""Runs an exercise's `prepare.py` from the working folder, in a process of its own."""

import inspect
import runpy
import sys
import traceback
from pathlib import Path

from autograder import wire


class HandoutPath(type(Path())):  # type: ignore[misc]
    """Where `prepare` may make a folder, whether or not the exercise's own files have made it already."""

    def mkdir(self, mode: int = 0o777, parents: bool = False, exist_ok: bool = False) -> None:
        super().mkdir(mode, parents, exist_ok=True)


def main(data: list[str]) -> None:
    """Each of `data` is `name=path`."""
    prepare = runpy.run_path("prepare.py")["prepare"]
    arguments = {}
    for entry in data:
        name, _, path = entry.partition("=")
        arguments[name] = Path(path)
    if "handout" in inspect.signature(prepare).parameters:
        arguments["handout"] = HandoutPath("handout")
        arguments["handout"].mkdir()
    Path(".facts").write_bytes(wire.encode(prepare(**arguments)))


def describe(error: Exception) -> str:
    description = " ".join(f"{type(error).__name__}: {error}".split())
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if frame.filename == "prepare.py":
            return f"{description} (line {frame.lineno}: {frame.line})"
    return description


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except Exception as error:
        sys.exit(describe(error))
