"""An author's right and wrong answers to an exercise, each with the verdict that it should get."""

from autograder.trials.trial import Trial

__all__ = ["Trial"]
