"""The blueprint that `views` fills, with what holds for each of its pages."""

import sqlite3

from flask import Blueprint, Response
from pydantic import ValidationError

from autograder.errors import UserError
from autograder.files import digest
from autograder.gradebook.history import Conflict
from autograder.review.aliases import alias
from autograder.review.context import book, marker, names_are_hidden
from autograder.review.headers import protect

pages = Blueprint("review", __name__, static_folder="static", template_folder="templates")


@pages.get("/alive")
def alive() -> dict[str, object]:
    return {}


@pages.context_processor
def for_every_template() -> dict[str, object]:
    return {
        "alias": alias,
        "course": book().course,
        "hidden": names_are_hidden(),
        "marker": marker(),
        # What a browser keeps unsaved is for one marker and one gradebook.
        "drafts": digest(str(book().folder.resolve()), marker().id),
    }


@pages.after_request
def _protect(response: Response) -> Response:
    return protect(response, forms="none")


@pages.errorhandler(UserError)
@pages.errorhandler(ValidationError)
@pages.errorhandler(sqlite3.OperationalError)
@pages.errorhandler(OSError)
def _explain(error: Exception) -> Response:
    message = error.errors()[0]["msg"] if isinstance(error, ValidationError) else str(error)
    return Response(message, 409 if isinstance(error, Conflict) else 400, mimetype="text/plain")
