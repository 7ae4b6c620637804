"""Reading an exercise's folder into an `Exercise`."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from autograder.course.exercise import Exercise, Question, WrittenQuestion
from autograder.course.settings import Rubric, read_toml
from autograder.errors import UserError

HANDOUT_FOLDER = "handout"
SOLUTION_BLOCK = re.compile(r"# BEGIN SOLUTION.*?\n((?s:.*?))# END SOLUTION|(.*\S.*)# ?SOLUTION")
EXAMPLES = {"public": '@public("name")', "hidden": '@hidden("name", points=2)'}


def read_master(folder: Path) -> Any:
    import jupytext  # Over a second to import, and only needed when a master has changed.

    return jupytext.reads((folder / "master.py").read_text(encoding="utf-8-sig"), fmt="py:percent")


def read_exercise(folder: Path) -> Exercise:
    try:
        return _read_exercise(folder)
    except SyntaxError as error:
        fault = f"{error.filename}, line {error.lineno}: {error.msg}"
    except OSError as error:
        fault = f"{error.filename}: {error.strerror}."
    except (UserError, ValueError) as error:
        fault = str(error)
    return Exercise(slug=folder.name, title=folder.name, fault=fault)


def imported_modules(code: str | bytes) -> Iterator[str]:
    """Each imported module, and `module.name` for each name taken from one: it may be a submodule."""
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = node.module or ""
            yield from (module, *(f"{module}.{alias.name}".lstrip(".") for alias in node.names))


def _read_exercise(folder: Path) -> Exercise:
    cells = read_master(folder).cells
    prose = [cell for cell in cells if cell.cell_type == "markdown"]
    if not prose:
        raise UserError(f"{folder / 'master.py'} needs a Markdown cell with the exercise's title.")
    own_modules = {path.stem for path in (folder / HANDOUT_FOLDER).glob("*.py")}
    imports = imported_modules(_parse(folder / "master.py")[0])
    return Exercise(
        slug=folder.name,
        title=_title(prose[0]),
        questions=_questions(folder, [cell for cell in prose if "question" in cell.metadata]),
        written=_written(folder, [cell for cell in prose if "written" in cell.metadata]),
        prose=_lines(cell.source for cell in prose),
        given_code=_lines(SOLUTION_BLOCK.sub("", cell.source) for cell in cells if cell.cell_type == "code"),
        imports=tuple(sorted({name for name in imports if name.split(".")[0] not in own_modules})),
    )


def _lines(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(line.strip() for text in texts for line in text.splitlines() if line.strip())


def _title(cell: Any) -> str:
    heading = re.match(r"#+ +(.+)", cell.source)
    if not heading:
        raise UserError(f"This cell of master.py must start with a heading: {cell.source[:40]!r}")
    return heading[1].strip()


def _questions(folder: Path, cells: list[Any]) -> tuple[Question, ...]:
    answers: dict[str, list[str]] = defaultdict(list)
    points: dict[str, float] = defaultdict(float)
    checks = {kind: list(_checks(folder / f"{kind}.py", kind)) for kind in EXAMPLES}
    for function, question, _ in checks["public"]:
        answers[question].append(function.name)
    for _, question, worth in checks["hidden"]:
        points[question] += worth
    names = [cell.metadata["question"] for cell in cells]
    for name in (*names, *answers, *points):
        has = {
            f'one cell marked question="{name}" in master.py': names.count(name) == 1,
            f'an answer marked @public("{name}") in public.py': name in answers,
            f'a check marked @hidden("{name}", ...) in hidden.py': name in points,
        }
        if lacking := [part for part, there in has.items() if not there]:
            raise UserError(f"{folder}: question {name!r} needs {' and '.join(lacking)}.")
    known = {"facts"}.union(*answers.values())
    for kind, found in checks.items():
        for function, _, _ in found:
            if unknown := {parameter.arg for parameter in function.args.args} - known:
                raise UserError(
                    f"{folder / kind}.py, line {function.lineno}: the parameter {min(unknown)} "
                    "names no answer in public.py."
                )
    return tuple(
        Question(
            name=name,
            title=_title(cell),
            reading=cell.metadata.get("reading", ""),
            answers=tuple(answers[name]),
            points=points[name],
        )
        for name, cell in zip(names, cells)
    )


def _written(folder: Path, cells: list[Any]) -> tuple[WrittenQuestion, ...]:
    path = folder / "rubric.toml"
    rubric = read_toml(path, Rubric).written if path.exists() else {}
    prompts = {cell.metadata["written"]: cell for cell in cells}
    if unpaired := set(prompts) ^ set(rubric):
        name = min(unpaired)
        raise UserError(
            f'{folder}: written="{name}" in master.py and [written.{name}] in rubric.toml go together.'
        )
    return tuple(
        WrittenQuestion(
            name=name,
            title=_title(cell),
            prompt=cell.source.partition("\n")[2].strip(),
            points=rubric[name].points,
            model_answer=rubric[name].answer.strip(),
            rubric=rubric[name].items,
        )
        for name, cell in prompts.items()
    )


def _parse(path: Path) -> tuple[bytes, ast.Module]:
    code = path.read_bytes()
    return code, ast.parse(code, filename=path)


def _checks(path: Path, decorator: str) -> Iterator[tuple[ast.FunctionDef, str, float]]:
    """Each function that is decorated as a check, with its question and points."""
    seen = set()
    for node in _parse(path)[1].body:
        match node:
            case ast.FunctionDef(decorator_list=[ast.Call(func=ast.Name(id=name)) as call]) if (
                name == decorator
            ):
                if node.name in seen or not ast.get_docstring(node):
                    raise UserError(f"{path}: {node.name} needs a name of its own and a docstring.")
                seen.add(node.name)
                match [*call.args, *(keyword.value for keyword in call.keywords)]:
                    case [ast.Constant(str(question))] if decorator == "public":
                        yield node, question, 0
                    case [ast.Constant(str(question)), ast.Constant(int(points) | float(points))]:
                        yield node, question, points
                    case _:
                        raise UserError(
                            f"{path}: mark {node.name} with plain values, like {EXAMPLES[decorator]}."
                        )
