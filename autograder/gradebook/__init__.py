"""The SQLite file in an output folder: every attempt, result and decision. All else there is a view of it."""

from autograder.gradebook.database import Gradebook
from autograder.gradebook.opening import open_gradebook

__all__ = ["Gradebook", "open_gradebook"]
