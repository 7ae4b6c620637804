"""The steps from each earlier version to today's, within the caller's transaction."""

from autograder.gradebook.database import Gradebook, create_tables
from autograder.gradebook.migration.tables import copy_tables
from autograder.gradebook.migration.version_2 import keep_written_scores


def migrate(book: Gradebook, version: int) -> None:
    if version == 1:
        copy_tables(book)
    create_tables(book)
    keep_written_scores(book)
