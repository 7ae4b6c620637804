"""Following a failed statement to the names that depend on it. This decides words and holds, not points."""

import ast
import sys
import weakref
from collections.abc import Iterable, Iterator
from numbers import Number
from types import BuiltinFunctionType, CodeType, FunctionType, ModuleType
from typing import Any

from autograder.expect.figures.artists import figure_of
from autograder.sandbox.protocol import Place

Causes = frozenset[Place]
NO_CAUSES: Causes = frozenset()
UNCHANGING = (ModuleType, type, FunctionType, BuiltinFunctionType, Number, str, tuple, type(None))
PLOTTING = ("matplotlib", "mpl_toolkits", "pylab", "seaborn")
SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
SHOWING = ("print", "display")


class Blame:
    def __init__(self, names: dict[str, Any]) -> None:
        self._names = names
        self.by_name: dict[str, Causes] = {}
        self._by_figure: weakref.WeakKeyDictionary[Any, Causes] = weakref.WeakKeyDictionary()

    def causes_of(self, names: Iterable[str]) -> Causes:
        """The failed statements behind these names, and behind what their functions use."""
        causes: set[Place] = set()
        for name in with_globals_used(names, self._names):
            causes |= self.by_name.get(name, NO_CAUSES)
            if self._by_figure and (figure := figure_of(self._names.get(name))):
                causes |= self._by_figure.get(figure, NO_CAUSES)
        return frozenset(causes)

    def inherited_by(self, node: ast.stmt) -> Causes:
        """To be asked before the statement runs. A function's body is looked at when it is used."""
        if not (self.by_name or self._by_figure) or isinstance(node, SCOPES):
            return NO_CAUSES
        return self.causes_of(_read(node))

    def after(self, node: ast.stmt, causes: Causes, failed: bool) -> None:
        """Pass the causes on to all that the statement set or would have set. With none, clear those."""
        if not causes and not self.by_name:
            return
        bound = set(_bound(node))
        if failed and isinstance(node, ast.Import | ast.ImportFrom):
            bound -= self._names.keys()  # An earlier import of the name stands.
        for name in bound:
            self.by_name.pop(name, None)
        if not causes:
            return
        self.add(bound | self._changed_in_place(node), causes)
        for figure in self._figures_drawn_in(node):
            self._by_figure[figure] = self._by_figure.get(figure, NO_CAUSES) | causes

    def add(self, names: Iterable[str], causes: Causes) -> None:
        for name in names:
            self.by_name[name] = self.by_name.get(name, NO_CAUSES) | causes

    def _changed_in_place(self, node: ast.stmt) -> set[str]:
        changed = set()
        for part in _walk(node):
            if isinstance(part, ast.Attribute | ast.Subscript) and not isinstance(part.ctx, ast.Load):
                changed |= {name for name in _root(part) if not isinstance(self._names.get(name), ModuleType)}
            elif isinstance(part, ast.Call):
                changed |= {name for name in _touched(part) if self._can_change(name, part)}
        return changed

    def _can_change(self, name: str, call: ast.Call) -> bool:
        """Calls change models, lists and dicts. They leave arrays and tables alone unless told otherwise."""
        value = self._names.get(name)
        if hasattr(type(value), "__array__"):
            return any(keyword.arg in ("inplace", "out") for keyword in call.keywords)
        return not isinstance(value, UNCHANGING) and not _is_for_plotting(value)

    def _figures_drawn_in(self, node: ast.stmt) -> list[Any]:
        values = [self._names.get(name) for name in with_globals_used(_read(node), self._names)]
        figures = [figure for figure in map(figure_of, values) if figure]
        pyplot = sys.modules["matplotlib.pyplot"]
        if not figures and any(map(_is_for_plotting, values)) and pyplot.get_fignums():
            return [pyplot.gcf()]
        return figures


def with_globals_used(names: Iterable[str], namespace: dict[str, Any]) -> set[str]:
    """These names, and those that the notebook's own functions and classes among them refer to."""
    found: set[str] = set()
    pending = list(names)
    while pending:
        name = pending.pop()
        if name in found:
            continue
        found.add(name)
        value = namespace.get(name)
        members = vars(value).values() if isinstance(value, type) else [value]
        for member in members:
            if isinstance(member, FunctionType) and member.__globals__ is namespace:
                pending += _names_in(member.__code__)
    return found


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)


def _walk(statement: ast.AST) -> Iterator[ast.AST]:
    """Without what is inside a function or class, or a comprehension's own variables."""
    pending = [statement]
    while pending:
        node = pending.pop()
        yield node
        if isinstance(node, ast.comprehension):
            pending += [node.iter, *node.ifs]
        elif not isinstance(node, SCOPES):
            pending += ast.iter_child_nodes(node)


def _read(statement: ast.stmt) -> Iterator[str]:
    for node in _walk(statement):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            yield node.id
        elif isinstance(node, ast.AugAssign):
            yield from _root(node.target)


def _bound(statement: ast.stmt) -> Iterator[str]:
    for node in _walk(statement):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        elif isinstance(node, SCOPES):
            yield node.name
        elif isinstance(node, ast.alias):
            yield node.asname or node.name.partition(".")[0]


def _touched(call: ast.Call) -> list[str]:
    """The object whose method is called, or else the arguments of a plain function."""
    if isinstance(call.func, ast.Attribute):
        return _root(call.func)
    if isinstance(call.func, ast.Name) and call.func.id in SHOWING:
        return []
    return [argument.id for argument in call.args if isinstance(argument, ast.Name)]


def _root(node: ast.AST) -> list[str]:
    """The name that `a.b[0].c` starts with, if it starts with one."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return [node.id] if isinstance(node, ast.Name) else []


def _is_for_plotting(value: Any) -> bool:
    module = value.__name__ if isinstance(value, ModuleType) else type(value).__module__
    return module.partition(".")[0] in PLOTTING
