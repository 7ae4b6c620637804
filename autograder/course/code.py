"""An exercise's scripts, with the modules of `reference/` that they reach."""

import ast
import contextlib
from collections.abc import Iterator
from pathlib import Path

from autograder.files import Files

CHECK_SCRIPTS = ("public.py", "hidden.py")


def with_reference(folder: Path, *scripts: str) -> Files:
    """These files of an exercise's folder, and only what they import, so that the rest can change freely."""
    root = folder.parents[1]
    code = {name: (folder / name).read_bytes() for name in scripts}
    unread = list(code.values())
    while unread:
        for name in _reference_files(unread.pop()):
            if name not in code and (root / name).is_file():
                code[name] = (root / name).read_bytes()
                unread.append(code[name])
    return code


def imported_modules(code: str | bytes) -> Iterator[str]:
    """Each imported module, and `module.name` for each name taken from one: it may be a submodule."""
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Import):
            for alias in node.names:
                yield alias.name
        elif isinstance(node, ast.ImportFrom):
            if node.module:
                yield node.module
            for alias in node.names:
                yield f"{node.module}.{alias.name}" if node.module else alias.name


def _reference_files(code: bytes) -> Iterator[str]:
    """Each file that the code's imports could mean. Within `reference/` they may be relative."""
    yield "reference/__init__.py"
    # Running the code reports a syntax error, and better.
    with contextlib.suppress(SyntaxError):
        for module in imported_modules(code):
            stem = module.removeprefix("reference.").replace(".", "/")
            yield f"reference/{stem}.py"
            yield f"reference/{stem}/__init__.py"
