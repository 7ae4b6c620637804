"""What a function's own code says of it. This runs beside the student's code."""

import dis
import linecache
from collections.abc import Iterator
from types import CodeType, FunctionType
from typing import Any


def is_stub(function: Any) -> bool:
    """Whether the body is only `...` or `pass`, which tells it from one that forgot to return."""
    if not hasattr(function, "__code__"):
        return False
    return all(map(_does_nothing, dis.get_instructions(function.__code__)))


def outside_data(function: Any) -> tuple[str, str] | None:
    """The first array or table that it takes from the notebook, with the line that does so."""
    if not isinstance(function, FunctionType):
        return None
    for name, line in _globals_read(function.__code__):
        value = function.__globals__.get(name)
        if hasattr(type(value), "__array__") and getattr(value, "shape", ()) != ():
            return name, linecache.getline(function.__code__.co_filename, line).strip()
    return None


def _does_nothing(step: dis.Instruction) -> bool:
    if "CONST" in step.opname:
        return step.argval is None
    return step.opname in ("RESUME", "NOP", "RETURN_VALUE")


def _globals_read(code: CodeType) -> Iterator[tuple[str, int]]:
    line_starts = dict(dis.findlinestarts(code))
    line = code.co_firstlineno
    for step in dis.get_instructions(code):
        line = line_starts.get(step.offset) or line
        if step.opname == "LOAD_GLOBAL":
            yield step.argval, line
        elif isinstance(step.argval, CodeType):
            yield from _globals_read(step.argval)
