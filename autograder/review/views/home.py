"""The first page: holds, what is left to mark and who is at it, and the students."""

from flask import render_template

from autograder.gradebook import places
from autograder.gradebook.students import ClassList
from autograder.review.blueprint import pages
from autograder.review.context import book, in_order_to_list, marker, memory


@pages.get("/")
def home() -> str:
    places.close_answers(book(), marker())
    students = in_order_to_list(ClassList(book()).people())
    return render_template(
        "home.html",
        overview=memory().publisher.now(book()),
        students=students,
        open_answers=places.open_with_others(book(), marker()),
    )
