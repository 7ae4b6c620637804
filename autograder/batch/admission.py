"""Taking a class into the gradebook, without taking a namesake's work for a resubmission."""

import json
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from autograder.course.exercise import BOILERPLATE, STAMP, Exercise
from autograder.errors import UserError
from autograder.gradebook import Gradebook
from autograder.gradebook.arrivals import add_attempts
from autograder.intake import read_submissions
from autograder.intake.names import name_students
from autograder.intake.platforms import Upload
from autograder.intake.students import find_uploads
from autograder.records import Notebook, Submission

NOBODYS_LINE = re.compile(r"$|\.\.\.$|#+ .* points?\)$|grader\.check|import nbgrader_marks|\w+ = \.\.\.$")


def admit(
    book: Gradebook, paths: Iterable[Path], skip: Iterable[Path] = (), resubmitted: bool = False
) -> None:
    uploads = find_uploads(paths, book.course, skip)
    known = json.loads(book.recall("people") or "{}")
    names = name_students(uploads, known)
    if not resubmitted and (doubtful := _possible_namesakes(book, uploads, names, known)):
        raise UserError(
            f"{doubtful[0]} was graded from another folder, and this may be a namesake's work. "
            "If the students are the same, add --resubmitted. If not, name both folders in one command."
        )
    book.remember("people", json.dumps(known | names))
    add_attempts(book, read_submissions(uploads, names, book.course))


def _possible_namesakes(
    book: Gradebook, uploads: list[Upload], names: Mapping[str, str], known: Mapping[str, str]
) -> list[str]:
    """Known names in a new place, unless the class is the same and most of them go on with the same work."""
    new = [upload for upload in uploads if upload.person not in known]
    returning = [upload for upload in new if _changes_place(book, upload, names[upload.person])]
    students = {names[upload.person] for upload in returning}
    absent = set(known.values()) - {known.get(upload.person) for upload in uploads}
    if 2 * len(students) < min(len(new), len(absent)):
        return sorted(students)
    verdicts = [
        (each.student, _goes_on(book, each)) for each in read_submissions(returning, names, book.course)
    ]
    breaking = [student for student, verdict in verdicts if verdict is False]
    return breaking if len(breaking) >= sum(verdict is True for _, verdict in verdicts) else []


def _changes_place(book: Gradebook, upload: Upload, student: str) -> bool:
    """A platform's ids leave no doubt, and nor does another file in the same class folder."""
    earlier = book.attempts(student)
    origins = [upload.origin, *(attempt.submission.origin for attempt in earlier)]
    elsewhere = bool(earlier) and all(attempt.source != upload.source for attempt in earlier)
    return elsewhere and all(origin.platform == "folder" for origin in origins)


def _goes_on(book: Gradebook, submission: Submission) -> bool | None:
    """Whether it keeps most of the student's own lines from an earlier notebook, if they handed one in."""
    slug, attempts = submission.exercise, book.attempts(submission.student)
    earlier = [
        book.notebook(each.digest) for each in attempts if each.digest and each.submission.exercise == slug
    ]
    if not earlier:
        return None
    exercise = book.course.exercises[slug]
    now = _own_lines(submission.notebook or Notebook(cells=()), exercise)
    return any(len(own & now) >= len(own - now) for own in (_own_lines(each, exercise) for each in earlier))


def _own_lines(notebook: Notebook, exercise: Exercise) -> set[str]:
    sources = (cell.source for cell in notebook.cells if not STAMP.match(cell.source))
    lines = {line.strip() for source in sources for line in source.splitlines()}
    ours = {*exercise.prose, *exercise.given_code, *BOILERPLATE}
    return {line for line in lines - ours if not NOBODYS_LINE.match(line)}
