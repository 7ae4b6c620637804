"""`similarity.html`. Its template escapes every value, so a student's text stays text."""

from datetime import datetime
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from autograder.course import Course
from autograder.similarity.excerpts import excerpt_of
from autograder.similarity.fragments import imported_names
from autograder.similarity.pairs import Pair
from autograder.similarity.works import Role

MOST_PAIRS = 300
"""In each list. More would make a page that a browser can hardly open."""


class Listing(NamedTuple):
    """The pairs with one kind of other side, so that a leaked solution does not bury the rest."""

    role: Role
    shown: list[Pair]
    left_out: int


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
        listings=_listings(pairs),
        imported={slug: imported_names(exercise) for slug, exercise in course.exercises.items()},
        excerpt_of=excerpt_of,
    )


def _listings(pairs: list[Pair]) -> list[Listing]:
    listings = []
    for role in Role:
        if like := [pair for pair in pairs if pair.other.role is role]:
            listings.append(Listing(role, like[:MOST_PAIRS], len(like[MOST_PAIRS:])))
    return listings
