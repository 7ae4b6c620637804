"""What stands for a student in addresses, and when names are hidden."""

import functools

from autograder.files import digest


@functools.cache
def alias(student: str) -> str:
    return digest(student)[:10]
