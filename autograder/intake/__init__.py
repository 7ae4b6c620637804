"""From one student's files to submissions: folders, zips, notebooks and their limits."""

from autograder.intake.hand_ins import best_files, read_hand_in

__all__ = ["best_files", "read_hand_in"]
