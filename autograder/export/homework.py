"""The files for one homework: totals, the platform's grade import, and its feedback zip."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from autograder.course import Course, load_course
from autograder.errors import UserError
from autograder.export.feedback import Parcel, feedback_zips, parcel_for
from autograder.export.sheet import Sheet, choose_column
from autograder.export.totals import check_graded_as_they_are
from autograder.files import Files, csv_file, write_files
from autograder.gradebook import Gradebook, open_gradebook
from autograder.gradebook.absence import find_absent
from autograder.gradebook.attempts import exercises_handed_in, note_export
from autograder.gradebook.exports import Exported, ExportedGrade, save_export
from autograder.gradebook.grades import grades_of
from autograder.gradebook.record import all_records
from autograder.gradebook.rosters import take_roster
from autograder.gradebook.rubrics import read_rubrics
from autograder.gradebook.standing import standing_of
from autograder.gradebook.totals import Total, add_up
from autograder.platforms import platform_named, read_roster
from autograder.platforms.roster import Column, Roster
from autograder.report import publish
from autograder.report.homework import Homework, homework_named

Totals = dict[str, Total]
"""By person."""


@dataclass(frozen=True)
class Export:
    files: list[Path] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    left_out: dict[str, str] = field(default_factory=dict)
    """Who gets no grade from these files, and why."""


def export(
    folder: Path | str,
    course: Course | None = None,
    *,
    roster: Path | str | None = None,
    assignment: Sequence[str] = (),
    column: str | None = None,
    maximum: float | None = None,
    auto_only: bool = False,
) -> Export:
    """Write the totals, the grade import and the feedback zip of one assignment to `folder/export`.

    `roster` is the platform's own gradebook export, of which `column` is filled in; any other list of
    students gains that column. `assignment` holds assignment or exercise names. `maximum` is the
    column's, for a file that does not say.
    """
    course = course or load_course()
    people = read_roster(roster) if roster else None
    if not people and (column or maximum is not None):
        raise UserError("To fill in a column, give --roster the file that your platform's gradebook exports.")
    with open_gradebook(folder, course) as book:
        names = list(assignment) or _assignment_handed_in(book)
        slugs = course.select(names)
        check_graded_as_they_are(book, slugs)
        sheet = None
        if people:
            target = choose_column(people, column, _titles(course, names), maximum)
            sheet = _take_sheet(book, people, target, names)
        homework = homework_named(course, names)
        totals, parcels = _gather(book, homework, auto_only)
        try:
            ready = _ready(totals, names)
            save_export(book, _exported(names, auto_only, totals, sheet))
        finally:  # The views catch up after a refusal too.
            publish(book)
        done = Export(left_out=_left_out(totals))
        done.notes.append(f"Counted{', without written answers' * auto_only}: {', '.join(slugs)}.")
        files = _totals_file(ready)
        if sheet:
            files[f"{sheet.roster.platform}-grades.csv"] = sheet.fill(totals, done.notes, done.left_out)
        files |= feedback_zips(book, parcels, done.notes)
        done.notes.extend(_advice(parcels, people))
        target_folder = book.folder / "export" / homework.name
        write_files(target_folder, files)
        note_export(book, slugs)
    done.files.extend(target_folder / name for name in sorted(files))
    return done


def _assignment_handed_in(book: Gradebook) -> list[str]:
    """The exercises handed in, unless that might be more or less than what was set."""
    handed_in = exercises_handed_in(book)
    slugs = [slug for slug in book.course.exercises if slug in handed_in]
    if not slugs:
        raise UserError("No notebook of any exercise has been graded into this folder.")
    touched = []
    for name, assignment in book.course.settings.assignments.items():
        if set(assignment.exercises) == set(slugs):
            return [name]
        if set(assignment.exercises) & set(slugs):
            touched.append(name)
    if len(slugs) == 1 or not touched:
        return slugs
    raise UserError(
        f"Say what to total, with --assignment for each name. Handed in: {', '.join(slugs)}. "
        f"That is not exactly the assignment {' or '.join(touched)}."
    )


def _titles(course: Course, names: list[str]) -> list[str]:
    """What the platform's column for this work is likely to be called."""
    if len(names) > 1:
        return []
    return [names[0], homework_named(course, names).title]


