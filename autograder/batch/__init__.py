"""Grading a class: read what was handed in, run what has no result yet, and refresh the views."""

from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from filelock import FileLock

from autograder.batch.summary import Summary
from autograder.course import Course, load_course
from autograder.course.kit import build_kits
from autograder.errors import UserError
from autograder.files import digest
from autograder.gradebook import CURRENT_RESULTS, Gradebook, open_gradebook
from autograder.gradebook.attempts import assignment_of, counting
from autograder.gradebook.history import decisions
from autograder.intake import read_submissions
from autograder.intake.matching import join
from autograder.intake.roster import Roster, read_roster
from autograder.records import GRADER_ERROR, Cell, Notebook, Options
from autograder.report import publish
from autograder.report.overview import Overview
from autograder.workers import Job, grade_notebooks

Progress = Callable[[str, int, int | None], None]
"""Is told the step that is under way, how much of it is done, and out of how much if that is known."""


def grade(
    paths: Iterable[Path | str],
    out: Path | str,
    course: Course | None = None,
    options: Options | None = None,
    roster: Path | None = None,
    progress: Progress = lambda step, done, total: None,
    skip: Iterable[Path] = (),
) -> Summary:
    """Add these submissions to the gradebook in `out`, and grade all in it that lacks a current result."""
    course, out, given = course or load_course(), Path(out), [Path(path) for path in paths]
    for path in given:
        if not path.exists():
            raise UserError(f"There is no file or folder named {path}.")
        if path.resolve() == out.resolve():
            raise UserError(f"{out} holds the submissions: give --out a folder of its own.")
    people = read_roster(roster) if roster else None
    options = options or Options()
    places = [path.resolve() for path in given]
    options = replace(options, secrets=(*options.secrets, course.root, *places, out.resolve()))
    if given:
        out.mkdir(parents=True, exist_ok=True)
    elif not out.is_dir():
        raise UserError(f"There is nothing to regrade in {out}: name the submissions to grade.")
    progress("Waiting for any other batch in this folder", 0, None)
    with FileLock(out / ".batch.lock"), open_gradebook(out, course, create=bool(given)) as book:
        if given:
            progress("Reading submissions", 0, None)
            submissions = read_submissions(given, course, skip=[out, *skip], register=out / "names.json")
            book.add_attempts(submissions, digest(*map(bytes, sorted(places))))
        absent = _join(book, people) if people else {}
        waiting = book.rows(
            "SELECT student FROM history WHERE student!='' EXCEPT SELECT student FROM students"
        )
        absent["Given an extension, but no work has come under that name"] = [key for (key,) in waiting]
        ran = _run(book, options, progress)
        progress("Writing feedback", 0, None)
        return _summarise(book, publish(book), ran, absent)


def _join(book: Gradebook, roster: Roster) -> dict[str, list[str]]:
    """Take the students' names from the roster, and list whoever is on one side only."""
    origins = {}
    for student in book.students():
        known = (attempt.submission.origin for attempt in book.attempts(student.key))
        origins[student.key] = max(known, key=lambda origin: len(origin.ids))
    joined = join(roster, origins)
    with book.writing():
        for key in origins:
            name = ", ".join(person.name for person in joined.matched.get(key, ()))
            book.rows("UPDATE students SET name=? WHERE student=?", name, key)
    doubt = f". {joined.doubt.rstrip('.')}" if joined.doubt else ""
    return {
        f"On the roster, but handed in nothing{doubt}": [person.label for person in joined.missing],
        "Matched nobody on the roster": [f"{key}: {why}" for key, why in joined.unmatched.items()],
    }


def _run(book: Gradebook, options: Options, progress: Progress) -> int:
    progress("Preparing the checks", 0, None)
    kits = build_kits(book.course, book.exercises())
    book.set_fingerprints({slug: kit.fingerprint for slug, kit in kits.items()})
    wanted = _wanted(book)
    if options.remember_fits:
        wanted -= set(
            book.rows(f"SELECT exercise, digest FROM {CURRENT_RESULTS} WHERE status!=?", GRADER_ERROR)
        )
    cells: dict[Cell, Cell] = {}
    jobs = [
        Job(kits[slug], _sharing(book.notebook(key), cells)) for slug, key in sorted(wanted) if slug in kits
    ]
    progress("Grading", 0, len(jobs))
    with closing(grade_notebooks(jobs, options)) as finished:
        for done, (job, result) in enumerate(finished, 1):
            book.add_result(job.notebook.digest, job.kit.fingerprint, result)
            progress("Grading", done, len(jobs))
    return len(jobs)


def _wanted(book: Gradebook) -> set[tuple[str, str]]:
    """The exercise and notebook of each attempt that counts, or that an extension could make count."""
    wanted = set()
    for student in book.students():
        attempts = book.attempts(student.key)
        counted = counting(book.course, attempts, decisions(book, student.key))
        for attempt in attempts:
            slug = attempt.submission.exercise
            may_count = attempt is counted.get(slug) or assignment_of(book.course, slug).counts != "latest"
            if attempt.digest and may_count:
                wanted.add((slug, attempt.digest))
    return wanted


def _sharing(notebook: Notebook, cells: dict[Cell, Cell]) -> Notebook:
    """Most cells are the handout's, so a large class needs only one copy of each in memory."""
    return notebook.model_copy(
        update={"cells": tuple(cells.setdefault(cell, cell) for cell in notebook.cells)}
    )


def _summarise(book: Gradebook, overview: Overview, ran: int, absent: dict[str, list[str]]) -> Summary:
    before = {row[:2]: row[2:] for row in book.rows("SELECT * FROM reported")}
    now = {key: (overview.attempts[key], score) for key, score in overview.scores.items()}
    with book.writing():
        book.rows("DELETE FROM reported")
        book.db.executemany("INSERT INTO reported VALUES (?, ?, ?, ?)", [key + now[key] for key in now])
    news = [key for key in now if now[key] != before.get(key)]
    scores = {key: (before[key][1], now[key][1]) for key in news if key in before}
    changed = {key: (old, new) for key, (old, new) in scores.items() if old != new}
    return Summary(overview, ran, news, changed, absent)
