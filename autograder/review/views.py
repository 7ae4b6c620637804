"""The pages of `dimred review`, and the requests that save."""

import uuid
from functools import partial
from urllib.parse import unquote

from flask import Blueprint, abort, current_app, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import FiniteFloat

from autograder import batch
from autograder.gradebook import decide, settling
from autograder.gradebook.attempts import read_notebook
from autograder.gradebook.choices import open_holds
from autograder.gradebook.decisions import HandInTime, Mark, Override, RubricEdit
from autograder.gradebook.grades import Grade, grades_of
from autograder.gradebook.history import Conflict, Subject
from autograder.gradebook.marks import answer_digest
from autograder.gradebook.record import StudentRecord, load_record
from autograder.gradebook.results import figures_of
from autograder.gradebook.rubrics import read_rubrics, rubric_edits
from autograder.gradebook.settling import ON_TIME, Choice
from autograder.gradebook.standing import standing_of
from autograder.gradebook.students import ClassList
from autograder.platforms.times import typed_time
from autograder.records import Record
from autograder.report import publish
from autograder.report.pages import feedback_page
from autograder.review.queue import Queue, alias, refreshed

views = Blueprint("views", __name__)


class Form(Record):
    """What the pages send. `version` is the history entry that the sender was looking at."""

    version: int
    about: str | None = None
    """A digest of the answer or notebook that the sender was looking at."""
    items: tuple[str, ...] = ()
    points: FiniteFloat | None = None
    text: str = ""


@views.context_processor
def _everywhere() -> dict[str, object]:
    return {"alias": alias, "hidden": request.cookies.get("hide") == "1", "course": g.book.course}


@views.get("/")
def home() -> str:
    return render_template("home.html", overview=publish(g.book), students=ClassList(g.book).people())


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
    record = _record(who)
    edits = rubric_edits(g.book)  # Read first, so that it is never newer than the page.
    rubrics = read_rubrics(g.book)
    grade, written = decide.written_answer(record, rubrics, slug, question)
    items = []
    for key, item in rubrics[slug, question].items.items():
        items.append((key, item, edits.version(RubricEdit, slug, f"{question}/{key}")))
    return render_template(
        "answer.html",
        grade=grade,
        written=written,
        about=answer_digest(written.answer),
        version=record.decisions.version(Mark, slug, question),
        items=items,
        figures=figures_of(g.book, grade.result_number),
        queue=dict(_queue(slug, question).pending),
    )


@views.post("/student/<who>/<slug>/<question>")
def mark(who: str, slug: str, question: str) -> dict[str, object]:
    form = _form()
    subject = Subject(_record(who).student.key, slug, question)
    answer = str(form.about)
    version = decide.mark(
        g.book, subject, answer, form.items, form.points, form.text, _marker(), form.version
    )
    _, written = decide.written_answer(_record(who), read_rubrics(g.book), slug, question)
    return {"version": version, "score": written.score}


@views.post("/item/<slug>/<question>")
@views.post("/item/<slug>/<question>/<key>")
def item(slug: str, question: str, key: str | None = None) -> dict[str, object]:
    form = _form()
    key = key or uuid.uuid4().hex[:8]
    version = decide.edit_rubric(
        g.book, slug, question, key, form.text, form.points or 0, _marker(), form.version
    )
    return {"version": version}


@views.get("/student/<who>")
def student(who: str) -> str:
    record = _record(who)
    standing = standing_of(record)
    rubrics = read_rubrics(g.book)
    return render_template(
        "student.html",
        student=record.student,
        version=partial(record.decisions.version, Override),
        grades=grades_of(standing, rubrics),
        holds=open_holds(standing, rubrics),
        passed_over=list(standing.passed_over()),
        notebook=partial(read_notebook, g.book),
        history=record.history,
    )


@views.get("/feedback/<who>/<slug>")
def feedback(who: str, slug: str) -> str:
    return feedback_page(g.book, _grade(who, slug))


@views.post("/override/<who>/<slug>")
def override(who: str, slug: str) -> dict[str, object]:
    form = _form()
    grade = _grade(who, slug)
    if (form.about or None) != grade.notebook:
        raise Conflict("The student handed in again while you had this open.")
    subject = Subject(grade.student.key, slug, request.args.get("question"))
    decide.override(g.book, subject, form.points, form.text, _marker(), form.version)
    return {}


@views.post("/dismiss/<who>")
def dismiss(who: str) -> dict[str, object]:
    form = _form()
    choice = Choice(request.args.get("slug"), file=form.about)
    if not settling.dismiss(g.book, _record(who).student.key, choice, form.text, _marker()):
        raise Conflict("That file was set aside already.")
    return {}


@views.post("/holds/<who>/<any(accept, 'on-time', dismiss):action>")
def settle(who: str, action: str) -> dict[str, object]:
    form = _form()
    record = _record(who)
    choice = Choice(request.args.get("slug"), file=form.about)
    if not choice.file or not choice.holds(standing_of(record)):
        raise Conflict("That file is no longer held.")
    if action == "dismiss":
        settling.dismiss_held(g.book, record.student.key, choice, who=_marker())
    elif action == "on-time":
        settling.accept(g.book, record.student.key, choice, ON_TIME, who=_marker())
    else:
        time = HandInTime(time=typed_time(form.text)) if form.text else None
        settling.accept(g.book, record.student.key, choice, time, who=_marker())
    return {}


@views.post("/mend/<who>/<slug>/<int:cell>/<int:line>")
def mend(who: str, slug: str, cell: int, line: int) -> dict[str, object]:
    form = _form()
    choice = Choice(slug, file=form.about)
    settling.mend(g.book, _record(who).student.key, choice, form.text, cell, line, who=_marker())
    batch.grade([], g.book.folder, g.book.course)
    return {}


def _form() -> Form:
    return Form.model_validate(request.get_json())


def _marker() -> str:
    return unquote(request.cookies.get("marker", "")).strip()


def _record(who: str) -> StudentRecord:
    class_list = ClassList(g.book)
    for key, student in class_list.students.items():
        if alias(key) == who:
            return load_record(g.book, class_list, student)
    return abort(404)


def _grade(who: str, slug: str) -> Grade:
    return grades_of(standing_of(_record(who)), read_rubrics(g.book), [slug]).get(slug) or abort(404)


def _queue(slug: str, question: str) -> Queue:
    queues = current_app.config["QUEUES"]
    queues[slug, question] = queue = refreshed(queues.get((slug, question), Queue()), g.book, slug, question)
    return queue
