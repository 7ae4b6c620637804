"""Rendering pages. Templates escape every value, so a student's text stays text."""

import base64
import functools
import re

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from autograder.gradebook import Gradebook
from autograder.gradebook.grades import Grade
from autograder.gradebook.results import figures_of
from autograder.records import CheckResult, Outcome, QuestionResult


def points(value: float) -> str:
    return f"{round(value, 2):g}"


def with_code(text: str) -> Markup:
    """Messages and titles put names between backticks."""
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(escape(text))))


def markdown(text: str) -> Markup:
    from autograder.report.markdown import to_html  # A regrade that changes no page never needs it.

    return to_html(text)


FILTERS = {
    "points": points,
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
    exercise = book.course.exercises[grade.exercise] if grade.exercise else None
    return render(
        "feedback.html",
        course=book.course.settings.title,
        title=exercise.title if exercise else "Your submission",
        answers={question.name: question.answers for question in exercise.questions} if exercise else {},
        grade=grade,
        lines=_lines(grade.questions),
        figures=figures_of(book, grade.result_number),
    )


def _lines(questions: tuple[QuestionResult, ...]) -> dict[str, list[CheckResult]]:
    """The checks to list. A failed public check speaks once, however many others it holds up."""
    public = (check for question in questions for check in question.checks if not check.hidden)
    causes = [check.problem for check in public if check.problem and check.outcome is not Outcome.BLOCKED]
    lines: dict[str, list[CheckResult]] = {question.name: [] for question in questions}
    for question in questions:
        said = set()
        for check in question.checks:
            problem, hint = check.problem, check.hint
            cause = next(filter(problem.endswith, causes), "")
            # The same words from a check that ran for itself are its own finding.
            if cause and check.hidden and check.outcome is not Outcome.WRONG:
                own = any(each.problem == cause and not each.hidden for each in question.checks)
                pointer = problem.removesuffix(cause).strip() or problem
                problem, hint = "" if own else pointer, ""
            words = (
                {"problem": "", "hint": ""} if (problem, hint) in said else {"problem": problem, "hint": hint}
            )
            said.add((problem, hint))
            if check.points or check.outcome is not Outcome.PASSED:
                lines[question.name].append(check.model_copy(update=words))
    return lines
