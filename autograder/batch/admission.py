"""Taking a class into the gradebook, without taking a namesake's work for a resubmission."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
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
    book: Gradebook,
    paths: Iterable[Path],
    skip: Iterable[Path] = (),
    resubmitted: bool = False,
    ask: bool = True,
) -> None:
    uploads = find_uploads(paths, book.course, skip)
    known = json.loads(book.recall("people") or "{}")
    names = name_students(uploads, known, resubmitted)
    if ask and not resubmitted and (student := next(_possible_namesakes(book, uploads, names, known), None)):
        raise UserError(
            f"{student} was graded before, and this may be a namesake's work. If the students are the same, "
            f"add --resubmitted. If not, give the new {student} another name, or grade both folders at once."
        )
    book.remember("people", json.dumps(known | names))
    add_attempts(book, read_submissions(uploads, names, book.course))


def _possible_namesakes(
    book: Gradebook, uploads: list[Upload], names: Mapping[str, str], known: Mapping[str, str]
) -> Iterator[str]:
    """Platforms' ids leave no doubt, so these are names of plain files and folders."""
    here, before = set(names.values()), set(known.values())
    plain = [each for each in uploads if each.origin.platform == "folder" and names[each.person] in before]
    if 2 * len(here & before) < min(len(here), len(before)):  # Mostly another class
        yield from (names[each.person] for each in plain if _was_plain(book, names[each.person]))
    moved = [each for each in plain if each.person not in known and _was_plain(book, names[each.person])]
    for submission in read_submissions(moved, names, book.course):
        if not _goes_on(book, submission):
            yield submission.student


def _was_plain(book: Gradebook, student: str) -> bool:
    return all(attempt.submission.origin.platform == "folder" for attempt in book.attempts(student))


def _goes_on(book: Gradebook, submission: Submission) -> bool:
    """Whether it keeps half of the student's own lines from an earlier notebook, if it replaces any."""
    slug, attempts = submission.exercise, book.attempts(submission.student)
    earlier = [each.digest for each in attempts if each.digest and each.submission.exercise == slug]
    if not earlier or submission.spare:
        return True
    exercise = book.course.exercises[slug]
    now = _own_lines(submission.notebook or Notebook(cells=()), exercise)
    own = (_own_lines(book.notebook(digest), exercise) for digest in earlier)
    return any(len(lines & now) >= len(lines - now) for lines in own)


def _own_lines(notebook: Notebook, exercise: Exercise) -> set[str]:
    sources = (cell.source for cell in notebook.cells if not STAMP.match(cell.source))
    lines = {line.strip() for source in sources for line in source.splitlines()}
    ours = {*exercise.prose, *exercise.given_code, *BOILERPLATE}
    return {line for line in lines - ours if not NOBODYS_LINE.match(line)}
