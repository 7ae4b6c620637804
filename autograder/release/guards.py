"""Reasons to refuse a release."""

import ast
import re
import subprocess
from pathlib import Path

from autograder.course import Course
from autograder.course.kit import Kit, data_sources
from autograder.course.master import SOLUTION_BLOCK, imported_modules
from autograder.errors import UserError
from autograder.records import GRADED, Notebook, Outcome, Result
from autograder.release.handouts import public_checks

HEADROOM = 5
"""A solution may use only this fraction of a limit, so that slower honest work still fits."""
ANY_MARK = re.compile(r"#\s*(?:(?:BEGIN|END)\s+SOLUTION\b|SOLUTION\s*(?:NO PROMPT)?\s*$)", re.I | re.M)
TELLING = 24
"""A shorter line, such as `ax.legend()`, may well stand in given code too, and gives nothing away."""


def check_solution(kit: Kit, result: Result) -> None:
    slug = kit.exercise.slug
    _check_runs(slug, "solution", result)
    for check in result.checks:
        if check.outcome is not Outcome.PASSED:
            raise UserError(f"{slug}: the solution fails the check {check.name}: {check.problem}")
    for measure in ("cell_seconds", "call_seconds", "notebook_seconds"):
        used, limit = getattr(result.usage, measure), getattr(kit.limits, measure)
        if used * HEADROOM > limit:
            raise UserError(
                f"{slug}: the solution uses {used:g} s, over a fifth of {measure} = {limit:g}. "
                "Raise that limit in course.toml."
            )


def check_rubrics(kit: Kit) -> None:
    for question in kit.exercise.written:
        most = sum(max(item.points, 0) for item in question.rubric)
        if question.rubric and round(most, 6) < question.points:
            raise UserError(
                f"{kit.exercise.slug}: the rubric items of {question.name} add up to {most:g}, "
                f"so nobody could earn its {question.points:g} points."
            )


def check_blank(kit: Kit, result: Result) -> None:
    _check_runs(kit.exercise.slug, "blank handout", result)
    for check in result.checks:
        if check.score:
            raise UserError(
                f"{kit.exercise.slug}: the blank handout earns points from the check {check.name}."
            )


def _check_runs(slug: str, what: str, result: Result) -> None:
    if result.status != GRADED:
        raise UserError(f"{slug}: the {what} could not be graded. {result.detail.splitlines()[-1]}")
    for problem in result.problems:
        raise UserError(f"{slug}: cell {problem.cell} of the {what} fails: {problem.message}")


def check_secrecy(kit: Kit, solution: Notebook, handout: Notebook) -> None:
    slug = kit.exercise.slug
    files = kit.handout | {"forms.py": public_checks(kit)}
    texts = {name: content.decode(errors="replace") for name, content in files.items()}
    texts[f"{slug}.ipynb"] = "\n".join(cell.source for cell in handout.cells)
    if ANY_MARK.search(texts[f"{slug}.ipynb"]):
        raise UserError(f"{slug}: a solution marker is misspelt, so the handout would keep that solution.")
    if any(name.split(".")[0] in ("reference", "hidden") for name in imported_modules(files["forms.py"])):
        raise UserError(f"{slug}: public.py goes to students, so it cannot import hidden code.")
    secrets = {
        **dict.fromkeys(_solution_lines(solution), "a line of the solution"),
        **dict.fromkeys(_hidden_names(kit), "a hidden check"),
        **{question.model_answer: "a model answer" for question in kit.exercise.written},
    }
    for name, text in texts.items():
        squeezed = "".join(text.split())
        for secret, what in secrets.items():
            if secret and "".join(secret.split()) in squeezed:
                raise UserError(f"{slug}: the handout's {name} holds {what}: {secret.splitlines()[0][:70]}")


def _solution_lines(solution: Notebook) -> list[str]:
    blocks = [
        part for cell in solution.cells for pair in SOLUTION_BLOCK.findall(cell.source) for part in pair
    ]
    lines = [line.partition("  #")[0].strip() for block in blocks for line in block.splitlines()]
    assigned_here = re.compile(r"\w+ = [\"'\d\[]")
    return [
        line
        for line in lines
        if not line.startswith(("import ", "from ", "#"))
        and (len(line) >= TELLING or assigned_here.match(line))
    ]


def _hidden_names(kit: Kit) -> list[str]:
    functions = [node for node in ast.parse(kit.code["hidden.py"]).body if isinstance(node, ast.FunctionDef)]
    return [
        "@hidden(",
        *(
            f"def {node.name}("
            for node in functions
            if node.name not in kit.exercise.answers and node.decorator_list
        ),
    ]


def check_folders(course: Course, slugs: list[str], students: Path, staff: Path) -> None:
    if staff.is_relative_to(students) or (course.root / "source").is_relative_to(students):
        raise UserError(f"{students} goes to students, so it cannot hold the staff folder or the course.")
    shareable = {(course.root / path).resolve() for path in course.settings.shareable}
    for slug in slugs:
        private = [path for path in data_sources(course, slug).values() if path.resolve() not in shareable]
        if private and _git_would_track(students / slug):
            raise UserError(
                f"{private[0].name} is private data, and git would track {students}. "
                "Pass --students with a folder that git ignores."
            )


def _git_would_track(folder: Path) -> bool:
    repository = next((parent for parent in folder.parents if (parent / ".git").exists()), None)
    if repository is None:
        return False
    git = ["git", "-C", str(repository)]
    tracked = subprocess.run([*git, "ls-files", "--", folder], capture_output=True).stdout
    return bool(
        tracked or subprocess.run([*git, "check-ignore", "--quiet", "--", folder / "data"]).returncode
    )
