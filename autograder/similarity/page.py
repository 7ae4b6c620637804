"""`similarity.html`. Its template escapes every value, so a student's text stays text."""

from datetime import datetime

from jinja2 import Environment, PackageLoader, StrictUndefined

from autograder.course import Course
from autograder.similarity.excerpts import excerpt_of
from autograder.similarity.fragments import imported_names
from autograder.similarity.pairs import Pair

MOST_PAIRS = 1000
"""More would make a page that a browser can hardly open."""


def similarity_page(course: Course, pairs: list[Pair], notes: list[str]) -> str:
    environment = Environment(
        loader=PackageLoader("autograder.similarity"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("similarity.html").render(
        title=course.settings.title,
        time=datetime.now().astimezone(),
        notes=notes,
        pairs=pairs[:MOST_PAIRS],
        not_shown=len(pairs[MOST_PAIRS:]),
        imported={slug: imported_names(exercise) for slug, exercise in course.exercises.items()},
        excerpt_of=excerpt_of,
    )
