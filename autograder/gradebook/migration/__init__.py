"""Upgrading a gradebook of version 1, so that no total changes."""

from autograder.gradebook.migration.tables import migrate

__all__ = ["migrate"]
