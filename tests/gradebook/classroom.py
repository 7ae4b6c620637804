"""A two-exercise course and made-up results, for tests that need a gradebook but no grading."""

from datetime import datetime

from autograder.course import load_course
from autograder.course.kit import source_fingerprint
from autograder.gradebook import decide
from autograder.gradebook.arrivals import record_hand_in
from autograder.gradebook.attempts import Attempt, add_notebook
from autograder.gradebook.grades import grades_of
from autograder.gradebook.history import Subject
from autograder.gradebook.marks import answer_digest
from autograder.gradebook.record import all_records, record_of
from autograder.gradebook.results import add_result, set_kit
from autograder.gradebook.rubrics import read_rubrics
from autograder.gradebook.standing import standing_of
from autograder.gradebook.students import save_student
from autograder.gradebook.totals import total_of
from autograder.records import (
    Cell,
    CheckResult,
    Notebook,
    Origin,
    QuestionResult,
    Refusal,
    Result,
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
IMPORT = "from autograder.expect import hidden, public\n"
CHECKS = {
    "public.py": IMPORT + '@public("q1")\ndef flow(flow):\n    """A number."""\n',
    "hidden.py": IMPORT + '@hidden("q1", 8)\ndef right(flow):\n    """Right."""\n',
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


def arrive(book, student, origin=None, source="inbox", **facts):
    origin = origin or Origin()
    attempt = Attempt(student=student, source=source, origin=origin, **facts)
    with book.writing():
        save_student(book, student, origin.identity)
        record_hand_in(book, [attempt.with_key()], told=False)


def hand_in(book, student, result=None, time=None, late=None, file="hw.ipynb", **more):
    """One run of the grader that finds one notebook. With a time or a flag, it is a platform's."""
    result = result or make_result()
    text = result.model_dump_json(exclude={"figures"})
    notebook = Notebook(cells=(Cell(kind="code", source=f"# {student}\n{text}"),))
    if time or late is not None:
        more["origin"] = Origin(platform="campus", time=time and datetime.fromisoformat(time), late=late)
    stored = {"digest": notebook.digest, "content": notebook.content}
    with book.writing():
        add_notebook(book, notebook.digest, notebook)
        arrive(book, student, exercise=result.exercise, file=file, attempted=1, **stored, **more)
        set_kit(book, result.exercise, "kit", source_fingerprint(book.course, result.exercise))
        add_result(book, notebook.digest, "kit", result)


def hand_in_unreadable(book, student, slug=None, file="broken.ipynb", **more):
    refusal = Refusal(status="empty-file", detail="It is empty.")
    arrive(book, student, exercise=slug, file=file, refusal=refusal, **more)


def standing(book, student):
    return standing_of(record_of(book, student))


def causes(book, student):
    return [hold.causes for hold in standing(book, student).holds]


def grade_of(book, student, slug="tank"):
    return grades_of(standing(book, student), read_rubrics(book)).get(slug)


def totals(book, slugs, auto_only=False):
    """Of those who handed something in."""
    every = (total_of(standing_of(each), read_rubrics(book), slugs, auto_only) for each in all_records(book))
    return [total for total in every if total.handed_in]


def item_ids(book, slug="tank"):
    [question] = book.course.exercises[slug].written
    return list(read_rubrics(book)[slug, question.name].items)


def mark(book, student, ticks=(), slug="tank", who="marker", **more):
    written = grade_of(book, student, slug).written[0]
    items = [item_ids(book, slug)[tick] for tick in ticks]
    subject = Subject(student, slug, written.question.name)
    return decide.mark(book, subject, answer_digest(written.answer), items, who=who, **more)
