"""One batch, from the files to the views."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from queue import SimpleQueue

from filelock import FileLock

from autograder.batch.admission import Told, admit
from autograder.batch.attendance import attendance
from autograder.batch.news import reportable
from autograder.batch.runner import Finished, Runner
from autograder.course import Course, load_course
from autograder.errors import UserError
from autograder.gradebook import Gradebook, open_gradebook
from autograder.gradebook.attempts import last_attempt
from autograder.gradebook.view_state import last_reported, save_reported
from autograder.platforms import read_roster
from autograder.records import Options
from autograder.report import publish
from autograder.report.overview import Key, Overview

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
    known_before: int
    """The id of the last attempt from before this batch."""


def grade(
    paths: Iterable[Path | str],
    out: Path | str,
    course: Course | None = None,
    options: Options | None = None,
    roster: Path | str | None = None,
    progress: Progress = lambda step, done, total: None,
    skip: Iterable[Path] = (),
    resubmitted: bool = False,
    assignment: str | Sequence[str] = (),
) -> Summary:
    """Add these submissions to the gradebook in `out`, and grade all in it that lacks a current result.

    `assignment` names the homework that they were handed in for. `resubmitted` says that known names in a
    new folder are the same students. `skip` names files not to read.
    """
    course = course or load_course()
    out = Path(out)
    given = [Path(path) for path in paths]
    names = [assignment] if isinstance(assignment, str) else assignment
    course.select(names)
    _check_paths(given, out)
    told = Told(names, resubmitted, read_roster(roster) if roster else None)
    options = options or Options()
    options = replace(options, secrets=(*options.secrets, *(path.resolve() for path in given)))
    out.mkdir(parents=True, exist_ok=True)
    progress("Waiting for any other batch in this folder", 0, None)
    with FileLock(out / ".batch.lock"), open_gradebook(out, course, create=bool(given)) as book:
        known_before = last_attempt(book)
        if given or told.roster:
            progress("Reading submissions", 0, None)
            admit(book, given, told, [out, *skip])
        ran = _run(book, options, progress)
        progress("Writing feedback", 0, None)
        return _summarise(book, publish(book), ran, attendance(book, told), known_before)


def _check_paths(given: list[Path], out: Path) -> None:
    for path in given:
        if not path.exists():
            raise UserError(f"There is no file or folder named {path}.")
        if path.resolve() == out.resolve():
            raise UserError(f"{out} holds the submissions: give --out a folder of its own.")
    if not given and not out.is_dir():
        raise UserError(f"There is nothing to regrade in {out}: name the submissions to grade.")


def _run(book: Gradebook, options: Options, progress: Progress) -> int:
    progress("Preparing the checks", 0, None)
    finished: SimpleQueue[Finished] = SimpleQueue()
    with closing(Runner(book.folder, book.course, options, finished.put)) as runner:
        runs = runner.lacking_results(book)
        progress("Grading", 0, len(runs))
        if runs:
            runner.start_workers()
        runner.add(runs)
        done = 0
        left = len(runs)
        while left:
            each = finished.get()
            if isinstance(each.outcome, Exception):
                raise each.outcome
            done += 1
            left = each.left
            progress("Grading", done, done + left)
    return done


def _summarise(
    book: Gradebook, overview: Overview, ran: int, absent: dict[str, list[str]], known_before: int
) -> Summary:
    before = last_reported(book)
    now = reportable(overview)
    save_reported(book, now)
    news = [key for key in now if now[key] != before.get(key)]
    changed = {}
    for key in news:
        if key in before and before[key][1] != overview.scores[key]:
            changed[key] = before[key][1], overview.scores[key]
    return Summary(overview, ran, news, changed, absent, known_before)
