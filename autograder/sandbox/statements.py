"""Cutting a cell into statements that can fail one by one, even where one of them is not Python."""

import ast
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

Transform = Callable[[str], str]
"""From a cell's text to Python."""
# These only watch the code under them, and would make it one statement.
WATCHING_MAGIC = re.compile(r"\A(\s*)%%(?:time|capture|prun)\b.*")
STATEMENT_START = re.compile(r"(?!(?:else|elif|except|finally)\b)[^\s#)\]}]")
DEFINITION = re.compile(r"^(?:async +)?(?:def|class) +(\w+)", re.M)
ASSIGNMENT = re.compile(r"^[ \t(]*(\w[\w, ]{0,200})[)\[.]?[^=\n(]{0,200}=(?!=)", re.M)
MOST_PIECES = 200
"""How many lines at the margin one statement may have, as a long text does."""


@dataclass(frozen=True)
class Statement:
    line: int
    node: ast.stmt | None = None
    error: SyntaxError | None = None
    """In place of the node, where it cannot be read."""
    text: str = ""


def split(source: str, transform: Transform) -> list[Statement]:
    """Lines count as they do in the cell."""
    source = WATCHING_MAGIC.sub(r"\1", source)
    try:
        return list(_parsed(source, 0, transform))
    except SyntaxError:
        return list(_piece_by_piece(source.split("\n"), transform))


def names_assigned(text: str) -> set[str]:
    """For code that cannot be parsed, or is not safe to."""
    if definition := DEFINITION.match(text):
        return {definition[1]} | set(DEFINITION.findall(text))
    names = set(DEFINITION.findall(text))
    for targets in ASSIGNMENT.findall(text):
        names.update(re.findall(r"\w+", targets))
    return names


def _parsed(source: str, lines_above: int, transform: Transform) -> Iterator[Statement]:
    # IPython drops blank lines from the top before it counts.
    offset = lines_above + source[: len(source) - len(source.lstrip())].count("\n")
    try:
        module = ast.parse(transform(source))
    except SyntaxError as error:
        error.lineno = (error.lineno or 1) + offset
        raise
    ast.increment_lineno(module, offset)
    for node in module.body:
        for part in _one_import_each(node):
            yield Statement(node.lineno, part)


def _one_import_each(node: ast.stmt) -> list[ast.stmt]:
    parts: list[ast.stmt] = [node]
    if isinstance(node, ast.Import):
        parts = [ast.Import([alias]) for alias in node.names]
    if isinstance(node, ast.ImportFrom):
        parts = [ast.ImportFrom(node.module, [alias], node.level) for alias in node.names]
    return [ast.copy_location(part, node) for part in parts]


def _piece_by_piece(lines: list[str], transform: Transform) -> Iterator[Statement]:
    """A piece runs from one line at the margin to the next. A statement is the fewest pieces that parse."""
    starts = [0, *(number for number in range(1, len(lines)) if STATEMENT_START.match(lines[number]))]
    ends = [*starts[1:], len(lines)]
    first = 0
    while first < len(starts):
        errors = []
        for last in range(first, min(first + MOST_PIECES, len(starts))):
            try:
                yield from list(
                    _parsed("\n".join(lines[starts[first] : ends[last]]), starts[first], transform)
                )
            except SyntaxError as error:
                errors.append(error)
            else:
                first = last + 1
                break
        else:
            yield Statement(
                starts[first] + 1, error=errors[0], text="\n".join(lines[starts[first] : ends[first]])
            )
            first += 1
