"""The `grader` of a student's notebook. Only handouts import this, since it needs otter."""

import inspect
import re
import sys
import textwrap
import zipfile
from collections.abc import Iterable, Mapping
from importlib import import_module, metadata
from pathlib import Path
from typing import Any

import otter

from .kernel import check_form
from .outcomes import Failure
from .remarks import listening
from .shown import Checked

IMPORT = re.compile(r"^\s*(?:from\s+(\w+)[\w.]*\s+import\b|import\s+([\w., ]+))", re.M)
ALWAYS_THERE = ("IPython", "google", "otter", "nbgrader_marks")


class Summary(str):
    def __repr__(self) -> str:
        return str(self)


class Grader(otter.Notebook):
    def __init__(self, folder: Path, about: Mapping[str, Any]) -> None:
        """`about` has the exercise's `questions`, and the grader's `libraries` and other `modules`."""
        super().__init__(tests_dir=str(folder / "tests"))
        self._about = about

    def check(self, question: str, global_env: dict[str, Any] | None = None) -> Checked:
        """Check the form of one question's answers."""
        if global_env is None:
            global_env = inspect.stack(0)[1].frame.f_globals
        with listening() as remarks:
            result = super().check(question, global_env)
        return Checked(result, remarks.notes)

    def check_all(self) -> Summary:
        """Check the form of every answer, and say whether the notebook is ready to hand in."""
        names = inspect.stack(0)[1].frame.f_globals
        lines = []
        unready = []
        for number, (title, answers) in enumerate(self._about["questions"], 1):
            with listening() as remarks:
                troubles = _troubles(answers, names)
            numbered = title if title[:1].isdigit() else f"{number}. {title}"
            lines.append(f"{numbered}: {'not yet' if troubles else 'in good form'}")
            for said in [*troubles, *remarks.notes]:
                lines.append(textwrap.indent(said, "    "))
            if troubles:
                unready.append(numbered.partition(".")[0])
        lines += ["", *self._import_warnings(names.get("In", ()))]
        if unready:
            lines.append(f"Not ready: look again at question {', '.join(unready)}.")
        else:
            lines.append("All answers are in good form. Their values are marked after you hand in.")
        return Summary("\n".join(lines).replace("`", ""))

    def _import_warnings(self, cells: Iterable[str]) -> list[str]:
        known = {*sys.stdlib_module_names, *ALWAYS_THERE, *self._about["modules"]}
        others = sorted(_imported(cells) - known)
        libraries = _with_dependencies(self._about["libraries"]) if others else set()
        owners = metadata.packages_distributions() if others else {}
        warnings = []
        for module in others:
            if Path(f"{module}.py").is_file() or Path(module, "__init__.py").is_file():
                warnings.append(f"`{module}` is your own: zip it together with the notebook.")
            elif libraries.isdisjoint(map(_canonical, owners.get(module, [module]))):
                warnings.append(
                    f"The grader does not have `{module}`: an answer that needs it will fail there."
                )
        return warnings


def unpack_data(handout: str) -> None:
    """Put the handout's files beside the notebook. One that differs from the grader's is kept as `.old`."""
    with zipfile.ZipFile(handout) as archive:
        for name in archive.namelist():
            path = Path(name)
            if name.startswith(".") or name.endswith(".ipynb"):
                continue
            if path.is_file() and path.read_bytes() != archive.read(name):
                path.replace(f"{name}.old")
            if not path.exists():
                archive.extract(name)


def _troubles(answers: Iterable[str], names: Mapping[str, Any]) -> list[str]:
    troubles = []
    for answer in answers:
        try:
            check_form(import_module("forms"), answer, names)
        except Failure as failure:
            troubles.append(f"`{answer}`: {failure}")
        except Exception as error:
            troubles.append(f"`{answer}`: The check itself failed, so tell your instructor. {error}")
    return troubles


def _imported(cells: Iterable[str]) -> set[str]:
    modules = set()
    for source, listed in IMPORT.findall("\n".join(cells)):
        for part in (source or listed).split(","):
            modules.update(re.findall(r"\w+", part)[:1])
    return modules


def _with_dependencies(libraries: Iterable[str]) -> set[str]:
    found = set()
    pending = list(libraries)
    while pending:
        name = _canonical(pending.pop())
        if name in found:
            continue
        found.add(name)
        try:
            required = metadata.requires(name) or []
        except metadata.PackageNotFoundError:
            continue
        pending += [line for line in required if "extra ==" not in line]
    return found


def _canonical(requirement: str) -> str:
    """The library's name alone, however it is spelt."""
    name = re.split(r"[^\w.-]", requirement)[0]
    return re.sub(r"[._]", "-", name).lower()
