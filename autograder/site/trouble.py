"""Saying what went wrong: as JSON to the API, as a line to a staff page's script, and otherwise as a page."""

import sqlite3

from flask import Flask, Response, current_app, jsonify, make_response, request
from flask_wtf.csrf import CSRFError
from pydantic import ValidationError
from werkzeug.exceptions import HTTPException

from autograder.errors import GraderError, UserError
from autograder.gradebook.history import Conflict
from autograder.site.context import who_and_where
from autograder.site.limits import TAKE_A_FILE, UPLOAD_MB

TOO_LARGE = f"The file is over {UPLOAD_MB} MB. Clear the notebook's largest outputs, save it, and try again."
STALE_PAGE = "That page was out of date, so nothing was done. Load it again, and try once more."
OUR_TROUBLE = (
    "The server has a fault, so nothing was saved. Try again soon, and tell your instructor if it lasts."
)


def explain_errors(app: Flask) -> None:
    app.register_error_handler(HTTPException, _refused)
    app.register_error_handler(UserError, _mistaken)
    app.register_error_handler(ValidationError, lambda error: _answer(400, error.errors()[0]["msg"]))
    for kind in (OSError, sqlite3.DatabaseError, GraderError):
        app.register_error_handler(kind, _our_fault)


def _refused(error: HTTPException) -> Response:
    status = error.code or 500
    message = str(error.description)
    if isinstance(error, CSRFError):
        message = STALE_PAGE
    elif status == 413 and request.endpoint in TAKE_A_FILE:
        message = TOO_LARGE
    elif status == 429:
        message = f"That is past the limit of {message}, so nothing was done. Wait, and try again."
    response = _answer(status, message)
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _mistaken(error: UserError) -> Response:
    return _answer(409 if isinstance(error, Conflict) else 400, str(error))


def _our_fault(error: Exception) -> Response:
    current_app.logger.error("%s failed: %s", request.endpoint, error)
    return _answer(503, OUR_TROUBLE)


def _answer(status: int, message: str) -> Response:
    if request.path.startswith("/api/"):
        return make_response(jsonify(error=message), status)
    if request.is_json:
        return Response(message, status, mimetype="text/plain")
    template = "site/sign_in.html" if status == 401 else "site/trouble.html"
    was_hand_in = request.endpoint == "hand_ins.by_form"
    # Without `render_template`, as a staff page's own context is not there for one who was turned away.
    page = current_app.jinja_env.get_template(template)
    return make_response(page.render(message=message, was_hand_in=was_hand_in, **who_and_where()), status)
