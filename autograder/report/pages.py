"""Rendering pages. Templates escape every value, so a student's text stays text."""

import base64
import functools
import re

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from autograder.gradebook import Gradebook
from autograder.gradebook.attempts import read_notebook
from autograder.gradebook.grades import Grade
from autograder.gradebook.results import figures_of
from autograder.gradebook.rubrics import Rubrics, read_rubrics
from autograder.records import Notebook
from autograder.report import exercise_page
from autograder.report.homework import Homework, homework_with, homeworks_in
from autograder.report.ledger import ledger_of, why_no_score
from autograder.report.wording import out_of, plural, points


def with_code(text: str) -> Markup:
    """Messages and titles put names between backticks."""
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(escape(text))))


def markdown(text: str) -> Markup:
    from autograder.report.markdown import to_html  # A regrade that changes no page never needs it.

    return to_html(text)


FILTERS = {
    "points": points,
    "out_of": out_of,
    "plural": plural,
    "code": with_code,
    "markdown": markdown,
    "base64": lambda png: base64.b64encode(png).decode(),
}


@functools.cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("autograder.report"),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(FILTERS)
    return environment


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


def feedback_page(book: Gradebook, grade: Grade) -> str:
    """The page for one exercise, as it lies in the output folder."""
    return render_feedback(book, grade, homework_with(grade.exercise, homeworks_in(book)), read_rubrics(book))


def render_feedback(
    book: Gradebook, grade: Grade, homework: Homework | None, rubrics: Rubrics, back: str | None = None
) -> str:
    """`back` is the address of the site's page that led here."""
    course = book.course
    auto_only = homework is not None and homework.auto_only
    if not grade.exercise or grade.auto is None:
        title = course.exercises[grade.exercise].title if grade.exercise else "Your submission"
        return render(
            "no_score.html",
            course=course.settings.title,
            title=title,
            grade=grade,
            why=why_no_score(grade),
            back=back,
        )
    exercise = course.exercises[grade.exercise]
    return render(
        "feedback.html",
        course=course.settings.title,
        grade=grade,
        homework=homework,
        auto_only=auto_only,
        ledger=ledger_of(grade, course, auto_only),
        answers={question.name: question.answers for question in exercise.questions},
        rubrics={question.name: rubrics[exercise.slug, question.name] for question in exercise.written},
        notebook=_notebook_that_ran(book, grade),
        figures=figures_of(book, grade.result_number),
        page=exercise_page,
        back=back,
    )


def _notebook_that_ran(book: Gradebook, grade: Grade) -> Notebook | None:
    if grade.mend:
        return read_notebook(book, grade.mend.notebook)
    if grade.attempt and grade.attempt.digest:
        return read_notebook(book, grade.attempt.digest)
    return None
