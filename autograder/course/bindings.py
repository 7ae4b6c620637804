"""Which names a notebook's cells give a value. parso reads them, as they need not be valid Python."""

import contextlib
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Any

import parso

MOST_CHARACTERS = 100_000
"""To parse of one notebook, which bounds the time at a few seconds."""
LINE_LENGTH = 200
DEFINITIONS = ("funcdef", "classdef")
ASSIGNMENTS = ("expr_stmt", "for_stmt", "with_stmt", "import_name", "import_from", "namedexpr_test")


@dataclass(frozen=True)
class Binding:
    name: str
    is_blank: bool = False
    """Whether it is still the handout's `name = ...`, or a function whose body is just `...`."""


def bound_names(cells: Sequence[str], names: Collection[str]) -> set[str]:
    """Those of the names that the cells give a value, be it only the handout's blank."""
    return {binding.name for _, binding in _bindings(cells, names)}


def attempted_names(cells: Sequence[str], names: Collection[str]) -> set[str]:
    """Those that they give a value other than the blank, even with the blank left above it."""
    return {binding.name for _, binding in _bindings(cells, names) if not binding.is_blank}


def first_attempt(cells: Sequence[str], name: str) -> int | None:
    """The index of the first cell that attempts the name."""
    for index, binding in _bindings(cells, [name]):
        if not binding.is_blank:
            return index
    return None


def import_statements(cell: str) -> list[str]:
    """Wherever they stand in it."""
    nodes = _walk(_parse(cell), skip=())
    return [
        node.get_code(include_prefix=False) for node in nodes if node.type in ("import_name", "import_from")
    ]


def _bindings(cells: Sequence[str], names: Collection[str]) -> Iterator[tuple[int, Binding]]:
    if not names:
        return
    mention = re.compile(rf"\b(?:{'|'.join(map(re.escape, names))})\b")
    mentioning = {index: cell for index, cell in enumerate(cells) if mention.search(cell)}
    for index, cell in mentioning.items():
        share = MOST_CHARACTERS // len(mentioning)
        code = cell if len(cell) <= share else _excerpt(cell, mention, share)
        for binding in _bindings_in(code):
            if binding.name in names:
                yield index, binding


def _excerpt(cell: str, mention: re.Pattern[str], length: int) -> str:
    """Of a huge cell, only the start of each line that mentions a name."""
    excerpt = ""
    end = 0
    while len(excerpt) < length and (found := mention.search(cell, end)):
        start = cell.rfind("\n", 0, found.start()) + 1
        end = cell.find("\n", found.end())
        if end == -1:
            end = len(cell)
        excerpt += cell[start : min(end, start + LINE_LENGTH)].strip() + "\n"
    return excerpt[:length]


@lru_cache(maxsize=256)  # A class shares its given cells, and often its short answers.
def _bindings_in(code: str) -> frozenset[Binding]:
    found: set[Binding] = set()
    # What is nested too deeply for parso is too deep for Python as well.
    with contextlib.suppress(RecursionError):
        before = None
        for node in _walk(_parse(code.replace("%time ", "")), skip=(*DEFINITIONS, "error_node")):
            if not _follows_prose(node, before):
                found.update(_bound_by(node))
            if node.type == "error_node" or not hasattr(node, "children"):
                before = node
    return frozenset(found)


def _bound_by(node: Any) -> list[Binding]:
    if node.type in DEFINITIONS:
        return [Binding(node.name.value, _has_blank_body(node)), *_declared_global(node)]
    if node.type == "error_node":
        return _bound_by_broken(node)
    if node.type in ASSIGNMENTS:
        is_blank = node.type == "expr_stmt" and node.children[-1] == "..."
        # parso also lists the `b` of `a.b = 1`.
        return [
            Binding(name.value, is_blank)
            for name in node.get_defined_names()
            if name.parent.type != "trailer"
        ]
    return []


def _has_blank_body(definition: Any) -> bool:
    leaves = [leaf for leaf in _leaves(definition.children[-1]) if leaf.type not in ("newline", "string")]
    return leaves == ["..."]


def _declared_global(definition: Any) -> Iterator[Binding]:
    for node in _walk(definition, skip=()):
        if node.type == "global_stmt":
            yield from (Binding(name.value) for name in node.get_global_names() if name.type == "name")


def _bound_by_broken(statement: Any) -> list[Binding]:
    """A statement with a syntax error is still an attempt at the names that it begins with."""
    leaves = _leaves(statement)
    found = []
    for before, leaf in pairwise(leaves):
        if before in ("def", "class") and leaf.type == "name":
            found.append(Binding(leaf.value))
        # An unclosed bracket takes in the lines after it.
        elif leaf == "=" and before.type == "name" and before.column == leaves[0].column:
            found.append(Binding(before.value))
    if "=" in statement.children:
        for target in statement.children[: statement.children.index("=")]:
            parts = target.children if target.type == "testlist_star_expr" else [target]
            found += [Binding(part.value) for part in parts if part.type == "name"]
    return found


def _follows_prose(node: Any, before: Any) -> bool:
    """After an error parso starts afresh within the line, and so finds code in "Then set k = 3"."""
    if before is None or before.type not in ("error_node", "error_leaf"):
        return False
    last = before.get_last_leaf()
    # An unexpected indent is an error too, and has no text.
    return bool(last.value.strip()) and last.line == node.start_pos[0]


def _parse(code: str) -> Any:
    return parso.parse(code + "\n", version="3.12")


def _leaves(node: Any) -> list[Any]:
    return [each for each in _walk(node, skip=()) if not hasattr(each, "children")]


def _walk(node: Any, skip: Collection[str]) -> Iterator[Any]:
    """The node and all below it, in order, but for the insides of the types to skip."""
    pending = [node]
    while pending:
        node = pending.pop()
        yield node
        if node.type not in skip:
            pending += reversed(getattr(node, "children", ()))
