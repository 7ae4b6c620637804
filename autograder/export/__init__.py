"""From the gradebook to files that are ready to upload."""

from autograder.export.homework import Export, export
from autograder.export.term import term_totals

__all__ = ["Export", "export", "term_totals"]
