"""Reading the files that one student handed in together. Every file is accounted for, and none is chosen."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import TypeVar

from autograder.course import Course
from autograder.files import MB
from autograder.intake.archives import check_members, unpack
from autograder.intake.entries import Entry, Unreadable
from autograder.intake.exercises import exercise_named, questions_attempted, recognise
from autograder.intake.notebooks import MAX_CODE_MB, parse_notebook
from autograder.intake.saved import with_picture_files
from autograder.records import Cell, FileFacts, Notebook, Refusal, Submission

MAX_NOTEBOOKS = 200
MAX_MODULES = 200
MAX_PICTURES_MB = 10
HANDOUT_FOLDERS = ("tests", "expect", "data")
HANDOUT_FILES = ("requirements.txt", "readme.md")
EXPORTS = (".pdf", ".html", ".htm", ".py", ".docx", ".rar", ".7z", ".tar", ".gz", ".tgz")
NO_NOTEBOOK = Refusal(
    status="no-notebook", detail="There is no notebook here: hand in the .ipynb file, or a zip of it."
)
UNKNOWN_EXERCISE = "unknown-exercise"
NEVER_HOMEWORK = (NO_NOTEBOOK.status, UNKNOWN_EXERCISE)
"""Files that are what they are, unlike a damaged one, which may have been anything."""

File = TypeVar("File", bound=FileFacts)


def read_hand_in(entries: list[Entry], course: Course, from_folder: bool = False) -> list[Submission]:
    """A submission for each file, but for those that only support a notebook.

    `from_folder` says that nothing but a folder's name tells whose the files are.
    """
    files, submissions = _open_zips(entries, course)
    notebooks = [entry for entry in files if entry.is_notebook]
    if len(notebooks) > MAX_NOTEBOOKS:
        detail = f"There are over {MAX_NOTEBOOKS} notebooks here: hand in only those of the homework."
        return [_refused(entries[0], Refusal(status="too-large", detail=detail), None)]
    worked_in = []
    begun = []
    for entry in notebooks:
        read = _read_notebook(entry, files, course)
        submissions += read
        if any(map(_is_work, read)):
            worked_in.append(entry)
        if any(map(_may_be_work, read)):
            begun.append(entry)
    others = [entry for entry in files if not entry.is_notebook]
    submissions += _other_files(others, course, supporting=bool(notebooks))
    if not submissions:
        return [_refused(entries[0], NO_NOTEBOOK, None)]
    crowded = from_folder and _may_be_several_students(begun, course)
    return [_in_context(each, worked_in, crowded) for each in submissions]


def best_files(files: Sequence[File]) -> list[File]:
    """Of the files for one exercise in one hand-in, those that attempt the most."""
    most = max(map(_worth, files))
    return [file for file in files if _worth(file) == most]


def _worth(file: FileFacts) -> tuple[int, int]:
    # A handout's folder holds a blank copy in its zip, which must not stand in for damaged work.
    if file.blank:
        return 0, 0
    if file.refusal:
        return 1, 0
    if file.exercise_unclear:
        return 2, file.attempted
    return 3, file.attempted


def _open_zips(entries: list[Entry], course: Course) -> tuple[list[Entry], list[Submission]]:
    """The files in order of path, and the zips that were refused."""
    try:
        check_members([entry for entry in entries if entry.size or entry.escapes])  # Of the class's own zip
    except Unreadable as problem:
        return [], [_refused(entries[0], problem.refusal, None)]
    files: list[Entry] = []
    refused = []
    for entry in entries:
        try:
            files += unpack(entry) if entry.is_zip else [entry]
        except Unreadable as problem:
            refused.append(_refused(entry, problem.refusal, exercise_named(entry.path, course)))
    return sorted(files, key=lambda entry: (entry.path, entry.shown)), refused


def _read_notebook(entry: Entry, files: list[Entry], course: Course) -> list[Submission]:
    """One submission, or one for each exercise that the notebook may be."""
    try:
        parsed = parse_notebook(entry.read())
        recognised = recognise(parsed, entry.path, course)
    except Unreadable as problem:
        return [_refused(entry, problem.refusal, _meant_for(entry, problem, course))]
    notebook = Notebook(
        cells=_with_linked_pictures(parsed.cells, entry, files), modules=_modules(entry, files)
    )
    submissions = []
    for slug in filter(None, (recognised.exercise, *recognised.others)):
        facts = FileFacts(
            file=entry.shown,
            exercise=slug,
            attempted=questions_attempted(parsed, course.exercises[slug]),
            ran_cleanly=parsed.ran_cleanly,
            exercise_unclear=slug != recognised.exercise,
        )
        submissions.append(Submission(facts=facts, notebook=notebook))
    return submissions


def _meant_for(entry: Entry, problem: Unreadable, course: Course) -> str | None:
    if problem.exercise and course.current_slug(problem.exercise) in course.exercises:
        return course.current_slug(problem.exercise)
    if problem.refusal.status == UNKNOWN_EXERCISE:  # Scratch work lies in an exercise's folder too.
        return exercise_named(entry.path[-1:], course)
    return exercise_named(entry.path, course)


def _other_files(entries: Iterable[Entry], course: Course, supporting: bool) -> Iterator[Submission]:
    """`supporting` says that there is a notebook, which modules and the handout's own files belong to."""
    for entry in entries:
        exported = entry.name.lower().endswith(EXPORTS)
        slug = exercise_named(entry.path[-1:], course) if exported else None
        if entry.is_folder:
            try:
                entry.read()
            except Unreadable as problem:
                yield _refused(entry, problem.refusal, None)
        elif slug or not (supporting and _supports_a_notebook(entry)):
            yield _refused(entry, NO_NOTEBOOK, slug)


