"""One release: building each exercise, proving it, and writing it out."""

import contextlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from autograder.course import DEFAULT_COURSE, ENGINE, Course, load_course
from autograder.course.kit import build_kits, missing_library
from autograder.course.reading import STUDENTS_FOLDER
from autograder.course.wording import record_handout
from autograder.errors import UserError
from autograder.files import Files, under, write_files
from autograder.release import guards
from autograder.release.bundle import otter_zips
from autograder.release.drafts import Draft, draft_exercise
from autograder.release.handouts import Released, assignment_zips, handout_files, shared_files
from autograder.release.nbgrader_course import nbgrader_course
from autograder.release.proving import grade_cases, own_options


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
    left_out = {} if names else _missing_libraries(course)
    slugs = [slug for slug in course.select(names) if slug not in left_out]
    home = Path.cwd() if course.root.is_relative_to(ENGINE) else course.root
    students = Path(students or home / STUDENTS_FOLDER).resolve()
    staff = Path(staff or home / "staff").resolve()
    guards.check_folders(course, slugs, students, staff)
    exercises = build_release(course, slugs)
    _record_handouts(course, exercises, students)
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
    """Refuses with every fault of every exercise at once."""
    faults: dict[str, list[str]] = {}
    drafts: dict[str, Draft] = {}
    for slug, kit in build_kits(course, slugs).items():
        try:
            drafts[slug] = draft_exercise(course, kit)
            faults[slug] = list(drafts[slug].faults)
        except UserError as error:
            faults[slug] = str(error).splitlines()
    cases = []
    for draft in drafts.values():
        cases += [draft.solution_case, draft.blank_case]
    exercises = {}
    with contextlib.closing(grade_cases(cases, own_options(course))) as graded:
        for slug, draft in drafts.items():
            proof, solution_faults = next(graded)
            _, blank_faults = next(graded)
            faults[slug] += solution_faults + blank_faults
            handout = handout_files(course, draft.kit, draft.handout)
            exercises[slug] = Released(draft.kit, handout, draft.solution, proof)
    _refuse(faults)
    return exercises


def _missing_libraries(course: Course) -> dict[str, str]:
    missing = {}
    for slug, exercise in course.exercises.items():
        if library := missing_library(exercise):
            missing[slug] = library
    return missing


def _refuse(faults: dict[str, list[str]]) -> None:
    lines = []
    for slug, found in faults.items():
        lines += [f"{slug}: {fault}" for fault in dict.fromkeys(found)]
    if lines:
        raise UserError("\n".join(lines))


def _record_handouts(course: Course, exercises: dict[str, Released], students: Path) -> None:
    # The built-in course is reworded only where it is kept, and handed out from there.
    if course.root == DEFAULT_COURSE and students != course.root / STUDENTS_FOLDER:
        return
    for slug, released in exercises.items():
        # A course that cannot be written to cannot be reworded either.
        with contextlib.suppress(PermissionError):
            notebook = released.handout[f"{slug}.ipynb"]
            record_handout(course.folder(slug), students, released.kit.exercise, notebook)


def _remove_unpacked_checks(folder: Path, files: Files) -> None:
    """A folder that version 0.1.0 wrote has them beside the notebook."""
    for pattern in ("tests/*.py", "expect/*.py", "forms.py", "requirements.txt"):
        for path in folder.glob(pattern):
            if path.relative_to(folder).as_posix() not in files:
                path.unlink()
    for name in ("tests", "expect"):
        with contextlib.suppress(OSError):  # It is not there, or holds something of the course's own.
            (folder / name).rmdir()
