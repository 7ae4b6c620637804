"""One release: building each exercise, proving it, and writing it out."""

import contextlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from autograder.course import ENGINE, Course, load_course
from autograder.course.kit import build_kits, missing_library
from autograder.errors import UserError
from autograder.files import Files, cache_folder, digest, read_cached, under, write_cached, write_files
from autograder.intake.notebooks import as_notebook
from autograder.machine import obstacle
from autograder.records import Options, Result
from autograder.release import guards
from autograder.release.bundle import otter_zips
from autograder.release.handouts import Released, assignment_zips, handout_files, shared_files
from autograder.release.nbgrader_course import nbgrader_course
from autograder.release.notebooks import build_notebooks
from autograder.workers import Job, grade_notebooks


@dataclass(frozen=True)
class Release:
    students: Path
    staff: Path
    exercises: dict[str, Released]
    left_out: dict[str, str]
    """Exercises that were not asked for by name and cannot run here, with the library that each needs."""


def release(
    names: Iterable[str] = (),
    course: Course | None = None,
    students: Path | str | None = None,
    staff: Path | str | None = None,
) -> Release:
    """Release the named exercises or assignments, by default all. On a refusal nothing is written."""
    course = course or load_course()
    names = list(names)
    lacking = {slug: missing_library(exercise) for slug, exercise in course.exercises.items() if not names}
    left_out = {slug: library for slug, library in lacking.items() if library}
    slugs = [slug for slug in course.select(names) if slug not in left_out]
    home = Path.cwd() if course.root.is_relative_to(ENGINE) else course.root
    students = Path(students or home / "assignments").resolve()
    staff = Path(staff or home / "staff").resolve()
    guards.check_folders(course, slugs, students, staff)
    exercises = build_release(course, slugs)
    write_files(staff, staff_files(course, exercises))
    write_files(students, shared_files(course) | assignment_zips(course, exercises))
    for slug, released in exercises.items():
        write_files(students, under(slug, released.handout))
        _remove_unpacked_checks(students / slug, released.handout)
    return Release(students, staff, exercises, left_out)


def staff_files(course: Course, exercises: dict[str, Released]) -> Files:
    return {
        ".gitignore": b"*\n",
        **{f"solutions/{slug}.ipynb": released.solution for slug, released in exercises.items()},
        **under("otter", otter_zips(course, exercises)),
        **under("nbgrader", nbgrader_course(course, exercises)),
    }


def build_release(course: Course, slugs: list[str]) -> dict[str, Released]:
    kits = build_kits(course, slugs)
    handouts, solutions, jobs = {}, {}, {}
    for slug, kit in kits.items():
        if kit.exercise.fault:
            raise UserError(kit.exercise.fault)
        guards.check_rubrics(kit)
        handout, solutions[slug] = build_notebooks(course, slug)
        handouts[slug] = handout_files(course, kit, handout)
        jobs[slug] = Job(kit, as_notebook(solutions[slug])), Job(kit, as_notebook(handout))
        guards.check_secrecy(kit, jobs[slug][0].notebook, jobs[slug][1].notebook)
    proofs = _prove(course, jobs)
    return {slug: Released(kit, handouts[slug], solutions[slug], proofs[slug]) for slug, kit in kits.items()}


def _prove(course: Course, jobs: dict[str, tuple[Job, Job]]) -> dict[str, Result]:
    """Grade each solution and blank handout, unless this very pair has passed before."""
    paths = {
        slug: cache_folder()
        / "proofs"
        / digest(pair[0].kit.fingerprint, *(job.notebook.digest for job in pair))
        for slug, pair in jobs.items()
    }
    stored = {slug: read_cached(path) for slug, path in paths.items()}
    proofs = {slug: Result.model_validate_json(text) for slug, text in stored.items() if text}
    unproven = {slug: pair for slug, pair in jobs.items() if slug not in proofs}
    # These notebooks are the course's own, so they may run where nothing can be confined.
    options = Options(sandboxed=bool(unproven) and not obstacle(), secrets=(course.root,))
    with contextlib.closing(
        grade_notebooks([job for pair in unproven.values() for job in pair], options)
    ) as graded:
        results = {id(job): result for job, result in graded}
    for slug, (solution, blank) in unproven.items():
        guards.check_solution(solution.kit, results[id(solution)])
        guards.check_blank(blank.kit, results[id(blank)])
        proofs[slug] = results[id(solution)]
        write_cached(paths[slug], proofs[slug].model_dump_json().encode())
    return proofs


def _remove_unpacked_checks(folder: Path, files: Files) -> None:
    """A folder that version 0.1.0 wrote has them beside the notebook."""
    for pattern in ("tests/*.py", "expect/*.py", "forms.py", "requirements.txt"):
        for path in folder.glob(pattern):
            if path.relative_to(folder).as_posix() not in files:
                path.unlink()
    for name in ("tests", "expect"):
        with contextlib.suppress(OSError):  # It is not there, or holds something of the course's own.
            (folder / name).rmdir()
