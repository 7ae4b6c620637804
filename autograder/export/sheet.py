"""Filling in one column of the instructor's own gradebook export."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from autograder.errors import UserError
from autograder.files import number
from autograder.gradebook.absence import Absence
from autograder.gradebook.totals import Total
from autograder.platforms import platform_named
from autograder.platforms.roster import Column, Person, Roster
from autograder.platforms.tables import letters

KEPT_MARKS = ("ex", "na", "exempt")


@dataclass(frozen=True)
class Sheet:
    roster: Roster
    column: Column
    keys: Mapping[Person, str]
    absence: Absence

    def out_of(self, totals: Mapping[str, Total]) -> float:
        return self.column.maximum or _full_marks(totals)

    def scaled(self, totals: Mapping[str, Total]) -> dict[str, float]:
        """By person, for those who get a number in the column."""
        out_of = self.out_of(totals)
        scores = {}
        for person in self.roster.people:
            total = totals[self.keys[person]]
            if not total.undecided and not total.excused and not self._reason_to_leave_out(person, total):
                scores[self.keys[person]] = round(max(0, total.score) / total.maximum * out_of, 2)
        return scores

    def fill(self, totals: Mapping[str, Total], notes: list[str], left_out: dict[str, str]) -> bytes:
        """The file to import. Whoever gets no grade in it is added to `left_out`, with the reason."""
        left_out |= {student.label: why for student, why in self.absence.unmatched.items()}
        platform = platform_named(self.roster.platform)
        scores = self.scaled(totals)
        grades: dict[Person, str] = {}
        for person in self.roster.people:
            total = totals[self.keys[person]]
            if total.undecided:
                continue
            if why := self._reason_to_leave_out(person, total):
                left_out[person.label] = why
            elif total.excused:
                grades[person] = str(platform.excused_mark)
            else:
                grades[person] = number(scores[self.keys[person]])
        full = _full_marks(totals)
        out_of = self.out_of(totals)
        scale = "as it is here" if full == out_of else f"scaled from {number(full)} points"
        notes.append(f"{self.column.title} is out of {number(out_of)}, {scale}.")
        notes += self._notes(totals, grades)
        return platform.write_grades(self.roster, self.column, grades)

    def _reason_to_leave_out(self, person: Person, total: Total) -> str | None:
        mark = self._mark(person)
        if total.excused:
            can_say_so = platform_named(self.roster.platform).excused_mark
            return (
                None if can_say_so else "is excused, which the import cannot say: mark that on the platform"
            )
        if letters(mark) in KEPT_MARKS:
            return f"keeps the mark {mark}"
        if total.handed_in:
            return None
        if mark:
            return f"handed in nothing, and keeps the mark {mark}"
        if total.has_more_time:
            return "has handed in nothing yet, and has an extension that is still running"
        if doubt := self.absence.doubt_on(self.keys[person]):
            return f"no work found, but {doubt}"
        return None

    def _notes(self, totals: Mapping[str, Total], grades: Mapping[Person, str]) -> list[str]:
        notes = []
        marks = [self._mark(person) for person in grades]
        replaced = [mark for mark in marks if any(letter.isdigit() for letter in mark)]
        if replaced:
            notes.append(f"Grades already in that column, which the import replaces: {len(replaced)}.")
        by_person = {person: totals[self.keys[person]] for person in grades}
        if excused := [person.label for person, total in by_person.items() if total.excused]:
            notes.append(f"Excused: {'; '.join(excused)}.")
        zeros = [
            person.label for person, total in by_person.items() if not total.handed_in and not total.excused
        ]
        if zeros:
            notes.append(f"Handed in nothing, so 0: {'; '.join(zeros)}.")
        return notes

    def _mark(self, person: Person) -> str:
        """What the column holds for them now."""
        cell = person.cells[self.column.index : self.column.index + 1]
        return "".join(cell).strip(" -")


def _full_marks(totals: Mapping[str, Total]) -> float:
    return max(total.maximum for total in totals.values())


def choose_column(roster: Roster, wanted: str | None, likely: Sequence[str], maximum: float | None) -> Column:
    """The column that `wanted` names; by default the only one, or the one titled as in `likely`.

    A roster that is no platform's gets a new column, which is out of the homework's own points by default.
    """
    platform = platform_named(roster.platform)
    path = roster.table.path
    if maximum is not None and not 0 < maximum < math.inf:
        raise UserError("--maximum must be above 0.")
    if not platform.has_grade_import:
        title = wanted or "Score"
        return Column(len(roster.table.header), title, title, maximum)
    column = _only_column(roster, platform.grade_columns(roster), wanted, likely)
    if column.maximum and maximum not in (None, column.maximum):
        raise UserError(f"{path} says that {column.title} is out of {column.maximum:g}: drop --maximum.")
    if not column.maximum and not maximum:
        raise UserError(f"{path} does not say what {column.title} is out of: give --maximum, above 0.")
    return replace(column, maximum=column.maximum or maximum)


def _only_column(roster: Roster, columns: list[Column], wanted: str | None, likely: Sequence[str]) -> Column:
    path = roster.table.path
    if not columns:
        raise UserError(f"{path} has no grade column that takes points: add one, then export it again.")
    if wanted:
        chosen = [column for column in columns if column.is_called(wanted)]
    else:
        chosen = [column for column in columns if any(map(column.is_called, likely))] or columns
    if len(chosen) == 1:
        return chosen[0]
    choices = "; ".join(column.header for column in columns)
    raise UserError(f"Say which column of {path} to fill, with --column. There are: {choices}")
