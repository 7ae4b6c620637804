"""The first page: holds, what is left to mark and who is at it, and the students."""

from flask import render_template

from autograder.gradebook import places
from autograder.gradebook.students import ClassList
from autograder.review.aliases import alias
from autograder.review.blueprint import pages
from autograder.review.context import book, marker, memory, names_are_hidden


@pages.get("/")
def home() -> str:
    places.close_answers(book(), marker())
    students = ClassList(book()).people()
    if names_are_hidden():  # The alphabet would give them away.
        students.sort(key=lambda student: alias(student.key))
    else:
        students.sort(key=lambda student: student.name.casefold())
    return render_template(
        "home.html",
        overview=memory().publisher.now(book()),
        students=students,
        open_answers=places.open_with_others(book(), marker()),
    )
