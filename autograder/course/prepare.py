"""Runs an exercise's `prepare.py` from the working folder, in a process of its own."""

import inspect
import runpy
import sys
from pathlib import Path

from autograder import wire

if __name__ == "__main__":
    prepare = runpy.run_path("prepare.py")["prepare"]
    arguments = {name: Path(path) for name, _, path in (word.partition("=") for word in sys.argv[1:])}
    if "handout" in inspect.signature(prepare).parameters:
        arguments["handout"] = Path("handout")
        arguments["handout"].mkdir()
    Path(".facts").write_bytes(wire.encode(prepare(**arguments)))
