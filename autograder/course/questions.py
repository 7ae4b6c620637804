"""Joining the questions of a master to their checks and rubrics."""

import inspect
import math
from collections.abc import Iterable, Iterator
from numbers import Real
from pathlib import Path

from autograder.course.checks import import_checks
from autograder.course.code import CHECK_SCRIPTS, with_reference
from autograder.course.exercise import Question, WrittenQuestion
from autograder.course.master import HEADING, Master
from autograder.course.settings import Rubric, RubricEntry, read_toml
from autograder.errors import GraderError, UserError
from autograder.expect.checks import Check
from autograder.expect.provided import PROVIDED


def read_questions(folder: Path, master: Master) -> tuple[tuple[Question, ...], tuple[WrittenQuestion, ...]]:
    """The checked questions and the written ones. Raises `UserError` with every fault, one on each line."""
    rubric = _read_rubric(folder)
    faults = [*_heading_faults(master), *_rubric_faults(master, rubric)]
    try:
        checks = import_checks(with_reference(folder, *CHECK_SCRIPTS)).checks
    except GraderError as error:
        raise UserError("\n".join([str(error), *faults])) from None
    faults += _question_faults(master, checks)
    faults += _check_faults(checks)
    if faults:
        raise UserError("\n".join(faults))
    return tuple(_questions(master, checks)), tuple(_written(master, rubric))


def _questions(master: Master, checks: list[Check]) -> Iterator[Question]:
    for cell in master.cells:
        if cell.question:
            own = [check for check in checks if check.question == cell.question]
            yield Question(
                name=cell.question,
                title=cell.title,
                reading=cell.reading,
                answers=tuple(_answers(own)),
                points=sum(check.points for check in own),
            )


def _written(master: Master, rubric: dict[str, RubricEntry]) -> Iterator[WrittenQuestion]:
    for cell in master.cells:
        if cell.written:
            entry = rubric[cell.written]
            yield WrittenQuestion(
                name=cell.written,
                title=cell.title,
                prompt=cell.source.partition("\n")[2].strip(),
                points=entry.points,
                model_answer=entry.answer.strip(),
                rubric=entry.items,
            )


def _answers(checks: Iterable[Check]) -> list[str]:
    return [check.name for check in checks if not check.hidden]


def _read_rubric(folder: Path) -> dict[str, RubricEntry]:
    path = folder / "rubric.toml"
    return read_toml(path, Rubric).written if path.exists() else {}


def _heading_faults(master: Master) -> Iterator[str]:
    for cell in master.cells:
        if (cell.question or cell.written) and not HEADING.match(cell.source):
            yield f"The cell of {cell.question or cell.written!r} in {master.file} must start with a heading."


def _rubric_faults(master: Master, rubric: dict[str, RubricEntry]) -> Iterator[str]:
    prompts = [cell.written for cell in master.cells if cell.written]
    for name in sorted(set(prompts) ^ set(rubric)):
        yield f'written="{name}" in {master.file} and [written.{name}] in rubric.toml go together.'
    for name in _repeated(prompts):
        yield f'Two cells of {master.file} are marked written="{name}".'


def _question_faults(master: Master, checks: list[Check]) -> Iterator[str]:
    marked = [cell.question for cell in master.cells if cell.question]
    for name in dict.fromkeys([*marked, *(check.question for check in checks)]):
        own = [check for check in checks if check.question == name]
        lacking = []
        if marked.count(name) != 1:
            lacking.append(f'one cell marked question="{name}" in {master.file}')
        if not _answers(own):
            lacking.append(f'an answer marked @public("{name}") in public.py')
        if not any(check.hidden for check in own):
            lacking.append(f'a check marked @hidden("{name}", ...) in hidden.py')
        if lacking:
            yield f"Question {name!r} needs {' and '.join(lacking)}."


def _check_faults(checks: list[Check]) -> Iterator[str]:
    answers = _answers(checks)
    for name in _repeated(answers):
        yield f"Two public checks are named {name}."
    for check in checks:
        code = inspect.unwrap(check.function).__code__
        place = f"{Path(code.co_filename).name}, line {code.co_firstlineno}"
        if not isinstance(check.points, Real) or not 0 <= check.points < math.inf:
            yield f"{place}: the points of {check.name} must be a number, 0 or more, not {check.points!r}."
        for name in inspect.signature(check.function).parameters:
            if name not in answers and name not in PROVIDED:
                yield f"{place}: the parameter {name} names no answer in public.py."
        for name in getattr(check, "follows", ()):
            if name not in answers:
                yield f"{place}: {check.name} follows {name}, which names no answer in public.py."


def _repeated(names: list[str]) -> list[str]:
    return sorted({name for name in names if names.count(name) > 1})
