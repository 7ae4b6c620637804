"""Every use that the judge makes of another library's private parts. One whose target is gone fails."""

import importlib
import importlib.util
import sys
import types
from functools import cache
from pathlib import Path
from typing import Any


@cache
def otter_tests() -> Any:
    """otter's test runner, without the two seconds that its package spends importing exporters."""
    spec: Any = importlib.util.find_spec("otter")
    package = types.ModuleType("otter_test_files")
    package.__path__ = [str(Path(spec.origin).parent / "test_files")]
    sys.modules[package.__name__] = package
    return importlib.import_module("otter_test_files.exception_test")
