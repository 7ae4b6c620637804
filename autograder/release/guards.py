"""Reasons to refuse a release."""

import inspect
import re
import subprocess
from pathlib import Path

from autograder.course import Course
from autograder.course.checks import import_checks
from autograder.course.code import imported_modules
from autograder.course.kit import Kit, data_sources
from autograder.course.master import SOLUTION_BLOCK
from autograder.errors import UserError
from autograder.expect.checks import checks_in
from autograder.records import GRADED, Notebook, Outcome, Result
from autograder.release.handouts import public_checks

HEADROOM = 5
"""A solution may use only this fraction of a limit, so that slower honest work still fits."""
ANY_MARK = re.compile(r"#\s*(?:(?:BEGIN|END)\s+SOLUTION\b|SOLUTION\s*(?:NO PROMPT)?\s*$)", re.I | re.M)
PLACE = re.compile(r"\((?P<file>public\.py|hidden\.py), line (?P<line>\d+)\)$")
TELLING = 24
"""A shorter line, such as `ax.legend()`, may well stand in given code too, and gives nothing away."""


def solution_faults(kit: Kit, result: Result) -> list[str]:
    faults = grading_faults(kit, result) + _cell_faults("solution", result)
    for check in result.checks:
        if check.outcome not in (Outcome.PASSED, Outcome.GRADER_ERROR):
            faults.append(f"The solution fails the check {check.name}: {check.problem} {check.hint}".strip())
        elif check.follows:
            faults.append(f"The solution passes the check {check.name} only by follow-through.")
    for measure in ("cell_seconds", "call_seconds", "notebook_seconds"):
        used = getattr(result.usage, measure)
        limit = getattr(kit.limits, measure)
        if used * HEADROOM > limit:
            faults.append(
                f"The solution uses {used:g} s, over a fifth of {measure} = {limit:g}. "
                "Raise that limit in course.toml."
            )
    return faults


def blank_faults(kit: Kit, result: Result) -> list[str]:
    faults = grading_faults(kit, result) + _cell_faults("blank handout", result)
    for check in result.checks:
        if check.score:
            faults.append(f"The blank handout earns points from the check {check.name}.")
    return faults


def grading_faults(kit: Kit, result: Result) -> list[str]:
    """Why a notebook has no score: each check that is at fault, or else the grader's own trouble."""
    if result.status == GRADED:
        return []
    faults = []
    for check in result.checks:
        if check.outcome is Outcome.GRADER_ERROR:
            faults.append(_with_faulty_line(kit, f"The check {check.name} is at fault: {check.problem}"))
    return faults or [_with_faulty_line(kit, f"It could not be graded. {result.detail.splitlines()[-1]}")]


def _with_faulty_line(kit: Kit, fault: str) -> str:
    place = PLACE.search(fault)
    if not place:
        return fault
    line = kit.code[place["file"]].splitlines()[int(place["line"]) - 1]
    return f"{fault}\n    {line.decode(errors='replace').strip()}"


def _cell_faults(what: str, result: Result) -> list[str]:
    faults = []
    for problem in result.problems:
        code = f"\n    {problem.source_line}" if problem.source_line else ""
        faults.append(f"Cell {problem.cell} of the {what} fails: {problem.message}{code}")
    return faults


def rubric_faults(kit: Kit) -> list[str]:
    faults = []
    for question in kit.exercise.written:
        most = sum(max(item.points, 0) for item in question.rubric)
        if question.rubric and round(most, 6) < question.points:
            faults.append(
                f"The rubric items of {question.name} add up to {most:g}, "
                f"so nobody could earn its {question.points:g} points."
            )
    return faults


def secrecy_faults(kit: Kit, solution: Notebook, handout: Notebook) -> list[str]:
    slug = kit.exercise.slug
    files = kit.handout | {"forms.py": public_checks(kit)}
    texts = {name: content.decode(errors="replace") for name, content in files.items()}
    texts[f"{slug}.ipynb"] = "\n".join(cell.source for cell in handout.cells)
    faults = []
    if ANY_MARK.search(texts[f"{slug}.ipynb"]):
        faults.append("A solution marker is misspelt, so the handout would keep that solution.")
    if any(name.split(".")[0] in ("reference", "hidden") for name in imported_modules(files["forms.py"])):
        faults.append("public.py goes to students, so it cannot import hidden code.")
    for check in checks_in(import_checks(kit.code).public):
        if "facts" in inspect.signature(check.function).parameters:
            faults.append(
                f"{check.name} in public.py takes `facts`, which students do not get. "
                'Have `prepare` return what it needs under "given", and take `given`.'
            )
    secrets = {
        **dict.fromkeys(_solution_lines(solution), "a line of the solution"),
        **dict.fromkeys(_hidden_names(kit), "a hidden check"),
        **{question.model_answer: "a model answer" for question in kit.exercise.written},
    }
    for name, text in texts.items():
        squeezed = "".join(text.split())
        for secret, what in secrets.items():
            if secret and "".join(secret.split()) in squeezed:
                faults.append(f"The handout's {name} holds {what}: {secret.splitlines()[0][:70]}")
    return faults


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
    imported = import_checks(kit.code)
    for_students = checks_in(imported.public)
    names = ["@hidden(", "@expect.hidden("]
    for check in imported.checks:
        if check not in for_students and check.name not in kit.exercise.answers:
            names.append(f"def {check.name}(")
    return names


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
