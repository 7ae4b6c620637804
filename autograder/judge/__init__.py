"""The trusted side of grading one notebook: student code runs in a child, and its answers are judged here."""

from autograder.judge.grading import grade_notebook, start_early

__all__ = ["grade_notebook", "start_early"]
