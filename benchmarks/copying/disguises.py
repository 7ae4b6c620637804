"""What a copier does to somebody's answers: a list of code cells, and last the written answer."""

import ast
import random
import re
from collections.abc import Callable, Iterator

Answers = list[str]
Disguise = Callable[[Answers, random.Random, set[str]], Answers]
"""Its last argument holds the names that the handout fixes."""

STEMS = ("data", "tmp", "res", "mat", "val", "arr", "out", "item", "part", "cur", "my", "new")
SWAPS = """
    because:since so:therefore only:just keep:retain same:identical would:could lost:dropped lower:reduce
    three:3 two:2 zero:0 data:measurements also:additionally exactly:precisely nothing:none fewer:less
    components:PCs sensor:instrument sensors:instruments space:domain many:lots but:yet points:samples
    information:detail dimensions:axes always:constantly need:require which:that linear:ordinary"""
SYNONYMS = dict(pair.split(":") for pair in SWAPS.split())
REMARKS = ("# compute this first", "# as in the lecture", "# now the main step", "# checked, works")


def rename(answers: Answers, chance: random.Random, fixed: set[str]) -> Answers:
    names = set()
    for tree in filter(None, map(_parse, answers[:-1])):
        for node in ast.walk(tree):
            match node:
                case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name) | ast.FunctionDef(name=name):
                    names.add(name)
    new = {name: f"{chance.choice(STEMS)}_{number}" for number, name in enumerate(sorted(names - fixed))}

    def edit(tree: ast.Module) -> None:
        for node in ast.walk(tree):
            if isinstance(node, ast.Name):
                node.id = new.get(node.id, node.id)
            elif isinstance(node, ast.arg):
                node.arg = new.get(node.arg, node.arg)
            elif isinstance(node, ast.FunctionDef):
                node.name = new.get(node.name, node.name)

    return _edit_code(answers, edit)


def reformat(answers: Answers, chance: random.Random, fixed: set[str]) -> Answers:
    """Spacing, quotes and brackets change, and comments and docstrings go."""

    def edit(tree: ast.Module) -> None:
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef) and ast.get_docstring(node):
                del node.body[0]

    return _edit_code(answers, edit)


def reorder(answers: Answers, chance: random.Random, fixed: set[str]) -> Answers:
    """Neighbouring statements change places, unless one sets a name that the other uses."""

    def edit(tree: ast.Module) -> None:
        for body in _bodies(tree):
            for index in range(len(body) - 1):
                first, second = body[index : index + 2]
                if not _depends(first, second) and not _depends(second, first):
                    body[index : index + 2] = second, first

    return _edit_code(answers, edit)


def pad(answers: Answers, chance: random.Random, fixed: set[str]) -> Answers:
    """New comments, lines that do nothing, and arguments on lines of their own."""
    cells = []
    for cell in answers[:-1]:
        broken = re.sub(r"(\w\([\w\[\]]+), ", "\\1,\n        ", cell)
        idle = f"unused = [{chance.randrange(9)}] * 2"
        cells.append("\n".join([chance.choice(REMARKS), idle, broken, "print('done')"]))
    return [*cells, answers[-1]]


def split_up(answers: Answers, chance: random.Random, fixed: set[str]) -> Answers:
    """Results get a name before they are returned, and so does the first half of a calculation."""

    def edit(tree: ast.Module) -> None:
        for body in list(_bodies(tree)):
            for index, statement in reversed(list(enumerate(body))):
                match statement:
                    case ast.Return(value=ast.BinOp() as value) | ast.Assign(value=ast.BinOp() as value):
                        body.insert(index, ast.parse(f"half = {ast.unparse(value.left)}").body[0])
                        value.left = ast.Name("half")
                    case ast.Return(value=ast.expr() as value):
                        body.insert(index, ast.parse(f"outcome = {ast.unparse(value)}").body[0])
                        statement.value = ast.Name("outcome")

    return _edit_code(answers, edit)


def reword(answers: Answers, chance: random.Random, fixed: set[str]) -> Answers:
    """Synonyms for some words, and the sentences in another order."""
    text = re.sub(r"\w+", lambda word: SYNONYMS.get(word[0], word[0]), answers[-1])
    sentences = re.split(r"(?<=\.) ", text)
    chance.shuffle(sentences)
    return [*answers[:-1], " ".join(["I think that", *sentences])]


def _parse(cell: str) -> ast.Module | None:
    try:
        return ast.parse(cell)
    except SyntaxError:
        return None


def _edit_code(answers: Answers, edit: Callable[[ast.Module], None]) -> Answers:
    """A cell that does not parse is copied as it is."""
    cells = []
    for cell in answers[:-1]:
        if tree := _parse(cell):
            edit(tree)
        cells.append(ast.unparse(tree) if tree else cell)
    return [*cells, answers[-1]]


def _bodies(tree: ast.Module) -> Iterator[list[ast.stmt]]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.FunctionDef | ast.For | ast.While):
            yield node.body


def _depends(user: ast.stmt, setter: ast.stmt) -> bool:
    if isinstance(setter, ast.Return | ast.Import | ast.ImportFrom | ast.For | ast.While | ast.If):
        return True
    if isinstance(setter, ast.FunctionDef):
        changed = {setter.name}
    else:
        names = [node for node in ast.walk(setter) if isinstance(node, ast.Name)]
        changed = {node.id for node in names if isinstance(node.ctx, ast.Store)}
    return any(isinstance(node, ast.Name) and node.id in changed for node in ast.walk(user))
