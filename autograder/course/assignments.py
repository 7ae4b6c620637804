"""An assignment: exercises that are released, due and totalled together."""

from autograder.records import Record


class Assignment(Record):
    title: str = ""
    exercises: tuple[str, ...]
