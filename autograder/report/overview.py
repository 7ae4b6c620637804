"""The class as a whole: what the class report and a batch's closing summary say."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from autograder.course import Course
from autograder.gradebook.attempts import Attempt
from autograder.gradebook.choices import OpenHold
from autograder.gradebook.grades import HELD, UNGRADED, Grade
from autograder.gradebook.holds import PassedOver
from autograder.gradebook.marks import State
from autograder.gradebook.students import Student
from autograder.records import GRADER_ERROR, CheckResult, Outcome

NO_TIME = "No time in the download, so counted as on time"
Key = tuple[str, str | None]
"""A student and an exercise."""


@dataclass
class CheckTally:
    question: str
    reading: str
    check: CheckResult
    outcomes: Counter[Outcome] = field(default_factory=Counter)

    @property
    def tried(self) -> int:
        return self.outcomes[Outcome.PASSED] + self.failed

    @property
    def failed(self) -> int:
        return self.outcomes[Outcome.WRONG] + self.outcomes[Outcome.TIMED_OUT]

    @property
    def suspect(self) -> bool:
        """When nearly everyone who tries a check fails it, the fault may be the check's or the question's."""
        return self.tried >= 5 and self.failed >= 0.8 * self.tried


@dataclass
class ExerciseTally:
    maximum: float = 0
    scores: list[float] = field(default_factory=list)
    pending: Counter[str] = field(default_factory=Counter)
    """Answers still to mark, by written question."""
    checks: dict[tuple[str, str], CheckTally] = field(default_factory=dict)
    ticked: Counter[str] = field(default_factory=Counter)

    @property
    def mean(self) -> float:
        return sum(self.scores) / len(self.scores)

    @property
    def histogram(self) -> list[int]:
        """Students in each tenth of the range, and then those with full marks."""
        tenths = Counter(int(round(10 * score / (self.maximum or 1), 6)) for score in self.scores)
        return [tenths[tenth] for tenth in range(11)]


@dataclass
class Overview:
    course: Course
    students: dict[str, Student] = field(default_factory=dict)
    holds: list[OpenHold] = field(default_factory=list)
    passed_over: list[tuple[Attempt, PassedOver]] = field(default_factory=list)
    scores: dict[Key, float | None] = field(default_factory=dict)
    attempts: dict[Key, str] = field(default_factory=dict)
    """Differs whenever another attempt counts, or its status is another."""
    exercises: dict[str, ExerciseTally] = field(default_factory=lambda: defaultdict(ExerciseTally))
    mistakes: Counter[tuple[str, str, str, str]] = field(default_factory=Counter)
    """Students by exercise, question, reading and the known mistake that they made."""
    unscored: dict[Key, tuple[str, str]] = field(default_factory=dict)
    """The status, and the file with what is known of the cause."""
    faults: int = 0
    """How many of the unscored are the grader's doing."""
    notes: dict[str, list[Key]] = field(default_factory=lambda: defaultdict(list))

    def add(self, grade: Grade) -> None:
        key = (grade.student.key, grade.exercise)
        self.scores[key] = auto = grade.auto
        file = grade.attempt.file if grade.attempt else ""
        notebook = grade.attempt and grade.attempt.digest
        self.attempts[key] = f"{grade.status} {notebook or ''} {file}"
        if auto is None:
            self.unscored[key] = grade.status, ": ".join(filter(None, (file, grade.detail)))
            self.faults += grade.status in (GRADER_ERROR, UNGRADED)
            return
        for note in self._notes(grade):
            self.notes[note].append(key)
        if grade.exercise and not grade.from_partner:  # A group's work is counted, and marked, once.
            self._tally(grade, grade.exercise, auto)

    def unheld_without_score(self) -> dict[Key, tuple[str, str]]:
        """What has no score, and is not listed among the holds."""
        held = {(each.student.key, each.hold.attempt.exercise) for each in self.holds}
        return {key: why for key, why in self.unscored.items() if key not in held and why[0] != HELD}

    def name(self, key: Key) -> str:
        return ", ".join(filter(None, (self.students[key[0]].label, key[1])))

    def _tally(self, grade: Grade, slug: str, auto: float) -> None:
        tally = self.exercises[slug]
        tally.maximum = grade.auto_max or 0
        tally.scores.append(auto)
        if not grade.excused:
            tally.pending.update(each.question.name for each in grade.written if each.score is None)
        for question in grade.questions:
            for check in question.checks:
                if (question.name, check.name) not in tally.checks:
                    tally.checks[question.name, check.name] = CheckTally(
                        question.title, question.reading, check
                    )
                tally.checks[question.name, check.name].outcomes[check.outcome] += 1
            made = dict.fromkeys(check.problem for check in question.checks if check.recognised)
            self.mistakes.update((slug, question.title, question.reading, each) for each in made)
        for written in grade.written:
            if written.mark and written.state is State.MARKED:
                tally.ticked.update(item.text for item in written.mark.items.values())

    def _notes(self, grade: Grade) -> list[str]:
        states = {written.state for written in grade.written}
        applies = {
            "Answer changed after it was marked, so mark it again": State.ANSWER_CHANGED in states,
            "Rubric changed after the answer was marked, so mark it again": State.RUBRIC_CHANGED in states,
            "Handed in again after an override, which no longer applies": grade.lapsed,
            "Late": grade.lateness.days != 0,
            NO_TIME: not grade.lateness.known,
        }
        return [note for note, holds in applies.items() if holds]
