"""Who was expected but handed in nothing, and the reverse."""

from autograder.batch.admission import Told
from autograder.gradebook import Gradebook
from autograder.gradebook.absence import find_absent
from autograder.gradebook.finding import Directory
from autograder.gradebook.history import awaited


def attendance(book: Gradebook, told: Told) -> dict[str, list[str]]:
    """Lines for the summary, under a heading each."""
    lists = {}
    if told.roster:
        absence = find_absent(book, book.course.select(told.assignment))
        doubt = f". But {absence.doubt}" if absence.doubt else ""
        lists[f"On the roster, but handed in nothing{doubt}"] = [person.label for person in absence.absent]
        unmatched = [f"{student.label}: {why}" for student, why in absence.unmatched.items()]
        lists["Matched nobody on the roster. Name a stray file as its student is in grades.csv"] = unmatched
    lists["Given an extension, but no work has come under that very key"] = _awaited(book)
    return lists


def _awaited(book: Gradebook) -> list[str]:
    keys = awaited(book)
    if not keys:
        return []
    directory = Directory(book)
    lines = []
    for key in keys:
        others = [student.label for student in directory.called(key)]
        lines.append(", who may be ".join([key, *others]))
    return lines
