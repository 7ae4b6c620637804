"""A student's pages: their homework, its handouts, their attempts, and what was returned."""

from dataclasses import replace
from datetime import datetime

from flask import Blueprint, abort, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from autograder.gradebook import second_looks
from autograder.gradebook.grades import grades_of
from autograder.gradebook.lateness import extension_of
from autograder.gradebook.rubrics import read_rubrics
from autograder.gradebook.totals import add_up
from autograder.report.grade_page import GradePage, grade_page
from autograder.report.homework import Homework, homeworks_in
from autograder.report.ledger import ledger_of
from autograder.report.pages import render, render_feedback
from autograder.review.context import book
from autograder.site.context import holder, own_work, site
from autograder.site.disclosure import show, tries_at
from autograder.site.homeworks import homeworks_of
from autograder.site.own_work import OwnWork

pages = Blueprint("students", __name__)
NOT_RETURNED = "That has not been returned yet."


@pages.get("/homework")
def home() -> str:
    own = own_work()
    listed = list(_listed(own).values())
    listed.sort(key=lambda homework: _urgency(own, homework))
    return students_page("site/home.html", own, homeworks=listed)


@pages.get("/homework/<path:name>")
def homework(name: str) -> str:
    own = own_work()
    requests = second_looks.requests_in(own.record.history)
    titles = second_looks.question_titles
    return students_page(
        "site/homework.html", own, homework=_opened(own, name), requests=requests, titles=titles
    )


@pages.get("/handouts/<path:name>.zip")
def handout(name: str) -> ResponseReturnValue:
    own = own_work()
    for homework in _listed(own).values():
        if name in (homework.name, *homework.slugs) and own.has_opened(homework.slugs[0]):
            path = site().handouts.of(homework).get(name) or abort(404)
            return send_file(path, as_attachment=True, max_age=0)
    return abort(404)


@pages.get("/attempts/<int:number>")
def attempt(number: int) -> str:
    own = own_work()
    for each in own.record.attempts:
        if each.id == number and each.exercise in own.standing.exercises:
            return students_page("site/attempt.html", own, shown=show(own, each))
    return abort(404)


@pages.get("/feedback/<slug>")
def feedback(slug: str) -> str:
    own = own_work()
    if slug not in own.returned:
        abort(404, NOT_RETURNED)
    homework = _as_exported(_opened(own, book().course.assignment_name(slug) or slug))
    rubrics = read_rubrics(book())
    found = grades_of(own.standing, rubrics, [slug]).get(slug) or abort(404)
    return render_feedback(book(), found, homework, rubrics, back=url_for(".homework", name=homework.name))


@pages.get("/grades/<path:name>")
def grade(name: str) -> str:
    own = own_work()
    page = _grade_page(own, _opened(own, name)) or abort(404, NOT_RETURNED)
    back = url_for(".homework", name=name)
    return render("grade.html", course=book().course.settings.title, page=page, back=back)


@pages.post("/second-looks/<slug>")
def ask(slug: str) -> ResponseReturnValue:
    own = own_work()
    if slug not in own.returned or not own.attempts_at(slug):
        abort(403, "You can ask for a second look at work of yours that has been returned.")
    second_looks.ask(book(), holder().name, slug, request.form["question"], request.form["text"])
    name = book().course.assignment_name(slug) or slug
    return redirect(url_for(".homework", name=name, _anchor=f"second-looks-{slug}"), 303)


def students_page(template: str, own: OwnWork, **values: object) -> str:
    return render_template(
        template,
        own=own,
        course=book().course,
        show=show,
        tries_at=tries_at,
        grade_page=_grade_page,
        extensions=_extensions,
        is_set=_is_set,
        has_feedback=_has_feedback,
        handouts=site().handouts,
        longest=second_looks.LONGEST,
        **values,
    )


def _has_feedback(own: OwnWork, slug: str) -> bool:
    return slug in own.returned and slug in grades_of(own.standing, read_rubrics(book()), [slug])


def _listed(own: OwnWork) -> dict[str, Homework]:
    """An exercise of no assignment may be a draft, so it is listed only once it is out."""
    course = book().course
    listed = {}
    for name, homework in homeworks_of(course).items():
        if name in course.settings.assignments or _is_set(own, homework):
            listed[name] = homework
    return listed


def _is_set(own: OwnWork, homework: Homework) -> bool:
    """Whether anything shows that it has been given out."""
    has_terms = book().course.assignment_of(homework.slugs[0]).sets_terms
    return has_terms or any(map(own.attempts_at, homework.slugs)) or bool(site().handouts.of(homework))


def _opened(own: OwnWork, name: str) -> Homework:
    homework = _listed(own).get(name)
    if not homework or not own.has_opened(homework.slugs[0]):
        abort(404)
    return homework


def _urgency(own: OwnWork, homework: Homework) -> tuple[bool, bool, float]:
    """What is open, the soonest first; then what is over; then what is to come."""
    slug = homework.slugs[0]
    assignment = book().course.assignment_of(slug)
    due = assignment.local(assignment.due).timestamp() if assignment.due else float("inf")
    is_to_come = not own.has_opened(slug) or not _is_set(own, homework)
    return is_to_come, own.shut.issuperset(homework.slugs), due


def _extensions(own: OwnWork, homework: Homework) -> dict[datetime, list[str]]:
    """The exercises that each of their extensions is for."""
    found: dict[datetime, list[str]] = {}
    for slug in homework.slugs:
        if until := extension_of(own.record, slug):
            found.setdefault(until, []).append(slug)
    return found


def _as_exported(homework: Homework) -> Homework:
    """An export without written answers changes what the grade is out of."""
    for known in homeworks_in(book()):
        if set(known.slugs) == set(homework.slugs):
            return replace(homework, exported=known.exported)
    return homework


def _grade_page(own: OwnWork, homework: Homework) -> GradePage | None:
    if not own.returned.issuperset(homework.slugs):
        return None
    homework = _as_exported(homework)
    grades = grades_of(own.standing, read_rubrics(book()), homework.slugs)
    total = add_up(own.standing, grades, homework.slugs, homework.auto_only)
    slugs = [slug for slug in homework.slugs if slug in grades]
    ledgers = {slug: ledger_of(grades[slug], book().course, homework.auto_only) for slug in slugs}
    return grade_page(own.standing, total, ledgers, homework)
