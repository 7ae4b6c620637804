import pytest

from autograder.course import load_course
from autograder.files import read_files, write_files
from tests.hosts.servers import release_for_hosts
from tests.support import toy_course

SETTINGS = """
[limits]
cell_seconds = 3
call_seconds = 1

[assignments.both]
exercises = ["averages", "second"]
"""
FAULTY_CHECK = b'''

@hidden("total", points=16)
def only_in_second(total):
    """This check breaks when `total` is 13."""
    1 / (float(total) - 13)
'''


@pytest.fixture(scope="session")
def hosted_course(tmp_path_factory):
    """The toy course, with a copy of its exercise that has one more check."""
    root = toy_course(tmp_path_factory.mktemp("course")).root
    second = read_files(root / "source/averages")
    second["hidden.py"] += FAULTY_CHECK
    second["master.py"] = second["master.py"].replace(b"# Averages", b"# Second")
    write_files(root / "source/second", second)
    with (root / "source/course.toml").open("a") as file:
        file.write(SETTINGS)
    return load_course(root)


@pytest.fixture(scope="session")
def staff(hosted_course, tmp_path_factory):
    return release_for_hosts(hosted_course, ["averages", "second"], tmp_path_factory.mktemp("staff"))
