import pytest

from autograder.gradebook import open_gradebook
from tests.gradebook.classroom import NEW_YORK, make_course


@pytest.fixture
def book(tmp_path):
    with open_gradebook(tmp_path / "out", make_course(tmp_path / "course", NEW_YORK), create=True) as opened:
        yield opened