def _supports_a_notebook(entry: Entry) -> bool:
    if entry.name.endswith(".py") or entry.name.lower() in HANDOUT_FILES:
        return True
    return any(folder in HANDOUT_FOLDERS for folder in entry.path[:-1])


def _may_be_several_students(notebooks: list[Entry], course: Course) -> bool:
    """Whether the work is spread over sub-folders that could as well be people, as a section's is."""
    paths = [entry.path for entry in notebooks]
    while len({path[0] for path in paths}) == 1 and all(path[1:] for path in paths):
        paths = [path[1:] for path in paths]
    owners = set()
    for first, *below in paths:
        ours = exercise_named((first,), course) or first in course.settings.assignments
        if below and not ours:
            owners.add(first)
    return len(owners) > 1


def _in_context(submission: Submission, worked_in: list[Entry], crowded: bool) -> Submission:
    facts = submission.facts
    context = {
        "beside_work": any(entry.shown != facts.file for entry in worked_in),
        "owner_unclear": crowded and _may_be_work(submission),
    }
    return Submission(facts=facts.model_copy(update=context), notebook=submission.notebook)


def _is_work(submission: Submission) -> bool:
    return submission.facts.attempted > 0


def _may_be_work(submission: Submission) -> bool:
    refusal = submission.facts.refusal
    return _is_work(submission) or bool(refusal and refusal.status not in NEVER_HOMEWORK)


def _refused(entry: Entry, refusal: Refusal, slug: str | None) -> Submission:
    return Submission(facts=FileFacts(file=entry.shown, exercise=slug, refusal=refusal))


def _with_linked_pictures(cells: tuple[Cell, ...], notebook: Entry, files: list[Entry]) -> tuple[Cell, ...]:
    unread = {entry.path: entry for entry in files}
    room = MAX_PICTURES_MB * MB

    def read(link: str) -> bytes | None:
        nonlocal room
        entry = unread.pop((*notebook.path[:-1], *link.split("/")), None)
        with suppress(Unreadable):
            if entry and entry.size <= room and len(content := entry.read()) <= room:
                room -= len(content)
                return content
        return None

    found = []
    for cell in cells:
        source = with_picture_files(cell.source, read) if cell.kind == "markdown" else cell.source
        found.append(Cell(kind=cell.kind, source=source))
    return tuple(found)


def _modules(notebook: Entry, files: list[Entry]) -> dict[str, str]:
    """The student's own `.py` files in and below the notebook's folder, nearest first while there is room."""
    folder = notebook.path[:-1]
    own = []
    for entry in files:
        below = entry.path[:-1][: len(folder)] == folder
        if below and entry.name.endswith(".py") and entry.path[len(folder)] not in HANDOUT_FOLDERS:
            own.append(entry)
    own.sort(key=lambda entry: len(entry.path))
    modules = {}
    room = MAX_CODE_MB * MB
    for entry in own[:MAX_MODULES]:
        with suppress(Unreadable):  # The notebook's own import then says what is missing.
            if entry.size <= room and len(code := entry.read()) <= room:
                modules["/".join(entry.path[len(folder) :])] = code.decode("utf-8-sig", errors="replace")
                room -= len(code)
    return modules
