"""Finding an exercise's checks, by importing `public.py` and `hidden.py`. Nothing else discovers them."""

import contextlib
import sys
import threading
import traceback
from collections import Counter, UserDict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any

from autograder.errors import GraderError
from autograder.expect.checks import Check, checks_in
from autograder.files import Files, digest_files, write_files

COURSE_MODULES = ("reference", "public", "hidden")


@dataclass(frozen=True)
class ImportedChecks:
    checks: list[Check]
    """All of them, in the order of their files."""
    public: dict[str, Any]
    """The namespace of `public.py`."""
    hidden: dict[str, Any]
    """The namespace of `hidden.py`."""


_imported: dict[str, ImportedChecks] = {}
_importing = threading.Lock()


def import_checks(code: Files) -> ImportedChecks:
    """Import a kit's `code`, once per process and with a `reference` package of its own.

    Raises `GraderError`, naming the line at fault.

    Example:

        truth = import_checks(kit.code).hidden.get("truth")
    """
    key = digest_files(code)
    with _importing:
        if key not in _imported:
            _imported[key] = _import(code)
    return _imported[key]


def _import(code: Files) -> ImportedChecks:
    with _importable(code) as folder:
        try:
            public = _run_module(folder / "public.py")
            hidden = _run_module(folder / "hidden.py")
        except GraderError:
            raise
        except (Exception, SystemExit) as error:
            raise GraderError(f"The checks cannot be loaded: {_describe(error, folder)}") from None
    checks = checks_in(public)
    for value in hidden.values():
        # Checks that are made in a loop are kept in a list.
        items = value if isinstance(value, list | tuple) else [value]
        checks += checks_in({str(number): item for number, item in enumerate(items)})
    checks = list(dict.fromkeys(checks))
    _number_namesakes([check for check in checks if check.hidden])
    return ImportedChecks(checks, public, hidden)


@contextlib.contextmanager
def _importable(code: Files) -> Iterator[Path]:
    """Each exercise has modules of the same names, so no other's may be seen, and its own may not stay."""
    others = _take_course_modules()
    with TemporaryDirectory() as folder:
        write_files(Path(folder), code)
        sys.path.insert(0, folder)
        try:
            yield Path(folder)
        finally:
            sys.path.remove(folder)
            _take_course_modules()
            sys.modules.update(others)


def _take_course_modules() -> dict[str, ModuleType]:
    names = [name for name in list(sys.modules) if name.partition(".")[0] in COURSE_MODULES]
    return {name: sys.modules.pop(name) for name in names}


def _run_module(path: Path) -> dict[str, Any]:
    module = ModuleType(path.stem)
    module.__file__ = str(path)
    sys.modules[path.stem] = module
    exec(compile(path.read_bytes(), path, "exec"), vars(module), _KeepsChecks(module))
    return vars(module)


class _KeepsChecks(UserDict[str, Any]):
    """A module's names while it runs. A check that another replaced would be lost, and its points too."""

    def __init__(self, module: ModuleType) -> None:
        self.data = vars(module)

    def __setitem__(self, name: str, value: Any) -> None:
        replaced = self.data.get(name)
        # Only a `def` here counts: neither a loop's variable nor an import holds a check's only copy.
        if isinstance(replaced, Check) and replaced is not value and self._is_defined_as(replaced, name):
            raise GraderError(
                f"{self.data['__name__']}.py defines {name} twice. Give each check a name of its own, "
                "or in a loop, have a function return each check, and keep them in a list."
            )
        self.data[name] = value

    def _is_defined_as(self, check: Check, name: str) -> bool:
        return check.function.__module__ == self.data["__name__"] and check.function.__qualname__ == name


def _number_namesakes(checks: list[Check]) -> None:
    """Results are told apart by name, and the checks that one function made all have the same."""
    counts = Counter(check.name for check in checks)
    numbers: Counter[str] = Counter()
    for check in checks:
        if counts[check.name] > 1:
            numbers[check.name] += 1
            check.function.__name__ = f"{check.name}_{numbers[check.name]}"


def _describe(error: BaseException, folder: Path) -> str:
    """The error, and the last line of the course's own code that led to it."""
    places = [
        (frame.filename, frame.lineno, frame.line) for frame in traceback.extract_tb(error.__traceback__)
    ]
    message = str(error)
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno, error.text))
        message = error.msg
    description = f"{type(error).__name__}: {message}"
    for file, number, line in reversed(places):
        if Path(file).is_relative_to(folder):
            return f"{description} ({Path(file).relative_to(folder)}, line {number}: {(line or '').strip()})"
    return description
