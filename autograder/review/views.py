"""The pages of `dimred review`, and the requests that save."""

import uuid
from urllib.parse import unquote

from flask import Blueprint, abort, current_app, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import FiniteFloat

from autograder.course.settings import RubricItem
from autograder.errors import UserError
from autograder.gradebook import Student, decide
from autograder.gradebook.grades import (
    Grade,
    answer_digest,
    read_rubrics,
    student_grades,
    written_answer,
)
from autograder.gradebook.history import Conflict, Mark, Override, Subject, decisions, entries, record
from autograder.records import Record
from autograder.report import publish
from autograder.report.pages import feedback_page
from autograder.review.queue import Queue, alias, refreshed

views = Blueprint("views", __name__)


class Form(Record):
    """What the pages send. `version` is the history entry that the sender was looking at."""

    version: int
    about: str = ""
    """A digest of the answer or notebook that the sender was looking at."""
    items: tuple[str, ...] = ()
    points: FiniteFloat | None = None
    text: str = ""


@views.context_processor
def _everywhere() -> dict[str, object]:
    return {"alias": alias, "hidden": request.cookies.get("hide") == "1", "course": g.book.course}


@views.get("/")
def home() -> str:
    return render_template("home.html", overview=publish(g.book), students=g.book.students())


@views.get("/report")
def report() -> str:
    return render_template("report.html", overview=publish(g.book))


@views.get("/next/<slug>/<question>")
def step(slug: str, question: str) -> ResponseReturnValue:
    way = request.args.get("way", "unmarked")
    who = _queue(slug, question).after(request.args.get("after", ""), way == "back", way == "unmarked")
    return redirect(url_for(".answer", who=who, slug=slug, question=question) if who else url_for(".home"))


@views.get("/student/<who>/<slug>/<question>")
def answer(who: str, slug: str, question: str) -> str:
    subject = Subject(_student(who).key, slug, question)
    decided = decisions(g.book, subject.student)  # Read first, so that it is never newer than the page.
    edits = decisions(g.book, "")
    grade, written, items = written_answer(g.book, subject)
    return render_template(
        "answer.html",
        grade=grade,
        written=written,
        about=answer_digest(written.answer.text),
        version=decided.version(Mark, slug, question),
        items=[
            (key, item, edits.version(RubricItem, slug, f"{question}/{key}")) for key, item in items.items()
        ],
        figures=g.book.figures(grade.result_number),
        queue=dict(_queue(slug, question).pending),
    )


@views.post("/student/<who>/<slug>/<question>")
def mark(who: str, slug: str, question: str) -> dict[str, object]:
    form, subject = Form.model_validate(request.get_json()), Subject(_student(who).key, slug, question)
    version = decide.mark(
        g.book, subject, form.about, form.items, form.points, form.text, _marker(), form.version
    )
    return {"version": version, "score": written_answer(g.book, subject)[1].score}


@views.post("/item/<slug>/<question>", defaults={"key": ""})
@views.post("/item/<slug>/<question>/<key>")
def item(slug: str, question: str, key: str) -> dict[str, object]:
    form = Form.model_validate(request.get_json())
    if not form.text.strip():
        raise UserError("A rubric item needs some words.")
    subject = Subject("", slug, f"{question}/{key or uuid.uuid4().hex[:8]}")
    value = RubricItem(text=form.text.strip(), points=form.points or 0)
    return {"version": record(g.book, RubricItem, subject, value, _marker(), form.version)}


@views.get("/student/<who>")
def student(who: str) -> str:
    person = _student(who)
    decided = decisions(g.book, person.key)
    return render_template(
        "student.html",
        student=person,
        version=lambda slug, question: decided.version(Override, slug, question),
        grades=student_grades(g.book, person, read_rubrics(g.book)),
        notebook=g.book.notebook,
        history=entries(g.book, person.key),
    )


@views.get("/feedback/<who>/<slug>")
def feedback(who: str, slug: str) -> str:
    return feedback_page(g.book, _grade(who, slug))


@views.post("/override/<who>/<slug>")
def override(who: str, slug: str) -> dict[str, object]:
    form, grade = Form.model_validate(request.get_json()), _grade(who, slug)
    if form.about != grade.digest:
        raise Conflict("The student handed in again while you had this open.")
    subject = Subject(grade.student.key, slug, request.args.get("question", ""))
    decide.override(g.book, subject, form.points, form.text, _marker(), form.version)
    return {}


@views.post("/dismiss/<who>")
def dismiss(who: str) -> dict[str, object]:
    form, slug = Form.model_validate(request.get_json()), request.args.get("slug", "")
    if form.about != _grade(who, slug).digest:
        raise Conflict("Another file counts by now.")
    decide.dismiss(g.book, _student(who).key, slug, form.text, _marker())
    return {}


def _marker() -> str:
    return unquote(request.cookies.get("marker", "")).strip()


def _student(who: str) -> Student:
    return next((each for each in g.book.students() if alias(each.key) == who), None) or abort(404)


def _grade(who: str, slug: str) -> Grade:
    return student_grades(g.book, _student(who), read_rubrics(g.book), [slug]).get(slug) or abort(404)


def _queue(slug: str, question: str) -> Queue:
    queues = current_app.config["QUEUES"]
    queues[slug, question] = queue = refreshed(queues.get((slug, question), Queue()), g.book, slug, question)
    return queue
