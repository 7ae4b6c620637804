"""What students get beside the notebook: public checks, the vocabulary, data and instructions."""

import re
from dataclasses import dataclass

from autograder.course import ENGINE, Course
from autograder.course.exercise import Question
from autograder.course.kit import Kit
from autograder.files import Files, read_files, under, zip_files
from autograder.records import Result

TEST_FILE = '''"""Public checks for `grader.check("{name}")`. They look at form only."""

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
README = """# {title}: homework

Each folder here is one exercise. To begin, with Python 3.10 or later:

```
python -m pip install -r requirements.txt
jupyter lab
```

Open an exercise's notebook and work from the top, replacing each `...` with your own code.
Keep the notebook in its folder, and keep the names that the tasks ask for.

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
    """One exercise's folder."""
    slug = kit.exercise.slug
    forms = re.sub(rb"from autograder import expect\b", b"import expect", kit.code["public.py"])
    files = {
        **kit.handout,
        **under("expect", read_files(ENGINE / "expect", "*.py")),
        **{f"tests/{question.name}.py": _test_file(question) for question in kit.exercise.questions},
        "forms.py": forms.replace(b"from autograder.expect", b"from expect"),
        "requirements.txt": shared_files(course)["requirements.txt"],
        f"{slug}.ipynb": notebook,
    }
    return files | {f"{slug}.zip": zip_files(files)}


def shared_files(course: Course) -> Files:
    return {
        "README.md": README.format(title=course.settings.title).encode(),
        "requirements.txt": "".join(f"{line}\n" for line in course.settings.requirements).encode(),
    }


def _test_file(question: Question) -> bytes:
    cases = (TEST_CASE.format(answer=answer) for answer in question.answers)
    return "".join([TEST_FILE.format(name=question.name), *cases]).encode()