def _take_sheet(book: Gradebook, roster: Roster, column: Column, names: list[str]) -> Sheet:
    slugs = book.course.select(names)
    with book.writing():  # The wrong file leaves no trace.
        keys = take_roster(book, roster, slugs)
        absence = find_absent(book, slugs)
        if not absence.matched and len(absence.absent) == len(roster.people) and not absence.unmatched:
            raise UserError(f"Nobody has handed in {' or '.join(names)}.")
        if not absence.matched:
            raise UserError(
                f"No submission matches one student of {roster.table.path}. Is it this assignment's export?"
            )
    return Sheet(roster, column, keys, absence)


def _gather(book: Gradebook, homework: Homework, auto_only: bool) -> tuple[Totals, list[Parcel]]:
    rubrics = read_rubrics(book)
    totals = {}
    parcels = []
    for record in all_records(book):
        standing = standing_of(record)
        grades = grades_of(standing, rubrics, homework.slugs)
        total = add_up(standing, grades, homework.slugs, auto_only)
        totals[record.student.person] = total
        if parcel := parcel_for(record, total.student, grades, homework):
            parcels.append(parcel)
    return totals, parcels


def _exported(names: list[str], auto_only: bool, totals: Totals, sheet: Sheet | None) -> Exported:
    scaled = sheet.scaled(totals) if sheet else {}
    grades = {}
    for person, total in totals.items():
        if person in scaled or (total.handed_in and not total.undecided):
            grades[person] = ExportedGrade(
                score=total.score, maximum=total.maximum, in_column=scaled.get(person)
            )
    column_maximum = sheet.out_of(totals) if sheet else None
    return Exported(names=tuple(names), auto_only=auto_only, column_maximum=column_maximum, grades=grades)


def _ready(totals: Totals, names: list[str]) -> list[Total]:
    """Those who handed something in, and about whom nothing is left to decide."""
    handed_in = [total for total in totals.values() if total.handed_in]
    if not handed_in:
        raise UserError(f"Nobody has handed in {' or '.join(names)}.")
    ready = [total for total in handed_in if not total.undecided]
    if pending := _pending_answers(ready):
        raise UserError(
            f"Written answers still to mark: {pending}. Mark them with `dimred review`, "
            "or leave their points out with --auto-only."
        )
    if not all(total.maximum for total in ready):
        raise UserError(f"There are no points to export for {' and '.join(names)}.")
    return ready


def _pending_answers(totals: list[Total]) -> int:
    """A group's answer is one, however many wait for it."""
    pending = {}
    for total in totals:
        for grade in total.grades if total.pending else ():
            sender = grade.attempt.student if grade.attempt else grade.student.key
            pending[sender, grade.exercise] = grade.pending
    return sum(pending.values())


def _left_out(totals: Totals) -> dict[str, str]:
    return {total.student.label: " ".join(total.undecided) for total in totals.values() if total.undecided}


def _totals_file(ready: list[Total]) -> Files:
    rows = [(total.student.key, total.student.name, total.score, total.maximum) for total in ready]
    return {"totals.csv": csv_file([("student", "name", "score", "max"), *rows])}


def _advice(parcels: list[Parcel], roster: Roster | None) -> list[str]:
    advice = []
    for name in sorted({parcel.platform for parcel in parcels}):
        platform = platform_named(name)
        if platform.has_grade_import and not roster:
            advice.append(f"For a file to import, give --roster {name.title()}'s own grade export.")
        if platform.advice:
            advice.append(platform.advice)
    return advice
