"""The class as a whole: what the class reports and a batch's closing summary are made from."""

from collections import defaultdict
from dataclasses import dataclass, field

from autograder.course import Course
from autograder.gradebook.attempts import Attempt
from autograder.gradebook.choices import OpenHold, open_holds
from autograder.gradebook.grades import HELD, Grade
from autograder.gradebook.holds import PassedOver
from autograder.gradebook.marks import State
from autograder.gradebook.rubrics import Rubrics
from autograder.gradebook.standing import Standing
from autograder.gradebook.students import Student
from autograder.records import GRADER_ERROR
from autograder.report.class_report import ClassReport
from autograder.report.exercise_page import problems_of
from autograder.report.tallies import Errors, ExerciseTally

NO_TIME = "No time in the download, so counted as on time"
Key = tuple[str, str | None]
"""A student and an exercise."""


@dataclass
class Overview:
    course: Course
    rubrics: Rubrics
    reports: list[ClassReport] = field(default_factory=list)
    """One for each homework. That for which work came last is first."""
    students: dict[str, Student] = field(default_factory=dict)
    holds: list[OpenHold] = field(default_factory=list)
    passed_over: list[tuple[Attempt, PassedOver]] = field(default_factory=list)
    scores: dict[Key, float | None] = field(default_factory=dict)
    attempts: dict[Key, str] = field(default_factory=dict)
    """Differs whenever another attempt counts, or its status is another."""
    exercises: dict[str, ExerciseTally] = field(default_factory=dict)
    errors: dict[str, Errors] = field(default_factory=dict)
    unscored: dict[Key, tuple[str, str]] = field(default_factory=dict)
    """The status, and the file with what is known of the cause."""
    faults: int = 0
    """How many of the unscored are the grader's doing."""
    notes: dict[str, list[Key]] = field(default_factory=lambda: defaultdict(list))

    def add_files(self, standing: Standing) -> None:
        own_keys = standing.record.keys
        self.students |= own_keys
        for attempt, why in standing.passed_over():
            if attempt.student in own_keys:
                self.passed_over.append((attempt, why))
        for each in open_holds(standing, self.rubrics):
            self.holds.append(each)
            # An error that the whole class shares may well have had the whole class held.
            if each.failures and each.hold.attempt.exercise:
                self._errors(each.hold.attempt.exercise).add(each.student, each.failures)

    def add_grade(self, grade: Grade) -> None:
        key = grade.student.key, grade.exercise
        score = grade.auto
        self.scores[key] = score
        self.attempts[key] = _what_counts(grade)
        if score is None:
            self.unscored[key] = grade.status, _file_and_cause(grade)
            if grade.status == GRADER_ERROR:  # Work that is still in a server's queue is no fault.
                self.faults += 1
            return
        for note in _notes(grade):
            self.notes[note].append(key)
        slug = grade.exercise
        if slug and not grade.from_partner:  # A group's work is counted, and marked, once.
            if slug not in self.exercises:
                self.exercises[slug] = ExerciseTally(slug)
            self.exercises[slug].add(grade, score)
            self._errors(slug).add(grade.student, problems_of(grade))

    def unheld_without_score(self) -> dict[Key, tuple[str, str]]:
        """What has no score, and is not listed among the holds."""
        held = {(each.student.key, each.hold.attempt.exercise) for each in self.holds}
        return {key: why for key, why in self.unscored.items() if key not in held and why[0] != HELD}

    def noted(self, slugs: tuple[str, ...]) -> dict[str, list[Student]]:
        """Each student once under each note that applies to them on any of these exercises."""
        noted = {}
        for note, keys in self.notes.items():
            if students := [self.students[student] for student, slug in keys if slug in slugs]:
                noted[note] = list(dict.fromkeys(students))
        return noted

    def name(self, key: Key) -> str:
        student, slug = key
        label = self.students[student].label
        return f"{label}, {slug}" if slug else label

    def _errors(self, slug: str) -> Errors:
        if slug not in self.errors:
            self.errors[slug] = Errors(slug)
        return self.errors[slug]


def _what_counts(grade: Grade) -> str:
    if not grade.attempt:
        return f"{grade.status}  "
    return f"{grade.status} {grade.attempt.digest or ''} {grade.attempt.file}"


def _file_and_cause(grade: Grade) -> str:
    file = grade.attempt.file if grade.attempt else None
    return ": ".join(filter(None, (file, grade.detail)))


def _notes(grade: Grade) -> list[str]:
    states = {written.state for written in grade.written}
    applies = {
        "Answer changed after it was marked, so mark it again": State.ANSWER_CHANGED in states,
        "Rubric changed after the answer was marked, so mark it again": State.RUBRIC_CHANGED in states,
        "Handed in again after an override, which no longer applies": grade.lapsed,
        "Late": grade.lateness.days != 0,
        NO_TIME: not grade.lateness.known,
    }
    return [note for note, holds in applies.items() if holds]
