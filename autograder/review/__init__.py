"""`dimred review`: a local web page for marking."""

import logging
import secrets
import sqlite3
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path

from flask import Flask, Response, abort, g, request
from jinja2 import ChoiceLoader, PackageLoader
from pydantic import ValidationError
from werkzeug.serving import make_server

from autograder.course import Course, load_course
from autograder.errors import UserError
from autograder.gradebook import open_gradebook
from autograder.gradebook.history import Conflict
from autograder.report import publish
from autograder.report.pages import FILTERS
from autograder.review.views import views

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; connect-src 'self'; img-src data:; "
    "style-src 'self' 'unsafe-inline'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def serve(folder: Path, course: Course, port: int, announce: Callable[[str], None]) -> None:
    """Serve on loopback until interrupted, then bring the folder's views up to date."""
    with open_gradebook(folder, course) as book:
        token = secrets.token_urlsafe(24)
        logging.getLogger("werkzeug").setLevel(logging.WARNING)
        server = make_server("127.0.0.1", port, create_app(folder, course, token), threaded=True)
        with suppress(KeyboardInterrupt):
            announce(f"http://127.0.0.1:{server.server_port}/{token}/")
            server.serve_forever()
        publish(replace(book, course=load_course(course.root)))


def create_app(folder: Path, course: Course, token: str) -> Flask:
    """Every address starts with the token. Unlike a cookie, it never rides on another site's request."""
    app = Flask(__name__, static_url_path=f"/{token}/static")
    app.config.update(MAX_CONTENT_LENGTH=2**20, QUEUES={})
    app.jinja_env.loader = ChoiceLoader(
        [PackageLoader("autograder.review"), PackageLoader("autograder.report")]
    )
    app.jinja_env.filters.update(FILTERS)
    app.register_blueprint(views, url_prefix=f"/{token}")

    @app.before_request
    def admit() -> None:
        nonlocal course
        foreign = request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin"
        if request.host.partition(":")[0] not in ("127.0.0.1", "localhost") or (
            foreign and request.method != "GET"
        ):
            abort(403)
        if request.endpoint in ("views.home", "views.report"):
            course = load_course(course.root)  # They write grades, which must follow today's deadlines.
        g.open = ExitStack()
        g.book = g.open.enter_context(open_gradebook(folder, course))

    @app.teardown_request
    def close(_: BaseException | None) -> None:
        g.pop("open", ExitStack()).close()

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response

    @app.errorhandler(UserError)
    @app.errorhandler(ValidationError)
    @app.errorhandler(sqlite3.OperationalError)
    @app.errorhandler(OSError)
    def explain(error: Exception) -> Response:
        message = error.errors()[0]["msg"] if isinstance(error, ValidationError) else str(error)
        return Response(message, 409 if isinstance(error, Conflict) else 400, mimetype="text/plain")

    return app
