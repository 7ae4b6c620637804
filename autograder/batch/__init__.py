"""Grading a class: reading what was handed in, running what has no result yet, and refreshing the views."""

from autograder.batch.grading import Summary, grade

__all__ = ["Summary", "grade"]
