"""Grading many notebooks at once, on local processes or a Dask cluster."""

from autograder.workers.spreading import Job, grade_notebooks

__all__ = ["Job", "grade_notebooks"]
