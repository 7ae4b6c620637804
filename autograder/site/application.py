"""The WSGI application: students' pages, the API, and `review` for staff."""

from datetime import datetime
from pathlib import Path

from flask import Flask, Response
from markupsafe import Markup

from autograder.batch import Queue
from autograder.course import Course
from autograder.course.assignments import Assignment
from autograder.course.reading import STUDENTS_FOLDER
from autograder.gradebook import open_gradebook
from autograder.gradebook.keys import cookie_secret
from autograder.release.releasing import home_of
from autograder.report.wording import when
from autograder.review import mount
from autograder.review.headers import protect
from autograder.site.admitting import guard
from autograder.site.context import Site, who_and_where
from autograder.site.homeworks import Handouts
from autograder.site.limits import UPLOAD_MB
from autograder.site.trouble import explain_errors
from autograder.site.views import entrance, hand_ins, staff, students


def create_app(folder: Path, course: Course, queue: Queue, handouts: Path | None = None) -> Flask:
    """`handouts` is the folder that `dimred release` wrote for students."""
    with open_gradebook(folder, course) as book:
        secret = cookie_secret(book)
    app = Flask("autograder.site")
    app.config["SEND_FILE_MAX_AGE_DEFAULT"] = 600
    released = Handouts((handouts or home_of(course) / STUDENTS_FOLDER).resolve())
    app.extensions["site"] = Site(folder, course, queue, released)
    mount(app, "/staff", queue.catch_up)
    app.jinja_env.globals.update(moment=_moment, upload_mb=UPLOAD_MB, hosts_links="site/staff_nav.html")
    app.context_processor(who_and_where)
    for views in (entrance, students, hand_ins, staff):
        app.register_blueprint(views.pages)
    guard(app, secret)
    explain_errors(app)
    app.after_request(_protect)
    return app


def _moment(time: datetime, assignment: Assignment) -> Markup:
    """On the course's clocks. The page's script puts it on the reader's."""
    local = assignment.local(time)
    return Markup('<time datetime="{}">{}</time>').format(local.isoformat(), when(local, assignment))


def _protect(response: Response) -> Response:
    return protect(response, forms="self")
