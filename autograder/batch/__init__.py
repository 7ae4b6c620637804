"""Grading a class: one queue with its workers, fed by downloads, a drop folder or the site."""

from autograder.batch.grading import Summary, grade
from autograder.batch.queue import Progress, Queue, open_queue
from autograder.gradebook.receipts import SITE, Receipt

__all__ = ["SITE", "Progress", "Queue", "Receipt", "Summary", "grade", "open_queue"]
