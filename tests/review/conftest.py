import pytest

from autograder.review import create_app
from tests.gradebook.classroom import hand_in, make_result
from tests.gradebook.fixtures import book  # noqa: F401
from tests.review.answers import HOSTILE, STUDENTS


@pytest.fixture
def app(book):  # noqa: F811
    """Three students with the same answer, so that they are marked in the order of `STUDENTS`."""
    for student in STUDENTS:
        hand_in(book, student, make_result(answer=HOSTILE), file=f"{student}.ipynb")
    return create_app(book.folder, book.course, "token")
