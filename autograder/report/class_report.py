"""What the class report says of one homework."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from autograder.gradebook.students import ClassList, Student
from autograder.gradebook.totals import Total
from autograder.report.homework import Homework
from autograder.report.tallies import CheckTally, Errors, ErrorTally, ExerciseTally, MistakeTally

NEEDS_HELP_BELOW = 0.6
"""As a share of the automatic points, before any late penalty."""
COMMON_SHARE = 0.1
"""An error or a mistake that so many students share is always shown. Rarer ones fill up these places."""
ERRORS_TO_SHOW = 3
MISTAKES_TO_SHOW = 10
CHECKS_TO_SHOW = 5
Finding = TypeVar("Finding", ErrorTally, MistakeTally)


@dataclass(frozen=True)
class Showing:
    """One student's automatic points on a homework."""

    student: Student
    counted: list[str]
    scores: dict[str, float]
    """For each exercise that they handed in."""


@dataclass(frozen=True)
class NeedsHelp:
    student: Student
    percent: int
    weak: list[str]
    """The exercises on which they are under the line."""
    missing: list[str]


@dataclass
class ClassReport:
    homework: Homework
    class_list: ClassList
    all_tallies: Mapping[str, ExerciseTally]
    all_errors: Mapping[str, Errors]
    handed_in: int = 0
    latest_attempt: int = 0
    absent: list[Student] = field(default_factory=list)
    not_on_roster: list[Student] = field(default_factory=list)
    """Of those who handed in. Their work may be that of somebody who seems absent."""
    _showings: list[Showing] = field(default_factory=list)

    def add(self, total: Total) -> None:
        student = total.student
        if total.excused or self.class_list.is_team(student):
            return
        is_expected = not self.has_roster or self.class_list.is_on_roster(student)
        if not total.handed_in:
            if is_expected:
                self.absent.append(student)
            return
        self.handed_in += 1
        if not is_expected:
            self.not_on_roster.append(student)
        for grade in total.grades:
            if grade.attempt and not grade.attempt.came_with_other_homework:
                self.latest_attempt = max(self.latest_attempt, grade.attempt.id)
        if not total.undecided:
            self._showings.append(_showing(total))

    @property
    def has_roster(self) -> bool:
        return bool(self.class_list.on_roster)

    @property
    def help_line(self) -> int:
        return round(100 * NEEDS_HELP_BELOW)

    @property
    def tallies(self) -> list[ExerciseTally]:
        """Of the exercises on which anybody has a score."""
        return [self.all_tallies[slug] for slug in self.homework.slugs if slug in self.all_tallies]

    def shared_errors(self) -> list[ErrorTally]:
        """Those that cost the most students points come first."""
        shared: list[ErrorTally] = []
        for slug in self.homework.slugs:
            if slug in self.all_errors:
                shared += (each for each in self.all_errors[slug].kinds.values() if len(each.problems) > 1)
        shared.sort(key=lambda each: (each.costly, len(each.problems)), reverse=True)
        return self._commonest(shared, ERRORS_TO_SHOW)

    def mistakes(self) -> list[MistakeTally]:
        made: list[MistakeTally] = []
        for tally in self.tallies:
            made += tally.mistakes.values()
        made.sort(key=lambda mistake: len(mistake.students), reverse=True)
        return self._commonest(made, MISTAKES_TO_SHOW)

    def suspect_checks(self) -> list[CheckTally]:
        return [each for each in self._checks() if each.suspect]

    def hardest_checks(self) -> list[CheckTally]:
        failed = [each for each in self._checks() if each.failed]
        return sorted(failed, key=lambda each: each.failed, reverse=True)[:CHECKS_TO_SHOW]

    def all_went_well(self) -> bool:
        """Whether every check that anybody tried was right."""
        checks = self._checks()
        return any(each.right for each in checks) and not any(each.failed or each.blocked for each in checks)

    def needing_help(self) -> list[NeedsHelp]:
        """The lowest first. An exercise on which nobody has a score may not have been set yet."""
        maxima = {tally.slug: tally.maximum for tally in self.tallies}
        found = filter(None, (_needs_help(showing, maxima) for showing in self._showings))
        return sorted(found, key=lambda each: each.percent)

    def _commonest(self, findings: list[Finding], places: int) -> list[Finding]:
        common = max(2, COMMON_SHARE * self.handed_in)
        return findings[:places] + [each for each in findings[places:] if len(each.students) >= common]

    def _checks(self) -> list[CheckTally]:
        checks: list[CheckTally] = []
        for tally in self.tallies:
            checks += tally.checks.values()
        return checks


def _showing(total: Total) -> Showing:
    """Without the results, which a large class has no room for."""
    scores = {str(grade.exercise): grade.auto or 0 for grade in total.grades}
    return Showing(total.student, total.counted, scores)


def _needs_help(showing: Showing, maxima: Mapping[str, float]) -> NeedsHelp | None:
    slugs = [slug for slug in showing.counted if slug in maxima]
    scores = {slug: showing.scores[slug] for slug in slugs if slug in showing.scores}
    earned = sum(scores.values())
    possible = sum(maxima[slug] for slug in slugs)
    if earned >= NEEDS_HELP_BELOW * possible:
        return None
    weak = [slug for slug, score in scores.items() if score < NEEDS_HELP_BELOW * maxima[slug]]
    missing = [slug for slug in slugs if slug not in scores]
    return NeedsHelp(showing.student, int(100 * earned / possible), weak, missing)
