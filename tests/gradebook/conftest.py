from tests.gradebook.fixtures import book  # noqa: F401
