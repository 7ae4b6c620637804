import pytest

from benchmarks.copying.classes import Sheet
from tests.similarity.simulated import SLUG, Classroom
from tests.support import default_course


@pytest.fixture(scope="session")
def sheet():
    return Sheet(default_course(), SLUG)


@pytest.fixture
def room(tmp_path, sheet):
    return Classroom(tmp_path, sheet)
