"""From the gradebook to files that are ready to upload."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from autograder.course import Course, load_course
from autograder.errors import UserError
from autograder.export.feedback import feedback_files
from autograder.export.sheets import GRADE_HEADERS, Column, find_column, import_file, with_new_column
from autograder.export.standings import Standing, standings
from autograder.files import Files, write_files, zip_files
from autograder.gradebook import open_gradebook
from autograder.intake.matching import join
from autograder.intake.roster import Person, Roster, plain, read_roster
from autograder.report import publish
from autograder.report.tables import csv_file, number

KEPT_MARKS = ("ex", "na", "exempt")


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
    sheet = read_roster(roster) if roster else None
    with open_gradebook(Path(folder), course) as book:
        names = list(assignment) or _assignment_handed_in(course, book.exercises())
        slugs = course.select(names)
        everyone = standings(book, slugs, auto_only=auto_only)
        done = Export(
            left_out={each.student: "; ".join(each.undecided) for each in everyone if each.undecided}
        )
        ready = [each for each in everyone if not each.undecided]
        _check_ready(everyone, ready, names)
        publish(book)
        files = {f"{name}-feedback.zip": zip_files(pages) for name, pages in feedback_files(ready).items()}
    done.notes.append(f"Counted{', without written answers' * auto_only}: {', '.join(slugs)}.")
    files |= _totals(ready)
    if sheet:
        if sheet.platform:
            target = find_column(sheet, column, _titles(course, names))
        else:
            sheet, target = with_new_column(sheet, column or "Score")
            maximum = everyone[0].maximum if maximum is None else maximum
        scores = _scores(sheet, target, maximum, everyone, done)
        files[f"{sheet.platform or 'roster'}-grades.csv"] = import_file(sheet, target, scores)
    elif column or maximum is not None:
        raise UserError("To fill in a column, give --roster the file that your platform's gradebook exports.")
    elif platforms := {each.origin.platform for each in everyone} & GRADE_HEADERS.keys():
        done.notes.append(f"For a file to import, give --roster {min(platforms).title()}'s own grade export.")
    target_folder = Path(folder) / "export" / ("+".join(names) if len(names) < 4 else f"{names[0]}+others")
    write_files(target_folder, files)
    done.files.extend(target_folder / name for name in sorted(files))
    return done


def _assignment_handed_in(course: Course, slugs: Sequence[str]) -> list[str]:
    """The exercises handed in, unless that might be more or less than what was set."""
    if not slugs:
        raise UserError("No notebook of any exercise has been graded into this folder.")
    touched = {
        name: set(each.exercises)
        for name, each in course.settings.assignments.items()
        if set(each.exercises) & set(slugs)
    }
    if exact := [name for name, exercises in touched.items() if exercises == set(slugs)]:
        return exact[:1]
    if len(slugs) == 1 or not touched:
        return list(slugs)
    raise UserError(
        f"Say what to total, with --assignment for each name. Handed in: {', '.join(slugs)}. "
        f"That is not exactly the assignment {' or '.join(touched)}."
    )


def _titles(course: Course, names: list[str]) -> list[str]:
    """What the platform's column for this work is likely to be called."""
    if len(names) > 1:
        return []
    named = course.exercises.get(names[0]) or course.settings.assignments[names[0]]
    return [names[0], named.title or names[0]]


def _check_ready(everyone: list[Standing], ready: list[Standing], names: list[str]) -> None:
    if not everyone:
        raise UserError(f"Nobody has handed in {' or '.join(names)}.")
    if pending := sum(each.pending for each in ready):
        raise UserError(
            f"Written answers still to mark: {pending}. Mark them with `dimred review`, "
            "or leave their points out with --auto-only."
        )
    if not all(each.maximum for each in ready):
        raise UserError(f"There are no points to export for {' and '.join(names)}.")


def _totals(ready: list[Standing]) -> Files:
    rows = [(each.student, each.name or each.origin.name, each.score, each.maximum) for each in ready]
    return {"totals.csv": csv_file([("student", "name", "score", "max"), *rows])}


def _scores(
    roster: Roster, column: Column, maximum: float | None, everyone: list[Standing], done: Export
) -> dict[Person, float]:
    """What to write for each person. Whoever gets nothing is added to `done`, with the reason."""
    if column.maximum and maximum not in (None, column.maximum):
        raise UserError(
            f"{roster.path} says that {column.title} is out of {column.maximum:g}: drop --maximum."
        )
    maximum = column.maximum or maximum
    if not maximum or not 0 < maximum < float("inf"):
        raise UserError(f"{roster.path} does not say what {column.title} is out of: give --maximum, above 0.")
    joined = join(roster, {each.student: each.origin for each in everyone})
    if not joined.matched:
        raise UserError(
            f"No submission matches one student of {roster.path}. Is it this assignment's export?"
        )
    done.left_out.update(joined.unmatched)
    scores = {}
    for each in everyone:
        for person in () if each.undecided else joined.matched.get(each.student, ()):
            if plain(mark := person.cells[column.index]) in KEPT_MARKS:
                done.left_out[person.label] = f"keeps the mark {mark}"
            else:
                scores[person] = max(0, each.score) / each.maximum * maximum
    ours = " or ".join(sorted({number(each.maximum) for each in everyone if not each.undecided}))
    if ours:
        scaled = "as it is here" if ours == number(maximum) else f"scaled from {ours} points"
        done.notes.append(f"{column.title} is out of {number(maximum)}, {scaled}.")
    if replaced := [person.label for person in scores if any(map(str.isdigit, person.cells[column.index]))]:
        done.notes.append(f"Grades already in that column, which the import replaces: {len(replaced)}.")
    for person in joined.missing:
        if mark := person.cells[column.index].strip(" -"):
            done.left_out[person.label] = f"handed in nothing, and keeps the mark {mark}"
        elif joined.doubt:
            done.left_out[person.label] = f"no work found, but {joined.doubt}"
        else:
            scores[person] = 0
    if zeros := [person.label for person in joined.missing if person in scores]:
        done.notes.append(f"Handed in nothing, so 0: {'; '.join(zeros)}.")
    return scores
