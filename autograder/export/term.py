"""The term's totals: a column for each assignment, and a row for each student on the roster."""

from collections.abc import Sequence
from pathlib import Path

from autograder.course import Course, load_course
from autograder.errors import UserError
from autograder.export.homework import Export
from autograder.export.totals import check_graded_as_they_are
from autograder.files import Row, csv_file, write_file
from autograder.gradebook import Gradebook, open_gradebook
from autograder.gradebook.absence import Absence, find_absent
from autograder.gradebook.attempts import exercises_handed_in
from autograder.gradebook.record import load_record
from autograder.gradebook.rosters import take_roster
from autograder.gradebook.rubrics import read_rubrics
from autograder.gradebook.standing import Standing, standing_of
from autograder.gradebook.students import ClassList, Student
from autograder.gradebook.totals import Total, total_of
from autograder.platforms import read_roster

FILE_NAME = "term-totals.csv"


def term_totals(
    folder: Path | str,
    course: Course | None = None,
    *,
    roster: Path | str | None = None,
    assignment: Sequence[str] = (),
    auto_only: bool = False,
) -> Export:
    """Write `folder/export/term-totals.csv`. A cell that is not settled yet stays empty, as does its total.

    `roster` is needed only if none was given before. `assignment` names the columns, by default each
    assignment for which anything was handed in.
    """
    course = course or load_course()
    people = read_roster(roster) if roster else None
    done = Export()
    with open_gradebook(folder, course) as book:
        columns = {name: course.select([name]) for name in assignment or _assignments_handed_in(book)}
        _check_no_overlap(columns)
        check_graded_as_they_are(book, course.select(columns))
        if people:
            take_roster(book, people)
        absences = {name: find_absent(book, slugs) for name, slugs in columns.items()}
        class_list = ClassList(book)
        rubrics = read_rubrics(book)
        rows: list[Row] = [("student", "name", *columns, "total", "max", "percent", "slip_days_used", "note")]
        for student in _row_order(class_list):
            standing = standing_of(load_record(book, class_list, student))
            totals = {name: total_of(standing, rubrics, slugs, auto_only) for name, slugs in columns.items()}
            on_roster = class_list.is_on_roster(student)
            if not on_roster and not any(total.handed_in for total in totals.values()):
                continue
            unsettled = _unsettled(totals, absences)
            notes = [f"{name}: {why}" for name, why in unsettled.items()]
            if notes:
                done.left_out[student.label] = " ".join(notes)
            if class_list.on_roster and not on_roster:
                notes.append("Not on the roster.")
            rows.append((*_row(standing, totals, unsettled), " ".join(notes)))
        done.notes.append(f"Counted{', without written answers' * auto_only}: {', '.join(columns)}.")
        if not class_list.on_roster:
            done.notes.append("No roster was given, so whoever handed in nothing has no row: add --roster.")
        done.files.append(book.folder / "export" / FILE_NAME)
        write_file(done.files[0], csv_file(rows))
    return done


def _assignments_handed_in(book: Gradebook) -> list[str]:
    """An exercise of no assignment has a column of its own."""
    course = book.course
    slugs = exercises_handed_in(book) & course.exercises.keys()
    names = {course.assignment_name(slug) or slug for slug in slugs}
    if not names:
        raise UserError("No notebook of any exercise has been graded into this folder.")
    return [name for name in course.groups() if name in names]


def _check_no_overlap(columns: dict[str, list[str]]) -> None:
    counted_in: dict[str, str] = {}
    for name, slugs in columns.items():
        for slug in slugs:
            if counted_in.setdefault(slug, name) != name:
                raise UserError(
                    f"{slug} is in both {counted_in[slug]} and {name}: name each column with --assignment."
                )


def _row_order(class_list: ClassList) -> list[Student]:
    """The roster, then the others. A team is there as its members."""
    rows = [class_list.keys_of(listing)[0] for listing in class_list.on_roster]
    for student in class_list.people():
        if not class_list.is_on_roster(student) and not class_list.is_team(student):
            rows.append(student)
    return rows


def _unsettled(totals: dict[str, Total], absences: dict[str, Absence]) -> dict[str, str]:
    reasons = {}
    for name, total in totals.items():
        doubt = absences[name].doubt_on(total.student.person)
        if total.undecided:
            reasons[name] = " ".join(total.undecided)
        elif total.pending:
            reasons[name] = "A written answer is still to mark."
        elif doubt and not total.handed_in and not total.excused:
            reasons[name] = f"No work found, but {doubt}."
    return reasons


def _row(standing: Standing, totals: dict[str, Total], unsettled: dict[str, str]) -> Row:
    cells: list[str | float | None] = []
    for name, total in totals.items():
        if name in unsettled:
            cells.append(None)
        else:
            cells.append("excused" if total.excused else total.score)
    maximum = sum(total.maximum for total in totals.values())
    score = None if unsettled else sum(total.score for total in totals.values())
    percent = round(100 * score / maximum, 2) if score is not None and maximum else None
    student = standing.record.student
    return (student.key, student.name, *cells, score, maximum, percent, sum(standing.slip_days.values()))
