"""`dimred review`: the pages on loopback, for whoever has the address."""

import logging
import secrets
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.parse import unquote

from flask import Flask, Response, abort, g, request
from werkzeug.exceptions import NotFound
from werkzeug.serving import make_server

from autograder.course import Course, load_course
from autograder.gradebook import open_gradebook
from autograder.gradebook.places import Marker
from autograder.review.context import memory_of
from autograder.review.mounting import mount

DAY = 24 * 60 * 60
NEED_NO_GRADEBOOK = (None, "review.static", "review.alive")
WRITE_GRADES = ("review.home", "review.report", "review.feedback")
OLD_ADDRESS = (
    "This address is not in use. `dimred review` prints a new one each time it starts: open that.\n"
    "Every mark that was saved is still there."
)


def serve(folder: Path, course: Course, port: int, announce: Callable[[str], None]) -> None:
    """Serve on loopback until interrupted, then bring the folder's views up to date."""
    with open_gradebook(folder, course):
        pass  # A wrong folder is refused here, and not in the browser.
    token = secrets.token_urlsafe(24)
    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    app = create_app(folder, course, token)
    server = make_server("127.0.0.1", port, app, threaded=True)
    publisher = memory_of(app).publisher
    with publisher.in_every_pause(folder, course.root), suppress(KeyboardInterrupt):
        announce(f"http://127.0.0.1:{server.server_port}/{token}/")
        server.serve_forever()
    with open_gradebook(folder, load_course(course.root)) as book:
        publisher.now(book)


def create_app(folder: Path, course: Course, token: str) -> Flask:
    """Every address starts with the token. Unlike a cookie, it never rides on another site's request."""
    app = Flask(__name__, static_folder=None)
    app.config.update(MAX_CONTENT_LENGTH=2**20, SEND_FILE_MAX_AGE_DEFAULT=DAY)
    app.jinja_env.globals["local"] = True
    mount(app, f"/{token}")

    @app.before_request
    def admit() -> None:
        nonlocal course
        _refuse_other_sites()
        if request.endpoint in NEED_NO_GRADEBOOK:
            return
        if request.endpoint in WRITE_GRADES:
            course = load_course(course.root)  # Grades must follow today's deadlines.
        g.marker = _marker_by_cookies()
        g.open = ExitStack()
        g.book = g.open.enter_context(open_gradebook(folder, course))

    @app.after_request
    def remember_the_browser(response: Response) -> Response:
        if "marker" in g and not request.cookies.get("browser"):
            response.set_cookie("browser", g.marker.id, max_age=365 * DAY, httponly=True, samesite="Lax")
        return response

    @app.teardown_request
    def close(_: BaseException | None) -> None:
        g.pop("open", ExitStack()).close()

    @app.errorhandler(NotFound)
    def explain(error: NotFound) -> Response | NotFound:
        if request.path.startswith(f"/{token}/"):
            return error
        return Response(OLD_ADDRESS, 404, mimetype="text/plain")

    return app


def _refuse_other_sites() -> None:
    if request.host.partition(":")[0] not in ("127.0.0.1", "localhost"):
        abort(403)
    if request.method != "GET" and request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin":
        abort(403)


def _marker_by_cookies() -> Marker:
    """Here each browser is one marker, who types their own name."""
    browser = request.cookies.get("browser") or secrets.token_hex(8)
    name = unquote(request.cookies.get("marker", "")).strip()
    return Marker(browser, name or None)
