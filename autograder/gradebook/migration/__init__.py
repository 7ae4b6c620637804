"""Upgrading a gradebook of an earlier version, so that no total changes."""

from autograder.gradebook.migration.steps import migrate

__all__ = ["migrate"]
