"""The class as a whole: what the class report and a batch's closing summary say."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from autograder.course import Course
from autograder.gradebook.attempts import assignment_of
from autograder.gradebook.grades import UNGRADED, Grade
from autograder.records import GRADER_ERROR, CheckResult, Outcome

NO_TIME = "No time in the download, so counted as on time"
Key = tuple[str, str]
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
        self.attempts[key] = f"{grade.status} {grade.digest} {grade.submission.file}"
        for note in self._notes(grade):
            self.notes[note].append(key)
        if auto is None:
            self.unscored[key] = grade.status, f"{grade.submission.file}: {grade.detail}".strip(": ")
            self.faults += grade.status in (GRADER_ERROR, UNGRADED)
            return
        tally = self.exercises[grade.exercise]
        tally.maximum = grade.auto_max
        tally.scores.append(auto)
        tally.pending.update(each.question.name for each in grade.written if each.score is None)
        for question in grade.questions:
            for check in question.checks:
                if (question.name, check.name) not in tally.checks:
                    tally.checks[question.name, check.name] = CheckTally(
                        question.title, question.reading, check
                    )
                tally.checks[question.name, check.name].outcomes[check.outcome] += 1
            made = dict.fromkeys(check.problem for check in question.checks if check.recognised)
            self.mistakes.update((grade.exercise, question.title, question.reading, each) for each in made)
        for written in grade.written:
            if written.mark and written.state == "marked":
                tally.ticked.update(item.text for item in written.mark.items.values())

    def _notes(self, grade: Grade) -> list[str]:
        origin = grade.submission.origin
        untimed = bool(assignment_of(self.course, grade.exercise).due and grade.digest and not origin.time)
        applies = {
            "Answer changed after it was marked, so mark it again": any(
                written.state == "changed" for written in grade.written
            ),
            "Handed in again after an override, which no longer applies": grade.lapsed,
            "Late": grade.days_late and not (untimed and origin.late),
            "Flagged late with no time in the download, so counted as one day": (
                untimed and origin.late and grade.days_late
            ),
            "Flagged late with no time, and not charged: the grace period or an extension may cover it": (
                untimed and origin.late and not grade.days_late
            ),
            NO_TIME: untimed and not origin.late and not grade.days_late,
        }
        return [note for note, holds in applies.items() if holds]
