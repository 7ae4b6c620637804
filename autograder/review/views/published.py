"""The output folder's own pages, at addresses that let their links to each other work."""

import os
import shlex

from flask import render_template, send_from_directory
from flask.typing import ResponseReturnValue

from autograder.report.pages import render
from autograder.review.blueprint import pages
from autograder.review.context import book, memory, names_are_hidden

SIMILARITY = "similarity.html"


@pages.get("/report")
@pages.get("/report.html")
@pages.get("/report-<homework>.html")
def report(homework: str | None = None) -> ResponseReturnValue:
    overview = memory().publisher.now(book())
    if names_are_hidden():
        return render("report.html", overview=overview, hidden=True)
    return _send(".", f"report-{homework}.html" if homework else "report.html")


@pages.get("/feedback/<path:page>.html")
def feedback(page: str) -> ResponseReturnValue:
    memory().publisher.if_out_of_date(book())
    return _send("feedback", f"{page}.html")


@pages.get(f"/{SIMILARITY}")
def similarity() -> ResponseReturnValue:
    exists = book().file(SIMILARITY).is_file()
    if exists and not names_are_hidden():
        return _send(".", SIMILARITY)
    return render_template("no_similarity.html", exists=exists, folder=shlex.quote(str(book().folder)))


def _send(folder: str, name: str) -> ResponseReturnValue:
    """Names are UTF-8 on disk, whatever the locale."""
    return send_from_directory(book().file(folder).absolute(), os.fsdecode(name.encode()), max_age=0)
