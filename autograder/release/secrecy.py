"""Whether a handout would give away a solution, a hidden check, a trial or a model answer."""

import inspect
import re
from collections.abc import Iterator

from autograder.course.bindings import bound_names
from autograder.course.checks import import_checks
from autograder.course.code import imported_modules
from autograder.course.kit import Kit
from autograder.course.master import SOLUTION_BLOCK
from autograder.course.wording import filled_lines
from autograder.expect.checks import checks_in
from autograder.records import Notebook
from autograder.release.handouts import public_checks

ANY_MARK = re.compile(r"[#=]\s*(?:BEGIN|END)\s+SOLUTION\b|#\s*SOLUTION\s*(?:NO PROMPT)?\s*$", re.I | re.M)
NBGRADER_SECRETS = {"BEGIN HIDDEN TESTS": "hidden.py", "BEGIN MARK SCHEME": "rubric.toml"}
"""What starts a region that nbgrader would take out, and where its content belongs."""
LITERAL = re.compile(r"\w+ = [\"'\d\[]")
NO_SECRET = "# NO SECRET"
TELLING = 24
"""A shorter text, such as `ax.legend()`, can stand in a handout by chance, and gives nothing away."""


def secrecy_faults(kit: Kit, solution: Notebook, handout: Notebook) -> list[str]:
    notebook = "\n".join(cell.source for cell in handout.cells)
    files = kit.handout | {"public.py": public_checks(kit)}
    texts = {name: content.decode(errors="replace") for name, content in files.items()}
    texts[f"{kit.exercise.slug}.ipynb"] = notebook
    secrets = _secrets(kit, solution, handout)
    faults = [*_marker_faults(notebook), *_public_check_faults(kit)]
    for name, text in texts.items():
        squeezed = _squeeze(text)
        for secret, description in secrets.items():
            if _squeeze(secret) in squeezed and _stands_in(text, secret):
                faults.append(f"The handout's {name} holds {description}")
    return faults


def _marker_faults(notebook: str) -> Iterator[str]:
    for line in notebook.splitlines():
        if ANY_MARK.search(line):
            yield (
                "A solution marker is misspelt or outside a code cell, "
                f"so the handout would keep that solution: {line.strip()}"
            )
    for mark, home in NBGRADER_SECRETS.items():
        if mark in notebook:
            yield f"The handout would show what follows {mark}: move that to {home}."


def _public_check_faults(kit: Kit) -> Iterator[str]:
    packages = {name.partition(".")[0] for name in imported_modules(kit.code["public.py"])}
    if packages & {"reference", "hidden"}:
        yield "public.py goes to students, so it cannot import hidden code."
    for check in checks_in(import_checks(kit.code).public):
        if "facts" in inspect.signature(check.function).parameters:
            yield (
                f"{check.name} in public.py takes `facts`, which students do not get. "
                'Have `prepare` return what it needs under "given", and take `given`.'
            )


def _secrets(kit: Kit, solution: Notebook, handout: Notebook) -> dict[str, str]:
    """Each text that no handout may hold, with what to say of it."""
    secrets = {"autograder.trials": "trials: keep them in trials.py, beside hidden.py."}
    for line in _telling_lines(kit, solution, handout):
        secrets[line] = (
            f"a line of the solution: {line[:70]}\n    If that is meant, put {NO_SECRET} on that line."
        )
    for line in _hidden_check_lines(kit):
        secrets[line] = f"a hidden check: {line}"
    for question in kit.exercise.written:
        if len(question.model_answer) >= TELLING:
            secrets[question.model_answer] = f"a model answer: {question.model_answer.splitlines()[0][:70]}"
    return secrets


def _telling_lines(kit: Kit, solution: Notebook, handout: Notebook) -> Iterator[str]:
    given = set(filled_lines(cell.source for cell in handout.cells if cell.kind == "code"))
    for whole_line in _solution_lines(solution):
        line = whole_line.partition("  #")[0].strip()
        if NO_SECRET in whole_line or line.startswith(("import ", "from ", "#")):
            continue
        is_answer = line.startswith("return ") or bool(bound_names([line], kit.exercise.answers))
        # A step that a worked example takes too, such as setting up a figure.
        if line in given and not is_answer:
            continue
        if len(line) >= TELLING or (is_answer and LITERAL.match(line)):
            yield line


def _solution_lines(solution: Notebook) -> Iterator[str]:
    for cell in solution.cells:
        for block, single_line in SOLUTION_BLOCK.findall(cell.source):
            yield from filled_lines([block, single_line])


def _hidden_check_lines(kit: Kit) -> Iterator[str]:
    yield "@hidden("
    yield "@expect.hidden("
    imported = import_checks(kit.code)
    for_students = checks_in(imported.public)
    for check in imported.checks:
        if check not in for_students and check.name not in kit.exercise.answers:
            yield f"def {check.name}({', '.join(inspect.signature(check.function).parameters)})"


def _squeeze(text: str) -> str:
    return "".join(text.split())


def _stands_in(text: str, secret: str) -> bool:
    """However it is spaced, but not as part of something longer: `k = 3` is not in `rank = 3.5`."""
    letters = r"\s*".join(map(re.escape, _squeeze(secret)))
    end = r"(?!\w|\.\d)" if secret[-1].isalnum() else ""
    return bool(re.search(rf"(?<!\w){letters}{end}", text))
