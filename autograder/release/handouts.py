"""What students get beside the notebook: public checks, the vocabulary, data and instructions."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib import metadata

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from autograder.course import ENGINE, Course
from autograder.course.assignments import NO_ASSIGNMENT
from autograder.course.exercise import Question, support_folder
from autograder.course.kit import Kit
from autograder.course.provided import given_for_students
from autograder.expect.provided import GIVEN_FILE
from autograder.files import Files, read_files, under, zip_files
from autograder.records import Result
from autograder.release.notebooks import terms

TEST_FILE = '''"""Public checks for `grader.check("{name}")`. They give no answer away."""

from otter.test_files import ExceptionTestFile, test_case

import forms
from expect.kernel import check_form

OK_FORMAT = False
name = "{name}"

# otter would open each message with a line number of this file, which is easily taken for one of yours.
ExceptionTestFile._generate_error_message = lambda self, error, context=0: str(error) or repr(error)
'''
TEST_CASE = """

@test_case(name="{answer}", success_message="The form is right. The value is marked after you hand in.")
def {answer}(env):
    check_form(forms, "{answer}", env)
"""
README = """# {title}

{terms}

Each folder here is one exercise. To begin, with Python 3.10 or later:

```
python -m pip install -r requirements.txt
jupyter lab
```

Open an exercise's notebook and work from the top, replacing each `...` with your own code.
Keep the notebook beside its zip, and keep the names that the tasks ask for.

- **Check as you go.** `grader.check` tells you whether an answer has the right form. Whether it is
  right is judged after you hand in, and your feedback says what was wrong and what to try.
- **Hand in the `.ipynb` file**, after restarting the kernel and running all cells.
- **On Colab,** open the notebook, upload the zip of the same name in the Files panel, and run the first cell.
"""


@dataclass(frozen=True)
class Released:
    """One exercise, as it goes out."""

    kit: Kit
    handout: Files
    solution: bytes
    proof: Result
    """What the solution earned, and what it used."""


def handout_files(course: Course, kit: Kit, notebook: bytes) -> Files:
    """One exercise's folder: the notebook, its data, and a zip of those and of the public checks."""
    slug = kit.exercise.slug
    shown = kit.handout | {f"{slug}.ipynb": notebook}
    unseen = under(support_folder(slug), _support_files(course, kit))
    return shown | {f"{slug}.zip": zip_files(shown | unseen)}


def public_checks(kit: Kit) -> bytes:
    """`public.py` as students get it."""
    return _without_engine(kit.code["public.py"])


def _without_engine(code: bytes) -> bytes:
    """A handout has `expect` as a package of its own."""
    code = re.sub(rb"from autograder import expect\b", b"import expect", code)
    return code.replace(b"from autograder.expect", b"from expect")


def shared_files(course: Course) -> Files:
    readme = README.format(title=f"{course.settings.title}: homework", terms=terms(NO_ASSIGNMENT))
    return {"README.md": readme.encode(), "requirements.txt": _requirements(course, course.exercises)}


def assignment_zips(course: Course, exercises: dict[str, Released]) -> Files:
    """One for each assignment whose exercises are all here."""
    zips = {}
    for name, assignment in course.settings.assignments.items():
        if not assignment.exercises or not set(assignment.exercises) <= exercises.keys():
            continue
        title = f"{course.settings.title}: {assignment.title or name}"
        files = {
            "README.md": README.format(title=title, terms=terms(assignment)).encode(),
            "requirements.txt": _requirements(course, assignment.exercises),
        }
        for slug in assignment.exercises:
            files |= under(slug, exercises[slug].handout)
        zips[f"{name}.zip"] = zip_files(under(name, files))
    return zips


def template(name: str) -> bytes:
    return (ENGINE / "release" / "templates" / name).read_bytes()


def _support_files(course: Course, kit: Kit) -> Files:
    exercise = kit.exercise
    libraries = [line for line in course.settings.requirements if Requirement(line).name != "jupyterlab"]
    for pins in kit.library_sets.values():
        libraries += pins
    about = {
        "questions": [(question.title, question.answers) for question in exercise.questions],
        "libraries": libraries,
        "modules": sorted(_modules(course, [exercise.slug]) | _given_modules(kit)),
    }
    return {
        **under("expect", read_files(ENGINE / "expect", "**/*.py")),
        **{f"tests/{question.name}.py": _test_file(question) for question in exercise.questions},
        **_given_files(kit),
        "forms.py": public_checks(kit),
        "start.py": template("start.py.txt"),
        "about.json": json.dumps(about, indent=1).encode(),
        "requirements.txt": _requirements(course, [exercise.slug]),
    }


def _given_files(kit: Kit) -> Files:
    """The checks' `given`, and the module that reads it."""
    given = given_for_students(kit)
    if given is None:
        return {}
    return {GIVEN_FILE: given, "expect/wire.py": _without_engine((ENGINE / "wire.py").read_bytes())}


def _requirements(course: Course, slugs: Iterable[str]) -> bytes:
    """The course's, without the libraries that only its other exercises import."""
    unneeded = _libraries(_modules(course, course.exercises)) - _libraries(_modules(course, slugs))
    lines = []
    for line in course.settings.requirements:
        if canonicalize_name(Requirement(line).name) not in unneeded:
            lines.append(f"{line}\n")
    return "".join(lines).encode()


def _modules(course: Course, slugs: Iterable[str]) -> set[str]:
    modules = {"numpy"}  # The public checks need it.
    for slug in slugs:
        modules |= course.exercises[slug].libraries
    return modules


def _given_modules(kit: Kit) -> set[str]:
    return {name.removesuffix(".py") for name in kit.handout if name.endswith(".py")}


def _libraries(modules: Iterable[str]) -> set[str]:
    libraries: set[str] = set()
    for module in modules:
        libraries.update(map(canonicalize_name, _owners().get(module, [module])))
    return libraries


@cache
def _owners() -> dict[str, list[str]]:
    return dict(metadata.packages_distributions())


def _test_file(question: Question) -> bytes:
    cases = (TEST_CASE.format(answer=answer) for answer in question.answers)
    return "".join([TEST_FILE.format(name=question.name), *cases]).encode()
