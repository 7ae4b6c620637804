"""From folders, zips and platforms' downloads to `Submission`s."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from autograder.course import Course
from autograder.files import MB
from autograder.intake.entries import Entry, Unreadable, check_members, unpack
from autograder.intake.notebooks import (
    MAX_CODE_MB,
    exercise_named,
    parse_notebook,
    questions_attempted,
    recognise,
    untouched,
)
from autograder.intake.platforms import Upload
from autograder.intake.students import HANDOUT_FOLDERS
from autograder.records import Cell, Notebook, Submission

MAX_MODULES = 200
EXPORTS = (".pdf", ".html", ".htm", ".py", ".docx", ".rar", ".7z", ".tar", ".gz", ".tgz")
NO_NOTEBOOK = Unreadable("no-notebook", "There is no notebook here: hand in the .ipynb file, or a zip of it.")

Problems = list[tuple[Entry, Unreadable]]


def read_submissions(uploads: list[Upload], names: Mapping[str, str], course: Course) -> Iterator[Submission]:
    """One submission per student, attempt and exercise. Files are read as the iterator advances."""
    attempts: dict[tuple[object, ...], list[Upload]] = {}
    for upload in sorted(uploads, key=lambda upload: names[upload.person]):
        key = upload.person, upload.source, upload.origin.time, upload.origin.late
        attempts.setdefault(key, []).append(upload)
    for parts in attempts.values():
        yield from _attempt(names[parts[0].person], parts, course)


def _attempt(student: str, uploads: list[Upload], course: Course) -> Iterator[Submission]:
    origins = {entry.shown: upload.origin for upload in uploads for entry in upload.entries}
    entries = [entry for upload in uploads for entry in upload.entries]
    files, problems = _files(entries)

    def submission(slug: str, entry: Entry, **found: Any) -> Submission:
        origin = next(origins[shown] for shown in origins if f"{entry.shown}/".startswith(f"{shown}/"))
        found |= {"file": entry.shown, "source": uploads[0].source}
        return Submission(student=student, exercise=slug, origin=origin, **found)

    chosen: dict[str, tuple[Entry, tuple[Cell, ...]]] = {}
    for entry in files:
        try:
            if entry.is_notebook:
                cells, stamps = parse_notebook(entry.read())
                for slug in recognise(cells, stamps, exercise_named(entry.path, course), course):
                    if slug not in chosen or _attempts_more(cells, chosen[slug][1], slug, course):
                        chosen[slug] = entry, cells
            elif entry.name.lower().endswith(EXPORTS) and exercise_named(entry.path[-1:], course):
                problems.append((entry, NO_NOTEBOOK))
            elif not entry.name:
                entry.read()  # Says so if the folder could not be listed.
        except Unreadable as problem:
            # A fresh record, since the traceback would keep the whole file in memory.
            problems.append((entry, Unreadable(problem.status, problem.detail, problem.exercise)))
    blank = {slug for slug, (_, cells) in chosen.items() if untouched(cells, course.exercises[slug])}
    # A handout's folder holds a blank copy in its zip, which must not stand in for damaged work.
    for slug in blank & _worth_a_row(problems, chosen.keys() - blank, course).keys():
        del chosen[slug]
    for slug, (entry, cells) in chosen.items():
        notebook = Notebook(cells=cells, modules=_modules(entry, files))
        yield submission(slug, entry, notebook=notebook, spare=slug in blank and len(chosen) > 1)
    if not chosen and not problems:
        problems.append((max(entries, key=lambda entry: bool(entry.name)), NO_NOTEBOOK))
    for slug, (entry, cause) in _worth_a_row(problems, set(chosen), course).items():
        yield submission(slug, entry, status=cause.status, detail=cause.detail)


def _files(entries: list[Entry]) -> tuple[list[Entry], Problems]:
    """An attempt's files in order of path, with its zips opened."""
    try:
        members = [entry for entry in entries if entry.size or entry.escapes]  # of the class's own zip
        check_members(members, len(members), sum(entry.size for entry in members))
    except Unreadable as problem:
        return [], [(entries[0], problem)]
    files: list[Entry] = []
    problems: Problems = []
    for entry in entries:
        try:
            files += unpack(entry) if entry.is_zip else [entry]
        except Unreadable as problem:
            problems.append((entry, problem))
    return sorted(files, key=lambda entry: (entry.path, entry.shown)), problems


def _attempts_more(cells: tuple[Cell, ...], rival: tuple[Cell, ...], slug: str, course: Course) -> bool:
    exercise = course.exercises[slug]
    return questions_attempted(cells, exercise) > questions_attempted(rival, exercise)


def _worth_a_row(problems: Problems, read: set[str], course: Course) -> dict[str, tuple[Entry, Unreadable]]:
    """One problem for each exercise that has no notebook, and one for files that could be any."""
    rows: dict[str, tuple[Entry, Unreadable]] = {}
    for entry, problem in sorted(problems, key=lambda pair: pair[1] is NO_NOTEBOOK):
        slug = problem.exercise if problem.exercise in course.exercises else ""
        scratch = bool(read) and problem.status == "unknown-exercise"
        slug = slug or exercise_named(entry.path[-1:] if scratch else entry.path, course)
        if slug not in read and (slug or not (scratch or read == set(course.exercises))):
            rows.setdefault(slug, (entry, problem))
    return rows


def _modules(notebook: Entry, files: list[Entry]) -> dict[str, str]:
    depth = len(notebook.path) - 1
    own = [
        entry
        for entry in files
        if entry.name.endswith(".py")
        and entry.path[:-1][:depth] == notebook.path[:depth]
        and entry.path[depth] not in HANDOUT_FOLDERS
    ]
    modules, room = {}, MAX_CODE_MB * MB
    for entry in sorted(own, key=lambda entry: len(entry.path))[:MAX_MODULES]:
        with suppress(Unreadable):  # The notebook's own import then says what is missing.
            if entry.size <= room and len(code := entry.read()) <= room:
                modules["/".join(entry.path[depth:])] = code.decode("utf-8-sig", errors="replace")
                room -= len(code)
    return modules
