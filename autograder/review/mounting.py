"""Putting the pages into a Flask application."""

from collections.abc import Callable

from flask import Flask
from jinja2 import ChoiceLoader, PackageLoader

from autograder.report.pages import FILTERS
from autograder.review.blueprint import pages
from autograder.review.context import Memory
from autograder.review.views import answers, holds, home, published, rubric, students  # noqa: F401  (they add their routes)


def mount(app: Flask, prefix: str, regrade: Callable[[], None] | None = None) -> None:
    """Serve the pages under `prefix`. An application that has a queue of its own gives `regrade`.

    The application decides who gets in. Before each request it sets `g.book` to an open gradebook and
    `g.marker` to a `Marker`, which is all that the pages know of who is asking. Among its
    templates' globals, `hosts_links` may name a template for the page's top, and `csrf_token` a function.
    """
    app.extensions[pages.name] = Memory(regrade=regrade)
    styles = PackageLoader("autograder.report")
    app.jinja_env.loader = ChoiceLoader([app.create_global_jinja_loader(), styles])
    app.jinja_env.filters.update(FILTERS)
    app.register_blueprint(pages, url_prefix=prefix)
