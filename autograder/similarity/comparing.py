"""Comparing a class's work with itself, the solutions and earlier terms."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from autograder.course import Course, load_course
from autograder.course.exercise import Exercise
from autograder.course.master import HANDOUT_FOLDER
from autograder.errors import UserError
from autograder.files import csv_file, read_files, write_file
from autograder.gradebook import Gradebook, open_gradebook
from autograder.gradebook.authorship import authorships, earlier_authorships, open_earlier_term
from autograder.intake.notebooks import as_notebook
from autograder.records import Cell
from autograder.release.notebooks import build_notebooks
from autograder.similarity.page import similarity_page
from autograder.similarity.pairs import Pair, flagged_pairs
from autograder.similarity.passages import Handout
from autograder.similarity.weighing import Scales
from autograder.similarity.works import Role, Work, earlier_work, solution_work, student_work

COLUMNS = ("exercise", "student", "other", "score", "evidence")
WorksByExercise = dict[str, list[Work]]


@dataclass
class Comparison:
    pairs: list[Pair] = field(default_factory=list)
    """Those that are flagged, strongest first."""
    notes: list[str] = field(default_factory=list)
    """What was compared, and what could not be."""
    files: list[Path] = field(default_factory=list)


def find_similar(
    folder: Path | str, course: Course | None = None, against: Iterable[Path | str] = ()
) -> Comparison:
    """Write `similarity.csv` and `similarity.html` in `folder`. `against` names earlier terms' folders.

    for pair in find_similar("graded", against=["last-year"]).pairs:
        print(pair.exercise, pair.student.key, pair.other.key, pair.score, pair.evidence)
    """
    folder = Path(folder)
    course = course or load_course()
    with open_gradebook(folder, course) as book:
        earlier = {
            name: _read_term(path, name, course) for name, path in _name_terms(folder, against).items()
        }
        comparison = _compare(book, earlier)
    rows = [
        (pair.exercise, pair.student.key, pair.other.key, round(pair.score, 3), pair.evidence)
        for pair in comparison.pairs
    ]
    files = {
        folder / "similarity.csv": csv_file([COLUMNS, *rows]),
        folder / "similarity.html": similarity_page(course, comparison.pairs, comparison.notes).encode(),
    }
    for path, content in files.items():
        write_file(path, content)
        comparison.files.append(path)
    return comparison


def _name_terms(folder: Path, against: Iterable[Path | str]) -> dict[str, Path]:
    """Each goes by its folder's name, or by its whole path where two have the same."""
    paths = list(dict.fromkeys(Path(path).resolve() for path in against))
    if folder.resolve() in paths:
        raise UserError(f"{folder} is compared with itself anyway: --against names other terms' folders.")
    by_name = {path.name: path for path in paths}
    if len(by_name) == len(paths):
        return by_name
    return {path.as_posix(): path for path in paths}


def _read_term(folder: Path, name: str, course: Course) -> WorksByExercise:
    works = {}
    with open_earlier_term(folder, course) as book:
        for slug, handed_in in earlier_authorships(book).items():
            if exercise := course.exercises.get(slug):
                works[slug] = [earlier_work(book, exercise, each, name) for each in handed_in]
    return works


def _compare(book: Gradebook, earlier_terms: dict[str, WorksByExercise]) -> Comparison:
    comparison = Comparison()
    handed_in = authorships(book)
    for slug, exercise in book.course.exercises.items():
        if slug not in handed_in:
            continue
        if exercise.fault:
            comparison.notes.append(f"{slug}: not compared, as its source is at fault: {exercise.fault}")
            continue
        works = [student_work(book, exercise, each) for each in handed_in[slug]]
        counts = [f"{len(works)} from this class"]
        for name, term in earlier_terms.items():
            earlier = term.get(slug, [])
            works += earlier
            counts.append(f"{len(earlier)} from {name}")
        pairs = compare_works(book.course, exercise, works)
        comparison.pairs += pairs
        comparison.notes.append(f"{slug}: compared {', '.join(counts)} and the solution. {_tally(pairs)}")
    if not comparison.notes:
        comparison.notes.append("No notebook has been handed in yet.")
    comparison.pairs.sort(key=lambda pair: (-pair.score, pair.exercise, pair.student.key, pair.other.key))
    return comparison


def compare_works(course: Course, exercise: Exercise, works: list[Work]) -> list[Pair]:
    """With each other, and with the exercise's solution."""
    blank, solution = map(as_notebook, build_notebooks(course, exercise.slug))
    given = list(blank.cells)
    for module in read_files(course.folder(exercise.slug) / HANDOUT_FOLDER, "**/*.py").values():
        given.append(Cell(kind="code", source=module.decode(errors="replace")))
    handout = Handout(exercise, given)
    passages = {work: handout.own_passages(work) for work in [*works, solution_work(exercise, solution)]}
    return flagged_pairs(exercise.slug, Scales(passages))


def _tally(pairs: list[Pair]) -> str:
    counts = Counter(pair.other.role for pair in pairs)
    flagged = [f"{counts[role]} like {role.value}" for role in Role if counts[role]]
    return f"Flagged: {', '.join(flagged) or 'none'}."
