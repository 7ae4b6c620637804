"""A two-exercise course and made-up results, for tests that need a gradebook but no grading."""

from datetime import datetime

from autograder.course import load_course
from autograder.gradebook.arrivals import add_attempts
from autograder.gradebook.grades import answer_digest, read_rubrics, student_grades
from autograder.gradebook.history import Mark, Subject, record
from autograder.records import (
    Cell,
    CheckResult,
    Notebook,
    Origin,
    QuestionResult,
    Result,
    Submission,
    WrittenAnswer,
)

NEW_YORK = 'due = 2027-03-12T23:59:00\ntimezone = "America/New_York"\nlate_percent_per_day = 10\n'
MASTER = """\
# %% [markdown]
# # Mixing {slug}

# %% [markdown] question="q1" reading="Balances"
# ## The `flow`

# %% [markdown] written="why"
# ## Why?
# Explain $x^2$.
"""
CHECKS = {
    "public.py": '@public("q1")\ndef flow(flow):\n    """A number."""\n',
    "hidden.py": '@hidden("q1", 8)\ndef right(flow):\n    """Right."""\n',
}
RUBRIC = """\
[written.why]
points = 2
answer = "Mass is conserved."
items = [{ text = "Names the balance", points = 1 }, { text = "Gives the units", points = 1 }]
"""


def make_course(root, deadline="", rubric=RUBRIC, settings="", slugs=("tank", "pipe")):
    for slug in slugs:
        folder = root / "source" / slug
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in {"master.py": MASTER.format(slug=slug), "rubric.toml": rubric, **CHECKS}.items():
            (folder / name).write_text(text)
    assignment = f"[assignments.hw]\nexercises = {list(slugs)}\n{deadline}"
    text = f'id = "sample"\ntitle = "Sample"\n{settings}\n{assignment}'
    (root / "source/course.toml").write_text(text)
    return load_course(root)


def check(outcome="passed", points=4, name="right", **more):
    return CheckResult(
        name=name, label=f"Check {name}.", hidden=bool(points), points=points, outcome=outcome, **more
    )


def make_result(slug="tank", checks=None, answer="Because.", state="answered", **more):
    checks = checks or (check(), check(name="again"))
    question = QuestionResult(name="q1", title="The `flow`", reading="Balances", checks=checks)
    written = WrittenAnswer(question="why", text=answer, state=state)
    return Result(exercise=slug, questions=(question,), written=(written,), **more)


def submit(student, result, time=None, late=None, file="hw.ipynb", source="inbox"):
    text = result.model_dump_json(exclude={"figures"})
    notebook = Notebook(cells=(Cell(kind="code", source=f"# {student}\n{text}"),))
    origin = Origin(time=datetime.fromisoformat(time) if time else None, late=late)
    return Submission(
        student=student, exercise=result.exercise, file=file, source=source, origin=origin, notebook=notebook
    )


def hand_in(book, student, result=None, **origin):
    """One run of the grader that finds one notebook."""
    result = result or make_result()
    submission = submit(student, result, **origin)
    add_attempts(book, [submission])
    book.set_fingerprints({result.exercise: "kit"})
    book.add_result(submission.notebook.digest, "kit", result)


def hand_in_unreadable(book, student, slug="", source="inbox", file="broken.ipynb"):
    broken = Submission(
        student=student, exercise=slug, file=file, source=source, status="empty-file", detail="It is empty."
    )
    add_attempts(book, [broken])


def grade_of(book, student, slug="tank"):
    return student_grades(book, book.student(student), read_rubrics(book)).get(slug)


def mark(book, student, ticks=(), slug="tank", who="marker", **more):
    written = grade_of(book, student, slug).written[0]
    rubric = list(read_rubrics(book)[slug, written.question.name].items())
    value = Mark(answer=answer_digest(written.answer.text), items=dict(rubric[n] for n in ticks), **more)
    record(book, Mark, Subject(student, slug, written.question.name), value, who)
