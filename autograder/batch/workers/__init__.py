"""The processes that grade notebooks, on this machine or on a Dask cluster."""

from autograder.batch.workers.jobs import Job, long_work_first
from autograder.batch.workers.pool import Pool, grade_notebooks

__all__ = ["Job", "Pool", "grade_notebooks", "long_work_first"]
