"""Views of the gradebook: feedback pages, tables and the class report."""

from autograder.report.publishing import publish

__all__ = ["publish"]
