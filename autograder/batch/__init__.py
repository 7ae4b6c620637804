"""Grading a class: read what was handed in, run what has no result yet, and refresh the views."""

from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from filelock import FileLock

from autograder.batch.admission import admit
from autograder.course import Course, load_course
from autograder.course.kit import build_kits
from autograder.errors import UserError
from autograder.gradebook import Gradebook, open_gradebook
from autograder.gradebook.attempts import counting, to_grade
from autograder.gradebook.decide import students_called
from autograder.gradebook.history import awaited, decisions
from autograder.intake.matching import join
from autograder.intake.roster import Roster, read_roster
from autograder.records import Cell, Notebook, Options
from autograder.report import publish
from autograder.report.overview import Key, Overview
from autograder.workers import Job, grade_notebooks

Progress = Callable[[str, int, int | None], None]
"""Is told the step that is under way, how much of it is done, and out of how much if that is known."""


@dataclass(frozen=True)
class Summary:
    overview: Overview
    ran: int
    """Notebooks that were run. The others had a result already."""
    news: list[Key]
    """Where the attempt, its status or its score is not what was last reported."""
    changed: dict[Key, tuple[float | None, float | None]]
    """Automatic scores before and after, where they differ from what was last reported."""
    roster: dict[str, list[str]]
    """Who was expected but handed in nothing, and the reverse, under a heading each."""


def grade(
    paths: Iterable[Path | str],
    out: Path | str,
    course: Course | None = None,
    options: Options | None = None,
    roster: Path | None = None,
    progress: Progress = lambda step, done, total: None,
    skip: Iterable[Path] = (),
    resubmitted: bool = False,
    ask: bool = True,
) -> Summary:
    """Add these submissions to the gradebook in `out`, and grade all in it that lacks a current result.

    `skip` names files not to read. `resubmitted` says that known names in a new folder are the same students.
    Where that is in doubt, `ask` refuses the batch.
    """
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
            admit(book, given, [out, *skip], resubmitted, ask)
        absent = _join(book, people) if people else {}
        absent["Given an extension, but no work has come under that very key"] = [
            ", who may be ".join([key, *students_called(book, key)]) for key in awaited(book)
        ]
        ran = _run(book, options, progress)
        progress("Writing feedback", 0, None)
        return _summarise(book, publish(book), ran, absent)


def _join(book: Gradebook, roster: Roster) -> dict[str, list[str]]:
    """Take the students' names from the roster, and list whoever is on one side only."""
    keys = (student.key for student in book.students())
    present = (key for key in keys if counting(book.course, book.attempts(key), decisions(book, key)))
    origins = {key: book.origin(key) for key in present}
    joined = join(roster, origins)
    book.set_names({key: ", ".join(each.name for each in joined.matched.get(key, ())) for key in origins})
    doubt = f". {joined.doubt.rstrip('.')}" if joined.doubt else ""
    return {
        f"On the roster, but handed in nothing{doubt}": [person.label for person in joined.missing],
        "Matched nobody on the roster. Name a stray file as its student is in grades.csv": [
            f"{key}: {why}" for key, why in joined.unmatched.items()
        ],
    }


def _run(book: Gradebook, options: Options, progress: Progress) -> int:
    progress("Preparing the checks", 0, None)
    kits = build_kits(book.course, book.exercises())
    book.set_fingerprints({slug: kit.fingerprint for slug, kit in kits.items()})
    wanted = to_grade(book) - (book.scored() if options.remember_fits else set())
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


def _sharing(notebook: Notebook, cells: dict[Cell, Cell]) -> Notebook:
    """Most cells are the handout's, so a large class needs only one copy of each in memory."""
    return notebook.model_copy(
        update={"cells": tuple(cells.setdefault(cell, cell) for cell in notebook.cells)}
    )


def _summarise(book: Gradebook, overview: Overview, ran: int, absent: dict[str, list[str]]) -> Summary:
    before = {row[:2]: row[2:] for row in book.view_state("reported")}
    now = {key: (overview.attempts[key], score) for key, score in overview.scores.items()}
    book.set_view_state("reported", (key + now[key] for key in now))
    news = [key for key in now if now[key] != before.get(key)]
    scores = {key: (before[key][1], now[key][1]) for key in news if key in before}
    changed = {key: (old, new) for key, (old, new) in scores.items() if old != new}
    return Summary(overview, ran, news, changed, absent)
